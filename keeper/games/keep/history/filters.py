"""The filters that the questions about the past share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from keeper.engine.args import Args, is_whole, whole
from keeper.engine.commands import Source
from keeper.engine.names import candidates, match, suggestion, words_of
from keeper.engine.phrases import quoted, singular
from keeper.gamekit.dates import date_of
from keeper.gamekit.listing import ALL, LIST_OPTIONS
from keeper.games.keep.commands.parsing import KeepContext, characters
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.journal.sessions import known_places, session_number
from keeper.store.logbook import Row

GROUPS = ("foe", "character", "session", "mission")

_FOES_MET = "SELECT DISTINCT value FROM fights, json_each(foe_names)"
OPTIONS: Mapping[str, Source] = {
    "foe": lambda context: context.logbook.column(_FOES_MET),
    "who": characters,
    "session": ("last",),
    "mission": lambda context: [
        "last",
        *(row["title"] for row in Ledgers(context.logbook).missions),
    ],
    "where": known_places,
    "outcome": lambda context: context.logbook.column("SELECT DISTINCT outcome FROM fights"),
    "since": ("today", "yesterday"),
    "until": (),
    "by": GROUPS,
    **LIST_OPTIONS,
}

Values = Callable[[Row], Sequence[Any]]


def foes_of(row: Row) -> Sequence[str]:
    return row["foe_names"] if "foe_names" in row else [row["foe"]] if row.get("foe") else []


def people_of(row: Row) -> Sequence[str]:
    return row["party"] if "party" in row else [row["who"]] if row.get("who") else []


def stems(name: str) -> tuple[str, ...]:
    return tuple(map(singular, words_of(name)))


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """The names with these words in them, whole if any are: goblin is not in Hobgoblins."""
    wanted, size = stems(typed), len(stems(typed))
    runs = [(n, stems(n)[at : at + size]) for n in names for at in range(len(stems(n)) - size + 1)]
    return [name for name, run in runs if run == wanted] or [
        name for name, run in runs if all(map(str.startswith, run, wanted))
    ]


class Filters:
    def __init__(self, context: KeepContext, args: Args) -> None:
        self.context = context
        self.args = args
        self.ledgers = Ledgers(context.logbook)
        self.given = [key for key in args.keys if key not in ("by", *LIST_OPTIONS)]

    def apply(self, rows: list[Row]) -> list[Row]:
        """Every filter is resolved against all the rows, so their order makes no difference."""
        tests = [getattr(self, f"_{key}")(self.args.get(key), rows) for key in self.given]
        for test in tests:
            rows = [row for row in rows if test(row)]
        return rows

    def _among(
        self, key: str, found: Iterable[Any], known: Iterable[str], values: Values
    ) -> Callable[[Row], bool]:
        wanted = set(found)
        if not wanted:
            typed = self.args.get(key) or ""
            self.context.warn(f"Nothing matches {key}={quoted(typed)}.{suggestion(typed, known)}")
        return lambda row: not wanted.isdisjoint(values(row))

    def _foe(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        known = {name for row in (*rows, *self.ledgers.fights) for name in foes_of(row)}
        return self._among("foe", containing(typed, known), sorted(known), foes_of)

    def _who(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        known = {name for row in rows for name in people_of(row)}
        known |= {*self.context.state.by_name, *self.context.documents.names(DEPARTED)}
        found = [match(typed, sorted(known), "character")] if candidates(typed, known) else []
        return self._among("who", found, sorted(known), people_of)

    def _where(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        known = {*known_places(self.context), *(row["place"] for row in rows if row["place"])}
        found = containing(typed, known)
        return self._among("where", found, sorted(known), lambda r: r.get("places", [r["place"]]))

    def _session(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        number = session_number(self.context, typed)
        return lambda row: number in row.get("sessions", [row["session"]])

    def _mission(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        titles = {row["id"]: row["title"] for row in self.ledgers.missions}
        if typed.lower() == "last":
            found = list(titles)[-1:]
        elif is_whole(typed):
            found = [whole(typed, "mission=", 1, ALL)]
        else:
            named = set(containing(typed, titles.values()))
            found = [number for number, title in titles.items() if title in named]
        return self._among("mission", found, titles.values(), lambda row: [row["mission"]])

    def _outcome(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        """A point of Luck or a wound has the outcome of its fight."""
        outcomes = {fight["id"]: fight["outcome"] for fight in self.ledgers.fights}

        def outcome(row: Row) -> list[str]:
            return [row["outcome"] if "outcome" in row else outcomes.get(row.get("fight"), "")]

        known = sorted({each for row in rows for each in outcome(row) if each})
        return self._among("outcome", candidates(typed, known), known, outcome)

    def _since(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        day = date_of(typed, "since=", self.context.today)
        return lambda row: bool(row["date"] >= day)

    def _until(self, typed: str, rows: list[Row]) -> Callable[[Row], bool]:
        day = date_of(typed, "until=", self.context.today)
        return lambda row: bool(row["date"] <= day)
