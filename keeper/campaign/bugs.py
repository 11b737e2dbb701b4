"""What a front end does with an exception that keeper did not expect."""

import traceback
from datetime import datetime

from keeper import __version__
from keeper.campaign import home
from keeper.engine.errors import KeeperError
from keeper.engine.files import made


def report_bug(line: str) -> str:
    """Log the exception being handled, and say where."""
    sorry = "That ran into a bug in keeper, and nothing has changed."
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} keeper {__version__}: {line[:500]!r}"
    try:
        path = made(home.folder()) / "errors.log"
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{entry}\n{traceback.format_exc()}\n")
    except (OSError, KeeperError):
        return f"{sorry} The details could not be written to {home.folder()}."
    return f"{sorry} The details are in {path}"
