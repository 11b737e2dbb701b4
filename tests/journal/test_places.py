"""Places, the recap, and correcting names and places."""

import pytest


@pytest.fixture
def caves(keep):
    keep("at Cave A, room 4", "note A locked storeroom.", "note Wrong.", "notes delete 2")
    keep("record ogre outcome=fled", "at Cave A, room 14", "record orcs outcome=won")
    keep("at Cave B", "note Bats.", "mission start The key", "session end", "at The Keep")
    return keep


def test_a_place_remembers_however_it_is_written(caves):
    shown = caves.shown("at the cave a (room #4)")
    assert all(words in shown for words in ("session 1", "Fled from Ogre", "locked storeroom"))
    assert "Orcs" not in shown and "Wrong" not in shown
    assert "locked storeroom" in caves.shown("look")
    assert caves.shown("at Cave C") == "At Cave C.\n"


def test_places_and_their_rooms(caves):
    caves("at Nowhere", "undo")
    assert [tuple(row.values())[:4] for row in caves.rows("places")] == [
        ("Cave A, room 4", 1, 1, "held"),
        ("Cave A, room 14", 1, 0, "cleared"),
        ("Cave B", 0, 1, "seen"),
        ("The Keep", 0, 0, "seen"),
    ]
    assert [row["name"][-2:] for row in caves.rows("places cave a")] == [" 4", "14"]
    caves.refuses("places cave z", "not been")


def test_notes_and_the_log_take_filters(caves):
    def texts(line):
        return [row["text"] for row in caves.rows(line)]

    caves("note Wren hums.")
    assert texts('notes where="cave a"') == ["A locked storeroom."]
    assert (
        texts("notes session=last")
        == texts("notes who=wren")
        == texts("notes mission=key")
        == ["Wren hums."]
    )
    assert texts('log where="room 14" foe=orc')[-1].startswith("Won against Orcs")
    assert caves("log until=2001-01-01").data["total"] == 0
    assert caves("notes where=moon").warnings


def test_an_old_fight_moves_and_moves_back(caves):
    caves('fights edit 1 where="Cave C"')
    assert [row["id"] for row in caves.rows('fights where="cave c"')] == [1]
    counts = {row["name"]: row["fights"] for row in caves.rows("places")}
    assert (counts["Cave C"], counts["Cave A, room 4"]) == (1, 0)
    caves("undo")
    assert caves.rows("fights")[0]["place"] == "Cave A, room 4"
    caves.refuses("fights edit 9 where=Moon", "no finished fight 9")


def test_a_session_is_retitled(caves):
    caves("sessions edit 1 The storeroom", "sessions edit 2 Home")
    assert [row["title"] for row in caves.rows("sessions")] == ["The storeroom", "Home"]
    assert "Session 2: Home" in caves.shown("recap")


def test_the_recap_tells_of_the_last_session_and_not_the_last_lines(caves):
    caves("hurt wren 1 luck=never", "thread add Who has the key?", "session start", *["roll"] * 6)
    shown = caves.shown("recap")
    for words in "Won against Orcs", "Bats.", "The Keep", "●○", "Who has the key?", "Mission 1":
        assert words in shown
    assert "You beat Orcs; fled from Ogre." in caves("recap 1").data["summary"]
    assert caves.shown("sessions 1") == caves.shown("recap 1")
    caves.refuses("recap 9", "only 3 sessions")


def test_one_mission_and_one_character(demo):
    assert "Fled from Troll" in demo.shown("missions 2")
    record = demo("stats pip").data
    assert record["name"] == "Pip" and record["fights"] == len(demo.rows("fights who=pip"))


@pytest.mark.parametrize("kind", ["npc", "thread", "location", "clock"])
def test_renaming(keep, kind):
    keep(
        f"{kind} add Road to Ruin", f"{kind} add Other", f"{kind} rename Road to Ruin to Way to Woe"
    )
    assert sorted(row["name"] for row in keep.rows(kind)) == ["Other", "Way to Woe"]
    keep.refuses(f"{kind} rename way to other", "known already")


def test_a_foe_is_given_a_name(keep):
    keep("fight 2 ogres", "edit ogre a name=Grug", "attack aldric grug dice=1", "end parley")
    assert keep.rows("fights foe=ogre")[0]["foes"] == "Grug, Ogre"


def test_one_room_is_one_place_however_it_is_keyed(keep):
    keep("at Cave D, area 17")
    for typed in (
        *("Cave D, #17", "D17", "d-17", "Cave D, room 17: guard chamber", "cave d 17", "Cave D17"),
        *("room 17 of Cave D", "area 17, Cave D", "17", "#17", "Cave D: room 17", "guard chamber"),
    ):
        assert keep(f"at {typed}").data["place"] == "Cave D, area 17", typed
    assert keep("at room 9").data["place"] == "Cave D, room 9"
    assert keep("at Cave E", "at 17. Larder").data["place"] == "Cave E, room 17"
    assert keep("at D2 (kitchen)").data["place"] == "Cave D, room 2"
    assert [(row["name"], row["title"]) for row in keep.rows("places")] == [
        ("Cave E", None),
        ("Cave E, room 17", "Larder"),
        ("Cave D, room 2", "kitchen"),
        ("Cave D, room 9", None),
        ("Cave D, area 17", "guard chamber"),
    ]
    for name in "10 foot pit", "Level 2", "Hall of 100 Pillars":
        assert keep(f"at {name}").data["place"] == name


def test_two_places_merge_and_part_again(caves):
    caves("at Storeroom", "note Flour.", "record rats outcome=won", "at Cave B", "at Storeroom")
    caves("places merge storeroom into Cave A, room 4")
    rows = {row["name"]: (row["fights"], row["notes"]) for row in caves.rows("places")}
    assert rows["Cave A, room 4"] == (2, 2) and "Storeroom" not in rows
    assert len(caves.rows("fights where=A4")) == 2
    assert caves("at storeroom").data["place"] == "Cave A, room 4"
    assert caves("undo 2", "places storeroom").data["rows"][0]["fights"] == 1
    caves.refuses("places merge cave into moon", "OLD into NEW")


def test_what_follows_a_visit_is_found_at_the_keep(keep):
    keep(
        "at Cave A", "note Out.", "visit", "note Home.", "gold +5 a bet", "record orcs outcome=won"
    )
    keep("at Cave A", "note Out again.", "gold +9", "record ogre outcome=won")
    assert [row["text"] for row in keep.rows("notes where=keep")] == ["Home."]
    assert [row["foes"] for row in keep.rows('fights where="the Keep"')] == ["Orcs"]
    assert [row["change"] for row in keep.rows("purse where=keep")] == [5]
    assert "Home." in keep.shown("places keep") and keep("places keep").data["gold"] == 5
