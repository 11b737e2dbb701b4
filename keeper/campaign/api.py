"""The Python interface."""

import os
from pathlib import Path
from typing import Self

from keeper.campaign.file import CampaignFile
from keeper.campaign.result import Result
from keeper.campaign.runner import Runner
from keeper.engine.errors import KeeperError
from keeper.engine.paths import path_of


class Campaign:
    """An open campaign file. Get one from `create` or `open`, and close it when done.

    Threads may share one. Their lines are run one at a time.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    @classmethod
    def create(
        cls, path: str | os.PathLike[str], game: str = "keep", seed: int | None = None
    ) -> Self:
        """Make an empty campaign. An existing file is never overwritten."""
        if seed is not None and not isinstance(seed, int):
            raise KeeperError("The seed must be a whole number.")
        return cls(Runner(CampaignFile.create(path_of(path), game, seed)))

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        return cls(Runner(CampaignFile(path_of(path))))

    @property
    def path(self) -> Path:
        return self._runner.workspace.file.path

    def run(self, line: str) -> Result:
        """Run what you would type at the prompt. A refusal raises KeeperError."""
        return self._runner.run(line)

    def close(self) -> None:
        self._runner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
