"""While a command waits for an answer, the campaign is whole, and no answer is misapplied."""

import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from keeper import KeeperError, games
from keeper.campaign.transaction import state_text
from tests.support import Seat

EVENING = """
add random; add Osric fighter; mission start; wander; wander check; reaction; rumor; spark
npc add; ask Is it far?; table weather; roll 2d6; gear a pole; check wren dex; loot; hurt wren d2
heal wren d2; dungeon; explore; explore; explore
fight orcs hp=99 damage=-9 and kobolds; morale; attack; defend
round; auto turns=1; flee; defend orcs; end; visit; location add; thread add
"""
READERS = ("missions", "fights", "moves", "recap", "stats")


def answer_all(seat, line, random, readers=("moves", "recap")):
    """Gives how many questions there were."""
    try:
        result, asked = seat(line), 0
    except KeeperError:
        return 0
    while result.question:
        assert seat("verify").data["sound"]
        if asked < 2:
            seat(*readers)
        result, asked = seat(random.choice(result.question.choices or ["1"])), asked + 1
    return asked


def test_the_books_balance_at_every_question_in_keep(keep):
    keep("set dice manual")
    lines = [line.strip() for line in EVENING.strip().replace("\n", ";").split(";")]
    asking = {line.split()[0] for line in lines if answer_all(keep, line, Random(line), READERS)}
    assert asking >= {line.split()[0] for line in lines} - {"end"}


@pytest.mark.parametrize("name", games.NAMES[1:])
def test_the_books_balance_at_every_question_in_a_run(tmp_path, name):
    with Seat(tmp_path / "run.keeper", name) as seat:
        seat("set dice manual")
        random = Random(1)
        asked = answer_all(seat, "start", random)
        while asked < 40:
            line = "start" if seat.status["outcome"] else seat("hint").data["command"]
            asked += answer_all(seat, line, random)
        assert seat("verify").data["sound"]


def test_a_backup_made_at_a_question_restores(keep, home):
    keep("set dice manual", "mission start", "backup copy.keeper", "restore copy.keeper twin")
    with Seat(home / "twin.keeper") as twin:
        assert (twin.rows("missions"), twin("status").question) == ([], keep("status").question)


def test_a_mission_that_the_first_release_left_half_rolled(keep):
    keep("set dice manual", "mission start", "export json half.json")
    with open("half.json") as file:
        export = json.load(file)
    entry = export["entries"][-1]
    with keep.looking() as context:
        position = json.loads(state_text(context.state, context.journal))
    mission = {"number": 1, "title": "", "site": "", "goal": "", "reward": 0}
    old = {key: position["game"][key] for key in ("luck", "bandages", "party")}
    export["states"].append(
        {"id": 99, "body": position | {"game": old | {"mission": mission, "missions": 1}}}
    )
    entry |= {"state_id": 99, "mission": 1}
    with open("half.json", "w") as file:
        json.dump(export, file)
    keep("restore half.json ./half.keeper")
    with Seat(keep.path.with_name("half.keeper")) as half:
        assert (half.rows("missions"), half.status["mission"]) == ([], None)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE entries SET pause = json_set(pause, '$.tape[0][0]', 'd6 something else')",
        "UPDATE facts SET kind = 'older' WHERE kind = 'defense'",
        "UPDATE facts SET data = json_set(data, '$.ac', 9) WHERE kind = 'defense'",
    ],
)
def test_a_command_that_would_now_play_differently_is_canceled(keep, change):
    before = keep("fight goblins", "status").data
    keep("defend dice=6,6,1,1,5,6")
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute(change)
    assert "canceled" in keep("no").warnings[0]
    assert (keep.status, keep.rows("wounds")) == (before, [])


def test_other_wording_does_not_cancel_it(keep):
    keep("fight goblins", "defend dice=6,6,1,1,5,6")
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute("UPDATE facts SET text = 'Said otherwise.'")
    assert [fact.kind for fact in keep("no").facts] == ["wound"]


def test_a_replay_sees_documents_as_they_were_before_it(keep):
    """The room that the paused command dug must not be there when the command runs again."""
    keep(
        "rules set dungeon.contents trap", "rules set dungeon.trap_bonus -9", "dungeon Pit rooms=4"
    )
    assert keep("explore dice=1,1,1").question
    assert [fact.kind for fact in keep("no").facts] == ["wound"]
    assert len(keep.rows("map")) == 2


def test_hint_knows_a_die_from_a_decision(keep):
    assert keep("hurt wren 2", "hint").data["command"] == "yes"
    keep("cancel", "set dice manual", "roll")
    keep.refuses("hint", "waiting for your die")
