"""Where a sensible party goes next, and what it buys first. It reads only what has been learned."""

from collections.abc import Sequence
from statistics import fmean

from keeper.engine.moves import Move
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Job, Place, World
from keeper.games.keep.rules.effects import pack
from keeper.games.keep.world import secrets, traitor

_LEVEL_FOR = {0: 0.0, 1: 1.0, 2: 2.25, 3: 3.0, 4: 4.0}
_LEVEL_FOR_THE_END = (4.0, 4.5, 5.0, 5.5)
"""By the number of the villain's powers that are left."""
FAILING = 3
"""The Keep's strength at which a party stops waiting to be ready."""


def level(play: KeepPlay) -> float:
    return fmean([who.level for who in play.state.party if not who.hireling] or [1])


def _boldness(play: KeepPlay, world: World) -> float:
    return level(play) + (0.75 if world.strength <= FAILING else 0)


def is_ready(play: KeepPlay, world: World, place: Place) -> bool:
    if place.kind == "seat":
        return is_ready_for_the_end(play, world)
    return _boldness(play, world) >= _LEVEL_FOR.get(place.danger, 5)


def lead(world: World) -> Place | None:
    """Find the villain's seat, or the one ruin that the clues leave."""
    if seats := [place for place in world.places if place.kind == "seat" and place.known]:
        return None if seats[0].won else seats[0]
    signs = [c for c in world.found_clues if c.about == "villain" and c.points_to != "name"]
    likely = secrets.likely_ruins(world)
    return likely[0] if signs[1:] and likely else None


def lacks_a_lead(world: World) -> bool:
    signs = [c for c in world.found_clues if c.about == "villain" and c.points_to != "name"]
    return bool(signs[1:]) and lead(world) is None and not world.outcome


def is_ready_for_the_end(play: KeepPlay, world: World) -> bool:
    if lead(world) is None:
        return False
    left = sum(not root.undone for root in world.villain.roots) if world.villain.roots else 1
    return bool(world.march_ends) or _boldness(play, world) >= _LEVEL_FOR_THE_END[left]


def urgency(world: World, place: Place) -> float:
    """Weigh what is gained by dealing with a place: harm put off, and clues that may be there."""
    is_root = any(r.known and not r.undone and r.place == place.name for r in world.villain.roots)
    worth = 1.0 + 3 * is_root + 2 * any(each.held_at == place.name for each in world.people)
    if (faction := world.dwellers(place) or world.faction(place.held_by)) is None:
        return worth
    threat = faction.step if faction.quiet_until <= world.day else 0
    is_lair = place.kind == "lair"
    return worth + threat + (2 if is_lair and not place.visited else 0) + (1 if is_lair else 0)


def what_it_would_tell(play: KeepPlay, world: World, job: Job) -> float:
    """Weigh a job as a test of the suspects, from 0 to 1. One that half of them know of is best."""
    if world.caught:
        return 0
    odds = traitor.likelihoods(play.rules.world, world)
    known = sum(odds[name] for name in job.knows)
    return 4 * known * (1 - known)


def purchase(play: KeepPlay, world: World, wares: Sequence[Move], is_thrifty: bool) -> Move | None:
    """Pick the most pressing thing that can be afforded, with why."""
    state = play.state
    by_kind = {each.kind: each for each in sorted(wares, key=lambda m: m.costs.gold)[::-1]}
    potion = next((m for m in wares if m.kind == "buy" and m.subject == "potion of healing"), None)
    potions, for_the_end = pack.stock(state, "potion of healing"), is_ready_for_the_end(play, world)
    doomed = {
        job.captive for job in world.jobs if not is_ready(play, world, world.place(job.place))
    }
    ransom = next((m for m in wares if m.kind == "ransom" and m.subject.name in doomed), None)
    lowest = min((who.level for who in state.party if not who.hireling), default=1)
    train = next((m for m in wares if m.kind == "train" and m.subject.level == lowest), None)
    is_curious = sum(each.heard for each in world.rumors) < 3 + world.day // 7
    wishes = [
        (by_kind.get("walls"), is_thrifty and world.strength <= FAILING, "The Keep is failing."),
        (by_kind.get("rumor"), lacks_a_lead(world), "The clues fit no ruin that you know."),
        (by_kind.get("hire"), is_thrifty and for_the_end, "You will want every sword."),
        (
            potion,
            is_thrifty and potions < (3 if for_the_end else 1) and level(play) >= 2,
            "For when someone falls.",
        ),
        (ransom, is_thrifty and level(play) >= 2, "You cannot reach them in time."),
        (train, not for_the_end or not is_thrifty or state.gold > 300, "Levels last."),
        (by_kind.get("rumor"), is_thrifty and is_curious, "It is cheap."),
    ]
    for choice, is_wanted, why in wishes:
        if choice and is_wanted:
            return choice.because(why)
    return None
