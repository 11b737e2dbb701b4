"""Plain text, as it comes out of a book or a PDF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise, zip_longest

from keeper.engine.english import quoted
from keeper.formats.importers import ranges
from keeper.formats.importers.grid import ABOUT, Grid, Line, refusal, tidied

_ROW = re.compile(rf"\(?({ranges.RANGE})(\s?[.):|=](?!\d)\s*|\s+-\s+|-(?=[^\W\d])|\s+|$)", re.I)
_BULLET = re.compile(r"[-*+•●◦▪·–—]\s+")
_RULE = re.compile(r"[-=_*\s]{3,}")


@dataclass
class _Text:
    number: int
    text: str
    indent: int
    after_gap: bool
    numbers: str = ""  # Its range, if it begins with one.
    mark: str = ""
    result: str = ""

    @property
    def low(self) -> int:
        written = (ranges.parse(self.numbers) or [[ranges.Written(0, 0)]])[0][0]
        return 10**written.zeros if written.zeros > 1 and not written.high else written.low


def from_text(text: str, warnings: list[str], first: int = 1) -> list[Grid]:
    lines = list(_read(text, first))
    if lines[2:] and not lines[0].numbers and not ABOUT.match(lines[0].text):
        # What is said about the table, under its title, is neither its name nor a row.
        lines[1:] = dropwhile(lambda line: ABOUT.match(line.text), lines[1:])
    bulleted = sum(bool(_BULLET.match(line.text)) for line in lines)
    if bulleted > 1 and bulleted >= sum(bool(line.numbers) for line in lines):
        return list(_bulleted(lines, warnings))
    rows = [line for line in lines if line.numbers]
    named_dice = any(ranges.dice_in(line.text) for line in lines[:3] if not line.numbers)
    if len(rows) == 1 and rows[0] is lines[-1] and (run_on := _run_on(rows[0])):
        return [Grid(run_on, [line.text for line in lines[:-1]])]
    if sum(row.mark in (".", ")") for row in rows) * 3 > len(rows) * 2:
        for row in (row for row in rows if not row.mark and row.numbers.isdigit()):
            row.numbers = ""  # among rows like `3.`, this is a wrapped line or a page number
        rows = [row for row in rows if row.numbers]
    mostly = len(rows) * (3 if rows and rows[0].low in (0, 2, 3, 11) else 1.6) > len(lines)
    if rows[1:] and (named_dice or mostly or rows[0].low == 1):
        return list(_numbered(lines, warnings))
    return [_plain(lines)] if lines else []


def under_headings(text: str, only_with_dice: bool) -> list[Grid]:
    """Bare lines under `# Title`, or under `d4 Title` and a `###` line that describes it."""
    grids = [Grid([], listed=True)]
    lines = list(_read(text, 1))
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if _is_described(above, line):
            continue
        if line.text.startswith("#") or _is_described(line, below):
            grids.append(Grid([], [line.text.strip("# ")], listed=True))
        else:
            grids[-1].lines.append(Line(line.number, [line.text]))
    if only_with_dice:
        return [g for g in grids if ranges.dice_in("".join(g.titles)) == f"d{len(g.lines)}"]
    return [grid for grid in grids if grid.lines[1:]]


def _is_described(title: _Text | None, below: _Text | None) -> bool:
    if not title or not below or not below.text.startswith("###") or title.text.startswith("#"):
        return False
    return title.after_gap and not below.after_gap


def _run_on(line: _Text) -> list[Line]:
    """A whole table that lost its line breaks: `1 Rain 2 Sun 3 Fog`."""
    rows, rest = list[str](), line.result[:5000]
    while found := re.search(rf"[,;]? {len(rows) + 2}[.):]? (?=\D)", rest):
        rows.append(rest[: found.start()])
        rest = rest[found.end() :]
    whole = line.numbers == "1" and rows[1:] and not line.result[5000:]
    return [Line(line.number, [str(n), row]) for n, row in enumerate([*rows, rest], 1) if whole]


def is_numbered(text: str) -> bool:
    """Whether a paragraph of Markdown is really rows of a table."""
    lines = list(_read(text, 1))
    return (
        bool(lines[1:])
        and all(line.numbers for line in lines[1:])
        and bool(lines[2:] or lines[0].numbers)
    )


def _read(text: str, first: int) -> Iterator[_Text]:
    after_gap = True
    for number, raw in enumerate(text.split("\n"), first):
        if not (words := tidied(raw)) or _RULE.fullmatch(words):
            after_gap = True
            continue
        yield _split(_Text(number, words, len(raw) - len(raw.lstrip()), after_gap))
        after_gap = False


def _split(line: _Text) -> _Text:
    if found := _ROW.match(ranges.with_plain_dashes(line.text[:500])):
        line.numbers, line.mark, line.result = found[1], found[2].strip(), line.text[found.end() :]
    return line


def items(found: Sequence[Line], titles: list[str]) -> Grid:
    """A bulleted list. `3 candles` is a result, unless every item is clearly numbered."""
    split = [_split(_Text(number, cells[0], 0, False)) for number, cells in found]
    if all(line.numbers and line.result for line in split) and (
        all(line.mark for line in split) or any(not line.numbers.isdigit() for line in split)
    ):
        return Grid([Line(line.number, [line.numbers, line.result]) for line in split], titles)
    return Grid(list(found), titles, listed=True)


def _bulleted(lines: list[_Text], warnings: list[str]) -> Iterator[Grid]:
    titles: list[str] = []
    found: list[Line] = []
    for line, following in zip_longest(lines, lines[1:]):
        opens = following is not None and bool(_BULLET.match(following.text))
        if bullet := _BULLET.match(line.text):
            found.append(Line(line.number, [line.text[bullet.end() :]]))
        elif found and not line.after_gap and not (opens and line.text.endswith(":")):
            found[-1].cells[0] += f" {line.text}"
            warnings += [] if line.indent else [_joined(line)]
        else:
            if found:
                yield items(found, titles)
                titles, found = [], []
            titles.append(line.text)
    if found:
        yield items(found, titles)
    warnings += [_unread(titles[0])] if titles and not found else []


def _plain(lines: list[_Text]) -> Grid:
    first, *rest = lines
    set_apart = rest[1:] and rest[0].after_gap and not rest[1].after_gap
    shouted = first.text.isupper() and not all(line.text.isupper() for line in rest)
    stated = ranges.dice_in(first.text) in (f"d{len(rest)}", "d66" if len(rest) == 36 else "")
    titled = rest and (set_apart or shouted or stated or first.text.endswith(":"))
    results = [Line(line.number, [line.text]) for line in (rest if titled else lines)]
    return Grid(results, [first.text] if titled else [], listed=True)


def _numbered(lines: list[_Text], warnings: list[str]) -> Iterator[Grid]:
    titles: list[str] = []
    rows: list[_Text] = []
    between: list[_Text] = []
    for line in lines:
        wrapped = rows and not line.after_gap and line.indent > rows[-1].indent + 1
        if not line.numbers or wrapped:
            between.append(line)
            continue
        if rows and between and line.low <= rows[0].low <= rows[-1].low:  # another table begins
            heading = _heading_starts(between)
            _join(rows[-1], between[:heading], warnings)
            yield _grid(rows, titles)
            rows, between = [], between[heading:]
        if rows:
            _join(rows[-1], between, warnings)
        else:
            titles = [each.text for each in between]
        rows.append(line)
        between = []
    last = next((at for at, line in enumerate(between) if line.after_gap), len(between))
    last = last if rows[-1].result else max(last, 1)
    _join(rows[-1], between[:last], warnings)
    warnings += [_unread(line.text) for line in between[last : last + 1]]
    yield _grid(rows, titles)


def _heading_starts(between: list[_Text]) -> int:
    gaps = (at for at, line in enumerate(between) if line.after_gap)
    has_header = between[1:] and ranges.heads_numbers(between[-1].text.split()[0])
    return next(gaps, len(between) - 1 - bool(has_header))


def _join(row: _Text, more: list[_Text], warnings: list[str]) -> None:
    for line in more:
        if row.result and line.indent <= row.indent and not line.text[0].islower():
            warnings.append(_joined(line))
    row.result = " ".join([row.result, *(line.text for line in more)]).strip()


def _joined(line: _Text) -> str:
    return f"Line {line.number}, {quoted(line.text)}, was read as the end of the row above."


def _unread(text: str) -> str:
    return f"What follows the last row, from {quoted(text)} on, was left out."


def _grid(rows: list[_Text], titles: list[str]) -> Grid:
    if sum(row.mark == "-" for row in rows) * 2 > len(rows):
        for row in rows:  # among rows like `1 - Rats`, `2 - 3 orcs` is row 2
            if not row.mark and (found := re.fullmatch(r"(\d+) - (\d+)", row.numbers)):
                row.numbers, row.result = found[1], f"{found[2]} {row.result}"
    rising = rows[0].low <= rows[-1].low or len(rows) < 3 or rows[0].low < rows[1].low
    for above, row in pairwise(rows):
        if row.low != 0 and (row.low <= above.low if rising else row.low >= above.low):
            fault = refusal(
                row.number,
                f"{row.numbers} is out of order after {above.numbers}. If it is the end of the "
                "line above, join the two. If the lines are not numbered, begin each with a dash.",
            )
            return Grid([], titles, fault=str(fault))
    header = None
    if titles and ranges.heads_numbers(titles[-1].split()[0]) and titles[1:]:
        header = Line(rows[0].number - 1, [titles.pop().split()[0], "Result"])
    return Grid(_unfolded([Line(r.number, [r.numbers, r.result]) for r in rows]), titles, header)


def _unfolded(lines: list[Line]) -> list[Line]:
    """Two columns copied side by side, as in `1 Rats 4 Bats`."""
    right = []
    for number, (numbers, result) in lines:
        partner = int(numbers) + len(lines) if numbers.isdigit() else None
        if (
            not (found := re.fullmatch(rf"(.+?) {partner}[.):]? (.+)", result[:500]))
            or result[500:]
        ):
            return lines
        right.append((Line(number, [numbers, found[1]]), Line(number, [str(partner), found[2]])))
    return [pair[side] for side in (0, 1) for pair in right]
