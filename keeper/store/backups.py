"""The backups folder beside a campaign: what is in it, and which automatic ones are kept."""

import re
import sqlite3
import time
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from keeper.engine.errors import KeeperError
from keeper.engine.files import made
from keeper.store import copies, header
from keeper.store.database import Database

RECENT = 5
"""So many automatic backups are all kept. Older ones thin out."""

_A_DAY = 24 * 60 * 60
_LABEL = r"(auto (?P<auto>[0-9]{1,9})|format [0-9]+|[0-9-]{10}|rescued|replaced)( \([0-9]+\))?"
_GLANCE = """SELECT id, time, (SELECT count(*) - 1 FROM entries WHERE status = 'live')
    FROM entries ORDER BY id DESC LIMIT 1"""


class Backup(NamedTuple):
    path: Path
    last_played: str | None
    commands: int | None
    order: tuple[float, int]


def folder_of(campaign: Path) -> Path:
    return campaign.parent / "backups"


def free_name(campaign: Path, label: str) -> Path:
    folder = made(folder_of(campaign))
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (folder / f"{campaign.stem} {label}{ending}.keeper" for ending in endings)
    return next(name for name in names if not name.exists())


def _labeled(campaign: Path) -> dict[Path, re.Match[str]]:
    pattern = re.compile(rf"{re.escape(campaign.stem)} {_LABEL}\.keeper", re.I)
    paths = sorted(folder_of(campaign).glob("*.keeper"))
    return {path: found for path in paths if (found := pattern.fullmatch(path.name))}


def _automatic(campaign: Path) -> dict[Path, int]:
    return {path: int(found["auto"]) for path, found in _labeled(campaign).items() if found["auto"]}


def follow(campaign: Path, renamed: Path) -> None:
    """Give a campaign's backups its new name. One that cannot take it stays as it is."""
    for path in _labeled(campaign):
        target = path.with_name(renamed.stem + path.name[len(campaign.stem) :])
        if not target.exists():
            with suppress(OSError):
                path.rename(target)


def listed(campaign: Path) -> list[Backup]:
    """List the backups by the last line in each, since copying a file changes its date."""
    return sorted(map(_glance, _labeled(campaign)), key=lambda backup: backup.order)


def _glance(path: Path) -> Backup:
    try:
        header.check(path)
        with Database(path).transaction() as connection:
            entry, played, commands = connection.execute(_GLANCE).fetchone()
        moment = datetime.fromisoformat(played).timestamp()
    except (KeeperError, sqlite3.Error, ValueError):
        return Backup(path, None, None, (0, 0))
    # A wrong clock must not make a backup the newest for years to come.
    return Backup(path, played, commands, (moment if moment < time.time() + _A_DAY else 0, entry))


def is_sound(path: Path) -> bool:
    try:
        return not copies.problems(path)
    except (KeeperError, sqlite3.Error):
        return False


def newest_sound(campaign: Path) -> Backup | None:
    return next((each for each in reversed(listed(campaign)) if is_sound(each.path)), None)


def is_kept(number: int, newest: int) -> bool:
    """Tell whether to keep a backup: the first for good, others the longer the more 2 divides."""
    power_of_two = number & -number
    return number == 1 or newest - number < max(RECENT, 4 * power_of_two)


def rotate(database: Database) -> None:
    """Save an automatic backup. An old one goes only if the new one is sound and has all of it."""
    old = _automatic(database.path)
    newest = max(old.values(), default=0) + 1
    saved = free_name(database.path, f"auto {newest}")
    copies.save(database, saved)
    for path, number in old.items():
        if not is_kept(number, newest) and copies.holds_all(saved, path):
            with suppress(OSError):
                path.unlink()


def is_overdue(campaign: Path) -> bool:
    """Tell whether this campaign has had no automatic backup in the last day."""
    for path in _automatic(campaign):
        with suppress(OSError):
            age = time.time() - path.stat().st_mtime
            if -60 < age < _A_DAY and copies.holds_all(campaign, path):
                return False
    return True
