"""Commands that move through the history: undo, redo, answer and cancel."""

from itertools import takewhile
from typing import Annotated

from keeper.campaign.interpreter import Interpreter, Played, history_command
from keeper.campaign.transaction import Transaction, now
from keeper.engine.commands import Reply
from keeper.engine.english import counted, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Fact
from keeper.engine.inputs import FIXES
from keeper.engine.params import Number, Prose
from keeper.engine.view import Block, Styled, Text, aside
from keeper.journal.facts import Note

_MOST_NAMED = 10
_SESSIONS_NAMED = """SELECT DISTINCT ref FROM facts
    WHERE entry_id BETWEEN :first AND :last AND +kind = 'session'"""
_FIXES = "SELECT key FROM records WHERE kind = 'fix'"
_LAST_NAMING = "SELECT max(entry) FROM log WHERE kind = 'session' AND ref = :number"


Steps = Annotated[int, Number(what="the number of steps")]


@history_command("undo", aliases=["u"], examples=["undo", "undo 3"])
def undo(interpreter: Interpreter, steps: Steps = 1) -> Played:
    """Take back the last command, with its answers, or the last N.

    There is no limit, and it works after a restart. A command typed again rolls afresh.
    """
    return _moved(interpreter, steps, "undo")


@history_command("redo", examples=["redo"])
def redo(interpreter: Interpreter, steps: Steps = 1) -> Played:
    """Put back what you undid, with the same dice, until you play something else."""
    return _moved(interpreter, steps, "redo")


def _moved(interpreter: Interpreter, wanted: int, verb: str) -> Played:
    """Undo or redo some steps, a fix at a time, since a fix changes which are next in line."""
    history, undoing = interpreter.history, verb == "undo"
    fixes = set(map(int, interpreter.transaction.logbook.column(_FIXES)))
    done: list[tuple[int, str]] = []
    notes: list[int] = []
    while len(done) < wanted:
        if not (steps := history.steps("live" if undoing else "undone", wanted - len(done))):
            only = f"You can {verb} only {counted(len(done), 'command')}, not {wanted:,}."
            raise KeeperError(only if done else f"There is nothing to {verb}.")
        steps = list(takewhile(lambda step: step[0] not in fixes, steps)) or steps[:1]
        moved = [id for id, _ in steps]
        if undoing:
            notes[:0] = _keep_prose(interpreter, moved[-1])
        history.mark(moved, "undone" if undoing else "live")
        if moved[0] in fixes and (fix := interpreter.transaction.entry_document(FIXES, moved[0])):
            history.mark(fix.made, "dropped" if undoing else "live")
            history.mark(fix.replaced, "live" if undoing else "dropped")
            moved += fix.replaced
        redate(interpreter.transaction, moved)
        done += steps
    return _told(interpreter, done, "Undid" if undoing else "Redid", notes)


def _told(
    interpreter: Interpreter, steps: list[tuple[int, str]], verb: str, notes: list[int]
) -> Played:
    view: list[Block] = [
        Text([f"{verb}: ", Styled(shortened(line, 70), "command")])
        for _, line in steps[:_MOST_NAMED]
    ]
    if more := steps[_MOST_NAMED:]:
        view.append(Text(f"{verb} {counted(len(more), 'more command')}."))
    warnings = [f"Your words are kept. Bring them back with: notes restore {n}" for n in notes]
    context = interpreter.transaction.look()
    data = {"lines": [line for _, line in steps], "notes": notes}
    return Played(Reply(data, view, board=context.game.guide.after_move(context)), (), warnings)


def redate(transaction: Transaction, moved: list[int]) -> None:
    """Date the lines of any session that these entries named with a date, or no longer do."""
    logbook = transaction.logbook
    named = logbook.column(_SESSIONS_NAMED, first=min(moved), last=max(moved))
    for number in named:
        if entry_id := logbook.value(_LAST_NAMING, number=number):
            entry = transaction.history.newest(before=entry_id + 1)
            session = transaction.context(entry).journal.session
            day = session.opened if session and session.backdated else None
            transaction.history.redate(number, day)


def _keep_prose(interpreter: Interpreter, first_entry: int) -> list[int]:
    """Give the note numbers of the prose about to be undone. Scenes are given one.

    An edit has the number of its note, unless that is undone too, or a later edit of it is.
    """
    logbook, numbers = interpreter.transaction.logbook, []
    where = """f.id >= (SELECT id FROM facts WHERE entry_id >= :first ORDER BY entry_id, id LIMIT 1)
        AND (+kind = 'note' OR json_extract(data, '$.prose') IS NOT NULL)"""
    events = list(logbook.events(where, first=first_entry))
    written = {event.ref for event in events if event.kind == "note"}
    last_words = {event.ref: event for event in events if event.kind == "note_edit"}
    for event in events:
        is_its_last_edit = event.kind == "note_edit" and last_words[event.ref] is event
        if event.ref and (event.kind == "note" or (is_its_last_edit and event.ref not in written)):
            numbers.append(event.ref)
            continue
        numbers.append(number := logbook.next_number("note"))
        text, entry_id = event.data["prose"], interpreter.history.next_id()
        interpreter.history.add(
            entry_id, f"note {text}", now(), interpreter.history.newest().state_id, "dropped"
        )
        interpreter.history.add_facts(entry_id, [Fact(Note(), text, ref=number)])
    return numbers


@history_command("answer", during_question=True, examples=["answer yes"])
def answer(interpreter: Interpreter, text: Annotated[str, Prose(raw=True)] = "") -> Played:
    """Answer the open question. The answer alone, such as y or 4, does the same."""
    return interpreter.answer(text)


@history_command("cancel", during_question=True)
def cancel(interpreter: Interpreter) -> Played:
    """Drop the command that is waiting for an answer, as if it had never been typed."""
    paused = interpreter.history.newest()
    if paused.pause is None:
        raise KeeperError("No question is open. To take back the last command, type undo.")
    interpreter.history.mark([paused.id], "canceled")
    view = [aside(f"Canceled: {shortened(paused.line, 60)}")]
    return Played(Reply({"lines": [paused.line]}, view))
