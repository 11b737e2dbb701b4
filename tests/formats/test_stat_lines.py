"""Each game's stat lines give one monster, whether typed, pasted, in a file or in a module."""

import json

import pytest

from keeper import KeeperError, games
from keeper.campaign import catalog, lines
from keeper.games.keep.bestiary import conversions, printed
from keeper.games.keep.bestiary.entries import row_of
from tests.formats.test_import import SAMPLES, imported
from tests.formats.test_other_games import figures

KEYS = ("level", "kind", "ac", "dr", "damage", "hp", "powers")
WIZARDAWN = "MIRE APE [LVL: {} | AC: {} | DR: {} | TOHIT: +1 | DMG: {} | SV: +1 | TYPE: {} ]"
SHADOWDARK = """\
MIRE APE
A shaggy brute that hides
among old webs.
AC 8, HP 30, ATK 2 fist +5 (1d8) and 1 bite +5 (1d6 +
poison), MV near (climb), S +4, D
+1, C +3, I -2, W +0, Ch -2, AL N,
LV 6
Regenerate. Regains 2 HP a turn, unless
it is charmed."""
FIFTH = """\
Mire ape
Large undead, chaotic evil
Armor Class 12
Hit Points 68 (8d10 + 24)
Speed 30 ft.
Saving Throws Con +5
Damage Resistances acid, cold, and poison
Challenge 3 (700 XP)
Keen Nose. It smells fear and disease.
Actions
Multiattack. The ape makes two attacks: one with its bite and one with its fist.
Bite. Melee Weapon Attack: +5 to hit, one target. Hit: 7 (1d8 + 3) damage, and it is grappled.
Reactions
Roll. It halves the damage."""
FENCE = """\
```statblock
"name": "Mire ape"
"ac": !!int "13"
"hp": !!int "30"
"hit_dice": "4d10 + 8"
"condition_immunities": "charmed"
"traits":
- "desc": "It fears no poison."
  "name": "Stench"
"actions":
- "name": "Multiattack"
  "desc": "It makes two fist attacks."
```"""


FIFTH_IN_MARKDOWN = """\
### Mire ape

*Large beast, unaligned*

___

- **Armor Class** 12

- **Hit Points** 59 (7d10+21)

| STR | DEX | CON | INT | WIS | CHA |
|:---:|:---:|:---:|:---:|:---:|:---:|
| 18 (+4) | 15 (+2) | 16 (+3) | 2 (-4) | 13 (+1) | 8 (-1) |

**Senses** passive Perception 15

#### Actions

***Multiattack.*** It makes two attacks.

***Bite.*** *Melee Attack Roll:* +6. *Hit:* 8 damage, and any but an elf or undead is paralyzed."""
NOTE = """\
---
name: Mire ape
cr: 2
statblock: inline
---

## Statblock

```statblock
layout: Shadowdark
name: Mire ape
description: It hides among webs.
ac: 9
hp: 19

actions:
  - name: Fist x2
    desc: +4 (1d8 + poison)
stats: [+3,+1,+2,-4,+1,-4]
level: 4
```"""


def wizardawn(*values):
    return WIZARDAWN.format(*values).replace(": ", ":\xa0").replace(" |", "\xa0|")


LINES = [
    ("Mire ape ML 3, 5 hp, 2 attacks", (3, "big", 6, 2, 2, 5, [])),
    ("Mire ape (ML 3, AC 5, DR 1, Dmg +4)", (3, "single", 5, 1, 4, 3, [])),
    ("Mire ape: Level 2, AC 7, damage -1", (2, "single", 7, 1, -1, 2, [])),
    ("Mire ape AC 5 DR 1 damage +1 hp 4", (0, "single", 5, 1, 1, 4, [])),
    (wizardawn("M2", 5, 1, "1d6+1", "Beast"), (2, "single", 5, 1, 1, 2, [])),
    (wizardawn("M-", 3, 0, "1d6", "Beast"), (0, "minion", 3, 0, 0, 1, [])),
    (wizardawn("M6+", 8, 4, "1d6+4", "Undead"), (6, "single", 8, 4, 4, 6, ["undead"])),
    (SHADOWDARK, (3, "big", 6, 2, 2, 3, ["poison", "regeneration"])),
    ("Mire ape (4 HP, 1 Armor, 8 STR, 14 DEX, 8 WIL, bite (d8))", (0, "minion", 4, 0, 0, 1, [])),
    ("Mire ape\n13hp 15 STR, 8 DEX, 5 WIL, fists (d8+d8)", (3, "big", 6, 2, 2, 3, [])),
    ("Mire ape: STR 16, DEX 8, WIL 6, HP 6, Armor 1", (2, "single", 5, 1, 1, 2, [])),
    ("Mire ape, Human Fighter 4: AC 15, AB +3, Sv F4, ML 8", (2, "single", 5, 1, 1, 2, [])),
    ("Mire ape: 6th-level thief, AC 7, hp 14, ML 8", (3, "single", 6, 2, 2, 3, [])),
    ("Mire ape: AC 6, hp 18, #AT 1, D 1-8, ML 5", (2, "single", 5, 1, 1, 2, [])),
    ("Mire ape (cr 2, mm 118)", (2, "single", 5, 1, 1, 2, [])),
    ("Mire ape: HD 4, Att 1 claw and 1 bite, ML 5", (2, "big", 5, 1, 1, 2, [])),
    (
        "Mire ape: HD 3, ML 8. Its mate sells a charm.\n6. The web room.",
        (1, "single", 5, 1, 1, 1, []),
    ),
    (FIFTH, (4, "big", 6, 2, 2, 4, ["undead", "grab"])),
    (FENCE, (2, "big", 5, 1, 1, 2, ["stench"])),
    (FIFTH_IN_MARKDOWN, (3, "big", 6, 2, 2, 3, ["paralysis"])),
]


