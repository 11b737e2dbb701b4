"""Which commands a campaign has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from keeper.campaign import backup, campaigns, fix, help, renaming, undo
from keeper.campaign.workspace import HomeCommand
from keeper.engine.commands import Command, PlayCommand, Registry, declared_in
from keeper.gamekit import bots
from keeper.gamekit.game import Game
from keeper.journal import (
    basics,
    exports,
    notes,
    oracle,
    place_commands,
    random_tables,
    recap,
    searching,
    sessions,
    sql,
    stats,
    tracker_commands,
)
from keeper.rulebook import commands as house_rules

SHARED: Mapping[str, Sequence[Command]] = {
    "Any time": declared_in(basics, undo, fix),
    "Bot": declared_in(bots),
    "Story": [*declared_in(notes, sessions, place_commands), *tracker_commands.COMMANDS],
    "Oracle": declared_in(oracle, random_tables),
    "Logbook": declared_in(recap, searching, stats, sql),
    "Campaign": declared_in(house_rules, exports, backup, campaigns, renaming, help),
}

AT_HOME = Registry(
    {"": [each for group in SHARED.values() for each in group if isinstance(each, HomeCommand)]}
)
"""The commands that need no campaign, and so never wait on one that cannot be opened."""


AT_A_GLANCE = Registry({"": [basics.status]})
"""The commands that can be run without loading a game's own."""


@cache
def registry_of(game: Game[Any, Any]) -> Registry:
    groups = {title: [*map(_with_board, commands)] for title, commands in game.commands.items()}
    for title, commands in SHARED.items():
        groups.setdefault(title, []).extend(commands)
    groups["Any time"].append(basics.set_command(game.preferences))
    order = [*(title for title in groups if title not in SHARED), *SHARED]
    return Registry({title: groups[title] for title in order})


def _with_board(command: Command) -> Command:
    return replace(command, shows_board=True) if isinstance(command, PlayCommand) else command
