"""Commands that mend the past: history, fix and back."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Annotated

from keeper.campaign import phrasebook
from keeper.campaign.interpreter import Interpreter, Played, history_command
from keeper.campaign.transaction import Transaction, now
from keeper.campaign.undo import redate
from keeper.engine.args import whole
from keeper.engine.commands import Reply, command
from keeper.engine.disk import FILES_READ, Disk
from keeper.engine.english import counted, quoted, shortened
from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.facts import Event
from keeper.engine.inputs import FIXES, INPUT_LOGS, Fix, Input, InputLog, ReplayInputs
from keeper.engine.params import Number, OneWord, Prose
from keeper.engine.play import OtherDice, Stale
from keeper.engine.view import Block, Styled, Table, Text, aside, link
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import ALL, NEWEST
from keeper.store import versions
from keeper.store.documents import Records, StoredDocuments
from keeper.store.history import Entry
from keeper.store.logbook import Logbook, Row

_MOST_CHANGES = 12
_COMMANDS = """
    SELECT e.id AS entry, line, session,
        (SELECT data FROM records WHERE kind = 'take' AND key = CAST(e.id AS TEXT)) AS take
    FROM entries e WHERE status = 'live' AND e.id > :after
        AND NOT EXISTS (SELECT 1 FROM records WHERE kind = 'fix' AND key = CAST(e.id AS TEXT))
    ORDER BY e.id DESC LIMIT :most
"""
_LAST_END = """
    SELECT entry, session != ref AS begins_another FROM log
    WHERE kind = 'session_end' ORDER BY ref DESC LIMIT 1
