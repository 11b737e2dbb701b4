"""Commands for checks."""

import re
from collections.abc import Sequence
from typing import Annotated

from keeper.engine import grammar
from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.content import words
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, tidy, words_of
from keeper.engine.params import Faces, Param, Prose
from keeper.engine.view import aside
from keeper.games.keep import params
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.party import checks

_VERSUS = re.compile(r"(?i)^(?:vs\.?|v\.|versus)(?= )")


def _rolling(play: KeepPlay, args: Args) -> list[Character]:
    first = args.words[0] if args.words else ""
    if fold(first) in params.EVERYONE and not candidates(first, play.state.by_name):
        fights.require_fighters(play.state)
        args.pop_word()
        return play.state.standing
    named = [params.someone(play, args)]
    while args.skip("and") or (args.words and first.endswith(",")):
        first = args.words[0]
        if not candidates(first, play.state.by_name):
            break
        named.append(params.someone(play, args))
    if down := [who for who in named if who.is_down]:
        raise KeeperError(f"{down[0].name} is down.")
    return named


def _spelled(play: KeepPlay, typed: str) -> str | None:
    return next((n for n in play.rules.characters.attributes if fold(typed).startswith(n)), None)


def implied_by(play: KeepPlay, reason: str) -> str | None:
    """Give the attribute that a reason calls for, such as CON for poison."""
    stems = words("keep", "checks")
    known = [name for name in play.rules.characters.attributes if name in stems]
    found = (
        name for word in words_of(reason) for name in known if word.startswith(tuple(stems[name]))
    )
    return next(found, None)


def _attribute(play: KeepPlay, args: Args) -> str | None:
    """Read the attribute, or if a reason comes in its place, give the one that it calls for."""
    known, said = play.rules.characters.attributes, args.words
    is_marked = len(said) == 2 and grammar.is_link(said[0]) and not implied_by(play, said[1])
    if is_marked and (name := _spelled(play, said[1])):  # `vs con`
        args.pop_words(2)
        return name
    is_a_topic = implied_by(play, said[0]) and not _spelled(play, said[0])
    if grammar.is_link(said[0]) or is_a_topic or " " in said[0]:
        return implied_by(play, args.text)
    typed = args.pop_word().rstrip(",:")
    args.skip("check", "save")
    return _spelled(play, typed) or one_of(typed, "The attribute", known)


class _OwnDice(Faces):
    """Numbers before the reason. In `to open door 3`, the 3 is no die."""

    def value(self, play: KeepPlay, args: Args) -> list[str]:
        later = list(enumerate(args.tokens))[1:]
        reasons = (at for at, w in later if not w.key and (w.quoted or grammar.is_link(w.text)))
        end = next(reasons, len(args.tokens))
        before, bonus = Args(args.tokens[:end]), args.tokens[end - 1 : end]
        is_a_bonus = any(params.SIGNED.fullmatch(word.text) for word in bonus)
        faces = [] if is_a_bonus else before.trailing_numbers()
        args.tokens[:end] = before.tokens
        return faces


Rolling = Annotated[
    Sequence[Character], Param("character", params.characters, read=_rolling, usage="WHO|all")
]
Attribute = Annotated[
    str | None, Param("choice", lambda play: play.rules.characters.attributes, read=_attribute)
]
Why = Annotated[str, Param()]


@command("check", examples=["check wren dex", "check wren dex to pick the lock"])
def check(
    play: KeepPlay,
    who: Rolling,
    attribute: Attribute = None,
    faces: Annotated[Sequence[str], _OwnDice()] = (),
    reason: Why = "",
    *,
    bonus: params.SignedBonus = 0,
) -> Reply:
    """Roll an attribute check: a d6, plus the attribute, plus half the level rounded up, for 6.

    With a reason and no attribute, as in `for traps`, keeper picks the one that fits.
    """
    play.handful.extend(faces)
    return _reply(
        {e.name: checks.for_a_reason(play, facts.Checked, e, attribute, bonus, reason) for e in who}
    )


@command("save", examples=["save wren con", "save all dex", "save wren vs poison"])
def save(
    play: KeepPlay,
    who: Rolling = (),
    attribute: Attribute = None,
    faces: Annotated[Sequence[str], _OwnDice()] = (),
    reason: Why = "",
    *,
    bonus: params.SignedBonus = 0,
) -> Reply:
    """Roll a saving throw, which is a check. The campaign itself never needs saving."""
    if not who and not faces:
        said = "Everything is saved already, line by line. For a saving throw: save WHO con"
        return Reply({"saved": True}, [aside(said)])
    if not who:
        raise KeeperError("Say who rolls, as in: save wren con")
    play.handful.extend(faces)
    reason = _VERSUS.sub("against", reason)
    if reason and not grammar.is_link(reason.split()[0]):
        reason = f"against {reason}"
    return _reply(
        {e.name: checks.for_a_reason(play, facts.Saved, e, attribute, bonus, reason) for e in who}
    )


def _reply(results: dict[str, bool]) -> Reply:
    rows = [{"name": name, "success": success} for name, success in results.items()]
    return Reply({"success": all(results.values()), "rows": rows})


@command("surprise", examples=["surprise", "surprise orcs"])
def surprise(play: KeepPlay, foe: params.Whom = "") -> Reply:
    """Roll a d6 for the party, then one for the other side. Each is surprised on 1 or 2.

    This is keeper's own rule, not a book's. The side that is surprised alone loses its first turn.
    """
    most, them = play.rules.notebook.surprised_on, foe or "the foes"
    ours, theirs = play.roll(SIDES, "surprise"), play.roll(SIDES, "foes' surprise")
    fact = facts.Surprise(party=ours <= most, foes=theirs <= most)
    verdict = "Both sides are" if fact.party else "Nobody is"
    if fact.party != fact.foes:
        verdict = "The party is" if fact.party else "The other side is"
    text = f"Surprise on {most} or less: the party {ours}, {them} {theirs}. {verdict} surprised."
    ledger.say(play, fact, text)
    if fact.party != fact.foes and not play.state.fight:
        named = foe or "FOE"
        ours_first = f"For a free attack: fight {named}, attack, then attack again"
        play.warn(f"They strike first: defend {named}" if fact.party else ours_first)
    return Reply({"party": fact.party, "foes": fact.foes})


@command("gear", examples=["gear a silver mirror"])
def gear(play: KeepPlay, item: Annotated[str, Prose()]) -> Reply:
    """Roll to see whether anyone packed something unusual. Ordinary kit needs no roll."""
    return Reply({"success": checks.has_item(play, tidy(item, "item"))})
