"""Commands that answer questions about the past."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.names import tidy
from keeper.engine.params import Number, Param
from keeper.engine.view import Block, Styled, Text, aside, heading
from keeper.gamekit.listing import Listing, as_now_worded, row_of
from keeper.games.keep.history import answers
from keeper.games.keep.history.answers import STAMP, Answer, Asked, Columns, Query
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.params import KeepContext
from keeper.journal import places
from keeper.journal.facts import Moved
from keeper.journal.filters import Filters
from keeper.store.logbook import Row

_BY_OUTCOME = """
    SELECT outcome, count(*) AS fights, sum(luck_spent) AS luck_spent, sum(hp_lost) AS hp_lost
    FROM fights GROUP BY outcome
"""


FightNumber = Annotated[int, Number(what="the fight's number")]
_STYLES = {"wound": "bad", "luck": "notice", "fight_end": "strong", "note": "dim"}
_OF_A_MISSION = ("briefing", "fight_end", "loot", "note", "leave", "goal", "mission_end")
_BOUND = "(SELECT id FROM log WHERE kind = '{}' AND ref = :number)"
_DURING = f"f.id BETWEEN {_BOUND.format('fight')} AND coalesce({_BOUND.format('fight_end')}, 1e18)"


@command(
    "fights",
    role="read",
    examples=["fights", "fights 1", "fights foe=goblin session=last", "fights by=foe"],
)
def fights(context: KeepContext, number: FightNumber = 0, *, query: Asked) -> Reply:
    """List finished fights, or replay fight N round by round.

    Filters combine, here and in luck, wounds and missions. by= groups by foe, character, session or
    mission. last=N or last=all shows more than the newest 20, and csv=FILE saves them all.
    """
    if number:
        if query != Query(filters=Filters(), listing=Listing()):
            raise KeeperError("A replay takes no options. Type only the number, as in: fights 3")
        return replay(context, number)
    answer = Answer(context, query, "fight")
    if query.is_filtered or answer.by:
        rows = answer.among(answer.ledgers.fights)
        tallies: list[Row] = [row | {"fights": 1} for row in rows]
    else:  # the usual question, which need not fetch the whole campaign
        tallies = context.logbook.rows(_BY_OUTCOME)
        ended = sum(row["fights"] for row in tallies)
        rows = answer.ledgers.fights_between(ended - answer.listing.needed + 1, ended)
    totals = {key: sum(row[key] for row in tallies) for key in ("luck_spent", "hp_lost")}
    outcomes = Counter[str]()
    for row in tallies:
        outcomes[row["outcome"]] += row["fights"]
    tally = f" ({listed(f'{n:,} {name}' for name, n in outcomes.most_common())})" if rows else ""
    cost = "{hp_lost:,} hp lost, {luck_spent:,} Luck spent".format(**totals)
    total = Text(Styled(f"{counted(outcomes.total(), 'fight')}{tally}: {cost}.", "strong"))
    if by := answer.by:
        sums: answers.Sums = {
            "fights": lambda row: 1,
            "won": lambda row: row["outcome"] == "won",
            "hp_lost": lambda row: row["hp_lost"],
            "luck_spent": lambda row: row["luck_spent"],
        }
        tallied = answers.grouped(rows, by, sums, answer.ledgers)
        if by in ("foe", "character"):
            answers.with_own_costs(tallied, by, {row["id"] for row in rows}, answer.ledgers)
        return answer.grouped(tallied, list(sums), total, **totals)
    columns = {"#": "id", "Foes": "foes", "Outcome": "outcome", "Rounds": "rounds"}
    columns |= {"hp lost": "hp_lost", "Luck": "luck_spent"}
    saved = [*columns.values(), "party", *STAMP]
    columns["Session"] = "session"
    columns |= {"Where": "place"} if any(row["place"] for row in rows) else {}
    return answer.listed(rows, columns, saved, total, count=outcomes.total(), **totals)


@command("fights edit", role="aside", examples=['fights edit 1 where="Cave D, room 17"'])
def edit(
    context: KeepContext,
    number: FightNumber,
    more: Annotated[str, Param(usage="...")] = "",
    *,
    where: Annotated[str, Param("choice", places.known, usage="PLACE")],
) -> Reply:
    """Correct where an old fight took place, with its wounds, Luck and notes."""
    place, (first, last) = tidy(f"{where} {more}", "place"), entries_of(context, number)
    context.record(Moved(first=first, last=last, place=place), f"Fight {number} was at {place}.")
    return Reply({"id": number, "place": place})


@command("luck", role="read", examples=["luck", "luck foe=goblins", "luck by=character"])
def luck(context: KeepContext, query: Asked) -> Reply:
    """Show each point of Luck gained and spent: on whom, against what, and the wound it stopped."""
    answer = Answer(context, query)
    rows = answer.among(answer.ledgers.luck)
    totals = {key: sum(row[key] for row in rows) for key in ("gained", "spent", "stopped")}
    totals["corrected"] = sum(row["gained"] for row in rows if row["correction"])
    totals["pool"] = context.state.luck
    text = "{spent:,} Luck spent, stopping {stopped:,} hp of wounds; {gained:,} gained"
    if totals["corrected"]:
        text += " ({corrected:+,} by hand)"
    text += ". Luck is now {pool}."
    total = Text(Styled(text.format(**totals), "strong"))
    if answer.by:
        sums = {key: _column(key) for key in ("gained", "stopped", "spent")}
        rows = [row for row in rows if row["spent"]] if answer.by == "foe" else rows
        tallied = answers.grouped(rows, answer.by, sums, answer.ledgers)
        return answer.grouped(tallied, list(sums), total, **totals)
    columns: Columns = {
        "Session": "session",
        "Luck": lambda row: f"{row['gained'] - row['spent']:+4d}",
        "Pool": "pool",
        "Who": "who",
        "Against": "foe",
        "Fight": "fight",
        "Why": lambda row: f"stopped {row['stopped']} hp" if row["stopped"] else row["reason"],
    }
    saved = ("id", "gained", "spent", "pool", "who", "foe", "fight", "stopped", "reason")
    return answer.listed(rows, columns, (*saved, "correction", *STAMP), total, **totals)


def _column(key: str) -> Callable[[Row], int]:
    return lambda row: int(row[key])


@command("wounds", role="read", examples=["wounds who=wren", "wounds by=foe"])
def wounds(context: KeepContext, query: Asked) -> Reply:
    """List the wounds that landed. Those that Luck stopped are under luck."""
    answer = Answer(context, query)
    rows = answer.among(answer.ledgers.wounds)
    lost, downs = sum(row["hp_lost"] for row in rows), sum(not row["hp_left"] for row in rows)
    fallen = f"someone down {counted(downs, 'time')}" if downs else "nobody down"
    text = f"{counted(len(rows), 'wound')}: {lost:,} hp lost, {fallen}."
    total = Text(Styled(text, "strong"))
    if answer.by:
        sums: answers.Sums = {"wounds": lambda row: 1, "down": lambda row: not row["hp_left"]}
        sums = {**sums, "hp_lost": _column("hp_lost")}
        tallied = answers.grouped(rows, answer.by, sums, answer.ledgers)
        return answer.grouped(tallied, list(sums), total, hp_lost=lost, down=downs)
    columns = {"Session": "session", "Who": "who", "From": "cause", "hp lost": "hp_lost"}
    columns |= {"Left": "hp_left", "Fight": "fight", "Round": "round"}
    saved = ("id", "who", "foe", "cause", "hp_lost", "hp_left", "fight", "round", *STAMP)
    return answer.listed(rows, columns, saved, total, hp_lost=lost, down=downs)


@command("missions", role="read", examples=["missions"])
def missions(
    context: KeepContext,
    number: Annotated[int, Number(what="the mission's number")] = 0,
    *,
    query: Asked,
) -> Reply:
    """List missions, with what each one cost, or tell of mission N."""
    if number:
        return mission_told(context, number)
    answer = Answer(context, query, "mission")
    rows = answer.among(answer.ledgers.missions_with_costs())
    won = sum(row["outcome"] == "success" for row in rows)
    total = Text(Styled(f"{counted(len(rows), 'mission')}, {won:,} successful.", "strong"))
    if answer.by:
        sums: answers.Sums = {"missions": lambda row: 1}
        sums = {**sums, "successes": lambda row: row["outcome"] == "success"}
        tallied = answers.grouped(rows, answer.by, sums, answer.ledgers)
        return answer.grouped(tallied, list(sums), total, successes=won)
    columns = {"#": "id", "Mission": "title", "Outcome": "outcome", "Fights": "fights"}
    columns |= {"hp lost": "hp_lost", "Luck": "luck_spent", "Session": "session"}
    return answer.listed(rows, columns, [*columns.values(), "date"], total, successes=won)


def replay(context: KeepContext, number: int) -> Reply:
    if number > context.state.fights:
        raise KeeperError(
            f"There is no fight {number}, only {counted(context.state.fights, 'fight')}."
        )
    first, *events = as_now_worded(context, context.logbook.events(_DURING, number=number))
    stamp = [f"Session {first.session}", first.date, first.place]
    view: list[Block] = [heading(first.text), aside(" · ".join(filter(None, stamp)))]
    shown = None
    for event in events:
        if event.data.get("round", shown) != shown:
            view.append(aside(f"Round {(shown := event.data['round'])}"))
        indent = 0 if event.kind == "fight_end" else 2
        view.append(Text(Styled(event.text, _STYLES.get(event.kind, "")), indent, 2))
    rows = Ledgers(context.logbook).fights_between(number, number)
    facts = [row_of(event) | {"round": event.data.get("round")} for event in (first, *events)]
    return Reply({"rows": rows, "facts": facts}, view)


def entries_of(context: KeepContext, number: int) -> tuple[int, int]:
    """Find the commands that began and ended a fight."""
    sql = "SELECT entry FROM log WHERE kind IN ('fight', 'fight_end') AND ref = :number ORDER BY id"
    if len(found := context.logbook.column(sql, number=number)) != 2:
        raise KeeperError(f"There is no finished fight {number}. List them with: fights")
    return found[0], found[1]


def mission_told(context: KeepContext, number: int) -> Reply:
    ledgers = Ledgers(context.logbook)
    if not (rows := [row for row in ledgers.missions_with_costs() if row["id"] == number]):
        raise KeeperError(f"There is no mission {number}. List them with: missions")
    row = rows[0]
    cost = counted(row["fights"], "fight")
    cost += ", {hp_lost} hp lost, {luck_spent} Luck spent".format(**row)
    view: list[Block] = [heading(f"Mission {number}: {row['title']}")]
    view.append(aside(f"Session {row['session']} · {row['date']} · {row['outcome']} · {cost}"))
    told = context.logbook.events(f"kind IN {_OF_A_MISSION} AND mission = :number", number=number)
    events = list(as_now_worded(context, told))
    view += [Text(Styled(each.text, _STYLES.get(each.kind, "")), 2, 2) for each in events]
    return Reply({"rows": rows, "total": 1, "facts": [row_of(event) for event in events]}, view)
