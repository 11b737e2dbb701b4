"""What every reader hands on: rows of text that remember their lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from keeper.engine.errors import KeeperError

MOST_ROWS = 100_000
MOST_COLUMNS = 200
LEFT_OUT = "Left out"
"""How a warning begins when a whole table or file was not imported."""

ABOUT = re.compile(
    r"(?:description|desc|source|author|credits?|tags|date|created|exported(?: on| by)?): \S", re.I
)
"""A line about a table, which is neither its name nor a row."""

_INVISIBLE = re.compile(
    "[\u200b\u2060\ufeff\u00ad]|\x1b\\[[0-9;]{0,20}m"
)  # with a terminal's colors
_ESCAPED_BREAK = re.compile("_x000[9ABD]_", re.I)
"""How Excel saves a line break or a tab, which lives on in files made from its workbooks."""


class Line(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Grid:
    lines: list[Line]
    titles: list[str] = field(default_factory=list)  # What stood above it, nearest last.
    header: Line | None = None  # Set where the format itself says which row that is.
    listed: bool = False  # Whether each line is known to be a result, with no number of its own.
    fault: str = ""  # Why it cannot be read, if it cannot. The file's other grids are still of use.
    name: str = ""  # Set where the format gives it a name, and says which column is which.
    anchor: str = ""  # The id by which links find it.
    has_links: bool = False
    credit: str = ""
    license: str = ""


class OverLimit(KeeperError):
    """Unlike a fault in one table, this stops the whole import."""


def refusal(line: int, cause: str) -> KeeperError:
    return KeeperError(f"line {line}: {cause}")


def check_size(rows: int) -> None:
    if rows > MOST_ROWS + 10:  # with room for titles and a header
        raise too_many_rows()


def too_many_rows() -> KeeperError:
    return OverLimit(f"it is over the limit of {MOST_ROWS:,} rows.")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidied(cell: str) -> str:
    return " ".join(visible(_ESCAPED_BREAK.sub(" ", cell)).split())


def compact(lines: Sequence[Line]) -> list[Line]:
    """Without empty rows or columns, and all of one width."""
    lines = [line for line in lines if any(line.cells)]
    used = sorted({place for line in lines for place, cell in enumerate(line.cells) if cell})
    if len(used) > MOST_COLUMNS or len(used) * len(lines) > 20 * MOST_ROWS:
        raise OverLimit(f"it has {len(used):,} columns, which is too many for its size.")
    return [Line(n, [cells[p] if p < len(cells) else "" for p in used]) for n, cells in lines]
