"""Settles a table's dice, and what each of its ranges means on them."""

import re
from collections.abc import Sequence
from itertools import product
from math import prod

from keeper.engine import dice
from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.tables import ENDLESS, RandomTable, Span, TableRow
from keeper.formats.importers import ranges
from keeper.formats.importers.grid import Line, refusal
from keeper.formats.importers.ranges import Written

Numbers = list[list[Written]]

_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)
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
