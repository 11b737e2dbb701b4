"""The HTML export: one page that needs nothing else, and runs no script."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from keeper.engine.facts import Event
from keeper.engine.phrases import harmless, sentence
from keeper.engine.view import GAP, Block, Chart, Line, spans
from keeper.formats.exporters.chronicle import Chronicle, folded

_MOST_POINTS = 600


def page(
    chronicle: Chronicle,
    standing: Sequence[Line],
    sheets: Mapping[str, Sequence[Block]],
    maps: Mapping[str, Sequence[Block]],
    stats: Sequence[Block],
) -> Iterator[str]:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"spans": spans, "kind": _kind, "steps": _steps, "rounds": _rounds}
    environment.filters["sentence"] = sentence
    panels = [list(run) for is_gap, run in groupby(stats, lambda b: b == GAP) if not is_gap]
    template = environment.get_template("page.html")
    return map(
        harmless,
        template.generate(
            chronicle=chronicle,
            standing=standing,
            sheets=sheets,
            maps=maps,
            panels=panels,
            folded=folded,
        ),
    )


def _kind(item: object) -> str:
    return type(item).__name__


def _rounds(episode: Sequence[Event]) -> list[tuple[int | None, list[Event]]]:
    rounds: list[tuple[int | None, list[Event]]] = [(None, [])]
    for place, event in enumerate(episode):
        if place and (number := event.data.get("round")) and number != rounds[-1][0]:
            rounds.append((number, []))
        rounds[-1][1].append(event)
    return rounds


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
