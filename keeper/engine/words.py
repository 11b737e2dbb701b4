"""Splits a line into words and `key=value` options."""

import re
from typing import NamedTuple

from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold

_DOUBLE = '"“”„'
_SINGLE = "'‘’"
_KEY = re.compile(r"([A-Za-z][A-Za-z_-]*)=")
_BARE = re.compile(r"\S*")
_NEXT = re.compile(r"\S")
_IN_DOUBLE = re.compile(r'["“”„]((?:""|[^"“”]|["“”](?![\s,]|$))*+)["“”]')
_IN_SINGLE = re.compile(r"['‘’](\S.{0,400}?)['’](?=\s|$)")
_NICKNAME = re.compile(r'["“][^"“”]{1,80}["”][:;](?![^"“”]*["”](?:[\s,]|$))(?=\s)')
_SPELLINGS = {"armour": "armor", "defence": "defense"}


class Word(NamedTuple):
    text: str
    key: str = ""
    quoted: bool = False
    starts_line: bool = False  # Whether a pasted line break came before it.

    def means(self, *keywords: str) -> bool:
        return not self.key and not self.quoted and keyword(self.text) in keywords


def keyword(text: str) -> str:
    """Give the usual spelling of a verb, key or keyword."""
    folded = fold(text)
    return _SPELLINGS.get(folded, folded)


def split(line: str) -> list[Word]:
    words = []
    at = 0
    while found := _NEXT.search(line, at):
        at, starts_line = found.start(), "\n" in line[at : found.start()]
        key = _KEY.match(line, at)
        text, quoted, at = _value(line, key.end() if key else at)
        # `dice=5, 2` and `weapon="long sword",bow` are one list each.
        while key and (line[at : at + 1] == "," or (text.endswith(",") and _goes_on(line, at))):
            comma = line[at : at + 1] == ","
            start = at + comma
            if _goes_on(line, start) and (following := _NEXT.search(line, start)):
                start = following.start()
            more, _, at = _value(line, start)
            text += f",{more}" if comma else more
        name = keyword(key[1]).replace("-", "_") if key else ""
        words.append(Word(text, name, quoted, starts_line))
    return words


def _goes_on(line: str, at: int) -> bool:
    following = _NEXT.search(line, at)
    return following is not None and not _KEY.match(line, following.start())


def _value(line: str, at: int) -> tuple[str, bool, int]:
    first = line[at : at + 1]
    if found := _NICKNAME.match(line, at):
        return found[0], False, found.end()
    if first and first in _DOUBLE:
        if not (found := _IN_DOUBLE.match(line, at)):
            raise KeeperError(f"The quote in {shortened(line[at:])} is never closed.")
        return found[1].replace('""', '"'), True, found.end()
    if first and first in _SINGLE and (found := _IN_SINGLE.match(line, at)):
        return found[1], True, found.end()
    bare = _BARE.match(line, at)
    assert bare is not None
    return bare[0], False, bare.end()


def quote(text: str, always: bool = False) -> str:
    """Write `text` so that `split` reads it back as one word, and never as an option."""
    plain = text and text[0] not in _DOUBLE + _SINGLE and not re.search(r"[\s=]|,$", text)
    if plain and not always:
        return text
    return '"' + re.sub('["“”]', '""', text) + '"'


def from_shell(argument: str) -> str:
    """Write a shell argument as one word or one option."""
    if key := _KEY.match(argument):
        return key[0] + quote(argument[key.end() :])
    return quote(argument)


def unquoted(text: str) -> str:
    """Give the text inside, if the whole of it is one quoted word."""
    for pattern in _IN_DOUBLE, _IN_SINGLE:
        if (found := pattern.match(text)) and found.end() == len(text):
            return found[1].replace('""', '"')
    return text
