"""Finds the ways on that an area's text names."""

import re
from collections.abc import Callable, Iterator

from keeper.formats.modules.cues import cues
from keeper.formats.modules.model import Exit
from keeper.formats.modules.sentences import Sentence

Finder = Callable[[str], tuple[int | None, str] | None]
"""Gives the site, if it is another, and the key that a reference means."""

_KEY = r"[A-Z]{0,2}[0-9]{1,4}(?:[-.][0-9]{1,2})?[a-z]?\b"
_REFERENCE = re.compile(
    rf"\b(?:to|into) (?:area )?(?P<sited>[A-Z] {_KEY})|"
    rf"(?:\b(?i:rooms?|areas?|locations?|hex) #?|(?<!Entry )(?<!Door )#)(?P<worded>{_KEY})"
    rf"|\((?P<bracketed>{_KEY})(?:\)|\.? (?=[A-Z][a-z]))|\b(?P<lettered>[A-Z][0-9]{{1,3}}[a-z]?)\b"
    rf"|(?:\b(?:to|into)|→|->) (?P<bare>{_KEY})(?= ?(?:[.,;:)(]|$|and\b)| [A-Z][a-z])"
)
_COMPASS = re.compile(
    r"\b(?:(?:north|south)(?:-?(?:east|west))?|east|west)(?=(?:ern|wards?)?\b)", re.I
)
_FLIGHT = re.compile(r"\b(stair|step|ladder)", re.I)
_UP_OR_DOWN = re.compile(r"\b(?:(up|upward|ascend|climb|rise)|down|descend)(?:s|ing)?\b", re.I)


def only_refers(text: str) -> bool:
    """Tell whether some words speak of another area, and not of the way there."""
    found = _REFERENCE.search(text) if re.search("[0-9]", text) else None
    if not found or found["bracketed"] or found["bare"]:
        return False
    return not (_is_way(text) and any(_references(text)))


def _is_way(text: str) -> bool:
    found = cues(text)
    return "leading" in found or ("ways" in found and bool(re.search(r"\bto\b|→|\(", text)))


def exits_in(found: list[Sentence], own: str, find: Finder, names: list[str]) -> list[Exit]:
    exits: dict[tuple[int | None, str], Exit] = {}
    for sentence in found:
        if sentence.is_figures or sentence.line.level or "rumors" in cues(sentence.label):
            continue
        is_listed = "ways" in cues(sentence.label)
        if not is_listed and not _is_way(sentence.text):
            continue
        references = [*_references(sentence.text), *_named(sentence.text, names)]
        for key, clause in references:
            if not (place := find(key)) or place == (None, own):
                continue
            if sentence.kind == "trap" and "ways" not in cues(clause):
                continue
            is_secret = sentence.kind == "hidden" or "hidden" in cues(sentence.text)
            if (is_listed or len(references) > 1) and "hidden" not in cues(sentence.label):
                is_secret = "hidden" in cues(clause)
            way = Exit(to=place[1], site=place[0], way=_way(clause), secret=is_secret)
            if place not in exits or (exits[place].secret and key in sentence.shown):
                exits[place] = way
    return list(exits.values())


def _references(text: str) -> Iterator[tuple[str, str]]:
    """Give each key that is led to, with the words since the one before."""
    start = 0
    for found in _REFERENCE.finditer(text):
        clause, start = text[start : found.end()], found.end()
        if not re.search(r"\b(?:see|from|in|of|as) (?:the )?$", clause[: -len(found[0])], re.I):
            yield found[found.lastgroup or 0], clause


def _named(text: str, names: list[str]) -> Iterator[tuple[str, str]]:
    """Give each area that has a name for a key and is led to, with the words before it."""
    lower = text.lower()
    for name in (name for name in names if len(name) > 2 and name.lower() in lower):
        if found := re.search(rf"(?:\b(?:to|into)|:) (?:the )?{name}\b", text, re.I):
            yield name, re.split("[,;]", text[: found.end()])[-1]


def _way(clause: str) -> str:
    if (flight := _FLIGHT.search(clause)) and (slope := _UP_OR_DOWN.search(clause)):
        name = "ladder" if flight[1].lower() == "ladder" else "stairs"
        return f"{name} {'up' if slope[1] and 'down' not in clause else 'down'}"
    points = _COMPASS.findall(clause)
    if points:
        return str(points[-1]).lower().replace("-", "")
    road = re.search(r"\b(?:road|path|trail|bridge)\b", clause)
    return f"the {road[0]}" if road else ""
