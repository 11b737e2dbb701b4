"""Runs a move's facts together, for when a line each would push them off the screen."""

from collections.abc import Sequence
from typing import Any

from keeper.engine.facts import Fact
from keeper.engine.play import Play
from keeper.engine.view import Block, Span, Text, spans
from keeper.gamekit.one_screen import ROWS, height

_LONGEST_MOVE = 2 * ROWS
"""More facts than this are the bot playing on, which is left to scroll."""


def make_room(play: Play[Any, Any], board: list[Block], openers: Sequence[str]) -> None:
    """Run facts together if they and the board overflow. Only `openers` then begin a line."""
    told = [block for fact in play.facts for block in _view(fact)]
    if height([*told, *board]) + len(play.warnings) <= ROWS or len(play.facts) > _LONGEST_MOVE:
        return
    line: list[Span] = []
    previous = None
    for fact in play.facts:
        if previous is None or fact.kind in openers:
            line = []
        else:
            # The last fact carries the paragraph, as those before a question are not shown again.
            previous.view = []
            line.append(" ")
        line += [span for block in _view(fact) for span in spans(block.line)]
        fact.view, previous = [Text(line, hang=2)], fact


def _view(fact: Fact) -> list[Text]:
    if fact.view is None:
        return [Text(fact.text, hang=2)]
    return [block for block in fact.view if isinstance(block, Text)]
