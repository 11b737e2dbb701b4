"""Every Level, Monster, Danger, Modifier and boss."""

import pytest

from keeper.engine.grid import SQUARES
from keeper.games.radcrawl.rules import board
from tests.games.radcrawl.arena import Arena, rules

BONES = "Skeleton Band"

# On floor 1 with a 2 rolled: how many, their HP, their range, and Bruna's defense against them.
MONSTERS = {
    BONES: (3, 5, 1, 16),
    "Furious Brawlers": (2, 8, 1, 16),
    "Archery Line": (3, 4, 5, 12),
    "Kobold Pikers": (3, 5, 2, 12),
    "Tackle Hounds": (3, 5, 1, 16),
    "Wizard Dropouts": (3, 4, 4, 10),
    "Powder Imps": (5, 3, 1, 10),
    "Tin Bouncers": (3, 7, 1, 16),
    "Talent Agents": (3, 6, 1, 14),
    "Heckling Harpies": (3, 5, 3, 14),
    "Troll Medics": (2, 8, 1, 12),
    "Puffball Choir": (2, 8, 2, 10),
    "Snack-Bar Rats": (5, 3, 1, 12),
    "Glass Doubles": (3, 6, 1, 10),
}


def alone(card, *squares, level="Blank", hp=None):
    """Bruna is on d5, far from the others."""
    return Arena(level).put(B="d5", A="a1", M="b1", W="c1").facing(card, *squares, hp=hp)


@pytest.mark.parametrize("card", rules().monsters)
def test_each_monster_spawns_closes_in_and_attacks(card):
    count, hp, within, defense = MONSTERS[card]
    arena = Arena().deal(card, dice="2" * ("d" in rules().monsters[card].number))
    assert arena("fight").foes == [hp] * count
    arena = alone(card, "d8")(f"end / {defense}")
    assert (SQUARES.distance(arena.monster(1).at, (3, 4)), arena.hp[0]) == (min(3, within), 10)
    assert arena(f"end / {defense + 1} 6").hp == [4, 10, 10, 10]


def test_skeletons_seek_the_flank_and_dance_a_hero_away():
    arena = alone(BONES, "c5", "f6")("end / 1 15 2")
    assert (arena.at(2), arena.hp[0], arena.at("B")[1]) == ("e5", 8, "8")
    assert "Deadly Dance" in arena.told


def test_a_brawler_too_far_off_only_lunges():
    arena = Arena().facing("Furious Brawlers", "d6")("a a 1 / 1 1")
    assert (arena.at(1), arena.hp) == ("d5", [10] * 4)


def test_an_archer_shoots_a_hero_in_line_who_attacks_another():
    arena = Arena().facing("Archery Line", "d6", "e6")("a a 1 / 20")
    assert not arena.monster(1).reacted
    arena = Arena().facing("Archery Line", "d6", "e6")("a a 2 / 20 17 3")
    assert arena.hp == [10, 7, 10, 10]
    assert arena.put(W="d4")("a w 2 / 20").hp == [10, 7, 10, 10]


def test_a_hound_knocks_prone_and_standing_costs_two():
    arena = alone("Tackle Hounds", "d6")("end / 20 1").refuses("m b d2", "2 after standing")
    assert not arena("m b d3").heroes["B"].prone


def test_an_imp_bursts():
    assert alone("Powder Imps", "d6", "h8")("a b 1 / 1 3 13 4").hp[0] == 6


def test_a_bouncer_has_armor_fears_sound_and_throws():
    arena = alone("Tin Bouncers", "d6").put(W="c6")("a b / 1 3", "a w / 1 2")
    assert arena.foes == [1]
    assert arena.put(W="c1")("end / 20 1").at("B") != "d5"


def test_an_agent_drains():
    assert alone("Talent Agents", "d6")("a b / 1 4", "end / 20 3").foes == [5]


def test_a_medic_heals_and_burns():
    arena = alone("Troll Medics", "d6").put(M="d2")("a m / 1 3")
    assert arena.foes == [2]
    assert arena("end / 1").foes == [4]


def test_spores_spread():
    assert alone("Puffball Choir", "d7").put(A="d4")("end / 20 1 20 2").hp == [9, 8, 10, 10]


def test_rats_trip_from_the_flank():
    assert alone("Snack-Bar Rats", "d6", "d4")("end / 20 1 1").heroes["B"].prone


def test_a_double_shatters_and_glares():
    arena = alone("Glass Doubles", "d6")("a b / 1 2 11 3")
    assert (arena.foes, arena.hp[0]) == ([2], 7)


@pytest.mark.parametrize(
    ("card", "dice", "hp"),
    [
        ("Falling Scenery", "13 2 3 16 14 10", 5),
        ("Greased Ramp", "17 4 14 10 12", 6),
        ("Stage Fright", "15 1 1 10 12 16", 8),
        ("Faulty Portal", "11 3 12 16 14", 7),
    ],
)
def test_a_danger_is_one_save_for_each_hero(card, dice, hp):
    arena = Arena().deal(card).deal(BONES, dice="1")(f"fight / {dice}")
    assert arena.hp == [hp, 10, 10, 10]
    assert arena.heroes["B"].prone == (card == "Greased Ramp")
    assert (arena.at("B") != "c1") == (card == "Faulty Portal")


@pytest.mark.parametrize(
    ("card", "tiles", "near"), [("Buzz Saws", 3, "d4"), ("Cursed Logo", 2, "f4")]
)
def test_a_hazard_lasts_the_fight_or_is_one_save_without_one(card, tiles, near):
    arena = Arena().deal(card, dice="2")
    assert len(arena.run.room.tiles) == tiles
    assert "Bruna takes 3" in arena("fight / 13 3 1 1 1").told
    assert arena.run.fame == 1
    arena = alone(BONES, "d6").lay(rules().dangers[card].terrain, near)
    assert arena("end / 13 3 1", "end / 13 1 1").hp == [6, 10, 10, 10]


