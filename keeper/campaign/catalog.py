"""Which commands a campaign has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from keeper.campaign import backup, campaigns, help, mending, undo
from keeper.campaign.workspace import HomeCommand
from keeper.engine.commands import Command, PlayCommand, Registry, declared_in
from keeper.gamekit import bots
from keeper.gamekit.game import Addition, Game
from keeper.journal import (
    basics,
    exports,
    log,
    notes,
    oracle,
    places,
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
    "Any time": declared_in(basics, undo, mending),
    "Bot": declared_in(bots),
    "Story": [*declared_in(notes, sessions, places), *tracker_commands.COMMANDS],
    "Oracle": declared_in(oracle, random_tables),
    "Logbook": declared_in(log, recap, searching, stats, sql),
    "Campaign": declared_in(house_rules, exports, backup, campaigns, help),
}


@cache
def registry_of(game: Game[Any, Any]) -> Registry:
    preferences = {**game.preferences, **game.idle_preferences}
    choosing = game.additions.get("set", Addition())
    options = {name: tuple(choices) for name, choices in preferences.items()}
    additions = {**game.additions, "set": choosing._replace(options=options)}
    groups = {title: [*map(_own, commands)] for title, commands in game.commands.items()}
    for title, commands in SHARED.items():
        shared = (_added_to(each, additions.get(each.name, Addition())) for each in commands)
        groups.setdefault(title, []).extend(shared)
    return Registry(groups)


def _own(command: Command) -> Command:
    return replace(command, shows_board=True) if isinstance(command, PlayCommand) else command


def _added_to(command: Command, addition: Addition) -> Command:
    return replace(
        command,
        usage=f"{command.usage} {addition.usage}".strip(),
        about=f"{command.about.strip()}\n\n{addition.about}".strip(),
        options={**command.options, **addition.options},
        examples=[*command.examples, *addition.examples],
    )


AT_HOME = Registry(
    {"": [each for group in SHARED.values() for each in group if isinstance(each, HomeCommand)]}
)
"""The commands that need no campaign, and so never wait on one that cannot be opened."""
