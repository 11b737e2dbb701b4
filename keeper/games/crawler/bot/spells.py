"""The sensible ways to use a spell's dice."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from keeper.games.crawler.bot.sight import (
    NOTHING,
    Pips,
    Places,
    Plan,
    Planner,
    Quarry,
    Sight,
    distinct,
    finished,
)
from keeper.games.crawler.rules import legality, pool, threats
from keeper.games.crawler.rules.schema import Spell

Effect = tuple[float, int, tuple[int, ...], bool]
"""Its value, the monster's number (0 for none), the kills, and whether that ends the fight."""


def planner(spell: Spell, sight: Sight) -> Planner:
    roll = sight.run.roll
    boosted = roll is not None and roll.boosted
    fails = tuple(sight.failure) if spell in ("heal", "invisibility") else ()
    effects = cache(_effects(sight, spell))
    # In the last room, dice that are already Focused have no better use.
    rebate = 0.35 if sight.in_last_room else 0

    def plans_for(hand: Pips) -> list[Plan]:
        plans = [] if boosted else [finished(sight, "S", hand, NOTHING, False)]
        for dice, total, lost in () if sight.run.warming_up else _sums(hand, boosted):
            for value, number, kills, ends in effects(total):
                draft = value + rebate * lost, ((dice, number, None),), kills, lost, dice, fails
                plans.append(finished(sight, "S", hand, draft, ends))
        return plans or [finished(sight, "S", hand, NOTHING, False)._replace(focus=(), lost=1)]

    return plans_for


@lru_cache(maxsize=10_000)
def _sums(hand: Pips, boosted: bool) -> list[tuple[Places, int, int]]:
    """The cheapest way to make each total, with the total and the dice that it loses."""
    first = min((p for p in range(len(hand)) if hand[p].own and not hand[p].focused), default=0)
    best: dict[int, tuple[float, Places]] = (
        {hand[first].face: (1, (first,))} if boosted else {0: (0, ())}
    )
    for place, pip in enumerate(hand):
        if boosted and place == first:
            continue
        for total, (cost, dice) in list(best.items()):
            if total < 20 and (cost + 0.1 + pip.own, ()) < best.get(total + pip.face, (99, ())):
                best[total + pip.face] = cost + 0.1 + pip.own, (*dice, place)
    return [
        (dice, total, sum(hand[place].own for place in dice))
        for total, (_, dice) in sorted(best.items())
        if total
    ]


def _effects(sight: Sight, spell: Spell) -> Callable[[int], list[Effect]]:
    """What each total can do."""
    run, rules, failure = sight.run, sight.rules, sum(sight.failure)
    quarry = [each for each in sight.quarry if "S" not in each.immune]
    if spell == "dart":
        return partial(_darts, sight, distinct(quarry))
    if spell == "fireball":
        return partial(_fireballs, sight, quarry)
    if spell == "stun":
        risk = 0 if run.stun else 0.5 if sight.against_boss else 0.1
        alert = max(1, len(threats.alert(run)))
        return lambda total: [(risk * min(1, total / alert) * failure, 0, (), False)]
    if spell == "invisibility":
        menaces = [threats.menace(run, rules, each) for each in legality.hideable(run, rules)]
        if not menaces:
            return lambda total: []
        return lambda total: [(min(sum(menaces[:total]), failure) * 1.2, 0, (), False)]
    mendable = pool.mendable(run, rules)
    return lambda total: [(min(total, mendable), 0, (), False)]


def _darts(sight: Sight, quarry: list[Quarry], total: int) -> list[Effect]:
    found: list[Effect] = []
    for each in quarry:
        gains = [gain for _, value, gain in each.open if value <= total]
        if len(gains) == len(each.open):
            ends = all(q is each or (each.leads and q.card == each.card) for q in sight.quarry)
            found.append((sum(gains) + each.bounty, each.number, (each.number,), ends))
        elif gains:
            found.append((sum(gains), each.number, (), False))
    return found


def _fireballs(sight: Sight, quarry: list[Quarry], total: int) -> list[Effect]:
    hit = [(q, max((g for _, v, g in q.open if v <= total), default=0)) for q in quarry]
    kills = tuple(q.number for q, gain in hit if gain and len(q.open) == 1)
    value = sum(gain + (q.bounty if q.number in kills else 0) for q, gain in hit)
    return [(value, 0, kills, len(kills) == len(sight.quarry))] if value else []
