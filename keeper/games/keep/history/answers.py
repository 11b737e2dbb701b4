"""The rows of a ledger, filtered, then listed or grouped."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from keeper.engine.commands import Reply
from keeper.engine.english import capitalized
from keeper.engine.view import Block, Table, Text, aside
from keeper.games.keep.history.filters import Query, filtered
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.params import KeepContext
from keeper.store.logbook import Row

STAMP = ("session", "mission", "place", "date")
Columns = Mapping[str, str | Callable[[Row], Any]]


class Answer:
    """The rows of one ledger that pass the filters, ready to be listed or grouped."""

    def __init__(self, context: KeepContext, query: Query) -> None:
        self.context, self.query, self.listing, self.by = context, query, query.listing, query.by
        self.ledgers = Ledgers(context.logbook)

    def listed(
        self, rows: list[Row], columns: Columns, saved: Sequence[str], total: Text, **totals: Any
    ) -> Reply:
        count, rows = totals.pop("count", len(rows)), self.listing.newest(rows)
        cells = [
            [row[c] if isinstance(c, str) else c(row) for c in columns.values()] for row in rows
        ]
        nothing = "Nothing matches." if self.query.is_filtered else "Nothing yet."
        view: list[Block] = [Table(list(columns), cells)] if rows else []
        view += [] if rows or self.context.warnings else [aside(nothing)]
        view += self.listing.footer(rows, count, saved)
        view += [total] if rows or "pool" in totals else []
        return Reply({"rows": rows, "total": count} | totals, view)

    def grouped(self, rows: list[Row], sums: Sequence[str], total: Text, **totals: Any) -> Reply:
        assert self.by is not None
        if self.by in ("foe", "character"):  # the costliest come last, where the eye is
            rows.sort(
                key=lambda row: (row[self.by or ""] is not None, [row[s] for s in sums[::-1]])
            )
        titles = {capitalized(name.replace("_", " ")).replace("Hp", "hp"): name for name in sums}
        columns = {capitalized(self.by): "name"} | titles
        return self.listed(rows, columns, (self.by, "name", *sums), total, **totals)

    def among(self, rows: list[Row]) -> list[Row]:
        """Keep the rows that pass the filters."""
        return filtered(self.context, self.query, self.ledgers, rows)
