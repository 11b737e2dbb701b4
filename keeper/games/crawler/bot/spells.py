"""The sensible ways to use a spell's dice."""

from collections.abc import Iterator
from functools import lru_cache

from keeper.games.crawler.bot.plans import Pips, Places, Plan, distinct, finished
from keeper.games.crawler.bot.sight import HARD, Sight
from keeper.games.crawler.rules import legality, pool, threats
from keeper.games.crawler.rules.schema import Spell


def plans_for(spell: Spell, sight: Sight, hand: Pips) -> list[Plan]:
    roll = sight.run.roll
    boosted = roll is not None and roll.boosted
    plans = [] if boosted else [finished(sight, "S", hand, Plan(0), [], False)]
    if not sight.run.warming_up:
        for dice, total in _sums(hand, boosted):
            lost = sum(hand[place].own for place in dice)
            for plan, ends in _effects(sight, spell, dice, total):
                # In the last room, dice that are already Focused have no better use.
                plan = plan._replace(
                    lost=lost, value=plan.value + (0.35 * lost if sight.run.in_last_room else 0)
                )
                fails = sight.failure if spell in ("heal", "invisibility") else []
                plans.append(finished(sight, "S", hand, plan, fails, ends))
    return plans


@lru_cache(maxsize=10_000)
def _sums(hand: Pips, boosted: bool) -> list[tuple[Places, int]]:
    """The cheapest way to make each total."""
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
    return [(dice, total) for total, (_, dice) in sorted(best.items()) if total]


def _effects(sight: Sight, spell: Spell, dice: Places, total: int) -> Iterator[tuple[Plan, bool]]:
    run, untargeted = sight.run, ((dice, 0, None),)
    quarry = [each for each in sight.quarry if "S" not in each.immune]
    if spell == "dart":
        for each in distinct(quarry):
            gains = [gain for _, value, gain in each.open if value <= total]
            dead = len(gains) == len(each.open)
            plan = Plan(
                sum(gains) + (each.bounty if dead else 0),
                ((dice, each.number, None),),
                (each.number,) if dead else (),
            )
            ends = dead and all(
                q is each or (each.leads and q.card == each.card) for q in sight.quarry
            )
            if gains:
                yield plan, ends
    elif spell == "fireball":
        hit = [(q, max((g for _, v, g in q.open if v <= total), default=0)) for q in quarry]
        kills = tuple(q.number for q, gain in hit if gain and len(q.open) == 1)
        value = sum(gain + (q.bounty if q.number in kills else 0) for q, gain in hit)
        if value:
            yield Plan(value, untargeted, kills), len(kills) == len(sight.quarry)
    elif spell == "stun":
        share = min(1, total / max(1, len(threats.alert(run))))
        risk = 0.5 if sight.hardest >= HARD else 0.1
        yield Plan(risk * share * sum(sight.failure) if not run.stun else 0, untargeted), False
    elif spell == "invisibility":
        hidden = legality.hideable(run, sight.rules)[:total]
        spared = sum(threats.menace(run, sight.rules, monster) for monster in hidden)
        if hidden:
            yield Plan(min(spared, sum(sight.failure)) * 1.2, untargeted), False
    else:
        yield Plan(min(total, pool.mendable(run, sight.rules)), untargeted), False
