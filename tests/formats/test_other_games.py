"""Another game's monsters and characters, converted to Keep's."""

import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from keeper import games
from keeper.campaign import catalog, lines
from keeper.formats.importers import grid, rosters, stat_blocks
from keeper.games.keep.bestiary import conversions
from tests.formats.test_import import SAMPLES, imported

HOUND = "Grave hound: AC 5 [14], HD 3* (13hp), Att 2 × claw (1d3 + paralysis), ML 9"


def figures(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


@pytest.mark.parametrize(
    ("dice", "level", "kind"),
    [
        *((dice, 0, "minion") for dice in ("1/2", "1-1", "1+1", "1*", "2")),
        *((dice, 1, "single") for dice in ("2+1", "2*", "3+3")),
        ("3*", 2, "single"),
        ("4", 2, "big"),
        ("5+1", 2, "big"),
        ("6", 3, "big"),
        ("8", 4, "big"),
        ("11+1", 5, "big"),
        ("12", 6, "big"),
        ("45***", 6, "big"),
    ],
)
def test_hit_dice_give_the_level(dice, level, kind):
    block = stat_blocks.parse(f"Imp: HD {dice}, #AT 2, ML 12")
    assert conversions.monster(block, ())[:2] == (level, kind)


@pytest.mark.parametrize(
    ("words", "powers"),
    [
        ("Att 1 × bite (1d6 + save vs. poison)", ["poison"]),
        ("Att 1 touch, energy drain; regenerates", ["drain", "regeneration"]),
        ("Special: AcidBreath, BloodDrain, PoisonImmunity", ["acid", "breath", "bloodsucker"]),
        ("SD undead, immune to sleep, charm and poison; SA webs", ["undead", "web"]),
        ("SD immune to normal weapons and fear", ["magic-only"]),
        ("Special: can only be harmed by silver", ["magic-only"]),
        ("Save: Thief 3, ML 7", []),
        ("Saves: poison 12, breath 15", []),
        ("Special: fearless, not poisonous", []),
        ("\nDamage Immunities: poison, acid", []),
    ],
)
def test_words_give_powers(words, powers):
    assert conversions.powers_in(stat_blocks.parse(f"Imp: HD 2, {words}").traits) == powers


def test_each_power_that_words_give_is_one_of_the_games(empty):
    named = set(conversions.table()["monsters"]["powers"])
    assert named <= {row["name"] for row in empty.rows("powers")}
    assert all(name in conversions.powers_in(name) for name in named)


@pytest.mark.parametrize(
    ("file", "meant"),
    [
        ("osr-morale.csv", [("Marsh imp", 0, "minion", 4), ("Stone warden", 3, "big", 6)]),
        ("osr-dice-damage.csv", [("Reed stalker", 1, "single", 5), ("Tomb ox", 3, "single", 6)]),
        ("monsters.json", [("Peat wight", 3, "single", 6), ("Dock rat", 0, "minion", 4)]),
    ],
)
def test_sample_sheets(empty, file, meant):
    rows = empty.rows(f'import monsters "{SAMPLES / file}"')
    assert figures(rows, "name", "level", "kind", "ac") == meant


def test_sample_stat_blocks(keep):
    shown = keep.shown("rules set extras true", f'import monsters "{SAMPLES / "stat-blocks.txt"}"')
    assert "Grave hound: HD 3* counts as 4, so level 2, one attack" in shown
    rows = keep.rows("bestiary")[-9:]
    assert [row["level"] for row in rows] == [0, 2, 0, 0, 2, 0, 1, 3, 0]
    assert [row["name"] for row in rows if row["kind"] == "big"] == ["Tomb ape"]
    assert [row["name"] for row in rows if "paralysis" in row["powers"]] == ["Grave hound"]
    keep("fight 2 marsh men and gate wardens")
    assert [foe["name"] for foe in keep.foes] == ["Marsh man A", "Marsh man B", "Gate wardens"]


ADDER = {"hit_dice": "4+1", "attacks": [{"name": "bite", "count": 2, "effect": "poison"}]}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.json", json.dumps([{"name": "Adder"} | ADDER])),
        ("a.json", json.dumps({"name": "Book", "monsters": [{"name": "Adder", "stats": ADDER}]})),
        ("a.json", json.dumps({"Adder": ADDER})),
        ("a.json", json.dumps(["Adder: HD 4+1, Att 2 bites + poison"])),
        ("a.md", "|Monster|HD|#AT|Notes|\n|-|-|-|-|\n|**Adder**|4+1|2|Venomous|"),
        ("a.txt", "Name;Level;HD;Damage;Special\nAdder;9;4+1;1d4/1d4;poison"),
        ("a.txt", "Name: Adder\nHit Dice: 4+1\nAttacks: 2\nSpecial: poison"),
        ("a.csv", 'Name,Stats\nAdder,"AC 5, HD 4+1, Att 2 bites + poison"'),
        ("a.csv", "Adder: AC 5, HD 4+1, Att 2 bites + poison"),
    ],
)
def test_one_monster_in_each_kind_of_file(empty, file, text):
    rows = imported(empty, text, file, "monsters").data["rows"]
    assert figures(rows, "name", "level", "kind", "powers") == [("Adder", 2, "big", ["poison"])]


