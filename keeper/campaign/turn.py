"""One line, inside one transaction."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection

from keeper.campaign.book import Book, now, state_text
from keeper.engine.args import Args, whole
from keeper.engine.commands import Command, Registry, Reply
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Fact, Question
from keeper.engine.phrases import quoted
from keeper.engine.play import Pause, Stale
from keeper.journal import sessions
from keeper.journal.desk import AnyDesk
from keeper.store.history import Entry, History, Stamp
from keeper.store.shelf import StoredShelf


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


class Turn:
    def __init__(self, book: Book, registry: Registry, connection: Connection) -> None:
        self.book = book
        self.registry = registry
        self.connection = connection
        self.history = History(connection)
        self.newest = self.history.newest()
        self.facts: list[Fact] = []
        self.warnings: list[str] = []

    def look(self) -> AnyDesk:
        """The campaign as it stands, part way through a paused command if there is one."""
        desk = self.book.desk(self.connection, self.newest)
        if pause := self.newest.pause:
            desk.question = Question(pause["key"], pause["text"], pause["choices"])
        return desk

    def numbered(self, typed: str) -> str:
        desk = self.look()
        if not (moves := desk.game.moves(desk)):
            raise KeeperError(
                f"There are no moves to choose from. {desk.game.next_step(desk.state)}"
            )
        return moves[whole(typed, "The move's number", 1, len(moves)) - 1].command

    def refresh(self) -> None:
        self.newest = self.history.newest()

    def read(self, command: Command, args: Args) -> Reply | None:
        desk = self.look()
        with _collector_paused():
            reply = command.run(desk, args)
        self.warnings = desk.warnings
        return reply

    def play(self, command: Command, args: Args, line: str) -> Reply | None:
        entry_id = self.history.next_id()
        desk = self.book.desk(self.connection, self.newest, entry_id)
        return _Step(self, desk, entry_id, self.newest).take(command, args, line)

    def answer(self, text: str) -> Reply | None:
        """Run the paused command again from its start, with one more answer."""
        paused = self.newest
        if paused.pause is None:
            raise KeeperError("No question is waiting for an answer.")
        base = self.history.newest(before=paused.id)
        desk = self.book.desk(self.connection, base, paused.id)
        desk.resume(paused.pause["tape"], paused.pause["key"], faces_in(text) or [""])
        try:
            try:
                command, rest = self.registry.find(paused.line)
                args = command.parse(rest)
            except KeeperError:
                raise Stale from None
            step = _Step(self, desk, paused.id, base, paused.pause["facts"])
            return step.take(command, args, paused.line)
        except Stale:
            self.history.mark([paused.id], "canceled")
            self.refresh()
            self.warnings.append(
                f"{quoted(paused.line)} was paused by a version of keeper that asked something "
                "else, so it is canceled. Type it again."
            )
            return None


class _Step:
    """A command that may change the campaign, run until it ends or asks."""

    def __init__(
        self, turn: Turn, desk: AnyDesk, entry_id: int, base: Entry, shown: int | None = None
    ) -> None:
        self.turn = turn
        self.desk = desk
        self.entry_id = entry_id
        self.base = base
        self.shown = shown
        """How many facts were saved before the last question. None on the first run."""
        self.session = desk.journal.session
        self.mission = desk.game.mission(desk.state)
        self.place = desk.game.place(desk.state)

    def take(self, command: Command, args: Args, line: str) -> Reply | None:
        desk = self.desk
        if command.role in ("play", "setup"):
            sessions.open_if_needed(desk, playing=command.role == "play")
        opening = len(desk.facts)
        desk.typed.extend(faces_in(",".join(args.all("dice"))))
        try:
            reply = command.run(desk, args)
            desk.finish()
        except Pause as pause:
            question = pause.question._asdict()
            self._save(line, question | {"tape": desk.tape, "facts": len(desk.facts)})
            return None
        self.turn.warnings = desk.warnings
        if self.shown is None and len(desk.facts) == opening:
            return reply  # it only looked, as `gold` alone does, so there is nothing to undo
        self._save(line, None)
        if command.name == "auto" or any(command in own for own in desk.game.commands.values()):
            reply = reply or Reply()
            reply.view = [*reply.view, *desk.game.after_move(desk.state, desk.rules)]
        return reply

    def _save(self, line: str, pause: dict[str, Any] | None) -> None:
        turn, desk, history = self.turn, self.desk, self.turn.history
        stamp = self._stamp()
        if (place := desk.game.place(desk.state)) != self.place:
            desk.journal.place = place
            # A fight belongs where it was fought, even if the party then ran elsewhere.
            if all(fact.kind != desk.game.episode[1] for fact in desk.facts):
                stamp = stamp._replace(place=place)
        state = state_text(desk.state, desk.journal)
        state_id = self.base.state_id if state == self.base.state else history.add_state(state)
        if self.shown is None:
            history.add(self.entry_id, line, stamp, state_id)
        if self.shown is not None or pause:
            history.advance(self.entry_id, stamp, state_id, pause)
        session = desk.journal.session
        if session and session.backdated and self.session and self.session.adoptable:
            # The party was made before the date was given.
            history.redate(session.number, stamp.day)
        if pause is None:
            history.drop_undone()
        turn.facts, turn.warnings = desk.facts[self.shown or 0 :], desk.warnings
        history.add_facts(self.entry_id, turn.facts, desk.game.routine)
        assert isinstance(desk.shelf, StoredShelf)
        desk.shelf.save(self.entry_id)
        turn.newest = Entry(self.entry_id, line, state_id, state, pause)

    def _stamp(self) -> Stamp:
        """The command that ends a session or a mission still belongs to it."""
        desk = self.desk
        session = desk.journal.session or self.session
        stamp = now()._replace(
            session=session.number if session else None,
            mission=desk.game.mission(desk.state) or self.mission,
            place=desk.journal.place,
        )
        return stamp._replace(day=session.opened) if session and session.backdated else stamp
