"""Boards of squares or of hexes, and ways across them."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from string import ascii_lowercase
from typing import NamedTuple

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.view import Line, Span, Styled

Point = tuple[int, int]
"""On squares, the file and the rank, from 0. On hexes, the axial q and r."""


def plus(point: Point, step: Point, times: int = 1) -> Point:
    return point[0] + step[0] * times, point[1] + step[1] * times


class Geometry(NamedTuple):
    steps: Mapping[str, Point]  # By compass direction.
    distance: Callable[[Point, Point], int]

    def around(self, point: Point) -> list[Point]:
        return [(point[0] + dx, point[1] + dy) for dx, dy in self.steps.values()]

    def line(self, start: Point, end: Point) -> list[Point] | None:
        """List the points after `start`, up to `end`, if the two lie along one direction."""
        length = self.distance(start, end)
        for step in self.steps.values():
            if plus(start, step, length) == end:
                return [plus(start, step, times) for times in range(1, length + 1)]
        return None


SQUARES = Geometry(
    {"n": (0, 1), "ne": (1, 1), "e": (1, 0), "se": (1, -1)}
    | {"s": (0, -1), "sw": (-1, -1), "w": (-1, 0), "nw": (-1, 1)},
    lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])),
)
HEXES = Geometry(
    {"e": (1, 0), "ne": (1, -1), "nw": (0, -1), "w": (-1, 0), "sw": (-1, 1), "se": (0, 1)},
    lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[0] + a[1] - b[0] - b[1])),
)


class Reach(NamedTuple):
    cost: dict[Point, int]  # The least that it costs to get to each point, the cheapest first.
    before: dict[Point, Point]

    def path(self, end: Point) -> list[Point]:
        """List the points on the way there, without the start."""
        points = []
        while end in self.before:
            points.append(end)
            end = self.before[end]
        return points[::-1]


def reach(
    starts: Iterable[Point],
    moves: Callable[[Point], Iterable[tuple[Point, int]]],
    most: int = 10**9,
) -> Reach:
    """Find everywhere within a cost of `most`. `moves` gives the next points, with their costs."""
    found = Reach({}, {})
    queue: list[tuple[int, int, Point, Point]] = [(0, n, p, p) for n, p in enumerate(starts)]
    pushed = len(queue)
    queued = {point: 0 for _, _, point, _ in queue}
    while queue:
        cost, _, point, before = heappop(queue)
        if point in found.cost:
            continue
        found.cost[point] = cost
        if before != point:
            found.before[point] = before
        if cost == most:
            continue
        for onward, price in moves(point):
            if cost + price < queued.get(onward, most + 1):
                queued[onward] = cost + price
                heappush(queue, (cost + price, pushed := pushed + 1, onward, point))
    return found


def reach_by_steps(
    starts: Iterable[Point], onward: Callable[[Point], Iterable[Point]], most: int = 10**9
) -> Reach:
    """Find what `reach` would if every move cost 1, but faster."""
    cost, before = dict.fromkeys(starts, 0), dict[Point, Point]()
    queue = deque(cost)
    while queue and (steps := cost[point := queue.popleft()] + 1) <= most:
        for each in onward(point):
            if each not in cost:
                cost[each], before[each] = steps, point
                queue.append(each)
    return Reach(cost, before)


class Board(NamedTuple):
    """A square board, with its squares named as in chess."""

    size: int

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.size and 0 <= point[1] < self.size

    def squares(self) -> Iterator[Point]:
        return ((x, y) for y in range(self.size) for x in range(self.size))

    def around(self, point: Point) -> list[Point]:
        return [each for each in SQUARES.around(point) if self.holds(each)]

    def square(self, text: str) -> Point:
        if is_square(text) and self.holds(point := (ord(text[0].lower()) - 97, int(text[1:]) - 1)):
            return point
        last = name_of((self.size - 1, self.size - 1))
        raise KeeperError(f"{quoted(text)} is not a square. They run from a1 to {last}.")

    def drawn(self, cell: Callable[[Point], Span], width: int = 3) -> list[Line]:
        """Draw it, with coordinates. Each cell is centered in `width` columns."""
        files = Styled(
            "   " + "".join(f.center(width) for f in ascii_lowercase[: self.size]), "dim"
        )
        lines: list[Line] = []
        for y in reversed(range(self.size)):
            cells = (cell((x, y)) for x in range(self.size))
            styled = (each if isinstance(each, Styled) else Styled(each, "") for each in cells)
            row = (Styled(text.center(width), style) for text, style, _ in styled)
            lines.append([Styled(f"{y + 1:2} ", "dim"), *row])
        return [*lines, files]


def is_square(text: str) -> bool:
    return re.fullmatch("[a-zA-Z][0-9]{1,2}", text) is not None


def name_of(point: Point) -> str:
    return f"{ascii_lowercase[point[0]]}{point[1] + 1}"
