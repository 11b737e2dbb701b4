"""The sensible ways to place a weapon's dice."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from keeper.games.crawler.bot.plans import Pips, Places, Plan, distinct, finished
from keeper.games.crawler.bot.sight import Opening, Quarry, Sight
from keeper.games.crawler.rules import threats
from keeper.games.crawler.rules.schema import Weapon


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


class _SoFar(NamedTuple):
    plan: Plan
    hurts: list[int]
    free: Places


def with_weapon(sight: Sight, weapon: Weapon, hand: Pips) -> list[Plan]:
    search, start = _Search(sight, weapon, hand), _SoFar(Plan(0), [], tuple(range(len(hand))))
    exposed = [each for each in sight.quarry if weapon.kind not in each.immune]
    if not sight.run.warming_up:
        search.go_on(start, exposed, len(sight.quarry))
    return search.plans


class _Search:
    """Goes from monster to monster as Follow-Through allows. Every stop on the way is a plan."""

    def __init__(self, sight: Sight, weapon: Weapon, hand: Pips) -> None:
        self.sight, self.weapon, self.hand = sight, weapon, hand
        self.plans = [finished(sight, weapon.kind, hand, Plan(0), [], False)]

    def go_on(self, so_far: _SoFar, left: list[Quarry], standing: int) -> None:
        for each in distinct(left):
            hardest_first = sorted(each.open, key=lambda stat: -stat[1])
            for order in [hardest_first] if so_far.plan.steps else permutations(each.open):
                self._work_through(so_far, each, order, left, standing)

    def _work_through(
        self,
        so_far: _SoFar,
        each: Quarry,
        order: Sequence[Opening],
        left: list[Quarry],
        standing: int,
    ) -> None:
        follow = self.weapon.follow
        for done, opening in enumerate(order, 1):
            if not (covered := self._cover(so_far, each, opening, dead := done == len(order))):
                return
            plan, hurts, free = so_far = covered
            band = (q for q in self.sight.quarry if each.leads and q.card == each.card)
            gone = [each, *(q for q in band if q.number not in plan.kills)] if dead else []
            ends = len(gone) == standing
            self.plans.append(finished(self.sight, self.weapon.kind, self.hand, plan, hurts, ends))
            if follow == "none":
                return
            if free and not ends and (dead or follow in ("card", "anywhere")):
                others = [q for q in left if q is not each and q not in gone]
                self.go_on(so_far, self._within(each, others, plan), standing - len(gone))

    def _cover(self, so_far: _SoFar, each: Quarry, opening: Opening, dead: bool) -> _SoFar | None:
        (plan, hurts, free), (stat, value, gain), weapon = so_far, opening, self.weapon
        if not (found := _cheapest(self.hand, free, value - weapon.under, value + weapon.over)):
            return None
        dice, total = found
        own = sum(self.hand[place].own for place in dice)
        lost = own if weapon.kind == "R" and total > value + weapon.over else 0
        late = lost * self.sight.run.in_last_room  # dice lost after the last room cost only points
        tied_up = (own - lost + late) * self.sight.tied_up
        plan = Plan(
            plan.value + gain + each.bounty * dead - tied_up + 0.9 * late,
            (*plan.steps, (dice, each.number, stat)),
            plan.kills + ((each.number,) if dead else ()),
            lost=plan.lost + lost,
        )
        recoil = [threats.melee(total, value), each.thorns] if weapon.kind == "M" else []
        return _SoFar(plan, hurts + recoil, tuple(place for place in free if place not in dice))

    def _within(self, last: Quarry, others: list[Quarry], plan: Plan) -> list[Quarry]:
        """Whom a roll may go on to."""
        mates = [each for each in others if each.card == last.card]
        if self.weapon.follow == "full":
            card = (each for each in self.sight.quarry if each.card == last.card)
            uncleared = any(each.number not in plan.kills for each in card)
            return mates if uncleared and not last.leads else others
        return {"card": mates, "anywhere": others}.get(self.weapon.follow, [])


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


def plans_for(weapon: Weapon, sight: Sight, hand: Pips) -> list[Plan]:
    can_split = weapon.split and not sight.run.warming_up
    return with_weapon(sight, weapon, hand) + (with_split(sight, weapon, hand) if can_split else [])
