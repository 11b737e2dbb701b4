"""The HTML export: one page that needs nothing else, and runs no script."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from jinja2 import Template

from keeper.engine.english import harmless
from keeper.engine.facts import Event
from keeper.engine.view import GAP, Block, Line
from keeper.formats.exporters import drawing
from keeper.formats.exporters.chronicle import Chronicle
from keeper.formats.exporters.passages import passages

Cards = Mapping[str, Sequence[Block]]


class Extras(NamedTuple):
    """What the page has beside the story."""

    standing: Sequence[Line]
    sheets: Cards
    fallen: Cards
    maps: Cards
    stats: Sequence[Block]


def page(chronicle: Chronicle, extras: Extras) -> Iterator[str]:
    panels = [list(run) for is_gap, run in groupby(extras.stats, lambda b: b == GAP) if not is_gap]
    parts = _template().generate(
        chronicle=chronicle, panels=panels, passages=passages, **extras._asdict()
    )
    return map(harmless, parts)


@cache
def _template() -> Template:
    environment = drawing.environment()
    environment.filters["rounds"] = _rounds
    return environment.get_template("page.html")


def _rounds(episode: Sequence[Event]) -> list[tuple[int | None, list[Event]]]:
    rounds: list[tuple[int | None, list[Event]]] = [(None, [])]
    for place, event in enumerate(episode):
        if place and (number := event.data.get("round")) and number != rounds[-1][0]:
            rounds.append((number, []))
        rounds[-1][1].append(event)
    return rounds
