"""An estimate, for fights too large to solve. It has its own dice, never the campaign's."""

from collections.abc import Sequence
from random import Random

from keeper.games.keep.odds.position import Chances, Odds, Position, Step, Tally, targets
from keeper.games.keep.rules.combat.rounds import MOST_ROUNDS

_MOST_FIGHTS = 20_000
_MOST_BLOWS = 1_200_000
"""Counted in blows, not seconds, so that the same position always gives the same estimate."""


def estimate(position: Position) -> Odds:
    tally, random, fights, blows = Tally(position), Random(0), 0, 0
    while fights < _MOST_FIGHTS and blows < _MOST_BLOWS:
        fight = _Fight(position, random)
        fight.play(tally)
        fights, blows = fights + 1, blows + fight.blows + len(position.hp)
    return tally.odds(fights)


class _Fight:
    def __init__(self, position: Position, random: Random) -> None:
        self.position, self.random = position, random
        self.hp, self.luck = list(position.hp), position.luck
        self.foe, self.foe_hp = 0, self._pool(0)
        self.blows = 0

    def play(self, tally: Tally) -> None:
        position = self.position
        for who, wound, policy in position.wounds:
            self._wound(who, wound, policy)
        if position.rest_of_turn is None:
            self._round(position.ready)
        else:
            self._defend(position.rest_of_turn)
        rounds = 1
        while self.foe_hp and any(self.hp) and not position.fleeing and rounds < MOST_ROUNDS:
            self._round(range(len(self.hp)))
            rounds += 1
        tally.rounds += rounds
        tally.win += not self.foe_hp
        tally.stalemate += bool(self.foe_hp) and any(self.hp) and not position.fleeing
        tally.end(1, self.hp, self.luck)

    def _pool(self, foe: int) -> int:
        pools = self.position.pools
        return self._drawn(tuple(pools[foe].items())) or max(pools[foe]) if pools[foe:] else 0

    def _drawn(self, chances: Chances) -> int:
        left = self.random.random()
        for hp, chance in chances:
            if (left := left - chance) < 0:
                return hp
        return 0

    def _round(self, attackers: Sequence[int]) -> None:
        self.blows += len(attackers)
        for who in attackers:
            if self.hp[who]:
                self.foe_hp -= self._drawn(self.position.attacks[self.foe][who])
            if self.foe_hp <= 0:
                self.foe += 1
                self.foe_hp = self._pool(self.foe)
                if not self.foe_hp:
                    return
        self._defend(self.position.turns[self.foe])

    def _defend(self, steps: Sequence[Step]) -> None:
        self.blows += 2 * len(steps)
        for step in steps:
            if aimed := targets(step, self.hp):
                who = aimed[int(self.random.random() * len(aimed))]
                if wound := self._drawn(step.chances[who]):
                    self._wound(who, wound)

    def _wound(self, who: int, wound: int, policy: str | None = None) -> None:
        if self.position.spends(self.luck, wound, self.hp[who], policy):
            self.luck -= 1
        else:
            self.hp[who] = max(0, self.hp[who] - wound)
