"""The worked examples, and the rules of a turn."""

import pytest

from keeper.games.hexdungeon.rules import spoils
from tests.games.hexdungeon.delve import Delve, rules, started


def test_example_a_wall_must_touch_a_wall():
    ring = dict.fromkeys([(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)], "floor")
    game = Delve(tiles="manual")
    game.run.tiles = list(({(0, 0): "start", (0, 1): "wall"} | ring).items())
    game.run.piles = [["wall", "floor", "loot"], ["floor"] * 9, ["end"]]
    game("e")
    assert game.tiles[1, 1] == "wall"
    assert sorted(game.run.hand.tiles) == ["floor", "loot"]
    game.refuses("attack", "Lay the drawn tiles").refuses("lay se", "not a gap")("ne")
    assert (game.tiles[2, 0], game.tiles[2, -1], game.run.turns) == ("floor", "floor", 1)


def test_example_a_small_monster():
    game = Delve(loot=["Copper"])
    monster = game.small(2)
    game("shoot / 10 15")
    assert (monster.at, monster.health, game.hero.health) == ((1, 0), 1, 10)
    game("attack / 6 12")
    assert (game.run.monsters, game.hero.copper) == ([], 12)
    assert "2 silver, 2 copper" in game.told


def test_example_a_fast_thick_skinned_fire_demon():
    game = Delve()
    demon = game.boss("Fire Demon", 4, "Fast", "Thick skin")
    game("wait / 1")
    assert (game.hero.health, demon.at) == (9, (3, 0))
    game.refuses("shoot", "Arrows cannot harm")("wait / 20")
    assert (game.hero.health, demon.at) == (9, (1, 0))
    assert game("wait / 11").hero.health == 7


def test_example_the_spoils_of_a_boss():
    game = Delve(loot=["Immunity"])
    game.boss("Fire Demon", 1).health = 1
    game("attack / 6 13")
    assert (game.hero.copper, game.hero.armor, game.hero.items) == (18, 1, ["Immunity"])
    assert spoils.coins(spoils.wealth(game.hero, rules()), rules()) == "1 gold, 3 silver, 3 copper"
    game.small(1)
    assert game("wait / 12").hero.health == 10
    assert game("wait / 13").hero.health == 9


def test_example_the_giant_spider_and_immunity():
    game = Delve("Immunity", more={(0, 1): "floor"})
    game.boss("Giant Spider", 1)
    game("wait / 1")
    assert [(m.name, m.at) for m in game.run.monsters[1:]] == [("Small Spider", (0, 1))]
    assert game("use immunity", "wait / 17 14").hero.health == 10
    assert game("wait / 17 14").hero.health == 8


def test_armor_raises_the_roll_to_15_at_most_and_stops_no_fireball():
    game = Delve()
    game.hero.armor = 3
    game.boss("Fire Demon", 1)
    assert [game(f"wait / {roll}").hero.health for roll in (14, 15, 1)] == [10, 8, 7]


def test_sight_runs_straight_past_creatures_but_not_walls_or_gaps():
    game = Delve(more={(0, 1): "wall", (0, 2): "floor", (1, 1): "floor", (2, -2): "floor"})
    game.run.tiles.append(((2, -1), "floor"))
    game.hero.frozen = True
    for q, r in (0, 2), (1, 1), (2, -2), (4, 0), (1, 0), (3, 0):
        game.small(q, r)
    for number in 1, 2, 3:
        game.refuses(f"shoot {number}", "line of sight")
    game.refuses("shoot 4", "4 tiles away")("shoot 6 hold / 11")
    assert [m.number for m in game.run.monsters] == [1, 2, 3, 4, 5]


def test_monsters_act_nearest_first_and_wait_when_blocked():
    game = Delve()
    far, near = game.small(3), game.small(2)
    game("wait / 20 20")
    assert (near.at, far.at, game.hero.health) == ((1, 0), (2, 0), 10)
    game("wait / 11 20")
    assert (far.at, game.hero.health) == ((2, 0), 9)


def test_a_turn_has_one_step_one_attack_and_one_item():
    game = Delve(*["Immunity"] * 3)
    game.boss("Moss Troll", 2)
    game.refuses("w", "wall")("e").refuses("w", "has moved")("attack hold / 6")
    game.refuses("attack", "has attacked")("use immunity / 20")
    assert (game.hero.health, game.run.turns) == (10, 1)
    game.refuses("e", "Moss Troll B1 is in the way")("use immunity").refuses("use imm", "limit")
    assert game("w wait / 5").run.turns == 2


def test_an_attack_includes_the_walk():
    game = Delve()
    game.boss("Moss Troll", 7)
    game("attack / 5 5")
    assert (game.hero.at, game.run.monsters[0].at) == ((2, 0), (5, 0))
    assert "bow" in game("attack / 11 5").told
    assert "sword" in game("attack / 6 5").told
    assert (game.hero.at, game.run.monsters[0].health) == ((3, 0), 3)


def test_a_long_walk_stops_for_a_monster_and_ends_at_the_way_out():
    game = Delve(loot=["Copper"])
    game.small(7)
    assert game("go end / 5 5").hero.at == (2, 0)
    game("shoot / 11 7", "go 16,0", "e")
    assert (game.run.outcome, game.run.score, game.run.turns) == ("won", 57, 10)


def test_at_no_health_the_run_is_lost():
    game = Delve()
    game.hero.health, game.hero.copper = 1, 9
    game.small(1)
    game.small(2)
    game("wait / 11")
    assert (game.run.outcome, game.run.score) == ("lost", 9)


def test_heroes_take_turns_and_one_escape_wins():
    game = Delve(heroes="2", more={(-1, 0): "floor"})
    game.hero.health, game.run.heroes[1].at = 1, (8, 0)
    game.small(-1)
    game("wait", "e / 11")
    assert [hero.status for hero in game.run.heroes] == ["dead", "escaped"]
    assert (game.run.outcome, game.run.score) == ("won", 50)


def test_a_long_walk_goes_on_between_the_turns_of_other_heroes():
    game = Delve(heroes="2")
    game("wait", "go end", "go end")
    assert [hero.status for hero in game.run.heroes] == ["escaped", "escaped"]


@pytest.mark.parametrize(("difficulty", "health"), [("easy", 4), ("normal", 5), ("hard", 6)])
def test_difficulty_is_the_health_of_a_boss(difficulty, health):
    assert Delve(difficulty=difficulty).boss("Fire Demon", 3).health == health


def test_a_run_opens_with_six_tiles_from_the_first_pile():
    run = started(tiles="manual").state.run
    assert [len(pile) for pile in run.piles] == [24, 30, 30]
    assert len(run.tiles) + len(run.hand.tiles) == 7


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("go 1,0", "between tiles"),
        ("go 0,2", "not laid"),
        ("go start", "there already"),
        ("go loot", "no loot"),
        ("go nowhere", "no place"),
        ("explore", "nothing left"),
        ("e 3", "one step"),
        ("attack 7", "Gremlin m1"),
        ("use health", "full health"),
        ("use teleport", "where to"),
        ("use teleport 1 end", "next to you"),
        ("use teleport e end", "nothing there"),
        ("use teleport start", "where it is now"),
        ("lay e", "no tiles"),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(line, cause):
    game = Delve("Health potion", "Teleport scroll")
    game.small(8)
    game.refuses(line, cause)
