"""Each boss, trait and loot card. The worked examples have the Fire Demon, Fast and Thick skin."""

import pytest

from tests.games.hexdungeon.delve import Delve, rules

BEND = {(1, 1): "floor"}
"""Two steps from Start, and out of its sight."""


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        *[("Fire Demon", 2), ("Moss Troll", 2), ("Hollow Knight", 2)],
        *[("Giant Spider", 1), ("Frost Hag", 1), ("Magpie King", 1)],
    ],
)
def test_each_boss_hits_on_11_for_its_damage(name, damage):
    game = Delve()
    game.boss(name, 1)
    assert game("wait / 10", "wait / 11").hero.health == 10 - damage


def test_the_fire_demon_burns_only_the_closest_hero_in_sight():
    game = Delve(heroes="2")
    game.boss("Fire Demon", 8)
    assert [hero.health for hero in game("wait", "wait / 1").run.heroes] == [10, 9]
    game = Delve(more=BEND)
    game.boss("Fire Demon", 1, r=1)
    assert game("wait / 1").hero.health == 10


def test_the_giant_spider_needs_room_for_its_young():
    game = Delve()
    game.boss("Giant Spider", 1)
    game.small(2)
    assert len(game("wait / 1 5").run.monsters) == 2


def test_the_moss_troll_mends_up_to_its_full_health():
    game = Delve()
    troll = game.boss("Moss Troll", 1)
    troll.health = 2
    assert [game("wait / 1") and troll.health for _ in range(2)] == [4, 5]


def test_the_frost_hag_freezes_for_one_turn():
    game = Delve("Speed potion")
    game.boss("Frost Hag", 8)
    game("wait / 1").refuses("e", "frozen").refuses("use speed", "cannot walk")
    assert game("wait / 2", "e / 2").hero.at == (1, 0)


def test_the_hollow_knight_appears_beside_a_hero():
    game = Delve()
    knight = game.boss("Hollow Knight", 8)
    game("wait / 1")
    assert (knight.at, game.hero.health) == ((1, 0), 10)


def test_the_magpie_king_steals_what_there_is():
    game = Delve()
    game.hero.copper = 30
    game.boss("Magpie King", 8)
    assert [game("wait / 1").hero.copper for _ in range(2)] == [5, 0]


def test_fast_matters_only_on_a_20_and_stops_beside_the_hero():
    game = Delve()
    boss = game.boss("Moss Troll", 5, "Fast")
    assert [game(f"wait / {roll}") and boss.at[0] for roll in (19, 20, 20)] == [4, 2, 1]
    assert game.hero.health == 10


def test_thick_skin_is_no_help_against_a_sword():
    game = Delve()
    boss = game.boss("Moss Troll", 1, "Thick skin")
    game.refuses("shoot", "Arrows")("attack / 6 2")
    assert boss.health == 4


def test_fireproof_refuses_the_scroll():
    game = Delve("Fireball scroll")
    game.boss("Moss Troll", 1, "Fireproof")
    assert game.refuses("use fire 1", "Fire cannot harm").hero.items == ["Fireball scroll"]


def test_brutal_adds_damage_on_a_20():
    game = Delve()
    game.boss("Giant Spider", 1, "Brutal")
    assert [game(f"wait / {roll}").hero.health for roll in (19, 20)] == [9, 7]


def test_hulking_takes_seven_hits():
    game = Delve()
    game.boss("Moss Troll", 1, "Hulking")
    assert game(*["attack / 6 2"] * 6).run.monsters
    assert not game("attack / 6 1").run.monsters


def test_keen_hits_on_9():
    game = Delve()
    game.boss("Giant Spider", 1, "Keen")
    assert [game(f"wait / {roll}").hero.health for roll in (8, 9)] == [10, 9]


def test_plated_makes_the_sword_need_9():
    game = Delve()
    boss = game.boss("Giant Spider", 1, "Plated")
    assert [game(f"attack / {roll} 2") and boss.health for roll in (8, 9)] == [5, 4]


def test_a_hoarder_drops_three_cards():
    game = Delve(loot=["Immunity"] * 4)
    game.boss("Giant Spider", 1, "Hoarder").health = 1
    assert game("attack / 6 1").hero.items == ["Immunity"] * 3


def test_the_loot_deck_has_24_cards():
    assert [card.count for card in rules().loot.values()] == [8, 6, 3, 2, 2, 3]


def test_a_loot_tile_pays_once_and_discards_come_back():
    game = Delve(loot=["Copper"])
    game.run.loot = [(1, 0), (2, 0)]
    assert game("e / 20", "w", "e", "e / 3").hero.copper == 23


def test_a_health_potion_gives_1():
    game = Delve("Health potion")
    game.hero.health = 5
    game("use health")
    assert (game.hero.health, game.hero.items, game.run.turns) == (6, [], 0)


def test_a_speed_potion_makes_the_move_three_steps():
    game = Delve("Speed potion")
    game("e hold", "use speed", "e", "e")
    assert (game.hero.at, game.run.turns) == ((3, 0), 1)
    assert game("e").run.turns == 2


def test_immunity_stops_a_fireball_too():
    game = Delve("Immunity")
    game.boss("Fire Demon", 8)
    assert game("use immunity", "wait / 1").hero.health == 10


def test_a_fireball_always_hits_at_any_range_and_is_not_the_attack():
    game = Delve("Fireball scroll", more=BEND)
    boss = game.boss("Fire Demon", 8)
    game.small(1, 1)
    game.refuses("use fire 2", "line of sight")("use fire")
    assert (boss.health, game.run.turn.attacked) == (4, False)


def test_teleporting_to_end_wins():
    assert Delve("Teleport scroll")("use teleport end").run.outcome == "won"


def test_a_teleported_monster_lands_on_the_nearest_free_tile():
    game = Delve("Teleport scroll", more={(6, 0): "teleport"})
    near, _ = game.small(1), game.small(6)
    game("use teleport e to t1")
    assert near.at in [(5, 0), (7, 0)]


def test_loot_and_friends_can_be_teleported():
    game = Delve("Teleport scroll", "Teleport scroll", heroes="2", more={(6, 0): "teleport"})
    game.run.loot = [(1, 0)]
    assert game("use teleport loot t1").run.loot == [(6, 0)]
    game("wait", "wait", "use teleport bryn end")
    assert (game.run.heroes[1].status, game.run.outcome) == ("escaped", None)
