"""The advanced rules, the bot that plays by them, and crowded screens."""

import shutil

import pytest

from keeper.engine.rules import merged
from keeper.games.hexdungeon.bot import wants_out
from keeper.games.hexdungeon.game import GAME
from keeper.games.hexdungeon.rules import laying, piles
from keeper.games.hexdungeon.rules.board import Ground
from tests.games.hexdungeon.delve import Delve, rules, started
from tests.games.screens import screen
from tests.support import ROOT, Seat


def advanced(*items, **options):
    return Delve(*items, rules="advanced", **options)


def at_the_door(game):
    """Each hero is a step from End, in a room of their own."""
    for hero, at in zip(game.run.heroes, [(8, 0), (9, -1)], strict=False):
        hero.at = at
    game.run.tiles.append(((9, -1), "floor"))
    return game


def fresh_piles(seed):
    play = started(seed, rules="advanced")
    play.rules, run = rules().as_advanced, play.state.run
    run.piles, run.monsters = piles.stacked(play.rules), []
    return play, run


def test_end_comes_late_in_the_first_pile_and_before_any_boss():
    places = set()
    for seed in range(60):
        drawn = piles.draw(*fresh_piles(seed), 31)
        assert "boss" not in drawn
        places.add(drawn.index("end"))
    assert places == set(range(21, 31))


def test_no_boss_is_drawn_while_one_is_up_unless_nothing_else_is_left():
    play, run = fresh_piles(1)
    drawn = piles.draw(play, run, 87)
    assert (drawn.count("boss"), run.bosses_to_come) == (1, 3)
    piles.add_boss(run, play.rules, "Frost Hag", (40, 0), [])
    run.piles[2].append("wall")
    assert piles.draw_open(play, run) == "floor"
    assert piles.draw(play, run, 2) == ["wall", "boss"]


@pytest.mark.parametrize(("heroes", "health"), [("1", [8, 9, 10]), ("4", [16, 20, 24])])
def test_bosses_grow_with_the_party_and_with_each_one_met(heroes, health):
    game = advanced(heroes=heroes)
    assert [game.boss("Frost Hag", q).health for q in (5, 6, 7)] == health


def test_a_boss_strikes_as_it_steps_up_and_a_small_monster_does_not():
    for game, left in (advanced(), 8), (Delve(), 10):
        game.boss("Moss Troll", 2)
        assert game("wait / 11").hero.health == left
    game = advanced()
    game.small(2)
    assert game("wait / 11").hero.health == 10


@pytest.mark.parametrize(("armor", "outcome", "score"), [(0, "draw", 57), (2, "won", 307)])
def test_a_win_takes_armor_and_each_piece_earns_a_bounty(armor, outcome, score):
    game = at_the_door(advanced())
    game.hero.copper, game.hero.armor = 7, armor
    assert (game("e").run.outcome, game.run.score) == (outcome, score)


def test_the_board_says_what_leaving_is_worth():
    game = advanced()
    game.run.piles[1] = ["boss"]
    assert "To win, get 1 armor from a boss · 1 boss to come, the next with 8 health" in screen(
        GAME, game.play
    )
    game.hero.armor = 1
    assert "Leaving now wins, for 175" in screen(GAME, game.play)


def test_one_death_loses_the_run_its_bonuses_and_the_wealth_of_the_dead():
    game = at_the_door(advanced(heroes="2"))
    ash, bryn = game.run.heroes
    ash.copper, ash.armor, bryn.copper, bryn.health = 7, 1, 30, 1
    game.small(10, -1)
    game.run.tiles.append(((10, -1), "floor"))
    game("e", "wait / 20")
    assert (game.run.outcome, game.run.score) == ("lost", 32)
    assert "Wealth worth 30 copper is lost. Ash got out, but not Bryn." in game.told


def test_resigning_saves_nothing():
    game = advanced()
    game.hero.copper = 30
    assert game("resign").run.score == 0


def test_a_dead_end_opens_while_a_boss_is_to_come():
    walls = {(q, r): "wall" for q in range(-1, 11) for r in (-1, 0, 1) if r or not 0 <= q <= 9}
    for to_come, doors in (["boss"], 1), (["floor"], 0):
        game = advanced(more=walls)
        game.run.piles[1], game.play.rules = to_come, game.rules
        laying.fill(game.play, game.run)
        assert list(game.tiles.values()).count("door") == doors


