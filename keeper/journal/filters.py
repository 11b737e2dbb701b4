"""The filters that lists of the past take, and those of `notes` and `log` as SQL."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from keeper.engine.args import is_whole, whole
from keeper.engine.english import quoted
from keeper.engine.names import candidates, containing, suggestion
from keeper.engine.params import Group, Param
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import ALL, Dated
from keeper.journal import places
from keeper.journal.sessions import InSession

_MISSIONS = "SELECT ref, json_extract(data, '$.title') AS title FROM log WHERE kind = 'mission'"


def _missions(context: AnyContext) -> dict[int, str]:
    return {row["ref"]: row["title"] for row in context.logbook.rows(_MISSIONS)}


def _foes(context: AnyContext) -> list[str]:
    return context.logbook.column("SELECT DISTINCT foe FROM facts WHERE foe != '' AND who NOT NULL")


def _players(context: AnyContext) -> list[str]:
    return context.game.players(context.state)


@dataclass(kw_only=True)
class Filters:
    where: Annotated[str | None, Param("choice", places.known)] = None
    session: InSession = None
    mission: Annotated[str | None, Param("choice", lambda c: ["last", *_missions(c).values()])] = (
        None
    )
    who: Annotated[str | None, Param("character", _players)] = None
    foe: Annotated[str | None, Param("foe", _foes)] = None
    since: Dated = None
    until: Dated = None

    @property
    def given(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}


Filtered = Annotated[Filters, Group(Filters)]


def warn_of_no_match(context: AnyContext, key: str, typed: str, known: Iterable[str]) -> None:
    context.warn(f"Nothing matches {key}={quoted(typed)}.{suggestion(typed, known)}")


def missions_named(context: AnyContext, typed: str) -> tuple[list[int], list[str]]:
    """Find missions by number, by title or as `last`. Give their numbers, and all the titles."""
    titles = _missions(context)
    if typed.lower() == "last":
        return sorted(titles)[-1:], []
    if is_whole(typed):
        return [whole(typed, "mission=", 1, ALL)], []
    named = set(containing(typed, titles.values()))
    return [number for number, title in titles.items() if title in named], list(titles.values())


def as_sql(
    context: AnyContext,
    filters: Filters,
    place: str = "place",
    date: str = "date",
    mentions: str = "",
    fact: str = "f.id",
) -> tuple[str, dict[str, Any]]:
    """Write the filters as a condition and its values. The keywords name the columns.

    With `mentions`, who= and foe= look for the name in that column of text.
    """
    tests, values = ["1"], dict[str, Any]()

    def among(key: str, column: str, found: list[Any], known: list[str]) -> None:
        if not found:
            warn_of_no_match(context, key, filters.given[key], known)
        tests.append(f"{column} IN (SELECT value FROM json_each(:{key}_in))")
        values[f"{key}_in"] = json.dumps(found)

    if filters.where:
        known = places.known(context)
        found = places.within(context, filters.where, known)
        if at_home := places.facts_at_home(context, filters.where):
            inside = "IN (SELECT value FROM json_each(:{}))".format
            tests.append(f"({place} {inside('places')} OR {fact} {inside('at_home')})")
            values |= {"places": json.dumps(found), "at_home": json.dumps(at_home)}
        else:
            among("where", place, found, known)
    if filters.session is not None:
        among("session", "session", [filters.session], [])
    if filters.mission:
        among("mission", "mission", *missions_named(context, filters.mission))
    for key, sign, day in ("since", ">=", filters.since), ("until", "<=", filters.until):
        if day:
            tests.append(f"{date} {sign} :{key}")
            values[key] = day
    for key, finder, typed in ("who", candidates, filters.who), ("foe", containing, filters.foe):
        if typed and mentions:
            named = candidates(typed, _players(context)) if key == "who" else []
            tests.append(f"instr(lower({mentions}), lower(:{key}))")
            values[key] = named[0] if len(named) == 1 and " " not in named[0] else typed
        elif typed:
            known = context.logbook.column(f"SELECT DISTINCT {key} FROM facts WHERE {key} != ''")
            among(key, key, finder(typed, known), known)
    return " AND ".join(tests), values
