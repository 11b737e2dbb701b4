"""Which effects the exact solver covers. A fight with any other in play is sampled."""

from collections.abc import Iterator, Sequence

from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Foe, State, Subject
from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.effects.traits import Trait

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


def beyond_the_solver(rules: Rules, state: State, foes: Sequence[Foe], begun: bool) -> list[str]:
    """What in this fight makes it one to sample, by name."""
    found = [
        label for label, effect in _in_play(rules, state, foes, begun) if effect.given() - COVERED
    ]
    everyone: list[Subject] = [*state.standing, *foes]
    timed = (mark.name for each in everyone for mark in each.conditions if mark.rounds)
    found += [name for name in timed if name in rules.conditions]
    if any(who.hireling for who in state.standing):
        found.append("a hireling's nerve")
    if begun and state.present_fight().target() is not foes[0]:
        found.append("your choice of target")
    turn = state.foes_turn
    if begun and turn and (turn.opening or turn.powers):
        found.append("the foes' opening")
    return list(dict.fromkeys(found))


def _in_play(rules: Rules, state: State, foes: Sequence[Foe], begun: bool) -> Iterator[Trait]:
    for who in state.standing:
        yield from traits.conditions_of(rules, who)
        for label, effect in (*traits.knacks_of(rules, who), *traits.worn_by(rules, who)):
            if effect.on != "party":  # such a one only wards
                yield label, effect
    for foe in foes:
        yield from traits.conditions_of(rules, foe)
        for label, power in traits.powers_of(rules, foe):
            is_past = begun and power.when == "start" and not state.wound
            if not is_past:
                yield label, power
