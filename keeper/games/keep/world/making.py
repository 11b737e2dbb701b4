"""A new world, from one secret pick, so that no die of it is in the logbook."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any, TypeVar

from keeper.engine.play import Play
from keeper.games.keep.delving import no_repeats
from keeper.games.keep.model.content import Content, Tell, filled
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.world import (
    KEEP,
    Clue,
    Enemy,
    Faction,
    Hex,
    Person,
    Place,
    Root,
    Terrain,
    World,
)
from keeper.games.keep.world import land, rumors
from keeper.games.keep.world.land import COLUMNS, NEIGHBORS, ROWS, number

T = TypeVar("T")
Dice = Play[Any, Any]

_WILDS: Sequence[Terrain] = ("plain", "wood", "wood", "hills", "hills", "marsh")
_HOME = number(0, 2)
TIERS = (1, 2, 3, 4, 2)
"""Of the factions: four along the ravine, and one outside it."""
_NAMED_PLACES = 10
_TELLS = 3
"""With two sides each, they tell eight people apart."""


def shuffled(dice: Dice, items: Sequence[T]) -> list[T]:
    left, order = list(items), []
    while left:
        order.append(left.pop(dice.pick(range(len(left)))))
    return order


def unused(dice: Dice, table: str, names: Iterable[str], count: int = 1) -> list[str]:
    """Draw some names, first from those that no world of this campaign has had."""
    left, drawn = list(names), list[str]()
    while left and len(drawn) < count:
        drawn.append(left.pop(no_repeats.fresh(dice, table, left)))
    return drawn


def faction_of(dice: Dice, content: Content, name: str, lair: str, scheme: str) -> Faction:
    folk = content.factions[name]
    return Faction(
        name=name,
        lair=lair,
        tier=folk.tier,
        leader=dice.pick(folk.leaders),
        trait=dice.pick(folk.traits),
        court=folk.court,
        bands=folk.bands,
        attitude=dice.pick(("wary", "wary", "indifferent")),
        scheme=content.schemes[scheme],
    )


def made(dice: Dice, content: Content, rules: Rules) -> World:
    hexes = _terrain(dice)
    words = unused(dice, "place words", content.lists["place words"], _NAMED_PLACES)
    places = [Place(name=KEEP, kind="keep", hex=_HOME, visited=True)]
    ravine = _ravine(dice)
    for each in ravine:
        hexes[each].terrain = "ravine"
    places += _roads(dice, content, hexes, words)
    taken = {*ravine, *(at for at, each in enumerate(hexes) if each.road), _HOME}
    places += _ruins(dice, content, words, taken)
    wilds = [at for at in shuffled(dice, range(len(hexes))) if at not in taken]
    refuge = next(at for at in wilds if at % COLUMNS >= 4)
    places.append(
        Place(name=f"{words.pop()} {dice.pick(content.lists['refuges'])}", kind="haven", hex=refuge)
    )
    outside = min((at for at in wilds if at != refuge), key=lambda at: abs(at % COLUMNS - 3))
    factions = _factions(dice, content, [*ravine, outside], places)
    people, traitor, clues = _people(dice, content, places)
    villain = _villain(dice, content, places, clues)
    world = World(
        hexes=hexes,
        places=places,
        factions=factions,
        people=people,
        clues=clues,
        rumors=[],
        villain=villain,
        traitor=traitor,
        strength=rules.world.strength,
        at=_HOME,
        came_from=_HOME,
    )
    world.rumors = shuffled(dice, rumors.made(dice, content, world))
    for cell in hexes:
        cell.seen = bool(cell.road)
    for place in places:
        if hexes[place.hex].seen or place.name == factions[0].lair:
            land.learn_of(world, place.name)
    land.look_around(world)
    return world


def _terrain(dice: Dice) -> list[Hex]:
    """Lay the terrain. A hex is like its western neighbor half the time, which makes ranges."""
    hexes: list[Hex] = []
    for at in range(COLUMNS * ROWS):
        own = dice.pick(_WILDS)
        is_alike = at % COLUMNS and dice.pick((True, False))
        hexes.append(Hex(terrain=hexes[-1].terrain if is_alike else own))
    hexes[_HOME].terrain = "plain"
    return hexes


def _ravine(dice: Dice) -> list[int]:
    """Lay four hexes of ravine, from the end of the east road, winding away from the Keep."""
    ravine = [number(3, 2)]
    while len(ravine) < 4:
        before = {near for each in ravine[:-1] for near in NEIGHBORS[each]}
        onward = [
            at
            for at in NEIGHBORS[ravine[-1]]
            if 0 < at // COLUMNS < ROWS - 1
            and _eastward(at) > _eastward(ravine[-1])
            and at not in before
        ]
        ravine.append(dice.pick(onward))
    return ravine


def _eastward(hex_: int) -> float:
    column, row = land.column_and_row(hex_)
    return column + row % 2 / 2


def _roads(dice: Dice, content: Content, hexes: list[Hex], words: list[str]) -> list[Place]:
    """Lay the roads. Each has a wayside that can be seized, and two end in a hamlet."""
    roads = {"east": [number(1, 2), number(2, 2)]}
    for name, near, far in ("north", 1, 0), ("south", 3, 4):
        middle = dice.pick((number(1, near), number(1, far)))
        roads[name] = [number(0, near), middle, number(2, far)]
    places = []
    crossings, hamlets = (shuffled(dice, content.lists[key]) for key in ("crossings", "hamlets"))
    for name, path in roads.items():
        for at in path:
            hexes[at].road = name
        wayside = dice.pick(path[:2])
        places.append(Place(name=f"{words.pop()} {crossings.pop()}", kind="wayside", hex=wayside))
        if name != "east":
            places.append(Place(name=f"{words.pop()} {hamlets.pop()}", kind="haven", hex=path[-1]))
    return places


def _ruins(dice: Dice, content: Content, words: list[str], taken: set[int]) -> list[Place]:
    """Place two kinds of ruin on each side of the ravine, so a kind and a side single one out."""
    themes, ruins = unused(dice, "ruins", content.ruins, 2), []
    for side, row in ("north", 0), ("south", ROWS - 1):
        for theme, columns in zip(shuffled(dice, themes), ((3, 4), (5, 6)), strict=True):
            at = number(dice.pick(columns), row)
            taken.add(at)
            name = f"{words.pop()} {dice.pick(content.ruins[theme].endings)}"
            ruins.append(Place(name=name, kind="ruin", hex=at, theme=theme, side=side))
    by_distance = sorted(shuffled(dice, ruins), key=lambda ruin: ruin.hex % COLUMNS)
    for ruin, danger in zip(by_distance, (1, 1, 2, 3), strict=True):
        bands = {band.text: band for band in content.guardians[str(danger)]}
        ruin.danger = danger
        ruin.guardian = bands[unused(dice, f"guardians {danger}", bands)[0]]
    return ruins


def of_tier(content: Content, tier: int, but: Iterable[Faction]) -> list[str]:
    present = [each.name for each in but]
    return [n for n, folk in content.factions.items() if folk.tier == tier and n not in present]


def _factions(dice: Dice, content: Content, hexes: list[int], places: list[Place]) -> list[Faction]:
    """Make four factions along the ravine, each deadlier than the last, and one outside it."""
    factions: list[Faction] = []
    schemes = unused(dice, "schemes", content.schemes, len(TIERS))
    for at, tier in zip(hexes, TIERS, strict=True):
        (name,) = unused(dice, f"factions {tier}", of_tier(content, tier, factions))
        folk = content.factions[name]
        places.append(Place(name=folk.lair, kind="lair", hex=at, theme=folk.theme, danger=tier))
        factions.append(faction_of(dice, content, name, folk.lair, schemes.pop()))
    ring = shuffled(dice, factions)
    for faction, rival in zip(ring, [*ring[1:], ring[0]], strict=True):
        faction.rival = rival.name
    return factions


def _of_danger(
    dice: Dice, places: list[Place], dangers: Sequence[int], kinds: Sequence[str] = ("ruin", "lair")
) -> list[str]:
    return shuffled(dice, [p.name for p in places if p.kind in kinds and p.danger in dangers])


def _people(
    dice: Dice, content: Content, places: list[Place]
) -> tuple[list[Person], str, list[Clue]]:
    """Make the townsfolk. No two share three tells, and each clue gives one of the traitor's."""
    pairs = [content.tells[name] for name in unused(dice, "tells", content.tells, _TELLS)]
    combinations: list[tuple[Tell, ...]] = shuffled(dice, list(product(*pairs)))
    names = unused(dice, "people", content.people, len(combinations))
    people = [
        Person(
            name=name,
            tells=[tell.trait for tell in tells],
            **content.people[name].public("role", "wants", "why"),
        )
        for name, tells in zip(names, combinations, strict=False)
    ]
    # What each of them wants lies in a ruin or a lair.
    for person, place in zip(
        people, (p for p in places if p.kind in ("ruin", "lair")), strict=False
    ):
        place.prizes.append(person.wants)
    guilty = dice.pick(range(len(people)))
    hidden_at = [_of_danger(dice, places, dangers)[0] for dangers in ((1,), (2,), (3, 4))]
    clues = [
        Clue(about="traitor", text=tell.clue, points_to=tell.trait, place=place)
        for tell, place in zip(combinations[guilty], hidden_at, strict=True)
    ]
    return people, people[guilty].name, clues


