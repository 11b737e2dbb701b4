"""With the extras: where the party can go from here, past nothing that bars the way."""

from typing import NamedTuple

from keeper.games.keep.rules.dungeon import layout
from keeper.games.keep.rules.dungeon.sites import Room, Site


class Way(NamedTuple):
    route: list[int]
    """Places in the plan, from where the party is."""
    last_room: int
    """The number of the last room on it that the party has been in."""
    direction: str
    """From that room into the unknown. Empty if the way ends in it."""


def open_routes(site: Site, rooms: list[Room], start: Room) -> dict[int, list[int]]:
    passable = [site.found[room.number - 1] for room in rooms if not room.is_barred]
    return layout.routes(site.plan, site.found[start.number - 1], passable)


def onward(site: Site, rooms: list[Room], start: Room) -> list[Way]:
    """Unexplored exits, the nearest first, and then the rooms where something was left."""
    unexplored, unfinished = [], []
    for end, route in open_routes(site, rooms, start).items():
        if end not in site.found:
            direction = next(
                way for way, there in site.plan[route[-2]].exits.items() if there == end
            )
            unexplored.append(Way(route, site.found.index(route[-2]) + 1, direction))
        elif (room := rooms[site.found.index(end)]).number != start.number and (
            room.is_barred or (room.treasure and not room.foes)
        ):
            unfinished.append(Way(route, room.number, ""))
    return [*unexplored, *unfinished]
