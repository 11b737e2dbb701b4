"""Draws blocks with rich. Text is never read as markup, nor sent as a control code."""

from collections.abc import Iterable
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text as RichText

from keeper.engine.english import harmless
from keeper.engine.view import (
    Bars,
    Block,
    Chart,
    Line,
    Map,
    Picture,
    Styled,
    Table,
    Text,
    aside,
    heading,
    joined,
    spans,
)

STYLES = {
    "strong": "bold",
    "dim": "dim",
    "good": "green",
    "bad": "red",
    "notice": "yellow",
    "match": "bold reverse",
    "command": "cyan",
    "prose": "",
}

_GUTTER = 2
_NARROWEST_COLUMN = 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HEIGHT = 4
_WIDEST_STEP = 4
_LONGEST_BAR = 30


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Renderer:
    def __init__(self, stream: TextIO, color: bool) -> None:
        self._console = _Console(
            file=stream, color_system="auto" if color else None, markup=False, highlight=False
        )
        self._filled: int | None = None

    def print(self, blocks: Iterable[Block]) -> None:
        lines = [line for block in joined(blocks) for line in self._lines(block)]
        for line in lines:
            line.rstrip()
        if lines:
            self._console.print(RichText("\n").join(lines), soft_wrap=True)

    def print_line(self, line: Line) -> None:
        """Wrapped for a person, and in one piece for a pipe."""
        if self._console.is_terminal:
            self.print([Text(line)])
        else:
            self._console.print(_rich(line), soft_wrap=True)

    def progress(self, done: int, total: int) -> None:
        """A bar that redraws itself in place, and is wiped when the work is done."""
        console, width = self._console, max(1, min(40, self._console.width - 24))
        filled = width * done // total
        if console.is_terminal and not console.is_dumb_terminal and filled != self._filled:
            bar = f"{'█' * filled}{'░' * (width - filled)} {done:,}/{total:,}"
            console.file.write(f"\r{bar if done < total else ' ' * len(bar)}\r")
            console.file.flush()
        self._filled = filled if done < total else None

    def _lines(self, block: Block) -> list[RichText]:
        if isinstance(block, Chart | Bars):
            parts = _chart_lines(block, self._console.width)
            return [line for part in parts for line in self._lines(part)]
        if isinstance(block, Map):
            drawn = self._in_strips([_rich(line) for line in block.lines])
            return [*drawn, *self._lines(aside(block.legend))]
        if isinstance(block, Picture):
            return [_rich(line) for line in block.lines]
        if isinstance(block, Table):
            return self._table(block)
        text, indent = _rich(block.line), RichText(" " * block.indent)
        if not self._console.is_terminal and any(s.style == "prose" for s in spans(block.line)):
            return [indent + text]
        room = self._console.width - block.indent
        if not block.hang or block.hang > room // 2:
            return [indent + line for line in self._wrapped(text, room)]
        lead, rest = text[: block.hang], text[block.hang :]
        first, *others = self._wrapped(rest, room - block.hang)
        return [indent + lead + first, *(indent + " " * block.hang + line for line in others)]

    def _in_strips(self, lines: list[RichText]) -> list[RichText]:
        """A map that is wider than the window goes west half over east half."""
        width, widest = max(self._console.width, 1), max(map(len, lines), default=0)
        return [line[at : at + width] for at in range(0, widest, width) for line in lines]

    def _wrapped(self, text: RichText, width: int) -> list[RichText]:
        if text.cell_len <= width and "\n" not in text.plain:
            return [text]
        return list(text.wrap(self._console, max(width, 1), overflow="fold")) or [text]

    def _table(self, table: Table) -> list[RichText]:
        """Laid out here, as rich's own tables cannot be printed without trailing spaces."""
        rows = [[_rich(_cell(cell)) for cell in row] for row in table.rows]
        if table.headers:
            rows.insert(0, [RichText(harmless(title), "dim") for title in table.headers])
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        numeric = [any(map(_is_a_number, column)) for column in zip(*table.rows, strict=True)]
        room = self._console.width - table.indent - _GUTTER * sum(map(bool, widths[1:]))
        widths = [min(width, self._console.width) for width in widths]
        if table.headers and sum(min(width, _NARROWEST_COLUMN) for width in widths) > room:
            return self._stacked(rows[0], rows[1:])
        is_roomy = room >= 2 * _NARROWEST_COLUMN + max(widths, default=0) or not table.rows[1:]
        if table.keeps_cells_whole and sum(widths) > room and is_roomy:
            return [line for row in rows for line in self._run_on(row, table.indent, widths[0])]
        while sum(widths) > room and max(widths) > _NARROWEST_COLUMN:
            widths[widths.index(max(widths))] -= 1
        lines = []
        for row in rows:
            cells = [self._wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
            for depth in range(max(map(len, cells))):
                parts = [cell[depth] if depth < len(cell) else RichText() for cell in cells]
                for part, width, right in zip(parts, widths, numeric, strict=False):
                    part.rstrip()
                    part.align("right" if right else "left", width)
                shown = (part for part, width in zip(parts, widths, strict=True) if width)
                lines.append(RichText(" " * table.indent) + RichText(" " * _GUTTER).join(shown))
        return lines

    def _run_on(self, row: list[RichText], indent: int, first: int) -> list[RichText]:
        """The first cell is a name, and what does not fit lines up after it."""
        name, margin = row[0].copy(), " " * (indent + first)
        name.align("left", first)
        lines = [RichText(" " * indent) + name]
        for cell in filter(None, row[1:]):
            if lines[-1].cell_len + _GUTTER + cell.cell_len > self._console.width:
                lines.append(RichText(margin))
            lines[-1] = lines[-1] + RichText(" " * _GUTTER) + cell
        return [part for line in lines for part in self._wrapped(line, self._console.width)]

    def _stacked(self, headers: list[RichText], rows: list[list[RichText]]) -> list[RichText]:
        """For a window too narrow for columns: each row as a paragraph."""
        lines: list[RichText] = []
        for row in rows:
            pairs = zip(headers, row, strict=True)
            cells = (title + " " + cell if title else cell for title, cell in pairs if cell)
            first, *rest = self._wrapped(RichText(" · ").join(cells), self._console.width - 2)
            lines += first, *(RichText("  ") + line for line in rest)
        return lines


def _is_a_number(cell: Line | int | None) -> bool:
    if isinstance(cell, Styled):
        return cell.ref is not None and cell.text.isdigit()
    return isinstance(cell, int)


def _cell(cell: Line | int | None) -> Line:
    return "" if cell is None else str(cell) if isinstance(cell, int) else cell


def _width(text: RichText) -> int:
    return max(map(cell_len, text.plain.split("\n")))


def _rich(line: Line) -> RichText:
    text = RichText()
    for span in spans(line):
        text.append(harmless(span.text), STYLES.get(span.style, span.style))
    return text


def _chart_lines(block: Chart | Bars, width: int) -> list[Block]:
    if isinstance(block, Chart):
        return [heading(block.title), Picture(_columns(block, width))]
    return [heading(block.title), Picture(_bars(block, width)), aside(block.caption, 2)]


def _columns(chart: Chart, width: int) -> list[Line]:
    top, count = max(*chart.values, 1), len(chart.values)
    margin = len(str(top)) + 1
    room = max(1, min(width - margin - 2, count * _WIDEST_STEP))
    room -= room % count if room > count else 0
    starts = [column * count // room for column in range(room)]
    # Where several values share a column it shows the lowest, since the close calls matter most.
    ends = [*starts[1:], count]
    values = [min(chart.values[a : max(b, a + 1)]) for a, b in zip(starts, ends, strict=True)]
    heights = [-(-value * _HEIGHT * 8 // top) for value in values]
    lines: list[Line] = []
    for row in reversed(range(_HEIGHT)):
        label = {_HEIGHT - 1: str(top), 0: "0"}.get(row, "")
        cells = "".join(_EIGHTHS[max(0, min(8, height - row * 8))] for height in heights)
        lines.append([Styled(f"{label:>{margin}} │", "dim"), Styled(cells, chart.style)])
    axis, shown = "", None
    for column, start in enumerate(starts):
        label = f"S{chart.sessions[start]} "
        if label != shown and len(axis) <= column <= room - len(label) + 1:
            axis = axis.ljust(column) + label
        shown = label
    return [*lines, Styled(" " * (margin + 2) + axis, "dim")]


def _bars(bars: Bars, width: int) -> list[Line]:
    most = max(*bars.counts.values(), 1)
    longest = max(1, min(_LONGEST_BAR, width - 38))
    lines: list[Line] = []
    for label, count in bars.counts.items():
        bar = Styled(("▇" * round(count * longest / most)).ljust(longest), "command")
        gap = Styled(f" {round(count - bars.expected):+,}", "dim")
        lines.append([f"  {label} ", bar, f" {count:>{len(f'{most:,}')},}", gap])
    lines[0] = [*spans(lines[0]), Styled(" on an even share", "dim")]
    return lines