def brief(row):
    return tuple(row[key] for key in KEYS)


@pytest.mark.parametrize(("text", "meant"), LINES, ids=range(len(LINES)))
def test_a_stat_line_gives_one_monster_every_way(keep, text, meant):
    registry = catalog.registry_of(games.named("keep"))
    assert lines.commands_in(f"fight {text}\nr", registry) == [f"fight {text}", "r"]
    with keep.looking() as context:
        monster = printed.monster_of(context.rules, "mire ape", text)
        assert brief(row_of(context.rules, "mire ape", monster)) == meant

    keep(f"fight {text}")
    with keep.looking() as context:
        (foe,) = context.state.fight.foes
    kind = "single" if meant[1] == "minion" else meant[1]
    assert (foe.name, *brief(vars(foe))) == ("Mire ape", meant[0], kind, *meant[2:])

    assert brief(keep(f"bestiary add {text}").data) == meant
    keep("undo")
    (row,) = imported(keep, text, "list.md", "monsters").data["rows"]
    assert (row["name"], *brief(row)) == ("Mire ape", *meant)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_file_may_mix_the_games(empty, gap):
    names = [f"{letter}ire ape" for letter in "BCDFGHJKLMNPQRSTVWYZ"[: len(LINES)]]
    texts = [
        text.replace("Mire ape", name).replace("MIRE APE", name.upper())
        for name, (text, _) in zip(names, LINES, strict=True)
    ]
    rows = imported(empty, gap.join(texts), "list.txt", "monsters").data["rows"]
    assert [row["name"] for row in rows] == names
    assert [brief(row) for row in rows] == [meant for _, meant in LINES]


@pytest.mark.parametrize(
    ("file", "meant"),
    [
        ("foreign-json.json", [("Ditch Skulker", 0, "minion", 4), ("Kiln Brute", 2, "big", 5)]),
        ("foreign-sheet.csv", [("Dock Thug", 1, "single", 5), ("Harbour Troll", 6, "single", 7)]),
        ("shadowdark.md", [("Marl Raider", 0, "minion", 4), ("Quarry Hulk", 3, "big", 6)]),
        ("cairn.md", [("Bramble Scout", 0, "minion", 4)]),
        ("5e-block.txt", [("Reed Captain", 3, "single", 6)]),
        ("statblock-fence.md", [("Peat Wight", 2, "single", 5)]),
        ("nested-hp.json", [("Thorn Hag", 3, "single", 6)]),
        ("prose-powers.md", [("Toll Keeper", 1, "single", 5), ("Mill Dog", 0, "minion", 4)]),
        ("save-bonus.txt", [("Hill Dwarf", 1, "single", 5)]),
        ("nickname-file.txt", [('Kob "the Tall"', 1, "single", 5)]),
    ],
)
def test_sample_files(empty, file, meant):
    rows = empty.rows(f'import monsters "{SAMPLES / file}"')
    assert figures(rows, "name", "level", "kind", "ac") == meant
    assert all(row["hp"] <= 6 and not row["powers"] for row in rows)


def test_an_obsidian_note_is_one_monster(empty):
    result = imported(empty, NOTE, "ape.md", "monsters")
    assert [brief(row) for row in result.data["rows"]] == [(2, "big", 5, 1, 1, 2, ["poison"])]


def test_json_gives_powers_by_the_names_of_traits_and_by_attacks(empty):
    ape = {
        "name": "**Ape**",
        "hit_points": 30,
        "hit_dice": "4d10",
        "desc": "It sells a charm.",
        "special_abilities": [{"name": "Stench", "desc": "It smells (faintly) of acid."}],
        "actions": [
            {"name": "Multiattack", "desc": "It makes two attacks."},
            {"name": "Bite", "desc": "Melee Weapon Attack: +4 to hit. Hit: 3 (1d6) poison damage."},
        ],
    }
    rows = imported(empty, json.dumps(ape), "ape.json", "monsters").data["rows"]
    assert figures(rows, "name", "kind", "powers") == [("Ape", "big", ["stench", "poison"])]


