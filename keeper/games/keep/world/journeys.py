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
from keeper.games.keep.world import calendar, dilemmas, facts, jobs, lairs, land, rumors, traitor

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
    hunter = next((each for each in world.hunters if each.due <= world.day), None)
    if world.heading != name and path:
        off_road = sum(not world.hexes[at].road for at in path)
        is_interrupted = play.roll(SIDES, "the journey") <= (
            rules.wild_on if off_road > 1 else rules.road_on
        )
        is_interrupted = is_interrupted or hunter is not None
    held = [
        at for at, each in enumerate(path) if any(p.hex == each and p.held_by for p in world.places)
    ]
    stop = min([*held[:1], (len(path) - 1) // 2 if is_interrupted else len(path) - 1])
    is_there = stop == len(path) - 1
    world.heading = "" if is_there else name
    _walk(play, world, path[: stop + 1], is_there)
    job = world.job
    is_at_work = job and not job.reached and world.place(job.place).hex == world.at
    if job and is_at_work and traitor.reach(play, job):
        lairs.ambush(play, world.place(job.place))
    if world.standoff:
        return
    if holder := next((place for place in world.here if place.held_by), None):
        lairs.confront(play, holder)
    elif is_interrupted and hunter:
        lairs.meet_hunter(play, hunter)
    elif is_interrupted:
        _turns_up(play, world)


def _set_out(play: KeepPlay) -> None:
    state, world = play.state, play.state.present_world()
    dilemmas.walk_away(play)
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
    """Meet foes one time in three, and otherwise something that offers a choice."""
    if play.pick((False, False, True)):
        if faction := _raiders(play, world):
            met = lairs.band_of(play, faction, f"Raiders of {faction.name}")
        else:
            met = encounters.encounter(play, encounters.wanderers(play, None))
        if met.foes:
            play.state.met, world.standoff = met, Standoff(faction=faction.name if faction else "")
            ledger.say(play, Met(), sentence(met.text), "bad")
            return
    scenes = content.of(play.documents).road
    play.state.scene = scenes[no_repeats.fresh_name(play, "road", list(scenes))]
    ledger.say(play, Happened(), sentence(play.state.scene.text))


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
    rest_at_home(play, rest_days(play), "of rest", heard=bool(path))


def rest_days(play: KeepPlay) -> int:
    return play.rules.world.rest_days + play.state.present_world().twist.rest_days


def _welcome(play: KeepPlay, world: World) -> None:
    """Tell how the Keep takes the best of the news, and meet someone who lives there."""
    found, tale, world.tale = content.of(play.documents), world.tale, None
    strangers = [each for each in world.residents if not each.met]
    if world.outcome or not world.residents:
        return
    if tale:
        kind, host = f"home: {tale.kind}", play.pick(world.residents).name
        line = no_repeats.fresh_name(play, kind, found.lists[kind])
        ledger.say(play, Happened(), sentence(content.filled(line, person=host, **tale.slots)))
    for person in strangers[:1]:
        person.met = True
        if (known := found.people.get(person.name)) and known.aside:
            text = f'{person.name}, {person.role}: "{sentence(known.aside)}"'
            ledger.say(play, Quiet(), text, "dim")


def rest_at_home(play: KeepPlay, days: int, doing: str, heard: bool) -> None:
    if heard:
        _welcome(play, play.state.present_world())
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
