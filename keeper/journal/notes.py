"""The player's own words."""

import re

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.phrases import quoted
from keeper.engine.view import Block, Styled, Text, aside, prose
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import ALL, Listing, no_more_words
from keeper.journal import facts, filters

_ABOUT_A_NOTE = re.compile(r"(?:(?:delete|restore) [0-9]+$|edit [0-9]+\b|list$)", re.I)
_COLUMNS = ("id", "session", "date", "place", "text")


def _shown(number: int, text: str, label: str = "", place: str | None = None) -> Text:
    tag, where = f"{label}{number}  ", [Styled(f"  ({place})", "dim")] if place else []
    return Text([Styled(tag, "dim"), prose(text), *where], hang=len(tag))


@command(
    "note",
    "TEXT",
    takes="raw",
    aliases=[">"],
    examples=["note The hermit knows more than he says.", "> Rain all the way to the ravine."],
)
def note(context: AnyContext, args: Args) -> Reply:
    """Write in the logbook. The text is kept exactly as typed.

    At the prompt, note alone opens an editor for several lines.
    """
    text = args.need("the text", "note The door is warm to the touch.")
    number = context.next_number("note")
    if _ABOUT_A_NOTE.match(text):
        context.warn(
            f"That is now a note. If you meant the command: undo, then notes {text}".removesuffix(
                " list"
            )
        )
    elif pasted := [line for line in text.splitlines()[1:] if context.is_command(line)]:
        context.warn(
            f"All those lines are one note, {quoted(pasted[0])} too. If they were commands: undo, "
            "and paste the note by itself."
        )
    context.record(facts.Note(), text, ref=number, view=[_shown(number, text, "Note ")])
    return Reply({"id": number, "text": text})


@command(
    "notes",
    f"[N] {filters.USAGE}",
    role="read",
    options=filters.OPTIONS,
    examples=["notes", "notes session=last"],
)
def notes(context: AnyContext, args: Args) -> Reply:
    """List your notes with their numbers, or show one."""
    listing = Listing(args)
    where, values = filters.as_sql(context, args, mentions="text")
    sql = f"SELECT {', '.join(_COLUMNS)} FROM notes WHERE {where} ORDER BY id"
    rows = context.logbook.rows(sql, **values)
    if args.words and args.text.isdigit():
        number = _number(args.text)
        written(context, number)
        rows = [row for row in rows if row["id"] == number]
    else:
        no_more_words(args, "notes, notes edit 3, notes delete 3 or notes restore 3")
    total, rows = len(rows), listing.newest(rows)
    view: list[Block] = [_shown(row["id"], row["text"], place=row["place"]) for row in rows]
    view = view or [
        aside("No note matches." if values else "No notes yet. Write one with: note TEXT")
    ]
    return Reply({"rows": rows, "total": total}, view + listing.footer(rows, total, _COLUMNS))


def _number(text: str) -> int:
    return whole(text, "The note's number", 1, ALL)


def _current(context: AnyContext, number: int) -> str | None:
    text: str | None = context.logbook.value("SELECT text FROM notes WHERE id = :id", id=number)
    return text


def written(context: AnyContext, number: int) -> str:
    if (text := _current(context, number)) is None:
        raise KeeperError(f"There is no note {number}. List them with: notes")
    return text


@command("notes edit", "N TEXT", role="aside", takes="raw", examples=["notes edit 1 He lied."])
def edit(context: AnyContext, args: Args) -> None:
    """Reword a note. At the prompt, leave the text out to edit the old one."""
    first, *rest = args.need("a number and the new text", "notes edit 3 He lied.").split(None, 1)
    written(context, number := _number(first))
    if not rest:
        raise KeeperError(f"Give the new text, as in: notes edit {number} He lied.")
    _reword(context, number, rest[0], "now reads")


def _reword(context: AnyContext, number: int, text: str, how: str) -> None:
    view = [_shown(number, text, "Note ")]
    context.record(
        facts.NoteEdited(prose=text), f"Note {number} {how}: {text}", ref=number, view=view
    )


@command("notes delete", "N", role="aside", examples=["notes delete 1"])
def delete(context: AnyContext, args: Args) -> None:
    """Take a note out of the logbook. It can be restored."""
    written(context, number := _number(args.need("the note's number", "notes delete 3")))
    view = [Text(f"Note {number} is deleted. Bring it back with: notes restore {number}")]
    context.record(
        facts.NoteEdited(prose=None), f"Note {number} is deleted.", ref=number, view=view
    )


@command("notes restore", "N", role="aside", examples=["notes restore 1"])
def restore(context: AnyContext, args: Args) -> None:
    """Bring back a note that was deleted or undone."""
    number = _number(args.need("the note's number", "notes restore 3"))
    if _current(context, number) is not None:
        raise KeeperError(f"Note {number} is in the logbook already.")
    where = "kind IN ('note', 'note_edit') AND ref = :number"
    versions = list(context.logbook.events(where, undone=True, number=number))
    if not versions:
        raise KeeperError(f"There has never been a note {number}.")
    live = [version for version in versions if version.status == "live"]
    texts = [version.data.get("prose", version.text) for version in live or versions[:1]]
    text = next(text for text in reversed(texts) if text is not None)
    if live:
        _reword(context, number, text, "is restored")
    else:
        context.record(facts.Note(), text, ref=number, view=[_shown(number, text, "Note ")])
