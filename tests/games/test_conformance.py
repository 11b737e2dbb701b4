"""What every game must do. A new game is tested here as soon as it is in the list."""

import inspect
import io
from random import Random

import pytest

from keeper import games
from keeper.campaign.catalog import registry_of
from keeper.engine.view import Text
from keeper.terminal.keyboard import laid_out
from keeper.terminal.render import Renderer
from tests.games.scripted import rules_of
from tests.support import PARTY, Seat

RANDOM_MOVES = 12
SCREENS = 60
MOST_CHECKED = 6
COLUMNS, ROWS = 80, 24
RUN_GAMES = games.NAMES[1:]
WITH_ADVANCED = [name for name in RUN_GAMES if rules_of(games.named(name)).advanced]
CROWDED = {"crawler": "rake monster", "dive": "hard", "hexdungeon": "heroes=4"}
"""The options of `start` that put the most on the screen."""


class Table(Seat):
    def begin(self, name, options=""):
        fight = [*PARTY, "fight ogre hp=9 and 2 wolves and orcs"]
        return self(*(fight if name == "keep" else [f"start {options}"]))

    def screen(self, result):
        """The rows from the line that was typed down to the toolbar."""
        out = io.StringIO()
        Renderer(out, color=False).print([*result.view, *map(Text, result.warnings)])
        pieces = self.campaign._runner.snapshot().toolbar
        toolbar = "".join(span.text for span in laid_out(pieces, COLUMNS - 1))
        return ["> typed", *out.getvalue().splitlines(), ">", *toolbar.splitlines()]

    def assert_fits(self, result):
        rows = self.screen(result)
        assert len(rows) <= ROWS and max(map(len, rows)) <= COLUMNS, "\n".join(rows)

    @property
    def over(self):
        status = self.status
        return status["fight"] is None if "fight" in status else status["outcome"] is not None

    def play(self, line, random, restarting=False):
        """A command with all its answers."""
        result = self(line)
        told = [fact.text for fact in result.facts]
        while result.question:
            if restarting:
                self.restart()
            result = self(random.choice(result.question.choices or ["1"]))
            told += [fact.text for fact in result.facts]
        return told


@pytest.fixture(params=games.NAMES)
def name(request):
    return request.param


def second_rules(name):
    return "advanced" if name in WITH_ADVANCED else ""


@pytest.mark.parametrize("seed", [1, 2])
def test_random_play(tmp_path, name, seed):
    """The second seed plays by the advanced rules."""
    random = Random(seed)
    with Table(tmp_path / "game.keeper", name, seed) as table:
        table.begin(name, second_rules(name) if seed == 2 else "")
        for step in range(RANDOM_MOVES):
            if table.over:
                break
            before, moves = table.status, [row["command"] for row in table.rows("moves")]
            assert moves
            assert table("hint").data["command"]
            assert max(map(len, table.shown("status").splitlines())) <= 80
            for move in random.sample(moves, min(len(moves), MOST_CHECKED if step % 8 else 30)):
                table("cancel" if table(move).question else "undo")
            assert table.status == before
            assert table.play(random.choice(moves), random), "a move must record a fact"
            after = table.status
            table.restart()
            assert table.status == after
            assert table("undo", "status").data == before
            assert table("redo", "status").data == after
        if not table.over:
            table("auto")
        assert table.over
        assert table("verify").data["sound"]
        for kind in "markdown", "story", "html", "json":
            assert table.shown(f"export {kind} {kind}.out")


def test_a_pause_at_any_question_resumes_to_the_same_result(tmp_path, name):
    def evening(file, restarting):
        random, told = Random(3), []
        with Table(tmp_path / file, name) as table:
            table.begin(name, second_rules(name))
            table("set dice manual")
            for _ in range(25):
                if not table.over:
                    told += table.play(table("hint").data["command"], random, restarting)
            return told, table.status, table.rows("sql SELECT * FROM rolls WHERE typed")

    straight = evening("a.keeper", restarting=False)
    assert straight[2], "no die was ever asked for"
    assert straight == evening("b.keeper", restarting=True)


def test_simulating_changes_nothing(tmp_path, name):
    with Table(tmp_path / "game.keeper", name) as table:
        table.begin(name)
        before = table.path.read_bytes()
        data = table("simulate games=3").data
        assert (data["games"], data["unfinished"]) == (3, 0)
        assert table.path.read_bytes() == before


@pytest.mark.parametrize("rules", ["", "advanced"])
@pytest.mark.parametrize("name", RUN_GAMES)
def test_every_screen_fits_80_by_24(tmp_path, name, rules):
    """The bot's moves reach the late, full screens, and a few random ones the others."""
    random = Random(4)
    with Table(tmp_path / "game.keeper", name, seed=4) as table:
        result = table.begin(name, f"{rules} {CROWDED.get(name, '')}")
        for step in range(SCREENS):
            table.assert_fits(result)
            if result.question:
                result = table(random.choice(result.question.choices or ["1"]))
            elif table.over:
                break
            elif step % 8 == 7:
                table.assert_fits(table("status"))
                result = table(random.choice(table.rows("moves"))["command"])
            else:
                result = table(table("hint").data["command"])


@pytest.mark.parametrize("name", WITH_ADVANCED)
def test_the_advanced_rules_are_asked_for_and_named(tmp_path, name):
    with Table(tmp_path / "game.keeper", name) as table:
        assert "start advanced" in table.shown("start")
        assert "rules" not in table.status["setup"]
        assert "start advanced" not in table.shown("resign", "start advanced")
        assert table.status["setup"]["rules"] == "advanced"
        table("resign")
        assert ["advanced" in row["setup"] for row in table.rows("runs")] == [False, True]
        (row,) = table.rows("simulate advanced games=1")
        assert "advanced" in row["name"] and not row["unfinished"]


@pytest.mark.parametrize("name", RUN_GAMES)
def test_runs_are_started_resigned_and_listed(tmp_path, name):
    with Table(tmp_path / "game.keeper", name) as table:
        assert (table.status["outcome"], table.rows("moves")) == (None, [])
        table.refuses("auto", "start")
        table.refuses("start nonsense", "help start")
        table("start", "note Here we go.", "auto turns=1")
        table.refuses("start", "resign")
        table("resign", "start", "resign")
        assert [(row["id"], row["outcome"]) for row in table.rows("runs")] == [
            (1, "lost"),
            (2, "lost"),
        ]
        assert "Here we go." in table.shown("runs 1")
        assert table("session end").data["summary"][0].startswith("2 runs")


@pytest.mark.parametrize("name", RUN_GAMES)
def test_only_keep_has_luck_to_set(tmp_path, name):
    with Table(tmp_path / "game.keeper", name) as table:
        table.refuses("set luck save", "no luck")


def test_every_argument_of_every_command_is_a_param(name):
    for command in registry_of(games.named(name)).commands:
        _, *arguments = inspect.signature(command.handler).parameters
        assert [param.name for param in command.params] == arguments, command.name
        assert all(param.kind != "group" and param.name for param in command.leaves)
