"""Whole modules, each in the layout of some publisher, game or generator."""

import pytest

from keeper.engine.content import shipped
from keeper.formats.importers import stat_blocks
from keeper.formats.modules.reading import read_module
from tests.formats.modules.support import (
    MONSTERS,
    SAMPLES,
    areas,
    on_arriving,
    read,
    sample,
    summary,
    ways,
    whole_text,
    words,
)
from tests.support import ROOT

# Each area has the title that is shown, what can be acted on and its exits. A ? marks a secret.
LAYOUTS = {
    "boxed.html": {
        "1 1": ("Tollhouse", "3 bandit; 1 bandit captain; $ 12 sp; $ +1 dagger", ""),
        "1 2": ("Broken Span", "trap 2d6", ""),
        "2 1": ("Cloister", "4 zombie?", "2"),
        "2 2": ("", "2 ghoul?; $ silver ladle 25", ""),
    },
    "bullets.md": {
        "1 1": ("Casting Floor", "$? 35 gp; $? bronze clapper 60", "2"),
        "1 2": ("Charcoal Store", "3 fire beetle; trap 2d6", ""),
        "1 3": ("Tuning Room", "", "24?"),
        "2 4": ("Rope Walk", "4 stirge?", ""),
        "2 5": ("The Bell", "$? 700 sp, ring of protection +1", ""),
    },
    "classic.txt": {
        "A 1": ("Gatehouse", "6 kobold guard; $ 21 sp", ""),
        "A 2": ("Brine hall", "trap d6", ""),
        "A 3": ("Drying loft", "$? silver bracelet 90", "2"),
        "A 4": ("Foreman's office", "1 hobgoblin; 2 wolf; $ 140 gp, potion of healing", ""),
        "A 4a": ("Closet", "", "B5?"),
        "B 5": ("Passage grave", "", ""),
        "B 6": ("", "$ 1200 cp, 300 sp", ""),
        "B 7": ("King's bed", "1 wight?; $ gold collar 400", ""),
    },
    "generated.html": {
        "1 1": ("", "", "2, 3?"),
        "1 2": ("", "2 bugbear; $ 14 gp, 9 sp", "1"),
        "1 3": ("", "$? 300 sp, jasper 50; trap 2d10", "2"),
        "1 4": ("", "", ""),
    },
    "landmarks.md": {
        "G G1": ("Stile", "$? ruby 80", "G2"),
        "G G2": ("Rows", "3 picker", ""),
        "G G3-4": ("Press House", "1 kiln hound?", ""),
        "G G5": ("Well", "", ""),
    },
    "lists.md": {
        "1 1": ("Counting hall", "", ""),
        "1 2": ("Die store", "5 kobold; $ die 70", ""),
        "1 3": ("Stair", "", ""),
        "2 1": ("Assay room", "", ""),
        "2 2": ("Master's bedroom", "$? 200 gp", ""),
    },
    "names.md": {
        "1 Porch": ("Porch", "", ""),
        "1 Kitchen": ("Kitchen", "2 giant rat; $ pot 40", ""),
        "1 Bedroom": ("Bedroom", "$? 25 gp", ""),
        "1 X4": ("", "", ""),
    },
    "one-page.txt": {
        "1 1": ("", "", ""),
        "1 2": ("", "3 giant rat", ""),
        "1 3": ("", "$? 85 gp", ""),
        "1 4": ("", "", ""),
        "1 5": ("", "trap 1d8", ""),
        "1 6": ("", "1 ogre; $ silver cheese knife 30", ""),
    },
    "terse.txt": {
        "1 1": ("Reed gate", "trap 1d6", ""),
        "1 2": ("Smokehouse", "2 goblin; $? pearl 40", ""),
        "1 3": ("Egg room", "1 mimic?; $? valuables 30", ""),
        "1 4": ("The queen's perch", "1 heron queen; $? 210 gp, Wand of Fog", ""),
    },
    "vault": {
        "1 1": ("Porch", "", "2"),
        "1 2": ("Reading Room", "3 dust moth; trap 1d6", "10"),
        "1 10": ("Stacks", "2 ghoul; $ uneaten atlas 150", ""),
    },
}
OUR_OWN = {
    "A 1": ("Great hall", "$ 20 gp, potion of healing", "2, 3"),
    "A 2": ("Yard", "$? 64 cp, 31 sp, garnet ring 25", "1, 4, 5"),
    "A 3": ("Counting room", "$? river penny 1", "1"),
    "A 4": ("The Wet Dog", "$ antidote, flask of oil", "2"),
    "A 5": ("Water gate", "", "2, B1"),
    "B 1": ("The ford", "$? 45 sp, silver dagger", "A5, 2"),
    "B 2": ("The weir", "5 giant frog; $ pewter tankard 5", "1, 3, C1"),
    "B 3": ("Lovers' bridge", "$? 3 gold ring 10, tin ring 1", "2, 4, D1"),
    "B 4": ("The falls", "$ 12 gp, holy water", "3, E1"),
    "C 1": ("Wheel pit", "4 goblin; $ 18 cp, 6 sp", "B2, 2"),
    "C 2": ("Grinding floor", "$? 40 sp; trap 1d4", "1, 3, 4"),
    "C 3": ("Sack store", "6 goblin; $? 55 sp, brass flour scoop 8, smoke pot", "2, 5, 6"),
    "C 4": ("Cellar", "1 giant spider?; $ 9 gp", "2, 5"),
    "C 5": ("Bakehouse", "", "4, 3, 7?"),
    "C 6": ("Parlor", "1 gaffer grist; 4 goblin; $ 35 gp, 80 sp, china shepherdess 20", "3"),
    "C 7": (
        "Back room",
        "$ 90 gp, river penny 1, scroll of sleep, rabbit's foot; trap poisoned on loot",
        "5",
    ),
    "D 1": ("Landing", "$? 15 gp; trap 1d6", "B3, 2"),
    "D 2": ("The basin", "5 bandit; $ 30 cp, bolt of silk 20; trap 1d6 on loot", "1, 3, 4"),
    "D 3": ("Stable", "1 ogre; $ 22 gp, potion of giant's strength", "2, 5"),
    "D 4": ("Mess", "6 bandit; 1 berserker; $ 14 gp, 60 sp", "2, 6, 7?"),
    "D 5": ("Rope locker", "", "3"),
    "D 6": (
        "Great cabin",
        "1 commodore luff; 2 mate; $ 120 gp, spyglass 50, scroll of keen edges",
        "4",
    ),
    "D 7": ("Bonded store", "$ pearl necklace 100, scroll of mending, dwarven mail", "4"),
    "E 1": ("Porch", "$? healing draft", "B4, 2"),
    "E 2": ("Waiting room", "1 wight; 8 skeleton; $ 70 sp, silver ewer 40", "1, 3, 5"),
    "E 3": ("Records", "1 shadow?", "2, 4?"),
    "E 4": ("Lost property", "$ gold torc 120, river penny 1, flaming sword", "3"),
    "E 5": ("Gauge room", "2 gargoyle; $? aquamarine 80; trap 1d6", "2, 6"),
    "E 6": ("Anteroom", "", "5, 7"),
    "E 7": ("The office", "1 water bailiff; $ jade seal 150", "6, 8"),
    "E 8": ("The sluice", "$ 300 sp, 200 gp", "7"),
}

