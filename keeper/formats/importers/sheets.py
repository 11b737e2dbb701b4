"""Spreadsheets: CSV and its kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from keeper.formats.importers import ranges
from keeper.formats.importers.grid import Grid, Line, check_size, refusal, tidied, too_many_rows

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
