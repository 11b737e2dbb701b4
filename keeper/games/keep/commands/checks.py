"""Commands for checks."""

from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, tidy
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import characters
from keeper.games.keep.rules.party import checks
from keeper.games.keep.rules.state import Keep


@command(
    "check",
    "WHO [ATTRIBUTE] [bonus=N]",
    options={"bonus": ()},
    complete=lambda play: [*characters(play), *play.rules.characters.attributes],
    examples=["check wren dex"],
)
def check(play: Keep, args: Args) -> Reply:
    """Roll an attribute check: a d6, plus the attribute, plus half the level rounded up, for 6."""
    play.handful.extend(args.trailing_numbers())
    who, rest = parsing.someone(play, args.words)
    if not who.hp:
        raise KeeperError(f"{who.name} is down.")
    known, typed = play.rules.characters.attributes, fold(" ".join(rest))
    typed = next((name for name in known if typed.startswith(name) and not rest[1:]), typed)
    attribute = one_of(typed, "The attribute", known) if typed else None
    return Reply(
        {"success": checks.check(play, who, attribute, args.number("bonus", -99, 99) or 0)}
    )


@command("gear", "ITEM", takes="text", examples=["gear a silver mirror"])
def gear(play: Keep, args: Args) -> Reply:
    """Roll to see whether anyone packed something unusual. Ordinary kit needs no roll."""
    item = tidy(args.need("the item", "gear a silver mirror"), "item")
    return Reply({"success": checks.has_item(play, item)})
