"""The filters that `notes` and `log` take, as SQL."""

import json
from collections.abc import Mapping
from typing import Any

from keeper.engine.args import Args, is_whole, whole
from keeper.engine.commands import Source
from keeper.engine.names import candidates, containing, suggestion
from keeper.engine.phrases import quoted
from keeper.gamekit.context import AnyContext
from keeper.gamekit.dates import date_of
from keeper.gamekit.listing import ALL, LIST_OPTIONS
from keeper.journal import places
from keeper.journal.sessions import session_number

USAGE = "[where= session= mission= who= foe= since= until=] [last= csv=]"
OPTIONS: Mapping[str, Source] = {
    "where": places.known,
    "session": ("last",),
    "mission": ("last",),
    "who": lambda context: context.game.players(context.state),
    "foe": (),
    "since": ("today", "yesterday"),
    "until": (),
    **LIST_OPTIONS,
}
_MISSIONS = "SELECT ref, json_extract(data, '$.title') AS title FROM log WHERE kind = 'mission'"


def as_sql(
    context: AnyContext, args: Args, place: str = "place", date: str = "date", mentions: str = ""
) -> tuple[str, dict[str, Any]]:
    """A condition and its values. The keywords say what the columns are called.

    With `mentions`, who= and foe= look for the name in that column of text.
    """
    tests, values = ["1"], dict[str, Any]()

    def among(key: str, column: str, found: list[Any], known: list[str]) -> None:
        if not found:
            typed = args.get(key) or ""
            context.warn(f"Nothing matches {key}={quoted(typed)}.{suggestion(typed, known)}")
        tests.append(f"{column} IN (SELECT value FROM json_each(:{key}_in))")
        values[f"{key}_in"] = json.dumps(found)

    if typed := args.get("where"):
        known = places.known(context)
        among("where", place, places.within(typed, known), known)
    if typed := args.get("session"):
        among("session", "session", [session_number(context, typed)], [])
    if typed := args.get("mission"):
        among("mission", "mission", *_missions(context, typed))
    for key, sign in ("since", ">="), ("until", "<="):
        if typed := args.get(key):
            tests.append(f"{date} {sign} :{key}")
            values[key] = date_of(typed, f"{key}=", context.today)
    for key, finder in ("who", candidates), ("foe", containing):
        if (typed := args.get(key)) and mentions:
            named = candidates(typed, context.game.players(context.state)) if key == "who" else []
            tests.append(f"instr(lower({mentions}), lower(:{key}))")
            values[key] = named[0] if len(named) == 1 and " " not in named[0] else typed
        elif typed:
            known = context.logbook.column(f"SELECT DISTINCT {key} FROM facts WHERE {key} != ''")
            among(key, key, finder(typed, known), known)
    return " AND ".join(tests), values


def _missions(context: AnyContext, typed: str) -> tuple[list[int], list[str]]:
    titles = {row["ref"]: row["title"] for row in context.logbook.rows(_MISSIONS)}
    if typed.lower() == "last":
        return sorted(titles)[-1:], []
    if is_whole(typed):
        return [whole(typed, "mission=", 1, ALL)], []
    named = set(containing(typed, titles.values()))
    return [number for number, title in titles.items() if title in named], list(titles.values())
