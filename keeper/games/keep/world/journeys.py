"""Going places, and coming home."""

from math import ceil

from keeper.engine.english import listed, sentence
from keeper.games.keep.delving import dungeons, encounters, no_repeats
from keeper.games.keep.model import content
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import KEEP, Faction, Standoff, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.facts import Met
from keeper.games.keep.rules.facts.adventure import Happened, Quiet
from keeper.games.keep.rules.party import camp
from keeper.games.keep.world import calendar, facts, jobs, lairs, land, rumors

WILDS = "the wilds"


def nearest_unseen(play: KeepPlay) -> int | None:
    world = play.state.present_world()
    found = land.routes(play.rules.world, world, world.at)
    return next((at for at in found if not world.hexes[at].seen), None)


def travel(play: KeepPlay, goal: int, name: str) -> None:
    """Make a journey, which stops half way if something turns up, but only once."""
    world, rules = play.state.present_world(), play.rules.world
    _set_out(play)
    path = land.routes(rules, world, world.at)[goal].hexes
    is_interrupted = False
    if world.heading != name and path:
        off_road = sum(not world.hexes[at].road for at in path)
        is_interrupted = play.roll(SIDES, "the journey") <= (
            rules.wild_on if off_road > 1 else rules.road_on
        )
    held = [
        at for at, each in enumerate(path) if any(p.hex == each and p.held_by for p in world.places)
    ]
    stop = min([*held[:1], (len(path) - 1) // 2 if is_interrupted else len(path) - 1])
    is_there = stop == len(path) - 1
    world.heading = "" if is_there else name
    _walk(play, world, path[: stop + 1], is_there)
    if holder := next((place for place in world.here if place.held_by), None):
        lairs.confront(play, holder)
    elif is_interrupted:
        _turns_up(play, world)


def _set_out(play: KeepPlay) -> None:
    state, world = play.state, play.state.present_world()
    if state.delve:
        dungeons.leave(play)
    state.met = state.scene = world.standoff = None
    play.menu = ""


def _walk(play: KeepPlay, world: World, path: list[int], is_there: bool) -> None:
    rules, cut, start = play.rules.world, land.cut_roads(world), world.at
    hours, sighted = -world.spare_hours, []
    for each in path:
        hours += land.hours(rules, world, each, cut)
        world.came_from, world.at = world.at, each
        sighted += land.look_around(world)
    days = max(0, ceil(hours / rules.day_hours))
    world.spare_hours = 0 if is_there else days * rules.day_hours - hours
    to = land.where(world)
    text = f"Day {world.day + days}: {to}" + (
        "." if is_there else f", on the way to {world.heading}."
    )
    fact = facts.Journey(day=world.day + days, to=to, days=days, hexes=[start, *path])
    ledger.say(play, fact, text, "strong")
    if sighted := [name for name in sighted if name != to]:
        seen = (f"{name} ({land.described(world, world.place(name))})" for name in sighted)
        ledger.say(play, Quiet(), f"In sight: {listed(seen)}.", "dim")
    for place in world.here:
        place.visited = True
    calendar.pass_days(play, days)


def _turns_up(play: KeepPlay, world: World) -> None:
    if play.pick((True, True, False)):
        scenes = content.of(play.documents).road
        play.state.scene = scenes[no_repeats.fresh_name(play, "road", list(scenes))]
        ledger.say(play, Happened(), sentence(play.state.scene.text))
        return
    faction = _raiders(play, world)
    if faction is None:
        met = encounters.wander(play, None)
    else:
        met = play.state.met = lairs.band_of(play, faction, f"Raiders of {faction.name}")
        ledger.say(play, Met(), sentence(met.text), "bad")
    if met.foes:
        world.standoff = Standoff(faction=faction.name if faction else "")
    else:
        play.state.met = None


def _raiders(play: KeepPlay, world: World) -> Faction | None:
    """List the factions whose lair is next door, if they are not bought."""
    near = [world.at, *land.NEIGHBORS[world.at]]
    dwellers = (world.dwellers(place) for place in world.places if place.hex in near)
    about = [each for each in dwellers if each and each.attitude != "bought"]
    return play.pick(about) if about else None


def go_home(play: KeepPlay) -> None:
    """Walk home and rest. Nothing stops the party on the way."""
    world, rules = play.state.present_world(), play.rules.world
    _set_out(play)
    world.heading = ""
    if path := land.routes(rules, world, world.at)[world.place(KEEP).hex].hexes:
        _walk(play, world, path, is_there=True)
    rest_at_home(play, rules.rest_days, "of rest", heard=bool(path))


def rest_at_home(play: KeepPlay, days: int, doing: str, heard: bool) -> None:
    calendar.wait(play, days, doing)
    camp.visit(play)
    if heard:
        rumors.hear(play)
    jobs.refill(play)


def rest_at_haven(play: KeepPlay) -> None:
    """Rest to mend wounds, and nothing else."""
    play.state.trips += 1
    calendar.wait(play, play.rules.world.haven_days, "of rest")
    for who in play.state.party:
        if who.hp < who.max_hp:
            ledger.restore_hp(play, who, who.max_hp, "rests")
