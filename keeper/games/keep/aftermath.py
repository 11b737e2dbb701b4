"""What follows from a command, whichever it was: noise, a goal won, a place freed, a capture."""

from keeper.games.keep.delving import meetings, scenes
from keeper.games.keep.model.state import Ended, KeepPlay
from keeper.games.keep.model.world import Place, World
from keeper.games.keep.module import aftermath as module_aftermath
from keeper.games.keep.module.progress import is_running
from keeper.games.keep.rules import alarm, areas, facts
from keeper.games.keep.rules.party import marks
from keeper.games.keep.world import dealings, lairs, villain


def play_out(play: KeepPlay) -> None:
    state = play.state
    ended, state.ended = state.ended, None
    if play.rules.scars and not state.fight:
        marks.roll_scars(play)
    if state.module:
        module_aftermath.play_out(play, ended)
    if is_running(play):
        return
    if state.delve and (state.delve.alarm is None) == play.rules.extras:  # the switch was thrown
        state.delve.alarm = areas.here(play)[0].alarm if play.rules.extras else None
    if state.world and (
        state.delve or state.fight or (play.menu != "travel" and not state.world.at_home)
    ):
        play.menu = ""
    if state.fight:
        return
    if ended and state.delve and ended.outcome != "lost" and not areas.here(play)[0].done:
        alarm.note_tactic(play, "fighting")
        alarm.change(play, 1, "The noise carries.")
    if state.world:
        _in_the_world(play, state.world, ended)


def _in_the_world(play: KeepPlay, world: World, ended: Ended | None) -> None:
    state = play.state
    place = next((p for p in world.here if state.delve and p.name == state.delve.site), None)
    if place and place.kind == "seat" and _has_come_to_the_guardian(play):
        villain.greet(play, world)
    if place and ended and (faction := world.dwellers(place)):
        faction.attitude = "hostile"
    if place and place.dug and not place.won and areas.here(play)[0].done:
        lairs.win(play, place)
    if ended and ended.outcome in ("won", "routed"):
        world.note("won", foes=ended.foes)
        scenes.leave_behind(play, ended.met)
    elif ended and ended.outcome == "fled":
        world.note("fled", foes=ended.foes)
    is_lost = ended and ended.outcome == "lost" and state.party and not world.at_home
    if ended and is_lost and play.rules.extras:
        dealings.capture(play, ended.foes)
    elif ended and (standoff := world.standoff):
        world.standoff = None
        if ended.outcome == "fled":
            meetings.fall_back(play)
        elif standoff.place and world.place(standoff.place).held_by and ended.outcome != "ended":
            _band_beaten(play, world.place(standoff.place), standoff.bands - 1)
    elif world.standoff and state.met is None:
        world.standoff = None


def _has_come_to_the_guardian(play: KeepPlay) -> bool:
    if not any(isinstance(fact.payload, facts.RoomEntered) for fact in play.facts):
        return False
    site, room = areas.here(play)
    return bool(room.foes) and site.awaits_goal_in(room)


def _band_beaten(play: KeepPlay, place: Place, left: int) -> None:
    if left:
        lairs.confront(play, place, left)
    else:
        lairs.free(play, place)
