"""Links from one table to another, which are settled once every table has its name."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from keeper.engine.english import quoted
from keeper.engine.names import key_of
from keeper.engine.tables import RandomTable

_LINK = re.compile(r"\[\[(?:dice:([^@\[\]]{0,30})@)?([^\[\]]{1,300})\]\]")
_DISPLAY_FLAGS = re.compile(r"nodice|form|noform|render|norender|avg|none|link|\+|-|text\(.*", re.I)


class Origin(NamedTuple):
    table: RandomTable
    path: PurePath
    titles: Sequence[str]

    @property
    def note(self) -> str:
        return self.path.stem

    def may_be_in(self, folders: Sequence[str]) -> bool:
        """Tell whether its folders end as those of a link do, as far as both are known."""
        pairs = zip(reversed(self.path.parent.parts), reversed(folders), strict=False)
        return all(key_of(own) == key_of(linked) for own, linked in pairs)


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


def _folders(target: str) -> list[str]:
    parts = re.split("[#^]", target)[0].split("/")[:-1]
    return [part for part in parts if part.strip(".")]


class Index:
    """The tables being imported, and then those that the campaign has, by name to their anchors."""

    def __init__(self, origins: Sequence[Origin], present: Mapping[str, str]) -> None:
        self.names = {key_of(name) for name in (*present, *(o.table.name for o in origins))}
        self.present = {anchor: name for name, anchor in present.items() if anchor}
        self.anchored = self.present | {o.table.anchor: o.table.name for o in origins}
        self.tables = {origin.table.name: origin.table for origin in origins}
        self.notes: dict[str, list[Origin]] = {}
        self.self_linked: set[PurePath] = set()
        """The files that link to themselves by their present names, and so were not renamed."""
        for origin in origins:
            self.notes.setdefault(key_of(origin.note), []).append(origin)
            cells = (cell for row in origin.table.rows for cell in row.cells if "[[" in cell)
            linked = (_parts(link[2])[0] for cell in cells for link in _LINK.finditer(cell))
            if any(key_of(note) == key_of(origin.note) for note in linked):
                self.self_linked.add(origin.path)
        self._settled: dict[tuple[str, str], str] = {}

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
        if (key := (origin.table.name, target)) not in self._settled:
            self._settled[key] = self._name(target, origin, doubts)
        name = self._settled[key]
        if times is None:
            is_prose = options and "#" not in target and key_of(name) not in self.names
            return options[0] if is_prose else f"[[{_bare(name)}]]"
        columns = [option for option in options if not _DISPLAY_FLAGS.fullmatch(option)]
        if columns:
            name = self._column(name, columns[0], doubts)
        return f"[[{times} {_bare(name)}]]" if times else f"[[{_bare(name)}]]"

    def _name(self, target: str, origin: Origin, doubts: list[str]) -> str:
        if target and target in self.anchored:
            return self.anchored[target]
        note, heading, block = _parts(target)
        in_note = self._in_note(note, _folders(target), origin)
        if block:
            return self._block(target, in_note, origin, doubts)
        if heading:
            headed = (
                o for o in in_note if key_of([o.table.name, *o.titles][-1]) == key_of(heading)
            )
            return next((each.table.name for each in headed), heading)
        if len(in_note) == 1 and in_note[0].path != origin.path:
            return in_note[0].table.name
        return note or target

    def _in_note(self, note: str, folders: Sequence[str], origin: Origin) -> list[Origin]:
        """Find a note's tables. Of two notes of one name, take that in the folder meant."""
        named = self.notes.get(key_of(note or origin.note), [])
        named = [each for each in named if each.may_be_in(folders)] or named
        if folders:
            return [each for each in named if each.path.parent.parts] or named
        return [each for each in named if each.path.parent == origin.path.parent] or named

    def _block(self, target: str, in_note: list[Origin], origin: Origin, doubts: list[str]) -> str:
        (note, _, block), folders = _parts(target), _folders(target)
        anchor = anchor_of(note := note or origin.note, block)
        found = next((each for each in in_note if each.table.anchor == anchor), None)
        if found and found.may_be_in(folders):
            return found.table.name
        if (name := self.present.get(anchor)) and name not in self.tables:
            return name
        if found:
            # The file has been moved, or else the link is to its namesake in another folder.
            return folders[-1] if found is origin else found.table.name
        if in_note:
            return block
        if name := self._renamed(note, block, origin, doubts):
            return name
        guess = block if key_of(block) in self.names else note
        if key_of(guess) in self.names:
            doubts.append(_doubt(origin, note, block, guess))
        return guess

    def _renamed(self, note: str, block: str, origin: Origin, doubts: list[str]) -> str | None:
        """Find the block in the link's own file, if that may have been renamed since."""
        own = self._in_note("", (), origin)
        anchor = anchor_of(origin.note, block)
        name = next((each.table.name for each in own if each.table.anchor == anchor), None)
        if not name or key_of(note) in map(key_of, origin.titles):
            return name
        if name == origin.table.name or origin.path in self.self_linked:
            return None
        if key_of(origin.note) in key_of(note) or key_of(note) in key_of(origin.note):
            return name
        if key_of(note) in self.names:
            return None
        if key_of(block) not in key_of(name):
            doubts.append(_doubt(origin, note, block, name))
        return name

    def _column(self, name: str, column: str, doubts: list[str]) -> str:
        table = self.tables.get(name)
        if table is None or key_of(column) in map(key_of, table.columns):
            return f"{name}: {column}"
        if table.columns:
            doubts.append(f"{name} has no column {quoted(column)}, so its whole row is given.")
        return name


def _doubt(origin: Origin, note: str, block: str, guess: str) -> str:
    return (
        f"{origin.table.name} links to {quoted(f'{note}^{block}')}, which was taken for "
        f"the table {guess}. To be sure, import the folder of both notes."
    )


def _bare(name: str) -> str:
    return re.sub(r"[\[\]]", " ", name).strip()
