"""The logbook's buttons, from the declarations of the campaign's commands."""

import re
from pathlib import PurePath

from keeper.engine.commands import FILES, Command, PlayCommand, Registry

_ON_THE_PAGE = ("status", "moves", "hint", "look", "party")
_FOR_TYPING = ("odds", "odds options", "simulate")
"""These can be slow."""
_HANDY = ("hint", "odds", "auto", "look", "fight", "add", "start", "ask", "roll", "redo", "help")


def lists(registry: Registry) -> list[Command]:
    """The commands that only read, and that need no more words."""
    return [
        each
        for each in sorted(registry.commands, key=lambda each: each.name)
        if isinstance(each, PlayCommand)
        and each.role == "read"
        and not re.sub(r"\[.*?\]", "", each.usage).strip()
        and each.name not in (*_ON_THE_PAGE, *_FOR_TYPING)
    ]


def _writes(each: Command) -> bool:
    return "overwrite" in each.usage


def exports(registry: Registry, campaign: str) -> dict[str, str]:
    """By each command's name, the name of the file to ask it for."""
    files = {}
    for each in registry.commands:
        if each.complete is FILES and _writes(each):
            usual = each.examples[0].removeprefix(each.name).strip() if each.examples else ""
            path = PurePath(usual or "backup.keeper")
            name = campaign if path.stem == "campaign" else f"{campaign} {path.stem}"
            files[each.name] = re.sub(r"[\\:]", " ", name) + path.suffix
    return files


def imports(registry: Registry) -> list[Command]:
    return [each for each in registry.commands if each.complete is FILES and not _writes(each)]


def handy(registry: Registry) -> list[str]:
    """What an empty command line offers."""
    return [verb for verb in _HANDY if verb in registry.verbs]
