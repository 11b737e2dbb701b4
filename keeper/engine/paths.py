"""The names of files, as a player types them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError

_LONGEST_PATH = 1000
_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", re.I)
_MORE_THAN_A_NAME = re.compile(r"[/\\:]|^[. ]*$")

_only_folder: ContextVar[Path | None] = ContextVar("only_folder", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Hold every file that a browser's line names to this folder."""
    token = _only_folder.set(folder)
    try:
        yield
    finally:
        _only_folder.reset(token)


def is_confined() -> bool:
    return _only_folder.get() is not None


def path_of(text: str | os.PathLike[str]) -> Path:
    """Turn what a player typed into a path. Nothing else may."""
    if (folder := _only_folder.get()) is None:
        return own_path(text)
    name = os.fspath(text)
    if _MORE_THAN_A_NAME.search(name):
        raise KeeperError(
            f"A page cannot name a path such as {quoted(name)}. Give only a file's name: "
            "an export is downloaded, and Import in the logbook uploads."
        )
    return own_path(folder / name)


def own_path(text: str | os.PathLike[str]) -> Path:
    """Check a path that keeper or its settings chose. What is typed goes through `path_of`."""
    path = Path(os.path.expanduser(text))
    try:
        parts = [os.fsencode(part) for part in path.parts]
    except UnicodeError:
        raise KeeperError(f"This terminal's locale cannot name {quoted(str(path))}.") from None
    if len(str(path)) > _LONGEST_PATH or any(len(part) > 240 or 0 in part for part in parts):
        raise KeeperError(f"{quoted(str(path))} is too long or too odd for the name of a file.")
    if os.name == "nt" and is_device_name(path.name):
        raise KeeperError(f"Windows keeps the name {quoted(path.name)} for itself. Choose another.")
    return path


def is_device_name(name: str) -> bool:
    """Tell whether Windows takes this for a device, as it does `con` and `con.md`."""
    return _DEVICE.fullmatch(name.partition(".")[0].rstrip()) is not None
