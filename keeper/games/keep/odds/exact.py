"""Exact odds, by pouring probability forward through every state that a fight can reach.

The party's state, its hit points and Luck, is one number that only ever falls. The foes' state is a
stage, counted in hit points, that only ever rises, because everyone attacks the first foe standing.
So each state is visited once, in order. The only loop is a round in which nothing happens, and that
is a geometric series.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate
from math import prod
from operator import mul

from keeper.games.keep.odds.position import Odds, Position, Step, Tally, targets

Spread = dict[int, float]
_WON = -1
_NEVER = 1e-12


def work(position: Position) -> float:
    """Estimate how many multiplications `solve` will take."""
    hp, luck, size = position.hp, position.luck, len(position.hp)
    with_luck = {"save": luck * prod(hp), "always": luck}.get(position.policy, 0)
    per_state = sum(
        max(pool) * (8 + 2 * size + sum(4 if s.who is not None else 3 + 2 * size for s in turn))
        + 20 * len(turn)
        for pool, turn in zip(position.pools, position.turns, strict=True)
    )
    return (with_luck + prod(most + 1 for most in hp)) * per_state


def solve(position: Position) -> Odds:
    return _Solver(position).solve()


class _Solver:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.tally = Tally(position)
        *self.units, self.luck_unit = accumulate((hp + 1 for hp in position.hp), mul, initial=1)
        # A stage has a slot before each step of the foes' turn, and one for the start of a round.
        # It is known by the number of its first slot. The very last slot is for having won.
        self.stages: list[dict[int, int]] = []
        self.meaning: dict[int, tuple[int, int]] = {}
        self.slots = 1
        for foe, (pool, turn) in enumerate(zip(position.pools, position.turns, strict=True)):
            self.stages.append({})
            for hp in range(max(pool), 0, -1):
                self.stages[foe][hp], self.meaning[self.slots - 1] = self.slots - 1, (foe, hp)
                self.slots += len(turn) + 1
        self.waiting: dict[int, list[float]] = {}
        self.order: list[int] = []
        self.volleys: dict[tuple[int, ...], dict[int, Spread]] = {}

    def solve(self) -> Odds:
        self._finish_this_round()
        while self.order:
            party = -heappop(self.order)
            self._drain(party, self.waiting.pop(party))
        return self.tally.odds()

    def _mass(self, party: int) -> list[float]:
        if party not in self.waiting:
            self.waiting[party] = [0.0] * self.slots
            heappush(self.order, -party)
        return self.waiting[party]

    def _unpacked(self, party: int) -> tuple[list[int], int]:
        hp = [
            party // unit % (top + 1)
            for unit, top in zip(self.units, self.position.hp, strict=True)
        ]
        return hp, party // self.luck_unit

    def _cost(self, who: int, wound: int, hp: int, luck: int, policy: str | None = None) -> int:
        if self.position.spends(luck, wound, hp, policy):
            return self.luck_unit
        return min(wound, hp) * self.units[who]

    def _wounds(self, step: Step, party: int, hp: list[int], luck: int) -> Spread:
        """List the states that a step may change this one into."""
        spread: Spread = defaultdict(float)
        for who in (aimed := targets(step, hp)):
            for wound, chance in step.chances[who]:
                spread[party - self._cost(who, wound, hp[who], luck)] += chance / len(aimed)
        return spread

    def _arrival(self, foe: int) -> Iterable[tuple[int, float]]:
        if foe == len(self.stages):
            return ((_WON, 1.0),)
        return ((self.stages[foe][hp], chance) for hp, chance in self.position.pools[foe].items())

    def _attacked(self, spread: Spread, attackers: Iterable[int]) -> Spread:
        for who in attackers:
            after: Spread = defaultdict(float)
            for stage, mass in spread.items():
                for reached, chance in self._struck(stage, who):
                    after[reached] += mass * chance
            spread = after
        return spread

    def _struck(self, stage: int, who: int) -> Iterator[tuple[int, float]]:
        missed = 1.0
        if stage != _WON:
            foe, hp = self.meaning[stage]
            for damage, chance in self.position.attacks[foe][who]:
                missed -= chance
                if damage < hp:
                    yield self.stages[foe][hp - damage], chance
                else:
                    yield from ((reached, chance * p) for reached, p in self._arrival(foe + 1))
        yield stage, missed

    def _finish_this_round(self) -> None:
        position, self.tally.rounds = self.position, 1.0
        party = sum(map(mul, position.hp, self.units)) + position.luck * self.luck_unit
        for who, wound, policy in position.wounds:
            hp, luck = self._unpacked(party)
            party -= self._cost(who, wound, hp[who], luck, policy)
        if position.rest_of_turn is None:
            ready = [who for who in position.ready if self._unpacked(party)[0][who]]
            for stage, chance in self._attacked(dict(self._arrival(0)), ready).items():
                self._mass(party)[stage] += chance
            return
        for state, mass in self._defended({party: 1.0}, position.rest_of_turn).items():
            if position.fleeing:
                self.tally.end(mass, *self._unpacked(state))
                continue
            for stage, chance in self._arrival(0):
                self._mass(state)[stage + len(position.turns[0])] += mass * chance

    def _defended(self, spread: Spread, steps: Sequence[Step]) -> Spread:
        for step in steps:
            after: Spread = defaultdict(float)
            for party, mass in spread.items():
                wounds = self._wounds(step, party, *self._unpacked(party))
                for reached, chance in (*wounds.items(), (party, 1 - sum(wounds.values()))):
                    after[reached] += mass * chance
            spread = after
        return spread

    def _drain(self, party: int, mass: list[float]) -> None:
        """Follow all that has reached one state of the party, until it leaves or the fight ends."""
        hp, luck = self._unpacked(party)
        if not (standing := tuple(who for who, left in enumerate(hp) if left)):
            return self.tally.end(sum(mass), hp, luck)
        stuck = 0.0
        for stages, turn in zip(self.stages, self.position.turns, strict=True):
            exits: list[tuple[float, list[tuple[list[float], float]]]] = []
            for at, step in enumerate(turn):
                if at and step is turn[at - 1]:
                    exits.append(exits[-1])
                    continue
                wounds = self._wounds(step, party, hp, luck)
                exits.append(
                    (1 - sum(wounds.values()), [(self._mass(s), p) for s, p in wounds.items()])
                )
            stuck += self._circle(mass, stages.values(), exits, standing)
        self.tally.win += mass[_WON]
        self.tally.stalemate += stuck
        return self.tally.end(mass[_WON] + stuck, hp, luck)

    def _circle(
        self,
        mass: list[float],
        stages: Iterable[int],
        exits: list[tuple[float, list[tuple[list[float], float]]]],
        standing: tuple[int, ...],
    ) -> float:
        """Solve the rounds against one foe, and give back what is caught in a stalemate."""
        volleys = self.volleys.setdefault(standing, {})
        unhurt, stuck = prod(stay for stay, _ in exits), 0.0
        for stage in stages:
            arriving, slot = mass[stage], stage
            for stay, _ in exits:
                slot += 1
                arriving = arriving * stay + mass[slot]
            if not arriving and unhurt:
                continue
            if stage not in volleys:
                volleys[stage] = self._attacked({stage: 1.0}, standing)
            volley = volleys[stage]
            if (change := 1 - volley[stage] * unhurt) < _NEVER:
                stuck += arriving
                continue
            rounds = arriving / change
            self.tally.rounds += rounds
            for reached, chance in volley.items():
                mass[reached] += rounds * chance
            passing, slot = mass[stage], stage
            for stay, wounds in exits:
                slot += 1
                for there, chance in wounds:
                    there[slot] += passing * chance
                passing = passing * stay + mass[slot]
        return stuck
