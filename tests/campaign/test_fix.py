"""fix, back and history."""

import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from keeper import KeeperError
from tests.support import PARTY, Seat


def number(seat, start):
    return next(row["id"] for row in seat.rows("history 999") if row["line"].startswith(start))


def everything(seat):
    log = [(row["text"], row["dice"], row["place"]) for row in seat.rows("log last=all")]
    return seat.status, log, seat.rows("history 999"), seat.rows("notes"), seat.rows("items")


def test_a_slip_is_mended_and_the_later_dice_and_answers_stay(keep):
    keep("hurt wren 1 a dart", "no", "note Warm.", "fight orcs hp=9", "attack", "hurt brenna 1")
    keep("yes", "roll 10d6", "notes edit 1 Hot.")
    before, rolled = everything(keep), keep.rows("sql SELECT face, purpose FROM rolls")
    result = keep(f"fix {number(keep, 'hurt')} hurt aldric 1 a dart").data
    assert [change["now"] for change in result["changes"]] == [
        "Aldric loses 1 hp to a dart and has 2 left."
    ]
    assert (keep.hp, keep.status["luck"]) == ([2, 3, 2, 2], 3)
    assert keep.rows("sql SELECT face, purpose FROM rolls") == rolled
    assert [(row["id"], row["text"]) for row in keep.rows("notes")] == [(1, "Hot.")]
    assert [row["id"] for row in keep.rows("history")] == [row["id"] for row in before[2]]
    after = everything(keep)
    keep("undo")
    assert everything(keep) == before
    keep("undo 2", "redo 3")
    assert everything(keep) == after
    keep("undo 2")
    assert keep.rows("notes")[0]["text"] == "Warm."


def test_a_misspelled_name_keeps_its_dice(keep):
    keep("add Osrik fighter", "fight orcs hp=99", "auto turns=2")
    rolled = keep.rows("sql SELECT face, purpose FROM rolls")
    keep(f"fix {number(keep, 'add Osrik')} add Osric fighter")
    assert keep.rows("sql SELECT face, purpose FROM rolls") == rolled
    assert keep.rows("log who=osric")


def test_a_mistyped_die_is_mended(keep):
    keep("fight orcs hp=9", "attack aldric dice=2", "attack brenna dice=6,6")
    keep(f"fix {number(keep, 'attack aldric')} attack aldric dice=5,1")
    assert keep.foes[0]["hp"] == 6


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fight orcs hp=9 ac=2", ('command 6, "attack aldric dice=2"', "other dice", "damage")),
        ("note Nothing came.", ("command 6", "would be refused", "There is no fight")),
        ("fight wombats", ("Nothing is changed", "bestiary")),
        ("status", ("no place in the history",)),
        ("undo", ("no place in the history",)),
        ("hurt wren 1", ("ask something new",)),
    ],
)
def test_all_or_nothing(keep, line, words):
    keep("fight orcs hp=9", "attack aldric dice=2")
    keep.refuses(f"fix 5 {line}", *words)


def test_only_the_present_session(keep):
    keep("note One.", "session start Two")
    keep.refuses("fix 5 note Uno.", "has ended")
    keep.refuses("fix 99 note Uno.", "no command 99")
    keep("fix 6 session start Deux")
    assert [row["title"] for row in keep.rows("sessions")] == ["", "Deux"]


def test_commands_saved_without_their_dice_are_rolled_again(keep):
    keep("note Before.", "fight orcs hp=99", "auto turns=2")
    rolled = keep.rows("sql SELECT face, purpose FROM rolls")
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute("DELETE FROM records WHERE kind = 'take'")
    keep("fix 5 note After.")
    assert keep.rows("sql SELECT face, purpose FROM rolls") == rolled


