"""Commands that move through the history: undo, redo, answer and cancel."""

from keeper.campaign.book import now
from keeper.campaign.turn import Turn
from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Fact
from keeper.engine.phrases import counted, shortened
from keeper.engine.view import Block, Styled, Text, aside
from keeper.store.history import Status
from keeper.store.logbook import Logbook

_MOST_NAMED = 10


@command("undo", "[N]", role="history", aliases=["u"], examples=["undo", "undo 3"])
def undo(turn: Turn, args: Args) -> Reply:
    """Take back the last command, with its answers, or the last N.

    There is no limit, and it works after a restart. A command typed again rolls afresh.
    """
    steps = _next_in_line(turn, args, "undo", "live")
    saved = _keep_prose(turn, steps[-1][0])
    return _move(turn, steps, "undone", "Undid", saved)


@command("redo", "[N]", role="history", examples=["redo"])
def redo(turn: Turn, args: Args) -> Reply:
    """Put back what you undid, with the same dice, until you play something else."""
    return _move(turn, _next_in_line(turn, args, "redo", "undone"), "live", "Redid", [])


def _next_in_line(turn: Turn, args: Args, verb: str, status: Status) -> list[tuple[int, str]]:
    wanted = whole(args.text or "1", f"The number of steps to {verb}", 1, 10**9)
    steps = turn.history.steps(status, wanted)
    if not steps:
        raise KeeperError(f"There is nothing to {verb}.")
    if len(steps) < wanted:
        raise KeeperError(f"You can {verb} only {counted(len(steps), 'command')}, not {wanted:,}.")
    return steps


def _move(
    turn: Turn, steps: list[tuple[int, str]], status: Status, verb: str, notes: list[int]
) -> Reply:
    turn.history.mark((id for id, _ in steps), status)
    turn.refresh()
    view: list[Block] = [
        Text([f"{verb}: ", Styled(shortened(line, 70), "command")])
        for _, line in steps[:_MOST_NAMED]
    ]
    if more := steps[_MOST_NAMED:]:
        view.append(Text(f"{verb} {counted(len(more), 'more command')}."))
    turn.warnings += [
        f"Your words are kept. Bring them back with: notes restore {n}" for n in notes
    ]
    desk = turn.look()
    view += desk.game.after_move(desk.state, desk.rules)
    return Reply({"lines": [line for _, line in steps], "notes": notes}, view)


def _keep_prose(turn: Turn, first_entry: int) -> list[int]:
    """The note numbers of all the prose about to be undone. Scenes and edits are given one."""
    logbook, numbers = Logbook(turn.connection), []
    where = """f.id >= (SELECT id FROM facts WHERE entry_id >= :first ORDER BY entry_id, id LIMIT 1)
        AND (+kind = 'note' OR json_extract(data, '$.prose') IS NOT NULL)"""
    for event in list(logbook.events(where, first=first_entry)):
        if event.kind == "note" and event.ref:
            numbers.append(event.ref)
            continue
        numbers.append(number := logbook.next_number("note"))
        text, entry_id = event.data["prose"], turn.history.next_id()
        turn.history.add(entry_id, f"note {text}", now(), turn.newest.state_id, "dropped")
        turn.history.add_facts(entry_id, [Fact("note", text, ref=number)])
    return numbers


@command("answer", "TEXT", role="history", takes="raw", examples=["answer yes"])
def answer(turn: Turn, args: Args) -> Reply | None:
    """Answer the open question. The answer alone, such as y or 4, does the same."""
    return turn.answer(args.text)


@command("cancel", role="history")
def cancel(turn: Turn, args: Args) -> Reply:
    """Drop the command that is waiting for an answer, as if it had never been typed."""
    paused = turn.newest
    if paused.pause is None:
        raise KeeperError("No question is open. To take back the last command, type undo.")
    turn.history.mark([paused.id], "canceled")
    turn.refresh()
    return Reply({"lines": [paused.line]}, [aside(f"Canceled: {shortened(paused.line, 60)}")])
