"""From the campaign as it stands to its odds."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from keeper.engine import rolling
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Fight, Foe, State, Subject
from keeper.games.keep.odds import exact
from keeper.games.keep.odds.position import Odds, Position, Step
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.rules.combat import attacks
from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.effects.traits import Trait

_MOST_WORK = 40_000_000
"""About two seconds' worth."""
_WORK_OF_A_GLANCE = 400_000
GOOD_TO = 0.02
COVERED = frozenset(
    {
        # The same in every round, so they are in the matchup.
        *("attack", "damage", "dr", "most_dr", "defense", "attacks", "armor", "helpless"),
        *("magic", "only_magic", "against", "only", "spares", "max_level", "weapon", "shield"),
        # They matter only to a save, a spell or morale, and those are never part of a plain round
        # unless some other effect brings them.
        *("checks", "immune", "wards", "steady", "sure"),
        # No part of a fight.
        *("about", "counter", "also", "causes", "until", "classes", "level", "tier", "value"),
        *("sneak", "alarm", "reveal", "uses", "recharges", "free", "anyone"),
    }
)
SAMPLED = frozenset(
    {
        *("when", "during", "every", "unless", "on", "save", "idle", "out", "shake_off"),
        *("harm", "heal", "condition", "rounds", "cure", "gold", "luck", "rout", "morale"),
        *("escape", "strikes", "wrong", "surge"),
    }
)


def forecast(
    rules: Rules,
    state: State,
    new_foes: Sequence[Foe] | None,
    policy: str,
    answer: str | None = None,
    within: float = GOOD_TO,
) -> Odds:
    """Work out the odds. `answer` is the policy for the wound that the open question is about."""
    foes = state.present_fight().standing if new_foes is None else new_foes
    unrolled = rolling.distribution(rules.foes.swarm_pool) if not all(f.hp for f in foes) else {}
    beyond = beyond_the_solver(rules, state, foes, begun=new_foes is None)
    if unrolled is not None and not beyond:
        position = _position(rules, state, new_foes, policy, answer, _pool(unrolled))
        if exact.work(position) <= _MOST_WORK:
            return exact.solve(position)
    found = Playout(rules, state, new_foes, policy, answer).estimate(within)
    return found._replace(sampled_for=beyond)


def at_a_glance(rules: Rules, state: State, foes: Sequence[Foe], policy: str) -> Odds | None:
    """Work out the odds of a new fight, if that can be done exactly and at once."""
    unrolled = rolling.distribution(rules.foes.swarm_pool)
    if unrolled is None or beyond_the_solver(rules, state, foes, begun=False):
        return None
    position = _position(rules, state, foes, policy, None, _pool(unrolled))
    return exact.solve(position) if exact.work(position) <= _WORK_OF_A_GLANCE else None


def _position(
    rules: Rules,
    state: State,
    new_foes: Sequence[Foe] | None,
    policy: str,
    answer: str | None,
    pool: dict[int, float],
) -> Position:
    party = state.standing
    fight = state.present_fight() if new_foes is None else Fight(number=0, foes=list(new_foes))
    foes = fight.standing if new_foes is None else new_foes
    place = {who.name: at for at, who in enumerate(party)}
    position = Position(
        rules=rules,
        policy=policy,
        party=party,
        hp=[who.hp for who in party],
        luck=state.luck,
        fight=fight,
        foes=foes,
        pools=[{foe.hp: 1.0} if foe.hp else pool for foe in foes],
        ready=[place[who.name] for who in (party if new_foes else attacks.yet_to_act(state))],
    )
    waiting = [(state.wound, answer or policy)] if state.wound else []
    if state.foes_turn:
        waiting += [(wound, policy) for wound in state.foes_turn.wounds]
    position.wounds = [(place[w.who], w.hp, how) for w, how in waiting if w.who in place]
    if state.foes_turn and new_foes is None:
        position.rest_of_turn = _rest_of_turn(position, state, place)
        position.fleeing = state.foes_turn.fleeing
    return position


def _pool(chances: dict[int, float]) -> dict[int, float]:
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


def beyond_the_solver(rules: Rules, state: State, foes: Sequence[Foe], begun: bool) -> list[str]:
    """Name what in this fight makes it one to sample."""
    found = [
        label for label, effect in _in_play(rules, state, foes, begun) if effect.given() - COVERED
    ]
    everyone: list[Subject] = [*state.standing, *foes]
    timed = (mark.name for each in everyone for mark in each.conditions if mark.rounds)
    found += [name for name in timed if name in rules.conditions]
    if any(who.hireling for who in state.standing):
        found.append("a hireling's nerve")
    if rules.scars and any(who.bond for who in state.standing):
        found.append("a bond")
    if any(foe.tires for foe in foes):
        found.append("foes who tire")
    if begun and state.present_fight().target() is not foes[0]:
        found.append("your choice of target")
    turn = state.foes_turn
    if begun and turn and (turn.opening or turn.powers):
        found.append("the foes' opening")
    return list(dict.fromkeys(found))


def _in_play(rules: Rules, state: State, foes: Sequence[Foe], begun: bool) -> Iterator[Trait]:
    for who in state.standing:
        yield from traits.conditions_of(rules, who)
        yield from traits.scars_of(rules, who)
        for label, effect in (*traits.knacks_of(rules, who), *traits.worn_by(rules, who)):
            if effect.on != "party":  # such a one only wards
                yield label, effect
    for foe in foes:
        yield from traits.conditions_of(rules, foe)
        for label, power in traits.powers_of(rules, foe):
            is_past = begun and power.when == "start" and not state.wound
            if not is_past:
                yield label, power
