"""The list of games. Each is a package here with GAME in its `game.py`, loaded only when played."""

from importlib import import_module
from typing import Any

from keeper.engine.args import one_of
from keeper.gamekit.game import Game

NAMES = ("keep", "crawler", "radcrawl", "hexdungeon", "dive")


def named(name: str) -> Game[Any, Any]:
    game: Game[Any, Any] = import_module(f"{__name__}.{one_of(name, 'The game', NAMES)}.game").GAME
    return game
