"""Whether a campaign file is whole, and agrees with itself."""

from sqlalchemy.exc import OperationalError

from keeper.campaign.fact_kinds import collections_of, kinds_of
from keeper.campaign.transaction import Transaction, read_state
from keeper.engine.errors import KeeperError, TooNew
from keeper.rulebook import saved as saved_rules
from keeper.store import integrity, versions
from keeper.store.history import unpacked
from keeper.store.paused import Paused

_UNREADABLE = (*versions.UNREADABLE, OperationalError, KeeperError)


def problems(transaction: Transaction) -> list[str]:
    if found := integrity.problems(transaction.connection):
        return found
    if transaction.logbook.value("SELECT status FROM entries WHERE id = 0") != "live":
        return ["The first entry is missing"]
    game, run = transaction.game, transaction.connection.exec_driver_sql
    kinds, models = kinds_of(game), dict(collections_of(game))
    what = "The facts"
    try:
        for event in transaction.logbook.events(undone=True):
            what = f"Fact {event.id}, or the next,"
            kinds.read(event).notation(event)
        for id, body in run("SELECT id, body FROM states"):
            what = f"Saved position {id}"
            read_state(game, unpacked(body))
        for id, kind, data in run("SELECT id, kind, data FROM records WHERE data IS NOT NULL"):
            what = f"Document {id} ({kind})"
            if kind == saved_rules.KIND:
                saved_rules.completed(game, data, data)
            elif kind in models:
                versions.loaded(models[kind], data)
        for id, pause in run("SELECT id, pause FROM entries WHERE pause IS NOT NULL"):
            what = f"The question of entry {id}"
            versions.loaded(Paused, pause)
        what, context = "The present position", transaction.look()
        game.view(context.state, context.rules)
        return game.audit(context.logbook, context)
    except TooNew:
        raise
    except _UNREADABLE:
        return [f"{what} cannot be read"]
