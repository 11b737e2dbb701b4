"""Reads random tables from a file."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from keeper.engine import dice
from keeper.engine.errors import KeeperError
from keeper.engine.files import read_bytes
from keeper.engine.names import LONGEST_NAME, key_of
from keeper.engine.phrases import listed, quoted
from keeper.engine.tables import RandomTable, Span, span_text
from keeper.formats.importers import layout, ranges, source
from keeper.formats.importers.grid import MOST_ROWS, Line, refusal, too_many_rows
from keeper.formats.importers.layout import Draft
from keeper.formats.importers.numbering import numbered

_MOST_TABLES = 1000


def read_tables(path: Path, warnings: list[str], roll: str | None = None) -> list[RandomTable]:
    content = read_bytes(path)
    with source.about(path):
        return tables_in(content, path, warnings, roll)


def tables_in(
    content: bytes, path: Path, warnings: list[str], roll: str | None = None
) -> list[RandomTable]:
    grids = source.grids_in(content, path.suffix.lower(), warnings)
    drafts = [draft for grid in grids for draft in layout.drafts(grid, warnings) if draft.lines]
    if not drafts:
        raise KeeperError("it holds no table or list.")
    if sum(len(draft.lines) for draft in drafts) > MOST_ROWS:
        raise too_many_rows()
    if len(drafts) > _MOST_TABLES:
        raise KeeperError(f"it is over the limit of {_MOST_TABLES:,} tables.")
    tables: dict[str, RandomTable] = {}
    for draft in drafts:
        name = _unique(_name(draft, path), draft, tables)
        tables[key_of(name)] = table = _table(name, draft, roll, warnings)
        warnings += _doubts(table)
    return list(tables.values())


def _name(draft: Draft, path: Path) -> str:
    """The nearest line above that reads as a title, or else the file's name."""
    for title in reversed(draft.titles):
        name = ranges.without_dice(title)
        is_prose = (name.endswith(".") and name.count(" ") > 2) or title.lower().startswith("roll ")
        if name and len(name) <= LONGEST_NAME - 10 and not is_prose:
            return name.capitalize() if name.isupper() and len(name) > 4 else name
    return " ".join(path.stem.split())[: LONGEST_NAME - 10] or "Table"


def _unique(name: str, draft: Draft, taken: dict[str, RandomTable]) -> str:
    """Two tables under one heading are told apart by their column, or else by a number."""
    named = [
        f"{name}: {title}"[:LONGEST_NAME]
        for title in draft.columns[:1]
        if title and not layout.is_generic(title)
    ]
    choices = (name, *named, *(f"{name} {number}" for number in range(2, len(taken) + 3)))
    return next(choice for choice in choices if key_of(choice) not in taken)


def _stated(draft: Draft) -> str | None:
    if formula := re.fullmatch(r"\[?dice: ?(.+?)\]?", draft.heading):
        roll = ranges.dice_in(formula[1])
        if not roll or ranges.without_dice(formula[1]):
            raise KeeperError(f"{quoted(formula[1])} is not a roll for a table. Add roll=DICE.")
        return roll
    return next(filter(None, map(ranges.dice_in, (draft.heading, *draft.titles[::-1][:2]))), None)


def _table(name: str, draft: Draft, roll: str | None, warnings: list[str]) -> RandomTable:
    for number, (first, *results) in draft.lines:
        if not any(results):
            raise refusal(number, f"{quoted(first) if first else 'this row'} has no result.")
    roll = roll or _stated(draft)
    is_list = not draft.heading and not any(line.cells[0] for line in draft.lines)
    table = (
        _listed(name, roll, draft.lines, warnings) if is_list else numbered(name, roll, draft.lines)
    )
    if draft.columns[1:] and all(draft.columns):
        table.columns = draft.columns
    return table


def _listed(name: str, roll: str | None, lines: list[Line], warnings: list[str]) -> RandomTable:
    sides = 36 if roll == "d66" else None
    if roll and not sides and "d66" not in roll and dice.is_dice(roll):
        ((low, high),) = RandomTable(name=name, dice=roll, rows=[]).reach()
        sides = high - low + 1
    table = RandomTable.of_list(
        name, [""] * len(lines), roll if roll and sides == len(lines) else ""
    )
    if roll and table.dice != roll:
        warnings.append(f"{name} says {roll} but has {len(lines):,} rows, so it is a {table.dice}.")
    for row, line in zip(table.rows, lines, strict=True):
        row.cells = line.cells[1:]
    return table


def _doubts(table: RandomTable) -> Iterator[str]:
    if gaps := _some(table.gaps()):
        yield f"{table.name} has no row for {gaps}. Keeper rerolls that."
    if overlaps := _some(table.overlaps()):
        yield f"{table.name} has rows that overlap at {overlaps}. The first one counts."
    reach = table.reach()
    beyond = (span for span in table.spans() if span[0] > reach[-1][1] or span[1] < reach[0][0])
    if unreached := _some(beyond):
        yield f"{table.name} has rows for {unreached}, which {table.dice} reaches only with bonus=."


def _some(spans: Iterable[Span]) -> str:
    shown = [span_text(span) for span in islice(spans, 9)]
    return listed([*shown[:8], "more"] if shown[8:] else shown)
