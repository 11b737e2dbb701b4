"""Commands that move through the history: undo, redo, answer and cancel."""

from keeper.campaign.interpreter import Interpreter, Played, history_command
from keeper.campaign.transaction import Transaction, now
from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Fact
from keeper.engine.phrases import counted, shortened
from keeper.engine.view import Block, Styled, Text, aside
from keeper.journal.facts import Note
from keeper.store.history import Status

_MOST_NAMED = 10
_SESSIONS_NAMED = """SELECT DISTINCT ref FROM facts
    WHERE entry_id BETWEEN :first AND :last AND +kind = 'session'"""
_LAST_NAMING = "SELECT max(entry) FROM log WHERE kind = 'session' AND ref = :number"


@history_command("undo", "[N]", aliases=["u"], examples=["undo", "undo 3"])
def undo(interpreter: Interpreter, args: Args) -> Played:
    """Take back the last command, with its answers, or the last N.

    There is no limit, and it works after a restart. A command typed again rolls afresh.
    """
    steps = _next_in_line(interpreter, args, "undo", "live")
    saved = _keep_prose(interpreter, steps[-1][0])
    return _move(interpreter, steps, "undone", "Undid", saved)


@history_command("redo", "[N]", examples=["redo"])
def redo(interpreter: Interpreter, args: Args) -> Played:
    """Put back what you undid, with the same dice, until you play something else."""
    return _move(
        interpreter, _next_in_line(interpreter, args, "redo", "undone"), "live", "Redid", []
    )


def _next_in_line(
    interpreter: Interpreter, args: Args, verb: str, status: Status
) -> list[tuple[int, str]]:
    wanted = whole(args.text or "1", f"The number of steps to {verb}", 1, 10**9)
    steps = interpreter.history.steps(status, wanted)
    if not steps:
        raise KeeperError(f"There is nothing to {verb}.")
    if len(steps) < wanted:
        raise KeeperError(f"You can {verb} only {counted(len(steps), 'command')}, not {wanted:,}.")
    return steps


def _move(
    interpreter: Interpreter,
    steps: list[tuple[int, str]],
    status: Status,
    verb: str,
    notes: list[int],
) -> Played:
    interpreter.history.mark((id for id, _ in steps), status)
    _redate(interpreter.transaction, [id for id, _ in steps])
    view: list[Block] = [
        Text([f"{verb}: ", Styled(shortened(line, 70), "command")])
        for _, line in steps[:_MOST_NAMED]
    ]
    if more := steps[_MOST_NAMED:]:
        view.append(Text(f"{verb} {counted(len(more), 'more command')}."))
    warnings = [f"Your words are kept. Bring them back with: notes restore {n}" for n in notes]
    context = interpreter.transaction.look()
    view += context.game.after_move(context)
    data = {"lines": [line for _, line in steps], "notes": notes}
    return Played(Reply(data, view), (), warnings)


def _redate(transaction: Transaction, moved: list[int]) -> None:
    """Naming a session with a date also dates the lines before, so that must follow the name."""
    logbook = transaction.logbook
    named = logbook.column(_SESSIONS_NAMED, first=min(moved), last=max(moved))
    for number in named:
        if entry_id := logbook.value(_LAST_NAMING, number=number):
            entry = transaction.history.newest(before=entry_id + 1)
            session = transaction.context(entry).journal.session
            day = session.opened if session and session.backdated else None
            transaction.history.redate(number, day)


def _keep_prose(interpreter: Interpreter, first_entry: int) -> list[int]:
    """The note numbers of all the prose about to be undone. Scenes and edits are given one."""
    logbook, numbers = interpreter.transaction.logbook, []
    where = """f.id >= (SELECT id FROM facts WHERE entry_id >= :first ORDER BY entry_id, id LIMIT 1)
        AND (+kind = 'note' OR json_extract(data, '$.prose') IS NOT NULL)"""
    for event in list(logbook.events(where, first=first_entry)):
        if event.kind == "note" and event.ref:
            numbers.append(event.ref)
            continue
        numbers.append(number := logbook.next_number("note"))
        text, entry_id = event.data["prose"], interpreter.history.next_id()
        interpreter.history.add(
            entry_id, f"note {text}", now(), interpreter.history.newest().state_id, "dropped"
        )
        interpreter.history.add_facts(entry_id, [Fact(Note(), text, ref=number)])
    return numbers


@history_command("answer", "TEXT", during_question=True, takes="raw", examples=["answer yes"])
def answer(interpreter: Interpreter, args: Args) -> Played:
    """Answer the open question. The answer alone, such as y or 4, does the same."""
    return interpreter.answer(args.text)


@history_command("cancel", during_question=True)
def cancel(interpreter: Interpreter, args: Args) -> Played:
    """Drop the command that is waiting for an answer, as if it had never been typed."""
    paused = interpreter.history.newest()
    if paused.pause is None:
        raise KeeperError("No question is open. To take back the last command, type undo.")
    interpreter.history.mark([paused.id], "canceled")
    view = [aside(f"Canceled: {shortened(paused.line, 60)}")]
    return Played(Reply({"lines": [paused.line]}, view))
