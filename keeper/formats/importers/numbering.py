"""Makes a random table of a draft: settles its dice and ranges, and says what is doubtful."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from math import prod

from keeper.engine import dice
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.tables import ENDLESS, RandomTable, Span, TableRow, span_text
from keeper.formats.importers import ranges
from keeper.formats.importers.grid import Line, refusal
from keeper.formats.importers.layout import Draft
from keeper.formats.importers.ranges import Written

Numbers = list[list[Written]]

_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)
_AMOUNT = re.compile(r"\b(?:cost|price|value|worth|gold|[gsc]p|wages?)\b", re.I)
_MOST_COMBINATIONS = 100
_FURTHEST_BONUS = 100
_MANGLED = (
    "A spreadsheet probably made it from a range such as 1-3. Format that column as text and type "
    "the ranges again, or write them as 1 to 3."
)
_SAY = "Put the dice in the header, or add roll=DICE, such as roll=2d6."


def numbered(name: str, roll: str | None, lines: Sequence[Line]) -> RandomTable:
    written = [_numbers(line) for line in lines]
    table = _with_dice(name, roll or _inferred(lines, written), written)
    reach = table.reach()
    lowest, highest = reach[0][0], reach[-1][1]
    for line, numbers in zip(lines, written, strict=True):
        if numbers[1:] and len(numbers) != len(table.digits):
            raise refusal(line.number, f"{quoted(line.cells[0])} does not fit {table.dice}.")
        spans = _combined(table, numbers, line) if numbers[1:] else _spans(numbers[0], reach)
        for low, high in spans:
            if low > high:
                raise refusal(line.number, f"the range {quoted(line.cells[0])} runs backward.")
            if low > highest + _FURTHEST_BONUS or high < lowest - _FURTHEST_BONUS:
                raise refusal(line.number, _far_off(line.cells[0], table.dice))
        table.rows.append(TableRow(spans=spans, cells=line.cells[1:]))
    return table


def _numbers(line: Line) -> Numbers:
    cell = line.cells[0]
    if found := ranges.parse(cell):
        return found
    if ranges.DATE.fullmatch(cell) or re.fullmatch(r"\d\d?/\d\d?", cell):
        raise refusal(line.number, f"{quoted(cell)} is a date. {_MANGLED}")
    if not cell:
        raise refusal(line.number, f"{quoted(' '.join(line.cells))} has no number.")
    raise refusal(line.number, f"{quoted(cell)} is not a number or a range such as 1-3.")


def _far_off(cell: str, roll: str) -> str:
    serial = re.fullmatch(r"[34][0-9]{4}", cell)
    hint = f" It may be a date. {_MANGLED}" if serial else ""
    return f"{quoted(cell)} cannot be rolled on {roll}.{hint}"


def _inferred(lines: Sequence[Line], written: Sequence[Numbers]) -> str:
    each = [one for numbers in written for one in numbers[0]]
    ends = [end for one in each for end in one[:2]]
    low, high = min(ends), max(ends)
    for line in lines:
        if re.fullmatch(r"[34][0-9]{4}", line.cells[0]) and len(lines) < 1000:
            raise refusal(line.number, f"{line.cells[0]} may be a date. {_MANGLED}")
    if any(numbers[1:] for numbers in written) or ENDLESS in (high, -low):
        raise KeeperError(f"its ranges do not show what to roll. {_SAY}")
    zeros = max(one.zeros for one in each)
    if low == 0 and (high in (9, 99, 999) or (not each[-1].high and high < 10**zeros)):
        return f"d{10 ** max(zeros, len(str(high)))}"
    if low in (11, 111) and high == low * 6 and _reads_as_digits(ends, 6):
        return f"d{high}"
    if low == 1:
        return f"d{high}"
    if 1 < low <= 4 and high % low == 0 and high // low in _USUAL_SIDES[2:]:
        return f"{low}d{high // low}"
    raise KeeperError(f"its numbers run from {low} to {high}, which fits no usual dice. {_SAY}")


def _reads_as_digits(ends: Sequence[int], sides: int) -> bool:
    return all(re.fullmatch(f"[1-{sides}]{{2,}}", str(end)) for end in ends if abs(end) < ENDLESS)


def _with_dice(name: str, roll: str, written: Sequence[Numbers]) -> RandomTable:
    table = RandomTable(name=name, dice=roll.replace("d%", "d100"), rows=[])
    ends = [end for numbers in written for one in numbers[0] for end in one[:2]]
    repeated = re.fullmatch(r"d(([2-9])\2{1,2})", roll)
    if ";" in roll and re.fullmatch(r"d[1-9]\d{0,2}(;d[1-9]\d{0,2})+", roll):
        table.digits = [int(die[1:]) for die in roll.split(";")]
        table.dice = "d66" if table.digits == [6, 6] else roll
    elif repeated and (any(n[1:] for n in written) or _reads_as_digits(ends, int(repeated[2]))):
        table.digits = [int(repeated[2])] * len(repeated[1])
    elif roll == "d66":
        if min(ends) > 10:
            raise KeeperError("it is headed d66, but has numbers that two d6s cannot show.")
        table.digits = [66]
    else:
        dice.parse(roll)
    if prod(table.digits[:-1]) > _MOST_COMBINATIONS:
        raise KeeperError(f"{roll} has too many combinations.")
    return table


def _spans(written: list[Written], reach: list[Span]) -> list[Span]:
    """On a d100, 00 is 100, at either end of a range. On a d10, 0 is 10 where it ends one."""
    (lowest, _), (_, top) = reach[0], reach[-1]
    spans = []
    for low, high, zeros in written:
        wraps = lowest == 1 and str(top).rstrip("0") == "1" and top > 1 and zeros
        if wraps and (zeros >= len(str(top)) - 1 or low > high):
            spans += [(top, top), (1, high)] if high and not low else [(low or top, high or top)]
        else:
            spans.append((high, low) if high < low <= 0 else (low, high))
    return spans


def _combined(table: RandomTable, numbers: Numbers, line: Line) -> list[Span]:
    """`3-6;1-2` is a range for each die."""
    for die, sides in zip(numbers, table.digits, strict=True):
        if not all(1 <= one.low <= one.high <= sides for one in die):
            raise refusal(line.number, f"{quoted(line.cells[0])} does not fit {table.dice}.")
    leading = [
        sorted({f for one in die for f in range(one.low, one.high + 1)}) for die in numbers[:-1]
    ]
    return [
        (table.read((*faces, one.low)), table.read((*faces, one.high)))
        for faces in product(*leading)
        for one in numbers[-1]
    ]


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
    if not roll and _are_amounts(draft.heading, [line.cells[0] for line in lines]):
        warnings.append(f"{name}: {draft.heading} is not a roll, so each row is as likely.")
        lines = [Line(number, ["", *cells]) for number, cells in lines]
        draft = Draft(draft.titles, lines, columns=[draft.heading, *draft.columns])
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


def _are_amounts(heading: str, cells: list[str]) -> bool:
    """Tell whether a column holds prices or the like, which leave too many gaps to be rolls."""
    if not heading or ranges.heads_numbers(heading):
        return False
    if not all(re.fullmatch(r"[0-9]{1,4}|[0-9]{1,3}(?:,[0-9]{3})+", cell) for cell in cells):
        return False
    numbers = [int(cell.replace(",", "")) for cell in cells]
    if _AMOUNT.search(heading):
        return numbers != list(range(1, len(numbers) + 1))
    is_sparse = len(set(numbers)) < 0.75 * (max(numbers) - min(numbers) + 1)
    return is_sparse and not _reads_as_digits(numbers, 6)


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
