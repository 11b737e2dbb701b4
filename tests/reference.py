"""Prints docs/commands.md. Run it with `make docs`."""

import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from keeper import games
from keeper.campaign.catalog import SHARED
from keeper.engine.commands import Command
from keeper.gamekit.game import Game
from keeper.journal import basics

_INTRODUCTION = """# Commands

This page is made from the commands' own help by `make docs`. Words in capitals are yours to fill
in, and brackets mark what may be left out. Any command that rolls takes `dice=5,2`, your own dice
in the order that it rolls them. [The guide](guide.md#typing) has the grammar."""


def reference() -> str:
    parts = [_INTRODUCTION]
    first, *others = map(games.named, games.NAMES)
    shared = {**SHARED, "Any time": [*SHARED["Any time"], basics.set_command(first.preferences)]}
    parts += [*_game(first), "## Every game", *_groups(shared)]
    for game in others:
        parts += _game(game)
    return "\n\n".join(parts) + "\n"


def _game(game: Game[Any, Any]) -> Iterator[str]:
    yield f"## {game.title}"
    yield from _groups(game.commands)


def _groups(groups: Mapping[str, Sequence[Command]]) -> Iterator[str]:
    for title, commands in groups.items():
        yield f"### {title}"
        for each in commands:
            aliases = "".join(f" (also `{alias}`)" for alias in each.aliases)
            yield f"#### `{each.synopsis}`{aliases}"
            for paragraph in each.paragraphs:
                yield textwrap.fill(paragraph, 100, break_on_hyphens=False)
            if each.examples:
                yield "\n".join(("```", *each.examples, "```"))


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())
