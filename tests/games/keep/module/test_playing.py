"""A module is played room by room, and its rooms remember."""

import json
from pathlib import Path

import pytest

from keeper import KeeperError
from tests.formats.modules import books
from tests.support import ROOT, Seat, facts

FINDS, FINDS_NOTHING = "search dice=6,6", "search dice=1,6"
BANK = """# The Bank

## 1. Counter

> A dish on the counter holds 5 gp, and a pen is chained beside it.

**Hidden:** Under the floor is a box of 300 gp.

**Trap:** The box has a poison needle in its lock.

## 2. Secret vault

> The shelves are bare, and have been dusted.

## 3. Yard

> A mule has left, and not long ago.
"""


def menu(seat):
    return [row["command"] for row in seat.rows("moves")]


def test_opening_reports_counts_and_no_names(keep):
    opened = keep("module open sample")
    assert (opened.data["name"], opened.data["sites"]) == ("Where the River Went", 5)
    assert "5 sites, 31 areas" in opened.facts[0].text
    assert keep.status["module"]["key"] is None


def test_arriving_shows_what_is_seen_and_makes_it_the_place(barn):
    told = barn("go 2").data
    assert (told["key"], told["text"]) == ("2", "Flails hang in a row, smallest first.")
    assert barn.status["module"].items() >= {"name": "The Tithe Barn", "key": "2"}.items()
    assert menu(barn) == ["fight", "choose sneak", "choose talk", "choose retreat"]
    barn("fight", "end won")
    assert barn.rows("fights")[0]["place"] == "The Tithe Barn, room 2"


@pytest.mark.parametrize("line", ["go 2", "go room 2", "go to area 2", "go n", "room 2"])
def test_ways_to_name_an_area(barn, line):
    barn(line)
    assert barn.status["module"]["key"] == "2"


@pytest.mark.parametrize("line", ["go C 2", "go c2", "go 3 2"])
def test_a_site_by_letter_or_number(keep, line):
    told = keep("module open sample", line).data
    assert (told["site"], told["key"]) == ("C", "2")


def test_refusals_say_what_to_type(barn):
    barn.refuses("go 99", "no area", "go 1")
    barn.refuses("go south", "no way south", "moves")
    barn.refuses("loot", "search")
    barn("go 2")
    barn.refuses("search", "fight")
    barn.refuses("loot", "fight")
    barn("fight")
    barn.refuses("go 1", "fight")


def test_a_failed_search_reads_like_an_empty_room(barn):
    failed = barn(FINDS_NOTHING)
    empty = barn("go 5", FINDS)
    assert failed.facts[-1].text == empty.facts[-1].text == "Nothing turns up."
    assert failed.data["text"] == empty.data["text"] == ""


def test_what_a_search_finds_is_taken_once(barn):
    assert "loose flagstone" in barn(FINDS).data["text"]
    barn("loot")
    assert barn.status["gold"] == 4
    assert [(row["name"], row["value"]) for row in barn.rows("items")] == [("garnet", 50)]
    assert barn(FINDS).data["text"] == ""
    barn.refuses("loot", "nothing here")


def test_a_search_risks_wanderers(barn):
    assert not facts(barn(FINDS_NOTHING), "encounter")
    assert facts(barn("search dice=1,1"), "encounter")


def test_the_slain_stay_dead_and_the_fled_keep_their_wounds(barn):
    barn("go 2", "fight", "attack aldric dice=6,6", "attack wren dice=6,6", "flee")
    assert barn.status["module"]["key"] == "1"
    assert barn("go 2").data["foes"] == "Chaff ogre"
    barn("fight")
    assert [foe["hp"] for foe in barn.foes] == [1]
    barn("end won", "visit")
    assert barn("go 2").data["foes"] is None
    assert "30 gp" in barn("loot").data["text"]


def test_terms_clear_a_room(barn):
    barn("go 2", "fight", "flee", "go 2", "end parley")
    assert barn.rows("places room 2")[0]["status"] == "cleared"
    assert menu(barn)[0] == "loot"


def test_talking_foes_down_tells_their_terms(barn):
    assert "bigger barn" not in barn.shown("go 2")
    assert "bigger barn" in barn.shown("choose talk dice=6")
    barn.refuses("loot", "not yours")


