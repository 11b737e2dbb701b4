"""Lairs, ruins and held places: going in, what they learn, and what winning them brings."""

from collections import Counter

from keeper.engine.english import capitalized, listed, sentence
from keeper.games.keep.delving import dungeons, encounters, no_repeats, stocking
from keeper.games.keep.model import content
from keeper.games.keep.model.rules import at_level
from keeper.games.keep.model.state import Encounter, KeepPlay
from keeper.games.keep.model.world import Dilemma, Faction, Hunter, Place, Standoff, World
from keeper.games.keep.rules import areas, ledger
from keeper.games.keep.rules.areas import Garrison, Site
from keeper.games.keep.rules.facts import Met
from keeper.games.keep.world import (
    calendar,
    dilemmas,
    jobs,
    land,
    rumors,
    schemes,
    secrets,
    strength,
    terms,
    villain,
)

_COUNTERS = {
    "spells": "wakeful",
    "sneaking": "watchful",
    "talking": "unbending",
    "fighting": "archer",
}
_MOODS = {"hostile": -2, "wary": 0, "indifferent": 1, "bought": 3}
_USUAL_STRENGTH = 2


def has_a_dungeon(place: Place) -> bool:
    return place.kind in ("lair", "ruin", "seat")


def garrison_of(play: KeepPlay, world: World, place: Place) -> Garrison | None:
    rules = play.rules.world
    hp = at_level(rules.leader_hp, place.danger)
    if faction := world.dwellers(place):
        extra = faction.strength - _USUAL_STRENGTH
        held = Garrison(
            name=faction.name,
            court=faction.court,
            bands=faction.bands,
            leader=faction.leader,
            leader_tough=hp + extra,
            powers=[faction.trait, *faction.learned],
            tough=extra + at_level(rules.band_hp, place.danger),
            mood=_MOODS[faction.attitude],
        )
    elif place.kind == "seat" and not place.won:
        held = villain.garrison(play, world)
    elif place.guardian:
        tough = at_level(rules.band_hp, 1)
        held = Garrison(court=place.guardian, leader_tough=hp + tough, tough=tough)
    else:
        return None
    held.powers += _edge(world)
    held.tough += world.edge
    held.leader_tough += world.edge
    if held.leader and world.caught and world.sentence == "turn":
        held.leader_tough -= rules.turned_worth
    return held


def _edge(world: World) -> list[str]:
    return ["seasoned"] if world.edge else []


def enter(play: KeepPlay, place: Place) -> None:
    world = play.state.present_world()
    dilemmas.walk_away(play)
    if not play.state.delve:
        calendar.wait(play, play.rules.world.delve_days, "to find the way in")
    faction = world.dwellers(place)
    world.heading, play.state.met = "", None
    site = play.documents.get(areas.SITES, place.name) if place.dug else None
    if faction and terms.has_a_bargain(world, faction):
        terms.break_word(play, faction)
    if site is None:
        site = _dug(play, world, place)
    elif faction and place.tenant == faction.name and site.trip != play.state.trips:
        _learn(play, faction, site)
    site.garrison = garrison_of(play, world, place)
    if faction and (site.done or place.tenant not in ("", faction.name)):
        site.goal = _goal(world, place)
        stocking.restock(play, site, is_new_tenant=True)
    if faction:
        place.tenant, faction.met = faction.name, True
    rumors.settle(play, place.name, "entering")
    is_expected = place.warned and world.job and world.job.place == place.name
    dungeons.enter(play, site, play.rules.delving.wary_at if is_expected else 0)


def _goal(world: World, place: Place) -> str:
    if faction := world.dwellers(place):
        return f"Bring down {faction.leader}"
    is_seat = place.kind == "seat"
    return f"Make an end of {world.villain_name}" if is_seat else "Reach its deepest room"


def _dug(play: KeepPlay, world: World, place: Place) -> Site:
    rules = play.rules
    theme = place.theme if place.theme in rules.themes else next(iter(rules.themes))
    depth = min(rules.dungeon.deepest, at_level(rules.world.depth_by_danger, place.danger))
    size = max(2, at_level(rules.world.rooms_by_danger, place.danger)) + play.pick((0, 1))
    place.dug = True
    return dungeons.dig_site(play, place.name, theme, depth, size, _goal(world, place))


def _learn(play: KeepPlay, faction: Faction, site: Site) -> None:
    """Give a faction a counter to what the party did most, of those that it lacks."""
    for tactic, _ in Counter(site.tactics).most_common():
        if (counter := _COUNTERS[tactic]) not in (faction.trait, *faction.learned):
            faction.learned = [*faction.learned[-1:], counter]
            lines = content.of(play.documents).lists[f"counters: {tactic}"]
            strength.news(
                play, sentence(content.filled(play.pick(lines), faction=faction.name)), faction.name
            )
            return


def band_of(play: KeepPlay, faction: Faction, lead: str) -> Encounter:
    band = play.pick(faction.bands)
    met = encounters.band_encounter(play, band.text, band.foes)
    met.text, met.powers = f"{lead}: {met.label.lower()}", [faction.trait, *faction.learned]
    met.tough = (
        faction.strength - _USUAL_STRENGTH + at_level(play.rules.world.band_hp, faction.tier)
    )
    met.mood = _MOODS[faction.attitude]
    met.tough += play.state.present_world().edge
    met.powers += _edge(play.state.present_world())
    return met


def _bar_the_way(play: KeepPlay, met: Encounter, standoff: Standoff) -> None:
    play.state.met, play.state.present_world().standoff = met, standoff
    ledger.say(play, Met(), sentence(met.text), "bad")


