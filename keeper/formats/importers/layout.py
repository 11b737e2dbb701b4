"""Works out which part of a grid is the title, the header, the numbers and the results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.formats.importers import ranges
from keeper.formats.importers.grid import Grid, Line, OverLimit, compact, refusal

_GENERIC = re.compile(r"(results?|entry|entries|items?|names?|text|description|outcome)", re.I)
_BOUNDS = (("min", "max"), ("low", "high"), ("from", "to"), ("start", "end"))
_USUAL_TOPS = (4, 6, 8, 10, 12, 20, 100)


@dataclass
class Draft:
    """Each line is its range, or nothing in a list, and then its results."""

    titles: list[str]
    lines: list[Line] = field(default_factory=list)
    heading: str = ""  # What stands over the numbers.
    columns: list[str] = field(default_factory=list)
    fault: str = ""


def drafts(grid: Grid, warnings: list[str]) -> Iterator[Draft]:
    if grid.fault:
        yield Draft(grid.titles, fault=grid.fault)
    elif grid.listed:
        yield Draft(grid.titles, [Line(n, ["", *cells]) for n, cells in grid.lines])
    elif grid.name and grid.header:
        yield Draft(grid.titles, grid.lines, grid.header.cells[0], grid.header.cells[1:])
    else:
        for part in [grid] if grid.header else stacked(grid, warnings):
            yield from _drafts_of(part)


def _drafts_of(part: Grid) -> list[Draft]:
    if part.fault:
        return [Draft(part.titles, fault=part.fault)]
    try:
        lines = compact([part.header, *part.lines] if part.header else part.lines)
        if turned := upright(lines):
            return list(_side_by_side(part.titles, turned[0], turned[1:]))
        header = lines.pop(0) if part.header and any(part.header.cells) else None
        return list(_side_by_side(part.titles, header, lines)) if lines else []
    except OverLimit:
        raise
    except KeeperError as error:
        return [Draft(part.titles, fault=str(error))]


def is_generic(heading: str) -> bool:
    return bool(_GENERIC.fullmatch(heading))


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell]


def _is_row(line: Line) -> bool:
    first = _filled(line)[0]
    return bool(ranges.parse(first) or ranges.DATE.fullmatch(first))


def stacked(grid: Grid, warnings: list[str]) -> Iterator[Grid]:
    """A sheet may hold several tables, one under another, each with a title and a header."""
    lines = [line for line in grid.lines if any(line.cells)]
    if all(len(_filled(line)) == 1 for line in lines):
        if lines:
            yield _one_column(grid.titles, lines)
        return
    part, loose = Grid([], list(grid.titles)), list[Line]()
    for line, below in zip_longest(lines, lines[1:]):
        filled = _filled(line)
        if len(filled) == 1 and not (part.lines and _is_row(line)) and not _is_short(part, line):
            loose.append(line)
            continue
        is_header = ranges.heads_numbers(filled[0]) and not ranges.parse(filled[0])
        starts_again = _starts_again(part, line, below)
        if part.header and line.cells == part.header.cells and not loose and not starts_again:
            continue  # repeated at the top of a printed page
        is_first_row = loose and part.lines and filled[0] == _filled(part.lines[0])[0]
        if part.lines and (is_header or starts_again or is_first_row):
            if any(map(_is_row, part.lines)):
                yield part
            part = Grid([])
        if part.lines and loose:
            cause = f"{quoted(_filled(loose[0])[0])} is not a whole row."
            part.fault, loose = part.fault or str(refusal(loose[0].number, cause)), []
        part.titles += [_filled(each)[0] for each in loose]
        loose = []
        if not part.lines and (
            is_header or not (part.header or _is_row(line) or any(map(ranges.parse, filled)))
        ):
            part.header = line
        else:
            part.lines.append(line)
    warnings += [f"Line {line.number}, {quoted(_filled(line)[0])}, was left out." for line in loose]
    yield part


def _starts_again(part: Grid, line: Line, below: Line | None) -> bool:
    """Whether this is the header of another table, since the numbers begin anew under it."""
    if not part.lines or below is None or _is_row(line) or not _is_row(part.lines[0]):
        return False
    return _filled(below)[0] == _filled(part.lines[0])[0] or (
        _is_row(below) and bool(re.match(r"0?1\b", _filled(below)[0]))
    )


def _is_short(part: Grid, line: Line) -> bool:
    """In a table with no numbers, one column may simply be longer than the others."""
    return bool(part.lines) and not any(map(ranges.parse, part.lines[0].cells))


def _one_column(titles: list[str], lines: list[Line]) -> Grid:
    first = _filled(lines[0])[0]
    if all(map(_is_row, lines[1:])) and not all(_filled(line)[0].isdigit() for line in lines[1:]):
        cause = f"{quoted(_filled(lines[1])[0])} has no result beside it."
        return Grid([], titles, fault=str(refusal(lines[1].number, cause)))
    if is_generic(first) or ranges.heads_numbers(first):
        return Grid(lines[1:], titles, Line(lines[0].number, ["" for _ in lines[0].cells]))
    set_apart = lines[2:] and lines[1].number - lines[0].number > lines[2].number - lines[1].number
    if set_apart or first.endswith(":") or ranges.dice_in(first) == f"d{len(lines) - 1}":
        return Grid(lines[1:], [*titles, first])
    return Grid(lines, titles)


def _side_by_side(titles: list[str], header: Line | None, lines: list[Line]) -> Iterator[Draft]:
    heads = header.cells if header else [""] * len(lines[0].cells)
    if repeats := folds(heads, lines):
        heads = heads[: repeats[1]] * len(repeats)
    _check_widths(heads, header is not None, lines)
    heads, lines = _with_ranges(heads, lines)
    if places := alternatives(heads, lines):
        yield from (_alternative(titles, heads, lines, place, places) for place in places)
        return
    starts = repeats or _number_columns(heads, lines)
    if not starts:
        yield Draft(titles, [Line(n, ["", *cells]) for n, cells in lines], "", heads)
        return
    if len(starts) == 1:
        groups = [[starts[0], *(p for p in range(len(heads)) if p != starts[0])]]
    else:
        groups = [list(range(a, b)) for a, b in zip(starts, [*starts[1:], len(heads)], strict=True)]
    found: list[Draft] = []
    for group in groups:
        heading, *columns = (heads[place] for place in group)
        rows = [Line(n, [cells[place] for place in group]) for n, cells in lines]
        rows = [row for row in rows if any(row.cells)]
        same = found and (found[-1].heading, found[-1].columns) == (heading, columns)
        if same and rows and rows[0].cells[0] != found[-1].lines[0].cells[0]:
            found[-1].lines += rows  # one long table, folded to fit the page
        elif rows:
            found.append(Draft(titles, rows, heading, columns))
    if len(found) > 1:
        for draft in found:
            draft.titles = draft.columns[:1]
    yield from found


def _alternative(
    titles: list[str], heads: list[str], lines: list[Line], key: int, places: list[int]
) -> Draft:
    results = [place for place in range(len(heads)) if place not in places]
    rows = [
        Line(number, [cells[place] for place in (key, *results)])
        for number, cells in lines
        if ranges.parse(cells[key])
    ]
    return Draft([*titles, heads[key]], rows, heads[key], [heads[place] for place in results])


def _check_widths(heads: list[str], has_header: bool, lines: list[Line]) -> None:
    """A cell beyond the last column is most often the work of a comma that lacked its quotes."""
    for place in range(max((p for p, head in enumerate(heads) if head), default=1) + 1, len(heads)):
        using = [line for line in lines if line.cells[place]]
        if using and (len(using) < len(lines) or (has_header and sum(map(bool, heads)) > 1)):
            raise refusal(
                using[0].number,
                f"{quoted(using[0].cells[place])} is beyond the last column. If it is part of the "
                "cell before, put quotes around the two. If not, give its column a heading.",
            )


def _with_ranges(heads: list[str], lines: list[Line]) -> tuple[list[str], list[Line]]:
    """Turns columns of Low and High, or of Weight, into one of ranges."""
    lower = [head.lower() for head in heads]
    pair = next((pair for pair in _BOUNDS if set(pair) <= set(lower)), None)
    if pair:
        used = [lower.index(name) for name in pair]
        numbers = [" to ".join(filter(None, (cells[p] for p in used))) for _, cells in lines]
    elif (
        "weight" in lower
        and not any(map(ranges.heads_numbers, heads))
        and not (lower[0] != "weight" and ranges.parse(lines[0].cells[0]))
    ):
        used, numbers, total = [lower.index("weight")], [], 0
        for number, cells in lines:
            if not re.fullmatch(r"[1-9][0-9]{0,5}", weight := cells[used[0]]):
                raise refusal(number, f"the weight {quoted(weight)} is not a whole number above 0.")
            numbers.append(f"{total + 1} to {(total := total + int(weight))}")
    else:
        return heads, lines
    kept = [place for place in range(len(heads)) if place not in used]
    return ["Roll", *(heads[place] for place in kept)], [
        Line(line.number, [first, *(line.cells[place] for place in kept)])
        for first, line in zip(numbers, lines, strict=True)
    ]


def _number_columns(heads: list[str], lines: list[Line]) -> list[int]:
    if len(heads) == 1:
        return []

    def numbered(place: int) -> bool:
        cells = [line.cells[place] for line in lines[:200] if line.cells[place]]
        found = sum(bool(ranges.parse(cell) or ranges.DATE.fullmatch(cell)) for cell in cells)
        return found * 2 > len(cells) or (found > 0 and place == 0)

    if late := late_dice(heads, lines):
        return [late]
    named = [place for place, head in enumerate(heads) if ranges.heads_numbers(head)]
    # A later column headed "Number" is a result. Only dice, or the same heading again, start anew.
    again = [p for p in named[1:] if ranges.dice_in(heads[p]) or heads[p] == heads[named[0]]]
    again = [place for place in again if place + 1 < len(heads) and numbered(place)]
    if named and (named[0] == 0 or not numbered(0)):
        return [named[0], *again] if named[0] == 0 else named[:1]
    if numbered(0):
        return [0]
    return [1] if len(heads) == 2 and not any(heads) and numbered(1) else []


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