def test_vaults_are_at_most_a_quarter_wall():
    for name, vault in rules().as_advanced.vaults.items():
        hexes = list(vault.hexes.values())
        assert hexes.count("wall") <= len(hexes) / 4, name


@pytest.mark.parametrize(
    ("leave", "armor", "health", "move"),
    [
        ("soon", 0, 10, "e"),
        ("trophy", 0, 10, "w"),
        ("trophy", 1, 10, "e"),
        ("judge", 1, 6, "w"),
        ("judge", 1, 5, "e"),
        ("judge", 0, 5, "w"),
        ("judge", 0, 2, "e"),
        ("last", 1, 1, "w"),
    ],
)
def test_when_the_bot_leaves(leave, armor, health, move):
    walls = {(q, r): "wall" for q in range(4, 11) for r in (-1, 1)}
    game = advanced(more=walls)
    game.hero.at, game.hero.armor, game.hero.health = (8, 0), armor, health
    game.run.piles[1] = ["boss"]
    styled = type(game.rules).checked(merged(game.rules.document(), {"bot": {"leave": leave}}))
    assert GAME.choose(game.run, styled).command == move


@pytest.mark.parametrize(("heroes", "leaves"), [("2", False), ("3", True), ("4", True)])
def test_a_large_party_leaves_after_one_boss(heroes, leaves):
    game = advanced(heroes=heroes)
    game.run.piles[1] = ["boss"]
    assert not wants_out(Ground(game.run), game.rules)
    game.hero.armor = 1
    assert wants_out(Ground(game.run), game.rules) == leaves


def test_a_hurt_hero_leaves_the_boss_to_a_fresher_one():
    game = advanced(heroes="2")
    ash, bryn = game.run.heroes
    ash.at, ash.health, bryn.at = (2, 0), 6, (4, 0)
    game.boss("Moss Troll", 3)
    assert GAME.choose(game.run, game.rules).command == "w"
    bryn.health = 6
    assert GAME.choose(game.run, game.rules).command == "attack B1"


def test_a_follower_keeps_out_of_the_scouts_way():
    floor = {(q, 0): "floor" for q in range(9)} | {(4, -1): "floor", (9, 0): "end"}
    walls = {(q, r): "wall" for q in range(-1, 11) for r in range(-2, 2)}
    game = advanced(heroes="2", more=walls | floor)
    ash, bryn = game.run.heroes
    ash.at, ash.health, bryn.at = (4, -1), 9, (6, 0)
    game.run.piles[1], game.run.loot = ["boss"], [(0, 0)]
    assert GAME.choose(game.run, game.rules).command == "wait"
    bryn.at = (2, 0)
    assert GAME.choose(game.run, game.rules).command == "sw"


def test_simulate_compares_when_to_leave(tmp_path):
    with Seat(tmp_path / "game.keeper", "hexdungeon") as table:
        soon, last = table.rows("simulate advanced leave=soon,last games=3")
        assert (soon["name"].split(", ")[-1], soon["draws"], last["draws"]) == ("soon", 3, 0)
        table.refuses("simulate leave=never", "soon, trophy, judge or last")


def test_a_campaign_of_the_first_release_plays_the_advanced_rules(tmp_path):
    path = shutil.copy(ROOT / "tests/campaigns/format-1/hexdungeon.keeper", tmp_path / "old.keeper")
    with Seat(path) as table:
        if not table.status["outcome"]:
            table("resign")
        assert "4 bosses to come" in table.shown("start advanced")


def test_a_tall_map_full_of_monsters_fits_the_screen_around_the_hero():
    floor = {(q, r): "floor" for q in range(-3, 4) for r in range(-20, 21) if (q, r) != (0, 0)}
    game = advanced("Immunity", "Speed potion", more=floor, heroes="4")
    game.boss("Fire Demon", -1, "Thick skin", "Hoarder")
    for q in range(-2, 4):
        game.small(q, 1)
        game.small(q, -1)
    for line in "wait", "wait", "wait", "wait":
        game.play.facts.clear()
        GAME.act(game.play, line)
        wounds = [fact.text for fact in game.play.facts if fact.kind == "wound"]
        shown = screen(GAME, game.play)
        assert f"@{game.run.hero.name[0]}" in next(r for r in shown.splitlines() if r[:3] == "  0")
    assert wounds and wounds[-1] in shown
    assert "For all of it: log" in shown
    assert "needs 11 to hit you" in shown
