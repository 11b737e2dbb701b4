"""Passes a page's lines to the campaign. The only files within their reach are their own."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from keeper import games
from keeper.campaign.completion import Offer
from keeper.campaign.lines import report_bug
from keeper.campaign.result import FullResult
from keeper.campaign.runner import Runner
from keeper.engine.content import shipped
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Fact
from keeper.engine.files import write_bytes
from keeper.engine.paths import confined_to, path_of
from keeper.engine.view import Block, Text, aside
from keeper.engine.words import quote

MOST_FACTS = 80
"""How much of the log a page shows."""


@dataclass
class Outcome:
    refusal: str = ""
    reply: Sequence[Block] = ()  # What the line showed, beside its facts.
    warnings: Sequence[str] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)  # What the line wrote, by name.


class Player:
    """All the pages share one, and so one campaign."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.told: Mapping[int, Fact] = {}
        """The newest facts that were played here. The file keeps only their sentences."""

    def send(self, line: str, chosen_in: str, upload: tuple[str, bytes] | None = None) -> Outcome:
        with TemporaryDirectory(prefix="keeper-web-") as name, confined_to(Path(name)):
            try:
                if upload:
                    write_bytes(path_of(upload[0]), [upload[1]])
                given = set(Path(name).iterdir())
                result = self._run(line, chosen_in)
            except KeeperError as error:
                return Outcome(_refusal(str(error), name, upload is not None))
            except Exception:
                return Outcome(report_bug(line))
            files = {path.name: path.read_bytes() for path in set(Path(name).iterdir()) - given}
        reply = [_without_folder(block, name) for block in result.reply]
        if self.runner.workspace.finished:
            self.runner.workspace.finished = False
            reply = [aside("All is saved, so just close the page. Ctrl-C stops keeper web.")]
        warnings = [text.replace(name + os.sep, "") for text in result.warnings]
        return Outcome("", reply, warnings, files)

    def begin(self, name: str, game: str, party: str, extras: bool) -> Outcome:
        """Make a campaign, as the first run at the prompt does."""
        lines = [f"new {quote(name, always=True)} game={quote(game)}"]
        if game == games.NAMES[0]:
            if extras:
                lines[0] += " extras=yes"
            if party != "own":
                script = shipped("examples") / "ready-party.txt"
                lines += script.read_text(encoding="utf-8").splitlines()
            if party == "world":
                lines.append("world new")
        outcome = self.send(lines[0], "")
        for line in lines[1:]:
            if not outcome.refusal:
                outcome = self.send(line, self.runner.state_id())
        return outcome if outcome.refusal else Outcome()

    def offers(self, line: str) -> list[Offer]:
        with TemporaryDirectory(prefix="keeper-web-") as name, confined_to(Path(name)):
            try:
                return self.runner.completions(line)
            except KeeperError:
                return []

    def _run(self, line: str, chosen_in: str) -> FullResult:
        result = self.runner.run(line, chosen_in)
        self.told = dict([*self.told.items(), *result.told.items()][-MOST_FACTS:])
        return result


def _refusal(message: str, folder: str, has_upload: bool) -> str:
    if f"Cannot read {folder}" in message and not has_upload:
        message += " A page reads only a file that comes with the line: see Import in the logbook."
    return message.replace(folder + os.sep, "")


def _without_folder(block: Block, folder: str) -> Block:
    if isinstance(block, Text) and isinstance(block.line, str):
        return block._replace(line=block.line.replace(folder + os.sep, ""))
    return block
