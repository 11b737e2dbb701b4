"""What players type is taken, or answered with the command to type.

typed.txt has the lines.
"""

from pathlib import Path

import pytest

from keeper import KeeperError
from tests.support import PARTY, Seat

SITUATIONS = {
    "peace": [],
    "fight": ["fight ogre and skeletons hp=4"],
    "dungeon": ["dungeon Pit rooms=9"],
    "book": ["at Cave D, room 17", "take 20 arrows and 3 gems worth 50 gp each", "npc add Gunther"],
    "bugbears": ["fight 3 bugbears"],
    "guards": ["fight 6 hobgoblin guards and 2 bugbear chiefs"],
}
SETTING = [
    *PARTY,
    "add Tuck cleric spells=Bless armor=light",
    "edit maelle spells=Sleep",
    "set luck never",
    "hurt wren 1",
    "take potion of healing",
    "gold +50",
    "mission start The key",
    "note One.",
]
TYPED = [
    [part.strip() for part in line.split(" | ")]
    for line in Path(__file__).with_name("typed.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]


@pytest.mark.parametrize("situation", SITUATIONS)
def test_lines_as_players_type_them(empty, situation):
    empty(*SETTING, *SITUATIONS[situation])
    history, wrong = empty.rows("history"), []
    for typed, expected in (row[1:] for row in TYPED if row[0] == situation):
        try:
            shown = empty.shown(typed)
        except KeeperError as error:
            shown = f"Refused: {error}"
        if expected not in " ".join(shown.split()):
            wrong.append((typed, shown))
        if (now := empty.rows("history")) != history:
            assert not shown.startswith("Refused"), typed
            empty("undo" if len(now) > len(history) else "redo")
    assert wrong == [], "\n".join(map(str, wrong))


def test_history_keeps_the_command_that_was_meant(keep):
    keep("fight ogre", "wren attacks the ogre")
    assert keep.rows("history")[-1]["line"] == "attack wren ogre"


def test_a_spare_n_never_walks_north(tmp_path):
    with Seat(tmp_path / "n.keeper") as seat:
        seat(*PARTY, "dungeon Pit rooms=30", "hurt wren 1", "n")
        seat.refuses("n", "No question")
        seat("note Onward.")
        seat.refuses("n", "There is no way north")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note delete 7", "notes delete 7"),
        ("loot list", "items"),
        ("loot 45 gold", "take 45 gold"),
        ("loot each kobold has 1-6 sp", "take each kobold has 1-6 sp"),
        ("loot 20 gp in a chest", "take 20 gp in a chest"),
        ("loot a comb and a potion of healing", "take a comb and a potion of healing"),
        ("loot chest with 203 cp and a chain worth 1,200 gp", "take chest with 203 cp and a"),
        ("loot 3 gems worth 50 gp each, and a +1 dagger", "take 3 gems worth 50 gp each, and a +1"),
        ("take 1-6 gp from each hobgoblin", "counted once"),
        ("fight 2-12 kobolds (AC 7, HD 1/2)", "their number (2d6) is not rolled"),
        ("fight ogre AC 4, HD 4+1, hp 25", "printed hp is on another scale"),
        ("table add Odd: 1-2 rats; 5-6 bats", "gap or overlap"),
        ("edit al attack=+1", "attack=2"),
        ("bestiary add bowmen swarm level=0 ranged", "powers=archer"),
        ("note Dusk.\nfight goblins", "one note"),
    ],
)
def test_a_near_miss_is_played_and_says_what_else_was_meant(keep, line, words):
    result = keep(line)
    assert result.facts and words in " ".join(result.warnings)


def test_foes_who_surrender_are_prisoners_and_those_who_run_are_at_large(keep, tmp_path):
    keep("at Cave D, room 1", "fight 6 goblins and ogre", "the goblins surrender")
    assert keep.status["fight"] and keep.rows("prisoners")[0]["count"] == 6
    keep("ogre surrenders", "room 2", "fight orcs", "orcs flee")
    assert [row["kind"] for row in keep.rows("todo")] == ["foes", "prisoner", "prisoner"]
    assert [row["note"] for row in keep.rows("places")] == [None, "the foes ran off"]
    keep("take gold chain", "sell gold chain for 900 gp", "hurt wren 1 pit luck=never")
    keep(f'export story "{tmp_path / "story.md"}"')
    story = (tmp_path / "story.md").read_text(encoding="utf-8")
    assert "takes the surrender of 6 goblins and the ogre" in story
    assert "Sold: a gold chain for 900 gold." in story and "Wren is hurt by the pit." in story


def test_a_typed_table_keeps_its_faces_and_wander_rolls_it(keep):
    keep("table add Wandering: 1-2 2-8 goblins; 3 1 ogre; 4-5 3-18 giant rats; 6 1-4 skeletons")
    assert [row["range"] for row in keep.rows("tables wandering")] == ["1-2", "3", "4-5", "6"]
    assert keep("wander dice=3").data["text"] == "1 ogre"


def test_wander_names_a_table_that_it_passed_over(keep):
    keep("table add Cave D wandering monsters: ogre, orcs")
    assert "table Cave D wandering monsters" in keep("wander").warnings[0]


def test_a_place_in_a_list_that_takes_a_name_is_advised(keep):
    assert 'where="Cave D"' in keep("kills in Cave D").warnings[0]


def test_success_before_the_goal_says_so(keep):
    assert "not won yet" in keep("mission start", "mission success").warnings[0]
    assert not keep("mission start My own", "mission success").warnings


@pytest.mark.parametrize(
    ("typed", "never"), [("rest", "restore"), ("busy", "bury"), ("ret", "retire")]
)
def test_no_alarming_guess(tmp_path, typed, never):
    for game in "keep", "dive":
        with Seat(tmp_path / f"{game}.keeper", game) as seat:
            assert never not in seat.refuses(typed)
