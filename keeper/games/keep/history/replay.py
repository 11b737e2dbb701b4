"""One fight, round by round."""

from keeper.engine.commands import Reply
from keeper.engine.errors import KeeperError
from keeper.engine.phrases import counted
from keeper.engine.view import Block, Styled, Text, aside, heading
from keeper.gamekit.events import as_now_worded, row_of
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.history.ledgers import Ledgers

_STYLES = {"wound": "bad", "luck": "luck", "fight_end": "strong", "note": "dim"}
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
