"""Playing with a book open: its coins and damage, and what the notebook keeps of an evening."""

import pytest

from tests.games.keep.table import ALDRIC, Table
from tests.support import facts


def test_small_change_is_kept_and_adds_up(keep):
    keep("gold +203 cp", "take 31 sp", "take 1 pp and 3 ep", "buy rope for 7 cp")
    assert (keep.status["gold"], keep.status["copper"]) == (11, 56)
    keep("take 44 cp")
    assert (keep.status["gold"], keep.status["copper"]) == (12, 0)
    assert keep("verify").data["sound"]
    keep("rules set coins.sp 5", "take 20 sp")
    assert keep.status["gold"] == 13


def test_gems_of_two_values_keep_them(keep):
    keep("at Cave A", "take 3 gems worth 50 gp each", "take a gem worth 100 gp")
    rows = [(row["count"], row["value"], row["place"]) for row in keep.rows("items")]
    assert rows == [(3, 50, "Cave A"), (1, 100, "Cave A")]
    assert keep("sell all gems").data["gold"] == 250


@pytest.mark.parametrize(("face", "hp"), [(1, 3), (3, 3), (4, 2), (6, 2)])
def test_a_books_damage_goes_through_armor_and_the_bands(face, hp):
    assert Table(ALDRIC, f"hurt aldric 1d6 damage dice={face}")["Aldric"].hp == hp


def test_luck_can_spare_a_books_damage_and_plain_dice_are_shown(keep):
    assert "would drop to 1" in keep("hurt aldric 2d6 damage dice=6,6").question.text
    assert keep("yes", "status").data["luck"] == 3 and keep.hp[0] == 3
    assert keep("hurt aldric d3 dice=2").question.text.startswith("d3: 2. Spend")


def test_a_magic_shield_adds_up(keep):
    keep("take shield +1 for aldric", "fight ogre")
    assert "3 +1 shield +1 magic = 5" in keep.shown("defend target=aldric dice=3,3")
    assert "3 +1 shield +1 magic shield = 5" in keep.rows("log 1")[0]["text"]


def test_one_of_the_party_turns_on_it(keep):
    keep("add Brother Crane cleric", "fight crane level=3")
    assert [(foe["name"], foe["level"]) for foe in keep.foes] == [("Brother Crane", 3)]
    assert len(keep.status["party"]) == 4 and keep("verify").data["sound"]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["fight ogre", "hurt ogre 2", "attack ogre"], "second fight"),
        (["morale"], "No foe"),
        (["cast maelle Sleep"], "only logged"),
        (["take potion of flying", "use potion"], "only logged"),
        (["take potion of fire ward", "use potion"], "need the extras"),
        (["bench wren", "fight ogre"], "on the bench: Wren"),
        (["hurt aldric 4 luck=never"], "plain hit points"),
        (["loot 31 sp"], "take 31 sp"),
        (["fight kobold guards"], "bestiary's kobold"),
        (["fight orcs with spears"], '"with spears" is in the log'),
        (["take 4 rubies worth 400 gp"], "value of the lot"),
        (["gold +9", "bribe the guards 2 gp each"], "counted once"),
    ],
)
def test_a_valid_line_says_more(keep, lines, words):
    result = keep(*lines)
    assert result.facts and words in " ".join(result.warnings)


def test_a_swarm_keeps_its_number(keep):
    keep("fight 18 rats hp=1", "attack aldric dice=6,6")
    assert [(row["kills"], row["slain"]) for row in keep.rows("kills")] == [(1, 18)]


def test_hirelings_by_the_number_and_those_who_only_carry(keep):
    assert len(keep.rows("hire 2 men-at-arms")) == 2
    keep("hire Tom torchbearer wage=1", "hire a mule", "gold +30", "fight ogre hp=99")
    keep.refuses("attack tom", "does not attack")
    assert len(facts(keep("attack"), "attack")) == 6
    keep("end", "visit")
    assert keep.status["gold"] == 30 - 10 - 10 - 1 - 2


