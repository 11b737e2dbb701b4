"""Each spell, working, going wrong and surging."""

import pytest
import tomlkit

from tests.games.keep.table import ALDRIC, RULES, Table, check
from tests.support import in_process, json_lines

# What is said after a 3, a 1 and a 6. The foes are a ghoul, an orc and a wolf, with 9 hp each.
SPELLS = """
Sleep | Orc is asleep for 2 rounds | Ume is asleep | Wolf is asleep
Force Dart | Ghoul: 2 hp lost | Ume loses 1 hp | Ghoul: 3 hp lost
Light | Ghoul is dazzled | Ume is dazzled | Wolf is dazzled
Shield | Aldric is shielded for 3 | Ghoul is shielded | Aldric is shielded.
Charm | Orc runs off | Ghoul is emboldened | +10 gold
Web | Ghoul is webbed | Ume is webbed | Wolf is webbed
Fire Lash | Ghoul: 3 hp lost | Ume loses 1 hp | Ghoul: 4 hp lost
Enchant | Aldric is enchanted | Ume is dazzled | +1 Luck
Vanish | Fled from | Ume is stunned | Fled from
Fireball | Wolf: 3 hp lost | Ume loses 2 hp | Wolf: 4 hp lost
Lightning | Ghoul: 5 hp lost | Ume is stunned | Wolf: 5 hp lost
Haste | Aldric is hasted | Wolf is hasted | Aldric is healed: 2/5
Cure | Aldric is healed: 3/5 | Aldric is healed: 2/5 | Ume is healed
Turn Undead | Ghoul is cowering | Ghoul is emboldened | Ghoul runs off
Bless | Aldric is blessed | Ume is cursed | Aldric is healed
Purify | Aldric is no longer drained | Ume is sick | Aldric is no longer drained
Silence | Wolf is silenced | Ume is silenced | Wolf is stunned
Smite | Ghoul: 3 hp lost | Ume is afraid | Ghoul is stunned
Guidance | Aldric is guided | somebody else's | +1 Luck
Restore | Aldric is no longer drained | Ume is drained | Aldric is healed: 5/5
Banish | Ghoul runs off | Ume is cursed | Ghoul runs off
"""
ROWS = [line.split(" | ") for line in SPELLS.strip().splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_a_spell(row):
    name, *results = row
    for face, said in zip((3, 1, 6), results, strict=True):
        table = Table(
            f"{ALDRIC} hp=1/5", f'add Ume wizard hp=3/4 spells="{name}"', "mark aldric drained"
        )
        table("fight ghoul hp=9 and orc hp=9 and wolf hp=9")
        check(table(f"cast {name} dice={face}"), [said])
        assert table["Ume"].casts_used == 1


def test_every_spell_has_a_case():
    # test_choices.py has Hush, which is for a dungeon.
    assert {row[0] for row in ROWS} == set(RULES.spells) - {"Hush"}


@pytest.fixture
def table():
    return Table(ALDRIC, "add Ume wizard", "add Tuck cleric armor=light")


def test_first_spells(table):
    assert table["Ume"].spells[0] == "Sleep" and len(set(table["Ume"].spells)) == 2
    assert table["Tuck"].spells == ["Cure", "Turn Undead"]
    assert Table("add Zed wizard spells=Web")["Zed"].spells == ["Web"]


def test_casts_run_out_and_come_back_at_the_keep(empty):
    empty("rules set extras true", "add Tuck cleric hp=1/9")
    assert empty("cast tuck Find Traps").warnings
    empty("cast cure dice=3")
    assert (empty.who("Tuck")["casts"], empty.hp) == (0, [3])
    empty.refuses("cast cure", "no casts left")
    empty("visit")
    assert empty.who("Tuck")["casts"] == 2
    assert empty("verify").data["sound"]


def test_a_wasted_spell_is_refused(table):
    table.refuses("cast sleep", "no fight")
    table.refuses("cast cure", "Nobody needs Cure")
    table("fight skeletons and 2 ghouls")
    table.refuses("cast sleep", "does not touch")
    table.refuses("cast sleep ogre", "no character or foe")
    table.refuses("cast sleep aldric", "for a foe")
    table.refuses("cast aldric sleep", "no caster")
    table.refuses("cast tuck sleep", "does not know")
    table.refuses("cast fireball", "Nobody knows")
    table("cast turn on skeletons dice=3")
    table.refuses("cast turn undead", "has acted")


def test_a_sleeper_is_helpless_and_does_not_strike(table):
    table("fight ogre hp=9", "cast sleep dice=3")
    said = table("round dice=2,6,1")
    check(said, ["Aldric attacks Ogre: 2, helpless, hit", "!defends", "!Ume attacks"])


def test_two_who_know_a_spell_must_be_told_apart(table):
    table("add Zed wizard", "fight orcs")
    table.refuses("cast sleep", "cast Ume Sleep or cast Zed Sleep")


def test_plain_rounds_spend_no_spell_or_item(table):
    table("take potion of healing", "fight troll hp=9", "auto")
    assert [who.casts_used for who in table.state.party] == [0, 0, 0]
    assert table.state.pack[0].count == 1


def test_a_level_offers_a_spell_of_its_tier(table):
    assert "Web" not in table("level ume")
    assert "may learn Web" in table("level ume")
    table("learn ume web")
    assert (table["Ume"].spells[-1], table["Ume"].spells_due) == ("Web", 1)
    table.refuses("learn ume Web", "already")


def test_without_the_extras_a_spell_is_only_logged(keep):
    keep("edit maelle spells=Sleep", "fight goblins")
    (fact,) = keep("cast sleep").facts
    assert (fact.text, fact.dice) == ("Maëlle casts Sleep.", [])


def test_the_switch_survives_a_reset_of_the_rules(tmp_path):
    lines = "new x extras=yes\nrules set luck.per_mission 2\nrules reset\nrules update\nstatus"
    assert json_lines(in_process("--json", "run", "-", input=lines))[-1]["data"]["extras"] is True


def test_a_rules_file_from_the_first_release_is_still_whole(keep, tmp_path):
    keep("rules export all.toml")
    old = tomlkit.parse((tmp_path / "all.toml").read_text(encoding="utf-8")).unwrap()
    old = {key: value for key, value in old.items() if key not in RULES.later_sections}
    del old["weapons"]["sling"], old["bestiary"]["ghoul"]["powers"]
    (tmp_path / "old.toml").write_text(tomlkit.dumps(old), encoding="utf-8")
    assert keep("rules load old.toml").data["changes"] == [
        "weapons.sling is now nothing (was ranged)"
    ]
