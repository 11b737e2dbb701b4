"""What a command is handed: a Play, with the journal and the logbook within reach."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from keeper.engine.facts import Question
from keeper.engine.game import Game, R, S
from keeper.engine.play import Play
from keeper.engine.shelf import Shelf
from keeper.journal.state import Journal
from keeper.store.logbook import Logbook


@dataclass
class Setting(Generic[S, R]):
    game: Game[S, R]
    name: str
    path: Path
    journal: Journal
    logbook: Logbook
    today: str


class Desk(Play[S, R]):
    def __init__(self, state: S, rules: R, seed: str, shelf: Shelf, setting: Setting[S, R]) -> None:
        super().__init__(state, rules, seed, shelf, setting.journal.preferences)
        self.game = setting.game
        self.name = setting.name
        self.path = setting.path
        self.journal = setting.journal
        self.logbook = setting.logbook
        self.today = setting.today
        self.question: Question | None = None
        """The open question, for commands that only read."""


AnyDesk = Desk[Any, Any]
