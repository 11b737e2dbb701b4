"""Commands for missions and the Keep."""

from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.params import Prose
from keeper.engine.view import Text, aside
from keeper.engine.words import unquoted
from keeper.gamekit.context import Context
from keeper.games.keep.delving import missions
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.party import camp
from keeper.games.keep.world import jobs, journeys
from keeper.games.keep.world.town import require_free_party


@command("mission", role="read")
def mission(play: KeepPlay) -> Reply:
    """Show the open mission."""
    if (present := play.state.mission) is None:
        return Reply({"mission": None}, [aside("No mission is open. Try: mission start")])
    return Reply({"mission": present.title}, [Text(f"Mission {present.number}: {present.title}")])


@command("mission start", examples=["mission start Clear the goblin cave"])
def start(context: KeepContext, title: Annotated[str, Prose()] = "") -> None:
    """Take on a mission. With no title, keeper rolls one, with a patron, a place and a reward."""
    missions.start_mission(context, " ".join(unquoted(title).split()))


@command("mission success", aliases=["mission succeed", "mission succeeded", "mission done"])
def success(play: KeepPlay) -> None:
    """End the mission well, and gain Luck."""
    mission = play.state.mission
    missions.end_mission(play, success=True)
    jobs.close_by_hand(play, True, mission.number if mission else 0)
    site = play.documents.get(areas.SITES, mission.site) if mission and mission.site else None
    if mission and mission.site and not (site and site.done):
        play.warn(f"The goal at {mission.site} is not won yet. To go there: undo, then dungeon")


@command("mission fail", aliases=["mission failure", "mission failed"])
def fail(play: KeepPlay) -> None:
    """End the mission badly."""
    mission = play.state.mission
    missions.end_mission(play, success=False)
    jobs.close_by_hand(play, False, mission.number if mission else 0)


@command("visit")
def visit(play: KeepPlay) -> None:
    """Go back to the Keep, where everyone heals and you gain bandages. In a world it takes days."""
    if play.state.world and play.rules.extras:
        require_free_party(play, "go home")
        journeys.go_home(play)
        return
    camp.visit(play)
    if isinstance(play, Context):
        play.journal.place = None
