"""Past runs and their scores."""

from collections import Counter
from collections.abc import Sequence
from types import ModuleType
from typing import Annotated, Any

from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event
from keeper.engine.params import Number
from keeper.engine.play import Play
from keeper.engine.view import GAP, Block, Chart, Table, Text, aside, heading
from keeper.gamekit.context import AnyContext
from keeper.gamekit.game import Game, Teller
from keeper.gamekit.listing import Listed, as_now_worded, row_of
from keeper.store.logbook import Logbook, Row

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


@command("runs", role="read")
def runs(
    context: AnyContext,
    number: Annotated[int | None, Number(what="the run's number")] = None,
    *,
    listing: Listed,
) -> Reply:
    """List past runs and the best scores, or replay run N."""
    played = finished(context.logbook)
    if number:
        return _replay(context, number, played)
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


class RunTeller(Teller[Any, Any]):
    episode = ("run", "run_end")
    tallies = {
        "runs": "SELECT session, count(*) AS n FROM runs GROUP BY 1",
        "won": "SELECT session, count(*) AS n FROM runs WHERE outcome = 'won' GROUP BY 1",
    }

    def __init__(self, game: Game[Any, Any], facts: Sequence[ModuleType]) -> None:
        self.game, self.facts = game, facts

    def sheets(self, state: Any, rules: Any) -> dict[str, list[Block]]:
        return {self.game.title: self.game.view(state, rules)}

    def stats(self, logbook: Logbook, session: int | None) -> Reply:
        rows = finished(logbook, session)
        scores, best = [row["score"] for row in rows], _best(rows)
        chart = Chart("Scores", scores, [row["session"] for row in rows], "notice")
        return Reply({"scores": scores, "best": best}, [chart, *_best_view(best)] if rows else [])

    def summary(self, logbook: Logbook, session: int) -> list[str]:
        if not (played := finished(logbook, session)):
            return []
        tally = listed(f"{n} {name}" for name, n in Counter(r["outcome"] for r in played).items())
        best = max(row["score"] for row in played)
        return [f"{counted(len(played), 'run')}: {tally}. The best score was {best:,}."]

    def retold(self, episode: Sequence[Event]) -> str:
        first, last = episode[0], episode[-1]
        opening = first.text if first.kind == "run" else ""
        return f"{opening} {last.text if last.kind == 'run_end' else 'It is still on.'}".strip()

    def audit(self, logbook: Logbook, play: Play[Any, Any]) -> list[str]:
        logged, run = len(finished(logbook)), play.state.run
        ended = run.number - (not run.outcome) if run else 0
        return [] if logged == ended else [f"The logbook has {logged} finished runs, not {ended}"]
