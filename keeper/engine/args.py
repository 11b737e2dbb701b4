"""What the player typed after the verb, with checked ways to read it."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates
from keeper.engine.paths import path_of
from keeper.engine.phrases import listed, quoted
from keeper.engine.words import Word, keyword

_WHOLE = re.compile(r"[-+−–]?[0-9]{1,18}")


def is_whole(text: str) -> bool:
    return _WHOLE.fullmatch(text) is not None


def whole(text: str, what: str, low: int, high: int) -> int:
    if is_whole(text) and low <= (number := int(re.sub("[−–]", "-", text))) <= high:
        return number
    raise KeeperError(
        f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}."
    )


def one_of(text: str, what: str, choices: Collection[str]) -> str:
    found = candidates(keyword(text), choices)
    if len(found) != 1:
        raise KeeperError(f"{what} must be {listed(choices, 'or')}, not {quoted(text)}.")
    return found[0]


class Args:
    def __init__(self, tokens: Iterable[Word] = (), text: str | None = None) -> None:
        self.tokens = list(tokens)
        self._text = text

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens if not token.key]

    @property
    def text(self) -> str:
        """The rest of the line, without its options."""
        return " ".join(self.words) if self._text is None else self._text

    @property
    def keys(self) -> list[str]:
        return [token.key for token in self.tokens if token.key]

    def all(self, key: str) -> list[str]:
        return [token.text for token in self.tokens if token.key == key]

    def get(self, key: str) -> str | None:
        values = self.all(key)
        if len(values) > 1:
            raise KeeperError(f"{key}= is given twice. Give it once.")
        return values[0] if values else None

    def number(self, key: str, low: int, high: int) -> int | None:
        text = self.get(key)
        return None if text is None else whole(text, f"{key}=", low, high)

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        text = self.get(key)
        return None if text is None else one_of(text, f"{key}=", choices)

    def flag(self, *keywords: str) -> str | None:
        """Take a keyword out of the words, and say which one it was."""
        found = [keyword(token.text) for token in self.tokens if token.means(*keywords)]
        if len(set(found)) > 1:
            raise KeeperError(f"Choose one of {listed(dict.fromkeys(found))}.")
        self.tokens = [token for token in self.tokens if not token.means(*keywords)]
        return found[0] if found else None

    def trailing_numbers(self) -> list[str]:
        """Take the bare numbers off the end of the words."""
        numbers: list[str] = []
        for index in reversed(range(len(self.tokens))):
            token = self.tokens[index]
            if token.key:
                continue
            if token.quoted or not re.fullmatch(r"[-+]?[0-9][0-9,]*", token.text):
                break
            numbers[:0] = [face for face in token.text.split(",") if face]
            del self.tokens[index]
        return numbers

    def split(self, separator: str) -> list["Args"]:
        """One Args for each part between the separators, each with its own options."""
        parts = [Args()]
        for token in self.tokens:
            if token.means(separator):
                parts.append(Args())
            else:
                parts[-1].tokens.append(token)
        return parts

    def need(self, what: str, example: str) -> str:
        if not self.text.strip():
            raise KeeperError(f"Give {what}, as in: {example}")
        return self.text

    def file(self, example: str) -> Path:
        if self.words[1:]:
            raise KeeperError(
                f"Name one file. If {quoted(self.text)} is its name, put it in quotes."
            )
        return path_of(self.need("a file", example))
