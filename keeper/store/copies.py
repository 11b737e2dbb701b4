"""Copies of a campaign file, taken through SQLite so that each is whole."""

import glob
import re
import time
from contextlib import closing, suppress
from pathlib import Path

from keeper.engine.files import made, written_whole
from keeper.store.database import connect, explained

KEPT = 5
"""How many automatic backups of a campaign there are at most."""

_A_DAY = 24 * 60 * 60


def copy(source: Path, draft: Path, shown_as: Path) -> None:
    with explained(source), closing(connect(source)) as old:
        old.execute("BEGIN")
        old.execute("SELECT count(*) FROM sqlite_master")  # takes the lock, or finds the damage
        with explained(shown_as), closing(connect(draft)) as new:
            old.backup(new)


def save(source: Path, path: Path, overwrite: bool = False) -> Path:
    with written_whole(path, overwrite) as draft:
        copy(source, draft, path)
    return path


def named(source: Path, label: str) -> Path:
    """A free name in the backups folder beside the campaign."""
    folder, number = made(source.parent / "backups"), 1
    while (
        path := folder / f"{source.stem} {label}{f' ({number})' * (number > 1)}.keeper"
    ).exists():
        number += 1
    return path


def automatic(source: Path) -> dict[int, Path]:
    """By number, the oldest first."""
    paths = (source.parent / "backups").glob(f"{glob.escape(source.stem)} auto *.keeper")
    numbered = {p.stem.removeprefix(f"{source.stem} auto "): p for p in paths}
    return dict(sorted((int(n), p) for n, p in numbered.items() if re.fullmatch("[0-9]+", n)))


def rotate(source: Path) -> None:
    """An old backup goes only once the new one is whole."""
    old = automatic(source)
    save(source, named(source, f"auto {max(old, default=0) + 1}"))
    for path in list(old.values())[: 1 - KEPT]:
        with suppress(OSError):
            path.unlink()


def is_overdue(source: Path) -> bool:
    with suppress(OSError):
        return all(time.time() - p.stat().st_mtime > _A_DAY for p in automatic(source).values())
    return False
