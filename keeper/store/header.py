"""Looks at a file before SQLite does, so that what is not a campaign is left untouched."""

from pathlib import Path

from keeper.engine.errors import KeeperError
from keeper.engine.files import SQLITE_MARK
from keeper.store.schema import APPLICATION_ID, FORMAT

_SIZE = 100
RECOVER = "Make a new campaign from a backup with: restore FILE NAME"


def check(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(_SIZE)
        # While a journal exists the file is being written, or SQLite will roll it back.
        settled = not path.with_name(path.name + "-journal").exists()
        size = path.stat().st_size
    except FileNotFoundError:
        raise KeeperError(f"There is no campaign at {path}. Start one with: new NAME") from None
    except OSError as error:
        raise KeeperError(f"Cannot read {path}: {error.strerror}.") from None
    if len(header) < _SIZE and SQLITE_MARK.startswith(header[: len(SQLITE_MARK)]):
        raise KeeperError(f"{path} is {'cut short' if header else 'empty'}. {RECOVER}")
    if not header.startswith(SQLITE_MARK):
        raise KeeperError(f"{path} is not a keeper campaign. List yours with: campaigns")
    if _number(header, 68) != APPLICATION_ID:
        raise KeeperError(f"{path} is another program's database. List yours with: campaigns")
    check_format(_number(header, 60), path)
    page_size = int.from_bytes(header[16:18], "big")
    if settled and size < _number(header, 28) * (65536 if page_size == 1 else page_size):
        raise KeeperError(f"{path} is cut short, perhaps by an unfinished copy. {RECOVER}")


def check_format(version: int, path: Path) -> None:
    if version > FORMAT:
        raise KeeperError(
            f"{path} was saved by a newer keeper (format {version}; this one reads up to "
            f"{FORMAT}). Upgrade keeper to open it."
        )


def _number(header: bytes, at: int) -> int:
    return int.from_bytes(header[at : at + 4], "big")
