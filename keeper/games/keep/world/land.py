"""The hexes: which touch which, how long they take, and what can be seen from one."""

from heapq import heappop, heappush
from math import ceil
from typing import NamedTuple

from keeper.engine.content import words
from keeper.games.keep.model.rules import Borderlands
from keeper.games.keep.model.world import Place, World

COLUMNS, ROWS = 7, 5
"""Odd rows sit half a hex to the east."""


def number(column: int, row: int) -> int:
    return row * COLUMNS + column


def column_and_row(hex_: int) -> tuple[int, int]:
    return hex_ % COLUMNS, hex_ // COLUMNS


def _around(hex_: int) -> list[int]:
    column, row = column_and_row(hex_)
    left = column - 1 + row % 2
    near = [(column - 1, row), (column + 1, row)]
    near += [(left + east, row + south) for south in (-1, 1) for east in (0, 1)]
    return [number(c, r) for c, r in near if 0 <= c < COLUMNS and 0 <= r < ROWS]


NEIGHBORS = [_around(each) for each in range(COLUMNS * ROWS)]


def cut_roads(world: World) -> set[str]:
    return {world.hexes[p.hex].road for p in world.places if p.kind == "wayside" and p.held_by}


def hours(rules: Borderlands, world: World, hex_: int, cut: set[str]) -> int:
    cell = world.hexes[hex_]
    is_paved = cell.road and cell.road not in cut
    usual = rules.hours.road if is_paved else int(getattr(rules.hours, cell.terrain))
    return usual + world.twist.hours


class Route(NamedTuple):
    hexes: list[int]  # Without the one that it starts in.
    days: int


def routes(rules: Borderlands, world: World, start: int) -> dict[int, Route]:
    """Find the quickest way to each hex, by what the party has seen, and around held places."""
    cut, held = cut_roads(world), {place.hex for place in world.places if place.held_by}
    spare = world.spare_hours if start == world.at else 0
    found: dict[int, Route] = {}
    queue: list[tuple[int, int, int, list[int]]] = [(0, -spare, start, [])]
    while queue:
        effort, taken, here, path = heappop(queue)
        if here in found:
            continue
        found[here] = Route(path, max(0, ceil(taken / rules.day_hours)))
        detour = rules.day_hours * 9 if here in held and here != start else 0
        for there in NEIGHBORS[here]:
            if there not in found:
                is_seen = world.hexes[there].seen
                step = hours(rules, world, there, cut) if is_seen else rules.hours.wood
                heappush(queue, (effort + step + detour, taken + step, there, [*path, there]))
    return found


def look_around(world: World) -> list[str]:
    """See this hex and its neighbors. Gives the names of the places that are new."""
    in_sight = [world.at, *NEIGHBORS[world.at]]
    for each in in_sight:
        world.hexes[each].seen = True
    sighted = [p for p in world.places if p.hex in in_sight and not p.known and p.kind != "seat"]
    for place in sighted:
        learn_of(world, place.name)
    return [place.name for place in sighted]


def learn_of(world: World, name: str) -> None:
    place = world.place(name)
    if not place.known:
        place.known = world.hexes[place.hex].seen = True
        world.file("location", name, described(world, place))


def described(world: World, place: Place) -> str:
    """Describe a place by what anyone could tell you."""
    if place.held_by:
        return f"held by {place.held_by}"
    if faction := world.dwellers(place):
        return f"lair of {faction.name}"
    if place.kind == "ruin":
        return f"{'cleared' if place.won else 'old'} {place.theme}, {place.side} of the ravine"
    if place.kind == "seat":
        return f"seat of {world.villain_name}"
    if vassals := [f for f in world.factions if f.lair == place.name and f.is_vassal]:
        return f"home of {vassals[0].name}, your vassals"
    kinds = {"keep": "home", "haven": "a safe bed", "lair": "an empty lair"}
    return kinds.get(place.kind) or f"on the {world.hexes[place.hex].road} road"


_COUNTRY = words("keep", "land")["country"]


def where(world: World) -> str:
    if here := world.here:
        return here[0].name
    cell = world.hexes[world.at]
    return f"The {cell.road} road" if cell.road else _COUNTRY[cell.terrain]
