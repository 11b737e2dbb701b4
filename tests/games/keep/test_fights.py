import pytest

from tests.support import facts


@pytest.mark.parametrize(
    ("typed", "foes"),
    [
        ("gob", [("Goblins", "swarm")]),
        ("8 goblins", [("Goblins", "swarm")]),
        ("a goblin", [("Goblin", "single")]),
        ("giant rats", [("Giant rats", "swarm")]),
        ("2 goblins single", [("Goblin A", "single"), ("Goblin B", "single")]),
        ("2 wolves", [("Wolf A", "single"), ("Wolf B", "single")]),
        (
            "orcs, a wolf, and kobolds",
            [("Orcs", "swarm"), ("Wolf", "single"), ("Kobolds", "swarm")],
        ),
        ("wolves swarm", [("Wolves", "swarm")]),
        ("lizardfolk", [("Lizardfolk", "single")]),
        ("ogre single and wight big", [("Ogre", "single"), ("Wight", "big")]),
        ("mudlings level=0", [("Mudlings", "swarm")]),
        ("2 mudlings level=1", [("Mudling A", "single"), ("Mudling B", "single")]),
        ("Xerxes level=3", [("Xerxes", "single")]),
        ("gob ac=6", [("Gob", "single")]),
        ('"Salt and Pepper" level=1', [("Salt and Pepper", "single")]),
    ],
)
def test_naming_foes(keep, typed, foes):
    keep(f"fight {typed}")
    assert [(foe["name"], foe["kind"]) for foe in keep.foes] == foes


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fight gobblins", "Did you mean goblin"),
        ("fight mudling", "level= or ac="),
        ("fight bugbears", "How many"),
        ("fight ogre hp=0", "from 1"),
        ("fight 51 wolves", "at most 50"),
        ("fight 30 wolves and 30 bears", "at most 50"),
        ("fight ogre and", "Name the foe"),
        ("attack", "no fight"),
        ("flee", "no fight"),
    ],
)
def test_refused_fights(keep, line, cause):
    keep.refuses(line, cause)


def test_a_fight_needs_someone_to_fight_it(empty):
    empty.refuses("fight ogre", "no party")


def test_reinforcements_join_the_same_fight(keep):
    keep("fight wolf", "fight wolf and goblins")
    assert [foe["name"] for foe in keep.foes] == ["Wolf", "Wolf B", "Goblins"]
    keep("end parley")
    assert [(row["foes"], row["outcome"]) for row in keep.rows("fights")] == [
        ("2 Wolves, Goblins", "parley")
    ]


def test_naturals_beat_bonuses_but_not_on_the_damage_die(keep):
    keep("fight wall ac=20 dr=9 hp=5")
    assert keep("attack aldric bonus=30 dice=1").facts[0].data["success"] is False
    hit = keep("attack brenna dice=6,6").facts[0].data
    assert (hit["success"], hit["hp"]) == (True, 0)


def test_each_character_acts_once_a_round(keep):
    keep("fight ogre hp=9", "attack wren 1", "cast maelle Sleep")
    keep.refuses("attack wren", "again")
    assert len(keep("attack wren again 1").facts) == 1
    result = keep("round 1 1 6 6")
    assert [fact.who for fact in facts(result, "attack")] == ["Aldric", "Brenna"]
    assert keep.status["fight"]["round"] == 2
    keep("attack 1 1 1 1")
    keep.refuses("attack", "Everyone has acted")


def test_attackers_move_on_when_their_foe_falls_and_spare_damage_is_lost(keep):
    result = keep("fight 2 bugbears and ogre", "attack bugbear b dice=6,6,6,6,1,1")
    assert [fact.data["name"] for fact in result.facts][:3] == ["Bugbear B", "Bugbear A", "Ogre"]
    assert [foe["hp"] for foe in keep.foes] == [0, 0, 2]


@pytest.mark.parametrize(
    "line", ["attack wren bugbear a", "r bugbear a", "defend bugbear a", "hurt bug a 1"]
)
def test_naming_a_beaten_foe_is_refused(keep, line):
    keep("fight 2 bugbears", "hurt bugbear a 1")
    keep.refuses(line, "Bugbear A is beaten")
    assert keep("attack a bugbear 1").facts[0].data["name"] == "Bugbear B"


def test_a_handful_never_gives_a_damage_die(keep):
    result = keep("fight ogre hp=99", "attack 6 1 6 1")
    assert [(f.dice[0].face, f.dice[0].typed) for f in result.facts] == [
        (6, True),
        (1, True),
        (6, True),
        (1, True),
    ]
    assert not result.facts[0].dice[1].typed


