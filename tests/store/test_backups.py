import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from keeper import Campaign, KeeperError
from keeper.store import backups, header, lifecycle
from tests.support import ROOT, Seat, in_process, json_lines

_NEXT = """
from alembic import op
revision, down_revision = "{new:04}", "{old:04}"
def upgrade():
    op.execute("ALTER TABLE facts ADD COLUMN mood TEXT")
    op.execute("PRAGMA user_version = {new}")
    op.execute("{last}")
"""


def automatic(folder):
    return sorted(int(path.stem.split()[-1]) for path in folder.glob("backups/test auto *"))


def evenings(seat, count):
    return [seat(f"note Evening {number}.", "session end") for number in range(count)][-1]


def test_backups_thin_out_with_age_and_your_own_are_left(keep, tmp_path):
    own = Path(keep("backup").data["path"])
    evenings(keep, 20)
    assert automatic(tmp_path) == [1, 8, 12, 14, 16, 17, 18, 19, 20]
    rows = keep.rows("backups")
    assert (rows[0]["path"], len(rows)) == (str(own), 10)
    assert all(row["sound"] for row in rows)
    keep(f'restore "{rows[-1]["name"]}" twin')
    with Seat(tmp_path / "home/twin.keeper") as newest:
        assert newest.rows("log") == keep.rows("log")


def test_the_number_of_backups_grows_slowly_and_none_that_went_is_wanted_again():
    kept = set()
    for newest in range(1, 1001):
        now = {number for number in range(1, newest + 1) if backups.is_kept(number, newest)}
        assert now <= kept | {newest}
        kept = now
    assert 15 <= len(kept) <= 24


def zero_a_page(path, marker):
    content = bytearray(path.read_bytes())
    start = content.index(marker) // 4096 * 4096
    content[start : start + 4096] = bytes(4096)
    path.write_bytes(content)


def old_state(path):
    """One that the present does not build on, since the 257th is saved whole."""
    with closing(sqlite3.connect(path)) as file:
        return file.execute("SELECT body FROM states WHERE id = 110").fetchone()[0]


@pytest.mark.parametrize("marker", [old_state, lambda _: b"the very end"])
def test_a_damaged_campaign_costs_no_backup(keep, tmp_path, marker):
    keep(*["gold +1"] * 90, "note " + "words " * 3000 + "the very end", *["gold +1"] * 170)
    evenings(keep, 2)
    good = {path: path.read_bytes() for path in tmp_path.glob("backups/*")}
    zero_a_page(keep.path, marker(keep.path))
    (warning,) = evenings(keep, 8).warnings
    assert "damaged" in warning
    assert "test auto 2.keeper" in warning
    for line in "backup", "verify":
        keep.refuses(line, "damaged", "test auto 2.keeper")
    assert {path: path.read_bytes() for path in tmp_path.glob("backups/*")} == good


def test_a_missing_campaign_names_its_newest_sound_backup(home):
    in_process(input="new Caves\n" + "add random\nsession end\n" * 3)
    os.truncate(home / "backups/Caves auto 3.keeper", 9000)
    (home / "Caves.keeper").unlink()
    for arguments in ["status"], ["-c", "caves", "status"], ["switch", "Caves"]:
        assert b"Caves auto 2.keeper" in in_process(*arguments).stderr
    (listed,) = json_lines(in_process("--json", "backups"))
    assert [row["sound"] for row in listed["data"]["rows"]] == [False, True, True]


def test_a_new_campaign_of_the_same_name_costs_no_backup(keep, tmp_path):
    evenings(keep, 4)
    keep.campaign.close()
    keep.path.unlink()
    with Seat(keep.path) as other:
        evenings(other, 12)
    assert automatic(tmp_path)[:4] == [1, 2, 3, 4]


