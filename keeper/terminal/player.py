"""Passes a player's lines to the campaign, and shows what comes back, whatever it is."""

import traceback
from datetime import datetime

from keeper import __version__
from keeper.campaign import home
from keeper.campaign.lines import keep_refused
from keeper.campaign.runner import Runner
from keeper.engine.errors import KeeperError
from keeper.engine.files import made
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


def report_bug(line: str) -> str:
    """Log the exception being handled, and say where."""
    sorry = "That ran into a bug in keeper, and nothing has changed."
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} keeper {__version__}: {line[:500]!r}"
    try:
        path = made(home.folder()) / "errors.log"
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{entry}\n{traceback.format_exc()}\n")
    except (OSError, KeeperError):
        return f"{sorry} The details could not be written to {home.folder()}."
    return f"{sorry} The details are in {path}"
