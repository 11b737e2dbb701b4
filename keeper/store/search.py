"""The full-text index. It holds folded words, since FTS5 leaves ø, ł, ß and æ as they are."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from keeper.engine.names import fold
from keeper.store.database import Connection

WORD = re.compile(r"[^\W_]+(?:(?:['’ʼ\-‐‑–]|[\u0300-\u036f]+)[^\W_]+)*")
"""A word, with any apostrophes and hyphens inside it."""

_SHORTEST_PREFIX = 3
_PART = re.compile(r"[^\W_]+")
# These scripts put no spaces between words, so each character counts as one.
_UNSPACED = re.compile("([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])")


@lru_cache(maxsize=4096)
def spellings(word: str) -> list[str]:
    """List the ways to find a word: `half-orc` by half, by orc and by halforc."""
    parts = _PART.findall(_UNSPACED.sub(r" \1 ", fold(word)))
    return [*parts, "".join(parts)] if len(parts) > 1 else parts


def terms(typed: str) -> list[list[str]]:
    return [parts for word in WORD.findall(fold(typed)) if (parts := spellings(word))]


def query(typed: str) -> str:
    """Write a query with every term quoted, so that nothing typed is read as FTS5 syntax."""

    def term(word: str) -> str:
        return f'"{word}"*' if len(word) >= _SHORTEST_PREFIX else f'"{word}"'

    return " AND ".join(
        f"(({' AND '.join(map(term, parts[:-1] or parts))}) OR {term(parts[-1])})"
        for parts in terms(typed)
    )


def matches(word: str, wanted: list[list[str]]) -> bool:
    """Tell whether a word of a text is one of those that were searched for."""
    return any(
        own == part or (len(part) >= _SHORTEST_PREFIX and own.startswith(part))
        for own in spellings(word)
        for parts in wanted
        for part in parts
        if len(part) > 1 or len(parts) == 1 or not part.isascii()  # not the s of Aldric's
    )


def index(connection: Connection, facts: Iterable[Mapping[str, Any]]) -> None:
    rows = [{"rowid": fact["id"], "words": _indexed(fact["text"])} for fact in facts]
    connection.writer.add("search", rows)


def _indexed(text: str) -> str:
    return " ".join(part for word in WORD.findall(fold(text)) for part in spellings(word))
