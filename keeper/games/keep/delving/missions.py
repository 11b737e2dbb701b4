"""Missions: taking one on, and ending it."""

from keeper.engine import rolling
from keeper.engine.english import capitalized, sentence, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME
from keeper.engine.view import Text, tip
from keeper.games.keep.delving import encounters
from keeper.games.keep.model.state import KeepPlay, Mission
from keeper.games.keep.rules import areas, facts, ledger


def require_no_mission(play: KeepPlay) -> None:
    if mission := play.state.mission:
        raise KeeperError(
            f"Mission {mission.number} is still open. End it with mission success or mission fail."
        )


def start_mission(play: KeepPlay, title: str) -> None:
    """Begin a mission. With no title, someone at the Keep has work for the party."""
    require_no_mission(play)
    mission = Mission(number=play.state.missions + 1, title=title)
    briefing = "" if title else _roll_mission(play, mission)
    play.state.mission, play.state.missions = mission, mission.number
    text = f"Mission {mission.number}: {mission.title}"
    play.record(facts.MissionBegun(title=mission.title), text, ref=mission.number, style="strong")
    if briefing:
        view = [Text(briefing, 2), tip("Type wander for the road, and dungeon to arrive.", 2)]
        play.record(facts.Briefing(), briefing, view=view)


def _roll_mission(play: KeepPlay, mission: Mission) -> str:
    tables = encounters.tables(play)
    mission.goal = tables.text("Mission").rstrip(".")
    for _ in range(10):  # a site that has been dug already has another goal
        mission.site = shortened(tables.text("Site"), LONGEST_NAME)
        if not play.documents.get(areas.SITES, mission.site):
            break
    mission.title = f"{mission.goal}, at {mission.site}"
    mission.reward = max(0, rolling.roll(play, play.rules.dungeon.reward, "reward").total)
    patron, catch = tables.text("Patron"), tables.text("Complication")
    return f"{capitalized(patron)} offers {mission.reward} gold. {sentence(catch)}"


def end_mission(play: KeepPlay, success: bool) -> None:
    if (mission := play.state.mission) is None:
        raise KeeperError("No mission is open. Begin one with: mission start TITLE")
    play.state.require_no_fight("end a mission")
    play.state.mission = None
    outcome, verb, style = ("success", "succeeds", "good") if success else ("fail", "fails", "bad")
    fact = facts.MissionEnded(title=mission.title, outcome=outcome)
    text = f"Mission {mission.number} {verb}: {sentence(mission.title)}"
    play.record(fact, text, ref=mission.number, style=style)
    if success:
        ledger.gain_luck(play, play.rules.luck.per_mission, "the mission succeeded")
    if success and mission.reward:
        ledger.change_gold(play, mission.reward, "the reward", notable=True)