def ambush(play: KeepPlay, place: Place) -> None:
    """Meet the band that was sent to wait for the party, ahead of any that hold the place."""
    world = play.state.present_world()
    about = [f for f in world.factions if not f.broken_on and f.attitude != "bought"]
    nearest = min(about, key=lambda each: abs(each.tier - place.danger), default=None)
    if faction := world.faction(place.held_by) or world.dwellers(place) or nearest:
        world.note("ambush", place=place.name)
        land.learn_of(world, faction.lair)
        met = band_of(play, faction, f"Lying in wait, for {faction.name}")
        met.powers, met.alert = [*met.powers, "ambush", "unbending"], True
        standoff = Standoff(faction=faction.name)
        if place.held_by:
            standoff.place, standoff.bands = place.name, play.rules.world.holding_bands + 1
        _bar_the_way(play, met, standoff)


def meet_hunter(play: KeepPlay, hunter: Hunter) -> None:
    """Meet an avenger or an old enemy, who has grown as the party has."""
    world, folk = play.state.present_world(), content.of(play.documents).factions[hunter.faction]
    world.hunters.remove(hunter)
    world.note("avenger", leader=hunter.name)
    met = encounters.band_encounter(play, hunter.text, folk.court.foes)
    met.leader, met.alert, met.powers = hunter.name, True, ["seasoned", "unbending"]
    met.tough = max(who.level for who in play.state.party) - 1
    if met.foes:
        _bar_the_way(play, met, Standoff())


def confront(play: KeepPlay, place: Place, bands: int | None = None) -> None:
    """Send out the next band of those who hold a place. If the party leaves, they recover."""
    world = play.state.present_world()
    faction, bands = world.faction(place.held_by), bands or play.rules.world.holding_bands
    assert faction is not None
    is_first = bands == play.rules.world.holding_bands
    lead = "More are coming" if bands > 1 else "The last of them"
    if is_first:
        lead = f"{capitalized(faction.name)} hold {place.name}. First of {bands} bands"
    standoff = Standoff(faction=faction.name, place=place.name, bands=bands)
    _bar_the_way(play, band_of(play, faction, lead), standoff)


def free(play: KeepPlay, place: Place, by_party: bool = True) -> None:
    world = play.state.present_world()
    faction, place.held_by, place.danger = world.faction(place.held_by), "", 0
    place.safe_until = world.day + play.rules.world.safe_weeks * play.rules.world.week
    if faction and by_party:
        schemes.set_back(faction)
    strength.news(play, f"{place.name} is free again.", faction.name if faction else "", "good")
    world.file("location", place.name, f"Freed on day {world.day}")
    jobs.close_jobs_at(play, place.name)


def release_holdings(play: KeepPlay, faction: Faction) -> None:
    """Have a faction that is broken or bought give up its captives, spoils and secrets."""
    world = play.state.present_world()
    lair = world.place(faction.lair)
    for place in [each for each in world.places if each.held_by == faction.name]:
        free(play, place)
    for person in [each for each in world.people if each.held_at == lair.name]:
        person.held_at, person.regard = "", person.regard + 1
        strength.news(play, f"{person.name} is free, and makes for the Keep.", style="good")
        world.file("npc", person.name, f"Freed by the party on day {world.day}")
    if lair.stolen:
        strength.news(play, f"Home to the Keep goes the {listed(lair.stolen)}.", style="good")
        lair.stolen = []
    secrets.find_clues(play, lair.name)


def win(play: KeepPlay, place: Place) -> None:
    """Play out the defeat of a place's guardian."""
    world = play.state.present_world()
    place.won = True
    if faction := world.dwellers(place):
        _break(play, world, faction)
    for prize in place.prizes:
        owner = next(each for each in world.people if each.wants == prize)
        if owner.gone or (world.caught and owner.name == world.traitor):
            strength.news(play, f"Here is the {prize} that {owner.name} wanted.", style="dim")
            continue
        owner.regard += 1
        strength.news(play, f"Here is the {prize} that {owner.name} wants.", style="good")
        if not (world.job and world.job.place == place.name and world.job.kind == "fetch"):
            fee = play.rules.world.finders_fee * place.danger
            ledger.change_gold(play, fee, source=f"{owner.name}'s thanks")
        world.file("npc", owner.name, f"Has the {prize} at last, thanks to the party")
    place.prizes = []
    secrets.find_clues(play, place.name)
    villain.undo_at(play, place.name)
    rumors.settle(play, place.name, "winning")
    jobs.close_jobs_at(play, place.name)
    if place.kind == "seat" and not world.outcome:
        world.outcome = "won"
    if faction:
        world.dilemma = Dilemma(kind="terms", about=faction.name)
        plea = no_repeats.fresh_name(play, "pleas", content.of(play.documents).lists["pleas"])
        strength.news(play, sentence(content.filled(plea, leader=faction.leader)), faction.name, "")


def _break(play: KeepPlay, world: World, faction: Faction) -> None:
    faction.broken_on, faction.step = world.day, 0
    for other in world.factions:
        if other.ally == faction.name:
            other.ally = ""
    world.note("broke", leader=faction.leader, faction=faction.name)
    if world.villain.roots and not world.outcome:
        world.reprisals.append(faction.lair)
    text = f"{capitalized(faction.name)} are broken."
    strength.news(play, text, faction.name, "good")
    world.file("location", faction.lair, f"Broken on day {world.day}")
    release_holdings(play, faction)
    if site := play.documents.get(areas.SITES, faction.lair):
        site.garrison = Garrison(court=faction.court, bands=faction.bands, tough=-1)
        areas.save_site(play, site)
        for room in areas.rooms_of(play.documents, site):
            if room.foes:
                stocking.apply_garrison(site, room.foes)
                areas.save_room(play, site, room)
