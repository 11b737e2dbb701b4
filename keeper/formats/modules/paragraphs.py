"""Joins the wrapped lines of a printed page into paragraphs, and guesses at its headings."""

import re
from dataclasses import replace

from keeper.formats.modules import stats
from keeper.formats.modules.cues import is_just, is_title_case, words_in
from keeper.formats.modules.lines import GUESSED, Line

_BULLET = re.compile(r"[•▶►▷▸‣◦▪■●○◆♦➢➤→»] ?|[-*–] (?=[^\d\s]|\d+ [a-zA-Z])")
_ENDED = re.compile(r"[.!?:…][\"'”’)\]]*$|[\])]$")
_NUMBERED = re.compile(
    r"(?!HD|AC|HP|DC)(?P<word>(?i:room|area|location|hex) )?"
    r"[#(\[]?(?:[A-Z]{1,2}-?)?(?P<low>\d{1,4})[a-zA-Z]?"
    r"(?:(?:[-–.]|, | & )[A-Z]?(?P<high>\d{1,3})[a-z]?){0,9}(?P<stop>[.:)\]]+| [-–—])?"
    r"(?: (?=[A-Z\"“'(]|\d*d\d|\d+(?:-\d+)? [A-Za-z]|\d+['’])|$)"
)
_CAPITALS = re.compile(r"(?:\S{1,5}[.:)] )[A-Z][A-Z'’]+\b(?![a-z])(?! ?\d)")
_LABELED = re.compile(r"[A-Z][\w'’/-]*(?:,? [\w'’/&-]+){0,4}: |[A-Z][.)] [A-Z]")
_SUB_KEY = re.compile(r"\(?[a-h][.):] [A-Z]")
_LOOSE_END = re.compile(r"(?:[,;&/(+-]|\b(?:the|an?|of|and|or|to|in|with|see|rooms?|areas?))$")
_UNWRAPPED = 160


def paragraphs(lines: list[Line]) -> list[Line]:
    known = set(words_in(" ".join(line.text for line in lines)))
    groups: list[list[Line]] = []
    number = 0  # That of the last paragraph to begin with one.
    for at, line in enumerate(lines):
        if at % 20 == 0:
            width = _width(lines[max(0, at - 20) : at + 40])
        following = lines[at + 1] if at + 1 < len(lines) else Line("A")
        if groups and not _opens(line, groups[-1], following, width, number):
            if _NUMBERED.fullmatch(groups[-1][0].text) and len(groups[-1]) == 1:
                _take_style(groups[-1][0], line, _is_heading(line, following, width))
            groups[-1].append(line)
            continue
        if not line.level and _is_heading(line, following, width):
            line.level = GUESSED
        if found := _NUMBERED.match(line.text):
            number = int(found["high"] or found["low"])
        groups.append([line])
    return [_joined(group, known) for group in groups]


