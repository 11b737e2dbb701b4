"""Which campaign is open, and the commands that work with or without one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Unpack

from keeper import games
from keeper.campaign import home
from keeper.campaign.file import CampaignFile
from keeper.engine.commands import Command, Declared, Registry, Reply
from keeper.engine.errors import KeeperError
from keeper.gamekit.game import Game


class Workspace:
    """Follows the player from campaign to campaign. The file is opened when first needed."""

    def __init__(
        self, chosen: CampaignFile | str | None, registry_of: Callable[[Game[Any, Any]], Registry]
    ) -> None:
        self.opened = chosen if isinstance(chosen, CampaignFile) else None
        self.finished = False
        self.on_wait: Callable[[str], None] | None = None
        self._name = chosen if isinstance(chosen, str) else None
        self._registry_of = registry_of

    @property
    def path(self) -> Path | None:
        if self.opened:
            return self.opened.path
        return home.find(self._name) if self._name else home.current()

    def chosen_path(self) -> Path:
        if (path := self.path) is None:
            how = "switch NAME" if home.campaigns() else "new NAME"
            raise KeeperError(f"No campaign is open. Begin with: {how}")
        return path

    @property
    def file(self) -> CampaignFile:
        if self.opened is None:
            self.opened = CampaignFile(self.chosen_path(), on_wait=self.on_wait)
        self.opened.database.on_wait = self.on_wait
        return self.opened

    @property
    def game(self) -> Game[Any, Any]:
        """The first game, while no campaign can be opened, so that `help` works."""
        try:
            return self.file.game
        except KeeperError:
            return games.named(games.NAMES[0])

    @property
    def registry(self) -> Registry:
        return self._registry_of(self.game)

    def enter(self, file: CampaignFile) -> None:
        self.close()
        self.opened = file

    def close(self) -> None:
        if self.opened:
            self.opened.close()


class HomeCommand(Command):
    """A command that is handed the `Workspace`, and works outside any transaction."""


def home_command(
    name: str, **declared: Unpack[Declared]
) -> Callable[[Callable[..., Reply]], HomeCommand]:
    return lambda handler: HomeCommand(name=name, handler=handler, **declared)
