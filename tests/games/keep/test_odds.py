import pytest

from keeper.games.keep.odds import forecast
from tests.games.keep.by_icepool import against_a_big_monster
from tests.support import PARTY, Seat

KEYS = ("win", "nobody_down", "luck_spent", "rounds")


@pytest.mark.parametrize(
    ("foes", "luck", "expected"),
    [
        ("goblins hp=5", 4, (1.000000, 0.999995, 0.125661, 2.142155)),
        ("goblins hp=5", 0, (0.999998, 0.881325, 0, 2.153632)),
        ("ogre hp=4", 4, (0.999975, 0.999134, 0.429175, 3.004054)),
        ("troll hp=6", 4, (0.620733, 0.428069, 3.362792, 8.097334)),
        ("ogre hp=4 and goblins hp=6", 4, (0.989697, 0.912023, 1.667825, 5.150046)),
    ],
)
def test_the_reference_odds(keep, foes, luck, expected):
    before = keep(f"edit party luck={luck}", f"odds {foes}").data
    assert before["exact"]
    assert [before[key] for key in KEYS] == pytest.approx(expected, abs=1e-6)
    assert keep(f"fight {foes}", "odds").data == before


def test_against_icepool(empty):
    data = empty(PARTY[0], PARTY[2], "odds ogre hp=3").data
    assert [data[key] for key in KEYS[:3]] == pytest.approx(against_a_big_monster(3, 5, 1, 1, 2))


def test_an_unrolled_pool_is_averaged_over(keep):
    each = [keep(f"odds ogre and goblins hp={hp}").data for hp in (4, 5, 6)]
    data = keep("odds ogre and goblins").data
    assert [data[key] for key in KEYS] == pytest.approx([sum(d[k] for d in each) / 3 for k in KEYS])


POSITIONS = {
    "big": ["fight troll hp=6"],
    "mid-round": ["hurt wren 1 luck=never", "fight 2 wolves and orcs ac=5", "attack aldric 1"],
    "mid-swarm": ["fight ogre hp=4 and orcs", "defend target=wren dice=1,6,1,1,6,6,6"],
    "mid-flight": ["fight troll and ogre", "flee target=maelle,wren bonus=-1 dice=1,6"],
    "house rules": [
        *("rules set damage.bands 2,4,7", "rules set big_attacks 3", "rules set always_fails 0"),
        *("rules set at_zero dead", "bench brenna", "fight ogre hp=6"),
    ],
}


def agree(exact, sampled, games):
    for key, spread in zip(KEYS, (0.5, 0.5, 2, 4), strict=True):
        assert sampled[key] == pytest.approx(exact[key], abs=4 * spread / games**0.5), key


@pytest.mark.parametrize("policy", ["save", "always"])
@pytest.mark.parametrize("position", POSITIONS)
def test_the_real_rules_and_the_estimate_agree_with_the_odds(keep, monkeypatch, position, policy):
    exact = keep(*POSITIONS[position], f"odds luck={policy}").data
    played = keep(f"simulate games=600 luck={policy}").data
    assert (played["games"], played["unfinished"]) == (600, 0)
    agree(exact, played | {"win": played["wins"] / 600}, 600)
    monkeypatch.setattr(forecast, "_MOST_WORK", 0)
    estimate = keep(f"odds luck={policy}").data
    assert (exact["exact"], estimate["exact"]) == (True, False)
    agree(exact, estimate, estimate["samples"])


def test_a_fight_too_large_is_estimated_with_its_interval(empty):
    data = empty(*["add random"] * 14, "odds 3 trolls").data
    assert not data["exact"]
    assert data["interval"][0] <= data["win"] <= data["interval"][1]


@pytest.mark.parametrize(("answer", "future", "spent"), [("yes", "spend", 1), ("no", "keep", 0)])
def test_both_futures_of_a_luck_question(keep, answer, future, spent):
    asked = keep("fight troll hp=6", "defend target=aldric dice=6,1,5", "odds")
    assert asked.question
    assert "Spend it  Keep it" in keep.shown("odds")
    after, foreseen = keep(answer, "odds").data, asked.data[future]
    assert [foreseen[key] for key in KEYS] == pytest.approx(
        [after["win"], after["nobody_down"], after["luck_spent"] + spent, after["rounds"] + 1]
    )


def test_a_stalemate_is_named(keep):
    assert "stalemate" in keep.shown("odds statue ac=4 dr=20 damage=-9")
    assert keep("simulate statue ac=4 dr=20 damage=-9 games=5").data["unfinished"] == 5


def test_probabilities_use_none_of_the_campaigns_dice(tmp_path):
    def evening(name, *peeking):
        with Seat(tmp_path / name) as seat:
            return seat(*PARTY, "fight troll hp=6", *peeking, "auto").facts

    assert evening("a") == evening("b", "odds", "odds orcs", "simulate games=9", "hint", "moves")


def test_hints(keep):
    def hint(*lines):
        return keep(*lines, "hint").data["command"]

    assert hint("fight orcs") == "round"
    assert hint("hurt aldric 1") == "no"
    assert hint("no", "hurt maelle 2") == "yes"
    assert [row["command"] for row in keep.rows("moves")] == ["yes", "no"]
    assert hint("yes", "fight 3 trolls") == "flee"


def test_following_the_hints_plays_whole_missions(keep):
    for step in range(150):
        if keep.rows("missions outcome=success"):
            break
        for move in keep.rows("moves") if step % 2 and not keep("status").question else ():
            keep("cancel" if keep(move["command"]).question else "undo")
        keep(keep("hint").data["command"])
    assert keep.rows("missions outcome=success")


@pytest.mark.parametrize("policy", ["never", "always"])
def test_odds_and_hint_follow_the_luck_preference(keep, policy):
    usual, told = keep("fight troll hp=6", "odds").data, keep(f"odds luck={policy}").data
    assert keep(f"set luck {policy}", "odds").data == told != usual
    assert f"win {told['win']:.0%}" in keep("hint").data["about"]
