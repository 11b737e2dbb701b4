"""Where a character can walk, and what it can reach."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from keeper.engine.grid import SQUARES, Point, plus, reach
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import BOARD, Fighter, Match

distance = SQUARES.distance
_AROUND = {square: BOARD.around(square) for square in BOARD.squares()}


@lru_cache(maxsize=4096)
def steps_from(start: Point, closed: frozenset[Point], most: int) -> dict[Point, int]:
    return reach([start], lambda p: ((q, 1) for q in _AROUND[p] if q not in closed), most).cost


def destinations(run: Match, rules: Rules, who: Fighter) -> dict[Point, int]:
    """With the steps to each. Staying put is first."""
    moves = 0 if run.acting else rules.species[who.species].moves
    closed = (*run.burning, *(other.at for other in run.living() if other is not who))
    return steps_from(who.at, frozenset(p for p in closed if distance(p, who.at) <= moves), moves)


def in_range(run: Match, start: Point, end: Point, most: int) -> bool:
    """A Firewall stops whatever has no shortest route around it."""
    apart = distance(start, end)
    if apart > most or not run.walls:
        return apart <= most
    return steps_from(start, run.burning, most).get(end) == apart


def line_from(run: Match, rules: Rules, start: Point, direction: str) -> list[Point]:
    line = []
    for step in range(1, rules.magi.length + 1):
        square = plus(start, SQUARES.steps[direction], step)
        if not BOARD.holds(square) or any(square in wall.squares for wall in run.walls):
            break
        line.append(square)
    return line


def empty(run: Match, who: Fighter, to: Point) -> set[Point]:
    """The free squares, once that character has moved."""
    taken = {to, *run.burning, *(other.at for other in run.living() if other is not who)}
    return set(_AROUND) - taken


def edge_to_edge(square: Point) -> list[Point]:
    return [each for each in _AROUND[square] if square[0] == each[0] or square[1] == each[1]]


def is_joined(squares: Collection[Point]) -> bool:
    def onward(square: Point) -> Sequence[tuple[Point, int]]:
        return [(each, 1) for each in edge_to_edge(square) if each in squares]

    return len(reach([next(iter(squares))], onward).cost) == len(squares)
