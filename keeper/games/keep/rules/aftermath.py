"""What follows from a command, whichever it was: noise, a goal won, a place freed, a capture."""

from keeper.games.keep.rules.dungeon import meetings, senses, sites
from keeper.games.keep.rules.state import Ended, Keep
from keeper.games.keep.rules.world import dealings, lairs
from keeper.games.keep.rules.world.state import Place, World


def play_out(play: Keep) -> None:
    state = play.state
    ended, state.ended = state.ended, None
    if state.delve and (state.delve.alarm is None) == play.rules.extras:  # the switch was thrown
        state.delve.alarm = sites.here(play)[0].alarm if play.rules.extras else None
    if not play.rules.extras or state.fight:
        return
    if ended and state.delve and ended.outcome != "lost" and not sites.here(play)[0].done:
        senses.notice(play, "fighting")
        senses.alarm(play, 1, "The noise carries.")
    if state.world:
        _in_the_world(play, state.world, ended)


def _in_the_world(play: Keep, world: World, ended: Ended | None) -> None:
    state = play.state
    place = next(
        (each for each in world.here if state.delve and each.name == state.delve.site), None
    )
    if place and ended and (faction := world.dwellers(place)):
        faction.attitude = "hostile"
    if place and place.dug and not place.won and sites.here(play)[0].done:
        lairs.win(play, place)
    if ended and ended.outcome == "lost" and state.party and not world.at_home:
        dealings.capture(play, ended.foes)
    elif ended and (standoff := world.standoff):
        world.standoff = None
        if ended.outcome == "fled":
            meetings.fall_back(play)
        elif standoff.place and world.place(standoff.place).held_by and ended.outcome != "ended":
            _band_beaten(play, world.place(standoff.place), standoff.bands - 1)
    elif world.standoff and state.met is None:
        world.standoff = None


def _band_beaten(play: Keep, place: Place, left: int) -> None:
    if left:
        lairs.confront(play, place, left)
    else:
        lairs.free(play, place)
