"""Prints docs/commands.md. Run it with `make docs`."""

import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from keeper import games
from keeper.campaign.catalog import SHARED
from keeper.engine.commands import Command

_INTRODUCTION = """# Commands

This page is made from the commands' own help by `make docs`. Words in capitals are yours to fill
in, and brackets mark what may be left out. Any command that rolls takes `dice=5,2`, your own dice
in the order that it rolls them. [The guide](guide.md#typing) has the grammar."""


def reference() -> str:
    parts = [_INTRODUCTION]
    first, *others = map(games.named, games.NAMES)
    sections = [(first.title, first.commands), ("Every game", SHARED)]
    for title, groups in sections + [(game.title, game.commands) for game in others]:
        parts += f"## {title}", *_groups(groups)
    return "\n\n".join(parts) + "\n"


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
