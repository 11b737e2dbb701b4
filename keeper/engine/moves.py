"""A move that is on offer, as data. Menus, bots and the page all read these fields."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from keeper.engine.grid import Point


class Costs(NamedTuple):
    """What a move is sure to cost, or what it risks."""

    gold: int = 0
    days: int = 0
    hp: int = 0
    alarm: int = 0
    fight: bool = False


class Move(NamedTuple):
    kind: str  # What sort of move it is, in the game's own terms, such as `attack` or `travel`.
    command: str  # The line that plays it.
    about: str = ""
    label: str = ""  # What a menu calls it, if not the command.
    group: str = ""  # The submenu that it is in, or that it opens if its kind is `menu`.
    chance: float = 1.0
    costs: Costs = Costs()
    start: Point | None = None
    end: Point | None = None
    """With `start`, the spots of the board that it joins: a piece, and where it goes or aims."""
    subject: Any = None
    """What it is about, for a bot. It is always something that the player can see too."""
    repeats: bool = False
    """It has the result of an earlier move. It keeps its number, and is not shown."""

    def because(self, why: str) -> "Move":
        """Give the same move, with a bot's reason in place of its description."""
        return self._replace(about=why)


def first_of(moves: Sequence[Move], *kinds: str) -> Move | None:
    """Find a move of the first of those kinds that is on offer."""
    return next((each for kind in kinds for each in moves if each.kind == kind), None)
