"""Splits paragraphs into sentences, and finds the stat lines among them."""

import re
from dataclasses import dataclass, field

from keeper.formats.modules import stats
from keeper.formats.modules.cues import is_just
from keeper.formats.modules.lines import Line
from keeper.formats.modules.model import PassageKind

_BREAK = re.compile(r"[.!?…][\"'”’)\]]* (?=[\"'“‘(\[{]?[A-Z0-9À-Þ])|[()]|(?<![^ ])[\"“]")
_SHORTENED = re.compile(r"\b(?:vs|Mr|Mrs|Dr|St|No|no|pp?|pg|e\.g|i\.e|cf|approx|Mt|Lvl|lvl)$")
_MEASURE = re.compile(r"\b(?:ft|in|lbs?|ea|etc|[gscep]\.p)$")
_MARKER = re.compile(r"[0-9]{0,2}[a-h]?")
_QUOTATION = re.compile(r"[\"“][^\"“”]{1,300}[\"”]")
_LABEL = re.compile(r"([A-Z][\w'’ #/&-]{1,30}?)(?::|\.| [-–—])(?: |$)")
_LONGEST_ASIDE = 500
_LONGEST_NAME = 6


@dataclass(slots=True)
class Sentence:
    text: str
    line: Line
    opens: bool
    label: str = ""  # The heading or run-in name that it is under, such as Treasure.
    is_figures: bool = False  # Whether it is all or part of a stat line, with no prose.
    stat_line: str = ""  # Set on the sentence in which one begins, with the creature's name.
    kind: PassageKind = "referee"
    pieces: list[tuple[PassageKind, str]] = field(default_factory=list)  # Its parts, by kind.

    @property
    def shown(self) -> str:
        """As much of it as is seen on arriving."""
        return " ".join(text for kind, text in self.pieces if kind == "seen")


def sentences(lines: list[Line]) -> list[Sentence]:
    found: list[Sentence] = []
    heading = ""
    for line in lines:
        if line.level or (line.text.endswith(":") and len(line.text) < 25):
            heading = line.text.rstrip(":")
        label = heading
        for at, text in enumerate([line.text] if line.level else split(line.text)):
            if (named := _LABEL.match(text)) and is_just(named[1], "labels"):
                label = named[1]
            found.append(Sentence(text, line, not at, label))
    _mark_figures(found)
    return found


def split(text: str) -> list[str]:
    """Split at full stops, though not within brackets or quotes, or after an abbreviation."""
    parts, start, closed = [], 0, 0
    for found in _BREAK.finditer(text):
        if found[0] == "(":
            closed = max(closed, text.find(")", found.start(), found.start() + _LONGEST_ASIDE))
        if found[0] in '"“' and (quote := _QUOTATION.match(text, found.start())):
            closed = max(closed, quote.end() - 1)
        if len(found[0]) == 1 or found.end() <= closed:
            continue
        before = text[max(start, found.start() - 8) : found.start()]
        if _MARKER.fullmatch(text, 0, found.start()):
            continue
        if _SHORTENED.search(before) or (_MEASURE.search(before) and text[found.end()].isdigit()):
            continue
        parts.append(text[start : found.end() - 1])
        start = found.end()
    return [*parts, text[start:]]


def _mark_figures(found: list[Sentence]) -> None:
    first: Sentence | None = None  # Where the stat line in hand began.
    for at, sentence in enumerate(found):
        text = sentence.text
        start = stats.start_of_figures(text)
        if start is None and not first and stats.starts_with_field(text):
            both = " ".join(each.text for each in found[at : at + 2])
            start = 0 if stats.start_of_figures(both) == 0 else None  # A line for each field.
        if stats.is_tally(text):
            sentence.is_figures = True
        elif first and stats.starts_with_field(text) and not _repeats(first.stat_line, text):
            sentence.is_figures = True
            first.stat_line += " " + text
        elif start is None or _is_bracketed(text, start):
            first = None
        else:
            first, sentence.is_figures, sentence.stat_line = sentence, True, text
            if not any(map(str.isalpha, text[:start])) and (name := _name_above(found, at)):
                name.is_figures = True
                sentence.stat_line = f"{name.text.rstrip('.:')}: {text}"


def _repeats(stat_line: str, text: str) -> bool:
    """Tell whether it begins as the stat line did, and so is another creature's."""
    return len(stat_line) > 2000 or (text[:2] in ("AC", "HD") and text[:2] in stat_line)


def _is_bracketed(text: str, start: int) -> bool:
    return any(
        text.rfind(opening, 0, start) > max(0, text.rfind(closing, 0, start))
        for opening, closing in ("()", "[]")
    )


def _name_above(found: list[Sentence], at: int) -> Sentence | None:
    """Find the name over a stat block, which may have a line of description between."""
    near = [each for each in found[max(0, at - 4) : at] if not each.stat_line]
    if not near or found[at - 1].is_figures:
        return None
    last = near[-1]
    is_short = len(last.text.split()) <= _LONGEST_NAME and "," not in last.text
    is_described = len(near) > 1 and near[-2].line.level and re.match(r"An? .*\.$", last.text)
    if last.line.level or (is_short and last.opens and not is_described):
        return last
    headings = [each for each in near if each.line.level or each.text == each.line.bold]
    return headings[-1] if headings else last if is_short else None
