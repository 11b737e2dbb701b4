"""The names of files, as a player types them."""

import os
import re
from pathlib import Path

from keeper.engine.errors import KeeperError
from keeper.engine.phrases import quoted

_LONGEST_PATH = 1000
_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", re.I)


def path_of(text: str | os.PathLike[str]) -> Path:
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
    """Whether Windows takes this for a device, as it does `con` and `con.md`."""
    return _DEVICE.fullmatch(name.partition(".")[0].rstrip()) is not None
