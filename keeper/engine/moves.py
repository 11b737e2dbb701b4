"""A move that is on offer, as data. Menus, bots and the page all read these fields."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from keeper.engine.english import capitalized, listed
from keeper.engine.grid import Point
from keeper.engine.tabletop import Tabletop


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
    words: str = ""  # What its button says, in a player's language: "Bruna attacks Rat 1".
    stakes: str = ""  # Its chance or price, under those words: "80% to hit".
    on: str = ""  # The key of what is tapped for it on the table, in place of a button.
    is_quiet: bool = False  # It can be tapped, but is too common or too rare to be marked.
    then: "Callable[[], Step] | None" = None
    """What is asked next, if this only begins a move. It then has no command."""

    @property
    def button(self) -> tuple[str, str]:
        """Its button's two lines. A move with no words of its own has those of the menu."""
        if self.words:
            return self.words, self.stakes
        return capitalized(self.label or self.command), self.stakes or self.about

    def because(self, why: str) -> "Move":
        """Give the same move, with a bot's reason in place of its description."""
        return self._replace(about=why)


class Step(NamedTuple):
    """What a page offers next, as a move is made one tap at a time."""

    ask: str
    moves: Sequence[Move]
    advice: Move | None = None  # A whole move, which is highlighted.
    table: Tabletop | None = None  # If it is not as it was at the step before.
    amiss: str = ""  # What is said of a tap on a box that is not on offer.

    @property
    def offers(self) -> list[Move]:
        """The moves, with those that are on one thing made into a choice among them."""
        by_key: dict[str | int, list[Move]] = {}
        for place, move in enumerate(self.moves):
            by_key.setdefault(move.on or place, []).append(move)
        return [_choice_of(same) if same[1:] else same[0] for same in by_key.values()]


def leading_to(then: Callable[[], Step], words: str, stakes: str = "", on: str = "") -> Move:
    """Make a tap that plays nothing yet."""
    return Move("step", "", words=words, stakes=stakes, on=on, then=then)


def _choice_of(moves: Sequence[Move]) -> Move:
    then = partial(Step, "Which?", [move._replace(on="") for move in moves])
    words = listed((move.button[0] for move in moves), "or")
    return leading_to(then, words, on=moves[0].on)._replace(is_quiet=all(m.is_quiet for m in moves))


def first_of(moves: Sequence[Move], *kinds: str) -> Move | None:
    """Find a move of the first of those kinds that is on offer."""
    return next((each for kind in kinds for each in moves if each.kind == kind), None)
