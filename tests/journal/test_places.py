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
    assert [tuple(row.values()) for row in caves.rows("places")] == [
        ("Cave A, room 4", 1, 1),
        ("Cave A, room 14", 1, 0),
        ("Cave B", 0, 1),
        ("The Keep", 0, 0),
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