SECRETS = {
    "boxed.html": "sawn pale zombie ghoul ambush hum ladle dagger",
    "bullets.md": "founder clapper explodes slides stirge 700sp",
    "classic.txt": "pit hollow bracelet secret treasury wight collar wakes potion",
    "generated.html": "secret dresser block jasper chest",
    "landmarks.md": "ruby letters splinters hound",
    "lists.md": "gold hollow",
    "names.md": "silver mattress secret",
    "one-page.txt": "wax plate knife",
    "terse.txt": "tripwire pearl mimic wand",
    "vault": "key flares librarians atlas",
}


def reading_of(module):
    return {
        key: (area.title * area.title_is_safe, summary(area), ways(module, area))
        for key, area in areas(module).items()
    }


def rows(table):
    return [
        (row.low, row.high, *(f"{foes.roll or foes.count} {foes.name}" for foes in row.foes))
        for row in table.rows
    ]


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_area_and_what_is_in_it(name):
    assert reading_of(sample(name)) == LAYOUTS[name]


@pytest.mark.parametrize("name", LAYOUTS)
def test_arriving_tells_no_secret(name):
    told = " ".join(map(on_arriving, areas(sample(name)).values())).lower()
    for secret in SECRETS[name].split():
        assert secret in whole_text(sample(name)).lower()
        assert secret not in told


@pytest.mark.parametrize("name", [name for name in LAYOUTS if name != "generated.html"])
def test_arriving_tells_something_of_every_area(name):
    assert all(area.seen() for area in areas(sample(name)).values())


