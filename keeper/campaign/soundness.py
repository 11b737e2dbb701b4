"""Whether a campaign file is whole, and agrees with itself."""

import json
import zlib
from collections.abc import Iterator

from sqlalchemy.exc import OperationalError

from keeper.campaign.book import Book
from keeper.engine.errors import KeeperError
from keeper.journal.state import Journal
from keeper.store.history import History, unpacked
from keeper.store.logbook import Logbook

_UNREADABLE = (ValueError, LookupError, TypeError, zlib.error, OperationalError, KeeperError)


def problems(book: Book) -> list[str]:
    with book.database.transaction() as connection:
        logbook = Logbook(connection)
        found = [line for line in logbook.column("PRAGMA integrity_check(5)") if line != "ok"]
        if logbook.rows("PRAGMA foreign_key_check"):
            found.append("Some rows refer to others that are missing")
        found = found or list(_unreadable(book, logbook))
        if found:
            return found
        try:
            desk = book.desk(connection, History(connection).newest())
            book.game.view(desk.state, desk.rules)
            return book.game.audit(logbook, desk.state)
        except _UNREADABLE:
            return ["The present position cannot be read"]


def _unreadable(book: Book, logbook: Logbook) -> Iterator[str]:
    if logbook.value("SELECT status FROM entries WHERE id = 0") != "live":
        yield "The first entry is missing"
    what = "The facts"
    try:
        for event in logbook.events(undone=True):
            what = f"Fact {event.id}, or the next,"
            book.game.notation(event)
        for id, body in logbook.connection.exec_driver_sql("SELECT id, body FROM states"):
            what, saved = f"Saved position {id}", json.loads(unpacked(body))
            book.game.state_type.model_validate(saved["game"])
            Journal.model_validate(saved["journal"])
        for row in logbook.rows("SELECT id, data FROM records WHERE kind = 'rules'"):
            what = f"Version {row['id']} of the rules"
            book.game.rules_type.model_validate_json(row["data"])
        for row in logbook.rows("SELECT id, pause FROM entries WHERE pause IS NOT NULL"):
            what = f"The question of entry {row['id']}"
            if not json.loads(row["pause"]).keys() >= {"key", "text", "choices", "tape", "facts"}:
                yield f"{what} is incomplete"
    except _UNREADABLE:
        yield f"{what} cannot be read"
