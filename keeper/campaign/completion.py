"""What Tab offers, as a pure function of the line and the campaign."""

import glob
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from keeper.engine.commands import Command, Registry
from keeper.engine.names import fold
from keeper.engine.params import Param
from keeper.engine.paths import is_confined
from keeper.engine.words import keyword, quote
from keeper.gamekit.context import AnyContext

_OPTION = re.compile(r'(?<!\S)([A-Za-z_]+)=(?:[^\s"]*,)?("[^"]*|[^\s",]*)$')
_MOST_WORDS = 6


class Offer(NamedTuple):
    text: str
    replaces: int  # How many characters before the cursor it takes the place of.
    about: str = ""


def offers(line: str, registry: Registry, context: AnyContext) -> list[Offer]:
    line = line.lstrip()
    if " " not in line:
        return list(_verbs(line, registry))
    verb, rest = line.split(" ", 1)
    if keyword(verb) == "help":
        return list(_verbs(rest, registry))
    found = [
        Offer(each.name.split()[1], len(rest), each.summary)
        for each in registry.family(keyword(verb))
        if " " in each.name and each.name.split()[1].startswith(fold(rest))
    ]
    if (known := registry.lookup(line)) and (known.rest or line.endswith(" ")):
        rest = f"{known.rest} " if line.endswith(" ") else known.rest
        found += _arguments(known.command, rest, context)
    return list(dict.fromkeys(found))


def _verbs(typed: str, registry: Registry) -> Iterator[Offer]:
    for verb in sorted(registry.verbs):
        if verb.startswith(fold(typed)):
            yield Offer(verb, len(typed), registry.family(verb)[0].summary)


def _arguments(command: Command, rest: str, context: AnyContext) -> Iterator[Offer]:
    if option := _OPTION.search(rest):
        typed, param = option[2].lstrip('"'), command.options.get(keyword(option[1]))
        for value in _values(param, context, typed) if param else ():
            if _begins(value, typed):
                yield Offer(quote(value), len(option[2]))
        return
    word = re.split(r"[\s,]", rest)[-1]
    # A name may have several words, so the longest stretch that begins one is tried first.
    starts = [found.start() for found in re.finditer(r"(?<![^\s,])\S", rest)][-_MOST_WORDS:]
    values = {
        value: quote(value) if param.kind == "file" else value
        for param in command.leaves
        if not param.is_option
        for value in _values(param, context, word)
    }
    for typed in [*(rest[start:] for start in starts), word]:
        if matches := [written for value, written in values.items() if _begins(value, typed)]:
            yield from (Offer(written, len(typed)) for written in matches)
            break
    yield from (
        Offer(f"{key}=", len(word)) for key in command.options if key.startswith(fold(word))
    )


def _begins(value: str, typed: str) -> bool:
    return f" {fold(typed)}" in f" {fold(value)}"


def _values(param: Param, context: AnyContext, typed: str) -> list[str]:
    if param.kind != "file":
        return param.offered(context)
    if is_confined():
        return []
    paths = sorted(glob.glob(glob.escape(os.path.expanduser(typed)) + "*"))
    folder = typed[: len(typed) - len(os.path.basename(typed))]
    return [
        folder + os.path.basename(path) + (os.sep if os.path.isdir(path) else "") for path in paths
    ]
