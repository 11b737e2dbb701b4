"""The rows of a ledger, filtered, then listed or grouped."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from keeper.engine.args import Args
from keeper.engine.commands import Reply
from keeper.engine.phrases import capitalized
from keeper.engine.view import Block, Table, Text, aside
from keeper.gamekit.listing import Listing, no_more_words
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.history.filters import GROUPS, Filters
from keeper.store.logbook import Row

USAGE = "[foe= who= session= mission= where= outcome= since= until=] [by= last= csv=]"
STAMP = ("session", "mission", "place", "date")
Columns = Mapping[str, str | Callable[[Row], Any]]


class Answer:
    """The rows of one ledger that pass the filters, ready to be listed or grouped."""

    def __init__(self, context: KeepContext, args: Args, example: str) -> None:
        self.listing = Listing(args)
        no_more_words(args, example)
        self.by = args.choice("by", GROUPS)
        self.filters = Filters(context, args)
        self.ledgers = self.filters.ledgers

    def listed(
        self, rows: list[Row], columns: Columns, saved: Sequence[str], total: Text, **totals: Any
    ) -> Reply:
        count, rows = totals.pop("count", len(rows)), self.listing.newest(rows)
        cells = [
            [row[c] if isinstance(c, str) else c(row) for c in columns.values()] for row in rows
        ]
        nothing = "Nothing matches." if self.filters.given else "Nothing yet."
        view: list[Block] = [Table(list(columns), cells)] if rows else []
        view += [] if rows or self.filters.context.warnings else [aside(nothing)]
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
