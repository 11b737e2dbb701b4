"""Commands that answer questions about spells, conditions, gold, kills and deaths."""

from collections import Counter
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, listed, quoted
from keeper.engine.names import candidates, suggestion
from keeper.engine.params import Param
from keeper.engine.view import Styled, Text
from keeper.games.keep.history import answers
from keeper.games.keep.history.answers import STAMP, Answer, Asked, Columns, Query
from keeper.games.keep.params import KeepContext, characters
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.store.logbook import Row


def asked(
    context: KeepContext, typed: str, query: Query, view: str, *searched: str
) -> tuple[Answer, list[Row]]:
    """Find the rows that pass the filters and have the line's words in one of those columns."""
    answer = Answer(context, query)
    rows = answer.among(answer.ledgers.of(view))
    if typed:
        known = dict.fromkeys(row[key] for row in rows for key in searched if row[key])
        if not (wanted := candidates(typed, known)):
            lead, _, place = typed.partition(" ")
            is_a_place = place and lead.lower() in ("in", "at", "from")
            hint = f' For a place: where="{place}"' if is_a_place else suggestion(typed, known)
            context.warn(f"Nothing matches {quoted(typed)}.{hint}")
        rows = [row for row in rows if any(row[key] in wanted for key in searched)]
    return answer, rows


def listed_reply(
    answer: Answer,
    rows: list[Row],
    columns: Columns,
    text: str,
    counted_as: str,
    where: bool = True,
) -> Reply:
    total = Text(Styled(text, "strong"))
    if answer.by:
        tallied = answers.grouped(rows, answer.by, {counted_as: lambda row: 1}, answer.ledgers)
        return answer.grouped(tallied, [counted_as], total)
    saved = [key for key in rows[0] if key not in STAMP] if rows else []
    place: Columns = {"Where": "place"} if where and any(row["place"] for row in rows) else {}
    return answer.listed(rows, {"Session": "session", **columns, **place}, [*saved, *STAMP], total)


def _spells(context: KeepContext) -> list[str]:
    return context.logbook.column("SELECT DISTINCT spell FROM casts")


Spell = Annotated[str, Param("choice", _spells, usage="SPELL")]


Condition = Annotated[str, Param("choice", lambda play: play.rules.conditions, usage="CONDITION")]


Fallen = Annotated[str, Param("choice", lambda play: play.documents.names(DEPARTED), usage="WHO")]


def _tally(names: list[str]) -> str:
    counts = Counter(names).most_common()
    return listed((f"{name} {count}" for name, count in counts), most=6)


@command("casts", role="read", examples=["casts", "casts session=last"])
def casts(context: KeepContext, typed: Spell = "", *, query: Asked) -> Reply:
    """List the spells that were cast, or the times that one was."""
    answer, rows = asked(context, typed, query, "casts", "spell", "who")
    columns = {"Who": "who", "Spell": "spell", "Result": "result"}
    columns |= {"Against": "foe", "Fight": "fight"}
    text = f"{counted(len(rows), 'cast')}: {_tally([row['spell'] for row in rows])}."
    return listed_reply(answer, rows, columns, text, "casts")


@command("conditions", role="read", examples=["conditions", "conditions who=wren"])
def conditions(context: KeepContext, typed: Condition = "", *, query: Asked) -> Reply:
    """List the conditions that characters have had, or everyone who has had one."""
    answer, rows = asked(context, typed, query, "conditions", "condition", "who")
    rows = [row for row in rows if row["who"] and row["change"] > 0]
    columns = {"Who": "who", "Condition": "condition", "From": "cause", "Fight": "fight"}
    text = f"{counted(len(rows), 'time')}: {_tally([row['who'] for row in rows])}."
    return listed_reply(answer, rows, columns, text, "times")


@command("purse", role="read", examples=["purse"])
def purse(
    context: KeepContext, typed: Annotated[str, Param(usage="WORDS")] = "", *, query: Asked
) -> Reply:
    """Show where the gold came from, and where it went."""
    answer, rows = asked(context, typed, query, "gold", "reason")
    sums: answers.Sums = {
        "gained": lambda row: max(0, row["change"]),
        "spent": lambda row: max(0, -row["change"]),
    }
    totals = {key: sum(map(amount, rows)) for key, amount in sums.items()}
    text = "{gained:,} gold in, {spent:,} out.".format(**totals)
    total = Text(Styled(f"{text} The purse holds {context.state.gold:,}.", "strong"))
    if answer.by:
        tallied = answers.grouped(rows, answer.by, sums, answer.ledgers)
        return answer.grouped(tallied, list(sums), total, **totals)
    columns: Columns = {
        "Session": "session",
        "Gold": lambda row: f"{row['change']:+6,}",
        "Purse": "purse",
        "Why": "reason",
    }
    saved = ("id", "change", "purse", "reason", *STAMP)
    return answer.listed(rows, columns, saved, total, **totals)


@command("kills", role="read", examples=["kills", "kills by=foe"])
def kills(
    context: KeepContext,
    typed: Annotated[str, Param("choice", characters, usage="WHO|FOE")] = "",
    *,
    query: Asked,
) -> Reply:
    """Count who struck the last blow at a foe or a swarm, the most first."""
    answer, rows = asked(context, typed, query, "kills", "who", "foe")
    slain = sum(row["slain"] for row in rows)
    in_all = f": {slain:,}, counting all who were in the swarms" if slain > len(rows) else ""
    total = Text(Styled(f"{counted(len(rows), 'foe')} beaten{in_all}.", "strong"))
    by = answer.by or "character"
    sums: answers.Sums = {"kills": lambda row: 1, "slain": lambda row: row["slain"]}
    tallied = answers.grouped(rows, by, sums, answer.ledgers)
    tallied.sort(key=lambda row: (row[by] is None, -row["kills"]))
    tallied = tallied[: answer.listing.needed]
    columns = {by.capitalize(): "name", "Kills": "kills"} | ({"Slain": "slain"} if in_all else {})
    if by == "character":
        for each in tallied:
            beaten = Counter(row["foe"] for row in rows if row["who"] == each[by])
            each["foes"] = listed((name for name, _ in beaten.most_common()), most=4)
        columns["Of"] = "foes"
    return answer.listed(tallied, columns, ("name", "kills"), total, kills=len(rows), slain=slain)


@command("deaths", role="read", aliases=["fallen"], examples=["deaths"])
def deaths(context: KeepContext, typed: Fallen = "", *, query: Asked) -> Reply:
    """List the dead, with what killed them and their epitaphs."""
    answer, rows = asked(context, typed, query, "deaths", "who")
    columns = {"Who": "who", "Killed by": "cause", "Fight": "fight", "Epitaph": "epitaph"}
    return listed_reply(answer, rows, columns, f"{len(rows):,} dead.", "deaths")
