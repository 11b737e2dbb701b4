"""Fits what a move did, and the board after it, on one screen of 80 by 24."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import wrap
from typing import Any

from keeper.engine.english import counted
from keeper.engine.facts import Fact
from keeper.engine.play import Play
from keeper.engine.view import Block, Picture, Text, aside, plain

WIDTH = 80
ROWS = 21
"""What the command typed, the next prompt and the toolbar leave."""
_LONGEST_MOVE = 3 * ROWS
"""Anything longer is the bot playing on, which is left to scroll."""


def height(blocks: Iterable[Block]) -> int:
    """Count the rows that text and pictures take."""
    rows = 0
    for block in blocks:
        if isinstance(block, Picture):
            rows += len(block.lines)
        else:
            assert isinstance(block, Text)
            rest, room = plain(block.line)[block.hang :], WIDTH - block.indent - block.hang
            rows += len(wrap(rest, room, break_on_hyphens=False)) or 1
    return rows


def first_within(rows: int, layouts: Iterable[list[Block]]) -> list[Block]:
    """Give the first layout that fits, or else the last."""
    for layout in layouts:
        if height(layout) <= rows:
            break
    return layout


def fitted(
    play: Play[Any, Any],
    board: Callable[[int], list[Block]],
    minor: Sequence[str],
    brief: Callable[[Fact], Text | None] = lambda fact: None,
) -> list[Block]:
    """Draw the board, in the rows that the move's facts leave. `board` is told how many those are.

    If its smallest form is too tall, facts give way: first to the `brief` of them, the longest
    first, and then to the log, beginning with the `minor` kinds in their order.
    """
    facts, rows = play.facts, ROWS - len(play.warnings)
    if _told(facts) > _LONGEST_MOVE:
        return board(rows)
    if (excess := _told(facts) + height(board(0)) - rows) <= 0:
        return board(rows - _told(facts))
    for fact in sorted(facts, key=lambda each: -_told([each])):
        if excess > 0 and (short := brief(fact)) and (saved := _told([fact]) - height([short])) > 0:
            fact.view, excess = [short], excess - saved
    if excess <= 0:
        return board(rows - _told(facts))
    hidden, rank = 0, {kind: place for place, kind in enumerate(minor)}
    for fact in sorted(facts, key=lambda each: rank.get(each.kind, len(rank))):
        # One row more is freed, for the line that says so.
        if excess >= 0 and (saved := _told([fact])):
            fact.view, excess, hidden = [], excess - saved, hidden + 1
    note = aside(f"And {counted(hidden, 'more line')}. For all of it: log {len(facts)}")
    return [note, *board(rows - _told(facts) - 1)]


def _told(facts: Iterable[Fact]) -> int:
    """Draw the rows that facts take as they happen."""
    views = ([Text(fact.text, hang=2)] if fact.view is None else fact.view for fact in facts)
    return sum(map(height, views))
