"""Finds the numbers of a table that are not simply down its left side."""

from itertools import pairwise

from keeper.formats.importers import ranges
from keeper.formats.importers.grid import Line

_USUAL_TOPS = (4, 6, 8, 10, 12, 20, 100)


def run_of(cells: list[str]) -> tuple[int, int] | None:
    """The lowest and highest number, if these are ranges that each begin where the last ended."""
    spans: list[tuple[int, int]] = []
    for cell in cells:
        if not cell or ranges.is_dash(cell):
            continue
        if not (found := ranges.parse(cell)) or found[1:]:
            return None
        low, high = found[0][0].low, found[0][-1].high
        if spans and not high and found[0][-1].zeros:
            high = 10 ** found[0][-1].zeros
            low = low or high
        spans.append((low, high))
    if not spans or any(above[1] + 1 != below[0] for above, below in pairwise(spans)):
        return None
    return spans[0][0], spans[-1][1]


def column(lines: list[Line], place: int) -> list[str]:
    return [line.cells[place] for line in lines]


def _has_span(cells: list[str]) -> bool:
    firsts = (found[0][0] for found in map(ranges.parse, cells) if found)
    return any(first.low != first.high for first in firsts)


def upright(lines: list[Line]) -> list[Line] | None:
    """A table with its ranges along the top, turned so that they run down. A header comes first."""
    if len(lines) < 2:
        return None
    corner, *rest = top = lines[0].cells
    is_labeled = not corner or (ranges.heads_numbers(corner) and not ranges.parse(corner))
    numbers = rest if is_labeled else top
    if len(numbers) < 2 or not all(map(ranges.parse, numbers)) or not run_of(numbers):
        return None
    if len(numbers) < 3 and not _has_span(numbers):
        return None
    is_one_row = len(lines) == 2 and len(numbers) > 2 and _has_span(numbers)
    if not is_one_row and any(map(ranges.parse, column(lines[1:], 0))):
        return None
    turned = [Line(lines[1].number, column(lines, place)) for place in range(len(top))]
    return turned if is_labeled else [Line(lines[0].number, [""] * len(lines)), *turned]


def alternatives(heads: list[str], lines: list[Line]) -> list[int]:
    """Columns such as Town and Wilds, which each give their own odds for the same results."""
    if len(heads) < 3:
        return []
    runs = {p: run for p in range(len(heads)) if heads[p] and (run := run_of(column(lines, p)))}
    places = list(runs)
    if not 2 <= len(places) < len(heads) or places[-1] - places[0] >= len(places):
        return []
    if all(ranges.dice_in(heads[place]) for place in places):
        return places
    if any(ranges.heads_numbers(head) for head in heads):
        return []
    spanned = [_has_span(column(lines, place)) for place in places]
    if len(set(runs.values())) == 1:
        return places if any(spanned) else []
    return places if all(spanned) and all(top in _USUAL_TOPS for _, top in runs.values()) else []


def late_dice(heads: list[str], lines: list[Line]) -> int | None:
    """A later column that is headed by its dice, when the first column only looks like rolls."""
    if ranges.dice_in(heads[0]):
        return None
    for place, head in enumerate(heads[1:], 1):
        has_dice = ranges.heads_numbers(head) and bool(ranges.dice_in(head))
        if ranges.heads_numbers(heads[0]):
            is_key = has_dice and place == len(heads) - 1 and heads[0].lower() != "roll"
        else:
            is_key = has_dice or head.lower() in ("roll", "die", "dice")
        if is_key and (run := run_of(column(lines, place))) and run[0] < run[1]:
            return place
    return None


def folds(heads: list[str], lines: list[Line]) -> list[int]:
    """Where a table that was folded to fit the page starts again, with no heading to say so."""
    for width in range(2, len(heads) // 2 + 1):
        starts = list(range(0, len(heads), width))
        if len(heads) % width or any(heads[place] for place in starts[1:]):
            continue
        if lines[1:] and run_of([cell for place in starts for cell in column(lines, place)]):
            return starts
    return []
