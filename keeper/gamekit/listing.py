"""What all lists share: facts as rows, `last=` for more, `csv=` to save them, and dates."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, Any, TypeVar

from keeper.engine.args import Args
from keeper.engine.english import counted, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event
from keeper.engine.params import File, Flag, Group, Number, Param
from keeper.engine.view import Block, aside
from keeper.formats.exporters.csv_out import write_csv
from keeper.gamekit.context import AnyContext
from keeper.store.logbook import Row

T = TypeVar("T")

NEWEST = 20
ALL = 10**9
COLUMNS = ("id", "session", "date", "place", "kind", "who", "foe", "text", "undone")

NOT_DELETED = """(kind != 'note' OR status != 'live' OR EXISTS
    (SELECT 1 FROM notes WHERE notes.id = f.ref))"""


class _OverwriteCsv(Flag):
    """Without csv=, the word is left for a search to use."""

    is_listed = False

    def value(self, play: Any, args: Args) -> bool:
        return "csv" in args.keys and super().value(play, args)


@dataclass(kw_only=True)
class Listing:
    last: Annotated[int, Number(words={"all": ALL})] = NEWEST
    csv: Annotated[Path | None, File(writes="rows.csv")] = None
    overwrite: Annotated[bool, _OverwriteCsv("overwrite")] = False

    @property
    def needed(self) -> int:
        """How many of the newest rows to fetch."""
        return ALL if self.csv else self.last

    def newest(self, rows: Sequence[T]) -> list[T]:
        return list(rows[-self.needed :])

    def footer(
        self, rows: Sequence[Mapping[str, Any]], total: int, columns: Sequence[str]
    ) -> list[Block]:
        """Save the rows if asked to, and say so; or say how to see those left out."""
        if self.csv:
            write_csv(self.csv, columns, rows, self.overwrite)
            return [aside(f"Saved {counted(len(rows), 'row')} to {self.csv}.")]
        if total > len(rows):
            return [aside(f"The newest {len(rows)} of {total:,}. Add last=all for the rest.")]
        return []


Listed = Annotated[Listing, Group(Listing)]


class Date(Param):
    def __init__(self) -> None:
        super().__init__("text", ("today", "yesterday"), usage="DATE")

    def convert(self, play: AnyContext, text: str) -> str:
        if (days := {"today": 0, "yesterday": 1}.get(text.lower())) is not None:
            return str(date.fromisoformat(play.today) - timedelta(days))
        with suppress(ValueError):
            if found := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text):
                return str(date(*map(int, found.groups())))
        raise KeeperError(f"{self.title} must be a date such as {play.today}, not {quoted(text)}.")


Dated = Annotated[str | None, Date()]


def row_of(event: Event) -> Row:
    row = {column: getattr(event, column) for column in COLUMNS[:-1]}
    return row | {"undone": event.status != "live", "dice": [d._asdict() for d in event.dice]}


def as_now_worded(context: AnyContext, events: Iterable[Event]) -> Iterator[Event]:
    """Give the events with notes as they read today, and without those that were deleted."""
    edited = set(context.logbook.column("SELECT ref FROM log WHERE kind = 'note_edit'"))
    for event in events:
        if event.kind == "note" and event.ref in edited:
            text = context.logbook.value("SELECT text FROM notes WHERE id = :id", id=event.ref)
            event = event._replace(text=text or "")
        if event.text:
            yield event


def as_it_was_shown(context: AnyContext, events: Iterable[Event]) -> list[Event]:
    """Give the events as they were shown, for a window that catches up on play."""
    return [e for e in as_now_worded(context, events) if not context.kinds.read(e).is_silent()]
