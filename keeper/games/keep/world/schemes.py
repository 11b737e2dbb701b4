"""A faction takes the next step of its scheme, and something real changes."""

from keeper.engine.english import sentence
from keeper.games.keep.delving import no_repeats
from keeper.games.keep.model import content
from keeper.games.keep.model.content import StepKind, filled
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Faction, World
from keeper.games.keep.world import land, strength

MOST_STRENGTH = 4
Slots = dict[str, str] | None
"""What a step did, for its news. None if it could not be done."""


def advance(play: KeepPlay, faction: Faction) -> None:
    world, lists = play.state.present_world(), content.of(play.documents).lists
    names = {"faction": faction.name, "leader": faction.leader, "lair": faction.lair}
    land.learn_of(world, faction.lair)
    if faction.step >= len(faction.scheme.steps):
        strength.news(play, sentence(filled(faction.scheme.end, **names)), faction.name, "bad")
        strength.change(play, -play.rules.world.scheme_cost)
        begin_another(play, faction)
        return
    step = faction.scheme.steps[faction.step]
    faction.step += 1
    if (slots := _done(play, world, faction, step.does)) is None:
        strengthen(faction, 1)
        text = filled(play.pick(lists["mustering"]), **names)
    else:
        text = filled(step.news, **names, **slots)
    is_next = faction.step == len(faction.scheme.steps)
    strength.news(play, sentence(text) + (" The Keep is next." if is_next else ""), faction.name)


def begin_another(play: KeepPlay, faction: Faction) -> None:
    schemes = content.of(play.documents).schemes
    under_way = [each.scheme for each in play.state.present_world().factions]
    names = [name for name, scheme in schemes.items() if scheme not in under_way] or list(schemes)
    faction.scheme, faction.step = schemes[no_repeats.fresh_name(play, "schemes", names)], 0


def strengthen(faction: Faction, amount: int) -> None:
    faction.strength = max(1, min(MOST_STRENGTH, faction.strength + amount))


def set_back(faction: Faction) -> None:
    faction.step = max(0, faction.step - 1)
    strengthen(faction, -1)


def _done(play: KeepPlay, world: World, faction: Faction, does: StepKind) -> Slots:
    match does:
        case "cut" | "take":
            return _seize(play, world, faction, "wayside" if does == "cut" else "haven")
        case "kidnap":
            return _kidnap(play, world, faction)
        case "steal":
            return _steal(play, world, faction)
        case "ally":
            return _ally(play, world, faction)
    strengthen(faction, 1)
    return {}


def _seize(play: KeepPlay, world: World, faction: Faction, kind: str) -> Slots:
    away = (p for p in world.places if p.kind == kind and p.hex != world.at)
    free = [place for place in away if not place.held_by and place.safe_until <= world.day]
    if not free:
        return None
    place = play.pick(free)
    land.learn_of(world, place.name)
    place.held_by, place.danger = faction.name, faction.tier
    world.file("location", place.name, f"Taken by {faction.name} on day {world.day}")
    return {"place": place.name, "road": f"the {world.hexes[place.hex].road} road"}


def _kidnap(play: KeepPlay, world: World, faction: Faction) -> Slots:
    """Carry someone off. It is never their own spy, so it clears the one who is taken."""
    busy = {world.traitor, *(job.patron for job in world.jobs)}
    at_home = [each for each in world.residents if each.name not in busy]
    if len(at_home) < 3:
        return None
    person = play.pick(at_home)
    person.held_at, person.alibi = faction.lair, person.alibi or "was carried off"
    world.file("npc", person.name, f"Carried off to {faction.lair} on day {world.day}")
    return {"person": person.name}


def _steal(play: KeepPlay, world: World, faction: Faction) -> Slots:
    gone = [prize for place in world.places for prize in place.stolen]
    treasures = content.of(play.documents).lists["treasures of the Keep"]
    if not (left := [each for each in treasures if each not in gone]):
        return None
    prize = no_repeats.fresh_name(play, "treasures of the Keep", left)
    world.place(faction.lair).stolen.append(prize)
    strengthen(faction, 1)
    return {"prize": prize}


def _ally(play: KeepPlay, world: World, faction: Faction) -> Slots:
    others = (f for f in world.factions if f is not faction and f.attitude != "bought")
    free = [each for each in others if not (each.broken_on or each.ally)]
    if faction.ally or not free:
        return None
    other = play.pick(free)
    faction.ally, other.ally = other.name, faction.name
    land.learn_of(world, other.lair)
    strengthen(faction, 1)
    strengthen(other, 1)
    return {"ally": other.name}