@pytest.mark.parametrize("line", ["take all", "take the sock", "loot the bodies", "open the sock"])
def test_naming_the_treasure_takes_it(barn, line):
    barn(FINDS, line)
    assert (barn.status["gold"], [row["name"] for row in barn.rows("items")]) == (4, ["garnet"])


@pytest.mark.parametrize("line", ["search the chaff", "look under the chaff", "examine face"])
def test_naming_what_is_in_view_searches(barn, line):
    assert facts(barn(line), "search")


def test_other_lines_are_as_anywhere(barn):
    barn(FINDS, "take rope", "go 5")
    assert [row["name"] for row in barn.rows("items")] == ["rope"]
    assert barn("search porch").data["total"]
    barn.refuses("talk to the wheel", "read", "oracle")


def test_walking_past_foes_is_pointed_out(barn):
    assert "no roll" in barn("go 2", "go 4").warnings[0]


def test_the_logbook_and_the_menu_know_a_site_by_its_letter(keep):
    keep("module open sample", "go B 1", "go C 1", "end parley")
    assert "to B 2" in keep.shown("moves")
    assert keep.rows("look B 1")[0]["name"] == "The River Road, room 1"


def test_the_story_tells_what_was_found(barn):
    barn(FINDS, "loot", "export story story.md")
    assert "Porch. Found: 40 sp and a garnet" in Path("story.md").read_text(encoding="utf-8")


def test_sneaking_past_opens_the_way_but_not_the_sack(barn):
    barn("go 2", "choose sneak dice=6")
    assert "go 4" in menu(barn)
    barn.refuses("loot", "not yours")
    barn("search dice=1")
    assert menu(barn) == ["fight", "choose talk", "choose retreat"]


def test_a_trap_springs_once_by_the_house_rules(barn):
    before = sum(barn.hp)
    assert "A pit opens" in barn("go 3 dice=1,6").data["text"]
    assert before - 2 <= sum(barn.hp) < before
    assert not facts(barn("go 1", "go 3"), "trap")


def test_luck_can_spare_a_trap(barn):
    before = barn.hp
    assert "Luck" in barn("set luck ask", "go 3 dice=1,6").question.text
    barn("y")
    assert (barn.hp, barn.status["luck"]) == (before, 3)
    assert barn.rows("luck")[-1]["place"] == "The Tithe Barn, room 3"


@pytest.mark.parametrize(
    ("choice", "hurts"),
    [("disarm dice=6", False), ("disarm dice=1,6", True), ("go around dice=6", False)],
)
def test_a_trap_that_is_noticed_waits_for_a_choice(barn, choice, hurts):
    before = sum(barn.hp)
    assert "pit" not in barn("go 3 dice=6").data["text"]
    barn(f"choose {choice}")
    assert (sum(barn.hp) < before) == hurts
    assert "go 5" in menu(barn)


def test_a_trap_on_a_chest_waits_for_loot(barn):
    assert not facts(barn("go 4"), "trap")
    assert "needle" in barn("loot dice=1").data["text"]
    assert [row["condition"] for row in barn.rows("conditions")] == ["poisoned"]
    assert barn.status["gold"] == 100


def test_a_trap_on_hidden_treasure_spares_those_who_take_the_rest(keep):
    Path("bank.md").write_text(BANK, encoding="utf-8")
    assert not facts(keep("module open bank.md", "go 1", "loot"), "trap")
    assert keep.status["gold"] == 5


def test_a_secret_room_is_offered_only_after_a_search(keep):
    Path("bank.md").write_text(BANK, encoding="utf-8")
    keep("module open bank.md", "go 1")
    assert [line for line in menu(keep) if line[:2] == "go"] == ["go 3"]
    assert "A hidden way leads to 2" in keep.shown("search dice=6")
    assert "go 2" in menu(keep)


def test_a_floor_plan_is_drawn_as_it_is_explored(keep):
    def plan(*lines):
        return "".join(keep.shown(*lines, "map").splitlines()[1:-1])

    Path("duke.json").write_text(json.dumps(books.watabou()), encoding="utf-8")
    first = plan("module open duke.json", "go 1", FINDS_NOTHING)
    assert (first.count("?"), "1@" in first, "2" in first) == (1, True, False)
    assert plan(FINDS).count("?") == 2
    assert "S" not in first and "S" in plan("go 2")


