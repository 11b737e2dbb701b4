"""One line in, one transaction, one Result out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from keeper import games
from keeper.campaign import catalog, home
from keeper.campaign.book import Book
from keeper.campaign.result import Record, Result, published
from keeper.campaign.turn import Turn
from keeper.engine.commands import Command, Registry, Reply
from keeper.engine.errors import KeeperError
from keeper.engine.game import Game
from keeper.engine.names import fold
from keeper.engine.trials import Progress
from keeper.engine.view import Text
from keeper.journal.desk import AnyDesk
from keeper.store import copies, header, lifecycle

LONGEST_LINE = 100_000
_VERB_ROOM = len("note ")
_ANSWER = re.compile(r"y|yes|n|no|[0-9][0-9, ]*", re.I)


def cleaned(line: str) -> str:
    """The line as it is stored. Bytes that the locale could not read are tried as UTF-8."""
    line = line.strip()
    is_note = line[:_VERB_ROOM].lower() == "note " or line.startswith("> ")
    if len(line.split(" ", 1)[-1] if is_note else line) > LONGEST_LINE:
        raise KeeperError(f"A line can have at most {LONGEST_LINE:,} characters.")
    if "\0" in line:
        raise KeeperError("The line holds a NUL character, so it is probably not text.")
    try:
        return line.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise KeeperError("The line holds bytes that are not UTF-8 text.") from None


class Runner:
    """Follows the player from campaign to campaign. The file is opened when first needed."""

    def __init__(self, chosen: Book | str | None = None) -> None:
        self._book = chosen if isinstance(chosen, Book) else None
        self._name = chosen if isinstance(chosen, str) else None
        self._seen: tuple[int, int] | None = None
        """The last question that this player was shown."""
        self.finished = self.has_played = False
        self.progress: Progress | None = None

    @property
    def path(self) -> Path | None:
        if self._book:
            return self._book.path
        return home.find(self._name) if self._name else home.current()

    @property
    def book(self) -> Book:
        if self._book is None:
            if (path := self.path) is None:
                how = "switch NAME" if home.campaigns() else "new NAME"
                raise KeeperError(f"No campaign is open. Begin with: {how}")
            self._book = Book(path)
        return self._book

    @property
    def game(self) -> Game[Any, Any]:
        """Keep, while there is no campaign that can be opened, so that `help` and `new` work."""
        try:
            return self.book.game
        except KeeperError:
            return games.named("keep")

    @property
    def registry(self) -> Registry:
        return catalog.registry_of(self.game)

    def enter(self, book: Book) -> None:
        self.close()
        self._book, self._seen = book, None

    def close(self) -> None:
        if self._book:
            self._book.database.close()

    @contextmanager
    def _turn(self, write: bool = False) -> Iterator[Turn]:
        with self.book.database.transaction(write=write) as connection:
            # Another terminal, with a newer keeper, may have upgraded it since it was opened.
            header.check_format(lifecycle.format_of(connection), self.book.path)
            yield Turn(self.book, self.registry, connection)

    @contextmanager
    def looking(self) -> Iterator[AnyDesk]:
        with self._turn() as turn:
            yield turn.look()

    def question(self) -> Record | None:
        """The open question, which the player is about to be shown."""
        with self._turn() as turn:
            return self._asking(turn)

    def _question_if_readable(self) -> Record | None:
        """`quit` and `help` must work even when the open campaign has stopped doing so."""
        with suppress(KeeperError):
            return self.question() if self._book else None
        return None

    def run(self, line: str) -> Result:
        line = cleaned(line)
        if not line or line.startswith("#"):
            return Result(question=self.question())
        found = catalog.AT_HOME.lookup(line) or self.registry.lookup(line)
        if found and found[0].role == "home":
            reply = found[0].run(self, found[0].parse(found[1])) or Reply()
            return Result(reply.data, [], self._question_if_readable(), [], reply.view)
        with self._turn(write=not found or found[0].role != "read") as turn:
            reply = self._dispatch(turn, line, found) or Reply()
        self.has_played |= bool(turn.facts)
        if any(fact.kind == "session_end" for fact in turn.facts):
            turn.warnings += self.back_up()
        reply = reply.later(self.progress) if reply.later else reply
        shown = [
            block
            for fact in turn.facts
            for block in ([Text(fact.text, hang=2)] if fact.view is None else fact.view)
        ]
        facts = [published(fact) for fact in turn.facts]
        return Result(reply.data, facts, self._asking(turn), turn.warnings, [*shown, *reply.view])

    def back_up(self) -> list[str]:
        """Gives a warning, and no refusal, if it fails: the line itself is saved by now."""
        try:
            copies.rotate(self.book.path)
        except KeeperError as error:
            return [f"The campaign is saved, but its automatic backup failed. {error}"]
        return []

    def _dispatch(self, turn: Turn, line: str, found: tuple[Command, str] | None) -> Reply | None:
        pause = turn.newest.pause
        if found and found[0].role == "read":
            return turn.read(found[0], found[0].parse(found[1]))
        if pause:
            self._check_seen(turn, pause)
            if not found or fold(line) in map(fold, pause["choices"]):
                return turn.answer(line)
            if found[0].name not in ("answer", "cancel"):
                raise KeeperError(f"Answer first, or type cancel. {pause['text']}")
        if not found and self.game.numbered_moves and line.isdigit():
            found = self.registry.find(line := turn.numbered(line))
        if not found:
            if _ANSWER.fullmatch(line):
                raise KeeperError("No question is waiting for an answer.")
            raise self.registry.unknown(line.split()[0])
        command, args = found[0], found[0].parse(found[1])
        if command.role == "history":
            return command.run(turn, args)
        return turn.play(command, args, line)

    def _check_seen(self, turn: Turn, pause: dict[str, Any]) -> None:
        seen = self._seen
        self._asking(turn)
        if seen not in (None, self._seen):
            raise KeeperError(f"That was answered in another terminal. Now: {pause['text']}")

    def _asking(self, turn: Turn) -> Record | None:
        pause = turn.newest.pause
        self._seen = (turn.newest.id, len(pause["tape"])) if pause else None
        return Record(text=pause["text"], choices=list(pause["choices"])) if pause else None
