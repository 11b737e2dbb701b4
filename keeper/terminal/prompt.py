"""The conversation at the prompt."""

import re
from collections.abc import Callable
from contextlib import suppress

from keeper.campaign import completion, lines
from keeper.campaign.file import CampaignFile
from keeper.campaign.lines import report_bug
from keeper.campaign.runner import Runner
from keeper.campaign.snapshot import state_id_of
from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.engine.view import Block, Line, Styled, Text, aside
from keeper.gamekit.listing import as_it_was_shown
from keeper.journal import notes
from keeper.store import backups
from keeper.terminal.keyboard import keyboard_for
from keeper.terminal.screen import Player, TextScreen, asked
from keeper.terminal.welcome import welcome

_MOST_TOLD = 20
_EDIT = re.compile(r"notes\s+edit\s+([0-9]{1,9})", re.I)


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


def converse(player: Player, screen: TextScreen, scratch: str = "") -> None:
    """`scratch` introduces a campaign that will not be kept."""
    screen.at_prompt = True
    _Prompt(player, screen).loop(scratch)


class _Prompt:
    def __init__(self, player: Player, screen: TextScreen) -> None:
        self.player = player
        self.runner = player.runner
        self.screen = screen
        self.keyboard = keyboard_for(self._offers, screen.color)
        self.elsewhere = Elsewhere(self.runner)

    def loop(self, scratch: str) -> None:
        with suppress(EOFError):
            if self.runner.workspace.path is None:
                welcome(self.player, self.screen, self.keyboard)
            elif self.player.send("recap"):
                self.screen.print([aside(scratch)] if scratch else [])
            while not self.runner.workspace.finished:
                # Ctrl-C clears the line, or stops a long command before it is saved.
                with suppress(KeyboardInterrupt):
                    self._take(self._read())
        if not scratch and (file := self.runner.workspace.opened):
            self._leave(file)

    def _leave(self, file: CampaignFile) -> None:
        try:
            self.runner.snapshot()  # refuses if the file has gone, or cannot be read
        except KeeperError as error:
            return self.screen.refuse(str(error))
        notices = list(file.notices)
        if self.runner.has_played and backups.is_overdue(file.path):
            notices += self.runner.back_up()
        return self.screen.print(map(aside, [*notices, f"{file.name} is saved."]))

    def _read(self) -> str:
        self.elsewhere.caught_up()
        typed = ""
        while not typed:
            prompt, toolbar = self._position()
            typed = self.keyboard.read(prompt, toolbar, self.elsewhere.watcher())
            self.screen.print(self.elsewhere.news())
        return typed

    def _position(self) -> tuple[Styled, list[Line]]:
        try:
            label, toolbar, question = self.runner.snapshot()
        except Exception as error:  # the prompt must live on, so that undo and switch can be typed
            if not isinstance(error, KeeperError):
                self.screen.refuse(report_bug("(the toolbar)"))
            return Styled("keeper> ", "strong"), []
        self.player.waiting = question is not None
        if question:
            return Styled(f"{asked(question.text, question.choices)} ", "notice"), toolbar
        return Styled(f"{shortened(label, 36)}> ", "strong"), toolbar

    def _take(self, typed: str) -> None:
        line = typed.strip()
        editing = _EDIT.fullmatch(line)
        if (editing or line.lower() in ("note", ">")) and not self.player.waiting:
            return self._edit(line, int(editing[1]) if editing else None)
        registry = self.runner.workspace.registry
        found = registry.lookup(line)
        is_prose = found and found.command.name in ("note", "notes edit", "sql")
        # Several pasted lines are several commands, unless they are one note or one stat block.
        for each in [line] if is_prose else lines.commands_in(line, registry):
            if each.strip() and (not self.player.send(each) or self.runner.workspace.finished):
                break
        return None

    def _edit(self, line: str, number: int | None) -> None:
        try:
            with self.runner.looking() as context:
                old = "" if number is None else notes.written(context, number)
        except KeeperError as error:
            return self.screen.refuse(str(error))
        text = self.keyboard.write(old).strip()
        while text and text != old and not self.player.send(f"{line} {text}"):
            text = self.keyboard.write(text).strip()  # refused, so it is offered again
        return None

    def _offers(self, line: str) -> list[completion.Offer]:
        try:
            return self.runner.completions(line)
        except Exception as error:
            if not isinstance(error, KeeperError):
                report_bug(f"(Tab after) {line}")
            return []
