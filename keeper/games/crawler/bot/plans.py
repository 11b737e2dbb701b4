"""A way to place a roll, with its worth and its costs."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from keeper.games.crawler.bot.sight import Keeping, Sight
from keeper.games.crawler.rules.schema import Stat

_AN_EMPTY_POOL = 8
_RESERVE = 3
"""No die is Focused if the Pool is down to this many, until the bot grows impatient."""


class Pip(NamedTuple):
    """A die, as far as planning cares."""

    face: int
    own: bool
    """Not a Wild, so it can be lost."""
    focused: bool


Pips = tuple[Pip, ...]
Places = tuple[int, ...]
"""Dice, by their places in the hand."""


Steps = tuple[tuple[Places, int, Stat | None], ...]
"""Each has the dice, the monster's number (0 for none), and the stat."""


class Plan(NamedTuple):
    value: float
    steps: Steps
    kills: tuple[int, ...]
    damage: int
    lost: int
    focus: Places
    split: tuple[int, ...] = ()


Planner = Callable[[Pips], list[Plan]]
"""Lists the sensible plans for a hand."""

Draft = tuple[float, Steps, tuple[int, ...], int, Places, tuple[int, ...]]
"""A plan before the monsters answer: its value, steps, kills, dice lost, dice used, and each lot of
Damage that it brings on itself. The bot makes thousands a move, so this is a bare tuple."""

NOTHING: Draft = 0, (), (), 0, (), ()


def finished(sight: Sight, kind: str, hand: Pips, draft: Draft, ends: bool) -> Plan:
    """Add what the monsters do, and Focus what is left if that helps."""
    value, steps, kills, lost, used, hurts = draft
    damage = sight.damage(kind, hurts, bool(steps), ends)
    value = value - damage - lost
    if ends:
        return Plan(value + sight.victory, steps, kills, damage, lost, ())
    left = sight.in_pool - damage
    changes, focus = _aftermath(hand, used, left, sight.keeping)
    for change in changes:
        value += change
    return Plan(value, steps, kills, damage, lost, focus)


@lru_cache(maxsize=100_000)
def _aftermath(hand: Pips, used: Places, left: int, keeping: Keeping) -> tuple[list[float], Places]:
    """What becomes of the other dice: the changes to a plan's value, and the dice to Focus."""
    _, _, slots, imagined, impatience, scattered = keeping
    if scattered and not used:
        slots = None
    rolled = [place for place, pip in enumerate(hand) if pip.own and not pip.focused]
    left += sum(place not in used for place in rolled) - (len(rolled) if imagined else 0)
    freed = [hand[place].face for place in set(used) if hand[place].focused]
    changes = [-sum(keeping.worth(face) for face in freed), 0 if used else -impatience]
    if left <= 0:
        changes.append(-_AN_EMPTY_POOL)
    focus: list[int] = []
    reserve = 1 if impatience else _RESERVE
    spare = (at for at, pip in enumerate(hand) if at not in used and not pip.focused)
    for place in sorted(spare, key=lambda at: -hand[at].face):
        face, own, _ = hand[place]
        wanted = not own or (left > reserve and keeping.worth(face) > 0.1)
        if wanted and slots is not None and len(focus) < slots + len(freed):
            focus.append(place)
            left -= own
            changes.append(keeping.worth(face) - 0.1 * own)
    return [change for change in changes if change], tuple(focus)