"""


def _commands(logbook: Logbook, after: int, most: int) -> list[Row]:
    """List commands, oldest first. One that `fix` played again keeps its number."""
    rows, records = (
        logbook.rows(_COMMANDS, after=after, most=most)[::-1],
        Records(logbook.connection),
    )
    for row in rows:
        take = row.pop("take")
        row["id"] = versions.loaded(InputLog, records.whole(take)).origin if take else row["entry"]
    return rows


@command("history", role="read", examples=["history", "history 50"])
def history(
    context: AnyContext,
    most: Annotated[int, Number(words={"all": ALL}, what="the number of commands")] = NEWEST,
) -> Reply:
    """List the last 20 commands, or the last N, with the numbers that fix takes."""
    rows = [
        {key: row[key] for key in ("id", "line", "session")}
        for row in _commands(context.logbook, 0, most)
    ]
    session, cells = context.journal.session, []
    for row in rows:
        style = "command" if session and row["session"] == session.number else "dim"
        cells.append((row["id"], link("command", row["id"], shortened(row["line"], 200), style)))
    advice = "Retype one of this session's with: fix N LINE" if rows else "None yet."
    return Reply({"rows": rows}, [Table((), cells), aside(advice)])


def _number(interpreter: Interpreter, text: str) -> int:
    return whole(text.rstrip(":"), "The command's number, from history,", 1, ALL)


@history_command("fix", examples=["fix 5 note The hermit has a brass key."])
def fix(
    interpreter: Interpreter,
    number: Annotated[int, OneWord("number", (), _number, usage="N", what="a number and the line")],
    line: Annotated[str, Prose(raw=True, what="the line as it should have been")],
) -> Played:
    """Retype command N of this session, and play what followed with the same dice and answers.

    It says what changed, and one undo takes it all back. If a later command would be refused, or
    would need a die that was never rolled, it says which, and changes nothing.
    """
    transaction, past = interpreter.transaction, interpreter.history
    rows = _from(transaction.logbook, number)
    replaced, first_new = past.since(rows[0]["entry"]), past.next_id()
    olds = [past.newest(before=row["entry"] + 1) for row in rows]
    inputs = [interpreter.inputs_of(old) for old in olds]
    before, position = _events(transaction, replaced[0]), past.state(past.newest().state_id)
    warnings: list[str] = []
    with transaction.connection.writer.core.begin_nested() as attempt:
        past.mark(replaced, "dropped")
        line = _retype(interpreter, olds[0], line, inputs[0], before)
        for row, old, dice in list(zip(rows, olds, inputs, strict=True))[1:]:
            warnings += _replay(interpreter, row["id"], old, dice, before, len(rows))
        made = past.since(first_new)
        changes = _changes(before, _events(transaction, first_new))
        if line == olds[0].line and not changes and past.state(past.newest().state_id) == position:
            attempt.rollback()
            replaced, made = [], []
    _mark_done(transaction, f"fix {number} {line}", Fix(replaced=replaced, made=made))
    data = {"id": number, "line": line, "was": olds[0].line, "replayed": len(rows) - 1}
    data["changes"] = [{"was": was, "now": now} for was, now in changes]
    return Played(Reply(data, _view(number, line, len(rows) - 1, changes)), (), warnings)


def _from(logbook: Logbook, number: int) -> list[Row]:
    """List that command and those after it."""
    ended = logbook.rows(_LAST_END)
    after = ended[0]["entry"] if ended else 0
    if ended and ended[0]["begins_another"]:
        after -= 1
    rows = _commands(logbook, max(after, number - 1), ALL)
    for place, row in enumerate(rows):
        if row["id"] == number:
            return rows[place:]
    if number <= after:
        raise KeeperError(
            f"Command {number} is from a session that has ended. For the past, there are "
            "notes edit, fights edit and sessions edit."
        )
    raise KeeperError(f"There is no command {number}. List them with: history")


def _events(transaction: Transaction, first_entry: int) -> list[Event]:
    where = "f.id >= (SELECT min(id) FROM facts WHERE entry_id >= :first)"
    return list(transaction.logbook.events(where, first=first_entry))


def _again(
    interpreter: Interpreter,
    old: Entry,
    line: str,
    given: list[Input],
    events: Sequence[Event],
    is_retyped: bool,
) -> list[str]:
    """Play a line in the place of an old entry. Warn if it had to read a file again."""
    disk = Disk(None if is_retyped else interpreter.transaction.entry_document(FILES_READ, old.id))

    def prepare(context: AnyContext) -> None:
        context.replay = ReplayInputs(given, context.game.players(context.state), is_retyped)
        context.disk = disk
        notes = (e.ref for e in events if e.entry == old.id and e.kind == "note")
        context.old_numbers["note"] = [ref for ref in notes if ref]

    interpreter.replay_entry(old, line, prepare)
    if disk.is_fresh and not is_retyped:
        return [
            f"An earlier keeper kept no copy of what {quoted(line)} read, so it was read again."
        ]
    return []


def _retype(
    interpreter: Interpreter, old: Entry, line: str, given: list[Input], events: Sequence[Event]
) -> str:
    """Play the mended line, and give it back as it was understood."""
    try:
        try:
            _again(interpreter, old, line, given, events, is_retyped=True)
        except KeeperError as refusal:
            line = phrasebook.meant(interpreter.transaction, interpreter.registry, line, refusal)
            _again(interpreter, old, line, given, events, is_retyped=True)
    except OtherDice as wanted:
        raise KeeperError(f"Nothing is changed: that needs {wanted}. Give it with dice=") from None
    except Damaged:
        raise
    except KeeperError as error:
        raise KeeperError(f"Nothing is changed. {error}") from None
    return line


def _replay(
    interpreter: Interpreter,
    number: int,
    old: Entry,
    given: list[Input],
    events: Sequence[Event],
    steps: int,
) -> list[str]:
    """Play a later command again, and give its warnings. `steps` is how far back the slip is."""
    instead = f"Put the result right with edit, or play it again after: undo {steps}"
    which = f"Nothing is changed: command {number}, {quoted(old.line)},"
    try:
        return _again(interpreter, old, old.line, given, events, is_retyped=False)
    except OtherDice as wanted:
        raise KeeperError(f"{which} would need other dice: {wanted}. {instead}") from None
    except Damaged:
        raise
    except KeeperError as error:
        raise KeeperError(f"{which} would be refused. {error}") from None


def _mark_done(transaction: Transaction, line: str, done: Fix) -> None:
    """Give the fix an entry of its own, so that it is one step for undo."""
    past, documents = transaction.history, StoredDocuments(transaction.connection)
    entry_id, journal = past.next_id(), transaction.look().journal
    session = journal.session
    stamp = now()._replace(session=session.number if session else None, day=past.newest().day)
    past.add(entry_id, line, stamp, past.newest().state_id)
    past.drop_undone()
    documents.put(FIXES, str(entry_id), done)
    documents.save(entry_id)
    redate(transaction, [entry_id, *done.replaced])


def _changes(
    before: Sequence[Event], after: Sequence[Event]
) -> list[tuple[str | None, str | None]]:
    old, new = [event.text for event in before], [event.text for event in after]
    if len(old) == len(new):
        return [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    changes: list[tuple[str | None, str | None]] = []
    for what, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if what != "equal":
            changes += zip_longest(old[start:end], new[new_start:new_end])
    return changes


def _view(
    number: int, line: str, later: int, changes: Sequence[tuple[str | None, str | None]]
) -> list[Block]:
    view: list[Block] = [
        Text([f"Command {number} is now: ", Styled(shortened(line, 200), "command")])
    ]
    shown = [
        Text(Styled(f"{sign} {shortened(text, 200)}", style), 2, 2)
        for was, now in changes
        for sign, text, style in (("-", was, "dim"), ("+", now, ""))
        if text
    ]
    view += shown[:_MOST_CHANGES]
    if more := shown[_MOST_CHANGES:]:
        view.append(aside(f"And {counted(len(more), 'more line')}: see log.", 2))
    result = "To take it back: undo" if changes else "Nothing came out differently."
    return [*view, aside(f"{counted(later, 'later command')} played again. {result}")]


@history_command("back", during_question=True)
def back(interpreter: Interpreter) -> Played:
    """Take back your last answer, and be asked again. The dice before it stay."""
    old = interpreter.history.newest()
    log = interpreter.transaction.entry_document(INPUT_LOGS, old.id)
    given = log.given if log else []
    if not (answers := [at for at, each in enumerate(given) if each.source == "asked"]):
        instead = "To drop the command: cancel" if old.pause else "For a command, type: undo"
        raise KeeperError(f"There is no answer to take back. {instead}")
    tape = [(each.key, each.value) for each in given[: answers[-1]]]
    interpreter.history.mark([old.id], "canceled")
    if not old.pause:
        interpreter.history.drop_undone()  # they were built on it
    try:
        interpreter.replay_entry(old, old.line, lambda context: context.resume(tape, None, ()))
    except Stale:
        raise KeeperError("Keeper now plays that command differently. Type undo.") from None
    answer = given[answers[-1]].value
    return Played(Reply({"answer": answer}, [aside(f"Took back: {answer}")]))
