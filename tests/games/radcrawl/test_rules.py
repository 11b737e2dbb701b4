"""The worked examples, and the rules that belong to no one card."""

import pytest

from keeper.games.radcrawl.rules import crawl
from tests.games.radcrawl.arena import Arena

BONES, BRAWLERS, ARCHERS = "Skeleton Band", "Furious Brawlers", "Archery Line"


@pytest.mark.parametrize(
    ("card", "dice", "left"), [(BONES, "17", 5), (BONES, "9 4", 1), (BRAWLERS, "16 3 5", None)]
)
def test_example_1_miss_hit_and_crit(card, dice, left):
    arena = Arena().facing(card, "c2", "h8")(f"attack bruna 1 / {dice}")
    assert arena.foes[:-1] == [left] * bool(left)
    assert arena.hp == [10] * 4


def test_example_2_horde_passes_over_a_danger():
    arena = Arena(floor=2).deal("Horde!", "Stage Fright", BONES, dice="3")
    [slot] = arena.run.room.slots
    assert (slot.cards, slot.count) == (["Horde!", BONES], 10)
    assert "Stage Fright" in arena.run.challenges.discards
    assert len(arena("fight").foes) == 10


@pytest.mark.parametrize(("dice", "hp"), [("7", 10), ("8 5", 5)])
def test_example_3_bog_halves_agility(dice, hp):
    arena = Arena("Dripping Bog").facing(ARCHERS, "e8").put(M="e4").lay("deep bog", "e4")
    assert arena(f"end / {dice}").heroes["M"].hp == hp


def test_example_4_a_brawler_reacts_once_a_round():
    arena = Arena().facing(BRAWLERS, "d6").put(A="d4")("attack ace 1 / 5 3 15 2")
    assert (arena.foes, arena.at(1), arena.heroes["A"].hp) == ([5], "d5", 8)
    assert arena("attack mona 1 / 5 1").foes == [4]


@pytest.mark.parametrize(("modifiers", "count"), [((), 5), (("Horde!",), 9)])
def test_example_5_native_kobolds(modifiers, count):
    arena = Arena("Kobold Warren").deal(*modifiers, "Kobold Pikers", dice="2")
    assert len(arena("fight").foes) == count


def test_a_crit_doubles_dice_but_not_the_floor_bonus():
    assert Arena(floor=3).facing(BONES, "c2", hp=20)("a b / 16 1 1").foes == [16]


def test_a_room_holds_three_challenges_and_24_monsters_with_archers_at_the_back():
    arena = Arena(floor=3).deal("Horde!", BONES, dice="4").deal(ARCHERS, dice="4")
    arena.deal("Kobold Pikers", dice="4").refuses("add", "at most 3")("fight")
    assert len({monster.at for monster in arena.run.room.monsters}) == 24
    assert {m.at[1] for m in arena.run.room.monsters if m.name == "Archer"} == {7}
    arena.refuses("add", "has begun")


@pytest.mark.parametrize(("slots", "fame"), [(1, 2), (2, 6), (3, 12)])
def test_fame_grows_with_the_challenges(slots, fame):
    arena = Arena(floor=2)
    for _ in range(slots):
        arena.deal(BONES, dice="1")
    assert arena("fight").sweep().run.fame == fame


def test_a_turn_is_one_move_and_one_action_in_either_order():
    arena = Arena().facing(BONES, "d6")
    arena.refuses("move b c6", "takes 5 movement").refuses("move b d1", "taken")
    arena.refuses("move b z9", "not a square").refuses("attack 7", "no monster")
    arena("attack ace d6 / 20", "move ace a1").refuses("attack ace", "has acted")
    arena.refuses("move ace a2", "has moved")("move b c2").refuses("a b 1", "moved already")


def test_an_attack_walks_to_the_longest_range_and_spends_the_move():
    arena = Arena().facing(BONES, "e8")("attack mona / 20")
    assert arena.at("M")[1] == "4"
    arena.refuses("move mona a1", "has moved").refuses("attack bruna", "cannot get close")


def test_the_round_ends_once_everyone_is_done():
    arena = Arena().facing(BONES, "d8")
    for hero in arena.run.heroes:
        hero.acted = True
    arena("m b a1", "m a b1", "m m c1", "m w d1")
    assert (arena.run.turns, arena.at(1)[1]) == (1, "5")


def test_a_monster_picks_the_nearest_hero_and_then_the_weakest():
    arena = Arena().facing(BONES, "d2")
    arena.heroes["M"].hp = 3
    assert arena("end / 20 2").hp == [10, 10, 1, 10]


def test_a_shoved_monster_spends_two_movement_to_stand():
    arena = Arena().facing(BONES, "c2")("shove b 1 / 16").refuses("shove a 1", "already")
    assert arena.put(B="c6", A="d6", M="e6", W="f6")("end").at(1)[1] == "3"


def test_the_downed_come_back_and_a_defeat_halves_fame():
    arena = Arena().facing(BONES, "a2")
    arena.heroes["B"].hp = 1
    arena("end / 20 1").refuses("move b c2", "is down")
    assert arena.sweep().hp == [10] * 4
    arena = Arena().facing(BONES, "c2")
    arena.run.fame = 7
    for hero, hp in zip(arena.run.heroes, (1, 0, 0, 0), strict=True):
        hero.hp = hp
    assert (arena("end / 20 1").run.outcome, arena.run.score) == ("lost", 3)


def test_twelve_rooms_and_three_bosses_win():
    arena, seen = Arena(), []
    arena.run.door = 0
    crawl.next_room(arena.play, arena.run)
    while not arena.run.outcome:
        seen.append((arena.run.level, arena.run.room.slots[0].card))
        arena.sweep()
    assert [card for _, card in seen[3::4]] == list(arena.rules.bosses)
    assert (len(seen), arena.run.outcome, arena.run.score) == (12, "won", (4 + 5) * 6)


def test_build_ranks_stats_and_picks_a_weapon():
    arena = Arena()("build bruna magic will weapon=wand")
    assert arena.heroes["B"].stats == {"Magic": 16, "Will": 14, "Brawn": 12, "Agility": 10}
    assert arena.heroes["B"].weapon == "Cracked Wand"
    arena.facing(BONES, "a8").sweep().refuses("build bruna will", "first fight")


def test_a_hero_holds_one_weapon_and_two_items():
    arena = Arena().holding("B", "Keen Charm").holding("B", "Leech Ring")
    arena.holding("A", "Thunder Rune").refuses("give bruna thunder", "drop=")
    arena("give bruna thunder drop=keen", "give wes keen", "give bruna sling")
    assert [hero.items for hero in arena.run.heroes] == [
        ["Leech Ring", "Thunder Rune"],
        [],
        [],
        ["Keen Charm"],
    ]
    assert arena.heroes["A"].weapon == "Dented Club"
    arena.refuses("give wes keen", "already")


def test_attack_all_stays_on_the_named_monster_until_it_dies():
    arena = Arena().facing(BONES, "d3", "e3")
    arena.monster(1).hp = 4
    assert arena("attack all 2 / 1 3 1 2 1 1 20").foes == [3]


def test_attack_all_brings_up_those_who_cannot_reach():
    arena = Arena().facing(BONES, "d8")("attack all / 20 20")
    assert [arena.at(initial)[1] for initial in "BW"] == ["5", "5"]
    arena.refuses("attack all", "Type end")