def test_a_backup_that_was_played_in_is_kept(keep, tmp_path):
    evenings(keep, 3)
    with Seat(tmp_path / "backups/test auto 3.keeper") as inside:
        inside("note Only here.", "session end")
    evenings(keep, 8)
    assert 3 in automatic(tmp_path)
    assert 2 not in automatic(tmp_path)


def test_a_backup_dated_in_the_future_neither_stops_the_next_nor_counts_as_newest(keep, tmp_path):
    evenings(keep, 2)
    first, second = sorted(tmp_path.glob("backups/*"))
    assert not backups.is_overdue(keep.path)
    with closing(sqlite3.connect(first)) as file, file:
        file.execute("UPDATE entries SET time = '2999-01-01T00:00:00+00:00'")
    for path in first, second:
        os.utime(path, (time.time() + 10**8,) * 2)
    assert backups.is_overdue(keep.path)
    assert backups.newest_sound(keep.path).path == second


def test_overwrite_replaces_only_an_earlier_copy(keep, tmp_path):
    keep("backup copy.keeper", "note Later.", "backup copy.keeper overwrite")
    with Seat(tmp_path / "copy.keeper") as copy:
        assert len(copy.rows("notes")) == 1
        copy("note Only in the copy.")
    Seat(tmp_path / "other.keeper", seed=2).campaign.close()
    for name in "copy.keeper", "other.keeper":
        before = Path(name).read_bytes()
        keep.refuses(f"backup {name} overwrite", "not overwritten")
        assert Path(name).read_bytes() == before


@pytest.mark.parametrize("line", ["restore copy.keeper ./x.keeper", "backup x.keeper"])
def test_a_leftover_journal_is_not_played_into_a_new_file(keep, line):
    keep("backup copy.keeper")
    with Seat(Path("x.keeper"), seed=2) as gone:
        gone(*[f"note {number} {'word ' * 900}" for number in range(9)])
    with closing(sqlite3.connect("x.keeper")) as file:
        file.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE facts SET text = 'x';")
        journal = Path("x.keeper-journal").read_bytes()
    Path("x.keeper").unlink()
    Path("x.keeper-journal").write_bytes(journal)
    keep(line)
    with Seat(Path("x.keeper")) as made:
        assert (made("verify").data["sound"], made.status) == (True, keep.status)
    assert Path("x.keeper-journal.left-1").read_bytes() == journal


def test_a_backup_that_fails_is_a_warning(keep, tmp_path):
    (tmp_path / "backups").write_text("a file is in the way")
    assert "backup failed" in keep("session end").warnings[0]
    keep.refuses("session end", "No session")


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Makes keeper behave as a later one would, with one more migration."""

    def release(last):
        old, folder = (
            lifecycle.FORMAT,
            shutil.copytree(ROOT / "migrations", tmp_path / "migrations"),
        )
        (folder / "versions/next.py").write_text(_NEXT.format(old=old, new=old + 1, last=last))
        monkeypatch.setattr(lifecycle, "shipped", lambda _: folder)
        for module in lifecycle, header:
            monkeypatch.setattr(module, "FORMAT", old + 1)
        return tmp_path / f"backups/test format {old}.keeper"

    return release


def has_mood(path):
    with closing(sqlite3.connect(path)) as file:
        return "mood" in [row[1] for row in file.execute("PRAGMA table_info(facts)")]


def test_a_migration_is_preceded_by_a_backup(keep, home, next_release):
    status = keep("export json old.json", "status").data
    backup = next_release("SELECT 1")
    keep.restart()
    assert (has_mood(keep.path), has_mood(backup), keep.status) == (True, False, status)
    keep("restore old.json twin")
    assert has_mood(home / "twin.keeper")


def test_a_failed_migration_leaves_the_file_as_it_was(keep, next_release):
    before = keep.path.read_bytes()
    next_release("SELECT * FROM nowhere")
    with pytest.raises(KeeperError, match="is as it was"):
        Campaign.open(keep.path)
    assert keep.path.read_bytes() == before
