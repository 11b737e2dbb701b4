"""Passes a page's lines to the campaign. The only files within their reach are their own."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from keeper.campaign import catalog
from keeper.campaign.completion import Offer
from keeper.campaign.lines import report_bug
from keeper.campaign.result import FullResult
from keeper.campaign.runner import Runner
from keeper.campaign.snapshot import Overview
from keeper.engine.content import shipped
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Fact
from keeper.engine.files import write_bytes
from keeper.engine.paths import confined_to, path_of
from keeper.engine.view import Block, Text, aside
from keeper.gamekit.context import AnyContext
from keeper.store import backups

MOST_FACTS = 80
"""How much of the log a page shows."""

_LINES_TO_A_BACKUP = 20
_AN_HOUR = 60 * 60


@dataclass
class Outcome:
    refusal: str = ""
    reply: Sequence[Block] = ()  # What the line showed, beside its facts.
    warnings: Sequence[str] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)  # What the line wrote, by name.
    data: dict[str, Any] = field(default_factory=dict)

    @property
    def undone_notes(self) -> list[int]:
        """The notes that an undo has set aside, which can be brought back."""
        return list(self.data.get("notes", [])) if "lines" in self.data else []


@contextmanager
def _in_an_empty_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="keeper-web-") as name, confined_to(Path(name)):
        yield Path(name)


class Player:
    """All the pages share one, and so one campaign."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.told: Mapping[int, Fact] = {}
        """The newest facts that were played here. The file keeps only their sentences."""
        self._played = 0  # Lines since it last looked whether a backup was due.
        self._looked: float | None = None

    def send(self, line: str, chosen_in: str, upload: tuple[str, bytes] | None = None) -> Outcome:
        with _in_an_empty_folder() as folder:
            try:
                if upload:
                    write_bytes(path_of(upload[0]), [upload[1]])
                given = set(folder.iterdir())
                result = self._run(line, chosen_in)
            except KeeperError as error:
                return Outcome(_refusal(str(error), str(folder), upload is not None))
            except Exception:
                return Outcome(report_bug(line))
            files = {path.name: path.read_bytes() for path in set(folder.iterdir()) - given}
        reply = [_without_folder(block, str(folder)) for block in result.reply]
        if self.runner.workspace.finished:
            self.runner.workspace.finished = False
            reply = [aside("All is saved, so just close the page. Ctrl-C stops keeper web.")]
        warnings = [text.replace(f"{folder}{os.sep}", "") for text in result.warnings]
        return Outcome("", reply, warnings, files, result.data)

    def play_script(self, name: str, chosen_in: str) -> Outcome:
        """Play one of the examples, such as the ready-made party."""
        text = (shipped("examples") / f"{name}.txt").read_text(encoding="utf-8")
        for line in text.splitlines():
            if line and not line.startswith("#"):
                if (outcome := self.send(line, chosen_in)).refusal:
                    return outcome
                chosen_in = self.runner.state_id()
        return Outcome()

    def overview(self) -> Overview:
        with _in_an_empty_folder():  # so that any advice is a line that a page can send
            return self.runner.overview(MOST_FACTS)

    @contextmanager
    def looking(self) -> Iterator[AnyContext | None]:
        """Give the campaign as it stands, or None if there is none that can be read."""
        with ExitStack() as stack:
            context = None
            with suppress(KeeperError):
                context = stack.enter_context(self.runner.looking())
            yield context

    def offers(self, line: str) -> list[Offer]:
        with _in_an_empty_folder():
            try:
                return self.runner.completions(line)
            except KeeperError:
                return []

    def back_up_now_and_then(self) -> None:
        """A page is never left as the prompt is, so look every so often whether a backup is due."""
        is_time = self._looked is None or time.monotonic() - self._looked > _AN_HOUR
        if self._played >= _LINES_TO_A_BACKUP and is_time:
            self.leave()
            self._looked = time.monotonic()

    def leave(self) -> None:
        """Make the automatic backup, if anything was played here and the last is over a day old."""
        file, played = self.runner.workspace.opened, self._played
        self._played, self._looked = 0, None
        if file and played and file.path.exists() and backups.is_overdue(file.path):
            file.notices += self.runner.back_up()

    def _run(self, line: str, chosen_in: str) -> FullResult:
        found = catalog.AT_HOME.lookup(line)
        if found and found.command.name in ("new", "switch"):
            self.leave()
        result = self.runner.run(line, chosen_in)
        self.told = dict([*self.told.items(), *result.told.items()][-MOST_FACTS:])
        self._played += bool(result.facts)
        return result


def _refusal(message: str, folder: str, has_upload: bool) -> str:
    if f"Cannot read {folder}" in message and not has_upload:
        message += " A page reads only a file that comes with the line: see Import in the logbook."
    return message.replace(folder + os.sep, "")


def _without_folder(block: Block, folder: str) -> Block:
    if isinstance(block, Text) and isinstance(block.line, str):
        return block._replace(line=block.line.replace(folder + os.sep, ""))
    return block
