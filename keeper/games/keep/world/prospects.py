"""How the party would fare against the villain, by playing that fight out in memory."""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.engine.play import SilentPlay
from keeper.games.keep.delving import encounters
from keeper.games.keep.model.state import Encounter, KeepPlay
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import sheet
from keeper.games.keep.world import lairs

_STEP = 0.05
"""What a chance is rounded to, as so few samples can say no more."""
FAIR = 0.5


class Prospect(NamedTuple):
    undone: int  # The villain's powers.
    levels: int  # Gained by each of the party.
    win: float


def the_villain(play: KeepPlay) -> Encounter:
    """Give the villain and its court, as a party that raised no alarm would find them."""
    world = play.state.present_world()
    held = lairs.garrison_of(play, world, world.place(world.villain.seat))
    assert held is not None
    met = encounters.band_encounter(play, held.court.text, held.court.foes)
    met.leader, met.tough = held.leader, held.leader_tough
    met.powers, met.leader_powers = held.powers, held.leader_powers
    return met


def outlook(play: KeepPlay) -> Iterator[Prospect]:
    """Give the chance to win as things are, with each power undone, then by levels until fair."""
    copy = SilentPlay.seeded(play.state.model_copy(deep=True), play.rules, 0)
    copy.documents, state = play.documents, copy.state
    state.fight = state.foes_turn = state.wound = None
    for who in state.party:
        who.hp, who.conditions, who.benched = who.max_hp, [], False
    roots = state.present_world().villain.roots
    left = [each for each in roots if not each.undone]
    yield Prospect(len(roots) - len(left), 0, _chance(copy))
    for root in left:
        root.undone = True
        yield Prospect(sum(each.undone for each in roots), 0, _chance(copy))
    most = play.rules.characters.max_level
    for gained in range(1, most):
        if not (pupils := [who for who in state.party if who.level < most and not who.hireling]):
            return
        for who in pupils:
            who.level += 1
            who.hp = who.max_hp = sheet.max_hp(play.rules, who)
        yield Prospect(len(roots), gained, win := _chance(copy))
        if win >= FAIR:
            return


def _chance(play: KeepPlay) -> float:
    if not (seen := fights.preview_foes(play, the_villain(play))):
        return 1.0
    in_order = fights.in_order_of_attack(play.rules, seen)
    win = Playout(play.rules, play.state, in_order, "save").quick_chance()
    return round(round(win / _STEP) * _STEP, 2)
