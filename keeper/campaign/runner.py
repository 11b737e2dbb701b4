"""One line in, one transaction, one Result out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import RLock

from keeper.campaign import catalog, completion, lines, phrasebook
from keeper.campaign.file import CampaignFile
from keeper.campaign.interpreter import Interpreter, Played
from keeper.campaign.resolving import resolve
from keeper.campaign.result import FullResult, Record, published
from keeper.campaign.snapshot import Overview, Snapshot, overview_of, snapshot_of, state_id_of
from keeper.campaign.transaction import Transaction
from keeper.campaign.workspace import Workspace
from keeper.engine.commands import only_reads
from keeper.engine.errors import Damaged, KeeperError, TooNew
from keeper.engine.trials import Progress
from keeper.engine.view import Block, Text, aside
from keeper.gamekit.context import AnyContext
from keeper.journal.facts import SessionEnded
from keeper.store import backups
from keeper.store.history import Paused


class Refused(KeeperError):
    """It is the line that was wrong, and not the file."""


class MovedOn(KeeperError):
    """The line was chosen in a state that the campaign is no longer in."""


class Runner:
    """One player's way into their campaigns. Threads that share it take turns."""

    def __init__(self, chosen: CampaignFile | str | None = None) -> None:
        self.workspace = Workspace(chosen, catalog.registry_of)
        self.has_played = False
        self.progress: Progress | None = None
        self._lock = RLock()
        self._seen: tuple[CampaignFile, int, int, str] | None = None
        """The last question that this player was shown."""

    def close(self) -> None:
        with self._lock:
            self.workspace.close()

    @contextmanager
    def looking(self) -> Iterator[AnyContext]:
        with self._lock, self.workspace.file.transaction() as transaction:
            yield transaction.look()

    def snapshot(self) -> Snapshot:
        """Give the position, with the open question, which the player is about to be shown."""
        with self._lock, self.workspace.file.transaction() as transaction:
            self._asking(transaction)
            return snapshot_of(transaction.look())

    def overview(self, most_facts: int) -> Overview:
        with self._lock, self.workspace.file.transaction() as transaction:
            self._asking(transaction)
            return overview_of(transaction, most_facts)

    def state_id(self) -> str:
        with self._lock, self.workspace.file.transaction() as transaction:
            return state_id_of(transaction)

    def completions(self, line: str) -> list[completion.Offer]:
        with self.looking() as context:
            return completion.offers(line, self.workspace.registry, context)

    def run(self, line: str, chosen_in: str | None = None) -> FullResult:
        """Run a line. With the id of the state that it was chosen in, it plays there or never."""
        with self._lock:
            try:
                return self._understood(lines.cleaned(line), chosen_in)
            except MovedOn:
                raise
            except KeeperError as error:
                if kept := lines.keep_refused(line):
                    raise KeeperError(f"{error}{kept}") from error
                raise

    def back_up(self) -> list[str]:
        """Make the automatic backup. A failure is only a warning, as the line is saved."""
        file = self.workspace.file
        try:
            with file.advised():
                backups.rotate(file.database)
        except KeeperError as error:
            return [f"The line is saved, but the automatic backup failed. {error}"]
        return []

    def _understood(self, line: str, chosen_in: str | None) -> FullResult:
        try:
            return self._run(line, chosen_in)
        except Refused as refusal:
            with self.workspace.file.transaction() as transaction:
                meant = phrasebook.meant(transaction, self.workspace.registry, line, refusal)
        result = self._run(meant, chosen_in)
        result.view = [aside(f"({meant})"), *result.view]
        return result

    def _run(self, line: str, chosen_in: str | None) -> FullResult:
        if not line or line.startswith("#"):
            return self._result(Played(), self._question())
        if found := catalog.AT_HOME.lookup(line):
            return self._result(Played(found.run(self.workspace)), self._question_if_readable())
        file = self.workspace.file
        is_a_glance = catalog.AT_A_GLANCE.lookup(line) is not None
        registry = catalog.AT_A_GLANCE if is_a_glance else self.workspace.registry
        found = registry.lookup(line)
        writes = not (found and only_reads(found.command))
        with file.transaction(write=writes) as transaction:
            if writes and chosen_in is not None and chosen_in != state_id_of(transaction):
                raise MovedOn("The game had moved on, so that was not played. Look, and try again.")
            if writes:
                self._check_seen(transaction)
            if not is_a_glance and registry is not self.workspace.registry:
                # Another game's file took its place.
                registry = self.workspace.registry
                found = registry.lookup(line)
            try:
                call = resolve(line, found, transaction, registry)
                played = Interpreter(transaction, registry, draws=chosen_in is None).run(call)
            except KeeperError as error:
                if isinstance(error, Damaged | TooNew):
                    raise
                raise Refused(str(error)) from None
            newest = transaction.history.newest()
            first_fact = transaction.history.last_fact() + 1 - len(played.facts)
        if played.facts:
            self.has_played = True
        if any(isinstance(fact.payload, SessionEnded) for fact in played.facts):
            played.warnings = [*played.warnings, *self.back_up()]
        if played.reply.later:
            played.reply = played.reply.later(self.progress)
        return self._result(played, self._shown(newest.id, newest.pause), first_fact)

    def _result(self, played: Played, question: Record | None, first_fact: int = 0) -> FullResult:
        view: list[Block] = []
        for fact in played.facts:
            view += [Text(fact.text, hang=2)] if fact.view is None else fact.view
        notices: list[str] = []
        if file := self.workspace.opened:
            notices, file.notices = file.notices, []
        facts = [published(fact) for fact in played.facts]
        warnings = [*notices, *played.warnings]
        told, reply = dict(enumerate(played.facts, first_fact)), played.reply
        view += [*reply.view, *reply.board]
        return FullResult(reply.data, facts, question, warnings, view, told, reply.view)

    def _question(self) -> Record | None:
        with self.workspace.file.transaction() as transaction:
            return self._asking(transaction)

    def _question_if_readable(self) -> Record | None:
        """Give the open question if it can be read, since `quit` and `help` must always work."""
        with suppress(KeeperError):
            return self._question() if self.workspace.opened else None
        return None

    def _check_seen(self, transaction: Transaction) -> None:
        """Refuse an answer to a question that another terminal has answered since it was shown."""
        seen, pause = self._seen, transaction.history.newest().pause
        if pause:
            self._asking(transaction)
            if seen and seen[0] is self.workspace.opened and seen != self._seen:
                raise KeeperError(f"That was answered in another terminal. Now: {pause.text}")

    def _asking(self, transaction: Transaction) -> Record | None:
        newest = transaction.history.newest()
        return self._shown(newest.id, newest.pause)

    def _shown(self, entry_id: int, pause: Paused | None) -> Record | None:
        if pause is None:
            self._seen = None
            return None
        self._seen = self.workspace.file, entry_id, len(pause.tape), pause.text
        return Record(text=pause.text, choices=list(pause.choices))
