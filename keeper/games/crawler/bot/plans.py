"""A way to place a roll, with its worth and its costs."""

from collections.abc import Sequence
from typing import NamedTuple

from keeper.games.crawler.bot.sight import Quarry, Sight
from keeper.games.crawler.rules.schema import Stat

_AN_EMPTY_POOL = 8
_RESERVE = 3
"""No die is Focused if the Pool is down to this many."""


class Pip(NamedTuple):
    """A die, as far as planning cares."""

    face: int
    own: bool
    """Not a Wild, so it can be lost."""
    focused: bool


Pips = tuple[Pip, ...]
Places = tuple[int, ...]
"""Dice, by their places in the hand."""


class Plan(NamedTuple):
    value: float
    steps: tuple[tuple[Places, int, Stat | None], ...] = ()
    """The dice, the monster's number (0 for none), and the stat."""
    kills: tuple[int, ...] = ()
    damage: int = 0
    lost: int = 0
    focus: Places = ()
    split: tuple[int, ...] = ()


def distinct(quarry: Sequence[Quarry]) -> list[Quarry]:
    return list({each[1:]: each for each in reversed(quarry)}.values())[::-1]


def finished(sight: Sight, kind: str, hand: Pips, plan: Plan, hurts: list[int], ends: bool) -> Plan:
    """Add what the monsters do, and Focus what is left if that helps."""
    run, used = sight.run, {place for dice, _, _ in plan.steps for place in dice}
    after = sight.failure if not plan.steps else [] if ends else sight.success
    harmless = run.warming_up or sight.defeated
    damage = 0 if harmless else sight.damage(kind, hurts + sight.every + after)
    rolled = {place for place, pip in enumerate(hand) if pip.own and not pip.focused}
    # A roll that is only being imagined has not left the Pool yet.
    left = sight.in_pool + len(rolled - used) - damage - (0 if run.roll else len(rolled))
    value = plan.value - damage - plan.lost
    if ends:
        return plan._replace(value=value + sight.victory, damage=damage)
    value -= sum(sight.in_focus(hand[place].face) for place in used if hand[place].focused)
    if not plan.steps:
        value -= sight.impatience
    if left <= 0:
        value -= _AN_EMPTY_POOL
    focus: Places = ()
    if not sight.defeated and len(used) < len(hand):
        value, focus = _with_focus(sight, hand, value, used, left)
    return Plan(value, plan.steps, plan.kills, damage, plan.lost, focus, plan.split)


def _with_focus(
    sight: Sight, hand: Pips, value: float, used: set[int], left: int
) -> tuple[float, Places]:
    slots = sight.slots + sum(hand[place].focused for place in used)
    focus: list[int] = []
    spare = (at for at, pip in enumerate(hand) if at not in used and not pip.focused)
    for place in sorted(spare, key=lambda at: -hand[at].face):
        face, own, _ = hand[place]
        wanted = not own or (left > _RESERVE and sight.in_focus(face) > 0.1)
        if wanted and len(focus) < slots:
            focus.append(place)
            left -= own
            value += sight.in_focus(face) - 0.1 * own
    return value, tuple(focus)
