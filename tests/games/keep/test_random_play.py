"""Whatever is played, undone and redone, the ledgers agree with the state."""

from contextlib import suppress
from random import Random

import pytest

from keeper import KeeperError
from tests.support import PARTY, Seat

LINES = """
fight goblins; fight troll hp=6; fight 2 wolves and orcs; defend ogre; r; r; r; r; attack; defend
auto; flee; end routed; yes; no; back; back; cancel; undo; undo; undo 3; redo; redo 2; bandage all
visit; hurt wren 1; hurt aldric 3; heal all; luck spend brenna a whim; edit party luck=2
edit wren hp=1/4; edit aldric name=Al; add random; bury maelle; retire brenna; bench wren
rejoin wren; level all; mission start Go; mission success; record orcs outcome=won luck=3; gold +5
rules set hp.at_zero dead; rules set classes.fighter.hp 5; rules reset; session end; hurt troll 9
rules set extras true; rules set extras true; take 2 potions of healing; take sword +1; use potion
give sword to wren; sell sword; drop potion; buy oil 0; use oil; loot; cast sleep; cast maelle Zap
mark wren poisoned; mark brenna stone; mark troll asleep; cure all; hire Dob; dismiss dob; rout orcs
fight 2 ghouls and medusa; fight bugbear and kobolds; morale goblins; edit wren name=Jenny
"""
ANSWERS = ("yes", "no", "yes", "cancel", "back")
STEPS = (
    *("hurt wren 1", "hurt aldric 1", "gold +5", "heal all", "luck spend brenna a whim"),
    *("undo", "undo", "redo", "redo", "back", "back", "fix {} gold +2", "fix {} hurt brenna 1"),
)


@pytest.mark.parametrize("seed", range(3))
def test_no_walk_through_the_history_damages_it(keep, seed):
    random = Random(seed)
    keep("edit party luck=60")
    for _ in range(120):
        past = keep("history 3")
        line = random.choice(ANSWERS if past.question else STEPS)
        with suppress(KeeperError):
            keep(line.format(random.choice(past.data["rows"] or [{"id": 1}])["id"]))
        luck = keep("luck").data
        assert luck["gained"] - luck["spent"] == keep.status["luck"]
    assert keep("verify").data["sound"]


@pytest.mark.parametrize("seed", range(2))
def test_the_ledgers_agree_with_the_state(tmp_path, seed):
    lines = [line.strip() for line in LINES.strip().replace("\n", ";").split(";")]
    random = Random(seed)
    with Seat(tmp_path / "random.keeper", seed=seed) as seat:
        seat(*PARTY, "fight goblins")
        for step in range(150):
            with suppress(KeeperError):
                asked = seat("status").question
                seat(random.choice(ANSWERS if asked else lines))
            luck, status = seat("luck").data, seat.status
            assert luck["gained"] - luck["spent"] == luck["pool"] == status["luck"] >= 0
            assert all(0 <= who["hp"] <= who["max_hp"] for who in status["party"])
            assert step % 5 < 4 or seat("verify").data["sound"]
        assert seat.rows("fights")
        for line in "stats", "missions", "fights by=character", "export html a", "export story b":
            assert seat.shown(line)
