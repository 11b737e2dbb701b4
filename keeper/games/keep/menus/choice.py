"""One line of a menu."""

from typing import Any, NamedTuple

from keeper.gamekit.game import Move
from keeper.games.keep.rules.dungeon.offers import Offer


class Choice(NamedTuple):
    kind: str
    command: str
    label: str = ""
    about: str = ""
    subject: Any = None
    """What it is about, for the bots: something that the player can see too."""

    @property
    def move(self) -> Move:
        return Move(self.command, self.about, self.label)


def of_offer(offer: Offer, kind: str = "") -> Choice:
    return Choice(kind or offer.key, f"choose {offer.key}", offer.key, offer.about, offer)
