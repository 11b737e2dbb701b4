"""How the party would fare against the villain, by playing that fight out in memory."""

from collections.abc import Iterator
from random import Random

from keeper.engine.play import SilentPlay
from keeper.games.keep.delving import encounters
from keeper.games.keep.model.state import Encounter, KeepPlay
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.world import lairs

_SAMPLES = 60
_STEP = 0.05
"""What a chance is rounded to, as so few samples can say no more."""


def the_villain(play: KeepPlay) -> Encounter:
    """Give the villain and its court, as a party that raised no alarm would find them."""
    world = play.state.present_world()
    held = lairs.garrison_of(play, world, world.place(world.villain.seat))
    assert held is not None
    met = encounters.band_encounter(play, held.court.text, held.court.foes)
    met.leader, met.tough = held.leader, held.leader_tough
    met.powers, met.leader_powers = held.powers, held.leader_powers
    return met


def by_powers_undone(play: KeepPlay) -> Iterator[tuple[int, float]]:
    """Give the chance to win by the number of powers undone, from the present number up."""
    copy = SilentPlay.seeded(play.state.model_copy(deep=True), play.rules, 0)
    copy.documents, state = play.documents, copy.state
    state.fight = state.foes_turn = state.wound = None
    for who in state.party:
        who.hp, who.conditions, who.benched = who.max_hp, [], False
    roots = state.present_world().villain.roots
    while True:
        seen = fights.in_order_of_attack(play.rules, fights.preview_foes(copy, the_villain(copy)))
        playout, dice = Playout(play.rules, state, seen, "save"), Random(0)
        wins = (
            sum(playout.play(dice).outcome == "won" for _ in range(_SAMPLES)) if seen else _SAMPLES
        )
        yield sum(each.undone for each in roots), round(round(wins / _SAMPLES / _STEP) * _STEP, 2)
        if not (left := [each for each in roots if not each.undone]):
            return
        left[0].undone = True
