"""Finds a module's tables, and reads those of wandering monsters and rumors."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from keeper.formats.modules import keys, stats
from keeper.formats.modules.cues import as_dice, cues, is_just
from keeper.formats.modules.foes import Roster
from keeper.formats.modules.lines import GUESSED, Line
from keeper.formats.modules.model import Foes, Row, Table

Kind = Literal["wandering", "rumors"]

_ROW = re.compile(r"\(?([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3}))?\+?(?:[.:)]| [-–—])? (?=\S)")
_INLINE_ROW = re.compile(r"(?<=[:,;.] )([0-9]{1,2})(?:[-–]([0-9]{1,2}))?[.:)=]? ")
_TRUTH = re.compile(
    r" ?[(\[](?:(t|true)|(f|false)|p|(?:partly|partially|mostly|half)[ -]\w+)"
    r"(?:[.:;,][^()\[\]]{0,300}| [-–—] [^()\[\]]{0,300})?[)\]]"
    r"|^(?:(t|true)|(f|false))(?:[.:]| [-–—]) |(?<=[.!?\"”]) (?:(t|true)|(f|false))\.?$",
    re.I,
)
_DIE = re.compile(r"\b[1-9]?[dD][0-9]{1,3}\b")
_LONGEST_USUAL_ROW = 45
_MOST_ROWS = 200


class _Found(NamedTuple):
    places: list[int]
    rows: list[tuple[int, int, str]]
    kind: Kind | None


def _kind(text: str) -> Kind | None:
    found = cues(text)
    return "rumors" if "rumors" in found else "wandering" if "wandering" in found else None


def is_caption(line: Line) -> bool:
    """Tell whether a paragraph begins by naming a table of wandering monsters or rumors."""
    return _caption(line) is not None


def _caption(line: Line) -> Kind | None:
    if line.level or line.is_row:
        if is_just(line.text, "wandering_headings"):
            return "wandering"
        return None if _ROW.match(line.text) else _kind(line.text[:80])
    label = re.match(r"[^.:(]{1,40}[:(]|[^.:(]{1,30}\.", line.text)
    return _kind(label[0]) if label and not _ROW.match(line.text) else None


def rows_in(lines: list[Line]) -> set[int]:
    """Give the places of the paragraphs that are rows of a table, and so are not areas."""
    places = {at for table in _numbered(lines) for at in table.places}
    lists_rooms = False
    for at, line in enumerate(lines):
        if line.is_row and not (at and lines[at - 1].is_row):
            lists_rooms = "key_columns" in cues(line.text[:14]) and not _DIE.search(line.text)
        if line.is_row and not lists_rooms:
            places.add(at)
    return places


def _numbered(lines: list[Line]) -> Iterator[_Found]:
    """Find each list of rising numbers that has a table's caption."""
    at = floor = 0
    while at < len(lines):
        places, rows = _rows_from(lines, at)
        if len(rows) < 2:
            at += 1
            continue
        sizes = sorted(text.count(" ") for *_, text in rows)
        is_table, kind = _captioned(lines, floor, at)
        has_figures = all(stats.start_of_figures(text[:60]) for *_, text in rows[:2])
        is_terse = sizes[len(sizes) // 2] <= _LONGEST_USUAL_ROW
        # Rows that begin above 1 are for several dice, which make several rows.
        is_whole = rows[0][0] == 1 or (len(rows) > 3 and rows[-1][1] % max(1, rows[0][0]) == 0)
        is_table = is_table and is_terse and is_whole and not _are_rooms(lines, places)
        if is_table or (has_figures and _DIE.match(rows[0][2])):
            yield _Found(places, rows, kind)
        at = floor = places[-1] + 1


def _are_rooms(lines: list[Line], places: list[int]) -> bool:
    """Tell whether some numbered paragraphs have the titles of places, whatever is above them."""
    titled = [key for key in keys.numbered([lines[at] for at in places]) if key.title]
    rooms = sum("places" in cues(key.title) or bool(key.word) for key in titled)
    is_set_off = all(key.is_strong or key.body < len(lines[places[key.at]].text) for key in titled)
    return is_set_off and rooms * 2 > len(places)


def _rows_from(lines: list[Line], start: int) -> tuple[list[int], list[tuple[int, int, str]]]:
    places: list[int] = []
    rows: list[tuple[int, int, str]] = []
    for at in range(start, len(lines)):
        line = lines[at]
        if rows and (stats.is_tally(line.text) or line.depth > max(1, lines[start].depth)):
            continue
        if not (found := _ROW.match(line.text)) or 0 < line.level < GUESSED:
            break
        low, text = int(found[1]), line.text[found.end() :]
        high = 100 if found[2] == "00" else int(found[2] or low)
        if high < low or (low != rows[-1][1] + 1 if rows else low > 3):
            break
        places.append(at)
        rows.append((low, high, text))
    return places, rows


def _captioned(lines: list[Line], floor: int, first: int) -> tuple[bool, Kind | None]:
    """Say whether the paragraphs above some rows announce a table, and of which kind."""
    is_table = False
    for at in range(first - 1, max(floor, first - 5) - 1, -1):
        line = lines[at]
        if re.match(r"\w{1,4}[.:] [A-Z]{2}", line.text):
            break  # It is a key, so what is above belongs to something else.
        if kind := _caption(line):
            is_told = at == first - 1 and not line.level and len(line.text) > 60
            if is_told and kind == "wandering" and not line.text.endswith(":"):
                return is_table, None
            return True, kind
        last = re.split(r"(?<=[.!?]) ", line.text[-200:])[-1]
        is_near = at == first - 1 and (line.level or line.is_row or last[-1] not in ".!?")
        if is_near and (kind := _kind(last)):
            return True, kind
        if is_near and (_DIE.search(last) or "tables" in cues(last)):
            is_table = True
        elif line.level and not is_table:
            return is_just(line.text, "lists"), None
    return is_table, None


def tables_in(lines: list[Line], roster: Roster) -> list[Table]:
    tables = []
    used: set[int] = set()
    for places, rows, kind in _numbered(lines):
        used.update(range(places[0] - 5, places[-1] + 1))
        if not kind and sum(bool(roster.in_row(text)) for *_, text in rows) * 2 >= len(rows):
            kind = "wandering"
        if kind:
            tables.append(_table(kind, rows, roster))
    for at, line in enumerate(lines):
        if at not in used and (kind := _caption(line)):
            if rows := _inline(line.text):
                tables.append(_table(kind, rows, roster))
            elif unnumbered := _unnumbered(kind, lines[at : at + _MOST_ROWS], roster):
                tables.append(unnumbered)
    return tables


def _inline(text: str) -> list[tuple[int, int, str]]:
    """Read rows that are run together, as in `1-2 rats, 3-5 bats, 6 an ogre`."""
    marks: list[re.Match[str]] = []
    for found in _INLINE_ROW.finditer(text):
        expected = int(marks[-1][2] or marks[-1][1]) + 1 if marks else 1
        is_rising = int(found[2] or found[1]) >= int(found[1]) == expected
        if is_rising and not text.startswith("in ", found.end()):
            marks.append(found)
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    rows = [
        (int(mark[1]), int(mark[2] or mark[1]), text[mark.end() : end].strip(" ,;."))
        for mark, end in zip(marks, ends, strict=False)
    ]
    return rows if len(rows) > 1 else []


def _unnumbered(kind: Kind, lines: list[Line], roster: Roster) -> Table | None:
    """Make a table from the bullets or the stat lines under a caption."""
    caption, section = lines[0], lines[:1]
    for line in lines[1:]:
        is_outside = 0 < line.level <= caption.level if caption.level else not line.depth
        if is_outside or is_caption(line):
            break
        section.append(line)
    rows: list[Row] = []
    if kind == "wandering":
        rows = [_foes_row(at, foes) for at, foes in enumerate(roster.with_figures(section), 1)]
    if not rows:
        texts = [line.text for line in section[1:] if line.depth == 1]
        rows = [_row(kind, at, at, text, roster) for at, text in enumerate(texts, 1)]
        if len(rows) < 2:
            return None
    if len(rows) == 1:
        rows[0].high = 6
    return Table(kind=kind, dice=f"d{rows[-1].high}", rows=rows)


def _foes_row(number: int, foes: Foes) -> Row:
    return Row(low=number, high=number, text=foes.name, foes=[foes])


def _table(kind: Kind, rows: list[tuple[int, int, str]], roster: Roster) -> Table:
    dice = as_dice(f"{rows[0][0]}-{rows[-1][1]}")
    return Table(kind=kind, dice=dice, rows=[_row(kind, *row, roster) for row in rows])


def _row(kind: Kind, low: int, high: int, text: str, roster: Roster) -> Row:
    if kind == "wandering":
        foes = roster.in_row(text)
        if (start := stats.start_of_figures(text)) and foes:
            text = text[:start].rstrip(" :(,.-")
        return Row(low=low, high=high, text=text, foes=foes)
    true = None
    if found := _TRUTH.search(text):
        true = True if any(found.groups()[::2]) else False if any(found.groups()) else None
        # What follows the mark explains it.
        text = text[: found.start()] or text[found.end() :]
    told, *others = re.split(r"(?<=[.!?]) (?=[A-Z(])", text.strip())
    for sentence in others:
        if cues(sentence) & {"rules", "rumors"}:
            break
        told += " " + sentence
    return Row(low=low, high=high, text=told, true=true)
