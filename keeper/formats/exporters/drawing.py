"""The Jinja environment that draws view blocks as HTML, with the sums that its templates need."""

from math import cos, pi, sin
from pathlib import Path
from textwrap import wrap
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from keeper.engine.english import sentence
from keeper.engine.view import Chart, Map, Picture, Table, plain, spans

TEMPLATES = Path(__file__).parent / "templates"

_MOST_POINTS = 600
_UNIT = 60
"""Pixels from one spot of a map to the next."""
_CAPTION = 10
"""Letters to a line, so that the names of neighbors do not meet."""
_HEX = " ".join(
    f"{_UNIT / 3**0.5 * cos(angle):.1f},{_UNIT / 3**0.5 * sin(angle):.1f}"
    for angle in (pi / 6 + corner * pi / 3 for corner in range(6))
)


def environment(*folders: Path, live: bool = False) -> Environment:
    """`blocks.html` has the macros. Other folders of templates are searched first.

    A live page has a script. Its spots can be tapped, and since its policy allows no style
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
    made.filters |= {"frame": _frame, "scaled": lambda value: round(value * _UNIT, 1)}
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


def _frame(drawing: Map) -> list[int]:
    """The left, top, width and height of all that is on a map."""
    xs, ys = [spot.x for spot in drawing.spots], [spot.y for spot in drawing.spots]
    box = min(xs) - 0.8, min(ys) - 0.65, max(xs) - min(xs) + 1.6, max(ys) - min(ys) + 1.4
    return [round(side * _UNIT) for side in box]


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
