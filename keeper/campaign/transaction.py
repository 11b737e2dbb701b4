"""A campaign inside one transaction, and the context in which a command is played."""

import json
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

from keeper import games
from keeper.engine.disk import FILES_READ
from keeper.engine.documents import Collection, D, Document
from keeper.engine.errors import Damaged
from keeper.engine.facts import FactKinds
from keeper.engine.inputs import FIXES, INPUT_LOGS
from keeper.engine.random_tables import OWN_TABLES
from keeper.gamekit.context import AnyContext, Context, Setting
from keeper.gamekit.game import Game
from keeper.gamekit.state import Journal
from keeper.journal import facts as journal_facts
from keeper.journal import places, trackers
from keeper.rulebook import facts as rulebook_facts
from keeper.rulebook import saved as saved_rules
from keeper.store import versions
from keeper.store.database import Connection
from keeper.store.documents import StoredDocuments
from keeper.store.history import NO_LIMIT, Entry, History, Stamp
from keeper.store.logbook import Logbook


def now() -> Stamp:
    moment = datetime.now().astimezone()
    return Stamp(moment.isoformat(timespec="seconds"), str(moment.date()))


def state_text(position: Document, journal: Journal) -> str:
    return f'{{"game":{versions.dumped(position)},"journal":{versions.dumped(journal)}}}'


def read_state(game: Game[Any, Any], text: str) -> tuple[Document, Journal]:
    try:
        saved = json.loads(text)
        position, journal = saved["game"], saved["journal"]
    except versions.UNREADABLE as error:
        raise Damaged("The campaign is damaged: a saved position is unreadable.") from error
    return versions.loaded(game.state_type, position), versions.loaded(Journal, journal)


class Transaction:
    def __init__(self, connection: Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self.history = History(connection)
        self.logbook = Logbook(connection)
        meta = self.history.meta()
        if not meta.keys() >= {"game", "seed"}:
            raise Damaged(f"{path} is damaged: it lacks its game or seed.")
        self.game = games.named(meta["game"])
        self._seed, self.menu = meta["seed"], meta.get("menu", "")

    def save_menu(self, menu: str) -> None:
        """Remember which submenu is open, beside the history and not in it."""
        if menu != self.menu:
            self.history.set_meta(menu=menu)
            self.menu = menu

    def context(
        self, after: Entry, entry_id: int = NO_LIMIT, today: str = "", origin: int | None = None
    ) -> AnyContext:
        """Lay out the campaign as it stood after one entry, for another to be played.

        `origin` is the entry whose dice it has, if it is one played again.
        """
        documents = StoredDocuments(self.connection, before=entry_id)
        rules = saved_rules.read(self.game, documents).rules
        position, journal = read_state(self.game, self.history.state(after.state_id))
        kinds, day = partial(kinds_of, self.game), today or now().day
        setting = Setting(self.game, kinds, self.path, journal, self.logbook, day)
        # Each entry has its own stream of dice, so a command typed again after undo rolls afresh.
        context = Context(position, rules, f"{self._seed}:{origin or entry_id}", documents, setting)
        context.menu = self.menu
        return context

    def entry_document(self, collection: Collection[D], entry_id: int) -> D | None:
        """Read a document that was saved under the number of an entry, even an undone one."""
        saved = StoredDocuments(self.connection).last_saved(collection.kind, str(entry_id))
        return versions.loaded(collection.model, saved) if saved else None

    def origin_of(self, entry_id: int) -> int:
        log = self.entry_document(INPUT_LOGS, entry_id)
        return log.origin if log else entry_id

    def look(self) -> AnyContext:
        """Lay out the campaign as it stands, part way through a paused command if there is one."""
        newest = self.history.newest()
        context = self.context(newest)
        if newest.pause:
            context.question = newest.pause.question
        return context


@cache
def kinds_of(game: Game[Any, Any]) -> FactKinds:
    return FactKinds([journal_facts, rulebook_facts, *game.teller.facts])


def collections_of(game: Game[Any, Any]) -> list[Collection[Any]]:
    """List all but the rules, which `rulebook.saved` reads."""
    own = [*trackers.COLLECTIONS.values(), *game.teller.collections]
    return [OWN_TABLES, INPUT_LOGS, FILES_READ, FIXES, places.LABELS, *own]
