"""The page's templates, with the filters that they need."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from keeper.engine.english import capitalized, shortened
from keeper.engine.view import Block, Line, Ref, Table, Text, spans
from keeper.engine.words import quote
from keeper.formats.exporters.drawing import environment


def _refs(*cells: Line | int | None) -> list[Ref]:
    """List the things that a line or a row refers to."""
    lines = (cell for cell in cells if cell and not isinstance(cell, int))
    return [span.ref for line in lines for span in spans(line) if span.ref]


def without_tips(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if not (isinstance(block, Text | Table) and block.is_tip)]


templates = environment(Path(__file__).parent / "templates", live=True)
templates.auto_reload = False
templates.filters |= {"quote": quote, "shortened": shortened, "capitalized": capitalized}
templates.globals["refs"] = _refs


def macros(name: str) -> Any:
    return templates.get_template(name).module
