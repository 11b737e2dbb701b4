"""What every game must do. A new game is tested here as soon as it is in the list."""

from random import Random

import pytest

from keeper import games
from tests.support import PARTY, Seat

RANDOM_MOVES = 40
MOST_CHECKED = 6


class Table(Seat):
    def begin(self, name):
        self(*([*PARTY, "fight ogre hp=9 and 2 wolves and orcs"] if name == "keep" else ["start"]))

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


@pytest.mark.parametrize("seed", [1, 2])
def test_random_play(tmp_path, name, seed):
    random = Random(seed)
    with Table(tmp_path / "game.keeper", name, seed) as table:
        table.begin(name)
        for step in range(RANDOM_MOVES):
            if table.over:
                break
            before, moves = table.status, [row["command"] for row in table.rows("moves")]
            assert moves
            assert table("hint").data["command"]
            assert max(map(len, table.shown("status").splitlines())) <= 80
            for move in random.sample(moves, min(len(moves), MOST_CHECKED if step % 4 else 40)):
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
            table.begin(name)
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


@pytest.mark.parametrize("name", games.NAMES[1:])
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
