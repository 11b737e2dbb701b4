"""Commands for checks."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, tidy
from keeper.engine.params import OneWord, Param, Prose
from keeper.engine.view import aside
from keeper.games.keep import params
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.params import OwnDice
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import checks


def _rolling(play: KeepPlay, args: Args) -> list[Character]:
    first = args.words[0] if args.words else ""
    if fold(first) in params.EVERYONE and not candidates(first, play.state.by_name):
        fights.require_fighters(play.state)
        args.pop_word()
        return play.state.standing
    if (who := params.someone(play, args)).is_down:
        raise KeeperError(f"{who.name} is down.")
    return [who]


def _attribute(play: KeepPlay, typed: str) -> str:
    known = play.rules.characters.attributes
    spelled_out = (name for name in known if fold(typed).startswith(name))
    return next(spelled_out, None) or one_of(typed, "The attribute", known)


Rolling = Annotated[
    Sequence[Character], Param("character", params.characters, read=_rolling, usage="WHO|all")
]
Attribute = Annotated[
    str | None, OneWord("choice", lambda play: play.rules.characters.attributes, _attribute)
]


@command("check", examples=["check wren dex"])
def check(
    play: KeepPlay,
    who: Rolling,
    attribute: Attribute = None,
    faces: OwnDice = (),
    *,
    bonus: params.Bonus = 0,
) -> Reply:
    """Roll an attribute check: a d6, plus the attribute, plus half the level rounded up, for 6."""
    play.handful.extend(faces)
    return _reply(
        {each.name: checks.check(play, each, attribute, [(bonus, "bonus")]) for each in who}
    )


@command("save", examples=["save wren con", "save all dex"])
def save(
    play: KeepPlay,
    who: Rolling = (),
    attribute: Attribute = None,
    faces: OwnDice = (),
    *,
    bonus: params.Bonus = 0,
) -> Reply:
    """Roll a saving throw, which is a check. The campaign itself never needs saving."""
    if not who and not faces:
        said = "Everything is saved already, line by line. For a saving throw: save WHO con"
        return Reply({"saved": True}, [aside(said)])
    if not who:
        raise KeeperError("Say who rolls, as in: save wren con")
    play.handful.extend(faces)
    return _reply({each.name: checks.save(play, each, attribute, "", bonus) for each in who})


def _reply(results: dict[str, bool]) -> Reply:
    rows = [{"name": name, "success": success} for name, success in results.items()]
    return Reply({"success": all(results.values()), "rows": rows})


@command("gear", examples=["gear a silver mirror"])
def gear(play: KeepPlay, item: Annotated[str, Prose()]) -> Reply:
    """Roll to see whether anyone packed something unusual. Ordinary kit needs no roll."""
    return Reply({"success": checks.has_item(play, tidy(item, "item"))})
