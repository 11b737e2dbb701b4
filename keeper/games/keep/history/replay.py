"""One fight, round by round, or one mission."""

from keeper.engine.commands import Reply
from keeper.engine.english import counted
from keeper.engine.errors import KeeperError
from keeper.engine.view import Block, Styled, Text, aside, heading
from keeper.gamekit.events import as_now_worded, row_of
from keeper.games.keep.history.ledgers import Ledgers
from keeper.games.keep.params import KeepContext

_STYLES = {"wound": "bad", "luck": "notice", "fight_end": "strong", "note": "dim"}
_OF_A_MISSION = ("briefing", "fight_end", "loot", "note", "leave", "goal", "mission_end")
_BOUND = "(SELECT id FROM log WHERE kind = '{}' AND ref = :number)"
_DURING = f"f.id BETWEEN {_BOUND.format('fight')} AND coalesce({_BOUND.format('fight_end')}, 1e18)"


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
    """The commands that began and ended a fight."""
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
