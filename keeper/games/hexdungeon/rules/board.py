"""Questions about the map: what is where, what can be seen, and how far it is."""

from collections.abc import Container, Iterable
from functools import lru_cache

from keeper.engine.grid import HEXES, Point, Reach, reach_by_steps
from keeper.games.hexdungeon.rules.state import START, Delve


def shown(at: Point) -> str:
    """Column and row. Columns count half tiles, so that they run straight down the screen."""
    return f"{2 * at[0] + at[1]},{-at[1]}"


def point_at(column: int, row: int) -> Point | None:
    return None if (column + row) % 2 else ((column + row) // 2, -row)


def direction(start: Point, end: Point) -> str:
    """From a tile to its neighbor."""
    return list(HEXES.steps)[HEXES.around(start).index(end)]


@lru_cache(maxsize=4096)
def _around(at: Point) -> tuple[Point, ...]:
    return tuple(HEXES.around(at))


class Ground:
    """The map as it is now. Make another once a tile has been laid."""

    def __init__(self, run: Delve) -> None:
        self.run = run
        self.tiles = dict(run.tiles)
        self.open = {at for at, tile in run.tiles if tile != "wall"}
        self.end = next((at for at, tile in run.tiles if tile == "end"), None)

    def gaps(self, around: Point) -> list[Point]:
        return [at for at in _around(around) if at not in self.tiles]

    def edges(self) -> list[Point]:
        """The tiles on which a hero would draw."""
        if not any(self.run.piles):
            return []
        laid = set(self.tiles)
        floor = (at for at in self.tiles if at in self.open and at != self.end)
        return [at for at in floor if not laid.issuperset(_around(at))]

    def landmarks(self) -> dict[str, Point]:
        """Where a teleport can lead."""
        pads = [at for at, tile in self.run.tiles if tile == "teleport"]
        named = {"start": START} | ({"end": self.end} if self.end else {})
        return named | {f"t{number}": at for number, at in enumerate(pads, 1)}

    def walks(
        self, starts: Iterable[Point], shut: Container[Point | None] = (), most: int = 10**9
    ) -> Reach:
        """Over open tiles, through any creature that is not on a tile in `shut`."""

        def onward(at: Point) -> list[Point]:
            return [p for p in _around(at) if p in self.open and p not in shut]

        return reach_by_steps(starts, onward, most)

    def sees(self, start: Point, end: Point) -> bool:
        line = HEXES.line(start, end)
        return line is not None and self.open.issuperset(line)

    def free_beside(self, at: Point) -> list[Point]:
        taken = self.run.occupants
        return [p for p in HEXES.around(at) if p in self.open and p not in taken]

    def nearest_free(self, at: Point, taken: Container[Point | None]) -> Point | None:
        return next((p for p in self.walks([at]).cost if p not in taken), None)

    def closer(self, at: Point, distances: dict[Point, int]) -> Point | None:
        """A free tile beside `at` that is on a shortest way to distance 0."""
        wanted = distances.get(at, 0) - 1
        return next((p for p in self.free_beside(at) if distances.get(p) == wanted), None)
