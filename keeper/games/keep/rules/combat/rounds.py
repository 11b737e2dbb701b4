"""Plain rounds, with nobody choosing anything."""

from collections.abc import Sequence

from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Foe, KeepPlay, Subject
from keeper.games.keep.rules.combat import attacks, defenses, fights, matchup
from keeper.games.keep.rules.d6 import SIDES, damage_to_hp, defends, unasked
from keeper.games.keep.rules.effects import traits

MOST_ROUNDS = 1000


def most_rounds(rules: Rules) -> int:
    return rules.casting.most_rounds if rules.extras else MOST_ROUNDS


def open_with(play: KeepPlay, arrivals: Sequence[Foe], policy: str) -> None:
    """Let foes who have just arrived ambush, shoot or frighten."""
    if play.rules.extras:
        turn = defenses.opening(play, arrivals)
        if turn.powers or turn.blows or turn.swarm is not None:
            defenses.foes_attack(play, turn, policy)


def fight_out(play: KeepPlay, policy: str, most: int | None = None) -> None:
    """Play plain rounds until the fight ends, or is a stalemate."""
    policy = unasked(policy)
    for _ in range(most or most_rounds(play.rules)):
        if not play.state.fight or stalemate(play):
            return
        attacks.party_attacks(play, [(who, None) for who in attacks.yet_to_act(play.state)])
        if play.state.fight:
            defenses.foes_attack(play, defenses.planned(play), policy)


def stalemate(play: KeepPlay) -> bool:
    """Tell whether plain rounds would go on forever with nobody hurt."""
    fight, party = play.state.present_fight(), play.state.standing
    target = fight.target()
    for who in party:
        if not who.bearer and matchup.of(play, fight, who, target).can_harm:
            return False
    rules = play.rules
    standing = fight.standing
    if any(power.when for foe in standing for _, power in traits.powers_of(rules, foe)):
        return False
    everyone: list[Subject] = [*party, *standing]
    if any(traits.conditions_of(rules, each) for each in everyone):
        return False
    swarm = fights.leading_swarm(standing)
    for foe in (foe for foe in standing if foe.kind != "swarm" or foe is swarm):
        for who in party:
            blow = matchup.of(play, fight, who, foe).defense
            can_fail = not defends(rules, 1, blow.bonus, foe.ac, blow.helpless)
            if can_fail and damage_to_hp(rules, SIDES + blow.damage):
                return False
    return True
