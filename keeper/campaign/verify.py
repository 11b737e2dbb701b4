"""Whether a campaign file is whole, and agrees with itself."""

import sqlite3

from keeper.campaign.transaction import Transaction, collections_of, kinds_of, read_state
from keeper.engine.errors import KeeperError, TooNew
from keeper.rulebook import saved as saved_rules
from keeper.store import copies, versions
from keeper.store.documents import Records
from keeper.store.history import Paused, states

_UNREADABLE = (*versions.UNREADABLE, sqlite3.OperationalError, KeeperError)


def problems(transaction: Transaction) -> list[str]:
    if found := copies.unreadable_parts(transaction.connection):
        return found
    if transaction.logbook.value("SELECT status FROM entries WHERE id = 0") != "live":
        return ["The first entry is missing"]
    game, run = transaction.game, transaction.connection.execute
    kinds, models = kinds_of(game), dict(collections_of(game))
    what, records = "The facts", Records(transaction.connection)
    try:
        for event in transaction.logbook.events(undone=True):
            what = f"Fact {event.id}, or the next,"
            kinds.read(event).notation(event)
        bodies = states(transaction.connection)
        for id, body in run("SELECT id, body FROM states"):
            what = f"Saved position {id}"
            read_state(game, bodies.text(body))
        for id, kind, data in run("SELECT id, kind, data FROM records WHERE data IS NOT NULL"):
            what = f"Document {id} ({kind})"
            whole = records.whole(data)
            if kind == saved_rules.KIND:
                saved_rules.completed(game, whole, whole)
            elif kind in models:
                versions.loaded(models[kind], whole)
        for id, pause in run("SELECT id, pause FROM entries WHERE pause IS NOT NULL"):
            what = f"The question of entry {id}"
            versions.loaded(Paused, pause)
        what, context = "The present position", transaction.look()
        game.view(context.state, context.rules)
        return game.teller.audit(context.logbook, context)
    except TooNew:
        raise
    except _UNREADABLE:
        return [f"{what} cannot be read"]
