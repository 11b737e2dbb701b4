"""Makes a random table of a draft, and says what is doubtful in it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from keeper.engine import dice
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.tables import RandomTable, Span, span_text
from keeper.formats.importers import ranges
from keeper.formats.importers.grid import Line, refusal
from keeper.formats.importers.layout import Draft
from keeper.formats.importers.numbering import numbered


def table_of(name: str, draft: Draft, roll: str | None, warnings: list[str]) -> RandomTable:
    """`roll` is used only if the draft names no dice of its own."""
    if draft.fault:
        raise KeeperError(draft.fault)
    lines = [line for line in draft.lines if not ranges.is_dash(line.cells[0])]
    if not lines:
        raise KeeperError("none of its rows has a number.")
    for number, (first, *results) in lines:
        if not any(results):
            raise refusal(number, f"{quoted(first) if first else 'this row'} has no result.")
    roll = _stated(draft, roll) or roll
    is_list = not draft.heading and not any(line.cells[0] for line in lines)
    table = _listed(name, roll, lines, warnings) if is_list else numbered(name, roll, lines)
    if draft.columns[1:] and all(draft.columns):
        table.columns = draft.columns
    unrolled = [" ".join(cells[1:]).strip() for _, cells in draft.lines if ranges.is_dash(cells[0])]
    if any(unrolled):
        rows = listed(map(quoted, filter(None, unrolled)), most=4)
        warnings.append(f"{name} has no number for {rows}, so that is never rolled.")
    warnings += _doubts(table)
    return table


def _stated(draft: Draft, given: str | None) -> str | None:
    if formula := re.fullmatch(r"\[?dice: ?(.+?)\]?", draft.heading):
        roll = ranges.formula(formula[1])
        if not roll and not given:
            raise KeeperError(f"{quoted(formula[1])} is not a roll for a table. Add roll=DICE.")
        return roll
    return next(filter(None, map(ranges.dice_in, (draft.heading, *draft.titles[::-1][:2]))), None)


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
