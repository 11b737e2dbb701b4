"""An open campaign: its file, its game and its rules."""

import json
import os
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection

from keeper import games
from keeper.engine.content import default_rules
from keeper.engine.errors import KeeperError
from keeper.engine.model import Model
from keeper.journal.desk import AnyDesk, Desk, Setting
from keeper.journal.state import Journal
from keeper.store import lifecycle
from keeper.store.header import RECOVER
from keeper.store.history import NO_LIMIT, Entry, History, Stamp
from keeper.store.logbook import Logbook
from keeper.store.shelf import StoredShelf


def now() -> Stamp:
    moment = datetime.now().astimezone()
    return Stamp(moment.isoformat(timespec="seconds"), str(moment.date()))


def state_text(position: Model, journal: Journal) -> str:
    return f'{{"game":{position.model_dump_json()},"journal":{journal.model_dump_json()}}}'


class Book:
    def __init__(self, path: Path, shown_as: Path | None = None) -> None:
        self.path = path
        self.name = path.name.removesuffix(".keeper")
        self.database = lifecycle.opened(path, shown_as or path)
        try:
            with self.database.transaction() as connection:
                meta = History(connection).meta()
            self.seed = meta["seed"]
            self.game = games.named(meta["game"])
        except BaseException:
            self.database.close()
            raise
        self._rules: tuple[int | None, Any] = (None, None)

    @classmethod
    def create(cls, path: Path, game_name: str, seed: int | None) -> Self:
        game = games.named(game_name)
        rules = game.rules_type.checked(default_rules(game.name))
        seed = int.from_bytes(os.urandom(6), "big") if seed is None else seed
        with lifecycle.creating(path) as connection:
            history, shelf = History(connection), StoredShelf(connection)
            history.set_meta(game=game.name, seed=str(seed))
            state_id = history.add_state(state_text(game.begin(rules), Journal()))
            history.add(0, f"new game={game.name}", now(), state_id)
            shelf.put("rules", "rules", rules.document())
            shelf.save(0)
        return cls(path)

    def desk(self, connection: Connection, after: Entry, entry_id: int = NO_LIMIT) -> AnyDesk:
        """Lay out the campaign as it stood after one entry, for another to be played."""
        shelf = StoredShelf(connection, before=entry_id)
        try:
            version = shelf.version("rules", "rules")
            if version is None or version != self._rules[0]:
                rules = self.game.rules_type.model_validate(shelf.get("rules", "rules"))
                self._rules = version, rules
            saved = json.loads(after.state)
            position = self.game.state_type.model_validate(saved["game"])
            journal = Journal.model_validate(saved["journal"])
        except (ValueError, KeyError, TypeError) as error:
            raise KeeperError(f"The saved position in {self.path} is damaged. {RECOVER}") from error
        setting = Setting(self.game, self.name, self.path, journal, Logbook(connection), now().day)
        # Each entry has its own stream of dice, so a command typed again after undo rolls afresh.
        return Desk(position, self._rules[1], f"{self.seed}:{entry_id}", shelf, setting)
