"""Plain rounds, with nobody choosing anything."""

from collections.abc import Sequence

from keeper.games.keep.rules.combat import attacks, defenses, fights, matchup
from keeper.games.keep.rules.combat.blows import SIDES, band, defends, hits, unasked
from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Foe, Keep, Subject

MOST_ROUNDS = 1000


def most_rounds(rules: Rules) -> int:
    return rules.casting.most_rounds if rules.extras else MOST_ROUNDS


def open_with(play: Keep, arrivals: Sequence[Foe], policy: str) -> None:
    """Let foes who have just arrived ambush, shoot or frighten."""
    if play.rules.extras:
        turn = defenses.opening(play, arrivals)
        if turn.powers or turn.blows or turn.swarm is not None:
            defenses.foes_attack(play, turn, policy)


def plain_round(play: Keep, policy: str, target: Foe | None = None) -> None:
    attackers = [(who, None) for who in attacks.yet_to_act(play.state)]
    attacks.party_attacks(play, attackers, target if target and target.hp else None)
    if play.state.fight:
        defenses.foes_attack(play, defenses.planned(play), policy)


def fight_out(play: Keep, policy: str, most: int | None = None, target: Foe | None = None) -> None:
    """Stops early at a stalemate."""
    policy = unasked(policy)
    for _ in range(most or most_rounds(play.rules)):
        if not play.state.fight or (not target and stalemate(play)):
            return
        plain_round(play, policy, target)


def stalemate(play: Keep) -> bool:
    """Whether plain rounds would go on forever with nobody hurt."""
    rules, fight, party = play.rules, play.state.present_fight(), play.state.standing
    target = fight.target()
    for who in party:
        pair = matchup.of(play, fight, who, target)
        blow = pair.attack
        can_hit = hits(rules, SIDES, blow.bonus, target.ac, blow.helpless)
        if can_hit and not pair.harmless and band(rules, SIDES + blow.damage):
            return False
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
            if can_fail and band(rules, SIDES + blow.damage):
                return False
    return True
