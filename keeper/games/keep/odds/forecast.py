"""From the campaign as it stands to its odds."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from keeper.engine import rolling
from keeper.engine.play import Play
from keeper.games.keep.odds import exact, sampled
from keeper.games.keep.odds.position import Odds, Position, Step
from keeper.games.keep.rules.combat import attacks
from keeper.games.keep.rules.party.sheet import totals
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Foe, State

_MOST_WORK = 40_000_000
"""About two seconds' worth."""
_POOL_SAMPLES = 2000


def forecast(
    rules: Rules,
    state: State,
    new_foes: Sequence[Foe] | None,
    policy: str,
    answer: str | None = None,
) -> Odds:
    """`answer` is the policy for the one wound that the open question is about."""
    party = state.standing
    foes = state.present_fight().standing if new_foes is None else new_foes
    place = {who.name: at for at, who in enumerate(party)}
    unrolled = rolling.distribution(rules.foes.swarm_pool) if not all(f.hp for f in foes) else {}
    position = Position(
        rules=rules,
        policy=policy,
        party=[totals(rules, who) for who in party],
        hp=[who.hp for who in party],
        luck=state.luck,
        foes=foes,
        pools=[{foe.hp: 1.0} if foe.hp else _pool(rules, unrolled) for foe in foes],
        ready=[place[who.name] for who in (party if new_foes else attacks.yet_to_act(state))],
    )
    waiting = [(state.wound, answer or policy)] if state.wound else []
    if state.foes_turn:
        waiting += [(wound, policy) for wound in state.foes_turn.wounds]
    position.wounds = [(place[w.who], w.hp, how) for w, how in waiting if w.who in place]
    if state.foes_turn and new_foes is None:
        position.rest_of_turn = _rest_of_turn(position, state, place)
        position.fleeing = state.foes_turn.fleeing
    if unrolled is None or exact.work(position) > _MOST_WORK:
        return sampled.estimate(position)
    return exact.solve(position)


def _pool(rules: Rules, chances: dict[int, float] | None) -> dict[int, float]:
    if chances is None:  # a house rule with exploding dice, or a great many
        dice = Play(None, None, seed=0)
        rolled = (rolling.roll(dice, rules.foes.swarm_pool, "").total for _ in range(_POOL_SAMPLES))
        chances = {total: count / _POOL_SAMPLES for total, count in Counter(rolled).items()}
    pool: dict[int, float] = {}
    for total, chance in chances.items():
        pool[max(1, total)] = pool.get(max(1, total), 0) + chance
    return pool


def _rest_of_turn(position: Position, state: State, place: dict[str, int]) -> list[Step]:
    turn, foes = state.foes_turn, state.present_fight().foes
    assert turn is not None
    steps = position.swarm(None if turn.swarm is None else foes[turn.swarm], turn.bonus)
    return steps + [
        Step(position.against(foes[blow], turn.bonus), place.get(target), retarget=True)
        for blow, target in zip_longest(turn.blows, turn.targets)
    ]
