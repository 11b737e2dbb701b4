"""Past runs and their scores."""

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.view import GAP, Block, Chart, Table, Text, aside, heading
from keeper.gamekit.context import AnyContext
from keeper.gamekit.events import as_now_worded, row_of
from keeper.gamekit.listing import ALL, LIST_OPTIONS, Listing
from keeper.store.logbook import Logbook, Row

TALLIES = {
    "runs": "SELECT session, count(*) AS n FROM runs GROUP BY 1",
    "won": "SELECT session, count(*) AS n FROM runs WHERE outcome = 'won' GROUP BY 1",
}
_COLUMNS = ("id", "setup", "outcome", "turns", "score", "session", "date")


def finished(logbook: Logbook, session: int | None = None) -> list[Row]:
    where = ":session IS NULL OR session = :session"
    sql = f"SELECT {', '.join(_COLUMNS)} FROM runs WHERE {where} ORDER BY id"
    return logbook.rows(sql, session=session)


def _best(rows: list[Row]) -> list[Row]:
    setups: dict[str, Row] = {}
    for row in rows:
        tally = {"setup": row["setup"], "runs": 0, "won": 0, "best": row["score"]}
        tally = setups.setdefault(row["setup"], tally)
        tally["runs"] += 1
        tally["won"] += row["outcome"] == "won"
        tally["best"] = max(tally["best"], row["score"])
    return sorted(setups.values(), key=lambda tally: -tally["best"])


def _best_view(best: list[Row]) -> list[Block]:
    table = Table(("", "Runs", "Won", "Best"), [list(tally.values()) for tally in best])
    return [GAP, heading("Best scores"), table]


@command("runs", "[N]", role="read", options=LIST_OPTIONS)
def runs(context: AnyContext, args: Args) -> Reply:
    """List past runs and the best scores, or replay run N."""
    listing, played = Listing(args), finished(context.logbook)
    if args.words:
        return _replay(context, whole(args.text, "The run's number", 1, ALL), played)
    rows, best = listing.newest(played), _best(played)
    headers = ("#", *(column.capitalize() for column in _COLUMNS[1:-1]))
    table = Table(headers, [list(row.values())[:-1] for row in rows])
    view: list[Block] = [table if rows else aside("No run has ended yet.")]
    view += [*listing.footer(rows, len(played), _COLUMNS), *(_best_view(best) if best else ())]
    return Reply({"rows": rows, "total": len(played), "best": best}, view)


def _replay(context: AnyContext, number: int, played: list[Row]) -> Reply:
    if not (
        events := list(as_now_worded(context, context.logbook.events("mission = :n", n=number)))
    ):
        raise KeeperError(f"There is no run {number}. List them with: runs")
    data = {"rows": [row for row in played if row["id"] == number], "facts": [*map(row_of, events)]}
    return Reply(data, [Text(event.text, hang=2) for event in events])


def stats(logbook: Logbook, session: int | None) -> Reply:
    rows = finished(logbook, session)
    scores, best = [row["score"] for row in rows], _best(rows)
    chart = Chart("Scores", scores, [row["session"] for row in rows], "luck")
    return Reply({"scores": scores, "best": best}, [chart, *_best_view(best)] if rows else [])
