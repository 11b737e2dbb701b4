"""Tells the prompt what a page, or another terminal, has played meanwhile."""

from collections.abc import Callable
from contextlib import suppress

from keeper.campaign.runner import Runner
from keeper.campaign.snapshot import state_id_of
from keeper.engine.errors import KeeperError
from keeper.engine.view import Block, Text, aside
from keeper.gamekit.events import as_it_was_shown

_MOST_TOLD = 20


class Elsewhere:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._state_id = ""
        self._last_fact = 0

    def caught_up(self) -> None:
        """The player has seen all that there is."""
        self._state_id = ""
        with suppress(KeeperError), self._runner.workspace.file.transaction() as transaction:
            self._state_id = state_id_of(transaction)
            self._last_fact = transaction.history.last_fact()

    def news(self) -> list[Block]:
        """Trouble with the file is left for the next line to report."""
        with suppress(KeeperError), self._runner.workspace.file.transaction() as transaction:
            if self._state_id in ("", state_id := state_id_of(transaction)):
                return []
            new = transaction.logbook.events("f.id > :seen", last=_MOST_TOLD, seen=self._last_fact)
            told = [Text(event.text, 2, 2) for event in as_it_was_shown(transaction.look(), new)]
            self._state_id, self._last_fact = state_id, transaction.history.last_fact()
            return [aside("In another window:" if told else "Changed in another window."), *told]
        return []

    def watcher(self) -> Callable[[], bool] | None:
        """Says whether the file has changed since now. It never waits for a lock."""
        file = self._runner.workspace.opened
        if file is None or not file.database.is_untouched():
            return None
        return lambda: not file.database.is_untouched()