def test_a_nickname_may_be_typed(empty):
    line = (SAMPLES / "nickname-typed.txt").read_text(encoding="utf-8").strip()
    assert empty(line).data["name"] == 'Kob "the Tall"'


@pytest.mark.parametrize(
    ("file", "text", "meant"),
    [
        ("a.csv", "Name,ML\nHag,3\nWyrm,8", [(3, 6, 2), (8, 7, 3)]),
        ("a.csv", "Name,ML,AC,DR,Dmg\nHag,3,5,1,1d6+4", [(3, 5, 4)]),
        ("a.csv", "Name,LVL,AC,Dmg\nHag,M-,3,1d6\nWyrm,M6+,8,1d6+4", [(0, 3, 0), (6, 8, 4)]),
        ("a.csv", "Name,Level,ML,HP\nHag,3,9,12", [(3, 6, 2)]),
        ("a.csv", "Name,HD,ML\nHag,6,2", [(3, 6, 2)]),
        ("a.csv", "Name,AC,HP\nHag,4,27\nImp,7,3", [(3, 6, 2), (0, 4, 0)]),
        ("a.csv", "Name,AC,HP,CR\nHag,17,82,3\nImp,13,10,1/4", [(2, 5, 1), (0, 4, 0)]),
        ("a.csv", "Name,HP,Armor,STR,DEX,WIL\nHag,6,1,16,8,6", [(2, 5, 1)]),
        (
            "a.json",
            json.dumps([{"name": "Ooze", "ac": 7, "hp": 9, "attacks": "1 slam (1d6)", "level": 2}]),
            [(0, 4, 0)],
        ),
    ],
)
def test_a_sheet_is_on_one_scale_or_another(empty, file, text, meant):
    rows = imported(empty, text, file, "monsters").data["rows"]
    assert figures(rows, "level", "ac", "damage") == meant


def test_a_level_that_is_missing_is_not_silently_0(empty):
    result = imported(empty, "Name,Level,AC\nHag,n/a,5", "a.csv", "monsters")
    assert result.warnings == [
        "Taken as level 0, having none: Hag. To change one: bestiary edit Hag level=N"
    ]
    result = imported(empty, "Name,Class,Level\nOdo,thief,n/a", "a.csv", "party")
    assert result.warnings == ["Odo has no level, and so is level 1."]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ogre AC 4, HD 4+1, hp 25, #AT 1, D 3-12", [("Ogre", 2, "big", 5)]),
        ("the ogre (HD 4+1, #AT 1)", [("Ogre", 2, "big", 5)]),
        ("hag ML 3, fen troll ML 5", [("Hag", 3, "single", 6), ("Fen troll", 5, "single", 7)]),
        ("WYRM {Known as Skarn} [LVL: M6+ | AC: 8 ]", [("Wyrm (Skarn)", 6, "single", 8)]),
        ("ogre AC 6", [("Ogre", 2, "big", 6)]),
        ("Bog hag ML 3", [("Bog hag", 3, "single", 6)]),
        ("bog hag ml=3", [("Bog hag", 3, "single", 6)]),
        ("bog hag ML 3 ac=4", [("Bog hag", 3, "single", 4)]),
        ("hag ML 3 and troll (ML 5), ogre", [("Hag", 3, "single", 6), ("Troll", 5, "big", 7)]),
        ("2 hags ML 1", [("Hag A", 1, "single", 5), ("Hag B", 1, "single", 5)]),
        ("9 Bandits, Human Fighter 1: AC 13, AB +1, ML 8", [("Bandits", 0, "swarm", 4)]),
    ],
)
def test_fights(keep, typed, meant):
    keep(f"fight {typed}")
    assert figures(keep.foes, "name", "level", "kind", "ac")[:2] == meant


def test_figures_in_a_name_are_announced(keep):
    assert "is its name" in keep("fight Robot AC 9 level=1").warnings[0]


def test_figures_that_cannot_be_used_are_refused(keep):
    keep.refuses("fight hag AC 15, ML 8", "another game's figures", "HD 2")
    keep.refuses("fight hag ML 3, hp 0", "from 1 to")
    keep.refuses("fight hag ML 1 troll ML 2", "twice")
    keep.refuses("fight hag ml=1 level=2", "one of")
    with keep.looking() as context, pytest.raises(KeeperError, match="no Hit Dice"):
        printed.monster_of(context.rules, "hag", "She is old, and sells a charm.")


@pytest.mark.parametrize(
    ("words", "powers"),
    [
        ("+4 to saves against poison, regenerates", ["regeneration"]),
        ("saves vs. poison at +2", []),
        ("advantage on saving throws against poison", []),
        ("bite 1d4+1 save vs. poison", ["poison"]),
        ("poison (+2 to save)", ["poison"]),
    ],
)
def test_a_bonus_against_a_power_does_not_give_it(words, powers):
    assert conversions.powers_in(words) == powers
