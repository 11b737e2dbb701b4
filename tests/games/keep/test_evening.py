from tests.support import script


def test_the_worked_evening(empty):
    after = {}
    for line in script("evening.txt"):
        result = empty(line)
        after[line] = empty.status
        assert not result.warnings

    columns = ("name", "hp", "armor", "attack", "damage", "dr", "defense")
    start = after["add Maëlle elf wizard"]
    assert [tuple(who[column] for column in columns) for who in start["party"]] == [
        ("Aldric", 3, "light", 1, 2, 1, 1),
        ("Brenna", 3, "medium", 1, 2, 2, 0),
        ("Wren", 2, "light", 1, 0, 1, 1),
        ("Maëlle", 2, "none", 0, 0, 0, 0),
    ]
    assert (start["luck"], start["bandages"]) == (4, 3)
    assert after["attack dice=3,4,1,5,2,3"]["fight"]["foes"][0]["hp"] == 3
    assert [who["hp"] for who in after["attack dice=6,1,4,5"]["party"]] == [3, 3, 1, 2]
    assert after["bandage wren"]["bandages"] == 2
    assert after["attack dice=4,5,6,6"]["luck"] == 2
    assert (empty.status["luck"], empty.status["bandages"]) == (3, 4)
    assert result.data["spent"] == 1
    columns = ("id", "foes", "outcome", "rounds", "hp_lost", "luck_spent")
    assert [tuple(row[column] for column in columns) for row in empty.rows("fights")] == [
        (1, "Goblins", "won", 2, 1, 1),
        (2, "Ogre", "won", 2, 0, 1),
    ]


def test_a_round_shows_its_arithmetic(keep):
    assert keep.shown("fight goblins hp=5", "defend dice=3,2,1,4,4,5") == (
        "Round 1: defending against Goblins\n"
        "  Aldric  3 +1 shield = 4 vs AC 4  defends\n"
        "  Brenna  2 vs AC 4                hit      4 -2 armor = 2  glancing blow\n"
        "  Wren    natural 1                hit      5 -1 armor = 4  1 hp\n"
        "  Maëlle  4 vs AC 4                defends\n"
    )
    assert keep("status").question.text == (
        "Spend 1 of 4 Luck to spare Wren (2 hp, would drop to 1)?"
    )
