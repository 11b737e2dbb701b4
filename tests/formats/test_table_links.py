"""Links between notes, and rows that look like something else."""

import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.formats.test_import import SAMPLES, imported


@pytest.mark.parametrize(
    ("files", "line", "text"),
    [
        (["other-note/Road.md", "other-note/Travellers.md"], "Met dice=3,1", "A tinker"),
        (["other-note/Travellers.md", "other-note/Road.md"], "Met dice=3,1", "A tinker"),
        (["other-note"], "Road dice=3,3,3", "A drover"),
        (["same-name"], "Swamp dice=4,1", "A stag"),
        (["same-name"], "Forest dice=4,1", "A leech"),
        *(
            (["same-name/Swamp/Encounters.md", "same-name/Forest/Encounters.md"], line, text)
            for line, text in (("Swamp dice=4,1", "A stag"), ("Forest dice=4,1", "A leech"))
        ),
        (["counted-link.md"], "Net dice=1,1,2", "pike + tench"),
        (["counted-link.md"], "Net dice=3,2", "tench"),
        (["price-list.md"], "Chandler dice=4", "Cost: 10; Item: Lantern"),
        (["description-line.txt"], "Cellar Smells dice=2", "Wet dog"),
        (["thousands.md"], "Hoard dice=1,2,3", "5,000 sp"),
    ],
)
def test_sample_files(empty, files, line, text):
    empty(*(f'import table "{SAMPLES / file}"' for file in files))
    assert empty(f"table {line}").data["text"] == text


@pytest.mark.parametrize("link", ["Forest/Notes", "Forest/Notes#Met", "../Forest/Notes.md#^main"])
def test_a_link_finds_the_note_in_its_folder(empty, link):
    for folder, row in ("Bog", f"[[{link}]]"), ("Forest", "A stag"), ("Hill", "A goat"):
        Path("vault", folder).mkdir(parents=True)
        Path("vault", folder, "Notes.md").write_text(f"# Met\n\n- {row}\n- Rain\n\n^main\n")
    empty("import table vault")
    assert empty("table Met dice=1,1").data["text"] == "A stag"


def test_a_link_that_may_be_to_another_note_is_doubted(empty):
    text = "# Road\n\n- [[Folk^who]]\n- Rain\n\n# Met\n\n- A goat\n- A hen\n\n^who\n"
    assert "taken for the table Met" in imported(empty, text).warnings[0]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Price,Item\n1,Chalk\n1,Candle\n2,Rope", "d3"),
        ("Miles,Town\n1,Ash\n12,Elm\n40,Oak", "d3"),
        ("Wurf,Ding\n1,Ash\n2,Elm\n3,Oak\n5,Yew\n6,Fir", "d6"),
    ],
)
def test_amounts_are_not_rolls(empty, text, dice):
    assert imported(empty, text, "list.csv").data["rows"][0]["dice"] == dice


@pytest.mark.parametrize(
    "text", ["d2 Smells\nWhat drifts up the stairs\n1 Tar\n2 Dog", "d2 Smells\ndesc: Bad\nTar\nDog"]
)
def test_a_description_is_neither_name_nor_row(empty, text):
    (row,) = imported(empty, text, "a.txt").data["rows"]
    assert (row["name"], row["entries"]) == ("Smells", 2)


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"type": "pack", "text": "Gems", "documentCollection": "world.loot"}, "An opal"),
        ({"type": 2, "text": "Stones", "collection": "world.loot", "resultId": "g1"}, "An opal"),
        ({"type": "pack", "text": "Rope", "documentCollection": "world.vegetables"}, "Rope"),
        ({"type": "pack", "text": "Hoard", "documentCollection": "world.items"}, "Hoard"),
        ({"type": "text", "text": "Gems"}, "Gems"),
    ],
)
def test_a_foundry_result_in_a_compendium(empty, result, text):
    tables = [
        {"name": "Hoard", "results": [result | {"range": [1, 2]}]},
        {"name": "Gems", "_id": "g1", "results": [{"text": "An opal", "range": [1, 2]}]},
    ]
    imported(empty, json.dumps(tables), "tables.json")
    assert empty("table Hoard").data["text"] == text


def test_excels_escape_for_a_line_break_is_a_space(empty):
    book = Workbook()
    for row in ["d2", "Omen"], [1, "Crows_x000D_\ncircle"], [2, "Rain"]:
        book.active.append(row)
    book.save("omens.xlsx")
    empty("import table omens.xlsx")
    assert empty("table omens dice=1").data["text"] == "Crows circle"


def test_details_above_a_sheet_and_colors_in_it_are_passed_over(empty):
    text = "# Exported: today\n# Source: A book\n\nd2,Omen\n1,\x1b[32mCrows\x1b[0m\n2,Rain"
    imported(empty, text, "omens.csv", options="encoding=utf-8")
    assert empty("table omens dice=1").data["text"] == "Crows"
