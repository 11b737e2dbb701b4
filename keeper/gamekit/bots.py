"""Commands that ask the bot: what can be done, and what it would do."""

from collections.abc import Sequence
from textwrap import wrap

from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move
from keeper.engine.view import Block, Line, Styled, Table, Text, aside
from keeper.gamekit import one_screen
from keeper.gamekit.context import AnyContext
from keeper.store.logbook import Row

_MOST_ROWS, _ROWS_KEPT = 20, 8
"""A list of moves that would scroll keeps its first rows, and the others share lines."""


@command("moves", role="read")
def moves(context: AnyContext) -> Reply:
    """List the commands that would move the game on."""
    if context.question:
        legal = [Move("answer", choice) for choice in context.question.choices or ["1"]]
    else:
        legal = context.game.guide.moves(context)
    numbered = context.game.guide.takes_numbers(context) and not context.question
    cells = [
        (number if numbered else None, Styled(move.label or move.command, "command"), move.about)
        for number, move in enumerate(legal, 1)
        if not move.repeats
    ]
    view: list[Block] = [Table((), cells)]
    if not cells:
        view = [aside(context.game.next_step(context.state) or "No moves.")]
    elif _rows_for(legal) > _MOST_ROWS and not numbered:
        rest = ", ".join(command.text for _, command, _ in cells[_ROWS_KEPT:])
        view = [Table((), cells[:_ROWS_KEPT]), Text(["Or: ", Styled(rest, "command")], hang=4)]
    return Reply({"rows": list(map(_data, legal))}, view)


def _rows_for(legal: Sequence[Move]) -> int:
    shown = [move for move in legal if not move.repeats]
    room = max(1, one_screen.WIDTH - 2 - max(len(move.command) for move in shown))
    return sum(len(wrap(move.about, room)) or 1 for move in shown)


def _data(move: Move) -> Row:
    return {"command": move.command, "about": move.about, "label": move.label}


@command("hint", role="read")
def hint(context: AnyContext) -> Reply:
    """Say what the bot would do now."""
    if context.question and context.question.for_die:
        raise KeeperError("There is nothing to choose: keeper is waiting for your die.")
    if (move := context.game.guide.hint(context)) is None:
        raise KeeperError(
            f"There is no move to make. {context.game.next_step(context.state)}".strip()
        )
    line: Line = [Styled(move.command, "command"), Styled(f"  {move.about}", "dim")]
    return Reply(_data(move), [Text(line, hang=2)])
