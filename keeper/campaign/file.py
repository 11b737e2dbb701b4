"""An open campaign file, which may be replaced or deleted between one line and the next."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from keeper import games
from keeper.campaign import home
from keeper.campaign.transaction import Transaction, now, state_text
from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import peek
from keeper.gamekit.state import Journal
from keeper.rulebook import saved as saved_rules
from keeper.store import backups, copies, header, lifecycle
from keeper.store.database import Database
from keeper.store.documents import StoredDocuments
from keeper.store.history import Bookmark, History
from keeper.store.logbook import Logbook


class CampaignFile:
    def __init__(
        self, path: Path, shown_as: Path | None = None, on_wait: Callable[[str], None] | None = None
    ) -> None:
        """Open it. `shown_as` is the file that a draft is being restored from."""
        self.path = path
        self.name = path.name.removesuffix(home.ENDING)
        self.database = Database(path.absolute(), shown_as and shown_as.absolute(), stay_open=True)
        self.database.on_wait = on_wait
        self.notices: list[str] = []
        """What has happened to the file, for the player to be told with the next result."""
        self._is_draft = shown_as is not None
        self._closed = False
        self._bookmark: Bookmark | None = None
        self._handle: sqlite3.Connection | None = None
        """Never read, unless the file loses its name: this is then the only way to its lines."""
        self._identity: os.stat_result | None = None
        self._rescued: Path | None = None
        try:
            with self.transaction() as transaction:
                self.game = transaction.game
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(
        cls, path: Path, game_name: str, seed: int | None, switched_on: Sequence[str] = ()
    ) -> Self:
        game = games.named(game_name)
        rules = saved_rules.installed(game)
        seed = int.from_bytes(os.urandom(6), "big") if seed is None else seed
        with lifecycle.creating(path) as connection:
            history, documents = History(connection), StoredDocuments(connection)
            history.set_meta(game=game.name, seed=str(seed))
            state_id = history.add_state(state_text(game.begin(rules), Journal()))
            history.add(0, f"new game={game.name}", now(), state_id)
            switched = rules.model_copy(update=dict.fromkeys(switched_on, True))
            saved_rules.write(game, documents, switched, rules if switched_on else None)
            documents.save(0)
        return cls(path)

    def close(self) -> None:
        self._closed = True
        self.database.close()
        self._let_go()

    @contextmanager
    def advised(self) -> Iterator[None]:
        """Add the way back from a backup to any report of damage."""
        try:
            yield
        except Damaged as error:
            if self._is_draft:
                raise
            raise KeeperError(f"{error} {home.way_back(self.path)}") from error

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Transaction]:
        if self._closed:
            raise KeeperError("The campaign is closed.")
        with self.advised():
            if not self.database.can_reuse(write):
                self._follow_the_name()
            while True:
                with self.database.transaction(write=write) as connection:
                    if lifecycle.is_current(connection, self.database.shown_as):
                        transaction = Transaction(connection, self.database.path)
                        self._notice_another_history(transaction)
                        yield transaction
                        bookmark = transaction.history.bookmark()
                        break
                lifecycle.upgrade(self.database)
                self._tell_of_repairs()
        self._bookmark = bookmark

    def _tell_of_repairs(self) -> None:
        with self.database.transaction() as connection:
            self.notices += Logbook(connection).column("SELECT text FROM log WHERE kind = 'repair'")

    def _notice_another_history(self, transaction: Transaction) -> None:
        self.game = transaction.game
        if self._bookmark and not transaction.history.has(self._bookmark):
            self._bookmark = None
            self.notices.append(
                f"Another copy was put in the place of {self.path.name}, without your last lines. "
                "Play goes on from that copy."
            )

    def _follow_the_name(self) -> None:
        """Play whatever file has the name now, and save the one that had it before."""
        path = self.database.path
        if self._handle and not os.path.exists(path):
            raise KeeperError(
                f"{self.path} is gone, so nothing more can be saved. {self._rescue()}"
            )
        header.check(path)
        with suppress(OSError, sqlite3.Error):  # the transaction will say what is wrong
            identity = path.stat()
            if self._identity and os.path.samestat(identity, self._identity):
                return
            if self._handle and not self._rescued:
                self._keep_replaced()
            self._let_go()
            self._handle, self._identity, self._rescued = peek(path), identity, None

    def _rescue(self) -> str:
        try:
            self._rescued = self._rescued or self._save_handle("rescued")
        except KeeperError:
            return home.way_back(self.path)
        return f"All that it held is rescued. Bring it back with: {home.restoring(self._rescued)}"

    def _keep_replaced(self) -> None:
        with suppress(KeeperError):
            saved = self._save_handle("replaced")
            if copies.holds_all(self.database.path, saved):
                saved.unlink()
            else:
                self.notices.append(f"The campaign's file was replaced. The old one is {saved}")

    def _save_handle(self, label: str) -> Path:
        assert self._handle is not None
        beside = self.database.path
        if not beside.parent.is_dir():  # the drive may have been taken out
            beside = home.folder() / beside.name
        saved = backups.free_name(beside, label)
        with copies.new_database(saved) as draft:
            copies.copy(self._handle, draft, saved)
            if copies.problems(draft):
                raise KeeperError("It cannot be read.")
        return saved

    def _let_go(self) -> None:
        if self._handle:
            self._handle.close()
        self._handle = None
