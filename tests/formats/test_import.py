"""The import commands, on files as players have them."""

import json
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

SAMPLES = Path(__file__).parent / "samples"


def imported(seat, text, name="mine.md", kind="table", options=""):
    Path(name).write_text(text, encoding="utf-8")
    return seat(f"import {kind} {name} {options}")


@pytest.mark.parametrize(
    ("file", "line", "text"),
    [
        ("weather.md", "weather dice=100", "Storm"),
        ("weather.md", "weather dice=00", "Storm"),
        ("pasted.txt", "wandering monsters dice=5", "Giant rats"),
        ("plain-list.txt", "plain-list dice=3", "3 tallow candles"),
        ("spreadsheet.csv", "rumors dice=4", "Lights on the tor; three nights running"),
        ("nested.md", "omen dice=1,2,1,3,4", "A gray hart with 7 eyes"),
    ],
)
def test_samples(empty, file, line, text):
    assert not empty(f'import table "{SAMPLES / file}"').warnings
    empty.restart()
    assert empty(f"table {line}").data["text"] == text


def test_a_range_that_became_a_date_is_refused(empty):
    empty.refuses(f'import table "{SAMPLES / "mangled.csv"}"', "line 2", "date", "as text")


def test_a_gap_is_rerolled_unless_the_die_was_typed(empty):
    assert "no row for 4" in empty(f'import table "{SAMPLES / "gap.csv"}"').warnings[0]
    empty.refuses("table gap dice=4", "no row for 4")
    assert {empty("table gap").data["text"] for _ in range(30)} == {"Stuck", "Open"}


def test_a_party_and_a_bestiary(empty):
    empty(
        f'import party "{SAMPLES / "party.csv"}"', f'import monsters "{SAMPLES / "monsters.csv"}"'
    )
    assert [(w["name"], w["damage"], w["dr"]) for w in empty.status["party"]] == [
        ("Aldric", 2, 1),
        ("Brother Tuck", 0, 2),
    ]
    empty("fight bog lurker and cave crickets")
    assert [empty.foes[0][key] for key in ("kind", "hp", "ac", "dr", "damage")] == [
        "big",
        2,
        6,
        1,
        1,
    ]
    assert empty.foes[1]["kind"] == "swarm"


def test_a_roster_with_more_in_it(empty):
    text = "PC\tClass\tHP\tMax HP\tShield\tPlayer\nOdo\tThief\t1.0\t4\tx\tme\nTotal\t\t1\t4\t\t"
    result = imported(empty, text, "party.tsv", "party")
    assert [(w["hp"], w["max_hp"], w["shield"]) for w in result.data["rows"]] == [(1, 4, True)]
    assert len(result.warnings) == 2


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Pip,ranger,2", "not a class"),
        ("odo,thief,2", "listed twice"),
        ("Pip,thief,01-Mar", "is a date"),
        ("Pip,thief,2,extra", "beyond the last column"),
    ],
)
def test_one_bad_row_imports_nobody(empty, row, cause):
    Path("party.csv").write_text(f"Name,Class,HP\nOdo,thief,2\n{row}\n")
    empty.refuses("import party party.csv", "line 3", cause)


def test_a_table_replaces_a_shipped_one_until_it_is_removed(empty):
    imported(empty, "- Only this\n- Only this", options="name=rumors")
    assert empty("rumor").data["text"] == "Only this"
    assert empty("tables remove rumors", "rumor").data["text"] != "Only this"


def test_columns_roll_together_or_alone(empty):
    result = imported(empty, "# Folk\n|d2|Mood|Job|\n|-|-|-|\n|1|glum|cook|\n|2|glad|scout|")
    assert [(row["name"], row["dice"], row["entries"]) for row in result.data["rows"]] == [
        ("Folk", "d2", 2)
    ]
    assert empty("table folk dice=2").data["text"] == "Mood: glad; Job: scout"
    assert empty("table job dice=1").data["text"] == "cook"


def test_a_bonus_reaches_rows_beyond_the_dice(empty):
    result = imported(empty, "|d4|x|\n|-|-|\n|-1 to 0|low|\n|1-4|mid|\n|5|high|")
    assert "only with bonus=" in result.warnings[0]
    assert [empty(f"table mine bonus={n}").data["text"] for n in (-9, 9)] == ["low", "high"]


def test_other_brackets_are_text(empty):
    assert "Nowhere" in imported(empty, "- [red] [[Nowhere]] [3] [d1+1]").warnings[0]
    assert empty("table mine").data["text"] == "[red] [[Nowhere]] [3] 2"


def test_tables_that_roll_on_tables_have_limits(empty):
    imported(
        empty, "# Loop\n- [[Loop]]\n# Wide\n- " + "[[Leaf]]" * 40 + "\n# Leaf\n- " + "[d2]" * 40
    )
    empty.refuses("table loop", "20 deep")
    empty.refuses("table wide", "1,000 rolls")


def test_files_have_limits(empty):
    Path("big.txt").write_bytes(b"x" * 20_000_001)
    empty.refuses("import table big.txt", "20 MB")
    for name in "long.csv", "long.md":
        Path(name).write_text("- a\n" * 100_020)
        empty.refuses(f"import table {name}", "100,000 rows")
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("sheet.xml", b" " * 20_000_001)
    empty.refuses("import table bomb.xlsx", "unpacked", "20 MB")


def test_a_workbook(empty):
    book = Workbook()
    book.active.title = "Doors"
    for row in [], [None, "d4", "Door"], [None, "1-3", "Stuck"], [None, 4.0, "Open"]:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save("book.xlsx")
    assert empty("import table book.xlsx", "table doors dice=4").data["text"] == "Open"
    for value, cause in (datetime(2025, 1, 3), "is a date"), ("=1+1", "formula"):
        book.active["B3"] = value
        book.save("book.xlsx")
        empty.refuses("import table book.xlsx", "line 3", cause)


def test_foundry(empty):
    results = [
        {"range": [2, 3], "text": "<p>[[/r 1d1]] rats &amp; @UUID[Actor.x]{Bob}</p>"},
        {"range": [4, 4], "name": "Name", "documentUuid": "RollTable.abc"},
        {"range": [4.0, 4.0], "description": "again"},
    ]
    imported(empty, json.dumps({"name": "Cellar", "formula": "2d2", "results": results}), "t.json")
    assert [row["text"] for row in empty.rows("tables cellar")] == [
        "[1d1] rats & Bob",
        "[[Name]]; again",
    ]
