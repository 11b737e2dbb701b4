"""Works out which rooms join which, from the squares of a map."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from keeper.formats.modules.model import Exit, Rect

Cell = tuple[int, int]

_STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_MOST_EXITS_A_DOOR = 6


class Door(NamedTuple):
    is_secret: bool = False
    way_out: str = ""  # What to call it, if it leaves the map.


def cells_of(rect: Rect) -> list[Cell]:
    left, top, width, height = rect
    return [(left + x, top + y) for y in range(height) for x in range(width)]


def rects_of(cells: Iterable[Cell]) -> list[Rect]:
    """Cover some squares with few rectangles."""
    left, rects = set(cells), []
    for x, y in sorted(left, key=lambda cell: cell[::-1]):
        if (x, y) not in left:
            continue
        width = height = 1
        while (x + width, y) in left:
            width += 1
        while all((x + step, y + height) in left for step in range(width)):
            height += 1
        rects.append((x, y, width, height))
        left.difference_update(cells_of(rects[-1]))
    return rects


class Plan:
    def __init__(self, floor: set[Cell]) -> None:
        self.floor = floor
        self.doors: dict[Cell, Door] = {}
        self.rooms: dict[str, list[Cell]] = {}
        self.owners: dict[Cell, str] = {}

    def add_room(self, key: str, cells: list[Cell]) -> None:
        self.rooms[key] = cells
        self.owners.update(dict.fromkeys(cells, key))

    def floor_of(self, key: str) -> list[Rect]:
        return rects_of(self.rooms[key])

    def room_nearest(self, start: Cell) -> str:
        ends = (self.owners.get(path[-1], "") for path in self._paths([start], "", False))
        return next(filter(None, ends), "")

    def exits_of(self, key: str) -> list[Exit]:
        """List the rooms and ways out that can be walked to without crossing another room."""
        exits: dict[tuple[str, str], Exit] = {}
        starts = {
            cell: way
            for x, y in self.rooms[key]
            for way, (across, down) in _STEPS.items()
            if (cell := (x + across, y + down)) in self.floor and self.owners.get(cell) != key
        }
        for with_secrets in (False, True):
            ends = dict.fromkeys(starts, 0)
            for path in self._paths(list(starts), key, with_secrets):
                to = self.owners.get(path[-1], "")
                way_out = "" if to else self.doors[path[-1]].way_out
                ends[path[0]] += 1
                if (to, way_out) in exits or (to and ends[path[0]] > _MOST_EXITS_A_DOOR):
                    continue
                if with_secrets and not any(map(self._is_secret, path)):
                    continue
                exits[to, way_out] = Exit(
                    to=to,
                    way=way_out if way_out.startswith("stairs") else starts[path[0]],
                    secret=with_secrets,
                    floor=rects_of(cell for cell in path if cell not in self.owners),
                )
        return list(exits.values())

    def _is_secret(self, cell: Cell) -> bool:
        return cell in self.doors and self.doors[cell].is_secret

    def _paths(self, starts: list[Cell], own: str, with_secrets: bool) -> Iterator[list[Cell]]:
        """Give the shortest walk to each square of another room, or way out, nearest first."""
        came_from: dict[Cell, Cell | None] = dict.fromkeys(starts)
        queue, reached = deque(starts), {own}
        while queue:
            cell = queue.popleft()
            if self._is_secret(cell) and not with_secrets:
                continue
            room = self.owners.get(cell)
            is_way_out = cell in self.doors and self.doors[cell].way_out
            if (room and room not in reached) or (is_way_out and not room):
                path = [cell]
                while before := came_from[path[-1]]:
                    path.append(before)
                yield path[::-1]
            if room:
                reached.add(room)
                continue
            for across, down in _STEPS.values():
                step = (cell[0] + across, cell[1] + down)
                if step in self.floor and step not in came_from:
                    came_from[step] = cell
                    queue.append(step)