def test_an_area_that_is_keyed_by_its_name_is_not_named_early(keep):
    keep(f'module open "{ROOT}/tests/formats/modules/samples/names.md"', "1")
    assert "kitchen" not in keep.shown("moves").lower()
    assert keep(next(line for line in menu(keep) if line[:2] == "go")).data["key"] == "Kitchen"


def test_a_search_makes_a_chest_safe(barn):
    assert not facts(barn("go 4", FINDS, "loot"), "trap")


def test_read_shows_the_area_whole_and_is_offered_for_a_riddle(barn):
    assert "read" not in menu(barn)
    assert "loose flagstone" in barn("read").data["text"]
    assert "rhyme" not in barn("go 5").data["text"]
    assert "read" in menu(barn)
    assert "a tenth of everything" in barn("read intro").data["text"]


def test_reading_ahead_asks_first(barn):
    assert barn("read 4").question.choices == ["yes", "no"]
    assert barn("no").data["text"] == ""
    assert "needle" in barn("read 4", "yes").data["text"]
    assert barn("module").data["seen"] == 1


def test_reveal_asks_first(barn):
    assert "rows" not in barn("module reveal", "no").data
    rows = barn("module reveal", "yes").data["rows"]
    assert [row["treasure"] for row in rows] == [True, True, False, True, False]
    assert rows[1]["foes"] == [{"name": "chaff ogre", "count": 2}]


def test_what_was_misread_is_mended_on_the_spot(barn):
    barn("go 2", "module edit foes 3 bugbears", "module edit treasure 12 gp, a ruby worth 9 gp")
    barn("fight")
    assert [foe["name"] for foe in barn.foes] == ["Bugbear A", "Bugbear B", "Bugbear C"]
    barn("end won", "loot")
    assert (barn.status["gold"], barn.rows("items")[0]["name"]) == (12, "ruby")
    assert not facts(barn("go 4", "module edit traps none", "loot"), "trap")
    barn.refuses("module edit treasure some string", "no treasure", "40 sp")


def test_a_rumor_is_heard_once_and_its_truth_is_kept(barn):
    barn("rumor", "rumor")
    heard = sorted(row["text"] for row in barn.rows("rumors"))
    assert heard == ["The abbot eats it all.", "The barn hums at night."]
    barn.refuses("rumor", "heard all")


def test_monsters_join_the_bestiary_as_they_are_met(barn):
    assert "chaff" not in barn.shown("bestiary").lower()
    assert "chaff ogre" in barn.shown("go 2", "bestiary chaff").lower()


def test_undo_and_fix_need_no_file(barn):
    barn(FINDS, "loot", "undo", "undo")
    barn.refuses("loot", "nothing here")
    barn("redo", "redo")
    first = next(row["id"] for row in barn.rows("history") if row["line"].startswith("set luck"))
    barn(f"fix {first} set luck save")
    assert (barn.status["gold"], barn.status["module"]["key"]) == (4, "1")


def test_a_campaign_holds_several_modules(barn):
    barn(FINDS, "loot", "module open sample", "go A 1", "module close")
    assert barn.status["module"] is None
    barn.refuses("read", "module open")
    barn("module open tithe", "go 1")
    barn.refuses("loot", "nothing here")


@pytest.mark.parametrize("saving", ["backup", "export json"])
def test_a_backup_holds_the_module(barn, home, saving):
    barn(FINDS, f"{saving} kept", "restore kept Again")
    with Seat(home / "Again.keeper") as again:
        assert "loot" in menu(again)
        assert again("go 2").data["text"] == "Flails hang in a row, smallest first."


def test_a_file_with_no_areas_changes_nothing(keep):
    Path("letter.txt").write_text("Dear Aunt, the weather has been mild.", encoding="utf-8")
    keep.refuses("module open letter.txt", "letter.txt")
    keep.refuses("module open missing.pdf", "missing.pdf")


def test_hint_plays_the_sample_to_its_last_area(keep):
    keep("set luck save", "module open sample")
    with pytest.raises(KeeperError, match="no move to make"):
        for _ in range(900):
            keep("auto" if (line := keep("hint").data["command"]) == "round" else line)
    assert keep("module").data["seen"] == 31
    assert keep.status["gold"] > 0
