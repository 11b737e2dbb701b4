"""What a command is handed: a Play, with the journal and the logbook within reach."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple

from keeper.engine.disk import Disk
from keeper.engine.facts import FactKinds, Question
from keeper.engine.play import Play
from keeper.gamekit.game import Game, R, S
from keeper.gamekit.state import Journal
from keeper.store.documents import StoredDocuments
from keeper.store.logbook import Logbook


class Setting(NamedTuple, Generic[S, R]):
    game: Game[S, R]
    kinds: Callable[[], FactKinds]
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
        self.game, self._kinds, self.path, self.journal, self.logbook, self.today = setting
        self.name = self.path.name.removesuffix(".keeper")
        self.question: Question | None = None
        """The open question, for commands that only read."""
        self.disk = Disk()
        self.old_numbers: dict[str, list[int]] = {}
        """By kind of fact, while the command is played again by `fix`."""

    @property
    def kinds(self) -> FactKinds:
        return self._kinds()

    def is_command(self, line: str) -> bool:
        """Tell whether a line begins as the game's own do, in lower case and with no period."""
        commands = (each for group in self.game.commands.values() for each in group)
        verbs = (name for each in commands for name in (each.name, *each.aliases))
        first = line.split()[:1]
        return not line.rstrip().endswith(".") and any(first == verb.split()[:1] for verb in verbs)

    def next_number(self, kind: str) -> int:
        """Give a number that no fact of this kind has had, or this command's old one."""
        if old := self.old_numbers.get(kind):
            return old.pop(0)
        return self.logbook.next_number(kind)


AnyContext = Context[Any, Any]
