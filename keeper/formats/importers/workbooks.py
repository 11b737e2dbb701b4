"""Workbooks in the xlsx format."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from keeper.engine.errors import KeeperError
from keeper.engine.files import LARGEST_FILE
from keeper.engine.names import normalized
from keeper.formats.importers.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    Line,
    OverLimit,
    check_size,
    refusal,
    tidied,
)

_NUMBER_FORMAT = re.compile(r'(?:#,##)?(0{1,9})(?:\.(0{1,9}))?(?:\\? )?(%)?(?:"([^"]{1,20})")?')
_MOST_MERGED = 20 * MOST_ROWS


def is_xlsx(content: bytes) -> bool:
    return content.startswith(b"PK\3\4")


def unpacked_size(content: bytes) -> int:
    """Nothing, unless it is a sound zip file."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            return sum(member.file_size for member in packed.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return 0


def from_xlsx(content: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        if unpacked_size(content) > LARGEST_FILE:
            raise OverLimit("unpacked, it is over the limit of 20 MB.")
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(content), read_only=True)
            shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            return [_sheet(sheet, formulas[sheet.title]) for sheet in shown]
    except KeeperError:
        raise
    except Exception:  # openpyxl lets a dozen kinds of error out of a damaged file
        raise KeeperError("it is not a readable .xlsx workbook. Save it as CSV.") from None


def _stored_rows(sheet: Any, merged: list[Any]) -> Iterator[tuple[int, dict[int, Any]]]:
    """Each row's number, and its filled cells by column. At the end, `merged` gets the merges.

    openpyxl's own rows are padded out to the last cell that has a style, which may be 16,384 wide.
    """
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source,
            sheet._shared_strings,
            data_only=book.data_only,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for number, cells in parser.parse():
            # A formula that gave empty text is saved with no value, but with the type "str".
            filled = (c for c in cells if c["value"] is not None or c["data_type"] == "str")
            yield number, {cell["column"]: cell for cell in filled}
        if parser.merged_cells:
            merged += parser.merged_cells.mergeCell


def _sheet(sheet: Any, formulas: Any) -> Grid:
    unnamed = re.fullmatch(r"(sheet|tabelle|feuil|hoja|foglio|blad)\w?\s?\d*", sheet.title, re.I)
    grid, merged = Grid([], [] if unnamed else [sheet.title]), list[Any]()
    rows = zip(_stored_rows(sheet, merged), _stored_rows(formulas, []), strict=True)
    for (number, row), (_, written) in rows:
        width = max((at for at, cell in row.items() if cell["value"] not in ("", None)), default=0)
        if written.keys() - row.keys():
            cause = "a formula has no saved value. Save it from a spreadsheet."
            return Grid([], grid.titles, fault=str(refusal(number, cause)))
        if width > MOST_COLUMNS:
            raise OverLimit(f"line {number}: it has more than {MOST_COLUMNS} columns.")
        cells = [_shown(sheet, row[at]) if at in row else "" for at in range(1, width + 1)]
        if any(cells):
            grid.lines.append(Line(number, cells))
        check_size(len(grid.lines))
    _fill_merged(grid.lines, merged)
    return grid


def _fill_merged(lines: list[Line], merged: list[Any]) -> None:
    """A cell that is merged downward belongs to each of its rows."""
    numbers, filled = [line.number for line in lines], 0
    for area in merged:
        rows = lines[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
        place, filled = area.min_col - 1, filled + len(rows)
        if filled > _MOST_MERGED:
            raise OverLimit(f"it is over the limit of {_MOST_MERGED:,} merged cells.")
        if rows and rows[0].number == area.min_row and place < len(rows[0].cells):
            for _, cells in rows[1:]:
                cells.extend([""] * (place + 1 - len(cells)))
                cells[place] = rows[0].cells[place]


def _shown(sheet: Any, cell: dict[str, Any]) -> str:
    """The cell's text, with the zeros, percent sign or unit that its format gives it."""
    from openpyxl.cell.read_only import ReadOnlyCell

    value = cell["value"]
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if type(value) not in (int, float):
        return "" if value is None else tidied(normalized("NFC", str(value)))
    style = ReadOnlyCell(sheet, **cell).number_format if cell["style_id"] else ""
    if not (found := _NUMBER_FORMAT.fullmatch(style.split(";")[0])):
        return str(int(value) if value == int(value) else value)
    zeros, decimals, percent, unit = found.groups("")
    value = value * 100 if percent else value
    places = 0 if value == int(value) and not percent else len(decimals)
    number = f"{value:.{places}f}".zfill(len(zeros))
    return tidied(f"{number}{percent} {unit}")
