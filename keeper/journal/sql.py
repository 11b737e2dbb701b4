"""`sql`: any question that the other commands cannot answer."""

import re
from pathlib import Path
from typing import Annotated

from keeper.engine import words
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, shortened
from keeper.engine.params import Group, Prose
from keeper.engine.view import Table, aside
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Listing
from keeper.store import free_sql

VIEWS = (
    *("fights", "rolls", "wounds", "luck", "notes", "runs", "items", "casts"),
    *("conditions", "gold", "kills", "deaths", "journeys", "news", "jobs"),
)

# At the end, only a file ending in .csv is taken, since `csv=1` could be part of the query.
_CSV = re.compile(
    r'^csv=(?:"[^"]+"|\S+)(?:\s+overwrite)?|(?<!\S)csv=(?:"[^"]+\.csv"|\S+\.csv)(?:\s+overwrite)?$',
    re.I,
)


@command(
    "sql",
    role="read",
    examples=["sql SELECT who, avg(face) FROM rolls WHERE purpose = 'attack' GROUP BY who"],
)
def sql(
    context: AnyContext,
    query: Annotated[str, Prose(VIEWS, raw=True, usage="[csv=FILE] QUERY")] = "",
) -> Reply:
    """Ask the campaign file a read-only question. Alone, it lists the views and their columns."""
    option = _CSV.search(query)
    listing = Group(Listing).value(context, Args(words.split(option[0]) if option else ()))
    if not (query := words.unquoted(_CSV.sub("", query, count=1).strip())):
        described = "SELECT name FROM pragma_table_info(:view)"
        views = {view: context.logbook.column(described, view=view) for view in VIEWS}
        table = Table(("View", "Columns"), [(view, ", ".join(of)) for view, of in views.items()])
        return Reply({"rows": [{"view": v, "columns": of} for v, of in views.items()]}, [table])
    return Reply(later=lambda _: _answer(context.path, query, listing))


def _answer(path: Path, query: str, listing: Listing) -> Reply:
    columns, found = free_sql.answer(path, query)
    rows = [dict(zip(columns, row, strict=True)) for row in found]
    cells = [[f"{v:.6g}" if isinstance(v, float) else v for v in row] for row in found]
    view = listing.footer(rows, len(rows), columns)
    titles = [shortened(column, 40) for column in columns]
    return Reply({"rows": rows}, view or [Table(titles, cells), aside(counted(len(rows), "row"))])
