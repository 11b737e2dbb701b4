import shutil
import sqlite3
from contextlib import closing

import pytest

from keeper import Campaign, KeeperError
from keeper.store import header, lifecycle
from tests.support import ROOT, Seat

_NEXT = """
from alembic import op
revision, down_revision = "{new:04}", "{old:04}"
def upgrade():
    op.execute("ALTER TABLE facts ADD COLUMN mood TEXT")
    op.execute("PRAGMA user_version = {new}")
    op.execute("{last}")
"""


def test_five_automatic_backups_rotate_and_your_own_are_left(keep, tmp_path):
    own = keep("backup").data["path"]
    for number in range(7):
        keep(f"note {number}", "session end")
    names = sorted(path.name for path in (tmp_path / "backups").iterdir() if str(path) != own)
    assert names == [f"test auto {number}.keeper" for number in range(3, 8)]
    with Seat(tmp_path / "backups" / names[-1]) as newest:
        assert newest.rows("log") == keep.rows("log")
    assert len(list((tmp_path / "backups").iterdir())) == 6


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
