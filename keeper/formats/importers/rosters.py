"""Reads a sheet with a row for each character or monster."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, key_of
from keeper.engine.phrases import listed, quoted
from keeper.formats.importers import ranges, source
from keeper.formats.importers.grid import MOST_ROWS, Line, compact, refusal, too_many_rows

Columns = Mapping[str, Sequence[str]]
"""Each key, and the other headings that mean it."""

_BLANK = re.compile(r"[-–—]*|n/?a|#n/a|null", re.I)


class Record(NamedTuple):
    line: int
    values: dict[str, str]


def records(content: bytes, path: Path, columns: Columns, warnings: list[str]) -> list[Record]:
    meanings = {key_of(title): key for key, titles in columns.items() for title in (key, *titles)}
    ending = (
        ".csv" if path.suffix.lower() in ("", ".txt") and b"|--" not in content else path.suffix
    )
    found: list[Record] = []
    for grid in source.grids_in(source.text_in(content, warnings, None), ending.lower(), warnings):
        lines = compact([grid.header, *grid.lines] if grid.header else grid.lines)
        for at, line in enumerate(lines):
            keys = [meanings.get(key_of(re.sub(r"\(.*\)|[*?]", "", cell))) for cell in line.cells]
            if "name" in keys and len(set(filter(None, keys))) > 1:
                found += _rows(line, keys, lines[at + 1 :], warnings)
                break
    if not found:
        some = listed(list(columns)[:4])
        raise KeeperError(f"it has no rows under a header with columns such as {some}.")
    if len(found) > MOST_ROWS:
        raise too_many_rows()
    return found


def _rows(
    header: Line, keys: list[str | None], lines: list[Line], warnings: list[str]
) -> list[Record]:
    for key in filter(None, keys):
        if keys.count(key) > 1:
            raise refusal(header.number, f"two columns both give the {key}. Remove one.")
    if unknown := [quoted(c) for c, key in zip(header.cells, keys, strict=True) if c and not key]:
        warnings.append(f"Left out, as keeper has no use for it: {listed(unknown)}.")
    last = max(place for place, cell in enumerate(header.cells) if cell)
    found = []
    for number, cells in lines:
        if cells == header.cells:
            continue
        if stray := [cell for cell in cells[last + 1 :] if cell]:
            raise refusal(
                number, f"{quoted(stray[0])} is beyond the last column. Check the quotes."
            )
        pairs = zip(keys, cells, strict=True)
        values = {
            key: _value(number, cell) for key, cell in pairs if key and not _BLANK.fullmatch(cell)
        }
        if "name" not in values:
            raise refusal(number, "the row has no name.")
        if key_of(values["name"]) in ("total", "totals", "sum"):
            warnings.append(f"Line {number} was left out, as it looks like a row of totals.")
        else:
            found.append(Record(number, values))
    return found


def _value(line: int, cell: str) -> str:
    if ranges.DATE.fullmatch(cell):
        raise refusal(
            line,
            f"{quoted(cell)} is a date. A spreadsheet probably made it from a figure such as 1/3. "
            "Format that column as text and type it again.",
        )
    number = re.fullmatch(r"'?([-+−–]?) ?([0-9]+)(?:[.,]0{1,2})?", fold(cell))
    return number[1] + number[2] if number else cell
