"""Stored facts as the player should see them, and as rows of a reply."""

from collections.abc import Iterable, Iterator

from keeper.engine.facts import Event
from keeper.gamekit.context import AnyContext
from keeper.store.logbook import Row

COLUMNS = ("id", "session", "date", "place", "kind", "who", "foe", "text", "undone")

NOT_DELETED = """(kind != 'note' OR status != 'live' OR EXISTS
    (SELECT 1 FROM notes WHERE notes.id = f.ref))"""


def row_of(event: Event) -> Row:
    row = {column: getattr(event, column) for column in COLUMNS[:-1]}
    return row | {"undone": event.status != "live", "dice": [d._asdict() for d in event.dice]}


def as_now_worded(context: AnyContext, events: Iterable[Event]) -> Iterator[Event]:
    """Notes as they read today, without those that were deleted."""
    edited = set(context.logbook.column("SELECT ref FROM log WHERE kind = 'note_edit'"))
    for event in events:
        if event.kind == "note" and event.ref in edited:
            text = context.logbook.value("SELECT text FROM notes WHERE id = :id", id=event.ref)
            event = event._replace(text=text or "")
        if event.text:
            yield event


def as_it_was_shown(context: AnyContext, events: Iterable[Event]) -> list[Event]:
    """For a window that catches up on play, from the file."""
    return [e for e in as_now_worded(context, events) if not context.kinds.read(e).is_silent()]
