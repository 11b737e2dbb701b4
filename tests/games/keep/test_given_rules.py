"""K1 to K15, as numbered in docs/rules.md."""

import pytest

from tests.support import facts


def test_k1_a_sheet_lists_only_exceptional_attributes(empty):
    empty("add Odo thief dex+1 con-1 str=0")
    assert empty.who("Odo")["attributes"] == {"dex": 1, "con": -1}
    assert "STR" not in empty.shown("sheet odo")


@pytest.mark.parametrize(
    ("title", "hp"), [("fighter", 3), ("myrmidon", 3), ("cleric", 2), ("thief", 2), ("wizard", 2)]
)
def test_k2_hit_points_are_fixed(empty, title, hp):
    empty(f"add Odo {title} con+1 level=6")
    assert empty.who("Odo")["max_hp"] == hp


def test_k3_bonuses_are_recorded_as_given(empty):
    empty("add Odo fighter str+1 attack=3 damage=2 dr=4 defense=1 shield")
    odo = empty.who("Odo")
    assert [odo[key] for key in ("attack", "damage", "dr", "defense")] == [3, 3, 4, 2]


@pytest.mark.parametrize(
    ("title", "lowest", "made", "missed"),
    [
        ("fighter", 4, "medium", "light"),
        ("myrmidon", 5, "medium", "light"),
        ("cleric", 5, "medium", "light"),
        ("thief", 3, "light", "none"),
    ],
)
def test_k4_armor_is_rolled(empty, title, lowest, made, missed):
    assert empty(f"add Lucky {title} dice={lowest}").data["armor"] == made
    assert empty(f"add Unlucky {title} dice={lowest - 1}").data["armor"] == missed
    assert empty(f"add Rich {title} armor=heavy dice=1").warnings == ["Spare dice, not used: 1."]


def test_k5_an_unusual_item_needs_a_roll(keep):
    assert [keep(f"gear a mirror dice={face}").data["success"] for face in (3, 4)] == [False, True]
    assert keep.who("Brenna")["weapons"] == ["greataxe"]


def test_k6_bandages(keep):
    keep("hurt aldric 3 luck=never", "hurt wren 1 luck=never", "fight goblins")
    keep.refuses("bandage aldric", "during a fight")
    keep.refuses("visit", "during a fight")
    keep("end", "bandage aldric")
    assert (keep.hp, keep.status["bandages"]) == ([1, 3, 1, 2], 2)
    keep.refuses("bandage brenna", "not hurt")
    keep("visit dice=3")
    assert (keep.hp, keep.status["bandages"]) == ([3, 3, 2, 2], 5)


def test_k7_luck(keep):
    assert keep.status["luck"] == 4
    keep("hurt maelle 2", "yes")
    assert (keep.hp, keep.status["luck"]) == ([3, 3, 2, 2], 3)
    keep("mission start One", "mission fail", "add Late cleric")
    assert keep.status["luck"] == 3
    keep("mission start Two", "mission success")
    assert keep.status["luck"] == 4


@pytest.mark.parametrize(
    ("foe", "ac", "b"), [("orc", 4, 0), ("wolf", 5, 1), ("wight", 5, 1), ("troll", 6, 2)]
)
def test_k8_a_monster_has_ac_dr_and_damage(keep, foe, ac, b):
    keep(f"fight {foe}")
    assert [keep.foes[0][key] for key in ("ac", "dr", "damage")] == [ac, b, b]


def test_k9_a_swarm_shares_a_pool_and_a_lone_monster_has_its_level(keep):
    keep("fight 30 kobolds and orcs and minotaur and ogre hp=7 and goblin dice=1,3")
    assert [foe["hp"] for foe in keep.foes] == [4, 6, 3, 7, 1]


@pytest.mark.parametrize(("face", "hits"), [(3, False), (4, True)])
def test_k10_a_hit_needs_the_ac(keep, face, hits):
    result = keep("fight ogre hp=9", f"attack aldric dice={face}")
    assert facts(result, "attack")[0].data["success"] is hits


@pytest.mark.parametrize(("face", "lost"), [(1, 0), (2, 1), (4, 1), (5, 2), (6, 2)])
def test_k11_damage_bands(keep, face, lost):
    keep("fight ogre hp=9", f"attack aldric dice=6,{face}")  # +2 damage, -1 DR
    assert keep.foes[0]["hp"] == 9 - lost


def test_k12_the_character_rolls_against_the_foes_ac(keep):
    result = keep("fight wolf", "defend target=brenna dice=5")
    assert [(f.who, len(f.dice), f.data["success"]) for f in result.facts] == [("Brenna", 1, True)]
    keep("defend target=brenna luck=never dice=4,4")  # 4 +1 -2 armor
    assert keep.hp == [3, 2, 2, 2]


@pytest.mark.parametrize(
    ("sheet", "defense"),
    [
        ("shield", 1),
        ("dex+1 shield", 2),
        ("dex-1", -1),
        ("shield weapon=polearm", 0),
        ("level=2", 0),
        ("level=3", 1),
        ("level=5", 2),
    ],
)
def test_k13_defense_bonuses(empty, sheet, defense):
    empty(f"add Odo fighter {sheet}", "fight wolf")
    assert empty("defend luck=never dice=3").facts[0].data["bonus"] == defense


def test_k14_one_defense_roll_however_many_swarms(keep):
    keep("fight 40 goblins and orcs ac=5 and kobolds ac=5 damage=1")
    rolls = facts(keep("defend 6 6 6 6"), "defense")
    assert [fact.who for fact in rolls] == ["Aldric", "Brenna", "Wren", "Maëlle"]
    assert {fact.foe for fact in rolls} == {"Kobolds"}


def test_k15_a_big_monster_attacks_twice(keep):
    rolls = facts(keep("fight owlbear and wolf", "defend 6 6 6"), "defense")
    assert [fact.foe for fact in rolls] == ["Owlbear", "Owlbear", "Wolf"]
