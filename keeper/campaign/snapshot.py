"""The position at a glance, as every front end shows it between lines."""

import zlib
from typing import Any, NamedTuple

from keeper.campaign.transaction import Transaction
from keeper.engine.facts import Event, Question
from keeper.engine.inputs import INPUT_LOGS
from keeper.engine.moves import Move, Step
from keeper.engine.view import Block, Card, Line, Map
from keeper.gamekit.context import AnyContext
from keeper.gamekit.game import Game
from keeper.gamekit.listing import as_it_was_shown

_LINES = "SELECT id, line FROM entries WHERE id >= :first AND +status = 'live'"


class Snapshot(NamedTuple):
    label: str  # What stands before the cursor.
    toolbar: list[Line]
    question: Question | None


class Overview(NamedTuple):
    """A snapshot, with all else that a page shows. The prompt does not pay for it."""

    snapshot: Snapshot
    state_id: str
    name: str
    game: Game[Any, Any]
    position: list[Block]
    moves: list[Move]
    map: Map | None
    rolls_own_dice: bool
    log: list[Event]
    lines: dict[int, str]  # What was typed, for each entry in the log.
    views: dict[int, list[Block]]  # For the facts in it that need more than their sentence.
    cards: list[Card]
    situations: set[str]
    has_answers: bool  # Whether `back` has one to take back.
    can_redo: bool
    step: Step | None
    """A small game's table and what can be tapped, which stand for its position and moves."""


def snapshot_of(context: AnyContext) -> Snapshot:
    game = context.game
    label = game.prompt(context.state) or context.journal.place or context.name
    return Snapshot(label, game.toolbar(context.state, context.rules), context.question)


def state_id_of(transaction: Transaction) -> str:
    """Make an id that changes with each line, answer, undo and redo, and with the campaign."""
    newest = transaction.history.newest()
    answered = len(newest.pause.tape) if newest.pause else "done"
    state = transaction.history.state(newest.state_id)
    whose = ascii((transaction.path, transaction.history.bookmark(), state, transaction.menu))
    return f"{newest.id}-{answered}-{zlib.crc32(whose.encode()):08x}"


def situations_of(context: AnyContext) -> set[str]:
    """Name the game's own situations, and those of a campaign that has not begun."""
    game, journal = context.game, context.journal
    found = set(game.guide.situations(context.state))
    if not game.players(context.state):
        found.add("nobody")
    if journal.sessions <= 1 and (
        journal.session.adoptable if journal.session else not journal.sessions
    ):
        found.add("unplayed")
    return found


def overview_of(transaction: Transaction, most_facts: int) -> Overview:
    context = transaction.look()
    game, is_asking = context.game, context.question is not None
    log = as_it_was_shown(context, context.logbook.events(last=most_facts))
    typed = context.logbook.rows(_LINES, first=min(event.entry for event in log)) if log else []
    step = game.guide.first_step(context, is_asking)
    inputs = transaction.entry_document(INPUT_LOGS, transaction.history.newest().id)
    return Overview(
        snapshot=snapshot_of(context),
        state_id=state_id_of(transaction),
        name=context.name,
        game=game,
        position=[] if step else game.view(context.state, context.rules),
        moves=[] if is_asking or step else game.guide.moves(context),
        map=game.guide.present_map(context),
        rolls_own_dice=context.preferences.get("dice") == "manual",
        log=log,
        lines={row["id"]: row["line"] for row in typed},
        views=game.guide.views_of(context, log),
        cards=game.cards(context.state, context.rules),
        situations=situations_of(context),
        has_answers=any(each.source == "asked" for each in (inputs.given if inputs else ())),
        can_redo=bool(transaction.history.steps("undone", 1)),
        step=step,
    )
