"""The logbook's buttons, from the params of the campaign's commands."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from keeper.engine.commands import Command, Registry, only_reads
from keeper.engine.params import REQUIRED, File

_ON_THE_PAGE = ("status", "moves", "hint", "look", "party")
_FOR_TYPING = ("odds", "odds options", "simulate")
"""These can be slow."""

_HANDY = ("hint", "odds", "auto", "look", "fight", "add", "start", "ask", "roll", "redo", "help")


def lists(registry: Registry) -> list[Command]:
    """List the commands that only read, and that need no more words."""
    return [
        each
        for each in sorted(registry.commands, key=lambda each: each.name)
        if only_reads(each)
        and all(param.default is not REQUIRED for param in each.leaves)
        and each.name not in (*_ON_THE_PAGE, *_FOR_TYPING)
    ]


def _files(registry: Registry) -> Iterator[tuple[Command, File]]:
    for each in registry.commands:
        yield from ((each, param) for param in each.params if isinstance(param, File))


def exports(registry: Registry, campaign: str) -> dict[str, str]:
    """Name the file to ask each exporting command for."""
    files = {}
    for each, param in _files(registry):
        if param.writes:
            path = PurePath(param.writes)
            name = campaign if path.stem == "campaign" else f"{campaign} {path.stem}"
            files[each.name] = re.sub(r"[\\:]", " ", name) + path.suffix
    return files


def imports(registry: Registry) -> list[Command]:
    return [each for each, param in _files(registry) if not param.writes]


def handy(registry: Registry) -> list[str]:
    """List what an empty command line offers."""
    return [verb for verb in _HANDY if verb in registry.verbs]
