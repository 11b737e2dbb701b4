"""All that lies on a game's table, as data for a page to draw: a map, cards and dice.

Whatever has a `key` can be tapped, when a move is `on` that key.
"""

from collections.abc import Sequence
from typing import NamedTuple

from keeper.engine.view import Map


class Face(NamedTuple):
    """A die as it lies."""

    pips: int
    style: str = ""
    about: str = ""
    key: str = ""


class Box(NamedTuple):
    """A figure on a card, which dice may be put on."""

    label: str
    value: int | str
    style: str = ""
    dice: Sequence[Face] = ()
    key: str = ""


class Card(NamedTuple):
    title: str
    lines: Sequence[str] = ()
    icon: str = ""
    style: str = ""  # As for a piece.
    health: tuple[int, int] | None = None
    boxes: Sequence[Box] = ()
    dice: Sequence[Face] = ()
    key: str = ""


class Shelf(NamedTuple):
    """Cards that belong together, side by side."""

    title: str
    cards: Sequence[Card]
    note: str = ""
    is_wide: bool = False  # Whether each card needs a phone's whole width.


class Tabletop(NamedTuple):
    headline: str
    map: Map | None = None
    shelves: Sequence[Shelf] = ()
    foremost: Shelf | None = None  # What goes above even the map.
