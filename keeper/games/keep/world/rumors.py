"""Rumors are about real things, and a third of them are false."""

from typing import Any, Literal

from keeper.engine.english import sentence
from keeper.engine.play import Play
from keeper.games.keep.model.content import Band, Content, filled
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Rumor, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.facts.adventure import Quiet
from keeper.games.keep.world import facts, land

_FALSE_ONE_IN = 3
Claim = tuple[str, dict[str, str], str, list[str], str, Literal["entering", "winning"]]
"""A kind of rumor, its other slots, the truth, some lies, the place, and what settles it."""


def _guard_of(band: Band) -> str:
    return band.text.partition(",")[0].lower()


def _claims(content: Content, world: World) -> list[Claim]:
    claims: list[Claim] = []
    guards = [_guard_of(band) for bands in content.guardians.values() for band in bands]
    traits = [trait for folk in content.factions.values() for trait in folk.traits]
    for place in world.places:
        if place.guardian:
            claims.append(
                ("guardian", {}, _guard_of(place.guardian), guards, place.name, "winning")
            )
        if place.kind == "ruin" and place.prizes:
            wants = [person.wants for person in world.people]
            claims.append(("prize", {}, place.prizes[0], wants, place.name, "winning"))
    for faction in world.factions:
        slots = {"faction": faction.name, "leader": faction.leader}
        ways = [_way_of(content, trait) for trait in traits]
        claims.append(
            ("trait", slots, _way_of(content, faction.trait), ways, faction.lair, "entering")
        )
    for faction in world.factions[:2]:
        others = [each.name for each in world.factions if each is not faction]
        claims.append(
            ("rival", {"faction": faction.name}, faction.rival, others, faction.lair, "entering")
        )
    return claims


def _way_of(content: Content, trait: str) -> str:
    return content.lists.get(f"trait: {trait}", [f"are known for {trait}"])[0]


def made(dice: Play[Any, Any], content: Content, world: World) -> list[Rumor]:
    claims = _claims(content, world)
    honest = list(range(len(claims)))
    for _ in range(len(claims) // _FALSE_ONE_IN):
        honest.remove(dice.pick(honest))
    found = []
    for at, (kind, slots, truth, lies, place, settled_by) in enumerate(claims):
        said = truth if at in honest else dice.pick([each for each in lies if each != truth])
        text = filled(dice.pick(content.lists[f"rumors: {kind}"]), what=said, place=place, **slots)
        rumor = Rumor(text=sentence(text), true=at in honest, place=place, settled_by=settled_by)
        rumor.factions = [f.name for f in world.factions if f.name in (said, slots.get("faction"))]
        found.append(rumor)
    return found


def unheard(world: World) -> list[Rumor]:
    """List the unheard rumors, first those about places that the party has not heard of."""
    about = {each.name for each in world.factions if not each.broken_on}
    left = [r for r in world.rumors if not (r.heard or r.settled) and about >= set(r.factions)]
    return sorted(left, key=lambda each: world.place(each.place).known)


def hear(play: KeepPlay) -> str | None:
    world = play.state.present_world()
    if not (left := unheard(world)):
        return None
    left[0].heard = True
    land.learn_of(world, left[0].place)
    ledger.say(play, facts.RumorHeard(day=world.day), f"They say: {left[0].text}", "dim")
    return left[0].text


def settle(play: KeepPlay, place: str, by: str) -> None:
    world = play.state.present_world()
    for rumor in world.rumors:
        if rumor.place == place and by in (rumor.settled_by, "winning") and not rumor.settled:
            rumor.settled = True
            if rumor.heard and not rumor.true:
                ledger.say(play, Quiet(), f"So that was false: {rumor.text}", "dim")
