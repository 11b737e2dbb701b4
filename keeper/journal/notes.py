"""The player's own words."""

import re
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.params import Number, Prose
from keeper.engine.view import Block, Styled, Text, aside, link, prose, tip
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Listed
from keeper.journal import facts
from keeper.journal.filters import Filtered, as_sql

_ABOUT_A_NOTE = re.compile(r"(?:(?:delete|restore) [0-9]+$|edit [0-9]+\b|list$)", re.I)
_COLUMNS = ("id", "session", "date", "place", "text")
_WRITTEN_IN = "(SELECT log.id FROM log WHERE kind = 'note' AND ref = notes.id)"


NoteNumber = Annotated[int, Number(what="the note's number")]


def _shown(number: int, text: str, label: str = "", place: str | None = None) -> Text:
    tag, where = f"{label}{number}  ", [Styled(f"  ({place})", "dim")] if place else []
    return Text([link("note", number, tag, "dim"), prose(text), *where], hang=len(tag))


@command(
    "note",
    aliases=[">"],
    examples=["note The hermit knows more than he says.", "> Rain all the way to the ravine."],
)
def note(context: AnyContext, text: Annotated[str, Prose(raw=True)]) -> Reply:
    """Write in the logbook. The text is kept exactly as typed.

    At the prompt, note alone opens an editor for several lines.
    """
    number = context.next_number("note")
    if _ABOUT_A_NOTE.match(text):
        meant = f"notes {text}".removesuffix(" list")
        context.warn(f"That is now a note. If you meant the command: undo, then {meant}")
    elif pasted := [line for line in text.splitlines()[1:] if context.is_command(line)]:
        context.warn(
            f"All those lines are one note, {quoted(pasted[0])} too. If they were commands: undo, "
            "and paste the note by itself."
        )
    context.record(facts.Note(), text, ref=number, view=[_shown(number, text, "Note ")])
    return Reply({"id": number, "text": text})


@command("notes", role="read", examples=["notes", "notes session=last"])
def notes(
    context: AnyContext, number: NoteNumber = 0, *, filters: Filtered, listing: Listed
) -> Reply:
    """List your notes with their numbers, or show one."""
    where, values = as_sql(context, filters, mentions="text", fact=_WRITTEN_IN)
    sql = f"SELECT {', '.join(_COLUMNS)} FROM notes WHERE {where} ORDER BY id"
    rows = context.logbook.rows(sql, **values)
    if number:
        written(context, number)
        rows = [row for row in rows if row["id"] == number]
    total, rows = len(rows), listing.newest(rows)
    view: list[Block] = [_shown(row["id"], row["text"], place=row["place"]) for row in rows]
    if not view:
        none_yet = [aside("No notes yet."), tip("Write one with: note TEXT")]
        view += [aside("No note matches.")] if values else none_yet
    return Reply({"rows": rows, "total": total}, view + listing.footer(rows, total, _COLUMNS))


def _current(context: AnyContext, number: int) -> str | None:
    text: str | None = context.logbook.value("SELECT text FROM notes WHERE id = :id", id=number)
    return text


def written(context: AnyContext, number: int) -> str:
    if (text := _current(context, number)) is None:
        raise KeeperError(f"There is no note {number}. List them with: notes")
    return text


@command("notes edit", role="aside", examples=["notes edit 1 He lied."])
def edit(
    context: AnyContext,
    number: NoteNumber,
    text: Annotated[str, Prose(raw=True, what="the new text")],
) -> None:
    """Reword a note. At the prompt, leave the text out to edit the old one."""
    written(context, number)
    _reword(context, number, text, "now reads")


def _reword(context: AnyContext, number: int, text: str, how: str) -> None:
    view = [_shown(number, text, "Note ")]
    fact = facts.NoteEdited(prose=text)
    context.record(fact, f"Note {number} {how}: {text}", ref=number, view=view)


@command("notes delete", role="aside", examples=["notes delete 1"])
def delete(context: AnyContext, number: NoteNumber) -> None:
    """Take a note out of the logbook. It can be restored."""
    written(context, number)
    view = [Text(f"Note {number} is deleted. Bring it back with: notes restore {number}")]
    fact = facts.NoteEdited(prose=None)
    context.record(fact, f"Note {number} is deleted.", ref=number, view=view)


@command("notes restore", role="aside", examples=["notes restore 1"])
def restore(context: AnyContext, number: NoteNumber) -> None:
    """Bring back a note that was deleted or undone, or an edit of it that was undone."""
    where = "kind IN ('note', 'note_edit') AND ref = :number"
    versions = list(context.logbook.events(where, undone=True, number=number))
    if not versions:
        raise KeeperError(f"There has never been a note {number}.")
    if (current := _current(context, number)) is not None:
        undone = [v.data.get("prose") for v in versions if v.status != "live"]
        if (edited := next(filter(None, reversed(undone)), current)) == current:
            raise KeeperError(f"Note {number} is in the logbook already.")
        return _reword(context, number, edited, "now reads")
    live = [version for version in versions if version.status == "live"]
    texts = [version.data.get("prose", version.text) for version in live or versions[:1]]
    text = next(text for text in reversed(texts) if text is not None)
    if live:
        return _reword(context, number, text, "is restored")
    return context.record(facts.Note(), text, ref=number, view=[_shown(number, text, "Note ")])
