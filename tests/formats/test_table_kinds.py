"""Each kind of table file that players have, with the right result."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.formats.importers import source
from tests.formats.test_import import SAMPLES, imported
from tests.formats.test_table_reader import brief, read


@pytest.mark.parametrize(
    ("file", "meant", "warning"),
    [
        ("block-link.md", "Ditch d4: 1-3=A [[Tools]]; 4=Mud / Tools d2: 1=sickle; 2=mallet", ""),
        (
            "obsidian-block-id.md",
            "Road d2: 1=[[Small beasts]]; 2=[[Small beasts]] / Small beasts d2: 1=stoat; 2=vole",
            "",
        ),
        ("obsidian-list-id.md", "Birds d2: 1=wren; 2=rook", ""),
        ("roller-line-title.md", "Smells d4: 1=Tar; 2=Wet wool; 3=Onions; 4=Smoke", ""),
        ("empty-header.md", "Gate guards d4: 1=Bored; 2-3=Hungry; 4=Asleep", ""),
        ("sideways.md", "Ferry price 2d6: 2-5=Double; 6-9=Usual; 10-12=Free", ""),
        ("one-bad-table.md", "Road luck d4: 1-3=Rain; 4=Sun", "Left out Toll by level: line 5"),
        (
            "range-columns.md",
            "Town d6: 1-4=An inn; 5=A barn; 6=A ditch / "
            "Wilds d6: 1=An inn; 2-3=A barn; 4-6=A ditch",
            "",
        ),
        (
            "die-column-last.csv",
            "file d6: 1-2=1+A bent nail; 3=12+A brass key; 4-5=3+A clay pipe; 6=90+A pearl",
            "",
        ),
        (
            "titled-list.txt",
            "The cellar is full of... d4: 1=Turnips.; 2=Cobwebs.; 3=Barrels.; 4=Water.",
            "",
        ),
        ("dash-key.md", "Air d6: 1-2=Foul; 3-6=Stale", '"Sweet", so that is never rolled'),
        (
            "stacked.csv",
            "SHORE: SAND d4: 1=Grey+Gritty; 2=Black+Soft; 3=Gold+Wet; 4=White+Sharp / "
            "SHORE: WRACK d4: 1=Briny+Rope; 2=Rank+Kelp; 3=Sweet+Cask; 4=Oily+Oar",
            "",
        ),
        (
            "foundry-overlap.json",
            "Hoard d6: 1-4=A purse of coins; 5-6=A purse of coins; A garnet",
            "",
        ),
        ("foundry-draw-all.json", "Kit d1: 1=Rope; Lamp", ""),
        ("foundry-d66.json", "Odd d66: 11-36=Low; 41-66=High", ""),
        ("foundry-kh.json", "Adv 2d6kh: 1-3=Low; 4-6=High", ""),
        ("foundry-noreplace.json", "Deck d2: 1=A; 2=B", "can come up again"),
        ("xlsx-emptyformula.xlsx", "file d2: 1=A+; 2=B+x", ""),
        ("xlsx-merged.xlsx", "file d4: 1=Rats; 2=Rats; 3=Bats; 4=Cats", ""),
        (
            "xlsx-merged-wide.xlsx",
            "file d4: 1=Marsh+Eel; 2=Marsh+Heron; 3=Hill+Goat; 4=Hill+Hawk",
            "",
        ),
        ("xlsx-zero.xlsx", "file d100: 1-99=A; 100=B", ""),
        ("xlsx-percent.xlsx", "file d2: 1=Gem+25%; 2=Coin+30%", ""),
        ("macroman.csv", "file d2: 1=Niño; 2=Dragón", "MacRoman"),
        ("shift-jis.csv", "file d3: 1=宝箱を見つけた; 2=罠が作動する; 3=敵が現れる", "CP932"),
    ],
)
def test_samples(file, meant, warning):
    path, warnings = SAMPLES / file, []
    assert brief(read(path.read_bytes(), path.suffix, warnings)) == meant
    assert len(warnings) == bool(warning)
    assert warning in "".join(warnings)


@pytest.mark.parametrize(
    ("file", "rolls"),
    [
        ("block-link.md", {"ditch dice=1,2": "A mallet"}),
        (
            "obsidian-forms.md",
            {
                "forms dice=1,1,2": "Kind: cat; Colour: black + Kind: dog; Colour: red",
                "forms dice=2,2": "red",
                **{f"forms dice={face},5": "5 crows" for face in (3, 4, 5)},
                "forms dice=6": "Meet the witch",
            },
        ),
        ("Languages.csv", {"languages dice=1": "Gnoll", "languages dice=4": "Sprite"}),
        ("foundry-d66.json", {"odd dice=3,6": "Low", "odd dice=4,1": "High"}),
        ("foundry-kh.json", {"adv dice=1,4": "High", "adv dice=3,2": "Low"}),
        (
            "foundry-unlabeled-link.json",
            {
                "guests dice=1": "someone knocks",
                "guests dice=2,6,4,1,2,5": "6 crows and 4 rats, 3 coins, 5 heat",
            },
        ),
    ],
)
def test_samples_when_rolled(empty, file, rolls):
    empty(f'import table "{SAMPLES / file}"')
    assert {line: empty(f"table {line}").data["text"] for line in rolls} == rolls


def test_a_list_with_the_spaces_of_a_web_page():
    text = (SAMPLES / "titled-list.txt").read_text()
    assert brief(read(text.replace(" ", "\xa0"))) == brief(read(text))


def test_a_guessed_encoding_is_named_and_can_be_overruled(empty):
    line = f'import table "{SAMPLES / "cp1251.csv"}"'
    assert "1251" in empty(line).warnings[0]
    assert empty("table cp1251 dice=1").data["text"] == "Гоблин"
    empty("undo 2")
    empty.refuses(f"{line} encoding=runic", "not an encoding")
    empty.refuses(f"{line} encoding=utf-8", "line ", "not utf-8")
    assert not empty(f"{line} encoding=cp1251").warnings
    assert empty("table cp1251 dice=1").data["text"] == "Гоблин"


def test_roll_never_overrides_a_tables_own_dice(empty):
    rows = empty.rows(f'import table "{SAMPLES / "one-bad-table.md"}" roll=d8')
    assert {row["name"]: row["dice"] for row in rows} == {"Toll by level": "d8", "Road luck": "d4"}


@pytest.mark.parametrize(("face", "bugbears"), [(1, 4), (4, 7)])
def test_dice_as_a_count_of_foes(keep, face, bugbears):
    keep(f'import table "{SAMPLES / "wander-count.md"}"', f"wander dice=1,{face}", "fight")
    assert len(keep.foes) == bugbears


def test_rules_in_bullets_do_not_take_a_tables_name():
    rule = "- " + "Every turn, the referee does one thing and then another. " * 2 + "\n"
    text = "".join(f"# {title}\n\n{rule * 2}\n" for title in ("Light", "Doors", "Events"))
    tables = read(text + "|d2|x|\n|-|-|\n|1|a|\n|2|b|", ".md", warnings := [])
    assert [table.name for table in tables] == ["Light", "Doors", "Events 2", "Events"]
    assert "Light, Doors and Events 2 are lists with no dice" in warnings[0]


def test_a_folder_is_read_at_once(empty):
    notes = {
        "Road.md": "# Meetings\n\n- `dice: [[Wild/Beasts^small]]`\n- [[Beasts#Large]]",
        "Wild/Beasts.md": "# Little\n\n- stoat\n- vole\n\n^small\n\n# Large\n\n- elk\n- bear",
        "Broken.csv": "d6,x\n5-2,a",
        "Diary.md": "Only prose.",
        ".obsidian/app.json": "{}",
    }
    for name, text in notes.items():
        (path := Path("vault", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    result = empty("import table vault")
    assert [row["name"] for row in result.data["rows"]] == ["Meetings", "Little", "Large"]
    assert result.warnings == [
        'Left out Broken.csv: line 2: the range "5-2" runs backward.',
        "Found no table in 1 file: Diary.md.",
    ]
    assert empty("table meetings dice=1,2").data["text"] == "vole"
    assert empty("table meetings dice=2,1").data["text"] == "elk"


def test_a_folder_has_the_limits_of_one_file(empty, monkeypatch):
    Path("vault").mkdir()
    empty.refuses("import table vault", "no table")
    monkeypatch.setattr(source, "LARGEST_FILE", 10)
    for name in "ab":
        Path("vault", f"{name}.md").write_text("- x\n- y\n")
    empty.refuses("import table vault", "together", "20 MB")


def datasworn(version, **oracles):
    """Each oracle is a list of (low, high, text, the oracle that it rolls on, how often)."""

    def address(name):
        return f"fen/oracles/wild/{name}" if version == "0.0.10" else f"oracle:fen/wild/{name}"

    def row(low, high, text, other=None, times=1):
        span = {"min": low, "max": high}
        found = {"text": text} | (span if version == "0.0.10" else {"roll": span})
        if other:
            roll = {"oracle": address(other), "auto": True, "number_of_rolls": times}
            found["oracle_rolls"] = [roll]
        return found

    source = {"title": "Fen Book", "authors": [{"name": "A. Reed"}], "license": "CC BY 4.0"}
    contents = {
        name: {"_id": address(name), "name": name.title(), "rows": [row(*each) for each in rows]}
        for name, rows in oracles.items()
    }
    wild = {"name": "Wild", "_source": source, "contents": contents}
    return json.dumps({"datasworn_version": version, "title": "Fen", "oracles": {"wild": wild}})


@pytest.mark.parametrize("version", ["0.0.10", "0.1.0"])
def test_datasworn(empty, version):
    text = datasworn(
        version,
        omen=[(1, 50, "Tracks of", "bird"), (51, 100, "Two birds", "bird", 2)],
        bird=[(1.0, "40", "A **heron**"), (41, 90, "A [crake](id:x)"), (91, 100, "A swan")],
        broken=[(None, 100, "Eels")],
    )
    result = imported(empty, text, "fen.json")
    assert [(row["name"], row["license"]) for row in result.data["rows"]] == [
        ("Omen", "CC BY 4.0"),
        ("Bird", "CC BY 4.0"),
    ]
    assert result.warnings == ["Left out Broken: line 1: its min and max are not whole numbers."]
    empty.restart()
    assert "From Fen Book, by A. Reed. License: CC BY 4.0" in empty.shown("tables bird")
    assert empty("table omen dice=1,41").data["text"] == "Tracks of: A crake"
    assert empty("table omen dice=51,1,2,91").data["text"] == "Two birds: A heron + A swan"


def test_an_oracle_replaces_itself_but_never_another_table(empty):
    text = datasworn("0.1.0", rumors=[(1, 100, "Eels")])
    for _ in range(2):
        assert imported(empty, text, "fen.json").data["rows"][0]["name"] == "Wild: Rumors"
    Path("new.json").write_text(datasworn("0.2.0"))
    empty.refuses("import table new.json", "0.0.10 and 0.1")


_KEYS = [
    "rows",
    "name",
    "min",
    "max",
    "roll",
    "text",
    "oracle_rolls",
    "oracle",
    "auto",
    "dice",
    "_id",
    "_source",
    "template",
]
_KEYS += [
    "results",
    "range",
    "formula",
    "description",
    "authors",
    "column_labels",
    "number_of_rolls",
]
_JSON = st.recursive(
    st.sampled_from([None, True, 1, 6, -1, 2.5, "", "d6", "a", "{{text:a}}", "[[a]]"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=4)
    ),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(_KEYS), _JSON, max_size=4), st.booleans())
def test_any_json_in_a_row_leaves_the_sound_table_whole(junk, in_row):
    sound = {"name": "Sound", "dice": "1d2", "rows": [{"min": 1, "max": 2, "text": "a"}]}
    other = {"name": "Other", "rows": [{"min": 1, "max": 100, "text": "b"}]}
    (other["rows"][0] if in_row else other).update(junk)
    text = json.dumps({"datasworn_version": "0.0.10", "oracles": [sound, other]})
    assert brief(read(text, ".json")[:1]) == "Sound d2: 1-2=a"


@given(st.lists(st.tuples(st.integers(1, 8), st.integers(0, 7)), min_size=1, max_size=6))
def test_foundry_gives_every_row_that_matches(spans):
    results = [{"range": [low, low + n], "text": f"r{at}"} for at, (low, n) in enumerate(spans)]
    (table,) = read(json.dumps({"name": "T", "formula": "1d20", "results": results}), ".json")
    for face in range(1, 21):
        row = table.row_for(face)
        matching = [r["text"] for r in results if r["range"][0] <= face <= r["range"][1]]
        assert (row.cells[0].split("; ") if row else []) == matching
