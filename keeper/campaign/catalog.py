"""Which commands a campaign has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from keeper.campaign import help, library, safekeeping, steps
from keeper.engine.commands import Command, Registry, declared_in
from keeper.engine.game import Game
from keeper.journal import (
    advice,
    exports,
    house_rules,
    notes,
    oracle,
    past,
    random_tables,
    searching,
    sessions,
    sql,
    stats,
    table_side,
    threads,
)

SHARED: Mapping[str, Sequence[Command]] = {
    "Any time": declared_in(table_side, steps),
    "Bot": declared_in(advice),
    "Story": [*declared_in(notes, sessions), *threads.COMMANDS],
    "Oracle": declared_in(oracle, random_tables),
    "Logbook": declared_in(past, searching, stats, sql),
    "Campaign": declared_in(house_rules, exports, safekeeping, library, help),
}


@cache
def registry_of(game: Game[Any, Any]) -> Registry:
    groups = {title: list(commands) for title, commands in game.commands.items()}
    for title, commands in SHARED.items():
        groups.setdefault(title, []).extend(
            replace(each, options={**each.options, **game.more_options.get(each.name, {})})
            for each in commands
        )
    return Registry(groups)


AT_HOME = Registry({"": [c for group in SHARED.values() for c in group if c.role == "home"]})
"""The commands that need no campaign, and so never wait on one that cannot be opened."""
