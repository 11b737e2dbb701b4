"""Reads the key and title at the head of a paragraph, however they are spelled."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from keeper.formats.modules import stats
from keeper.formats.modules.cues import cues, is_just, is_title_case
from keeper.formats.modules.lines import Line

Mark = Literal["heading", "bold", "capitals", "titled", "plain"]

_WORD = r"(?i:(?:room|area|location|chamber|cave|hex|encounter)s?[ _-]?)"
_ONE = r"(?:[A-Z]{1,2}-?)?[0-9]{1,4}(?:[a-zA-Z](?![\w']))?"
_KEY = re.compile(
    rf"(?P<word>{_WORD}#?|#)? ?[(\[]?(?P<key>{_ONE}(?:(?:[-–.]| to ){_ONE})?)"
    rf"(?P<others>(?:(?:,? (?:and|&) |, ?|/){_ONE}){{0,11}})"
    r"(?P<stop>[.:)\]]{1,2}(?![0-9])(?: [-–—])?| ?[-–—|](?= |[A-Z])|(?= |$)) ?"
)
_KEY_LAST = re.compile(rf"(?P<title>.+?) [(\[](?:{_WORD}|#|(?=[A-Z]))(?P<key>{_ONE})[)\]]")
_PARTS = re.compile(r"([A-Z]*)-?([0-9]+)([a-zA-Z]?)(?:(\D+?)[A-Z]*([0-9]+)([a-zA-Z]?))?")
_LETTER = re.compile(rf"(?P<word>{_WORD})?(?P<key>[A-Z])(?P<stop>[.:)]| [-–—]) ")
_CAPITALS = re.compile(
    r"(?=[^a-z]{3})([^a-z:.]{2,90}?(?: ?\([^()]{1,60}\))?)"
    r"(?:[:.!?]+(?: |$)| [-–—] |$| (?=[A-Z][a-z]|A [a-z]))"
)
_RUN_IN = re.compile(r"([A-Z\"“][^.:!?]{1,60}?)(?:[.:](?: |$)| [-–—] |—)")
_CONTENTS = re.compile(r"(?:\. ?){4}|…{2}")
_TRIM = " .:-–—|"


@dataclass(slots=True)
class Key:
    at: int  # The place of its paragraph.
    names: list[str]  # There are several in `5, 6 and 7. Cells`.
    series: str  # What the keys of one site share, such as the H of H8.
    low: int
    high: int
    suffix: str
    word: str
    stop: str
    mark: Mark
    title: str
    after: int  # Where the text after the key begins.
    body: int  # Where the text after the title begins.

    @property
    def is_strong(self) -> bool:
        """Whether its look alone sets it apart from an item of a list."""
        return self.mark in ("heading", "bold", "capitals") or len(self.word) > 1


def numbered(lines: list[Line]) -> list[Key]:
    """Find every paragraph that may begin with a key."""
    heads = {at: found for at, line in enumerate(lines) if (found := _KEY.match(line.text))}
    # With 2-1, 2-2 and 2-3, the 2 is a level. Otherwise 2-3 is a range.
    firsts = Counter(
        found[1]
        for key in {head["key"] for head in heads.values()}
        if (found := re.match(r"([0-9]+)[-–]", key))
    )
    levels = {first for first, times in firsts.items() if times >= 3}
    keys = []
    for at, line in enumerate(lines):
        key = _key(at, line, heads[at], levels) if at in heads else _key_after_title(at, line)
        if key and not _CONTENTS.search(line.text[:200]) and not _heads_figures(key, lines):
            keys.append(key)
    return keys


def _heads_figures(key: Key, lines: list[Line]) -> bool:
    """Tell whether a heading such as `3 Skeletons` counts the creatures whose figures follow."""
    if key.stop or key.word or not lines[key.at].level or "places" in cues(key.title):
        return False
    below = takewhile(lambda line: not line.level, lines[key.at + 1 : key.at + 3])
    return any(stats.starts_with_field(line.text) for line in below)


def lettered(lines: list[Line]) -> list[Key]:
    keys = []
    for at, line in enumerate(lines):
        if (found := _LETTER.match(line.text)) and not _CONTENTS.search(line.text[:200]):
            mark, title, body = title_of(line, found.end())
            place, word = ord(found["key"]) - ord("A") + 1, found["word"] or ""
            rest = (word, found["stop"], mark, title, found.end(), body)
            keys.append(Key(at, [found["key"]], "letter", place, place, "", *rest))
    return keys


def named(at: int, line: Line) -> Key | None:
    """Read a title that has no number, as the key of its own area."""
    mark, title, body = title_of(line, 0)
    if not title or mark == "plain" or len(title.split()) > 6 or is_just(title, "labels"):
        return None
    if stats.start_of_figures(line.text[: body + 80]) is not None:
        return None
    return Key(at, [], "", 0, 0, "", "", "", mark, title, 0, body)


def _key(at: int, line: Line, found: re.Match[str], levels: set[str]) -> Key | None:
    parts = _PARTS.fullmatch(found["key"])
    rest, word, stop = line.text[found.end() :], found["word"] or "", found["stop"].strip()
    if not parts or stats.is_tally(line.text) or stats.starts_with_field(line.text):
        return None
    if not stop and not line.level:
        is_set_off = line.bold and len(line.bold) <= found.end()
        if not rest[:1].isupper() and not is_set_off and not (word and not rest):
            return None
    figures = None if stop or word or line.level else stats.start_of_figures(rest[:160])
    if figures is not None and not re.search(r"\w[.!?] |\(", rest[:figures]):
        return None  # The number is a count, as in `2 Wolves: AC 13`.
    if not (rest or stop or word or line.level):
        return None
    series, first, suffix, joint, second, last_suffix = parts.groups()
    low = high = int(first)
    if second and (joint == "." or first in levels or int(second) <= low):
        series, suffix = f"{series}{first}-", last_suffix
        low = high = int(second)
    elif second:
        high = int(second)
    names = [_spelled(found["key"]), *map(_spelled, re.findall(_ONE, found["others"]))]
    high = max(high, *(int(number) for number in re.findall("[0-9]+", found["others"] + " 0")))
    mark, title, body = title_of(line, found.end())
    if line.bold and mark in ("titled", "plain"):
        mark = "bold"
    shape = (word.strip().lower(), stop, mark, title, found.end(), body)
    return Key(at, names, series, low, high, suffix.lower(), *shape)


def _key_after_title(at: int, line: Line) -> Key | None:
    """Read a heading such as `Guard room (area 3)`."""
    if not line.level or len(line.text) > 90 or not (found := _KEY_LAST.fullmatch(line.text)):
        return None
    if not (parts := _PARTS.fullmatch(found["key"])):
        return None
    number, end = int(parts[2]), len(line.text)
    shape = (parts[3].lower(), "", "last")
    return Key(
        at, [found["key"]], parts[1], number, number, *shape, "heading", found["title"], end, end
    )


def _spelled(key: str) -> str:
    key = re.sub("–| to ", "-", key)
    return key if re.fullmatch("[0-9]{4}", key) else re.sub("^([A-Z]*)0+(?=[0-9])", r"\1", key)


def title_of(line: Line, start: int) -> tuple[Mark, str, int]:
    """Say how the title that begins at `start` is set off, what it is and where it ends."""
    text = line.text
    if line.level and len(text) - start <= 100:
        return "heading", text[start:].strip(_TRIM), len(text)
    if start < len(line.bold) <= start + 80 and (title := line.bold[start:].strip(_TRIM)):
        end = len(line.bold)
        # In `1. **Two goblins** sit here`, the bold words begin a sentence.
        if not re.match(r",| [a-z]", text[end : end + 2]) or line.bold[-1] in ".:":
            return "bold", title, len(text) - len(text[end:].lstrip(_TRIM))
    if (found := _CAPITALS.match(text, start)) and re.search("[A-Z]{3}", found[1]):
        return "capitals", found[1].strip(_TRIM), found.end()
    if (found := _RUN_IN.match(text, start)) and not (0 < len(line.bold) <= start):
        size = len(found[1].split())
        has_figures = re.search(r"\(\d", found[1])
        if not has_figures and (size <= 4 or (size <= 8 and is_title_case(found[1]))):
            return "titled", found[1].strip(_TRIM), found.end()
    return "plain", "", start
