"""Runs one command inside a transaction, and gives back what came of it."""

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Unpack

from keeper.campaign.saving import Before, save
from keeper.campaign.transaction import Transaction
from keeper.engine.commands import Call, Command, Declared, PlayCommand, Registry, Reply, only_reads
from keeper.engine.disk import FILES_READ, Disk
from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event, Fact
from keeper.engine.inputs import INPUT_LOGS, Input
from keeper.engine.play import Pause, Stale
from keeper.gamekit.context import AnyContext
from keeper.journal import sessions
from keeper.store.history import Entry, Paused


@dataclass
class Played:
    reply: Reply = field(default_factory=Reply)
    facts: Sequence[Fact] = ()
    warnings: Sequence[str] = ()


def faces_in(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would walk a long campaign's rows again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Interpreter:
    def __init__(self, transaction: Transaction, registry: Registry, draws: bool = True) -> None:
        """If it `draws`, a move is followed by the board, and cut to fit a terminal with it."""
        self.transaction = transaction
        self.history = transaction.history
        self.registry = registry
        self._draws = draws

    def run(self, call: Call) -> Played:
        if isinstance(call.command, HistoryCommand):
            played: Played = call.run(self)
            return played
        return self._read(call) if only_reads(call.command) else self._play(call)

    def _read(self, call: Call) -> Played:
        context = self.transaction.look()
        with _collector_paused():
            reply = call.run(context)
        return Played(reply or Reply(), (), context.warnings)

    def _play(self, call: Call) -> Played:
        entry_id, base = self.history.next_id(), self.history.newest()
        context = self.transaction.context(base, entry_id)
        before = Before.of(context, base)
        opening = _open_session(context, call.command)
        reply, pause = _run(context, call)
        if pause or len(context.facts) > opening:
            save(self.transaction, context, before, entry_id, call.line, pause)
            reply = self._with_board(context, call.command, reply, pause)
            return Played(reply, context.facts, context.warnings)
        # It only looked, as `gold` alone and `market` do, so there is nothing to undo.
        if context.menu or self.transaction.menu:
            self.transaction.save_menu(context.menu)
            reply = self._with_board(context, call.command, reply, None)
        return Played(reply, (), context.warnings)

    def answer(self, text: str) -> Played:
        """Run the paused command again from its start, with one more answer."""
        paused = self.history.newest()
        if paused.pause is None:
            raise KeeperError("No question is waiting for an answer.")
        base = self.history.newest(before=paused.id)
        origin = self.transaction.origin_of(paused.id)
        context = self.transaction.context(base, paused.id, paused.day, origin)
        context.disk = Disk(self.transaction.entry_document(FILES_READ, paused.id))
        context.resume(paused.pause.tape, paused.pause.key, faces_in(text) or [""])
        before = Before.of(context, base)
        shown = list(self.transaction.logbook.events("e.id = :entry", entry=paused.id))
        try:
            call = self._found_again(paused.line)
            _open_session(context, call.command)
            reply, pause = _run(context, call)
            _check_same(shown, context.facts)
        except Stale:
            self.history.mark([paused.id], "canceled")
            warning = (
                f"{quoted(paused.line)} was paused by a version of keeper that played it "
                "differently, so it is canceled. Type it again."
            )
            return Played(warnings=[warning])
        save(self.transaction, context, before, paused.id, paused.line, pause, len(shown), paused)
        reply = self._with_board(context, call.command, reply, pause)
        return Played(reply, context.facts[len(shown) :], context.warnings)

    def replay_entry(self, old: Entry, line: str, prepare: Callable[[AnyContext], None]) -> Played:
        """Play a line as a new entry, on the day and with the dice and files of an old one."""
        entry_id, base = self.history.next_id(), self.history.newest()
        origin = self.transaction.origin_of(old.id)
        context = self.transaction.context(base, entry_id, old.day, origin)
        before = Before.of(context, base)
        context.disk = Disk(self.transaction.entry_document(FILES_READ, old.id))
        prepare(context)
        call = self.registry.find(line)
        if not isinstance(call.command, PlayCommand) or only_reads(call.command):
            raise KeeperError(
                f"{call.command.name} changes nothing, so it has no place in the history."
            )
        opening = _open_session(context, call.command)
        reply, pause = _run(context, call)
        if pause and context.replay:
            raise KeeperError(f"It would ask something new: {pause.text}")
        if pause or len(context.facts) > opening:
            save(self.transaction, context, before, entry_id, line, pause, first=old)
        elif context.replay and context.replay.is_retyped:
            raise KeeperError(f"{quoted(line)} would do nothing there. Give the whole line.")
        return Played(reply, context.facts, context.warnings)

    def inputs_of(self, old: Entry) -> list[Input]:
        """List what an entry rolled and was told. Format 1 kept none, so it is rolled again."""
        if log := self.transaction.entry_document(INPUT_LOGS, old.id):
            return log.given
        events = self.transaction.logbook.events("f.entry_id = :entry", entry=old.id)
        if not (dice := [die for event in events for die in event.dice]):
            return []
        context = self.transaction.context(self.history.newest(before=old.id), old.id, old.day)
        with suppress(KeeperError, Stale):
            _, pause = _run(context, self._found_again(old.line))
            if not pause and dice == [die for fact in context.facts for die in fact.dice]:
                return context.inputs
        raise KeeperError(f"An earlier keeper did not save the answers to {quoted(old.line)}.")

    def _with_board(
        self, context: AnyContext, command: Command, reply: Reply, pause: Paused | None
    ) -> Reply:
        if self._draws and not pause and isinstance(command, PlayCommand) and command.shows_board:
            return Reply(reply.data, reply.view, board=context.game.guide.after_move(context))
        return reply

    def _found_again(self, line: str) -> Call:
        """Look up a saved line, which a later keeper may no longer understand."""
        with suppress(KeeperError):
            call = self.registry.find(line)
            call.command.parse(call.rest)
            return call
        raise Stale


def _open_session(context: AnyContext, command: Command) -> int:
    """Open a session if the command needs one, and say how many facts that took."""
    if isinstance(command, PlayCommand) and command.role in ("play", "setup"):
        sessions.open_if_needed(context, playing=command.role == "play")
    return len(context.facts)


def _run(context: AnyContext, call: Call) -> tuple[Reply, Paused | None]:
    """Run a command until it ends or asks."""
    args = call.command.parse(call.rest)
    if "dice" not in call.command.options:
        context.typed.extend(faces_in(",".join(args.all("dice"))))
    opening = len(context.facts)
    try:
        reply = call.command.run(context, args)
        if len(context.facts) > opening:
            context.game.guide.after_command(context)
    except Pause as pause:
        return Reply(), Paused(**pause.question._asdict(), tape=context.tape)
    context.finish()
    return reply or Reply(), None


def _check_same(shown: Sequence[Event], facts: Sequence[Fact]) -> None:
    """Raise Stale unless what was saved before the question happened again, in any wording."""
    if len(facts) < len(shown):
        raise Stale
    for then, now in zip(shown, facts, strict=False):
        if (then.kind, then.who, then.foe, then.ref) != (now.kind, now.who, now.foe, now.ref):
            raise Stale
        if then.dice != list(now.dice[: len(then.dice)]):
            raise Stale
        if not then.data.items() <= now.data.items():
            raise Stale


@dataclass(frozen=True, kw_only=True)
class HistoryCommand(Command):
    """A command that is handed the `Interpreter`. It moves through the history, and is no part."""

    during_question: bool = False


def history_command(
    name: str, *, during_question: bool = False, **declared: Unpack[Declared]
) -> Callable[[Callable[..., Played]], HistoryCommand]:
    return lambda handler: HistoryCommand(
        name=name, handler=handler, during_question=during_question, **declared
    )
