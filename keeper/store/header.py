"""Looks at a file before it is opened for play, so that what is no campaign is left untouched."""

import sqlite3
from contextlib import closing
from pathlib import Path

from keeper.engine.errors import Damaged, KeeperError, TooNew
from keeper.engine.files import SQLITE_MARK, peek
from keeper.store.schema import APPLICATION_ID, FORMAT

_SIZE = 100


def check(path: Path) -> None:
    try:
        size = path.stat().st_size
        # While a journal exists the file is being written, or SQLite will roll it back.
        if not _looks_whole(path, size) and not path.with_name(f"{path.name}-journal").exists():
            _diagnose(path)
    except FileNotFoundError:
        raise Damaged(f"There is no campaign at {path}.") from None
    except OSError as error:
        raise KeeperError(f"Cannot read {path}: {error.strerror}.") from None


def _looks_whole(path: Path, size: int) -> bool:
    """Tell whether it looks whole. SQLite looks, since any other close drops our locks."""
    try:
        with closing(peek(path)) as file:
            application, version, page_size = (
                file.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version", "page_size")
            )
    except sqlite3.Error:
        return False
    return bool(application == APPLICATION_ID and version <= FORMAT and size % page_size == 0)


def _diagnose(path: Path) -> None:
    with path.open("rb") as file:
        header = file.read(_SIZE)
    if len(header) < _SIZE and SQLITE_MARK.startswith(header[: len(SQLITE_MARK)]):
        raise Damaged(f"{path} is {'cut short' if header else 'empty'}.")
    if not header.startswith(SQLITE_MARK):
        raise Damaged(f"{path} is not a keeper campaign, or is damaged.")
    check_application(_number(header, 68), path)
    check_format(_number(header, 60), path)
    page_size = int.from_bytes(header[16:18], "big")
    if path.stat().st_size < _number(header, 28) * (65536 if page_size == 1 else page_size):
        raise Damaged(f"{path} is cut short, perhaps by an unfinished copy.")


def check_application(application: int, path: Path) -> None:
    if application != APPLICATION_ID:
        raise KeeperError(f"{path} is another program's database. List yours with: campaigns")


def check_format(version: int, path: Path) -> None:
    if version > FORMAT:
        raise TooNew(
            f"{path} was saved by a newer keeper (format {version}; this one reads up to "
            f"{FORMAT}). Upgrade keeper to open it."
        )


def _number(header: bytes, at: int) -> int:
    return int.from_bytes(header[at : at + 4], "big")
