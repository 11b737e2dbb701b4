"""A game to be played many times over, and how far to trust the count of wins."""

from collections.abc import Callable, Mapping
from math import sqrt
from typing import NamedTuple

Progress = Callable[[int, int], None]
"""Told how many are done, and of how many."""

_Z = 1.96


class Outcome(NamedTuple):
    result: str | None  # won, lost or draw; None if the game did not finish.
    figures: Mapping[str, float]
    """Whatever else is worth averaging. A true or false becomes a rate."""


class Trial(NamedTuple):
    label: str
    play: Callable[[str], Outcome]
    """Takes a seed. It may be sent to another process, so it must pickle."""


def interval(wins: float, games: int) -> tuple[float, float]:
    """Give wilson's 95% interval, which behaves near 0 and 1."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(max(0, wins * (games - wins)) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0, middle - half), min(1, middle + half)
