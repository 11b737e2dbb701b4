"""Spreadsheets: CSV and its kin, and xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from datetime import date, time
from itertools import islice
from typing import Any

from keeper.engine.errors import KeeperError
from keeper.engine.files import LARGEST_FILE
from keeper.formats.importers import ranges
from keeper.formats.importers.grid import (
    MOST_COLUMNS,
    Grid,
    Line,
    check_size,
    refusal,
    tidied,
    too_many_rows,
)

_SEPARATORS = "\t;|,"
_SAMPLE = 200
_MOST_SHEET_ROWS = 1_048_576
_MOST_SHEET_COLUMNS = 16_384


def from_csv(text: str) -> Grid:
    if text.count("\n") > _MOST_SHEET_ROWS:  # a sheet may be saved with all its empty rows
        raise too_many_rows()
    if declared := re.match(r'"?sep=(.)"?[^\w\n]*\n', text):
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:100_000], each))
    lines = []
    for line in _lines(text, separator, strict=True):
        lines += [line] if any(line.cells) else []
        check_size(len(lines))
    return Grid(lines)


def _lines(text: str, separator: str, strict: bool) -> Iterator[Line]:
    # A space between a closing quote and the separator is harmless, but `strict` would refuse it.
    text = re.sub(rf'(?<=") ++(?={re.escape(separator)}|\n|$)', "", text)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 1
    try:
        for cells in reader:
            if len(cells) > _MOST_SHEET_COLUMNS and strict:
                raise refusal(number, f"it has {len(cells):,} columns, more than any spreadsheet.")
            yield Line(number, [cell and tidied(cell) for cell in cells])
            number = reader.line_num + 1
    except csv.Error as error:
        long = "limit" in str(error)
        raise refusal(
            number, "a cell is too long." if long else "a quote is out of place."
        ) from None


def _fit(text: str, separator: str) -> float:
    """How well a separator explains the first rows."""
    rows = [line.cells for line in islice(_lines(text, separator, False), _SAMPLE)]
    if not (split := [cells for cells in rows if cells[1:] and any(cells)]):
        return 0.5 if separator == "\t" else 0
    alike = Counter(map(len, split)).most_common(1)[0][1]
    numbered = sum(bool(ranges.parse(row[0]) or ranges.heads_numbers(row[0])) for row in split)
    broken = sum(cell.count('"') % 2 for cells in split for cell in cells)
    return alike + numbered - broken


def from_xlsx(content: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            if sum(member.file_size for member in packed.infolist()) > LARGEST_FILE:
                raise KeeperError("unpacked, it is over the limit of 20 MB.")
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(content), read_only=True)
            shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
            return [_sheet(sheet, formulas[sheet.title]) for sheet in shown]
    except KeeperError:
        raise
    except Exception:  # openpyxl lets a dozen kinds of error out of a damaged file
        raise KeeperError("it is not a readable .xlsx workbook. Save it as CSV.") from None


def _stored_rows(sheet: Any) -> Iterator[tuple[int, dict[int, Any]]]:
    """Each row's number, and its values by column.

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
            yield number, {c["column"]: c["value"] for c in cells if c["value"] is not None}


def _sheet(sheet: Any, formulas: Any) -> Grid:
    lines = []
    for (number, row), (_, written) in zip(*map(_stored_rows, (sheet, formulas)), strict=True):
        if written.keys() - row.keys():
            raise refusal(number, "a formula has no saved value. Save it from a spreadsheet.")
        width = max((column for column, value in row.items() if value != ""), default=0)
        if width > MOST_COLUMNS:
            raise refusal(number, f"it has more than {MOST_COLUMNS} columns.")
        cells = [_cell(row.get(column)) for column in range(1, width + 1)]
        if any(cells):
            lines.append(Line(number, cells))
        check_size(len(lines))
    unnamed = re.fullmatch(r"(sheet|tabelle|feuil|hoja|foglio|blad)\w?\s?\d*", sheet.title, re.I)
    return Grid(lines, [] if unnamed else [sheet.title])


def _cell(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else tidied(str(value))
