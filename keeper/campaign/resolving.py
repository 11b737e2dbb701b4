"""Decides which command a line is: a verb, an answer, or a move by its number or its label."""

from keeper.campaign import phrasebook, undo
from keeper.campaign.interpreter import HistoryCommand
from keeper.campaign.transaction import Transaction
from keeper.engine.args import whole
from keeper.engine.commands import Call, Registry, only_reads
from keeper.engine.errors import KeeperError
from keeper.engine.moves import Move
from keeper.engine.names import fold
from keeper.gamekit.context import AnyContext
from keeper.store.history import Paused


def resolve(line: str, found: Call | None, transaction: Transaction, registry: Registry) -> Call:
    """Give the command to run. `found` is the one that the line begins with, if any."""
    if found and only_reads(found.command):
        return found
    if pause := transaction.history.newest().pause:
        return _during_question(line, found, transaction, pause)
    if transaction.menu or (not found and line.isdigit()):
        context = transaction.look()
        if context.game.guide.takes_numbers(context) and (move := _move_named(line, context)):
            return registry.find(move.command)
    if found:
        return found
    if phrasebook.looks_like_an_answer(line):
        raise KeeperError("No question is waiting for an answer.")
    raise registry.unknown(line.split()[0], guess=not phrasebook.is_a_sentence(line))


def _during_question(
    line: str, found: Call | None, transaction: Transaction, pause: Paused
) -> Call:
    """Take the line as the answer. Where numbers take choices, 1 is yes and 2 is no."""
    if found and fold(line) not in map(fold, pause.choices):
        if isinstance(found.command, HistoryCommand) and found.command.during_question:
            return found
        raise KeeperError(f"Answer first, or type cancel. {pause.text}")
    is_a_number = list(pause.choices) == ["yes", "no"] and line in ("1", "2")
    if is_a_number and transaction.game.guide.takes_numbers(transaction.look()):
        return Call(undo.answer, pause.choices[int(line) - 1], line)
    return Call(undo.answer, line, line)


def _move_named(line: str, context: AnyContext) -> Move | None:
    """Find the move with that number, or with that label in an open submenu."""
    moves = context.game.guide.moves(context)
    if not line.isdigit():
        return next((move for move in moves if move.group and move.label == fold(line)), None)
    if not moves:
        step = context.game.next_step(context.state)
        raise KeeperError(f"There are no moves to choose from. {step}")
    return moves[whole(line, "The move's number", 1, len(moves)) - 1]
