"""Reads a sheet, or JSON, with a record for each character or monster."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, key_of
from keeper.formats.importers import json_text, ranges, source, stat_text, workbooks
from keeper.formats.importers.grid import MOST_ROWS, Grid, Line, compact, refusal, too_many_rows

Columns = Mapping[str, Sequence[str]]
"""Each key, and the other headings that mean it."""

_BLANK = re.compile(r"[-–—]*|n/?a|#n/a|null", re.I)
_DEEPEST = 4
_LAST_HEADER = 100


class Record(NamedTuple):
    place: str  # Such as `line 3`.
    values: dict[str, str]
    blanks: tuple[str, ...] = ()  # The keys whose cell is empty, or says n/a or the like.


class Roster(NamedTuple):
    records: list[Record]
    unused: list[str]  # The headings that mean nothing to keeper.
    text: str = ""  # What the file says, if it has no records.


class _Headings:
    def __init__(self, columns: Columns, repeatable: Sequence[str]) -> None:
        self.repeatable = repeatable
        self.unused: dict[str, None] = {}
        self._meanings = {
            _squeezed(title): key for key, titles in columns.items() for title in (key, *titles)
        }
        self._seen: dict[str, str | None] = {}

    def key(self, heading: str) -> str | None:
        if heading not in self._seen:
            self._seen[heading] = self._meanings.get(_squeezed(heading[:100]))
        return self._seen[heading]


def _squeezed(heading: str) -> str:
    """`Hit Dice (HD)`, `hit_dice` and `hitDice` are one heading."""
    return key_of(re.sub(r"\(.*\)|[*?]", "", heading)).replace(" ", "")


def read(
    content: bytes,
    path: Path,
    columns: Columns,
    warnings: list[str],
    encoding: str | None = None,
    repeatable: Sequence[str] = (),
) -> Roster:
    """Several columns may give a `repeatable` key, and their cells are then joined."""
    headings, ending = _Headings(columns, repeatable), path.suffix.lower()
    if workbooks.is_xlsx(content):
        return _from_grids(workbooks.from_xlsx(content), headings, warnings)
    text = source.text_in(content, warnings, encoding)
    if json_text.is_json(text, ending):
        return _from_json(json_text.parsed(text), headings)
    if ending in (".csv", ".tsv", ".tab"):
        return _from_grids(source.grids_in(text, ending, warnings), headings, warnings)
    is_markdown = ending in (".md", ".markdown") or bool(re.search(r"\|[ :]*--", text))
    if not _has_header(text, headings):
        return Roster([], [], text)
    grids = source.grids_in(text, ".md" if is_markdown else ".csv", warnings)
    return _from_grids(grids, headings, warnings)._replace(text=text)


def _is_header(keys: Sequence[str | None]) -> bool:
    return "name" in keys and len(set(filter(None, keys))) > 1


def _has_header(text: str, headings: _Headings) -> bool:
    lines = (line for line in text.split("\n") if not re.search(r"[0-9]|: ", line))
    return any(_is_header([*map(headings.key, re.split("[,;|\t]", line))]) for line in lines)


def _from_grids(grids: list[Grid], headings: _Headings, warnings: list[str]) -> Roster:
    found: list[Record] = []
    rows: list[str] = []
    for grid in grids:
        if grid.fault:
            raise KeeperError(grid.fault)
        lines = compact([grid.header, *grid.lines] if grid.header else grid.lines)
        for at, line in enumerate(lines[:_LAST_HEADER]):
            if _is_header(keys := [headings.key(cell) for cell in line.cells]):
                found += _rows(line, keys, lines[at + 1 :], headings, warnings)
                break
        else:
            for number, cells in lines:
                rows += [""] * (number - 1 - len(rows))
                rows.append(stat_text.joined([cell for cell in cells if cell]))
    if len(found) > MOST_ROWS:
        raise too_many_rows()
    return Roster(found, list(headings.unused), "\n".join(rows))


def _rows(
    header: Line,
    keys: list[str | None],
    lines: list[Line],
    headings: _Headings,
    warnings: list[str],
) -> Iterator[Record]:
    for cell, key in zip(header.cells, keys, strict=True):
        if key and keys.count(key) > 1 and key not in headings.repeatable:
            raise refusal(header.number, f"two columns both give the {key}. Remove one.")
        if cell and not key:
            headings.unused[cell] = None
    last = max(place for place, cell in enumerate(header.cells) if cell)
    for number, cells in lines:
        if cells == header.cells:
            continue
        if stray := [cell for cell in cells[last + 1 :] if cell]:
            raise refusal(
                number, f"{quoted(stray[0])} is beyond the last column. Check the quotes."
            )
        pairs = [(key, cell) for key, cell in zip(keys, cells, strict=True) if key]
        record = _record(f"line {number}", pairs)
        if key_of(record.values.get("name", "")) in ("total", "totals", "sum"):
            warnings.append(f"Line {number} was left out, as it looks like a row of totals.")
        else:
            yield record


def _record(place: str, pairs: list[tuple[str, str]]) -> Record:
    values: dict[str, str] = {}
    for key, written in pairs:
        cell = _without_markup(written) if key == "name" else written
        if not _BLANK.fullmatch(cell):
            number = re.fullmatch(r"'?([-+−–]?) ?([0-9]+)(?:[.,]0{1,2})?", fold(cell))
            value = number[1] + number[2] if number else cell
            values[key] = f"{values[key]}; {value}" if key in values else value
    return Record(place, values, tuple(key for key, _ in pairs if key not in values))


def _without_markup(name: str) -> str:
    """Take off the bold type that a name had on a web page or in Markdown."""
    name = re.sub(r"</?(?:b|i|em|strong|span|p)>", "", name.replace("&nbsp;", " ")).strip()
    found = re.fullmatch(r"(\*{1,2}|__)([^*_].*)\1", name)
    return found[2] if found else name


def check_no_dates(values: Mapping[str, str]) -> None:
    for cell in values.values():
        if ranges.DATE.fullmatch(cell):
            raise KeeperError(
                f"{quoted(cell)} is a date. A spreadsheet probably made it from a figure such as "
                "1/3. Format that column as text and type it again."
            )


def _from_json(document: Any, headings: _Headings) -> Roster:
    if isinstance(document, list) and all(isinstance(each, str) for each in document):
        return Roster([], [], "\n".join(map(json_text.text_of, document)))
    found = []
    for number, entry in enumerate(_entries(document, headings, 0), 1):
        if number > MOST_ROWS:
            raise too_many_rows()
        found.append(_record(f"entry {number}", _pairs(entry, headings)))
    if not any(len(record.values) > 1 for record in found):
        return Roster([], [])
    return Roster(found, list(headings.unused))


def _entries(node: Any, headings: _Headings, depth: int) -> Iterator[dict[str, Any]]:
    """The objects of a list, of a list under a key, or of an object that is keyed by name."""
    if depth > _DEEPEST:
        return
    if isinstance(node, list):
        for child in node:
            if isinstance(child, dict) and not _holds_entries(child, headings):
                yield child
            else:
                yield from _entries(child, headings, depth + 1)
    elif isinstance(node, dict):
        if _is_named(node, headings) and not _holds_entries(node, headings):
            yield node
            return
        for name, child in node.items():
            if isinstance(child, dict) and _has_figures(child, headings):
                yield child if _is_named(child, headings) else {"name": name} | child
            else:
                yield from _entries(child, headings, depth + 1)


def _is_named(node: dict[str, Any], headings: _Headings) -> bool:
    return any(headings.key(key) == "name" and isinstance(node[key], str) for key in node)


def _has_figures(node: dict[str, Any], headings: _Headings) -> bool:
    return any(headings.key(key) and not isinstance(node[key], dict) for key in node)


def _holds_entries(node: dict[str, Any], headings: _Headings) -> bool:
    """Whether it is a book or a group, which may have a name but has no figures of its own."""
    keys = {key for key, _ in _pairs(node, headings, note_unused=False)}
    has_list = any(isinstance(value, list) for value in node.values())
    return has_list and not keys - {"name", *headings.repeatable}


def _pairs(
    entry: dict[str, Any], headings: _Headings, note_unused: bool = True
) -> list[tuple[str, str]]:
    """Figures may be inside other objects, as in `stats.hd`. The outermost counts."""
    pairs: list[tuple[str, str]] = []
    level, taken = [entry], set()
    for depth in range(_DEEPEST):
        inner = []
        for heading, value in (item for node in level for item in node.items()):
            key = headings.key(heading)
            if isinstance(value, dict) and key not in headings.repeatable:
                inner.append(value)
            if key and (key not in taken or key in headings.repeatable):
                if text := _flattened(value, 0):
                    pairs.append((key, text))
                    taken.add(key)
            elif note_unused and not depth and not isinstance(value, dict):
                headings.unused[json_text.text_of(heading)] = None
        level = inner
    return pairs


def _flattened(value: Any, depth: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return str(value)
    if depth > _DEEPEST or not isinstance(value, list | dict):
        return json_text.text_of(value)
    if isinstance(value, list):
        return ", ".join(filter(None, (_flattened(each, depth + 1) for each in value)))
    # {"name": "claw", "count": 2, "damage": "1d4"} reads as a module would print it.
    count = [value[key] for key in ("count", "number", "times") if key in value]
    rest = [each for key, each in value.items() if key not in ("count", "number", "times")]
    words = list(filter(None, (_flattened(each, depth + 1) for each in (*count[:1], *rest))))
    first = 2 if count else 1
    return " ".join([*words[:first], *(f"({word})" for word in words[first:])])
