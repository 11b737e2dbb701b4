"""Where a sensible party goes next, and what it buys first. It reads only what has been learned."""

from collections.abc import Sequence
from statistics import fmean

from keeper.engine.moves import Move
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Place, World
from keeper.games.keep.rules.effects import pack
from keeper.games.keep.world import secrets

_LEVEL_FOR = {0: 0.0, 1: 1.0, 2: 2.5, 3: 3.5, 4: 4.25, 5: 4.75}
_FAILING = 3
"""The Keep's strength at which a party stops waiting to be ready."""


def level(play: KeepPlay) -> float:
    return fmean([who.level for who in play.state.party if not who.hireling] or [1])


def is_ready(play: KeepPlay, world: World, place: Place) -> bool:
    haste = 0.75 if world.strength <= _FAILING else 0
    return level(play) + haste >= _LEVEL_FOR.get(place.danger, 5)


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
    haste = 0.75 if world.strength <= _FAILING else 0
    return lead(world) is not None and level(play) + haste >= _LEVEL_FOR[5]


def urgency(world: World, place: Place) -> float:
    """Weigh what is gained by dealing with a place: harm put off, and clues that may be there."""
    faction = world.dwellers(place) or world.faction(place.held_by)
    if faction is None:
        return 1.0
    threat = faction.step if faction.quiet_until <= world.day else 0
    is_lair = place.kind == "lair"
    return 1 + threat + (2 if is_lair and not place.visited else 0) + (1 if is_lair else 0)


def purchase(play: KeepPlay, world: World, wares: Sequence[Move], is_thrifty: bool) -> Move | None:
    """Pick the most pressing thing that can be afforded, with why."""
    state, by_kind = play.state, {each.kind: each for each in reversed(wares)}
    potion = next((each for each in wares if each.subject == "potion of healing"), None)
    potions, for_the_end = pack.stock(state, "potion of healing"), is_ready_for_the_end(play, world)
    hired = sum(who.hireling for who in state.party)
    wishes = [
        (by_kind.get("walls"), is_thrifty and world.strength <= _FAILING, "The Keep is failing."),
        (by_kind.get("rumor"), lacks_a_lead(world), "The clues fit no ruin that you know."),
        (by_kind.get("hire"), is_thrifty and for_the_end, "You will want every sword."),
        (
            potion,
            is_thrifty and potions < (3 if for_the_end else 1) and level(play) >= 2,
            "For when someone falls.",
        ),
        (
            by_kind.get("hire"),
            is_thrifty and not hired and level(play) >= 3,
            "Another sword goes far.",
        ),
        (
            by_kind.get("ransom"),
            is_thrifty and "ransom" in by_kind and by_kind["ransom"].costs.gold * 3 <= state.gold,
            "It is cheaper than a rescue.",
        ),
        (
            by_kind.get("train"),
            not for_the_end or not is_thrifty or state.gold > 300,
            "Levels last.",
        ),
        (
            by_kind.get("rumor"),
            is_thrifty and sum(r.heard for r in world.rumors) < 3 + world.day // 7,
            "It is cheap.",
        ),
    ]
    for choice, is_wanted, why in wishes:
        if choice and is_wanted:
            return choice.because(why)
    return None