def test_rooms_are_marked_and_loose_ends_listed(keep):
    keep("at Cave D, room 17", "record orcs outcome=won", "room 9", "room locked Needs a key")
    keep("room 2", "record ogre outcome=fled", "room 30 later", "thread add Who has the key?")
    keep("rumor The ogre can be bought", "rumor The well is dry", "rumor 2 false")
    assert [row["status"] for row in keep.rows("places")] == ["held", "locked", "cleared"]
    assert [tuple(row.values()) for row in keep.rows("todo")] == [
        ("locked", "Needs a key", "Cave D, room 9"),
        ("later", "", "Cave D, room 30"),
        ("foes", "Ogre (you fled)", "Cave D, room 2"),
        ("thread", "Who has the key?", None),
        ("rumor", "1. The ogre can be bought", None),
    ]
    assert [row["true"] for row in keep.rows("rumors")] == [None, False]
    keep("room cleared", "room 9", "record rats outcome=won", "room 30 seen", "rumor 1 true")
    assert [row["kind"] for row in keep.rows("todo")] == ["thread"]
    keep.refuses("rumor 7 true", "no rumor 7")


def test_a_place_tells_its_haul_and_its_dead(keep):
    keep("at D1", "take 31 sp and 2 gems", "gold -1", "drop gem", "bury wren", "at D2", "gold +9")
    told = keep("places d1").data
    assert (told["coins"], told["deaths"]) == ({"sp": 31}, ["Wren"])
    assert [told["items"], told["dropped"]] == [[{"name": "gem", "count": n}] for n in (2, 1)]


def test_the_calendar(keep):
    assert keep.status["day"] == 1 and "Day" not in keep.shown("status")
    assert [keep(line, "day").data["day"] for line in ("camp", "day +2", "visit")] == [2, 4, 7]
    assert "Day 7" in keep.shown("status")
    keep.refuses("day -9", "from 1")


def test_prisoners(keep):
    keep.refuses("prisoners release", "no prisoners")
    keep("fight 6 kobolds hp=6 and ogre and orc", "hurt kobolds 2", "end surrender")
    assert [tuple(row.values()) for row in keep.rows("prisoners")] == [
        ("Kobolds", 4, 40),
        ("Ogre", 1, 30),
        ("Orc", 1, 10),
    ]
    assert keep("prisoners question ogre about the key dice=6").data["success"]
    keep("ransom the ogre", "prisoners ransom kobolds for 2 gp each", "let them go")
    assert keep.status["gold"] == 38 and keep.rows("prisoners") == []


def test_a_typed_table_is_the_caves_wandering_monsters(keep):
    keep("table add Cave D wandering monsters: 2-8 wolves, an ogre (big, hungry)", "at Cave D, #3")
    assert keep("table cave d wandering dice=2").data["text"] == "an ogre (big, hungry)"
    keep("wander dice=1,2,3", "fight")
    assert len(keep.foes) == 5
    keep.refuses("table add Lonely: one row", "from 2")


def test_a_person_has_a_past(keep):
    keep("at the tavern", "meet Crane, a jovial priest", "add Crane cleric", "at Cave D")
    keep("npc rename Crane to Brother Crane", "fight Crane level=3", "end won")
    told = keep("npc crane").data
    assert told["place"] == "the tavern" and told["fate"].startswith("Won against Crane")
    assert "turns on the party" in keep.shown("npc crane")
    assert keep("visit", "talk to the Castellan", "npc castellan").data["place"] == "the Keep"


def test_a_search_hit_has_its_place(keep):
    keep("at D17: guard post", "take an idol", "at D18")
    assert [row["place"] for row in keep.rows("search idol")] == ["D17"]
    assert [row["title"] for row in keep.rows("places")] == ["guard post", None]


def test_surprise_is_a_die_for_each_side(keep):
    assert keep("surprise dice=2,3").data == {"party": True, "foes": False}
    assert keep("surprise dice=3,1").data == {"party": False, "foes": True}


def test_the_story_is_fit_to_post(keep, tmp_path):
    keep("gold +50", "npc add Crane: secretly evil", "buy rope 1", "buy a shield for wren for 9")
    keep(
        "at Cave D",
        "take 31 sp",
        "take an idol",
        "loot A comb",
        "check wren dex 6 to pick the lock",
    )
    keep("fight 18 rats", "end won", "fight ogre", "end surrender", "let the ogre go")
    keep("search the room dice=1", "talk to the Castellan")
    keep("edit wren name=Jenny", "export story story.md")
    story = (tmp_path / "story.md").read_text(encoding="utf-8")
    for words in (
        "Bought: rope and a shield for Jenny.",
        "Found: 31 sp, an idol and a comb. Jenny tries to pick the lock, and succeeds.",
        "beats 18 giant rats",
        "The party releases the ogre.",
        "searches the room, and finds nothing. The party meets the Castellan.",
        "Between them: 43 gold, 4 Luck",
    ):
        assert words in story
    assert "Wren" not in story and "evil" not in story
