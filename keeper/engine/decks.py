"""A deck of cards, known by name."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field

from keeper.engine.model import Model
from keeper.engine.play import Play


class Deck(Model):
    """Cards are picked at random as they are drawn, so a saved game hides no order from a bot."""

    pile: list[str] = Field(default_factory=list)
    top: list[str] = Field(default_factory=list)
    """Cards that have been looked at, the next one first."""
    discards: list[str] = Field(default_factory=list)

    @classmethod
    def of(cls, counts: Mapping[str, int]) -> Self:
        return cls(pile=[name for name, count in counts.items() for _ in range(count)])

    def draw(self, play: Play[Any, Any]) -> str | None:
        """Take the top card, or None if none is left even among the discards."""
        return self.top.pop(0) if self.peek(play, 1) else None

    def peek(self, play: Play[Any, Any], count: int) -> list[str]:
        while len(self.top) < count and (self.pile or self.discards):
            if not self.pile:
                self.pile, self.discards = self.discards, []
            self.top.append(self.pile.pop(play.pick(range(len(self.pile)))))
        return self.top[:count]
