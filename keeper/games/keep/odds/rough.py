"""A rule of thumb for what a fight will cost, quick enough for a menu or a bot."""

from collections.abc import Sequence
from math import inf

from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Fight, Foe, State
from keeper.games.keep.odds.position import Chances, Position
from keeper.games.keep.rules.combat import foes as mustering
from keeper.games.keep.rules.combat import matchup
from keeper.games.keep.rules.combat.fights import in_order_of_attack
from keeper.games.keep.rules.effects import traits

_A_POWER = 0.15
"""What a power that fires adds to a foe's blows, as a share."""
_A_STEP_OF_TIRING = 0.35
"""What each of a tiring foe's conditions adds to an attack on it, in hit points."""
_EVEN_AT, _STEEPNESS = 0.93, 5.0
"""Fitted to sampled fights: the share of the reserve at which half are won, and the slope."""
_PAID = 0.7
"""The share of its `hp_cost` that a fight in a world is found to cost."""
_LABELS = ((0.95, "safe"), (0.8, "likely"), (0.55, "risky"), (0.25, "dangerous"), (0, "deadly"))


def _mean(chances: Chances) -> float:
    return sum(hp * chance for hp, chance in chances)


def hp_cost(rules: Rules, state: State, foes: Sequence[Foe]) -> float:
    """Estimate the hit points lost if nobody went down and no Luck were spent."""
    if not (party := [who for who in state.standing if not traits.disabling_condition(rules, who)]):
        return inf
    foes = [each if each.hp else _pooled(rules, each) for each in foes]
    foes = foes if state.fight else in_order_of_attack(rules, foes)
    fight = Fight(number=0, foes=foes, round=state.fight.round if state.fight else 2)
    position = Position(rules, "never", party, [], 0, fight, foes, [], [])
    cost = rounds = 0.0
    for foe, attacks in zip(foes, position.attacks, strict=True):
        if (dealt := sum(map(_mean, attacks))) == 0:
            return inf
        if foe.tires:
            now = state.fight.round if state.fight else 1
            hp = _hp_until_it_runs(rules, fight, foe)
            rounds += _rounds_to_wear_down(rules, hp, dealt, len(party), (now, rounds))
        else:
            rounds += foe.hp / dealt
        suffered = [_mean(each) for each in position.against(foe)]
        blows = len(party) if foe.kind == "swarm" else matchup.count_blows(rules, fight, foe)
        fired = [power for _, power in traits.powers_of(rules, foe) if power.when]
        turns = max(0.25, rounds - 0.4) + sum(1 for power in fired if power.strikes)
        if traits.disabling_condition(rules, foe):
            turns = max(0, turns - 2)
        cost += turns * blows * sum(suffered) / len(party) * (1 + _A_POWER * len(fired))
        cost += turns * sum(p.harm * len(party) / 2 / p.every for p in fired if p.on == "party")
    return cost


def _hp_until_it_runs(rules: Rules, fight: Fight, foe: Foe) -> float:
    is_coward = any(power.rout for _, power in traits.powers_of(rules, foe))
    if not is_coward or any(effect.steady for _, effect in traits.of_foe(rules, fight, foe)):
        return foe.hp
    return max(1.0, foe.hp - foe.max_hp / 3)


def _rounds_to_wear_down(
    rules: Rules, hp: float, dealt: float, attackers: int, clock: tuple[int, float]
) -> float:
    """Count the rounds to beat a foe that tires. `clock` is this round, and those it waits."""
    now, waited = clock
    to_come = [first - now for first in rules.world.tiring.values() if first > now]
    passed = waited
    for step, begins in enumerate([*sorted(to_come), inf]):
        rate = dealt + step * attackers * _A_STEP_OF_TIRING
        if (span := begins - passed) * rate >= hp:
            return passed + hp / rate - waited
        if span > 0:
            hp, passed = hp - span * rate, begins
    return inf


def _pooled(rules: Rules, foe: Foe) -> Foe:
    return foe.model_copy(update=dict.fromkeys(("hp", "max_hp"), mustering.usual_pool(rules)))


def reserve(state: State) -> float:
    """Add up what the party can lose, counting Luck as the wound that it would stop."""
    return sum(who.hp for who in state.standing) + 1.3 * state.luck


def chance(cost: float, state: State) -> float:
    """Estimate the chance of beating a world's foes by plain rounds, from `hp_cost`."""
    share = min(cost, 1000) / max(1.0, reserve(state))
    return float(1 / (1 + (share / _EVEN_AT) ** _STEEPNESS))


def label(win: float) -> str:
    """Give the word for a fight in a world, by the chance to win it."""
    return next(word for least, word in _LABELS if win >= least)


def is_safe(cost: float, state: State) -> bool:
    return chance(cost, state) >= _LABELS[0][0]


def in_words(cost: float, state: State, win: float | None = None) -> str:
    """Say what a fight is like. `win` is the chance in a world, if better known than by guess."""
    if cost == inf:
        return "your weapons cannot harm it"
    if state.world:
        odds = chance(cost, state) if win is None else win
        price = f", about {max(1, cost * _PAID):.0f} hp or Luck" if odds > 0.8 else " (see odds)"
        return label(odds) + price
    share = cost / max(1.0, reserve(state))
    if cost < 1:
        return "cheap"
    if share < 0.3:
        return f"about {cost:.0f} hp or Luck"
    verdict = "dangerous" if share < 1.1 else "deadly" if share < 1.9 else "hopeless without magic"
    return f"{verdict} (see odds)"
