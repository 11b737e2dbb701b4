"""Finds where each stat block begins and ends in a page of them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, zip_longest
from typing import NamedTuple

from keeper.engine.english import counted, quoted
from keeper.formats.importers import stat_blocks, stat_fields, stat_text
from keeper.formats.importers.grid import check_size
from keeper.formats.importers.stat_fields import Field

_ONCE = ("name", "ac", "hd", "protection")
"""A block has one of each, so a second begins the next block."""
_LEVELS = ("ml", "lv", "level", "cr")
"""One of these may be all that a block has, or may come late in one that has begun."""
_FURTHEST_NAME = 60
_BRACKET = re.compile(r"[][()]")
_BULLET = re.compile(r"[-*•▶] ")
_JOINER = re.compile(r"\W*(?:and|or) ")
_FIFTH_EDITION = re.compile(r"^\W*(?:Hit Points|HP):? [0-9]+ \([0-9]+d")
_SECTION = re.compile(r"(?i)#* ?(?:traits|(?:bonus |legendary |re)?actions)")
_NAMED_TRAIT = re.compile(r"(?:[A-Z][\w'-]+ ){0,2}[A-Z][\w'-]+(?: \([^()]*\))?\. [A-Z]")
_RULE = re.compile(r"[-=_*|:`> ]+")


class Passage(NamedTuple):
    line: int
    text: str
    fields: list[Field]


class _Page:
    def __init__(self, text: str) -> None:
        self.text = stat_text.plain(text)
        self.lines = self.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.fields = list(stat_fields.fields_in(self.text))
        self.has_hit_dice = any(field.key == "hd" for field in self.fields)
        self.labeled = {self.line_at(field.start): field.start for field in reversed(self.fields)}
        """Where the first field of each line is."""
        self.straddled = {self.line_at(f.end) for f in self.fields if self.text[f.end - 1] == "\n"}
        """The lines that begin with the value of a label on the line above."""

    def line_at(self, place: int) -> int:
        return bisect_right(self.starts, place) - 1

    def passage(self, start: int, end: int) -> Passage:
        if joiner := _JOINER.match(self.text, start, end):
            start = joiner.end()
        first, beyond = (bisect_left(self.fields, at, key=lambda f: f.start) for at in (start, end))
        fields = [Field(f.key, f.start - start, f.end - start) for f in self.fields[first:beyond]]
        return Passage(self.line_at(start) + 1, self.text[start:end], fields)

    def runs(self) -> Iterator[list[Field]]:
        """For each block, its fields that come only once."""
        run: list[Field] = []
        levels: dict[str, Field] = {}  # those of this run
        for field in self.fields:
            if field.key not in _ONCE + _LEVELS or not stat_blocks.is_stated(self.text, field):
                continue
            if field.key in _LEVELS:
                if self._opens_block(field, run[-1] if run else None, levels.get(field.key)):
                    if run:
                        yield run
                    run, levels = [field], {}
                levels[field.key] = field
                continue
            if run and (field.key in [each.key for each in run] or self._is_new(run[-1], field)):
                if field.key == run[-1].key == "ac" and not self._is_new(run[-1], field):
                    continue  # both ways of counting, as in AC 6, AAC 13
                yield run
                run, levels = [], {}
            run.append(field)
        if run:
            yield run

    def _opens_block(self, level: Field, last: Field | None, twin: Field | None) -> bool:
        """Tell whether a level is the first figure after a name. `twin` is the same field above."""
        line, value = self.line_at(level.start), self.text[level.end : level.end + 2]
        before = self.text[max(self.starts[line], level.start - 100) : level.start]
        if self.text[level.start : level.start + 5].lower() == "level":
            return False  # as often a dungeon's
        if level.key == "ml" and self.has_hit_dice and not re.match(r"[0-6](?![0-9])", value):
            return False  # morale, in prose
        if self.labeled[line] != level.start:
            mark = "[.;)],?" if self.has_hit_dice else "[.;),]"
            return bool(twin and re.search(rf"{mark} [\w' -]*[^\W\d][ :(\[]+$", before))
        if not last:
            return True
        if re.search(r"\w", before):
            return not self._is_tail(line) and not re.search(r"[0-9)].*[,;] $", before)
        above = self.lines[line - 1]
        return bool(twin or not above or above.startswith("#")) and self._is_new(last, level)

    def _is_new(self, last: Field, field: Field) -> bool:
        """Whether a name stands between two fields."""
        above, line = self.line_at(last.start), self.line_at(field.start)
        if field.key == "name" or line == above:
            return field.key == "name"
        head = self.head(line, above)
        if head is None or last.key == "name":
            return head == line
        is_wrapped = self.lines[head][0].islower() and self.lines[head - 1]
        return head in self.labeled or not is_wrapped

    def _is_tail(self, line: int) -> bool:
        """Whether it is the rest of the line above, which was wrapped."""
        if line - 1 not in self.labeled:
            return False
        if line in self.straddled or self.lines[line - 1].endswith((",", ";")):
            return True
        opening = self.text[self.starts[line] : self.labeled.get(line, self.starts[line + 1])]
        is_value = opening.rstrip().endswith((",", ";")) and not opening[0].isupper()
        return is_value or not re.search(r"[^\W\d]{2}", opening)

    def _opens_with_field(self, line: int) -> bool:
        if line not in self.labeled:
            return False
        return not re.search(r"\w", self.text[self.starts[line] : self.labeled[line]])

    def head(self, line: int, above: int) -> int | None:
        """The line with the name of the block that has a field on `line`. It is below `above`."""
        for at in range(line, max(above, line - _FURTHEST_NAME), -1):
            text = self.lines[at]
            if re.match(r"(?i)\W*(name|monster|creature) ?[:=]", text):
                return at
            if not text or _RULE.fullmatch(text) or self._is_tail(at) or self._opens_with_field(at):
                continue
            goes_on = self.lines[at + 1 : at + 2] and re.match("[a-z]", self.lines[at + 1])
            if at in self.labeled or (_is_title(text) and not (goes_on and self._is_prose(at + 1))):
                return at
        return None

    def _is_prose(self, line: int) -> bool:
        """Tell whether a sentence ends within a few lines, before any field."""
        for at in range(line, min(line + 4, len(self.lines))):
            if at in self.labeled or not self.lines[at]:
                break
            if self.lines[at].endswith("."):
                return True
        return False

    def bracket(self, first: Field, earliest: int) -> tuple[int, int] | None:
        """Where the brackets are, in `6 wardens (AL L, AC 7, HD 1)`."""
        depth = 0
        before = _BRACKET.finditer(self.text, max(earliest, first.start - 200), first.start)
        for opens in reversed([found.start() for found in before]):
            depth += 1 if self.text[opens] in ")]" else -1
            if depth < 0:
                break
        if depth >= 0 or not stat_fields.starts_with_field(self.text[opens : opens + 60]):
            return None
        for closes in range(opens + 1, min(len(self.text), opens + 1000)):
            depth += (self.text[closes] in ")]") - (self.text[closes] in "([")
            if not depth:
                return opens, closes + 1
        return None

    def start(self, first: Field, last: Field | None, earliest: int) -> int:
        """`last` is of the block before, and nothing before `earliest` can be of this one."""
        line, above = self.line_at(first.start), self.line_at(last.start) if last else -1
        if (bracket := self.bracket(first, earliest)) and self.line_at(earliest) >= line:
            return earliest
        if line == above:
            ends = max(self.text.rfind(mark, earliest, first.start) for mark in (". ", "; "))
            if ends < 0 and first.key in _LEVELS:
                ends = self.text.rfind(", ", earliest, first.start)
            return ends + 2 if ends >= 0 else first.start
        if bracket:
            return max(self.starts[self._sentence_at(self.line_at(bracket[0]))], earliest)
        head = self.head(line, above)
        return max(self.starts[line if head is None else head], earliest)

    def _sentence_at(self, line: int) -> int:
        """In running text, the name before a bracket may begin on the line above."""
        text, above = self.lines[line], self.lines[line - 1] if line else ""
        is_wrapped = text[0].islower() and above[-1:].isalnum() and line - 1 not in self.labeled
        return line - 1 if above and (is_wrapped or text[0] in "([") else line

    def end(self, last: Field, limit: int) -> int:
        """A block runs on to an empty line, and past it only for more of its own parts."""
        first = self.line_at(last.start)
        is_fifth = any(map(_FIFTH_EDITION.search, self.lines[first : first + 4]))
        for at in range(first + 1, self.line_at(limit) + 1):
            text = self.lines[at] if at < len(self.lines) else ""
            is_more = _is_part(text) or (is_fifth and not text.startswith("#"))
            if text and not is_more and (not self.lines[at - 1] or text.startswith("#")):
                return min(self.starts[at], limit)
        return limit


def _is_part(line: str) -> bool:
    """Tell whether a line is a field, an item of a list, a named trait or a block's own heading."""
    is_trait = _BULLET.match(line) or _NAMED_TRAIT.match(line) or _SECTION.fullmatch(line)
    return bool(is_trait) or stat_fields.starts_with_field(line)


