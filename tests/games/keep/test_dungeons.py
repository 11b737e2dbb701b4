from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.engine import dice
from keeper.engine.english import plural
from keeper.engine.play import Play
from keeper.engine.random_tables import REFERENCE, RandomTables, shipped_tables
from keeper.games.keep.game import GAME
from keeper.games.keep.rules import layout
from tests.games.scripted import rules_of
from tests.support import Seat, facts, script

THEMES = rules_of(GAME).themes
DEEPEST = rules_of(GAME).dungeon.deepest


def test_every_shipped_table_covers_its_dice_and_every_reference_resolves():
    library = RandomTables(Play(None, None, 1), "keep")
    for name, entry in shipped_tables("keep").values():
        table = library.get(name)
        assert (list(table.gaps()), list(table.overlaps())) == ([], [])
        texts = [row.cells[0] for row in table.rows]
        assert len(set(texts)) == len(entry["rows"]), name
        for found in REFERENCE.finditer(" ".join(texts)):
            assert library.get(found[1]) if found[1] else dice.is_dice(found[2]), found[0]
        assert "[" not in library.text(name)
    for kind in "Room", "Denizens", "Entrance":
        assert all(library.get(f"{kind}: {theme}") for theme in THEMES)
    for kind in "Encounter", "Guardian", "Treasure", "Hoard":
        assert all(library.get(f"{kind} {depth + 1}") for depth in range(DEEPEST))


def test_a_rows_fields_agree_with_its_words():
    known = rules_of(GAME).bestiary
    for name, entry in shipped_tables("keep").values():
        for row in entry["rows"]:
            fields = {"text": row} if isinstance(row, str) else row
            words = fields["text"].lower()
            if name.startswith(("Enc", "Guardian", "Denizens")):
                assert len(fields["foes"]) == words.split(",")[0].count(" and ") + 1, row
            for foe, count in fields.get("foes", {}).items():
                assert foe in [*known, *map(plural, known)]
                assert {1: foe, "some": foe, 2: f"2 {foe}"}.get(count, f"[{count}] {foe}") in words
            if name.startswith(("Treasure", "Hoard")) and ("] gold" in words or "gold" in fields):
                assert f"[{fields['gold']}] gold" in words


@given(st.integers(0, 10**6), st.integers(2, 60), st.integers(0, 10))
def test_every_dungeon_is_connected_and_fits_the_screen(seed, rooms, loops):
    plan = layout.dug(Play(None, None, seed), rooms, loops)
    assert len(layout.routes(plan, 0, range(rooms))) == len({(c.x, c.y) for c in plan}) == rooms
    for place, cell in enumerate(plan):
        assert abs(cell.x) <= layout.HALF_WIDTH
        assert all(plan[to].exits[layout.OPPOSITE[way]] == place for way, to in cell.exits.items())


@pytest.mark.parametrize("theme", THEMES)
def test_exploring_sees_every_room_and_finds_the_goal(keep, theme):
    keep("set luck always", "edit party luck=99", f"dungeon Deep theme={theme} rooms=12")
    told = [fact.text for _ in range(60) for fact in keep("explore").facts]
    assert len(keep.rows("map")) == 12
    assert any("This is the place" in text for text in told)
    assert max(map(len, keep.shown("map").splitlines())) <= 80


def test_rooms_stay_as_they_were_left(keep):
    Path("g.txt").write_text("- An ogre, asleep")
    keep('import table g.txt name="Guardian 1"', "rules set wander_on 0", "dungeon Pit rooms=2")
    keep("explore")
    keep.refuses("loot", "not yours yet")
    keep("fight", "hurt ogre 1", "flee 6 6", "note Back at the entrance.")
    assert keep.rows("fights")[0]["place"] == "Pit, room 2"
    assert keep.rows("notes")[0]["place"] == "Pit, room 1"
    keep("visit")
    keep.restart()
    keep("dungeon pit", "explore 2", "fight")
    assert [(foe["name"], foe["hp"]) for foe in keep.foes] == [("Ogre", 1)]
    assert facts(keep("hurt ogre 1"), "goal")
    assert facts(keep("loot"), "gold")
    keep.refuses("loot", "Nothing here")
    keep.refuses("fight", "Name the foe")
    keep("export html page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "<text>2</text>" in page and "<title>The goal</title>" in page


def test_a_room_is_won_by_terms_but_not_by_walking_away(keep):
    keep("dungeon Pit rooms=2", "explore", "fight", "end")
    assert "explore 2" in keep("explore").warnings[0]
    assert facts(keep("end parley"), "goal")
    assert (len(keep.rows("fights")), bool(facts(keep("loot"), "gold"))) == (1, True)
    assert keep("dungeon leave", "dungeon the pit").data["done"]
    keep(*(f"edit {name} hp=0" for name in ("aldric", "brenna", "wren", "maelle")))
    keep.refuses("explore", "Nobody is on their feet")


@pytest.mark.parametrize(
    ("result", "foes"),
    [
        ("Giant rats", ["Giant rats"]),
        ("Three hungry wolves, chasing goblins", ["Wolf A", "Wolf B", "Wolf C"]),
        ("Up ahead, an ogre and 12 orcs", ["Ogre", "Orcs"]),
    ],
)
def test_a_bare_fight_takes_on_what_the_players_own_table_gave(keep, result, foes):
    Path("w.txt").write_text(f"- {result}")
    keep('import table w.txt name="Wandering monsters"', "wander", "fight")
    assert [foe["name"] for foe in keep.foes] == foes


def test_reaction_and_morale(keep):
    assert "attack at once" in keep("reaction dice=1,1").data["text"]
    assert keep("fight goblins hp=4", "morale dice=3").data["holds"]
    assert not keep("hurt goblins 2", "morale dice=3").data["holds"]
    assert keep("end routed", "fight skeletons", "morale dice=1").data["holds"]


def test_the_example_mission_goes_from_the_keep_and_back(tmp_path):
    with Seat(tmp_path / "mission.keeper", seed=5) as seat:
        seat(*script("mission.txt"))
        (mission,) = seat.rows("missions")
        assert (mission["outcome"], seat("map").data["done"]) == ("success", True)
        assert mission["fights"] >= 2
        assert seat("verify").data["sound"]


def test_only_a_successful_mission_pays(keep):
    keep("mission start", "mission fail")
    assert (keep.status["gold"], keep.status["luck"]) == (0, 4)
    offer = keep("mission start").facts[-1].text
    keep("mission success")
    assert f"offers {keep.status['gold']} gold" in offer
