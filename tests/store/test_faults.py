"""Real files and real processes. `make faults` kills 200 times instead of a few."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import Engine, event
from sqlalchemy.exc import OperationalError

from keeper import Campaign, KeeperError
from keeper.games.keep.rules import ledger
from keeper.terminal.shell import main
from tests.support import KEEPER, Seat, in_process, json_lines, running, shell

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and users")


def child(path, **options):
    command = [*KEEPER, "--json", "-c", path]
    return running(command, stdout=subprocess.PIPE, text=True, **options)


def test_a_kill_at_any_moment_loses_no_confirmed_line(keep, tmp_path):
    random = Random(1)
    keep("set luck always", "edit party luck=9999", "fight troll hp=9999")
    lines = [line for n in range(3000) for line in ("round", f"note {n} {'word ' * 400}".strip())]
    (tmp_path / "lines").write_text("\n".join(lines))

    def saved():
        return [row["line"] for row in keep.rows("sql SELECT line FROM entries ORDER BY id")]

    for _ in range(int(os.environ.get("KEEPER_KILLS", "4"))):
        before = len(saved())
        with open(tmp_path / "lines") as script, child(keep.path, stdin=script) as keeper:
            confirmed = keeper.stdout.readline()
            time.sleep(random.random() / 20)
            keeper.kill()
            confirmed += keeper.stdout.read()
        keep.restart()
        assert keep("verify").data["sound"]
        kept = saved()[before:]
        assert kept == lines[: len(kept)]
        assert len(kept) - confirmed.count("\n") in (0, 1)
        halves = "sql SELECT id FROM entries WHERE id AND id NOT IN (SELECT entry_id FROM facts)"
        assert keep.rows(halves) == []


@posix
@pytest.mark.parametrize("room", [0, 5000, 1.0, 1.1])
def test_a_full_disk(keep, room):
    """A limit on the size of files stops the journal, or the campaign, at different writes."""
    import resource

    before = keep.path.read_bytes()
    most = int(room * len(before)) if isinstance(room, float) else room
    done = shell(
        *("--json", "-c", keep.path, "note", " ".join(map(str, range(15000)))),
        env={"PYTHONDONTWRITEBYTECODE": "1"},  # Python would leave a .pyc file cut short
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
    )
    assert (done.returncode, done.stderr) == (1, b"")
    assert "full" in json_lines(done)[0]["error"]
    assert keep.rows("notes") == []
    assert keep.path.read_bytes() == before


@pytest.mark.parametrize(
    "line", ["fight ogre", "npc add Meg", "hurt wren 1", "undo", "session end"]
)
def test_a_failure_at_any_write_of_a_command(keep, line):
    keep("scene Dusk")
    before = keep.path.read_bytes()
    for failing in count(1):
        writes = count(1)

        def fail(_, cursor, statement, *rest, writes=writes, failing=failing):
            if statement.startswith(("INSERT", "UPDATE", "COMMIT")) and next(writes) == failing:
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorname = "SQLITE_IOERR_WRITE"
                raise OperationalError(statement, None, error)

        event.listen(Engine, "before_cursor_execute", fail)
        try:
            keep(line)
            break
        except KeeperError as refusal:
            assert "disk reported an error" in str(refusal)
            assert keep.path.read_bytes() == before
        finally:
            event.remove(Engine, "before_cursor_execute", fail)
    assert failing > 4
    assert keep("verify").data["sound"]


_AS_NOBODY = """
import os, sys
from keeper.terminal.shell import main
import keeper.store.writer
main(["--json", "-c", sys.argv[1], "party"])  # imports it all while it can still be read
if os.geteuid() == 0:
    os.setuid(65534)
main(["--json", "-c", sys.argv[1], "status"])
sys.exit(main(["--json", "-c", sys.argv[1], "note", "hello"]))
"""


@posix
@pytest.mark.parametrize(("file", "folder"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_file_or_folder(keep, file, folder):
    with tempfile.TemporaryDirectory() as place:
        path = Path(shutil.copy(keep.path, place))
        path.chmod(file)
        path.parent.chmod(folder)
        done = subprocess.run([KEEPER[0], "-c", _AS_NOBODY, path], capture_output=True, check=False)
        _, reading, writing = json_lines(done)
        assert (done.returncode, reading["ok"]) == (1, True)
        assert "read-only" in writing["error"]
        assert path.read_bytes() == keep.path.read_bytes()


def test_two_terminals_lose_no_update(keep):
    pipe = subprocess.PIPE
    with child(keep.path, stdin=pipe) as one, child(keep.path, stdin=pipe) as other:
        for keeper in one, other:
            keeper.stdin.write("gold +1\n" * 40)
            keeper.stdin.flush()
        replies = "".join(keeper.communicate(timeout=120)[0] for keeper in (one, other))
    seen = [json.loads(line)["data"]["gold"] for line in replies.splitlines()]
    assert (sorted(seen), keep.status["gold"]) == (list(range(1, 81)), 80)


def test_an_answer_never_goes_to_a_question_that_has_changed(keep):
    assert "Wren" in keep("fight goblins", "defend dice=6,6,1,1,5,6").question.text
    assert shell("-c", keep.path, "no").returncode == 3
    keep.refuses("yes", "another terminal", "Maëlle")
    assert keep("yes").facts[0].who == "Maëlle"


def _newer(path):
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA user_version = 99")


def _foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as file:
        file.execute("CREATE TABLE recipes (name)")


def _scrambled(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * (len(content) - 4096))


@pytest.mark.parametrize(
    ("spoil", "cause", "advice"),
    [
        (lambda path: path.write_bytes(b""), "empty", "restore"),
        (lambda path: os.truncate(path, 50), "cut short", "restore"),
        (lambda path: os.truncate(path, path.stat().st_size - 100), "cut short", "restore"),
        (lambda path: path.write_text("Dear diary\n" * 20), "not a keeper campaign", "campaigns"),
        (_foreign, "another program", "campaigns"),
        (_newer, "newer keeper", "Upgrade"),
        (_scrambled, "damaged", "restore"),
    ],
)
def test_a_file_that_is_not_a_whole_campaign_is_left_alone(keep, tmp_path, spoil, cause, advice):
    spoil(path := Path(shutil.copy(keep.path, tmp_path / "bad.keeper")))
    before = path.read_bytes()
    done = in_process("-c", path, "note", "hello")
    assert done.returncode == 1
    assert all(words in done.stderr.decode() for words in ("bad.keeper", cause, advice))
    keep.refuses(f"restore {path} again")
    assert path.read_bytes() == before
    assert sorted(each.name for each in tmp_path.glob("*.keeper*")) == ["bad.keeper", "test.keeper"]


def test_a_file_upgraded_in_another_terminal_is_no_longer_written(keep):
    _newer(keep.path)
    keep.refuses("note hello", "newer keeper")
    with pytest.raises(KeeperError, match="newer keeper"):
        Campaign.open(keep.path)


def test_a_bug_is_rolled_back_and_logged_and_play_goes_on(keep, home, monkeypatch, capsys):
    monkeypatch.setattr(ledger, "change_bandages", lambda *_: 1 / 0)
    keep("hurt wren 1 luck=never")
    Path("lines").write_text("visit\nnote Still here.")
    assert main(["--keep-going", "-c", str(keep.path), "run", "lines"]) == 1
    out, err = capsys.readouterr()
    assert str(home / "errors.log") in err
    assert "Traceback" not in out + err
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    with Seat(keep.path) as again:
        assert (again.hp, len(again.rows("notes"))) == ([3, 3, 1, 2], 1)
