"""Commands that answer questions about spells, conditions, gold, kills and deaths."""

from collections import Counter

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.names import candidates, suggestion
from keeper.engine.phrases import counted, listed, quoted
from keeper.engine.view import Styled, Text
from keeper.games.keep.commands.parsing import KeepContext, characters
from keeper.games.keep.history import groups
from keeper.games.keep.history.answers import STAMP, USAGE, Answer, Columns
from keeper.games.keep.history.filters import OPTIONS
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.store.logbook import Row


def asked(context: KeepContext, args: Args, view: str, *searched: str) -> tuple[Answer, list[Row]]:
    """The rows that pass the filters, and have the line's own words in one of those columns."""
    overwrite = [token for token in args.tokens if token.means("overwrite") and "csv" in args.keys]
    typed = " ".join(
        token.text for token in args.tokens if not token.key and token not in overwrite
    )
    answer = Answer(context, Args([*(t for t in args.tokens if t.key), *overwrite]), "")
    rows = answer.filters.apply(answer.ledgers.of(view))
    if typed:
        known = dict.fromkeys(row[key] for row in rows for key in searched if row[key])
        if not (wanted := candidates(typed, known)):
            context.warn(f"Nothing matches {quoted(typed)}.{suggestion(typed, known)}")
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
        tallied = groups.grouped(rows, answer.by, {counted_as: lambda row: 1}, answer.ledgers)
        return answer.grouped(tallied, [counted_as], total)
    saved = [key for key in rows[0] if key not in STAMP] if rows else []
    place: Columns = {"Where": "place"} if where and any(row["place"] for row in rows) else {}
    return answer.listed(rows, {"Session": "session", **columns, **place}, [*saved, *STAMP], total)


def _tally(names: list[str]) -> str:
    counts = Counter(names).most_common()
    return listed((f"{name} {count}" for name, count in counts), most=6)


@command(
    "casts",
    f"[SPELL] {USAGE}",
    role="read",
    options=OPTIONS,
    complete=lambda context: context.logbook.column("SELECT DISTINCT spell FROM casts"),
    examples=["casts", "casts session=last"],
)
def casts(context: KeepContext, args: Args) -> Reply:
    """List the spells that were cast, or the times that one was."""
    answer, rows = asked(context, args, "casts", "spell", "who")
    columns = {
        "Who": "who",
        "Spell": "spell",
        "Result": "result",
        "Against": "foe",
        "Fight": "fight",
    }
    text = f"{counted(len(rows), 'cast')}: {_tally([row['spell'] for row in rows])}."
    return listed_reply(answer, rows, columns, text, "casts")


@command(
    "conditions",
    f"[CONDITION] {USAGE}",
    role="read",
    options=OPTIONS,
    complete=lambda context: context.rules.conditions,
    examples=["conditions", "conditions who=wren"],
)
def conditions(context: KeepContext, args: Args) -> Reply:
    """List the conditions that characters have had, or everyone who has had one."""
    answer, rows = asked(context, args, "conditions", "condition", "who")
    rows = [row for row in rows if row["who"] and row["change"] > 0]
    columns = {"Who": "who", "Condition": "condition", "From": "cause", "Fight": "fight"}
    text = f"{counted(len(rows), 'time')}: {_tally([row['who'] for row in rows])}."
    return listed_reply(answer, rows, columns, text, "times")


@command("purse", f"[WORDS] {USAGE}", role="read", options=OPTIONS, examples=["purse"])
def purse(context: KeepContext, args: Args) -> Reply:
    """Show where the gold came from, and where it went."""
    answer, rows = asked(context, args, "gold", "reason")
    sums: groups.Sums = {
        "gained": lambda row: max(0, row["change"]),
        "spent": lambda row: max(0, -row["change"]),
    }
    totals = {key: sum(map(amount, rows)) for key, amount in sums.items()}
    text = "{gained:,} gold in, {spent:,} out.".format(**totals)
    total = Text(Styled(f"{text} The purse holds {context.state.gold:,}.", "strong"))
    if answer.by:
        tallied = groups.grouped(rows, answer.by, sums, answer.ledgers)
        return answer.grouped(tallied, list(sums), total, **totals)
    columns: Columns = {
        "Session": "session",
        "Gold": lambda row: f"{row['change']:+6,}",
        "Purse": "purse",
        "Why": "reason",
    }
    return answer.listed(
        rows, columns, ("id", "change", "purse", "reason", *STAMP), total, **totals
    )


@command(
    "kills",
    f"[WHO|FOE] {USAGE}",
    role="read",
    options=OPTIONS,
    complete=characters,
    examples=["kills", "kills by=foe"],
)
def kills(context: KeepContext, args: Args) -> Reply:
    """Count who struck the last blow at a foe or a swarm, the most first."""
    answer, rows = asked(context, args, "kills", "who", "foe")
    total = Text(Styled(f"{counted(len(rows), 'foe')} beaten.", "strong"))
    by = answer.by or "character"
    tallied = groups.grouped(rows, by, {"kills": lambda row: 1}, answer.ledgers)
    tallied.sort(key=lambda row: (row[by] is None, -row["kills"]))
    tallied = tallied[: answer.listing.needed]
    columns = {by.capitalize(): "name", "Kills": "kills"}
    if by == "character":
        for each in tallied:
            beaten = Counter(row["foe"] for row in rows if row["who"] == each[by])
            each["foes"] = listed((name for name, _ in beaten.most_common()), most=4)
        columns["Of"] = "foes"
    return answer.listed(tallied, columns, ("name", "kills"), total, kills=len(rows))


@command(
    "deaths",
    f"[WHO] {USAGE}",
    role="read",
    options=OPTIONS,
    complete=lambda context: context.documents.names(DEPARTED),
    aliases=["fallen"],
    examples=["deaths"],
)
def deaths(context: KeepContext, args: Args) -> Reply:
    """List the dead, with what killed them and their epitaphs."""
    answer, rows = asked(context, args, "deaths", "who")
    columns = {"Who": "who", "Killed by": "cause", "Fight": "fight", "Epitaph": "epitaph"}
    return listed_reply(answer, rows, columns, f"{len(rows):,} dead.", "deaths")
