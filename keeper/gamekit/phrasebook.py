"""Everyday phrasings, from tables/*/words/phrases.toml, and the commands that they stand for."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from keeper.engine.commands import PlayCommand, Registry
from keeper.engine.content import words
from keeper.engine.errors import KeeperError
from keeper.engine.phrases import listed
from keeper.gamekit.context import AnyContext

_SLOT = re.compile(r"\{([a-z]+)([0-9]?)\}")
_SPEAKER = re.compile(r"(?:we|i|the party|let'?s|let us)\s+", re.I)
_ARTICLE = re.compile(r"^the\s+", re.I)
_SHAPES = {"n": r"[0-9]+|[0-9]*d[0-9]+(?:[-+][0-9]+)?", "word": r"\S+"}


def is_a_sentence(line: str) -> bool:
    ends_like_one = line.rstrip("\"”’'").endswith((".", "!", "…"))
    return " " in line and (ends_like_one or (line[0].isupper() and len(line.split()) > 4))


@cache
def _entries(game: str) -> list[tuple[str, re.Pattern[str], Any]]:
    def slot(found: re.Match[str]) -> str:
        return f"(?P<{found[1]}{found[2]}>{_SHAPES.get(found[1], '.+?')})"

    return [
        (when, re.compile(_SLOT.sub(slot, pattern), re.I), meaning)
        for folder in (game, "journal")
        for when, entries in words(folder, "phrases").items()
        for pattern, meaning in entries.items()
    ]


def understood(context: AnyContext, registry: Registry, line: str, is_prose: bool) -> str | None:
    """The one command that a line means. It refuses if the line could mean several."""
    typed = " ".join(line.split()).rstrip(".!?")
    forms = [typed, _SPEAKER.sub("", typed, count=1)] if _SPEAKER.match(typed) else [typed]
    meanings = next((each for form in forms for each in _meanings(context, form)), None)
    if meanings is None and forms[1:] and registry.lookup(forms[1]):
        meanings = [forms[1]]
    if meanings is None and line.endswith("?") and " " in typed:
        raise KeeperError(f"To put that to the oracle, type: ask {line}")
    if meanings is None:
        return None
    if isinstance(meanings, str):
        raise KeeperError(meanings)
    # `We flee.` is as likely to be the story as an order.
    if meanings[1:] or (is_prose and not _only_reads(registry, meanings[0])):
        note = ". To make it a note, put > in front." if is_prose else ""
        raise KeeperError(f"Type {listed((f'`{each}`' for each in meanings), 'or')}{note or '.'}")
    return meanings[0]


def _only_reads(registry: Registry, line: str) -> bool:
    command = registry.find(line)[0]
    return isinstance(command, PlayCommand) and command.role == "read"


def _meanings(context: AnyContext, typed: str) -> Iterator[list[str] | str]:
    """Commands, or a sentence of advice."""
    situations = context.game.situations(context.state)
    for when, pattern, meaning in _entries(context.game.name):
        if when not in situations or not (found := pattern.fullmatch(typed)):
            continue
        slots = {key: _ARTICLE.sub("", text or "") for key, text in found.groupdict().items()}
        if all(
            context.game.fits(context, key.rstrip("0123456789"), text)
            for key, text in slots.items()
            if text
        ):
            yield _filled(meaning, slots)


def _filled(meaning: Any, slots: Mapping[str, str]) -> list[str] | str:
    def fill(text: str) -> str:
        return " ".join(_SLOT.sub(lambda found: slots[found[1] + found[2]], text).split())

    if isinstance(meaning, dict):
        return fill(meaning["say"])
    return [fill(each) for each in ([meaning] if isinstance(meaning, str) else meaning)]
