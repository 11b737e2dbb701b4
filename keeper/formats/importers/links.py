"""Links from one table to another, which are settled once every table has its name."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from keeper.engine.english import quoted
from keeper.engine.names import key_of
from keeper.engine.tables import RandomTable

_LINK = re.compile(r"\[\[(?:dice:([^@\[\]]{0,30})@)?([^\[\]]{1,300})\]\]")
_DISPLAY_FLAGS = re.compile(r"nodice|form|noform|render|norender|avg|none|link|\+|-|text\(.*", re.I)


class Origin(NamedTuple):
    table: RandomTable
    note: str  # The name of its file, without the ending.
    titles: Sequence[str]


def roll_on(target: str, times: str = "", column: str = "") -> str:
    """A roll that a reader leaves in a cell, for `Index.settle` to point at a table."""
    return f"[[dice:{times}@{target}{f'|{column}' if column else ''}]]"


def anchor_of(note: str, block: str) -> str:
    return f"{key_of(note)}^{key_of(block)}"


def shown(text: str) -> str:
    """With each link as the words that a reader of the note would see."""

    def words(found: re.Match[str]) -> str:
        target, _, alias = found[2].partition("|")
        note, heading, _ = _parts(target)
        return alias or heading or note

    return _LINK.sub(words, text)


def _parts(target: str) -> tuple[str, str, str]:
    """The note, heading and block id of `Folder/Note#Heading` or `Note#^id`."""
    path, _, block = target.rstrip("\\").partition("^")
    note, _, heading = path.partition("#")
    return note.split("/")[-1].removesuffix(".md"), heading.split("#")[-1], block


class Index:
    """The tables being imported, and then those that the campaign has, by name to their anchors."""

    def __init__(self, origins: Sequence[Origin], present: Mapping[str, str]) -> None:
        self.names = {key_of(name) for name in (*present, *(o.table.name for o in origins))}
        self.anchored = {anchor: name for name, anchor in present.items() if anchor}
        self.tables = {origin.table.name: origin.table for origin in origins}
        self.headed: dict[tuple[str, str], str] = {}
        self.notes: dict[str, list[str]] = {}
        for table, note, _ in origins:
            self.notes.setdefault(key_of(note), []).append(table.name)
            if table.anchor:
                self.anchored[table.anchor] = table.name
        for table, note, titles in reversed(origins):
            self.headed[key_of(note), key_of(titles[-1] if titles else table.name)] = table.name

    def settle(self, origin: Origin, warnings: list[str]) -> None:
        doubts: list[str] = []
        for row in origin.table.rows:
            row.cells = [
                _LINK.sub(lambda found: self._written(found, origin, doubts), cell)
                for cell in row.cells
            ]
        warnings += dict.fromkeys(doubts)

    def _written(self, link: re.Match[str], origin: Origin, doubts: list[str]) -> str:
        times, (target, *options) = link[1], link[2].split("|")
        name = self._name(target, origin, doubts)
        if times is None:
            is_prose = options and "#" not in target and key_of(name) not in self.names
            return options[0] if is_prose else f"[[{_bare(name)}]]"
        columns = [option for option in options if not _DISPLAY_FLAGS.fullmatch(option)]
        if columns:
            name = self._column(name, columns[0], doubts)
        return f"[[{times} {_bare(name)}]]" if times else f"[[{_bare(name)}]]"

    def _name(self, target: str, origin: Origin, doubts: list[str]) -> str:
        if target in self.anchored:
            return self.anchored[target]
        note, heading, block = _parts(target)
        if block:
            return self._block(note or origin.note, block, origin, doubts)
        if heading:
            return self.headed.get((key_of(note or origin.note), key_of(heading)), heading)
        in_note = self.notes.get(key_of(note), [])
        if len(in_note) == 1 and key_of(note) != key_of(origin.note):
            return in_note[0]
        return note or target

    def _block(self, note: str, block: str, origin: Origin, doubts: list[str]) -> str:
        if name := self.anchored.get(anchor_of(note, block)):
            return name
        if key_of(note) in self.notes:
            return block
        # The file may have been renamed since its links were written.
        name = self.anchored.get(anchor_of(origin.note, block))
        if name and (name != origin.table.name or key_of(note) in map(key_of, origin.titles)):
            return name
        guess = block if key_of(block) in self.names else note
        if key_of(guess) in self.names:
            doubts.append(
                f"{origin.table.name} links to {quoted(f'{note}^{block}')}, which was taken for "
                f"the table {guess}. To be sure, import the folder of both notes."
            )
        return guess

    def _column(self, name: str, column: str, doubts: list[str]) -> str:
        table = self.tables.get(name)
        if table is None or key_of(column) in map(key_of, table.columns):
            return f"{name}: {column}"
        if table.columns:
            doubts.append(f"{name} has no column {quoted(column)}, so its whole row is given.")
        return name


def _bare(name: str) -> str:
    return re.sub(r"[\[\]]", " ", name).strip()
