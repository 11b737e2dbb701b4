"""The sensible ways to place a weapon's dice."""

from functools import cache, lru_cache
from itertools import combinations, islice

from keeper.games.crawler.bot.sight import (
    NOTHING,
    Draft,
    Opening,
    Pips,
    Places,
    Plan,
    Planner,
    Quarry,
    Sight,
    distinct,
    finished,
)
from keeper.games.crawler.rules import threats
from keeper.games.crawler.rules.schema import Weapon


@lru_cache(maxsize=100_000)
def _cheapest(hand: Pips, used: Places, low: int, high: int) -> tuple[Places, int, int] | None:
    """Dice that reach `low`, passing `high` by as little as they can, and few of them.

    With them come their total, and how many are not Wilds.
    """
    best: dict[int, tuple[float, Places]] = {0: (0, ())}
    for place, pip in enumerate(hand):
        if place in used:
            continue
        price = 1 + 0.3 * pip.own + 0.1 * pip.focused
        for total, (cost, dice) in list(best.items()):
            if total < max(low, 1) and (cost + price, ()) < best.get(total + pip.face, (99, ())):
                best[total + pip.face] = cost + price, (*dice, place)
    reaching = [total for total in best if total >= max(low, 1)]
    total = min(reaching, key=lambda t: 0.8 * max(0, t - high) + 0.5 * best[t][0], default=0)
    dice = best[total][1]
    return (dice, total, sum(hand[place].own for place in dice)) if total else None


class _Search:
    """Goes from monster to monster as Follow-Through allows. Every stop on the way is a plan."""

    def __init__(self, weapon: Weapon, sight: Sight) -> None:
        self.sight, self.weapon = sight, weapon
        self.exposed = [each for each in sight.quarry if weapon.kind not in each.immune]
        self.firsts = [] if sight.run.warming_up else distinct(self.exposed)
        self.hand: Pips = ()
        self.plans: list[Plan] = []

    def plans_for(self, hand: Pips) -> list[Plan]:
        self.hand, self.plans = hand, [finished(self.sight, self.weapon.kind, hand, NOTHING, False)]
        for each in self.firsts:
            self._work_on(each, each.open, NOTHING, self.exposed, len(self.sight.quarry), True)
        return self.plans

    def _work_on(
        self,
        each: Quarry,
        openings: tuple[Opening, ...],
        so_far: Draft,
        left: list[Quarry],
        standing: int,
        any_order: bool,
    ) -> None:
        """The first monster's stats are tried in every order, and the others' hardest first."""
        follow, dead = self.weapon.follow, len(openings) == 1
        for at, opening in enumerate(openings if any_order else openings[:1]):
            if not (draft := self._cover(so_far, each, opening, dead)):
                continue
            _, _, kills, _, used, _ = draft
            gone = [each] if dead else []
            if dead and each.leads:
                mates = (q for q in self.sight.quarry if q.card == each.card)
                gone += [q for q in mates if q.number not in kills]
            ends = len(gone) == standing
            self.plans.append(finished(self.sight, self.weapon.kind, self.hand, draft, ends))
            if follow == "none" or ends or len(used) == len(self.hand):
                continue
            if follow in ("card", "anywhere") or (dead and follow == "full"):
                rest = [q for q in left if q is not each and q not in gone]
                rest = self._within(each, rest, kills)
                for other in distinct(rest):
                    self._work_on(other, other.hardest, draft, rest, standing - len(gone), False)
            if not dead:
                still_open = openings[:at] + openings[at + 1 :]
                self._work_on(each, still_open, draft, left, standing, any_order)

    def _cover(self, so_far: Draft, each: Quarry, opening: Opening, dead: bool) -> Draft | None:
        worth, steps, kills, lost_before, used, hurts = so_far
        (stat, value, gain), weapon = opening, self.weapon
        if not (found := _cheapest(self.hand, used, value - weapon.under, value + weapon.over)):
            return None
        dice, total, own = found
        lost = own if weapon.kind == "R" and total > value + weapon.over else 0
        late = lost if self.sight.in_last_room else 0  # dice lost so late cost only points
        tied_up = (own - lost + late) * self.sight.tied_up
        return (
            worth + gain + (each.bounty if dead else 0) - tied_up + 0.9 * late,
            (*steps, (dice, each.number, stat)),
            (*kills, each.number) if dead else kills,
            lost_before + lost,
            used + dice,
            (*hurts, threats.melee(total, value), each.thorns) if weapon.kind == "M" else (),
        )

    def _within(self, last: Quarry, others: list[Quarry], kills: tuple[int, ...]) -> list[Quarry]:
        """Whom a roll may go on to."""
        mates = [each for each in others if each.card == last.card]
        if self.weapon.follow == "full":
            card = (each for each in self.sight.quarry if each.card == last.card)
            uncleared = any(each.number not in kills for each in card)
            return mates if uncleared and not last.leads else others
        return mates if self.weapon.follow == "card" else others


def planner(weapon: Weapon, sight: Sight) -> Planner:
    plans_for = _Search(weapon, sight).plans_for
    if not weapon.split or sight.run.warming_up:
        return plans_for
    values = sorted((value for q in sight.quarry for _, value, _ in q.open), reverse=True)
    values = [value for at, value in enumerate(values) if values[:at].count(value) < 3]
    shares = {share for count in range(weapon.dice, 4) for share in combinations(values, count)}
    largest_first = sorted(shares, key=lambda share: (-sum(share), share))

    @cache
    def shared_out(share: tuple[int, ...], hand: Pips) -> list[Plan]:
        return [plan._replace(split=share) for plan in plans_for(hand) if plan.steps]

    def with_splits(hand: Pips) -> list[Plan]:
        """Knives may also have their pips shared out to match stats. The first die is the R."""
        thrown = [pip for pip in hand if not pip.focused]
        total, focused = sum(pip.face for pip in thrown), [pip for pip in hand if pip.focused]
        fitting = (s for s in largest_first if sum(s) <= total and len(s) <= len(thrown))
        plans = plans_for(hand)
        for share in islice(fitting, 3):
            dice = (pip._replace(face=face) for pip, face in zip(thrown, share, strict=False))
            plans += shared_out(share, (*dice, *focused))
        return plans

    return with_splits
