"""Keeps the paragraphs that are in no area, and finds the few that are meant for the player."""

from itertools import takewhile

from keeper.formats.modules import stats
from keeper.formats.modules.cues import cues, words_in
from keeper.formats.modules.lines import Line
from keeper.formats.modules.model import Passage
from keeper.formats.modules.passages import is_mechanics, kind_of, names_a_creature

_LONGEST_GLIMPSE = 45


def of_module(lines: list[Line]) -> list[Passage]:
    """Show what is marked to be read aloud, and an opening that speaks to the player."""
    opening = list(takewhile(_is_harmless, lines[1:4]))
    while opening and "you" not in words_in(opening[-1].text):
        opening.pop()
    return kept(lines, [*opening, *_aloud(lines)])


def of_site(lines: list[Line]) -> list[Passage]:
    """Show what is marked to be read aloud, or else a short first paragraph that tells nothing."""
    first = lines[1:2] if lines and lines[0].level else []
    short = [line for line in first if len(line.text.split()) <= _LONGEST_GLIMPSE]
    return kept(lines, _aloud(lines) or [line for line in short if _is_harmless(line)])


def kept(lines: list[Line], shown: list[Line]) -> list[Passage]:
    passages = [Passage(kind="referee", text=line.text, opens_paragraph=True) for line in lines]
    seen = set(map(id, shown))
    for line, passage in zip(lines, passages, strict=True):
        if stats.is_tally(line.text) or stats.is_named(line.text[:120]):
            passage.kind = "foes"
        elif id(line) in seen:
            passage.kind = "seen"
    return passages


def _aloud(lines: list[Line]) -> list[Line]:
    """Find the first paragraphs to be read aloud. Later ones are for later events."""
    start = next((at for at, line in enumerate(lines) if line.is_aloud), len(lines))
    marked = takewhile(lambda line: line.is_aloud, lines[start:])
    return [line for line in marked if kind_of(line.text) == "seen" and line.text.count(" ") > 7]


def _is_harmless(line: Line) -> bool:
    if line.level or line.depth or line.is_row or line.is_aside or line.text[-1] not in ".!":
        return False
    if cues(line.text) & {"rules", "deceit", "lurking", "triggers", "harm", "maps"}:
        return False
    if {"if", "roll"} & set(words_in(line.text)) or is_mechanics(line.text):
        return False
    return kind_of(line.text) in ("seen", "referee") and not names_a_creature(line.text)
