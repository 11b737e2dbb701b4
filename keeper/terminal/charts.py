"""Charts, drawn with block characters."""

from keeper.engine.view import Bars, Block, Chart, Line, Picture, Styled, aside, heading, spans

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HEIGHT = 4
_WIDEST_STEP = 4
_LONGEST_BAR = 30


def drawn(block: Chart | Bars, width: int) -> list[Block]:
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
