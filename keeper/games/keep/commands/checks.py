"""Commands for checks."""

from collections.abc import Callable

from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, tidy
from keeper.engine.view import aside
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import characters
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import checks
from keeper.games.keep.rules.state import Character, Keep


def _words(play: Keep) -> list[str]:
    return [*characters(play), *play.rules.characters.attributes]


@command(
    "check",
    "WHO|all [ATTRIBUTE] [bonus=N]",
    options={"bonus": ()},
    complete=_words,
    examples=["check wren dex"],
)
def check(play: Keep, args: Args) -> Reply:
    """Roll an attribute check: a d6, plus the attribute, plus half the level rounded up, for 6."""
    return _rolled(
        play, args, lambda who, attr, bonus: checks.check(play, who, attr, [(bonus, "bonus")])
    )


@command(
    "save",
    "[WHO|all] [ATTRIBUTE] [bonus=N]",
    options={"bonus": ()},
    complete=_words,
    examples=["save wren con", "save all dex"],
)
def save(play: Keep, args: Args) -> Reply:
    """Roll a saving throw, which is a check. The campaign itself never needs saving."""
    if not args.words:
        said = "Everything is saved already, line by line. For a saving throw: save WHO con"
        return Reply({"saved": True}, [aside(said)])
    return _rolled(play, args, lambda who, attr, bonus: checks.save(play, who, attr, "", bonus))


def _rolled(play: Keep, args: Args, roll: Callable[[Character, str | None, int], bool]) -> Reply:
    play.handful.extend(args.trailing_numbers())
    first = args.words[0] if args.words else ""
    if fold(first) in parsing.EVERYONE and not candidates(first, play.state.by_name):
        fights.check_ready(play.state)
        rolling, rest = play.state.standing, args.words[1:]
    else:
        who, rest = parsing.someone(play, args.words)
        if who.is_down:
            raise KeeperError(f"{who.name} is down.")
        rolling = [who]
    known, typed = play.rules.characters.attributes, fold(" ".join(rest))
    typed = next((name for name in known if typed.startswith(name) and not rest[1:]), typed)
    attribute = one_of(typed, "The attribute", known) if typed else None
    bonus = args.number("bonus", -99, 99) or 0
    rows = [{"name": who.name, "success": roll(who, attribute, bonus)} for who in rolling]
    return Reply({"success": all(row["success"] for row in rows), "rows": rows})


@command("gear", "ITEM", takes="text", examples=["gear a silver mirror"])
def gear(play: Keep, args: Args) -> Reply:
    """Roll to see whether anyone packed something unusual. Ordinary kit needs no roll."""
    item = tidy(args.need("the item", "gear a silver mirror"), "item")
    return Reply({"success": checks.has_item(play, item)})
