"""Runs one command inside a transaction, and gives back what came of it."""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Unpack

from keeper.campaign.saving import Before, save
from keeper.campaign.transaction import Transaction
from keeper.engine.args import Args, whole
from keeper.engine.commands import Command, Declared, PlayCommand, Registry, Reply
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event, Fact
from keeper.engine.phrases import quoted
from keeper.engine.play import Pause, Stale
from keeper.engine.takes import TAKES, Given
from keeper.gamekit.context import AnyContext
from keeper.journal import sessions
from keeper.store.history import Entry
from keeper.store.paused import Paused


@dataclass
class Played:
    reply: Reply = field(default_factory=Reply)
    facts: Sequence[Fact] = ()
    warnings: Sequence[str] = ()


def faces_in(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading a long campaign piles up rows, which the collector would walk again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Interpreter:
    def __init__(self, transaction: Transaction, registry: Registry) -> None:
        self.transaction = transaction
        self.history = transaction.history
        self.registry = registry

    def numbered(self, typed: str) -> str:
        """The command that a number stands for."""
        context = self.transaction.look()
        if not (moves := context.game.moves(context)):
            step = context.game.next_step(context.state)
            raise KeeperError(f"There are no moves to choose from. {step}")
        return moves[whole(typed, "The move's number", 1, len(moves)) - 1].command

    def labeled(self, label: str) -> str | None:
        """The command of the numbered move that is shown as that."""
        game, context = self.transaction.game, self.transaction.look()
        moves = game.moves(context) if game.takes_numbers(context) else []
        return next((move.command for move in moves if move.label == label), None)

    def choice_for(self, typed: str, pause: Paused) -> str:
        """Where numbers take choices, 1 is yes and 2 is no."""
        is_a_number = list(pause.choices) == ["yes", "no"] and typed in ("1", "2")
        if is_a_number and self.transaction.game.takes_numbers(self.transaction.look()):
            return pause.choices[int(typed) - 1]
        return typed

    def read(self, command: PlayCommand, args: Args) -> Played:
        context = self.transaction.look()
        with _collector_paused():
            reply = command.run(context, args)
        return Played(reply or Reply(), (), context.warnings)

    def play(self, command: PlayCommand, args: Args, line: str) -> Played:
        entry_id, base = self.history.next_id(), self.history.newest()
        context = self.transaction.context(base, entry_id)
        before = Before.of(context, base)
        opening = _open_session(context, command)
        reply, pause = _run(context, command, args)
        if not pause and len(context.facts) == opening:
            # It only looked, as `gold` alone does, so there is nothing to undo.
            return Played(reply, (), context.warnings)
        save(self.transaction, context, before, entry_id, line, pause)
        return Played(_with_board(context, command, reply, pause), context.facts, context.warnings)

    def answer(self, text: str) -> Played:
        """Run the paused command again from its start, with one more answer."""
        paused = self.history.newest()
        if paused.pause is None:
            raise KeeperError("No question is waiting for an answer.")
        base = self.history.newest(before=paused.id)
        origin = self.transaction.origin_of(paused.id)
        context = self.transaction.context(base, paused.id, paused.day, origin)
        context.resume(paused.pause.tape, paused.pause.key, faces_in(text) or [""])
        before = Before.of(context, base)
        shown = list(self.transaction.logbook.events("e.id = :entry", entry=paused.id))
        try:
            command, args = self._parsed_again(paused.line)
            _open_session(context, command)
            reply, pause = _run(context, command, args)
            _check_same(shown, context.facts)
        except Stale:
            self.history.mark([paused.id], "canceled")
            warning = (
                f"{quoted(paused.line)} was paused by a version of keeper that played it "
                "differently, so it is canceled. Type it again."
            )
            return Played(warnings=[warning])
        save(self.transaction, context, before, paused.id, paused.line, pause, len(shown), paused)
        reply = _with_board(context, command, reply, pause)
        return Played(reply, context.facts[len(shown) :], context.warnings)

    def again(self, old: Entry, line: str, prepare: Callable[[AnyContext], None]) -> Played:
        """Play a line as a new entry, on the day and with the dice of an old one."""
        entry_id, base = self.history.next_id(), self.history.newest()
        context = self.transaction.context(
            base, entry_id, old.day, self.transaction.origin_of(old.id)
        )
        before = Before.of(context, base)
        prepare(context)
        command, rest = self.registry.find(line)
        if not isinstance(command, PlayCommand) or command.role == "read":
            raise KeeperError(f"{command.name} changes nothing, so it has no place in the history.")
        opening = _open_session(context, command)
        reply, pause = _run(context, command, command.parse(rest))
        if pause and context.earlier:
            raise KeeperError(f"It would ask something new: {pause.text}")
        if pause or len(context.facts) > opening:
            save(self.transaction, context, before, entry_id, line, pause, first=old)
        return Played(reply, context.facts, context.warnings)

    def given_to(self, old: Entry) -> list[Given]:
        """What an entry rolled and was told. Format 1 has no takes, so those are rolled again."""
        if take := self.transaction.note_on(TAKES, old.id):
            return take.given
        events = self.transaction.logbook.events("f.entry_id = :entry", entry=old.id)
        if not (dice := [die for event in events for die in event.dice]):
            return []
        context = self.transaction.context(self.history.newest(before=old.id), old.id, old.day)
        with suppress(KeeperError, Stale):
            command, args = self._parsed_again(old.line)
            _, pause = _run(context, command, args)
            if not pause and dice == [die for fact in context.facts for die in fact.dice]:
                return context.given
        raise KeeperError(f"An earlier keeper did not save the answers to {quoted(old.line)}.")

    def _parsed_again(self, line: str) -> tuple[PlayCommand, Args]:
        try:
            command, rest = self.registry.find(line)
            if isinstance(command, PlayCommand):
                return command, command.parse(rest)
        except KeeperError:
            pass
        raise Stale


def _open_session(context: AnyContext, command: PlayCommand) -> int:
    """Open a session if the command needs one, and say how many facts that took."""
    if command.role in ("play", "setup"):
        sessions.open_if_needed(context, playing=command.role == "play")
    return len(context.facts)


def _run(context: AnyContext, command: PlayCommand, args: Args) -> tuple[Reply, Paused | None]:
    """Run a command until it ends or asks."""
    context.typed.extend(faces_in(",".join(args.all("dice"))))
    opening = len(context.facts)
    try:
        reply = command.run(context, args)
        if len(context.facts) > opening:
            context.game.after_command(context)
    except Pause as pause:
        return Reply(), Paused(**pause.question._asdict(), tape=context.tape)
    context.finish()
    return reply or Reply(), None


def _with_board(
    context: AnyContext, command: PlayCommand, reply: Reply, pause: Paused | None
) -> Reply:
    if pause or not command.shows_board:
        return reply
    return Reply(reply.data, reply.view, board=context.game.after_move(context))


def _check_same(shown: Sequence[Event], facts: Sequence[Fact]) -> None:
    """What was saved before the question must have happened again. Only its wording may differ."""
    if len(facts) < len(shown):
        raise Stale
    for then, now in zip(shown, facts, strict=False):
        if (then.kind, then.who, then.foe, then.ref) != (now.kind, now.who, now.foe, now.ref):
            raise Stale
        if then.dice != list(now.dice[: len(then.dice)]):
            raise Stale
        if not then.data.items() <= now.data.items():
            raise Stale


Handler = Callable[[Interpreter, Args], Played]


@dataclass(frozen=True, kw_only=True)
class HistoryCommand(Command):
    """A command that moves through the history, and is not part of it."""

    run: Handler
    during_question: bool = False


def history_command(
    name: str, usage: str = "", *, during_question: bool = False, **declared: Unpack[Declared]
) -> Callable[[Handler], HistoryCommand]:
    return lambda run: HistoryCommand.of(
        name, usage, run.__doc__, run=run, during_question=during_question, **declared
    )
