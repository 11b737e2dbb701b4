"""Commands for the numbered choices."""

from keeper.engine.args import Args
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold
from keeper.engine.phrases import capitalized, quoted
from keeper.games.keep.menus import present
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.state import Keep


def _keys(play: Keep) -> list[str]:
    return [offer.key for offer in present.offers(play)]


@command("choose", "CHOICE", complete=_keys)
def choose(play: Keep, args: Args) -> None:
    """Take one of the choices on offer, such as sneak or pay. Its number alone does the same."""
    typed, world = args.need("a choice", "choose sneak. To list them: moves"), play.state.world
    if world and world.menu and fold(typed) == "back":
        world.menu = ""
        play.record(facts.MenuOpened(), "Back to the main choices.", view=[])
        return
    offers = {offer.key: offer for offer in present.offers(play)}
    if len(found := candidates(typed, offers)) != 1:
        raise KeeperError(f"{quoted(typed)} is not on offer here. To see what is: moves")
    play.record(
        facts.Chose(choice=capitalized(found[0])), f"The party chooses: {found[0]}.", view=[]
    )
    offers[found[0]].act()