def test_horde_doubles_only_its_own_slot():
    arena = Arena().deal("Horde!", "Horde!", BONES, dice="1").deal("Archery Line", dice="1")
    assert [slot.count for slot in arena.run.room.slots] == [4, 2]


def test_returning_champions():
    assert Arena().deal("Returning Champions", BONES, dice="1")("fight").foes == [7, 7]


def test_cold_open():
    arena = Arena().deal("Cold Open", BONES, dice="1")("fight")
    assert {monster.at[1] for monster in arena.run.room.monsters} == {4}


def test_ratings_week_sharpens_a_danger_or_a_monster():
    arena = Arena().deal("Ratings Week", "Stage Fright")("fight / 20 1 1 1 1 1")
    assert "Bruna takes 3" in arena.told
    arena = Arena().deal("Ratings Week", BONES, dice="1")("fight").put(B="d6")
    arena.run.room.monsters[1:], arena.monster(1).at = [], (3, 6)
    assert arena("end / 20 2").hp[0] == 7


@pytest.mark.parametrize(("floor", "hp"), [(1, 30), (2, 40), (3, 70)])
def test_boss_hp(floor, hp):
    arena = Arena(floor=floor)
    arena.run.door = 3
    assert arena.enter_room("").run.room.revealed_hp == hp


def test_big_turnstile_sweeps_twice():
    arena = alone("Big Turnstile", "d6").put(A="d4")
    assert arena("end / 17 1 15 2 17 3 1").hp == [6, 8, 10, 10]


def test_madam_encore_calls_a_skeleton_each_turn():
    arena = alone("Madam Encore", "d8")("end / 11 2 10")
    assert (arena.foes, arena.hp[0]) == ([20, 5], 8)


def test_the_undefeated_rages_at_half_hp():
    arena = alone("The Undefeated", "d6", hp=12)("end / 1 1", "a b / 1 6")
    assert arena("end / 1 1 1 15 1 1").hp[0] == 5


@pytest.mark.parametrize("seed", range(5))
def test_the_bog_is_one_patch_off_the_end_rows(seed):
    tiles = {t.at for t in Arena("Dripping Bog", seed=seed).enter_room("8").run.room.tiles}
    assert len(tiles) == 8
    assert all(0 < p[1] < 7 and tiles & set(SQUARES.around(p)) for p in tiles)


def test_the_bog_slows_and_chokes_heroes_but_not_monsters():
    row = [f"{file}{rank}" for file in "abcdefgh" for rank in (2, 7)]
    arena = Arena("Dripping Bog").lay("deep bog", *row).facing(BONES, "c8")
    assert arena.refuses("m b c5", "takes 5")("end").at(1)[1] == "5"
    arena = alone("Tackle Hounds", "d6", level="Dripping Bog")("shove b 1 / 1")
    assert arena("end / 20 1 17 4").hp[0] == 5


def test_a_monster_that_breathes_air_saves_on_ten():
    arena = alone("Tackle Hounds", "d6", level="Dripping Bog")
    arena.monster(1).tags.clear()
    assert arena("shove b 1 / 1 11 3").foes == [2]


def test_in_the_warren_humanoids_tunnel_and_beasts_do_not():
    assert Arena("Kobold Warren").facing(BONES, "a8")("end / 1").at(1) == "b1"
    assert Arena("Kobold Warren").facing("Snack-Bar Rats", "a8")("end").at(1)[1] == "4"


def test_a_small_hero_tunnels_on_a_will_check():
    arena = Arena("Kobold Warren").facing(BONES, "d7").refuses("tunnel b c8", "not small")
    arena.holding("B", "Thimble Crown").holding("A", "Thimble Crown")
    assert arena("tunnel b c8 / 14").at("B") == "c8"
    arena("tunnel a e8 / 20 3").refuses("attack ace", "stuck")
    assert (arena.at("A"), arena.hp[1]) == ("d1", 7)


def test_furnace_deck():
    assert len(Arena("Furnace Deck").enter_room("1 2").run.room.tiles) == 3
    assert Arena("Furnace Deck").deal(BONES, dice="1")("fight").foes == [6, 6]
    arena = alone(BONES, "d6", level="Furnace Deck").lay("hot coals", "d5").put(M="d2")
    assert (arena("a m / 1 2", "end / 15 2 1").foes, arena.hp[0]) == ([2], 7)


def test_frozen_rink():
    assert len(Arena("Frozen Rink").enter_room("1 2").run.room.tiles) == 7
    assert Arena("Frozen Rink").facing(BONES, "d8")("end").at(1)[1] == "4"
    arena = alone(BONES, "d6", level="Frozen Rink").lay("ice", "d5")("end / 9 1")
    assert (arena.hp[0], SQUARES.distance(arena.heroes["B"].at, (3, 4))) == (9, 1)


def test_unlit_archive():
    arena = Arena("Unlit Archive").enter_room("2")
    open_squares = board.routes(arena.run, arena.rules, arena.heroes["B"], 99).cost
    assert len(open_squares) == 64 - 4 - 3
    assert Arena("Unlit Archive").facing(BONES, "d6")("a a / 20").at("A")[1] == "3"


def test_prime_time_stage():
    assert len(Arena("Prime-Time Stage").enter_room("2").run.room.tiles) == 3
    assert len(Arena("Prime-Time Stage").deal(BONES, dice="1")("fight").foes) == 3
    arena = alone(BONES, "d6", level="Prime-Time Stage").lay("spotlight", "d5")("a b / 16 1 1")
    assert (arena.foes, arena.run.fame) == ([1], 1)
