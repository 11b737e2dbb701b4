"""What the player typed after the verb. Params take their words out of it."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice, takewhile
from typing import Any, TypeVar

from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, take, take_all
from keeper.engine.words import Word, keyword

_MOST_MARKS = 20
_WHOLE = re.compile(r"[-+−–]?[0-9]{1,18}")


T = TypeVar("T")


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
        self.values: dict[str, Any] = {}
        """What has been read so far, for a param whose meaning turns on an earlier one."""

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

    def flag(self, *keywords: str) -> str | None:
        """Take a keyword out of the words, and say which one it was."""
        found = [keyword(token.text) for token in self.tokens if token.means(*keywords)]
        if len(set(found)) > 1:
            raise KeeperError(f"Choose one of {listed(dict.fromkeys(found))}.")
        self.tokens = [token for token in self.tokens if not token.means(*keywords)]
        return found[0] if found else None

    def trailing_numbers(self, most: int = 10**9) -> list[str]:
        """Take the bare numbers off the end of the words."""
        numbers: list[str] = []
        for index in reversed(range(len(self.tokens))):
            token = self.tokens[index]
            if token.key:
                continue
            is_number = not token.quoted and re.fullmatch(r"[-+]?[0-9][0-9,]*", token.text)
            if len(numbers) >= most or not is_number:
                break
            numbers[:0] = [face for face in token.text.split(",") if face]
            del self.tokens[index]
        return numbers

    def split(self, separator: str) -> list["Args"]:
        """Make an Args for each part between the separators, with its own options."""
        parts = [Args()]
        for token in self.tokens:
            if token.means(separator):
                parts.append(Args())
            else:
                parts[-1].tokens.append(token)
        return parts

    def bare_words(self, most: int) -> list[str]:
        """List the first words, as far as one that is in quotes."""
        words = islice((token for token in self.tokens if not token.key), most)
        return [token.text for token in takewhile(lambda token: not token.quoted, words)]

    def pop_marked(self, marks: Collection[str], read: "Callable[[Args], T | None]") -> T | None:
        """Take a phrase such as `for Aldric` from among the words.

        `read` is given what follows each mark in turn, and gives None if that is something else.
        """
        places = [at for at, token in enumerate(self.tokens) if token.means(*marks)]
        for at in places[:_MOST_MARKS]:
            rest = Args(self.tokens[at + 1 :])
            if rest.words and (found := read(rest)) is not None:
                self.tokens[at:] = rest.tokens
                return found
        return None

    def pop_words(self, count: int) -> list[str]:
        """Take that many words off the front."""
        places = [at for at, token in enumerate(self.tokens) if not token.key][:count]
        taken, last = [self.tokens[at].text for at in places], max(places, default=-1)
        self.tokens = [token for at, token in enumerate(self.tokens) if token.key or at > last]
        return taken

    def pop_word(self) -> str:
        """Take the first word, whether the line was split into words or kept as text."""
        if self._text is None:
            return "".join(self.pop_words(1))
        word, *rest = self._text.split(None, 1) or [""]
        self._text = "".join(rest)
        return word

    def pop_text(self) -> str:
        """Take all that is left, but for the options."""
        text, self._text = self.text, None
        self.tokens = [token for token in self.tokens if token.key]
        return text

    def pop_name(self, named: Mapping[str, T], what: str) -> T:
        """Take a name of one or more words off the front. A whole name in quotes ends there."""
        words = self.words[:1] if self.begins_with_quoted(named) else self.words
        found, left = take(words, named, what)
        self.pop_words(len(words) - len(left))
        return found

    def pop_names(self, named: Mapping[str, T], what: str) -> list[T]:
        """Take all the words as a list of names."""
        found = []
        while self.begins_with_quoted(named):
            found.append(self.pop_name(named, what))
        return found + take_all(self.pop_words(len(self.words)), named, what)

    def begins_with_quoted(self, names: Collection[str]) -> bool:
        """Tell whether the first word is in quotes, and is exactly one of these names."""
        first = next((token for token in self.tokens if not token.key), None)
        return first is not None and first.quoted and first.text in names

    def skip(self, *keywords: str) -> bool:
        """Drop any of these words from the front, but never the last. Tell if any went."""
        words = [token for token in self.tokens if not token.key]
        leading = list(takewhile(lambda token: token.means(*keywords), words[:-1]))
        return bool(self.pop_words(len(leading)))
