"""The odds are held against play, for everything that can be in a fight."""

from random import Random

import pytest

from keeper.engine.play import Play
from keeper.games.keep.model import effects
from keeper.games.keep.odds import forecast
from keeper.games.keep.odds.sampled import Playout
from keeper.games.keep.rules.combat import rounds
from tests.games.keep.table import ALDRIC, RULES, Table

PARTY = (ALDRIC, "add Ume wizard weapon=sling spells=Sleep", "edit party luck=1")
BRUTE = "fight brute level=1 hp=3"
LASTING = [name for name, spell in RULES.spells.items() if spell.condition]
FIGHTS = [
    *([f"fight {name}"] for name in RULES.bestiary),
    *([f"{BRUTE} powers={name} and orc"] for name in RULES.powers),
    *(
        [f"{BRUTE} and orc", f"mark {who} {name}"]
        for name in RULES.conditions
        for who in ("ume", "brute")
    ),
    *([f"{BRUTE} and ghoul hp=5", f'edit ume spells="{s}"', f"cast {s} dice=3"] for s in LASTING),
    *([f"take {n}", f"give {n} to ume", BRUTE] for n, kind in RULES.items.items() if not kind.uses),
    ["hire Dob", BRUTE],
    [f"{BRUTE} and ogre", "attack aldric ogre dice=1"],
]
SAMPLES = 300


@pytest.mark.parametrize("lines", FIGHTS, ids="; ".join)
def test_the_odds_agree_with_play(lines):
    state = Table(*PARTY, *lines).state
    playout, standing = Playout(RULES, state, None, "save"), [who.name for who in state.standing]
    for seed in range(4):  # the sampler is play itself, die for die
        play = Play(state.model_copy(deep=True), RULES, seed)
        fight, party = play.state.fight, play.state.by_name
        rounds.fight_out(play, "save")
        ending = playout.play(Random(seed))
        assert (ending.outcome, ending.down) == (
            fight.outcome,
            [party[n].is_down for n in standing],
        )
        assert ending.hp_lost == fight.hp_lost - state.fight.hp_lost
    if not forecast.beyond_the_solver(RULES, state, state.fight.standing, begun=True):
        exact, dice = forecast.forecast(RULES, state, None, "save"), Random(0)
        endings = [playout.play(dice) for _ in range(SAMPLES)]
        wins = sum(each.outcome == "won" for each in endings) / SAMPLES
        unhurt = sum(not any(each.down) for each in endings) / SAMPLES
        assert not exact.samples
        for chance, seen in (exact.win, wins), (exact.nobody_down, unhurt):
            assert abs(chance - seen) <= 3.5 * (chance * (1 - chance) / SAMPLES) ** 0.5 + 0.004


def test_every_kind_of_effect_is_covered_or_sampled():
    kinds = [effects.Effect, *effects.Effect.__subclasses__()]
    assert {
        key for kind in kinds for key in kind.model_fields
    } == forecast.COVERED | forecast.SAMPLED
    assert not forecast.COVERED & forecast.SAMPLED


def test_regeneration_is_sampled_and_says_so(keep):
    assert keep("odds troll hp=6").data["exact"]
    found = keep("rules set extras true", "odds troll hp=6").data
    low, high = found["interval"]
    assert not found["exact"] and low < found["win"] < high < 0.1 and high - low <= 0.04
    assert "for regeneration" in keep.shown("odds troll hp=6")


def test_options_rank_by_wins_and_then_by_cost(keep):
    keep("edit maelle spells=Sleep", "rules set extras true", "take flask of oil")
    assert keep.rows("odds options giant rats")[0]["command"] == "round"
    keep("fight troll hp=4 and goblins hp=4")
    before = keep.path.read_bytes()
    rows = keep.rows("odds options")
    assert keep.path.read_bytes() == before
    wins = {row["command"]: row["win"] for row in rows}
    assert rows[0]["command"] == "use flask of oil Troll"
    assert wins["round Troll with=torch"] > wins["round"] > wins["flee"] == 0
    assert {"cast Maëlle Sleep Goblins", "round Goblins"} < wins.keys()
    for command in wins:
        keep(f"{command} luck=never", "undo")
