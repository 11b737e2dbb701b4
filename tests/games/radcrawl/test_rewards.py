"""Every Reward."""

from collections import Counter

import pytest

from tests.games.radcrawl.arena import Arena, rules

BONES = "Skeleton Band"

FAME = {
    "Prize Purse": 4,
    "Gilded Trophy": 6,
    "Hometown Bus": 4,
    "Fan Club": 6,
    "Jeweled Belt": 2,
    "Thimble Crown": 2,
    "Knitting Circle": 2,
    "Stadium Wave": 2,
}
# The card, the room's count that passes its Quest, one that fails it, and the Fame.
QUESTS = [
    ("Time-Lock Chest", "rounds", 3, 4, 10),
    ("Slapstick Special", "shoves", 1, 0, 3),
    ("Team Spirit", "downs", 0, 1, 0),
    ("Showstopper Sigil", "crits", 1, 0, 0),
    ("Fussy Critics", "wounds", 2, 3, 9),
]


def revealed(name):
    return Arena().deal(BONES, dice="1", reward=name)("fight")


def won(name, *squares, **tally):
    """In the fight after the one that paid the card, against Skeletons of 20 HP."""
    arena = revealed(name)
    arena.run.room.tally |= tally
    room = arena.sweep().run.room
    room.tiles, room.slots = [], []
    return arena.facing(BONES, *squares or ["b2"], hp=20)


def test_the_deck_has_five_of_each_kind():
    cards = rules().rewards.values()
    assert list(Counter(card.kind for card in cards).values()) == [5] * 6
    assert (sum(c.instant for c in cards), sum(bool(c.quest) for c in cards)) == (5, 5)
    assert sum(bool(c.weapon or c.item or c.party) for c in cards) >= 15


@pytest.mark.parametrize(("name", "fame"), FAME.items())
def test_printed_fame(name, fame):
    assert won(name).run.fame == 1 + fame


@pytest.mark.parametrize(("name", "goal", "passes", "fails", "fame"), QUESTS)
def test_a_quest_pays_only_if_it_is_met(name, goal, passes, fails, fame):
    assert won(name, **{goal: passes}).run.fame == 1 + fame
    run = won(name, **{goal: fails}).run
    assert (run.fame, run.boons) == (1, [])


def test_the_room_counts_what_quests_ask():
    arena = Arena().facing(BONES, "c2", hp=20)("a a / 16 1 1", "shove b 1 / 1")
    arena.heroes["B"].hp = 1
    tally = arena("end / 20 1").run.room.tally
    assert tally == {"rounds": 2, "crits": 1, "shoves": 1, "wounds": 1, "downs": 1}


@pytest.mark.parametrize(
    ("name", "line", "left"),
    [
        ("Sponsored Maul", "a b / 1 12", 8),
        ("Tournament Bow", "a a / 1 8", 12),
        ("Fireworks Staff", "a m / 1 4 4", 12),
        ("Stadium Horn", "a w / 1 10", 10),
        ("Keen Charm", "a b / 13 2 2", 15),
        ("Leech Ring", "a b / 1 2", 17),
        ("Long-Arm Glyph", "a b / 1 2", 17),
        ("Showstopper Sigil", "a w / 1 2", 17),
    ],
)
def test_cards_that_add_damage(name, line, left):
    assert won(name, crits=1)(line).foes == [left]


@pytest.mark.parametrize(
    ("name", "dice", "hp"),
    [
        ("Jeweled Belt", "17 4", 7),
        ("Stunt Padding", "17 4", 8),
        ("Stunt Padding", "17 1", 9),
        ("Team Spirit", "17 4", 7),
        ("Thimble Crown", "18", 10),
        ("Underdog's Luck", "17", 10),
        ("Training Montage", "17 4", 8),
        ("Grandmother's Prayer", "17 4", 8),
        ("Knitting Circle", "17 4", 10),
        ("Second Wind", "17 4", 7),
    ],
)
def test_cards_that_keep_a_hero_up(name, dice, hp):
    assert won(name)(f"end / {dice}").hp[0] == hp


def test_thunder_rune():
    assert won("Thunder Rune", "b2", "b3", "h8")("a b 1 / 1 3").foes == [17, 18, 20]


def test_leech_ring():
    arena = won("Leech Ring", "b2", "h8")
    arena.heroes["B"].hp = arena.monster(1).hp = 1
    assert arena("a b 1 / 1 1").hp[0] == 4


def test_long_arm_glyph():
    assert won("Long-Arm Glyph", "c3")("a b / 20").at("B") == "c1"


def test_slapstick_special():
    assert won("Slapstick Special", shoves=1)("m b c6").at("B") == "c6"


def test_lighting_rig_falls():
    assert revealed("Lighting Rig Falls").foes == [3, 3]


def test_fresh_wax():
    assert [monster.prone for monster in revealed("Fresh Wax").run.room.monsters] == [True] * 2


def test_catering_arrives():
    arena = revealed("Catering Arrives")
    assert (arena.hp, arena.sweep().hp) == ([14] * 4, [10] * 4)


def test_opening_hymn():
    arena = revealed("Opening Hymn").put(B="d6")("a b 1 / 1 2")
    assert (arena.foes, arena.sweep().bonus("B", "damage")) == ([2, 5], 0)


def test_stadium_wave():
    arena = revealed("Stadium Wave").put(B="d6")
    arena.run.room.monsters[1:], arena.monster(1).at = [], (3, 6)
    assert arena("end / 18").hp == [10] * 4
