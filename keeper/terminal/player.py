"""Passes a player's lines to the campaign, and shows what comes back, whatever it is."""

from keeper.campaign.bugs import report_bug
from keeper.campaign.lines import keep_refused
from keeper.campaign.runner import Runner
from keeper.engine.errors import KeeperError
from keeper.terminal.screen import Screen


class Player:
    def __init__(self, runner: Runner, screen: Screen) -> None:
        self.runner = runner
        self.screen = screen
        self.waiting = False
        runner.progress = screen.progress
        runner.workspace.on_wait = screen.notify

    def send(self, line: str, where: str = "") -> bool:
        """Whether the line was accepted."""
        try:
            result = self.runner.run(line)
        except KeeperError as error:
            self.screen.refuse(f"{where}{error}")
            return False
        except Exception:
            self.screen.refuse(f"{where}{report_bug(line)}{keep_refused(line)}")
            return False
        self.waiting = result.question is not None
        self.screen.show(result)
        return True
