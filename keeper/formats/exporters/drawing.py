"""The Jinja environment that draws view blocks as HTML, with the sums that its templates need."""

from math import cos, pi, sin
from pathlib import Path
from textwrap import wrap
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from keeper.engine.english import sentence
from keeper.engine.view import Cell, Chart, Map, Picture, Table, plain, spans
from keeper.engine.view import Path as Way

TEMPLATES = Path(__file__).parent / "templates"

_MOST_POINTS = 600
_UNIT = 60
"""Pixels from one cell of a map to the next."""
_CAPTION = 8
"""Letters to a line, so that the names of neighbors do not meet."""
_HEX = " ".join(
    f"{_UNIT / 3**0.5 * cos(angle):.1f},{_UNIT / 3**0.5 * sin(angle):.1f}"
    for angle in (pi / 6 + corner * pi / 3 for corner in range(6))
)


def environment(*folders: Path, live: bool = False) -> Environment:
    """`blocks.html` has the macros. Other folders of templates are searched first.

    A live page has a script. Its maps can be tapped, and since its policy allows no style
    attribute, the script copies each from `data-style`.
    """
    made = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters |= {"spans": spans, "kind": _kind, "steps": _steps, "sentence": sentence}
    made.filters |= {"frame": _frame, "scaled": _scaled, "ruled": _ruled, "traced": _traced}
    made.filters |= {"plain": plain, "columns": _columns, "spaced": _spaced, "pips": _pips}
    made.filters["wrapped"] = lambda caption: wrap(caption, _CAPTION, break_long_words=False)
    made.globals |= {"HEX": _HEX, "LIVE": live, "STYLE": "data-style" if live else "style"}
    return made


def _kind(item: object) -> str:
    return type(item).__name__


def _pips(text: str) -> str:
    """What a screen reader should say for a row of pips, if that is what the text is."""
    return f"{text.count('●')} of {len(text)}" if text and not text.strip("●○") else ""


def _columns(picture: Picture) -> int:
    return max((len(plain(line).rstrip()) for line in picture.lines), default=1)


def _spaced(table: Table) -> list[int]:
    """The columns that hold several figures, which are lined up with spaces."""
    return [at for at, title in enumerate(table.headers) if "  " in title]


def _scaled(units: float) -> str:
    return f"{round(units * _UNIT, 1):g}"


def _frame(drawing: Map) -> list[int]:
    """The left, top, width and height of all that is on a map. Only squares have no margin."""
    cells = drawing.cells or [Cell(0, 0, "square")]
    across, down = {"square": (0, 0), "hex": (0.05, 0.2), "floor": (1, 1)}.get(
        cells[0].shape, (0.1, 0.2)
    )
    left = min(cell.x - cell.width / 2 for cell in cells) - across
    top = min(cell.y - cell.height / 2 for cell in cells) - down
    right = max(cell.x + cell.width / 2 for cell in cells) + across
    bottom = max(cell.y + cell.height / 2 for cell in cells) + down
    return [round(side * _UNIT) for side in (left, top, right - left, bottom - top)]


def _ruled(cell: Cell) -> str:
    """The lines between the squares of some floor, as an SVG path."""
    width, height = round(cell.width * _UNIT), round(cell.height * _UNIT)
    left, top = -width // 2, -height // 2
    down = (f"M{x} {top}v{height}" for x in range(left, left + width, _UNIT))
    across = (f"M{left} {y}h{width}" for y in range(top, top + height, _UNIT))
    return "".join((*down, *across))


def _traced(way: Way) -> str:
    return "M" + " ".join(f"{_scaled(x)} {_scaled(y)}" for x, y in way.points)


def _steps(chart: Chart) -> dict[str, Any]:
    """A stepped line in a box of 100 by 100, and where each session begins along it."""
    top, count = max(*chart.values, 1), len(chart.values)
    size = -(-count // _MOST_POINTS)
    marks: list[tuple[float, int]] = []
    path, marked = "", None
    for at in range(0, count, size):
        height = 100 - 100 * min(chart.values[at : at + size]) / top
        path += f"{'V' if at else 'M0 '}{height:.1f}H{100 * min(at + size, count) / count:.2f}"
        left = 100 * at / count
        if chart.sessions[at] != marked and left < 95 and (not marks or left - marks[-1][0] > 8):
            marks.append((round(left, 2), chart.sessions[at]))
        marked = chart.sessions[at]
    return {"path": path, "top": top, "marks": marks}
