import pytest


@pytest.mark.parametrize(
    "text",
    [
        "[/COMBAT] Aldric's [red] shield",
        'hp=3  "unclosed <b> & dice=4',
        "'; DROP TABLE facts; -- :name %s {0}",
        "long " * 40 + "end",
        "two\n\n  paragraphs",
    ],
)
def test_a_note_is_kept_and_shown_as_typed(empty, text):
    assert text in empty.shown(f"note {text}")
    empty.restart()
    assert empty.rows("notes")[0]["text"] == empty.rows("log")[-1]["text"] == text


def test_edit_delete_and_restore(empty):
    def texts():
        return [row["text"] for row in empty.rows("notes")]

    empty("> one", ">two", "notes edit 1 uno", "notes delete 1")
    assert texts() == ["two"]
    empty.refuses("notes edit 1 again", "no note 1")
    empty("notes restore 1")
    assert texts() == ["uno", "two"]
    empty("undo 3")
    assert texts() == ["one", "two"]


def test_undone_prose_is_never_lost(empty):
    result = empty("note first words", "scene Dusk at the ford", "undo 2")
    assert [warning[-15:] for warning in result.warnings] == ["notes restore 1", "notes restore 2"]
    empty("note something else", "notes restore 1", "notes restore 2")
    assert [row["text"] for row in empty.rows("notes")] == [
        "first words",
        "Dusk at the ford",
        "something else",
    ]


def test_lists_hold_the_newest_twenty(empty):
    empty(*(f"note {number}" for number in range(25)))
    assert [row["id"] for row in empty.rows("notes")] == list(range(6, 26))
    assert len(empty.rows("notes last=all")) == empty("notes last=2").data["total"] == 25
    assert len(empty.rows("log")) == 20


def test_only_log_all_shows_what_was_undone(empty):
    empty("note gone", "undo")
    assert empty.rows("log") == []
    assert [(row["text"], row["undone"]) for row in empty.rows("log all")][-1] == ("gone", True)


def test_an_emoji_that_arrives_as_two_surrogates(empty):
    assert empty("note A fire \ud83d\udd25").data["text"] == "A fire 🔥"


@pytest.mark.parametrize("line", ["note Half \ud83d of it", "> Not now.", "notes edit 9 Reworded."])
def test_a_refused_note_is_kept_in_a_file(keep, home, line):
    keep("hurt wren 1")
    keep.refuses(line, "unsaved notes.txt")
    kept = (home / "unsaved notes.txt").read_text(encoding="utf-8")
    assert line.replace("\ud83d", r"\ud83d") in kept


def test_an_undone_edit_is_restored_to_its_own_note(empty):
    result = empty("note He lied.", "notes edit 1 He lied twice.", "undo")
    assert result.warnings[0].endswith("notes restore 1")
    empty("notes restore 1")
    assert [(row["id"], row["text"]) for row in empty.rows("notes")] == [(1, "He lied twice.")]
    empty.refuses("notes restore 1", "in the logbook already")
