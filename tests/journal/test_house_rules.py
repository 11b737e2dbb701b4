import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from keeper import games
from tests.support import Seat


def value(seat, key):
    return seat.rows(f"rules {key}")[0]["value"]


@pytest.mark.parametrize(
    ("typed", "key", "expected"),
    [
        ("bandages.heal 2", "bandages.heal", 2),
        ("bandages.heal=2", "bandages.heal", 2),
        ("per_visit 2", "bandages.per_visit", "2"),
        ("DEFENCE.shield +2", "defense.shield", 2),
        ("damage.bands 2, 4, 6", "damage.bands", [2, 4, 6]),
        ("classes.thief.attack [1, 2]", "classes.thief.attack", [1, 2]),
        ("hp.add_con yes", "hp.add_con", True),
        ("weapons.javelin ranged", "weapons.javelin", "ranged"),
    ],
)
def test_setting_a_rule(empty, typed, key, expected):
    empty(f"rules set {typed}")
    empty.restart()
    assert value(empty, key) == expected


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("bandages.heal lots", ["bandages.heal", "whole number"]),
        ("damage.bands 6,3", ["low to high"]),
        ("hp.at_zero gone", ["hp.at_zero", "'down' or 'dead'"]),
        ("foes.swarm_pool d", ["foes.swarm_pool", "not a roll"]),
        ("bandges.heal 2", ["Did you mean bandages"]),
        ("classes.fighter.armor_made plate", ["armor_made", "heavy"]),
        ("bandages.heal", ["key and a value"]),
    ],
)
def test_a_mistake_names_the_key_and_what_was_expected(empty, typed, words):
    empty.refuses(f"rules set {typed}", *words)


def test_a_house_rule_changes_play_from_now_on_and_can_be_undone(keep):
    keep("fight ogre hp=9", "attack aldric dice=6,1")
    past = keep.rows("log")
    keep("rules set damage.bands 1,2,3", "attack brenna dice=6,2")
    assert keep.foes[0]["hp"] == 6
    assert keep.rows("log")[: len(past)] == past
    assert "house rule; was 3, 6" in keep.shown("rules")
    keep("undo 2")
    assert value(keep, "bands") == [3, 6]


def test_hit_points_follow_the_rules_and_reset_takes_them_back(keep):
    keep("hurt aldric 1 luck=never", "rules set classes.fighter.hp 5", "rules set bandages.heal 2")
    assert keep.hp == [4, 5, 2, 2]
    keep("rules reset classes.fighter")
    assert (keep.hp, value(keep, "bandages.heal")) == ([3, 3, 2, 2], 2)
    keep("rules reset")
    assert value(keep, "bandages.heal") == 1


def test_a_class_in_use_cannot_be_taken_away(keep):
    keep("rules set armor.bronze 2", "edit aldric armor=bronze")
    keep.refuses("rules reset", "Aldric wears it")


def test_export_edit_and_load(keep, tmp_path):
    keep("rules set weapons.javelin ranged", "rules set bandages.heal 2", "rules export r.toml")
    text = (tmp_path / "r.toml").read_text(encoding="utf-8")
    assert "# Hit points that one bandage restores.\nheal = 2\n" in text
    assert keep("rules load r.toml").data["changes"] == []
    edited = text.replace("heal = 2", "heal = 3", 1).replace('javelin = "ranged"\n', "")
    (tmp_path / "r.toml").write_text(edited, encoding="utf-16", newline="\r\n")
    assert len(keep("rules load r.toml").data["changes"]) == 2
    assert (value(keep, "bandages.heal"), keep("undo").data["lines"]) == (3, ["rules load r.toml"])


def test_a_file_with_one_section_changes_only_that(keep, tmp_path):
    (tmp_path / "r.toml").write_text("[luck]\nper_mission = 2")
    assert keep("rules load r.toml").data["changes"] == ["luck.per_mission is now 2 (was 1)"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[luck]\nper_mission = "two"', ["luck.per_mission", "whole number"]),
        ("[luck]\nper_mision = 2", ["luck.per_mision"]),
        ("[classes.ranger]\nhp = 3", ["classes.ranger.attack is missing"]),
        ("[luck]\nper_mission 2", ["line 2", "per_mission 2"]),
        ("", ["no rules"]),
    ],
)
def test_a_mistake_in_a_file(keep, tmp_path, text, words):
    (tmp_path / "r.toml").write_text(text)
    keep.refuses("rules load r.toml", *words)


def test_a_monster_has_one_home(keep):
    def hp():
        return keep.rows("bestiary ogre")[0]["hp"], keep.rows("rules bestiary.ogre.hp")[0]["value"]

    keep("bestiary edit ogre hp=4")
    assert hp() == (4, 4)
    keep("rules set bestiary.ogre.hp 7")
    assert hp() == (7, 7)
    keep("bestiary add lurker level=1", 'rules set bestiary.lurker {level = 3, kind = "big"}')
    assert keep.rows("bestiary lurker")[0]["level"] == 3


def test_a_removed_entry_does_not_come_back_from_the_installed_rules(keep, tmp_path):
    keep("rules export rules.toml")
    text = (tmp_path / "rules.toml").read_text(encoding="utf-8")
    (tmp_path / "rules.toml").write_text(text.replace('club = "melee"\n', ""), encoding="utf-8")
    keep("rules load rules.toml", "rules update")
    keep.refuses("rules weapons.club", "no rule")


def test_a_changed_default_is_not_called_a_house_rule(keep):
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute("UPDATE records SET data = json_set(data, '$.bandages.heal', 5) WHERE id = 1")
    shown = keep.shown("rules")
    assert "house rule" not in shown
    assert "rules update" in shown
    assert "(house rule; was 5)" in keep.shown("rules set bandages.heal 1", "rules bandages.heal")


def test_every_game_exports_rules_that_load_after_a_house_rule(tmp_path):
    for name in games.NAMES:
        with Seat(tmp_path / f"{name}.keeper", name) as seat:
            seat("rules set oracle.twist_on 2 3", f"rules export {name}.toml")
            assert seat(f"rules load {name}.toml").data["changes"] == []


@pytest.mark.parametrize(
    ("toml", "meant"),
    [
        ('[conditions.poisoned]\nshake_off = "STR"', "str"),
        ('[spells.Sleep]\ncondition = "aslep"', "asleep"),
        ('[spells.Sleep]\nclasses = ["wizzard"]', "wizard"),
    ],
)
def test_a_slip_in_an_effect_is_named(empty, tmp_path, toml, meant):
    (tmp_path / "mine.toml").write_text(toml, encoding="utf-8")
    empty.refuses("rules load mine.toml", f"Did you mean {meant}")


def test_rules_copied_from_a_web_page(empty):
    Path("mine.toml").write_text("```toml\n[foes]\nbig_attacks =\xa03\n```\n", encoding="utf-8")
    assert empty("rules load mine.toml").data["changes"] == ["foes.big_attacks is now 3 (was 2)"]
