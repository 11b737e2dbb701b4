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
        ("edit al attack=+1", "attack=2"),
        ("bestiary add bowmen swarm level=0 ranged", "powers=archer"),
        ("note Dusk.\nfight goblins", "one note"),
    ],
)
def test_a_near_miss_is_played_and_says_what_else_was_meant(keep, line, words):
    result = keep(line)
    assert result.facts and words in " ".join(result.warnings)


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
