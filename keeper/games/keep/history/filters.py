"""The filters that the questions about the past share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from keeper.engine.names import candidates, containing, match
from keeper.engine.params import Choice, Group, Param
from keeper.gamekit.listing import Listed
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.journal import places
from keeper.journal.filters import Filtered, missions_named, warn_of_no_match
from keeper.store.logbook import Row

GROUPS = ("foe", "character", "session", "mission")


Values = Callable[[Row], Sequence[Any]]


def foes_of(row: Row) -> Sequence[str]:
    return row["foe_names"] if "foe_names" in row else [row["foe"]] if row.get("foe") else []


def people_of(row: Row) -> Sequence[str]:
    return row["party"] if "party" in row else [row["who"]] if row.get("who") else []


def _outcomes(context: KeepContext) -> list[str]:
    return context.logbook.column("SELECT DISTINCT outcome FROM fights")


@dataclass(kw_only=True)
class Query:
    """What any question about the past can ask for."""

    filters: Filtered
    outcome: Annotated[str | None, Param("choice", _outcomes)] = None
    by: Annotated[str | None, Choice(GROUPS)] = None
    listing: Listed

    @property
    def is_filtered(self) -> bool:
        return bool(self.filters.given or self.outcome)


Asked = Annotated[Query, Group(Query)]


def filtered(context: KeepContext, query: Query, ledgers: Ledgers, rows: list[Row]) -> list[Row]:
    """Keep the rows that pass. Each filter sees every row, so their order is no matter."""
    asked, tests = query.filters, list[Callable[[Row], bool]]()

    def among(key: str, typed: str, found: Iterable[Any], known: Iterable[str], of: Values) -> None:
        if not (wanted := set(found)):
            warn_of_no_match(context, key, typed, known)
        tests.append(lambda row: not wanted.isdisjoint(of(row)))

    if typed := asked.foe:
        known = sorted({name for row in (*rows, *ledgers.fights) for name in foes_of(row)})
        among("foe", typed, containing(typed, known), known, foes_of)
    if typed := asked.who:
        everyone = [*context.state.by_name, *context.documents.names(DEPARTED)]
        known = sorted({*everyone, *(name for row in rows for name in people_of(row))})
        found = [match(typed, known, "character")] if candidates(typed, known) else []
        among("who", typed, found, known, people_of)
    if typed := asked.where:
        known = sorted({*places.known(context), *(row["place"] for row in rows if row["place"])})
        among(
            "where", typed, containing(typed, known), known, lambda r: r.get("places", [r["place"]])
        )
    if typed := asked.mission:
        among("mission", typed, *missions_named(context, typed), lambda row: [row["mission"]])
    if typed := query.outcome:
        # A point of Luck or a wound has the outcome of its fight.
        outcomes = {fight["id"]: fight["outcome"] for fight in ledgers.fights}

        def outcome(row: Row) -> list[str]:
            return [row["outcome"] if "outcome" in row else outcomes.get(row.get("fight"), "")]

        known = sorted({each for row in rows for each in outcome(row) if each})
        among("outcome", typed, candidates(typed, known), known, outcome)
    if asked.session is not None:
        tests.append(lambda row: asked.session in row.get("sessions", [row["session"]]))
    if asked.since or asked.until:
        tests.append(lambda row: (asked.since or "0") <= row["date"] <= (asked.until or "9999"))
    return [row for row in rows if all(test(row) for test in tests)]