def test_a_workbook_of_monsters(empty):
    book = Workbook()
    for row in ["Monster", "HD", "ML"], ["Gnat", 0.5, 6], ["Ox", 6, 12], ["Eel", 45293, 7]:
        book.active.append(row)
    book.save("book.xlsx")
    result = empty("import monsters book.xlsx")
    assert figures(result.data["rows"], "name", "level") == [("Gnat", 0), ("Ox", 3)]
    assert result.warnings[0].startswith('Left out line 4, "Eel"')


def test_a_monster_that_cannot_be_read_is_named_and_left_out(empty):
    text = "Imp: AC 6, HD 1\nEel: AC 17, ML 5\nImp: AC 6, HD 1\nImp: AC 2, HD 9\nOgre: AC 5, HD 8"
    empty("rules set extras true")
    result = imported(empty, text, "caves.txt", "monsters")
    assert figures(result.data["rows"], "name", "level") == [("Imp", 0), ("Ogre", 4)]
    assert result.warnings == [
        'Left out line 2, "Eel: AC 17, ML 5": it has another game\'s figures, but no Hit Dice, '
        "such as HD 2.",
        'Left out line 4, "Imp: AC 2, HD 9": one of that name, with other figures, came first.',
        "Replaced in the bestiary: ogre.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,AC,ML\nImp,13,8", "no Hit Dice"),
        ("Name,HD\nImp,02-Jan", "is a date"),
        ("Name,Color\nImp,red", "no stat blocks"),
    ],
    ids=lambda text: text[:20],
)
def test_lists_that_are_refused(empty, text, cause):
    Path("list.csv").write_text(text)
    empty.refuses("import monsters list.csv", cause)


def test_lists_have_limits(empty, monkeypatch):
    monkeypatch.setattr(grid, "MOST_ROWS", 5)
    monkeypatch.setattr(rosters, "MOST_ROWS", 5)
    lists = {"a.txt": "Imp: HD 1\n" * 20, "a.json": json.dumps([{"name": "Imp", "hd": 1}] * 20)}
    for name, text in lists.items():
        Path(name).write_text(text)
        empty.refuses(f"import monsters {name}", "limit of 5 rows")


def test_keeps_own_level_is_kept_beside_hit_dice(empty):
    result = imported(empty, "Name,Level,HD,AC\nImp,1,9,3", "list.csv", "monsters")
    assert figures(result.data["rows"], "level", "ac") == [(1, 3)]
    assert "take that column out" in result.warnings[0]


