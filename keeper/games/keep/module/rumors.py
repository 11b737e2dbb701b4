"""The rumors that a module prints. Whether each is true stays in the book."""

from keeper.engine.errors import KeeperError
from keeper.formats.modules.model import Row, Table
from keeper.games.keep.module import dwellers
from keeper.games.keep.module.progress import Progress
from keeper.games.keep.rules import hearsay
from keeper.games.keep.rules.hearsay import Hearsay


def table_for(progress: Progress) -> Table | None:
    """Find the present site's rumors, or the module's. Between sites, it is the first site's."""
    if nearest := dwellers.table_for(progress, "rumors"):
        return nearest
    known = (site for at, site in enumerate(progress.book.sites) if not at or progress.seen_in(at))
    tables = (each for site in known for each in site.tables)
    return next((each for each in tables if each.kind == "rumors"), None)


def unheard(progress: Progress, table: Table) -> list[Row]:
    heard = {each.text for each in hearsay.heard(progress.play.documents)}
    return [row for row in table.rows if row.text not in heard]


def hear(progress: Progress, table: Table) -> Hearsay:
    """Roll a rumor. In place of one that the party has heard comes the next that it has not."""
    if not (rows := unheard(progress, table)):
        raise KeeperError("You have heard all that they are saying. To hear it again: rumors")
    rolled = dwellers.rolled_on(progress.play, table, "rumors")
    row = next((row for row in rows if row.low >= rolled.low), rows[0])
    return hearsay.hear(progress.play, row.text, is_quoted=True)
