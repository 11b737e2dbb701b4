"""Files that the player names: read with limits, and written whole or not at all."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

from keeper.engine.errors import KeeperError

LARGEST_FILE = 20_000_000
SQLITE_MARK = b"SQLite format 3\0"


def made(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KeeperError(f"Cannot make the folder {path}: {error.strerror}.") from None
    return path


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    if is_database(path):
        raise KeeperError(f"{path} is a campaign or a database, not a text file or a sheet.")
    try:
        with path.open("rb") as file:
            content = bytearray()  # asking for the whole limit at once would reserve that much
            while len(content) <= most and (chunk := file.read(1 << 20)):
                content += chunk
    except OSError as error:
        raise KeeperError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > most:
        raise KeeperError(f"{path} is over the limit of {most // 1_000_000:,} MB.")
    return bytes(content)


@contextmanager
def written_whole(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Give an empty draft to fill, which takes the name only if all goes well."""
    if os.path.isdir(path):
        raise KeeperError(f"{path} is a folder. Give the name of a file.")
    if os.path.lexists(path) and not overwrite:
        raise _exists(path)
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise KeeperError(f"{path} is not an ordinary file. Give another name.")
    draft = target.with_name(f".keeper-{os.urandom(6).hex()}.part")
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        _publish(draft, target, overwrite)
        _flush_folder(target.parent)
    except FileExistsError:
        raise _exists(path) from None
    except OSError as error:
        raise KeeperError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str | Iterable[str], overwrite: bool = False) -> None:
    pieces = [text] if isinstance(text, str) else text
    write_bytes(path, (piece.encode() for piece in pieces), overwrite)


def write_bytes(path: Path, pieces: Iterable[bytes], overwrite: bool = False) -> None:
    with written_whole(path, overwrite) as draft, draft.open("wb") as file:
        if is_database(path):
            raise KeeperError(f"{path} is a campaign or a database, so it is not overwritten.")
        file.writelines(pieces)


def address_of(path: PurePath) -> str:
    """Give the URI by which SQLite opens a path. It takes no host, so `//nas` is the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def peek(path: Path) -> sqlite3.Connection:
    """Open a database with no lock and no journal, so that nothing is ever written."""
    address = f"{address_of(path.resolve())}?mode=ro&immutable=1"
    return sqlite3.connect(address, uri=True, check_same_thread=False)


def is_database(path: Path) -> bool:
    """Tell whether it is a database. SQLite looks, since any other close drops our locks."""
    if not os.path.isfile(path):
        return False
    try:
        with closing(peek(path)) as database:
            return bool(database.execute("PRAGMA schema_version").fetchone()[0])
    except sqlite3.Error:  # not one, or too damaged to hold a lock on
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(SQLITE_MARK)) == SQLITE_MARK
    return False


def _flush_folder(folder: Path) -> None:
    """Put a new name on the disk. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _publish(draft: Path, path: Path, overwrite: bool) -> None:
    if not overwrite:
        try:
            return os.link(draft, path)  # unlike a rename, this fails if the name is taken
        except OSError:  # some file systems have no links
            if os.path.lexists(path):
                raise FileExistsError from None
    elif path.exists():
        draft.chmod(path.stat().st_mode)
    return os.replace(draft, path)


def _exists(path: Path) -> KeeperError:
    return KeeperError(f"{path} exists already. Choose another name, or add the word overwrite.")
