"""Writes what a command did: its entry, the state after it, its facts and its documents."""

from typing import NamedTuple, Self

from keeper.campaign.transaction import Transaction, now, state_text
from keeper.engine.disk import FILES_READ
from keeper.engine.inputs import INPUT_LOGS, InputLog
from keeper.gamekit.context import AnyContext
from keeper.gamekit.state import Session
from keeper.store.history import Entry, Paused, Stamp


class Before(NamedTuple):
    """How things stood as a command began."""

    entry: Entry
    session: Session | None
    mission: int | None
    place: str | None

    @classmethod
    def of(cls, context: AnyContext, entry: Entry) -> Self:
        game, state = context.game, context.state
        return cls(entry, context.journal.session, game.mission(state), game.place(state))


def save(
    transaction: Transaction,
    context: AnyContext,
    before: Before,
    entry_id: int,
    line: str,
    pause: Paused | None,
    shown: int | None = None,
    first: Entry | None = None,
) -> None:
    """Write a command's entry, state, facts and documents.

    `shown` is how many facts were saved before the last question, if there was one.
    `first` is the entry that this one plays again, if any.
    """
    history, stamp = transaction.history, _stamp(context, before)
    origin = transaction.origin_of(first.id) if first else entry_id
    if first and first.id != entry_id:
        stamp = stamp._replace(time=first.time)
    if context.inputs or origin != entry_id:
        context.documents.put(
            INPUT_LOGS, str(entry_id), InputLog(origin=origin, given=context.inputs)
        )
    if context.disk.read.contents and (first or context.disk.is_fresh):
        context.documents.put(FILES_READ, str(entry_id), context.disk.read)
    transaction.save_menu(context.menu)
    if (place := context.game.place(context.state)) != before.place:
        context.journal.place = place
        # An episode belongs where it was played, even if it ended in a move elsewhere.
        if all(fact.kind != context.game.teller.episode[1] for fact in context.facts):
            stamp = stamp._replace(place=place)
    state, state_id = state_text(context.state, context.journal), before.entry.state_id
    if state != history.state(state_id):
        state_id = history.add_state(state, after=state_id)
    if shown is None:
        history.add(entry_id, line, stamp, state_id)
    if shown is not None or pause:
        history.advance(entry_id, stamp, state_id, pause)
    session = context.journal.session
    if session and session.backdated and before.session and before.session.adoptable:
        history.redate(session.number, stamp.day)  # the party was made before the date was given
    if pause is None:
        history.drop_undone()
    history.add_facts(entry_id, context.facts[shown or 0 :])
    context.documents.save(entry_id)


def _stamp(context: AnyContext, before: Before) -> Stamp:
    """Make an entry's stamp. The command that ends a session or a mission still belongs to it."""
    session = context.journal.session or before.session
    return Stamp(
        time=now().time,
        day=session.opened if session and session.backdated else context.today,
        session=session.number if session else None,
        mission=context.game.mission(context.state) or before.mission,
        place=context.journal.place,
    )
