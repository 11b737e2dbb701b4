"""What a command is handed: a Play, with the journal and the logbook within reach."""

from pathlib import Path
from typing import Any, Generic, NamedTuple

from keeper.engine.facts import FactKinds, Question
from keeper.engine.play import Play
from keeper.gamekit.game import Game, R, S
from keeper.gamekit.state import Journal
from keeper.store.documents import StoredDocuments
from keeper.store.logbook import Logbook


class Setting(NamedTuple, Generic[S, R]):
    game: Game[S, R]
    kinds: FactKinds
    path: Path
    journal: Journal
    logbook: Logbook
    today: str


class Context(Play[S, R]):
    documents: StoredDocuments

    def __init__(
        self, state: S, rules: R, seed: str, documents: StoredDocuments, setting: Setting[S, R]
    ) -> None:
        super().__init__(state, rules, seed, documents, setting.journal.preferences)
        self.game, self.kinds, self.path, self.journal, self.logbook, self.today = setting
        self.name = self.path.name.removesuffix(".keeper")
        self.question: Question | None = None
        """The open question, for commands that only read."""


AnyContext = Context[Any, Any]
