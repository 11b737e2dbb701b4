"""The rows of a ledger, filtered, then listed or grouped."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from keeper.engine.commands import Reply
from keeper.engine.english import capitalized
from keeper.engine.names import candidates, containing, match, stems
from keeper.engine.params import Choice, Group, Param
from keeper.engine.view import Block, Table, Text, aside, link
from keeper.gamekit.listing import Listed
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.journal import places
from keeper.journal.filters import Filtered, missions_named, warn_of_no_match
from keeper.store.logbook import Row

GROUPS = ("foe", "character", "session", "mission")


Values = Callable[[Row], Sequence[Any]]
STAMP = ("session", "mission", "place", "date")
Columns = Mapping[str, str | Callable[[Row], Any]]
Sums = Mapping[str, Callable[[Row], int]]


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


def _rows_at_home(context: KeepContext, typed: str, rows: list[Row]) -> set[int]:
    """Find the ids of the rows that followed a visit, if these words name the Keep."""
    facts = set(places.facts_at_home(context, typed))
    if not facts or not rows or "foe_names" not in rows[0]:
        return facts
    kind = "mission" if "title" in rows[0] else "fight_end"  # those go by their own numbers
    numbered = context.logbook.rows("SELECT id, ref FROM log WHERE kind = :kind", kind=kind)
    return {row["ref"] for row in numbered if row["id"] in facts}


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
        found = [*containing(typed, known), *places.also_called(context, typed, known)]
        at_home = _rows_at_home(context, typed, rows)

        def where(row: Row) -> list[Any]:
            return [asked.where] if row["id"] in at_home else row.get("places", [row["place"]])

        among("where", typed, [*found, typed] if at_home else found, known, where)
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


class Answer:
    """The rows of one ledger that pass the filters, ready to be listed or grouped."""

    def __init__(self, context: KeepContext, query: Query, lists: str = "") -> None:
        """`lists` is the kind of thing that each row is, if its first column has its number."""
        self.lists = lists
        self.context, self.query, self.listing, self.by = context, query, query.listing, query.by
        self.ledgers = Ledgers(context.logbook)

    def listed(
        self, rows: list[Row], columns: Columns, saved: Sequence[str], total: Text, **totals: Any
    ) -> Reply:
        count, rows = totals.pop("count", len(rows)), self.listing.newest(rows)
        cells = [
            [row[c] if isinstance(c, str) else c(row) for c in columns.values()] for row in rows
        ]
        if self.lists and not self.by:
            for row, shown in zip(rows, cells, strict=True):
                shown[0] = link(self.lists, row["id"])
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


def grouped(rows: Sequence[Row], by: str, sums: Sums, ledgers: Ledgers) -> list[Row]:
    """Add up rows by a key. One with several foes counts under each, and Goblins are Goblin."""
    groups: dict[Any, Row] = {}
    titles = {row["id"]: row["title"] for row in ledgers.missions} if by == "mission" else {}
    for row in rows:
        for key, value in keys_of(row, by).items():
            if key not in groups:
                name = "(none)" if value is None else titles.get(value, str(value))
                groups[key] = {by: value, "name": name} | dict.fromkeys(sums, 0)
            for column, amount in sums.items():
                groups[key][column] += amount(row)
    return list(groups.values())


def keys_of(row: Row, by: str) -> dict[Any, Any]:
    if by == "foe":
        return {stems(name): name for name in foes_of(row)} or {None: None}
    values = people_of(row) if by == "character" else [row[by]]
    return {value: value for value in values} or {None: None}


def with_own_costs(groups: list[Row], by: str, fights: set[int], ledgers: Ledgers) -> None:
    """Charge each foe or character only with its own share of those fights."""
    named = {(stems(g[by]) if by == "foe" else g[by]): g for g in groups if g[by] is not None}
    costs = ("luck_spent", ledgers.luck, "spent"), ("hp_lost", ledgers.wounds, "hp_lost")
    for column, rows, source in costs:
        for group in groups:
            group[column] = 0
        for row in rows:
            for key in keys_of(row, by):
                if key in named and row["fight"] in fights:
                    named[key][column] += row[source]
