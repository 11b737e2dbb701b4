"""Commands for missions and the Keep."""

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.view import Text, aside
from keeper.engine.words import unquoted
from keeper.gamekit.context import Context
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.commands.world import free_world
from keeper.games.keep.rules.dungeon import sites
from keeper.games.keep.rules.party import camp, missions
from keeper.games.keep.rules.state import Keep
from keeper.games.keep.rules.world import jobs, journeys


@command("mission", role="read")
def mission(play: Keep, args: Args) -> Reply:
    """Show the open mission."""
    if (present := play.state.mission) is None:
        return Reply({"mission": None}, [aside("No mission is open. Try: mission start")])
    return Reply({"mission": present.title}, [Text(f"Mission {present.number}: {present.title}")])


@command("mission start", "[TITLE]", takes="text", examples=["mission start Clear the goblin cave"])
def start(context: KeepContext, args: Args) -> None:
    """Take on a mission. With no title, keeper rolls one, with a patron, a place and a reward."""
    missions.start_mission(context, " ".join(unquoted(args.text).split()))


@command("mission success", aliases=["mission succeed", "mission succeeded", "mission done"])
def success(play: Keep, args: Args) -> None:
    """End the mission well, and gain Luck."""
    mission = play.state.mission
    missions.end_mission(play, success=True)
    jobs.ended_by_hand(play, True, mission.number if mission else 0)
    site = play.documents.get(sites.SITES, mission.site) if mission and mission.site else None
    if mission and mission.site and not (site and site.done):
        play.warn(f"The goal at {mission.site} is not won yet. To go there: undo, then dungeon")


@command("mission fail", aliases=["mission failure", "mission failed"])
def fail(play: Keep, args: Args) -> None:
    """End the mission badly."""
    mission = play.state.mission
    missions.end_mission(play, success=False)
    jobs.ended_by_hand(play, False, mission.number if mission else 0)


@command("visit")
def visit(play: Keep, args: Args) -> None:
    """Go back to the Keep, where everyone heals and you gain bandages. In a world it takes days."""
    if play.state.world and play.rules.extras:
        free_world(play, "go home")
        journeys.go_home(play)
        return
    camp.visit(play)
    if isinstance(play, Context):
        play.journal.place = None
