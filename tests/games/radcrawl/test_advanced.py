"""The advanced rules, the bot that plays by them, and crowded screens."""

import shutil

import pytest

from keeper.games.radcrawl.game import GAME
from keeper.games.radcrawl.rules import crawl, gear
from tests.games.radcrawl.arena import Arena
from tests.games.screens import screen
from tests.support import ROOT, Seat

BONES, RATS, BOSS = "Skeleton Band", "Snack-Bar Rats", "Big Turnstile"


def advanced(level="Blank", **options):
    return Arena(level, advanced=True, **options)


def wounded(arena, *hp):
    for hero, left in zip(arena.run.heroes, hp, strict=True):
        hero.hp = left
    return arena


def damage(arena):
    return gear.damage_bonus(arena.run, arena.rules, arena.heroes["B"])


def choice(arena):
    return GAME.choose(arena.run, arena.rules).command


def test_wounds_carry_to_the_next_room_less_a_rest():
    assert wounded(advanced().facing(BONES, "a8"), 0, 3, 8, 10).sweep().hp == [4, 7, 10, 10]
    assert wounded(Arena().facing(BONES, "a8"), 0, 3, 8, 10).sweep().hp == [10] * 4


def test_a_cleared_floor_heals_all_and_gives_no_damage():
    arena = wounded(advanced().facing(BOSS, "a8"), 0, 3, 8, 10).sweep()
    arena.run.level = "Blank"
    assert (arena.run.floor, arena.hp, damage(arena)) == (2, [10] * 4, 0)


def test_passing_gear_around_heals_nobody():
    arena = wounded(advanced().holding("B", "Knitting Circle"), 14, 3, 3, 3)
    assert arena("give ace knitting", "give bruna knitting").hp == [10, 3, 3, 3]


def test_every_20_fame_is_a_point_of_damage():
    arena = advanced().facing(BONES, "a8")
    arena.run.fame = 39
    assert damage(arena) == 1
    assert damage(arena.sweep()) == 2
    assert "+1 Fame (at 40, every hero gains +1 damage)" in arena.told


def test_the_later_bosses_are_bigger():
    sizes = []
    for floor in 1, 2, 3:
        arena = advanced(floor=floor)
        arena.run.door = 3
        crawl.next_room(arena.play, arena.run)
        sizes.append(arena.run.room.slots[0].hp)
    assert sizes == [30, 50, 110]


def test_standing_up_costs_a_monster_one_attack():
    assert Arena().facing(BONES, "b2")("shove b 1 / 1", "end / 20 3").hp[0] == 7
    assert not advanced().facing(BONES, "b2")("shove b 1 / 1", "end").monster(1).prone
    boss = advanced().put(B="a4").facing(BOSS, "a5")
    assert boss("shove b 1 / 1", "end / 20 3").hp[0] == 7


def test_a_skeleton_beside_a_hero_walks_around_to_flank():
    plain = Arena().put(B="d5").facing(BONES, "c5", "d6")("end / 1 1")
    assert (plain.at(1), plain.at(2)) == ("c5", "d6")
    arena = advanced().put(B="d5").facing(BONES, "c5", "d6")("end / 1 15 2")
    assert (arena.at(1), arena.at(2)) == ("d4", "d6")
    assert "Deadly Dance" in arena.told


def test_a_small_monster_tunnels_on_a_save():
    arena = advanced("Kobold Warren").facing(RATS, "a8")("end / 10 1")
    assert (arena.at(1), arena.foes) == ("b1", [3])


def test_a_small_monster_that_fails_is_hurt_and_loses_its_turn():
    arena = advanced("Kobold Warren").facing(RATS, "a8")("end / 11 2")
    assert (arena.at(1), arena.foes, arena.hp) == ("a8", [1], [10] * 4)
    assert "The room is won" in arena("end / 11 2").told


@pytest.mark.parametrize(
    ("dice", "fame", "hp", "move"),
    [("2", 0, 10, "add"), ("2", 0, 7, "fight"), ("3", 0, 10, "fight"), ("3", 40, 10, "add")],
)
def test_the_steady_bot_weighs_its_wounds_and_its_damage(dice, fame, hp, move):
    arena = wounded(advanced().deal(BONES, dice=dice), *[hp] * 4)
    arena.run.fame = fame
    assert choice(arena) == move


def test_only_the_careful_bot_steps_out_of_reach_after_attacking():
    for arena, safe in (advanced(), True), (Arena(), False):
        arena.put(W="e5").facing("Glass Doubles", "e7")
        for hero in arena.run.heroes:
            hero.acted, hero.moved = True, hero.name != "Wes"
        GAME.act(arena.play, choice(arena))
        assert arena.run.turns == 1
        assert ("defense" not in [fact.kind for fact in arena.play.facts]) == safe


def test_the_careful_bot_shoves_when_that_saves_more_than_a_hit():
    arena = advanced().put(B="a4").facing(BOSS, "a5")
    for initial in "AMW":
        arena.heroes[initial].acted = True
    assert choice(arena) == "shove Bruna 1"
    arena.monster(1).hp = 2
    assert choice(arena) == "attack Bruna 1"


def test_simulate_compares_tactics_and_says_how(tmp_path):
    with Seat(tmp_path / "game.keeper", "radcrawl") as seat:
        seat("rules set arena.floors 1")
        rows = seat.rows("simulate advanced tactics=careful,charge games=2")
        assert [row["name"].split(", ")[-1] for row in rows] == ["careful", "charge"]
        assert rows[0]["turns"] != rows[1]["turns"]
        assert seat.rows("simulate advanced games=2")[0]["turns"] == rows[0]["turns"]
        seat.refuses("simulate tactics=wild", "simple, careful or charge")
        assert "simulate door" in seat.shown("help simulate")


def test_a_campaign_of_the_first_release_plays_the_advanced_rules(tmp_path):
    path = shutil.copy(ROOT / "tests/campaigns/format-1/radcrawl.keeper", tmp_path / "old.keeper")
    with Seat(path) as seat:
        if not seat.status["outcome"]:
            seat("resign")
        assert "+1 damage at 20" in seat.shown("start advanced")


def test_a_room_of_three_challenges_fits_the_screen_throughout():
    arena = advanced("Kobold Warren", floor=3)
    arena.deal("Horde!", BONES, dice="2", reward="Time-Lock Chest")
    arena.deal("Cold Open", "Archery Line", dice="1", reward="Fussy Critics")
    arena.play.facts.clear()
    arena.deal("Ratings Week", "Buzz Saws", dice="4", reward="Team Spirit")
    door = screen(GAME, arena.play)
    assert all(words in door for words in ("Challenge 3", "Bruna", "Deadly Dance", "fight"))
    assert " a   b   c" in screen(GAME, arena.play), "with no move to tell, the room is drawn"
    GAME.act(arena.play, "fight")
    while not arena.run.outcome:
        hurt = {fact.who for fact in arena.play.facts if fact.kind in ("defense", "down")}
        told, board = screen(GAME, arena.play).split("Floor 3")
        assert all(name in told for name in hurt)
        assert " a   b   c" in board
        GAME.act(arena.play, "end")
