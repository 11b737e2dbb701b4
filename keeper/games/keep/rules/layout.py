"""The plan of a dungeon. Each room is dug from one before it, so all of them are connected."""

from collections import deque
from collections.abc import Collection, Iterator
from typing import Any

from pydantic import Field

from keeper.engine.model import Model
from keeper.engine.play import Play

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
HALF_WIDTH = 4
"""Rooms to either side of the entrance, so that the map fits 80 columns."""


class Cell(Model):
    x: int
    y: int
    exits: dict[str, int] = Field(default_factory=dict)
    """Each direction, and the place in the plan of the room that way."""


def dug(play: Play[Any, Any], rooms: int, loops: int) -> list[Cell]:
    """Dig a plan. The entrance is first, on the southern edge."""
    plan = [Cell(x=0, y=0)]
    while len(plan) < rooms:
        walls = [wall for wall in _walls(plan) if wall[2] is None]
        # Digging on from the newest room half the time gives passages, and not one big lump.
        newest = [wall for wall in walls if wall[0] == len(plan) - 1]
        start, way, _ = play.pick(play.pick([newest or walls, walls]))
        plan.append(Cell(x=plan[start].x + STEPS[way][0], y=plan[start].y + STEPS[way][1]))
        _join(plan, start, way, len(plan) - 1)
    for _ in range(loops):
        if shared := [(a, way, b) for a, way, b in _walls(plan) if b is not None]:
            _join(plan, *play.pick(shared))
    return plan


def _walls(plan: list[Cell]) -> Iterator[tuple[int, str, int | None]]:
    """List each wall that could be dug through, and the room behind it, if there is one."""
    at = {(cell.x, cell.y): place for place, cell in enumerate(plan)}
    for place, cell in enumerate(plan):
        for way, (dx, dy) in STEPS.items():
            if way not in cell.exits and abs(cell.x + dx) <= HALF_WIDTH and cell.y + dy <= 0:
                yield place, way, at.get((cell.x + dx, cell.y + dy))


def _join(plan: list[Cell], start: int, way: str, end: int) -> None:
    plan[start].exits[way], plan[end].exits[OPPOSITE[way]] = end, start


def routes(plan: list[Cell], start: int, through: Collection[int]) -> dict[int, list[int]]:
    """Find the shortest way to each room that can be reached through those, nearest first."""
    found, queue = {start: [start]}, deque([start])
    while queue:
        here = queue.popleft()
        for there in plan[here].exits.values():
            if there not in found:
                found[there] = [*found[here], there]
                if there in through:
                    queue.append(there)
    return found
