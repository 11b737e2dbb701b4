"""A campaign file beside sync tools, other programs and other threads."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pexpect
import pytest

from keeper import Campaign, KeeperError
from keeper.engine.files import address_of
from keeper.store import database, logbook
from keeper.store.database import DURABLE
from tests.support import KEEPER, Seat, running


def notes(seat):
    return [row["text"] for row in seat.rows("notes")]


def is_locked(path):
    """As another process sees it."""
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"
    return bool(subprocess.run([sys.executable, "-c", code, path], capture_output=True).returncode)


@pytest.mark.parametrize("put_in_place", [shutil.copyfile, os.replace])
def test_play_goes_on_from_a_copy_that_was_put_in_its_place(keep, tmp_path, put_in_place):
    with Seat(shutil.copy(keep.path, tmp_path / "laptop.keeper")) as laptop:
        laptop("note laptop one", "note laptop two")
    keep("note desktop one", "note desktop two", "notes")
    put_in_place(laptop.path, keep.path)
    result = keep("note afterward")
    assert "Another copy" in result.warnings[-1]
    assert notes(keep) == ["laptop one", "laptop two", "afterward"]
    assert (len(keep.rows("search laptop")), keep.rows("search desktop")) == (2, [])
    assert keep("verify").data["sound"]


def test_a_file_that_is_renamed_over_is_kept_only_if_it_has_lines_of_its_own(keep, tmp_path):
    os.replace(shutil.copy(keep.path, tmp_path / "same"), keep.path)
    assert keep("status").warnings == []
    shutil.copy(keep.path, tmp_path / "older")
    keep("note Only here.")
    os.replace(tmp_path / "older", keep.path)
    assert notes(keep) == []
    (kept,) = tmp_path.glob("backups/*")
    with Seat(kept) as replaced:
        assert notes(replaced) == ["Only here."]


def test_the_copy_may_be_of_another_game_or_format_or_unfinished(keep, tmp_path):
    old = (Path(__file__).parent.parent / "campaigns/format-1/dive.keeper").read_bytes()
    keep.path.write_bytes(old[:8192])
    keep.refuses("note Too soon.", "cut short")
    keep.path.write_bytes(old)
    assert keep.status["game"] == "dive"
    assert keep("resign").facts[-1].kind == "run_end"


@pytest.mark.parametrize("line", ["verify", "status", "gold +1", "backup"])
def test_a_deleted_campaign_is_rescued(keep, home, line):
    keep("note Before.")
    keep.path.unlink()
    with pytest.raises(KeeperError, match="is gone") as refusal:
        keep(line)
    keep(re.search("restore .* NAME", str(refusal.value))[0])
    with Seat(home / "NAME.keeper") as rescued:
        assert notes(rescued) == ["Before."]
    assert not keep.path.exists()


def test_quit_does_not_call_a_deleted_campaign_saved(keep):
    keeper = pexpect.spawn(
        KEEPER[0], [*KEEPER[1:], "-c", str(keep.path)], env={**os.environ, "TERM": "dumb"}
    )
    keeper.expect("test> ")
    keep.path.unlink()
    keeper.sendline("quit")
    keeper.expect(pexpect.EOF)
    assert b"is gone" in re.sub(rb"\s+", b" ", keeper.before)
    assert b"is saved" not in keeper.before


@pytest.mark.parametrize("line", ["export markdown out", "verify"])
def test_ctrl_c_leaves_no_lock(demo, monkeypatch, line):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt) as held:
        patched.setattr(logbook, "Die", interrupt)
        demo(line)
    assert held.traceback  # which keeps the half-read cursor alive, as the prompt's may
    assert not is_locked(demo.path)
    assert demo("note Still here.").facts


def test_waiting_for_a_lock_says_so_and_obeys_ctrl_c(keep):
    with closing(sqlite3.connect(keep.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        command = [*KEEPER, "-c", keep.path, "gold", "+1"]
        with running(command, stderr=subprocess.PIPE, text=True) as keeper:
            assert "Waiting" in keeper.stderr.readline()
            keeper.send_signal(signal.SIGINT)
            assert keeper.wait(20) == 130


def test_a_lock_that_never_comes_is_a_refusal(keep, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.1)
    with closing(sqlite3.connect(keep.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(KeeperError, match="is busy"):
            keep("gold +1")
    assert keep.status["gold"] == 0


def test_threads_take_turns(keep):
    def play(number):
        if number % 2:
            with pytest.raises(KeeperError, match="has only"):
                keep("gold -999")
            return None
        return keep("gold +1").data["gold"]

    with ThreadPoolExecutor(4) as pool:
        assert sorted(filter(None, pool.map(play, range(80)))) == list(range(1, 41))
    assert keep("verify").data["commands"] == 44


def test_a_second_opening_keeps_the_first_ones_lock(keep):
    with keep.looking():
        with Campaign.open(keep.path) as second:
            for line in f'import table "{keep.path}"', f'export story "{keep.path}" overwrite':
                with pytest.raises(KeeperError, match="is a campaign"):
                    second.run(line)
        assert is_locked(keep.path)
    assert not is_locked(keep.path)


def test_a_file_switched_to_wal_is_whole_in_a_copy_and_is_switched_back(keep, tmp_path):
    with closing(sqlite3.connect(keep.path)) as tool:
        tool.executescript("PRAGMA journal_mode = WAL; SELECT * FROM notes")
        keep("note While it was open.")
        subprocess.run(["cp", keep.path, tmp_path / "copy.keeper"], check=True)
    with Seat(tmp_path / "copy.keeper") as copy:
        assert notes(copy) == ["While it was open."]
    keep("note Afterward.")
    with closing(sqlite3.connect(keep.path)) as tool:
        assert tool.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_commit_waits_for_the_disk(keep, monkeypatch):
    monkeypatch.setattr(database, "DURABLE", DURABLE)
    with database.Database(keep.path).transaction(write=True) as connection:
        pragmas = ("synchronous", "fullfsync")
        assert [connection.value(f"PRAGMA {p}") for p in pragmas] == [3, 1]


def test_a_network_path_has_no_host_in_its_address():
    assert (
        address_of(PureWindowsPath(r"\\nas\games\a b.keeper")) == "file:////nas/games/a%20b.keeper"
    )
    assert address_of(PureWindowsPath(r"C:\a.keeper")) == "file:///C:/a.keeper"