def _villain(dice: Dice, content: Content, places: list[Place], clues: list[Clue]) -> Enemy:
    """Make the villain, under a ruin. Two clues say which, and a third gives its name."""
    (known_as,) = unused(dice, "villains", content.villains)
    chosen, above = content.villains[known_as], dice.pick([p for p in places if p.kind == "ruin"])
    name = dice.pick(chosen.names)
    places.append(Place(name=chosen.seat, kind="seat", hex=above.hex, theme=chosen.theme, danger=5))
    slots = {"villain": known_as, "name": name, "side": above.side, "motive": chosen.motive}
    told = [
        (above.theme, content.ruins[above.theme].clue),
        (above.side, dice.pick(content.lists["clues to a side"])),
        ("name", dice.pick(content.lists["clues to a name"])),
    ]
    hidden_at = _of_danger(dice, places, (2, 3), ("lair",))[:2]
    hidden_at += [p for p in _of_danger(dice, places, (2, 3, 4)) if p not in hidden_at][:1]
    for (points_to, text), place in zip(told, hidden_at, strict=True):
        clue = filled(text, **slots)
        clues.append(Clue(about="villain", text=clue, points_to=points_to, place=place))
    rooted_at = _of_danger(dice, places, (1, 2), ("ruin",))[:1]
    for dangers in (2, 3), (3, 4):
        rooted_at += [p for p in _of_danger(dice, places, dangers) if p not in rooted_at][:1]
    powers = shuffled(dice, list(chosen.gifts or content.gifts))
    roots = [Root(power=power, place=at) for power, at in zip(powers, rooted_at, strict=False)]
    kept = chosen.model_dump(include={"seat", "court", "powers", "bands", "motive", "end", "hp"})
    return Enemy(known_as=known_as, name=name, roots=roots, **kept)