def test_back_takes_back_one_answer(keep):
    keep("set dice manual", "fight orcs hp=9")
    keep("attack")
    keep.refuses("back", "no answer", "cancel")
    keep("6", "6", "1")
    assert "Brenna: attack" in keep("back").question.text
    assert "Aldric: damage" in keep("back").question.text
    keep("1", "2", "1", "1")
    assert keep.foes[0]["hp"] == 8
    assert "Maëlle: attack" in keep("back").question.text
    keep("1", "undo")
    assert keep.foes[0]["hp"] == 9
    assert keep("verify").data["sound"]


def test_after_back_keepers_own_dice_are_the_same(keep):
    keep("fight 9 ogres", "defend")
    first = [fact.text for fact in keep("yes").facts]
    keep("back")
    assert [fact.text for fact in keep("yes").facts] == first


LINES = """fight goblins; fight 2 ghouls; r; r; r; attack; auto; flee; bandage all; visit
hurt wren 1; npc add; note Damp.; at Cave A; at Cave B; loot
take potion of healing; use potion; cast sleep
undo; hire; mark aldric poisoned; level all; dungeon
explore; explore; fight; mission start
ask Is it?
edit party luck=3; rules set extras true; notes delete 1; bestiary add imp level=1; fight imp"""


@pytest.mark.parametrize("seed", range(5))
def test_over_random_play(tmp_path, seed):
    lines, random = [x.strip() for x in LINES.replace("\n", ";").split(";")], Random(seed)
    with Seat(tmp_path / "mend.keeper", seed=seed) as seat:
        seat(*PARTY)
        mended = 0
        for _ in range(5):
            for _ in range(8):
                with suppress(KeeperError):
                    result = seat(random.choice(lines))
                    while result.question:
                        result = seat(random.choice(result.question.choices))
            before = everything(seat)
            row = random.choice(before[2][-8:])
            assert seat(f"fix {row['id']} {row['line']}").data["changes"] == []
            assert everything(seat) == before
            for line in random.sample(lines, 4):
                with suppress(KeeperError):
                    seat(f"fix {row['id']} {line}")
                    mended += 1
                    assert seat("verify").data["sound"]
                    seat("undo")
                assert everything(seat) == before
        assert mended


def test_in_another_game(tmp_path):
    with Seat(tmp_path / "dive.keeper", "crawler") as seat:
        seat("note Go.", "start", "1", "1", "auto turns=2")
        before = seat.status
        assert all(not row["line"].isdigit() for row in seat.rows("history"))
        seat("fix 1 note Went.")
        assert seat.status == before


def test_back_drops_what_was_undone_since_it_was_built_on_the_old_answer(keep):
    keep("hurt wren 1", "y", "gold +5", "undo", "back", "cancel")
    keep.refuses("redo", "nothing to redo")
    assert (keep.status["luck"], keep.status["gold"]) == (4, 0)
    assert keep("verify").data["sound"]


def test_a_line_that_would_do_nothing_is_no_fix(keep):
    keep("gold +5")
    for line in "gold", "set":
        keep.refuses(f"fix 5 {line}", "would do nothing")
    assert keep.status["gold"] == 5


@pytest.mark.parametrize("is_gone", [False, True])
def test_what_a_later_command_read_belongs_to_it(keep, tmp_path, is_gone):
    files = {
        "omen.md": "| d2 | Omen |\n|---|---|\n| 1 | Crow |\n| 2 | Owl |\n",
        "house.toml": "[bandages]\nheal = 2\n",
        "imps.csv": "Name,Level\nImp,2\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    keep("note Slip.", "import table omen.md", "rules load house.toml", "import monsters imps.csv")
    questions = "tables omen", "rules bandages", "bestiary imp"
    before = [keep(line).data for line in questions]
    for name, text in files.items():
        (tmp_path / name).write_text(text.replace("2\n", "3\n").replace("Owl", "Bat"), "utf-8")
        if is_gone:
            (tmp_path / name).unlink()
    for wording in "Mended.", "Mended again.":
        assert not keep(f"fix 5 note {wording}").warnings
        assert [keep(line).data for line in questions] == before
