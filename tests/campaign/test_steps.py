"""Questions, undo and seeds."""

import sqlite3
from contextlib import closing

from tests.support import PARTY, Seat

TWO_WOUNDS = ("fight goblins hp=5", "defend dice=3,2,1,3,4,5,6")


def test_a_question_survives_a_restart_and_each_fact_is_shown_once(keep):
    first = keep(*TWO_WOUNDS)
    assert first.question == {"text": first.question.text, "choices": ["yes", "no"]}
    keep.restart()
    second = keep("n")
    keep.restart()
    third = keep("answer YES")
    kinds = [[fact.kind for fact in result.facts] for result in (first, second, third)]
    assert kinds == [["defense"] * 4, ["wound"], ["luck"]]
    assert third.question is None
    assert [row["kind"] for row in keep.rows("log 7")][1:] == [*kinds[0], "wound", "luck"]


def test_while_a_question_is_open_only_reading_works(keep):
    question = keep(*TWO_WOUNDS).question
    assert [keep(line).question for line in ("status", "help", "luck")] == [question] * 3
    for line in "attack", "undo", "note hello":
        keep.refuses(line, "Answer first")
    keep.refuses("maybe", "yes or no")


def test_cancel_drops_the_whole_command(keep):
    keep(TWO_WOUNDS[0])
    before = keep.status
    keep(TWO_WOUNDS[1], "yes", "cancel")
    assert (keep.status, keep("luck").data["spent"]) == (before, 0)
    keep.refuses("yes", "No question")


def test_a_command_with_its_answers_is_one_step(keep):
    keep(TWO_WOUNDS[0])
    before = keep.status
    keep(TWO_WOUNDS[1], "no", "yes")
    after = keep.status
    keep("fights", "undo")
    assert keep.status == before
    keep.restart()
    keep("redo")
    assert keep.status == after


def test_undo_goes_back_to_the_start_and_no_further(keep):
    keep.refuses("undo 5", "only 4 commands")
    keep("undo 4")
    assert (keep.status["party"], keep.rows("log")) == ([], [])
    keep.refuses("undo", "nothing to undo")
    keep("redo 2", "add Odo thief")
    keep.refuses("redo", "nothing to redo")


def test_manual_dice_are_asked_for_one_by_one_or_in_a_handful(keep):
    asked = keep("fight ogre hp=9", "set dice manual", "attack").question
    assert (asked.text, asked.choices[-1]) == ("Roll a d6 for Aldric: attack.", "6")
    keep.refuses("7", "cannot show")
    assert "damage" in keep("6").question.text
    assert keep("6 1 1 1").question is None
    assert keep.foes[0]["hp"] == 7


def test_the_same_seed_gives_the_same_dice_and_a_retry_does_not(tmp_path):
    def evening(name, seed):
        with Seat(tmp_path / name, seed=seed) as seat:
            return seat(*PARTY, "status", "fight troll hp=9", "auto").facts

    assert evening("a", 7) == evening("b", 7) != evening("c", 8)
    with Seat(tmp_path / "a") as seat:
        assert seat("roll 20d6").facts != seat("undo", "roll 20d6").facts


def test_a_pause_from_another_release_is_canceled_not_misapplied(keep):
    keep(TWO_WOUNDS[0])
    before = keep.status
    keep(TWO_WOUNDS[1])
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute("UPDATE entries SET pause = json_set(pause, '$.key', 'something else')")
    result = keep("yes")
    assert "canceled" in result.warnings[0]
    assert (result.question, keep.status) == (None, before)
