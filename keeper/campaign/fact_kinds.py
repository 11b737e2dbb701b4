"""Which kinds of fact, and which collections of documents, a campaign has."""

from functools import cache
from typing import Any

from keeper.engine.disk import FILES_READ
from keeper.engine.documents import Collection
from keeper.engine.facts import FactKinds
from keeper.engine.inputs import FIXES, INPUT_LOGS
from keeper.engine.random_tables import OWN_TABLES
from keeper.gamekit.game import Game
from keeper.journal import facts as journal_facts
from keeper.journal import trackers
from keeper.rulebook import facts as rulebook_facts


@cache
def kinds_of(game: Game[Any, Any]) -> FactKinds:
    return FactKinds([journal_facts, rulebook_facts, *game.teller.facts])


def collections_of(game: Game[Any, Any]) -> list[Collection[Any]]:
    """List all but the rules, which `rulebook.saved` reads."""
    return [
        OWN_TABLES,
        INPUT_LOGS,
        FILES_READ,
        FIXES,
        *trackers.COLLECTIONS.values(),
        *game.teller.collections,
    ]
