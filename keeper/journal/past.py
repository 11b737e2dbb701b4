"""Looking back: the log and the recap."""

from collections.abc import Iterable, Iterator, Sequence

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.facts import Event
from keeper.engine.phrases import shortened
from keeper.engine.view import GAP, Block, Span, Styled, Text, aside, heading, prose
from keeper.journal import things
from keeper.journal.desk import AnyDesk
from keeper.journal.listing import ALL, LIST_OPTIONS, Listing
from keeper.journal.sessions import name_of
from keeper.store.logbook import Row

COLUMNS = ("id", "session", "date", "place", "kind", "who", "foe", "text", "undone")
_RECAPPED = 5
_BOOKKEEPING: tuple[str, ...] = (
    "session",
    "session_end",
    "note_edit",
    "preference",
    "rules",
    "roll",
    "place",
)
_BOOKKEEPING += ("import", "pick", *things.KINDS)

NOT_DELETED = """(kind != 'note' OR status != 'live' OR EXISTS
    (SELECT 1 FROM notes WHERE notes.id = f.ref))"""


def row_of(event: Event) -> Row:
    row = {column: getattr(event, column) for column in COLUMNS[:-1]}
    return row | {"undone": event.status != "live", "dice": [d._asdict() for d in event.dice]}


def as_now_worded(desk: AnyDesk, events: Iterable[Event]) -> Iterator[Event]:
    """Notes as they read today, without those that were deleted."""
    edited = set(desk.logbook.column("SELECT ref FROM log WHERE kind = 'note_edit'"))
    for event in events:
        if event.kind == "note" and event.ref in edited:
            text = desk.logbook.value("SELECT text FROM notes WHERE id = :id", id=event.ref)
            event = event._replace(text=text or "")
        if event.text:
            yield event


def _line(event: Event) -> Text:
    label = {"note": f"Note {event.ref}: ", "scene": f"Scene {event.ref}: "}.get(event.kind)
    line: list[Span] = [Styled(label, "dim"), prose(event.text)] if label else [event.text]
    if event.status != "live":
        line.insert(0, Styled("(canceled) " if event.status == "canceled" else "(undone) ", "bad"))
    return Text(line, 2, 2)


def by_session(events: Sequence[Event]) -> list[Block]:
    view: list[Block] = []
    session = None
    for event in events:
        if event.session and event.session != session:
            view.append(heading(f"Session {event.session}, {event.date}"))
        session = event.session or session
        view.append(_line(event))
    return view


@command(
    "log",
    "[N] [all]",
    role="read",
    options=LIST_OPTIONS,
    complete=("all",),
    examples=["log", "log 50", "log all"],
)
def log(desk: AnyDesk, args: Args) -> Reply:
    """Show the last 20 things that happened, or the last N. With all, what was undone too."""
    undone = args.flag("all") is not None
    listing = Listing(args)
    if args.words:
        listing.shown = whole(args.text, "The number of lines", 1, ALL)
    events = list(desk.logbook.events(last=listing.needed, undone=undone))
    total = desk.logbook.value("SELECT count(*) FROM facts")
    if not undone:
        total -= desk.logbook.value(
            "SELECT count(*) FROM entries e CROSS JOIN facts f ON f.entry_id = e.id"
            " WHERE status IN ('undone', 'dropped', 'canceled')"
        )
    rows = [row_of(event) for event in events]
    view = by_session(events) or [aside("Nothing has happened yet.")]
    return Reply({"rows": rows, "total": total}, view + listing.footer(rows, total, COLUMNS))


@command("recap", role="read")
def recap(desk: AnyDesk, args: Args) -> Reply:
    """Remind yourself where you left off."""
    session, place = desk.journal.session, desk.journal.place
    title = [desk.name, name_of(session.number, session.title) if session else "", place]
    view: list[Block] = [heading(" · ".join(part for part in title if part))]
    skipped = ", ".join(f"'{kind}'" for kind in (*_BOOKKEEPING, *desk.game.routine))
    where = f"kind NOT IN ({skipped}) AND {NOT_DELETED}"
    events = list(as_now_worded(desk, desk.logbook.events(where, last=_RECAPPED)))
    view += [_line(event._replace(text=shortened(event.text, 220))) for event in events]
    view += [GAP, *story] if (story := things.recap(desk)) else []
    view += [GAP, *desk.game.view(desk.state, desk.rules)]
    if session and session.opened != desk.today and not session.backdated:
        view.append(aside(f"This session began on {session.opened}. For a new one: session start"))
    if step := desk.game.next_step(desk.state):
        view.append(aside(step))
    data = {"session": session and session.number, "place": place}
    return Reply(data | {"rows": [row_of(event) for event in events]}, view)
