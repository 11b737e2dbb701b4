"""The sensible ways to place a roll, each with its worth and its costs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from keeper.games.crawler.bot.sight import HARD, Quarry, Sight
from keeper.games.crawler.rules import legality, pool, threats
from keeper.games.crawler.rules.numbers import Spell, Stat, Weapon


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


@lru_cache(maxsize=100_000)
def _cheapest(hand: Pips, free: Places, low: int, high: int) -> tuple[Places, int] | None:
    """Dice that reach `low`, passing `high` by as little as they can, and few of them."""
    best: dict[int, tuple[float, Places]] = {0: (0, ())}
    for place in free:
        pip = hand[place]
        price = 1 + 0.3 * pip.own + 0.1 * pip.focused
        for total, (cost, dice) in list(best.items()):
            if total < max(low, 1) and (cost + price, ()) < best.get(total + pip.face, (99, ())):
                best[total + pip.face] = cost + price, (*dice, place)
    reaching = [total for total in best if total >= max(low, 1)]
    total = min(reaching, key=lambda t: 0.8 * max(0, t - high) + 0.5 * best[t][0], default=0)
    return (best[total][1], total) if total else None


def _distinct(quarry: Sequence[Quarry]) -> list[Quarry]:
    return list({each[1:]: each for each in reversed(quarry)}.values())[::-1]


def _finished(
    sight: Sight, kind: str, hand: Pips, plan: Plan, hurts: list[int], ends: bool
) -> Plan:
    """Add what the monsters do, and Focus what is left if that helps."""
    used = {place for dice, _, _ in plan.steps for place in dice}
    after = sight.failure if not plan.steps else [] if ends else sight.success
    harmless = sight.run.warming_up or sight.run.room.defeated
    damage = 0 if harmless else sight.damage(kind, hurts + sight.every + after)
    value = plan.value - damage - plan.lost + (sight.victory if ends else 0)
    value -= sum(sight.in_focus(hand[place].face) for place in used if hand[place].focused) * (
        not ends
    )
    left = sight.run.in_pool + sum(
        p.own and not p.focused for at, p in enumerate(hand) if at not in used
    )
    left -= damage + (0 if sight.run.roll else sum(p.own and not p.focused for p in hand))
    value -= sight.impatience * (not plan.steps)
    value -= 8 * (left <= 0 and not ends)
    focus: list[int] = []
    room = (
        0 if ends or sight.run.room.defeated else sight.slots + sum(hand[p].focused for p in used)
    )
    for place in sorted(range(len(hand)), key=lambda at: -hand[at].face):
        face, own, focused = hand[place]
        wanted = not own or (left > 3 and sight.in_focus(face) > 0.1)
        if place not in used and not focused and wanted and len(focus) < room:
            focus.append(place)
            left -= own
            value += sight.in_focus(face) - 0.1 * own
    return plan._replace(value=value, damage=damage, focus=tuple(focus))


def with_weapon(sight: Sight, weapon: Weapon, hand: Pips) -> list[Plan]:
    plans = [_finished(sight, weapon.kind, hand, Plan(0), [], False)]
    quarry = (
        [] if sight.run.warming_up else [q for q in sight.quarry if weapon.kind not in q.immune]
    )

    def follow(
        plan: Plan, hurts: list[int], free: Places, left: list[Quarry], standing: int
    ) -> None:
        for each in _distinct(left):
            hardest_first = sorted(each.open, key=lambda stat: -stat[1])
            orders = [hardest_first] if plan.steps else permutations(each.open)
            for order in orders:
                now, hurt, rest = plan, hurts, free
                for done, (stat, value, gain) in enumerate(order, 1):
                    if not (
                        found := _cheapest(hand, rest, value - weapon.under, value + weapon.over)
                    ):
                        break
                    dice, total = found
                    rest, own = (
                        tuple(p for p in rest if p not in dice),
                        sum(hand[p].own for p in dice),
                    )
                    strays = weapon.kind == "R" and total > value + weapon.over
                    if weapon.kind == "M":
                        hurt = [*hurt, threats.melee(total, value), each.thorns]
                    dead = done == len(order)
                    # Dice lost after the last room cost only points.
                    late = own * strays * sight.run.in_last_room
                    now = Plan(
                        now.value
                        + gain
                        + each.bounty * dead
                        - own * sight.tied_up * (1 - strays + bool(late))
                        + 0.9 * late,
                        (*now.steps, (dice, each.number, stat)),
                        now.kills + (each.number,) * dead,
                        lost=now.lost + own * strays,
                    )
                    gone = [
                        q
                        for q in sight.quarry
                        if q is each
                        or (each.leads and q.card == each.card and q.number not in now.kills)
                    ]
                    ends = dead and len(gone) == standing
                    plans.append(_finished(sight, weapon.kind, hand, now, hurt, ends))
                    if weapon.follow == "none":
                        break
                    if rest and not ends and (dead or weapon.follow in ("card", "anywhere")):
                        others = [q for q in left if q is not each and not (dead and q in gone)]
                        follow(
                            now,
                            hurt,
                            rest,
                            _within(sight, weapon, each, others, now),
                            standing - len(gone) * dead,
                        )

    follow(Plan(0), [], tuple(range(len(hand))), quarry, len(sight.quarry))
    return plans


def _within(
    sight: Sight, weapon: Weapon, last: Quarry, others: list[Quarry], plan: Plan
) -> list[Quarry]:
    """Whom a roll may go on to."""
    mates = [each for each in others if each.card == last.card]
    if weapon.follow == "full":
        uncleared = any(q.card == last.card and q.number not in plan.kills for q in sight.quarry)
        return mates if uncleared and not last.leads else others
    return {"card": mates, "anywhere": others}.get(weapon.follow, [])


def with_split(sight: Sight, weapon: Weapon, hand: Pips) -> list[Plan]:
    """Knives whose pips are shared out to match stats exactly. The first die is the R."""
    thrown = [pip for pip in hand if not pip.focused]
    total, focused = sum(pip.face for pip in thrown), tuple(pip for pip in hand if pip.focused)
    values = sorted((value for q in sight.quarry for _, value, _ in q.open), reverse=True)
    values = [value for at, value in enumerate(values) if values[:at].count(value) < 3]
    shares = {
        c for n in range(weapon.dice, min(3, len(thrown)) + 1) for c in combinations(values, n)
    }
    fitting = sorted((share for share in shares if sum(share) <= total), key=lambda s: (-sum(s), s))
    plans = []
    for share in fitting[:3]:
        dice = tuple(pip._replace(face=face) for pip, face in zip(thrown, share, strict=False))
        plans += [
            p._replace(split=share) for p in with_weapon(sight, weapon, dice + focused) if p.steps
        ]
    return plans


def with_spell(sight: Sight, spell: Spell, hand: Pips) -> list[Plan]:
    roll = sight.run.roll
    boosted = roll is not None and roll.boosted
    plans = [] if boosted else [_finished(sight, "S", hand, Plan(0), [], False)]
    for dice, total in () if sight.run.warming_up else _sums(hand, boosted):
        lost = sum(hand[place].own for place in dice)
        for plan, ends in _effects(sight, spell, dice, total):
            # In the last room, dice that are already Focused have no better use.
            plan = plan._replace(lost=lost, value=plan.value + 0.35 * lost * sight.run.in_last_room)
            fails = sight.failure if spell in ("heal", "invisibility") else []
            plans.append(_finished(sight, "S", hand, plan, fails, ends))
    return plans


@lru_cache(maxsize=10_000)
def _sums(hand: Pips, boosted: bool) -> list[tuple[Places, int]]:
    """The cheapest way to make each total."""
    first = min((p for p in range(len(hand)) if hand[p].own and not hand[p].focused), default=0)
    best: dict[int, tuple[float, Places]] = (
        {hand[first].face: (1, (first,))} if boosted else {0: (0, ())}
    )
    for place, pip in enumerate(hand):
        for total, (cost, dice) in list(best.items()) if not (boosted and place == first) else ():
            if total < 20 and (cost + 0.1 + pip.own, ()) < best.get(total + pip.face, (99, ())):
                best[total + pip.face] = cost + 0.1 + pip.own, (*dice, place)
    return [(dice, total) for total, (_, dice) in sorted(best.items()) if total]


def _effects(sight: Sight, spell: Spell, dice: Places, total: int) -> Iterator[tuple[Plan, bool]]:
    run, untargeted = sight.run, ((dice, 0, None),)
    quarry = [each for each in sight.quarry if "S" not in each.immune]
    if spell == "dart":
        for each in _distinct(quarry):
            gains = [gain for _, value, gain in each.open if value <= total]
            dead = len(gains) == len(each.open)
            plan = Plan(
                sum(gains) + each.bounty * dead, ((dice, each.number, None),), (each.number,) * dead
            )
            ends = dead and all(
                q is each or (each.leads and q.card == each.card) for q in sight.quarry
            )
            yield from [(plan, ends)] if gains else ()
    elif spell == "fireball":
        hit = [(q, max((g for _, v, g in q.open if v <= total), default=0)) for q in quarry]
        kills = tuple(q.number for q, gain in hit if gain and len(q.open) == 1)
        value = sum(gain + q.bounty * (q.number in kills) for q, gain in hit)
        yield from (
            [(Plan(value, untargeted, kills), len(kills) == len(sight.quarry))] if value else ()
        )
    elif spell == "stun":
        share = min(1, total / max(1, len(threats.alert(run))))
        risk = 0.5 if sight.hardest >= HARD else 0.1
        yield Plan(risk * share * sum(sight.failure) * (not run.stun), untargeted), False
    elif spell == "invisibility":
        hidden = legality.hideable(run, sight.rules)[:total]
        spared = sum(threats.menace(run, sight.rules, monster) for monster in hidden)
        yield from (
            [(Plan(min(spared, sum(sight.failure)) * 1.2, untargeted), False)] if hidden else ()
        )
    else:
        yield Plan(min(total, pool.mendable(run, sight.rules)), untargeted), False