@pytest.mark.parametrize("name", ["classic.txt", "one-page.txt", "terse.txt", "names.md"])
def test_every_word_is_kept_but_for_running_heads(name):
    printed = (SAMPLES / name).read_text(encoding="utf-8")
    heads = "The Salt Barrows 2 The Salt Barrows 3 The Salt Barrows 4" * (name == "classic.txt")
    assert words(whole_text(sample(name))) == words(printed) - words(heads)


def test_a_stat_line_within_a_sentence_is_left_out_of_what_is_seen():
    office = areas(sample("classic.txt"))["A 4"]
    assert office.seen() == [
        "A fat hobgoblin dozes behind a desk, with his two wolves at his feet."
    ]
    assert office.page == 3
    assert [stat_blocks.parse(foes.stat_line).hit_dice.printed for foes in office.foes] == [
        "2+1",
        "2+2",
    ]


@pytest.mark.parametrize(
    ("name", "key", "start"),
    [
        ("one-page.txt", "1 6", "Ogre: HD4 AC5"),
        ("terse.txt", "1 4", "HERON QUEEN: AC 13, HP 24"),
        ("landmarks.md", "G G2", "Picker: 3 HP"),
        ("boxed.html", "2 2", "Ghoul: Armor Class 12 Hit Points 22"),
        ("vault", "1 2", "Dust Moth: AC 12"),
    ],
)
def test_a_name_alone_takes_its_figures_from_the_appendix(name, key, start):
    assert areas(sample(name))[key].foes[0].stat_line.startswith(start)


def test_tables_belong_to_their_site_or_to_the_whole():
    module = sample("classic.txt")
    (rumors,), (wandering,) = module.tables, module.sites[0].tables
    assert (rumors.kind, rumors.dice) == ("rumors", "d4")
    assert [row.true for row in rumors.rows] == [True, False, True, False]
    assert rumors.rows[1].text == "Salt is proof against the dead."
    assert rows(wandering) == [(1, 3, "d4+1 giant rat"), (4, 5, "d4 kobold"), (6, 6, "1 gray ooze")]
    assert rows(sample("bullets.md").tables[0])[:2] == [(1, 1), (2, 2, "1d4 ghoul")]
    assert rows(sample("generated.html").tables[0]) == [(1, 1, "3 kobold"), (2, 2, "1 ogre")]


def test_our_own_adventure_is_read_without_a_fault():
    module = read_module(shipped("tables") / "modules" / "sample", MONSTERS)
    assert reading_of(module) == OUR_OWN
    assert (module.name, len(module.maps)) == ("Where the River Went", 1)
    assert [[table.kind for table in site.tables] for site in module.sites] == [
        ["rumors"],
        *[["wandering"]] * 4,
    ]
    told = [
        [each for each in part.intro if each.kind == "seen"] for part in (module, *module.sites)
    ]
    assert list(map(len, told)) == [2, 1, 1, 1, 1, 1]
    text = (shipped("tables") / "modules/sample/adventure.md").read_text(encoding="utf-8")
    quotes = [part for part in text.split("\n\n") if part.startswith(">")]
    for area, quote in zip(areas(module).values(), quotes, strict=True):
        assert words(" ".join(area.seen())) == words(quote)
        assert not area.is_doubtful
        for foes in area.foes:
            assert foes.name in MONSTERS or stat_blocks.parse(foes.stat_line)


def test_our_own_adventure_leaves_only_its_bargains_and_riddles_to_the_referee():
    found = areas(read_module(shipped("tables") / "modules" / "sample", MONSTERS))
    told = [key for key, area in found.items() if any(p.kind == "referee" for p in area.passages)]
    assert told == ["C 6", "D 3", "D 5", "D 6", "E 6", "E 7", "E 8"]
    for passage in (each for area in found.values() for each in area.passages):
        assert (passage.kind == "hidden") == passage.text.startswith("Hidden:")
        assert (passage.kind == "trap") == passage.text.startswith("Trap:")
        assert (passage.kind == "exits") == passage.text.startswith("Exits:")


def test_the_example_in_the_docs(tmp_path):
    page = (ROOT / "docs/module-files.md").read_text(encoding="utf-8")
    module = read(tmp_path, page.split("```")[1].removeprefix("markdown\n"), "a.md")
    assert reading_of(module) == {
        "A 1": ("Winding house", "3 kobold?; $ 12 gp, whistle 5; $? 40 sp; trap 1d6", "2, 3?"),
        "A 2": ("Sump", "1 mine troll", ""),
        "A 3": ("Pay office", "", ""),
    }
    assert rows(module.sites[0].tables[0]) == [(1, 4, "1d4 giant rat"), (5, 6, "3 kobold")]
