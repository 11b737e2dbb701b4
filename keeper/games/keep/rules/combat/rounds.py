"""Plain rounds, with nobody choosing anything."""

from keeper.games.keep.rules.combat import attacks, defenses, fights
from keeper.games.keep.rules.combat.blows import unasked
from keeper.games.keep.rules.state import Keep

MOST_ROUNDS = 1000


def plain_round(play: Keep, policy: str) -> None:
    attacks.party_attacks(play, [(who, None) for who in attacks.yet_to_act(play.state)])
    if fight := play.state.fight:
        defenses.foes_attack(play, defenses.planned(play.rules, fight), policy)


def fight_out(play: Keep, policy: str, most: int = MOST_ROUNDS) -> None:
    """Stops early at a stalemate."""
    for _ in range(most):
        if not play.state.fight or fights.stalemate(play.rules, play.state):
            return
        plain_round(play, unasked(policy))
