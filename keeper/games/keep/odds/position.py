"""A fight, boiled down to the chances of each blow."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Fight, Foe
from keeper.games.keep.rules.combat import fights, matchup
from keeper.games.keep.rules.d6 import FACES, SIDES, damage_to_hp, defends, hits, spends_luck

Chances = tuple[tuple[int, float], ...]
"""Each number of hit points, above 0, that a blow may cost, with its chance."""


class Step(NamedTuple):
    """One defense roll in the foes' turn."""

    chances: Sequence[Chances]  # For each character, were it aimed at them.
    who: int | None = None  # Whom it is aimed at, if not someone at random.
    retarget: bool = False  # Whether it finds someone else if they are down. A swarm's does not.


class Odds(NamedTuple):
    win: float
    nobody_down: float
    down: list[float]
    luck_spent: float
    hp_lost: float
    rounds: float
    stalemate: float
    samples: int = 0  # How many fights were sampled, if it is not exact.
    sampled_for: Sequence[str] = ()  # The effects that the solver does not cover.


@dataclass
class Position:
    rules: Rules
    policy: str
    party: Sequence[Character]
    hp: Sequence[int]
    luck: int
    fight: Fight
    foes: Sequence[Foe]
    pools: Sequence[Mapping[int, float]]
    """The hit points of each foe. Only a pool that is not yet rolled has more than one."""
    ready: Sequence[int]  # Who has yet to attack this round.
    wounds: Sequence[tuple[int, int, str]] = ()
    """Already rolled and about to land: on whom, how many, and under what policy."""
    rest_of_turn: Sequence[Step] | None = None  # If the foes are part way through their turn.
    fleeing: bool = False
    _pairs: dict[tuple[int, int], matchup.Matchup] = field(default_factory=dict, init=False)

    @cached_property
    def attacks(self) -> list[list[Chances]]:
        """For each foe, what each character's attack does."""
        return [[self._attack(who, foe) for who in self.party] for foe in self.foes]

    @cached_property
    def turns(self) -> list[list[Step]]:
        """The foes' whole turn, while each foe is the first still standing."""
        blows = [self.blows(foe) for foe in self.foes]
        return [
            [
                *self.swarm(fights.leading_swarm(self.foes[first:])),
                *(s for b in blows[first:] for s in b),
            ]
            for first in range(len(self.foes))
        ]

    def swarm(self, foe: Foe | None, bonus: int = 0) -> list[Step]:
        chances = self.against(foe, bonus) if foe else []
        return [Step(chances, who) for who in range(len(chances))]

    def blows(self, foe: Foe) -> list[Step]:
        return [Step(self.against(foe))] * matchup.count_blows(self.rules, self.fight, foe)

    def against(self, foe: Foe, bonus: int = 0) -> list[Chances]:
        return [self._defense(who, foe, bonus) for who in self.party]

    def _pair(self, who: Character, foe: Foe) -> matchup.Matchup:
        if (key := (id(who), id(foe))) not in self._pairs:
            self._pairs[key] = matchup.worked_out(self.rules, self.fight, who, foe)
        return self._pairs[key]

    def _attack(self, who: Character, foe: Foe) -> Chances:
        pair = self._pair(who, foe)
        blow = pair.attack
        lands = sum(hits(self.rules, face, blow.bonus, foe.ac, blow.helpless) for face in FACES)
        return () if pair.harmless or who.bearer else self._costs(lands, blow.damage)

    def _defense(self, who: Character, foe: Foe, bonus: int) -> Chances:
        blow = self._pair(who, foe).defense
        held = sum(defends(self.rules, f, blow.bonus + bonus, foe.ac, blow.helpless) for f in FACES)
        return self._costs(SIDES - held, blow.damage)

    def _costs(self, lands: int, damage: int) -> Chances:
        """Give the chances of a blow's damage. `lands` is the number of faces on which it lands."""
        costs = [damage_to_hp(self.rules, face + damage) for face in FACES] if lands else []
        return tuple((hp, lands * costs.count(hp) / SIDES**2) for hp in sorted(set(costs)) if hp)

    def spends(self, luck: int, wound: int, hp: int, policy: str | None = None) -> bool:
        return bool(luck) and spends_luck(policy or self.policy, wound, hp)


def targets(step: Step, hp: Sequence[int]) -> Sequence[int]:
    """List those whom a step may fall on, each as likely as the others."""
    if step.who is not None and (hp[step.who] or not step.retarget):
        return (step.who,) if hp[step.who] else ()
    return [who for who, left in enumerate(hp) if left]


class Tally:
    """Adds up how fights end."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.down = [0.0] * len(position.hp)
        self.win = self.nobody_down = self.luck = self.hp = self.rounds = self.stalemate = 0.0

    def end(self, chance: float, hp: Iterable[int], luck: int) -> None:
        hp = list(hp)
        if all(hp):
            self.nobody_down += chance
        self.luck += chance * (self.position.luck - luck)
        self.hp += chance * (sum(self.position.hp) - sum(hp))
        for who, left in enumerate(hp):
            if not left:
                self.down[who] += chance

    def odds(self) -> Odds:
        chances = self.win, self.nobody_down, self.stalemate, *self.down
        win, nobody, stuck, *down = (min(1.0, chance) for chance in chances)
        return Odds(win, nobody, down, self.luck, self.hp, self.rounds, stuck)