def test_bestiary_add_takes_a_block(keep):
    wrapped = HOUND.replace("paralysis", "para-\nlysis")
    row = keep(f'bestiary add {wrapped} hp=5 about="Bony."').data
    assert figures([row], "name", "level", "ac", "hp", "powers", "about") == [
        ("Grave hound", 2, 5, 5, ["paralysis"], "Bony.")
    ]
    keep.refuses(f"bestiary add {HOUND}", "already")
    keep.refuses("bestiary add AC 5, HD 2", "no name")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (HOUND, [("Grave hound", "single", 5)]),
        ("6 gate wardens (AC 7, HD 1/2, ML 6)", [("Gate wardens", "swarm", 4)]),
        ("Marsh men (2): HD 2+1", [("Marsh man A", "single", 5), ("Marsh man B", "single", 5)]),
        ("d4 Apes (HD 6, Atk 2 fists) dice=1", [("Apes", "big", 6)]),
        ("Imp: HD 1, AC 9 ac=2 and ogre", [("Imp", "single", 2), ("Ogre", "big", 5)]),
        ("Imp (HD 1), ogre", [("Imp", "single", 4), ("Ogre", "big", 5)]),
        (
            "ogre and Black and white bear: HD 6, Att claw (1d4) and bite (1d6)",
            [("Ogre", "big", 5), ("Black and white bear", "big", 6)],
        ),
        ("Imp: HD 1\nEel: AC 5 (14), HD 3", [("Imp", "single", 4), ("Eel", "single", 5)]),
        ("Eel: HD 3, ML 7 big", [("Eel", "big", 5)]),
        ("Robot HD 9 level=0", [("Robot HD 9", "single", 4)]),
    ],
)
def test_fight_takes_a_block(keep, typed, meant):
    keep(f"fight {typed}")
    assert figures(keep.foes, "name", "kind", "ac") == meant


def test_fight_says_what_it_made_of_a_block(keep):
    result = keep("rules set extras true", f"fight {HOUND}")
    assert result.warnings == [
        "Grave hound: HD 3* counts as 4, so level 2, one attack (it takes 4 HD to keep two), "
        "paralysis."
    ]
    with keep.looking() as context:
        assert context.state.fight.foes[0].powers == ["paralysis"]
    keep.refuses("fight Imp: HD 1, ML 7 and gobblins", "Did you mean goblin")


def test_a_name_with_hit_dice_in_it_is_still_a_name(keep):
    assert keep("bestiary add Robot HD 9 level=1").data["name"] == "Robot HD 9"
    keep("fight robot hd 9")
    assert figures(keep.foes, "name", "ac") == [("Robot HD 9", 5)]


@pytest.mark.parametrize(
    "commands",
    [
        ["fight Imp: AC 6; HD 1; #AT 1\nD 1-8; ML 7\nSave F1", "r", "d 3 2 1"],
        ["add Odo thief", "bestiary add Imp\nHit Dice: 2\nMorale: 8", "fight imp"],
        ["fight Imp (HD 1, bites as\na dog does)", "r"],
        ["fight goblins", "note The ogre has HD 4"],
        ["fight goblins", "y", "fight Imp: HD 1"],
    ],
)
def test_a_pasted_block_is_one_command(commands):
    registry = catalog.registry_of(games.named("keep"))
    assert lines.commands_in("\n".join(commands), registry) == commands


def test_sample_party(empty):
    result = empty(f'import party "{SAMPLES / "bx-party.csv"}" dice=1')
    assert figures(result.data["rows"], "name", "class", "max_hp", "converted") == [
        ("Hob Tarrow", "fighter", 3, ["STR 16 is +1"]),
        ("Ilse Wick", "wizard", 2, ["Magic-User is a wizard", "STR 8 is -1", "DEX 13 is +1"]),
    ]
    assert [row["damage"] for row in result.data["rows"]] == [2, -1]
    assert "HP and AC" in result.warnings[-1]


def test_a_party_with_another_games_classes_and_armor(empty):
    party = [
        {"name": "Bori", "class": "Dwarf", "level": 9, "armor": "Plate + shield", "str": "18/76"},
        {"name": "Ash", "class": "Ranger", "armor": "Leather", "scores": {"str": 3, "dex": 12}},
    ]
    rows = imported(empty, json.dumps(party), "party.json", "party").data["rows"]
    assert figures(rows, "class", "level", "armor", "shield") == [
        ("fighter", 6, "heavy", True),
        ("Ranger", 1, "light", False),
    ]
    assert rows[1]["converted"] == [
        "Ranger is like a fighter",
        "STR 3 is -1",
        "Leather is light armor",
    ]


def test_scores_and_modifiers_are_not_mixed(empty):
    Path("party.csv").write_text("Name,Class,Str\nOdo,thief,12\nPip,thief,+1")
    empty.refuses("import party party.csv", "line 3", "only scores, or only modifiers")
    rows = imported(empty, "Name,Class,Str,HP\nOdo,thief,3,5", "party.csv", "party").data["rows"]
    assert figures(rows, "damage", "max_hp") == [(3, 5)]
