"""A typed line: how it is cleaned and split, and what is kept of it when it fails."""

import re
import traceback
from datetime import datetime

from keeper import __version__
from keeper.campaign import home
from keeper.engine.commands import Registry
from keeper.engine.errors import KeeperError
from keeper.engine.files import made

LONGEST_LINE = 100_000
UNSAVED = "unsaved notes.txt"

_NOTE = re.compile(r"note |> ", re.I)
_PROSE = re.compile(r"\s*(?:(?:note|scene|notes\s+edit\s+\S+)\s|>)\s*\S", re.I)


def cleaned(line: str) -> str:
    """Give the line as it is stored. Bytes that the locale could not read are tried as UTF-8."""
    line = paired(line.strip())
    verb = _NOTE.match(line)
    if len(line) - (verb.end() if verb else 0) > LONGEST_LINE:
        raise KeeperError(f"A line can have at most {LONGEST_LINE:,} characters.")
    if "\0" in line:
        raise KeeperError("The line holds a NUL character, so it is probably not text.")
    try:
        return line.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise KeeperError("The line holds bytes that are not UTF-8 text.") from None


def paired(text: str) -> str:
    """Join the two surrogates in which the Windows console sends an emoji."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def keep_refused(line: str) -> str:
    """Put a refused note where it can be found. Gives a sentence to follow the refusal, if any."""
    if not _PROSE.match(line):
        return ""
    try:
        path = made(home.folder()) / UNSAVED
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"# {datetime.now():%Y-%m-%d %H:%M}\n{paired(line.strip())}\n\n")
    except (OSError, KeeperError):
        return " (Your words could not be kept in a file, so copy them.)"
    return f" (Your words are kept in {path})"


def commands_in(text: str, registry: Registry) -> list[str]:
    """Split pasted text into commands. Most are one line, but a param may run on to more."""
    lines, commands = text.splitlines(), []
    while lines:
        found, size = registry.lookup(lines[0]), 1
        for param in found.command.params if found else ():
            size = max(size, param.pasted_lines(lines, lambda line: bool(registry.lookup(line))))
        commands.append("\n".join(lines[:size]))
        del lines[:size]
    return commands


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