def _is_title(line: str) -> bool:
    if line.startswith("#"):
        return not re.fullmatch(r"(?i)#+ stat(?:s| ?block|istics)", line)
    is_kind = stat_blocks.SIZE_AND_TYPE.match(line)
    is_prose = len(line) > 60 or line.endswith((".", "!")) or _BULLET.match(line)
    return not (is_kind or is_prose or re.search(r": \S", line))


def passages(text: str, warnings: list[str]) -> list[Passage]:
    page = _Page(text)
    starts, ends = list[int](), list[int | None]()
    runs = list(page.runs())
    check_size(len(runs))
    if not any(field.key in stat_blocks.RANKS for field in page.fields):
        return []
    if runs[1:] and page.line_at(runs[1][0].start) == 1 and runs[0][-1].key == "name":
        del runs[0]  # a sheet's header, such as Name and Stats
    last, earliest = None, 0
    for run in runs:
        starts.append(min(page.start(run[0], last, earliest), run[0].start))
        bracket = page.bracket(run[0], starts[-1])
        ends.append(bracket[1] if bracket and bracket[1] > run[-1].start else None)
        last, earliest = run[-1], ends[-1] or run[-1].end
    found, unread, read_to = [], list[int](), 0
    for run, start, closed, following in zip_longest(runs, starts, ends, starts[1:]):
        limit = len(page.text) if following is None else following
        end = min(closed, limit) if closed else page.end(run[-1], limit)
        found.append(page.passage(start, end))
        unread += range(page.line_at(read_to - 1) + 1, page.line_at(start))
        read_to = end
    unread += range(page.line_at(read_to - 1) + 1, len(page.lines))
    unread = [at for at in unread if re.match(r"(?!Name:)[^#]*?\w", page.lines[at][:200])]
    if found and unread:
        warnings.append(
            f"Found no stat block in {counted(len(unread), 'line')}, such as line "
            f"{unread[0] + 1}, {quoted(page.lines[unread[0]])}."
        )
    return found
