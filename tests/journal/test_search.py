import pytest

from keeper.engine.view import Styled

NOTE = "Søren’s half-orc took Aldric's ÉPÉE to Straße 9, past the goblins. 地下の城"


@pytest.mark.parametrize(
    "words",
    [
        *("soren", "sørens", "soren's", "half-orc", "halforc", "half orc", "orc", "aldric’s"),
        *("epee", "strasse", "goblin took", '"took" (past*', "城"),
    ],
)
def test_it_is_found_however_it_is_typed(empty, words):
    empty(f"note {NOTE}", "note Something else")
    assert [row["text"] for row in empty.rows(f"search {words}")] == [NOTE]


@pytest.mark.parametrize("words", ["soren dragon", "NOT soren", "soren OR dragon", "*", '"', "-"])
def test_every_word_must_match_and_none_is_syntax(empty, words):
    assert empty(f"note {NOTE}", f"search {words}").data["rows"] == []


def test_the_match_is_highlighted_under_its_session(empty):
    view = empty("session start The ford", f"note {NOTE}", "search epee").view
    assert view[0].line.text.startswith("Session 1: The ford")
    assert [s.text for s in view[1].line if isinstance(s, Styled) and s.style == "match"] == [
        "ÉPÉE"
    ]


def test_only_what_stands_is_found(empty):
    empty("note red one", "note red two", "note red three", "undo", "session end")
    empty("notes edit 1 blue one", "notes delete 2")
    assert empty.rows("search red") == empty.rows("search deleted") == []
    assert [(row["text"], row["session"]) for row in empty.rows("search one")] == [("blue one", 1)]