def test_an_impossible_die_is_refused_before_any_question(keep):
    keep("fight ogre")
    keep.refuses("defend target=maelle dice=1,6,7", "cannot show")


def test_with_uses_another_weapon_for_one_attack(keep):
    keep("edit wren weapon=bow,dagger", "fight ogre hp=9")
    keep.refuses("attack wren with=axe", "bow or dagger")
    assert keep("attack wren with=dag 1").facts[0].data["bonus"] == 0
    assert keep("attack wren again 1").facts[0].data["bonus"] == 1


def test_defend_outside_a_fight_is_an_ambush(keep):
    keep("defend 2 wolves 6 6")
    assert (keep.status["fight"]["round"], len(keep.foes)) == (2, 2)
    assert len(keep("defend wolf b 6").facts) == 1
    assert len(keep("defend wolves 6 6").facts) == 2


def test_targets_repeat_and_a_downed_one_is_replaced(keep):
    keep("fight 3 wolves")
    rolls = facts(keep("defend target=maelle luck=never dice=1,6,6,6"), "defense")
    assert rolls[0].who == "Maëlle"
    assert "Maëlle" not in [fact.who for fact in rolls[1:]]


@pytest.mark.parametrize(
    ("policy", "hp", "luck"),
    [("save", [3, 3, 1, 2], 3), ("always", [3, 3, 2, 2], 2), ("never", [3, 3, 1, 0], 4)],
)
def test_luck_policies(keep, policy, hp, luck):
    result = keep(f"set luck {policy}", "fight goblins", "defend dice=6,6,1,1,5,6")
    assert (result.question, keep.hp, keep.status["luck"]) == (None, hp, luck)


def test_luck_is_not_offered_for_a_glance_or_from_an_empty_pool(keep):
    assert keep("fight goblins", "defend dice=1,1,1,1,1,1,1,1").question is None
    assert keep("edit party luck=0", "defend dice=6,6,6,1,6").question is None


def test_a_lost_fight_counts_only_hit_points_that_were_there(empty):
    empty("add Odo wizard hp=1/2", "defend troll luck=never dice=1,6")
    (row,) = empty.rows("fights")
    assert (row["outcome"], row["hp_lost"], row["rounds"], empty.hp) == ("lost", 1, 1, [0])
    empty.refuses("fight ogre", "Nobody can fight")


def test_death_by_house_rule(keep):
    keep("rules set hp.at_zero dead", "fight goblins", "defend luck=never dice=6,6,1,1,6,6")
    assert [who["name"] for who in keep.status["party"]] == ["Aldric", "Brenna", "Wren"]
    assert "is dead" in keep.shown("sheet maelle")


def test_fleeing_gives_the_foes_a_last_turn(keep):
    keep("fight wolf", "flee target=wren luck=never dice=1,4")
    assert (keep.rows("fights")[0]["outcome"], keep.hp) == ("fled", [3, 3, 1, 2])


def test_hurting_the_last_foe_wins(keep):
    keep("fight ogre", "hurt ogre 5 a fireball")
    assert keep.rows("fights")[0]["outcome"] == "won"


def test_auto_fights_to_the_end_without_asking(keep):
    result = keep("fight troll hp=9", "auto")
    assert (result.question, result.facts[-1].kind) == (None, "fight_end")


def test_auto_stops_at_a_stalemate(keep):
    result = keep("fight statue ac=4 dr=20 damage=-9", "auto")
    assert result.data["stalemate"]
    assert keep.status["fight"]["round"] == 1


def test_the_benched_sit_out(keep):
    result = keep("bench aldric", "fight goblins hp=9", "round 1 1 1 6 6 6")
    assert "Aldric" not in {fact.who for fact in result.facts}
    keep.refuses("attack aldric", "benched")


def test_the_bestiary_keeps_the_players_figures(keep):
    keep("bestiary add bog lurker big level=2 ac=6", "bestiary edit ogre hp=5")
    keep.restart()
    keep("fight lurker and ogre")
    assert [(f["kind"], f["hp"], f["ac"], f["dr"]) for f in keep.foes] == [
        ("big", 2, 6, 1),
        ("big", 5, 5, 1),
    ]
    keep.refuses("bestiary add Bog Lurker level=1", "bestiary edit")
    keep("undo 3")
    keep.refuses("fight lurker", "not in the bestiary")


def test_every_shipped_monster_can_be_fought(keep):
    rows = keep.rows("bestiary")
    assert len(rows) >= 50
    for row in rows:
        keep(f"fight {row['name']}")
        assert (keep.foes[0]["name"], keep.foes[0]["ac"]) == (row["name"], row["ac"])
        assert row["about"]
        keep("undo")