def _width(lines: list[Line]) -> int:
    return max(30, sorted(len(line.text) for line in lines)[len(lines) * 4 // 5])


def _opens(line: Line, group: list[Line], following: Line, width: int, number: int) -> bool:
    """Tell whether a line begins a paragraph, rather than going on with the group before it."""
    text, last = line.text, group[-1]
    before = last.text
    numbered = _NUMBERED.match(text)
    if len(group) == 1 and _is_lone_key(last, line, _is_heading(line, following, width)):
        return False
    if line.level or last.level:
        is_same = line.level == last.level and line.page == last.page
        return not is_same or line.follows_gap or bool(numbered) or not before[-1].isalpha()
    if _BULLET.match(text):
        return True
    if stats.is_tally(text) or stats.is_tally(before):
        return not (stats.is_tally(text) and stats.is_tally(before))
    is_ended = bool(_ENDED.search(before))
    if is_ended and _SUB_KEY.match(text):
        return True
    if text[0].islower() and not (is_ended and line.follows_gap):
        return False
    if line.follows_gap or line.is_aloud != last.is_aloud or len(before) > _UNWRAPPED:
        return True
    if _CAPITALS.match(text) and not _LOOSE_END.search(before):
        return True
    is_short = len(before) + len(text.split()[0]) < width * 0.8
    in_figures = stats.has_field(before) and not _LOOSE_END.search(before)
    if in_figures and stats.ends_open(before) and re.match(r"\d[\d,]*(?: ea\.?)?$", text):
        return False
    if numbered:
        is_next = int(numbered["low"]) == number + 1 and not _LOOSE_END.search(before)
        is_marked = bool(numbered["stop"] or numbered["word"] or line.bold)
        if is_ended or (line.bold and not last.bold) or (is_next and not stats.ends_open(before)):
            return True
        if (is_short or in_figures) and (is_marked or text.isdigit()):
            return not _LOOSE_END.search(before)
        if is_short and numbered["low"] == "1" and not in_figures:
            return True
    if stats.starts_with_field(text):
        return False
    if in_figures and not is_ended:
        is_open = stats.ends_open(before) or re.search(r"\. [A-Z]\w+$", before)
        return not is_open and (
            stats.is_named(text) or (text[0].isupper() and not stats.has_field(text))
        )
    if not is_ended:
        return is_short and not _LOOSE_END.search(before) and text[0].isupper()
    is_labeled = bool(line.bold or _LABELED.match(text)) or stats.is_named(text)
    is_named_below = len(text) < 60 and "." not in text and stats.is_named(following.text)
    return (
        is_short
        or is_labeled
        or is_named_below
        or in_figures
        or _is_heading(line, following, width)
    )


def _is_lone_key(line: Line, following: Line, is_titled: bool) -> bool:
    """Tell whether a line is a key whose title or text is on the next."""
    found = _NUMBERED.fullmatch(line.text)
    if not found or found["word"] or not following.text[0].isupper():
        return False
    is_marked = found["stop"] or line.bold or line.level or is_titled
    return bool(is_marked) and not _NUMBERED.match(following.text)


def _take_style(key: Line, line: Line, is_title: bool) -> None:
    """Set a key that is alone on its line like the line that joins it."""
    key.level = line.level = line.level or GUESSED * is_title
    key.bold = f"{key.text} {line.bold}".strip() if key.bold or line.bold else ""


def _is_heading(line: Line, following: Line, width: int) -> bool:
    text = line.text
    if line.is_aloud or len(text) > 60 or _BULLET.match(text) or _LOOSE_END.search(text):
        return False
    if text[-1] in '.!?:"”' or following.text[0].islower() or stats.has_field(text):
        return False
    numbered = _NUMBERED.match(text)
    title = text[numbered.end() :] if numbered else re.sub(r"^[A-Z][.):] ", "", text)
    if not title:
        return bool(numbered and numbered["word"])
    if not title[0].isupper() or stats.is_tally(text) or re.search(r"\w{3}\. |=", title):
        return False
    if following.follows_gap and line.follows_gap:
        return len(title.split()) <= 8
    if ": " in title and not re.match(r"\w+ \w{1,3}: ", title):
        return False
    if line.bold == text and not following.bold:
        return True
    if title.isupper():
        return not re.match(r"[A-Z'’ ,/()-]{3,}[:.]", following.text) or len(text) < width * 0.5
    is_short = len(text) + len(following.text.split()[0]) < width * 0.85
    return is_short and (is_title_case(title) or len(title.split()) <= 4)


def _joined(group: list[Line], known: set[str]) -> Line:
    pieces: list[str] = []
    for line in group:
        if pieces and re.search(r"[^\W\d]-$", pieces[-1]) and line.text[0].islower():
            head, tail = words_in(pieces[-1])[-1], words_in(line.text)[0]
            if head + tail in known or not is_compound(head, tail):
                pieces[-1] = pieces[-1][:-1]
        elif pieces:
            pieces.append(" ")
        pieces.append(line.text)
    first, text = group[0], "".join(pieces)
    bold = first.bold
    if bold == first.text and group[1:]:
        bold = f"{bold} {group[1].bold}".strip()
    if bullet := _BULLET.match(text):
        bold = bold[bullet.end() :]
        return replace(first, text=text[bullet.end() :] or text, bold=bold, depth=1)
    return replace(first, text=text, bold=bold)


def is_compound(head: str, tail: str) -> bool:
    """Guess whether a hyphen at the end of a line belongs to the word."""
    return is_just(head, "hyphenated") or is_just(tail, "hyphenated")
