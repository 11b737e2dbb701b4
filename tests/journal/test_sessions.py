def test_building_a_party_does_not_use_up_the_first_session(keep):
    assert keep("session start The road date=2025-03-01").data["session"] == 1
    keep("at Cave D, room 17", "note Damp.")
    (note,) = keep.rows("notes")
    assert (note["session"], note["date"], note["place"]) == (1, "2025-03-01", "Cave D, room 17")
    assert {row["date"] for row in keep.rows("log")} == {"2025-03-01"}
    assert keep("session start").data["session"] == 2


def test_play_opens_a_session_and_ending_sums_it_up(keep):
    summary = keep("fight ogre", "hurt wren 1", "y", "end routed", "session end").data["summary"]
    assert summary == ["1 fight: 1 routed.", "0 hp lost, 1 Luck spent and 4 gained."]
    keep.refuses("session end", "No session")
    keep("set luck save", "note Next week.")
    assert keep.rows("notes")[0]["session"] == 2


def test_a_bad_date_is_refused(keep):
    keep.refuses("session start date=2025-02-30", "date=", "2025-02-30")


def test_the_recap_says_where_things_stand(keep):
    shown = keep.shown("mission start Find the well", "at Old mill", "fight ogre", "recap")
    for words in "Session 1", "Old mill", "Find the well", "Ogre", "Luck 4":
        assert words in shown


def test_undoing_a_date_takes_it_off_the_lines_before(keep):
    def dates():
        return {row["date"] for row in keep.rows("log")}

    today = dates()
    keep("session start The first trip date=2020-03-01")
    assert dates() == {"2020-03-01"}
    keep("undo")
    assert dates() == today
    keep("redo")
    assert dates() == {"2020-03-01"}
