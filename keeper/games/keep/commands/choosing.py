"""Commands for the numbered choices."""

from typing import Annotated

from keeper.engine.commands import command
from keeper.engine.english import capitalized, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold
from keeper.engine.params import Param
from keeper.games.keep import menus
from keeper.games.keep.delving import meetings, scenes
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import facts


def _keys(play: KeepPlay) -> list[str]:
    return [offer.key for offer in menus.offers(play)]


@command("choose")
def choose(
    play: KeepPlay, choice: Annotated[str, Param("choice", _keys, what="a choice from moves")]
) -> None:
    """Take one of the choices on offer, such as sneak or pay. Its number alone does the same."""
    if play.menu and fold(choice) == "back":
        play.menu = ""
        return
    offers = {offer.key: offer for offer in menus.offers(play)}
    if len(found := candidates(choice, offers)) != 1:
        raise KeeperError(f"{quoted(choice)} is not on offer here. To see what is: moves")
    in_a_scene = not meetings.facing(play) and scenes.present(play) is not None
    fact = facts.Chose(choice=capitalized(found[0]), in_a_scene=in_a_scene)
    play.record(fact, f"The party chooses: {found[0]}.", view=[])
    offers[found[0]].act()
