"""The commands that only look things up."""

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import match
from keeper.engine.view import Styled, Text
from keeper.games.hexdungeon import drawing, view, wording
from keeper.games.hexdungeon.rules.state import Table


def _cards(play: Table) -> dict[str, str]:
    rules = play.rules
    return (
        {name: wording.loot(each) for name, each in rules.loot.items()}
        | {name: wording.boss(each) for name, each in rules.bosses.items()}
        | {name: wording.trait(each) for name, each in rules.traits.items()}
    )


@command("map", role="read")
def map_(play: Table, args: Args) -> Reply:
    """Show the whole map, however large it has grown."""
    if (run := play.state.run) is None:
        raise KeeperError("There is no map yet. Begin a run with: start")
    return Reply({"tiles": view.position(run, play.rules)["tiles"]}, drawing.whole(run))


@command("card", "[NAME]", role="read", complete=_cards)
def card(play: Table, args: Args) -> Reply:
    """Explain a loot card, a boss or a trait, or all of them."""
    cards = _cards(play)
    names = [match(args.text, cards, "card")] if args.text else list(cards)
    lines = [Text([Styled(f"{name}: ", "strong"), f"{cards[name]}."], hang=2) for name in names]
    return Reply({"rows": [{"name": name, "text": cards[name]} for name in names]}, lines)
