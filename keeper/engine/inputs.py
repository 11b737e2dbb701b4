"""The dice, picks and answers of a command, kept so that it can be played again with them."""

from collections.abc import Collection as Names
from collections.abc import Iterable
from typing import Literal, NamedTuple

from keeper.engine.documents import Collection, Document


class Input(NamedTuple):
    """One die, pick or answer."""

    what: str  # `d6 attack`, `pick of 4` or `luck`.
    who: str
    value: int | str
    source: Literal["keeper", "typed", "asked"]

    @property
    def key(self) -> str:
        is_die = self.what[1:2].isdigit()
        return f"{self.what} {self.who}" if self.who or is_die else self.what


class InputLog(Document):
    """Saved under the number of its entry."""

    origin: int
    """The entry that it was first typed as, which gives its number in `history`, and its dice."""
    given: list[Input] = []


class Fix(Document):
    """Saved under the number of the entry of a `fix`, which comes after those that it made."""

    replaced: list[int]
    made: list[int]


INPUT_LOGS = Collection("take", InputLog)
FIXES = Collection("fix", Fix)


class ReplayInputs:
    """What a command was given before a `fix`, handed out to whatever asks for the same again."""

    def __init__(self, given: Iterable[Input], players: Names[str], is_retyped: bool) -> None:
        self.is_retyped = is_retyped
        """Whether this is the line being mended, which may roll dice that the old one did not."""
        self._left = list(given)
        self._players = players

    def claim(self, what: str, who: str) -> Input | None:
        """Take the earlier input for this roll. Nobody gets another player's, only a foe's."""
        alike = [each for each in self._left if each.what == what]
        fits = [each for each in alike if each.who == who]
        fits = fits or [each for each in alike if self._player(each.who) == self._player(who)]
        fits = fits or [each for each in alike if not self._player(each.who)]
        if self.is_retyped:  # it may be the name that was the slip
            fits = fits or alike
        if not fits:
            return None
        self._left.remove(fits[0])
        return fits[0]

    def _player(self, who: str) -> str:
        named = (name for name in self._players if f"{who} ".startswith(f"{name} "))
        return max(named, key=len, default="")
