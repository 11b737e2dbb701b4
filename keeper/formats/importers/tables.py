"""Reads random tables from a file or a folder, and gives each its name."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from keeper.engine.disk import Disk
from keeper.engine.english import counted, listed, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, key_of
from keeper.engine.tables import RandomTable
from keeper.formats.importers import layout, links, numbering, ranges, source, workbooks
from keeper.formats.importers.grid import ABOUT, LEFT_OUT, MOST_ROWS, Grid, OverLimit, too_many_rows
from keeper.formats.importers.layout import Draft

_MOST_TABLES = 1000
_LONG_ROW = 80


class _NoTable(KeeperError):
    def __init__(self) -> None:
        super().__init__("it holds no table or list.")


@dataclass
class Reader:
    """One import. A table with a fault is left out with a warning, unless none is sound."""

    warnings: list[str]
    roll: str | None = None
    encoding: str | None = None
    present: Mapping[str, str] = field(default_factory=dict)
    """The anchor of each table that the campaign has, by its name."""
    _found: list[links.Origin] = field(default_factory=list)
    _linking: list[links.Origin] = field(default_factory=list)
    _notes: dict[str, Path] = field(default_factory=dict)
    """The file of each name that is taken, by its key."""
    _rows: int = 0

    def read(self, disk: Disk, path: Path) -> list[RandomTable]:
        if disk.is_folder(path):
            with source.about(path):
                self._add_folder(disk, path)
        else:
            content = disk.bytes_of(path)
            with source.about(path):
                self.add(content, path, self.warnings)
        return self.tables()

    def tables(self) -> list[RandomTable]:
        """All that were added, with their links settled."""
        index = links.Index(self._found, self.present)
        for origin in self._linking:
            index.settle(origin, self.warnings)
        tables = [origin.table for origin in self._found]
        if self.roll and not any(table.dice == self.roll.replace("%", "100") for table in tables):
            self.warnings.append(f"roll={self.roll} was not used. A table's own dice come first.")
        return tables

    def _add_folder(self, disk: Disk, folder: Path) -> None:
        empty = []
        for path, content in source.files_in(disk, folder, self.warnings):
            where, warnings = path.as_posix(), list[str]()
            try:
                self.add(content, path, warnings)
            except OverLimit:
                raise
            except _NoTable:
                empty.append(where)
            except KeeperError as error:
                self.warnings.append(f"{LEFT_OUT} {where}: {error}")
            else:
                self.warnings += [f"{text} ({where})" for text in warnings]
        if not self._found:
            raise KeeperError(" ".join(["it holds no table that can be read.", *self.warnings[:1]]))
        if empty:
            names = listed(empty, most=5)
            self.warnings.append(f"Found no table in {counted(len(empty), 'file')}: {names}.")

    def add(self, content: bytes, path: Path, warnings: list[str]) -> None:
        faults, before = [], len(self._found)
        found = list(self._drafts(content, path, warnings))
        names = self._names(found, path)
        for (grid, draft), name in zip(found, names, strict=True):
            try:
                _drop_own_name(draft, name, path, warnings)
                table = numbering.table_of(name, draft, self.roll, warnings)
            except KeeperError as error:
                faults.append(str(error))
                warnings.append(f"{LEFT_OUT} {name}: {_placed(str(error), draft)}")
                continue
            table.credit, table.license, table.anchor = grid.credit, grid.license, grid.anchor
            if grid.anchor.startswith("^"):
                table.anchor = links.anchor_of(path.stem, grid.anchor[1:])
            titles = [ranges.without_dice(title) for title in draft.titles]
            self._found.append(links.Origin(table, path, titles))
            if grid.has_links:
                self._linking.append(self._found[-1])
        if len(self._found) == before:
            raise KeeperError(faults[0]) if faults else _NoTable()
        prose = [name for (g, d), name in zip(found, names, strict=True) if _may_be_prose(g, d)]
        if 2 < len(prose) < len(found):
            warnings.append(
                f"{listed(prose, most=4)} are lists with no dice, and may be only prose. "
                "Take one out with: tables remove NAME"
            )

    def _names(self, found: list[tuple[Grid, Draft]], path: Path) -> list[str]:
        """Where a table and a plain list share a heading, the table gets it for its name."""
        names = [""] * len(found)
        for at in sorted(range(len(found)), key=lambda at: found[at][0].listed):
            grid, draft = found[at]
            names[at] = self._unique(grid.name or _name(draft, path), draft, path)
        return names

    def _drafts(
        self, content: bytes, path: Path, warnings: list[str]
    ) -> Iterator[tuple[Grid, Draft]]:
        if workbooks.is_xlsx(content):
            grids = workbooks.from_xlsx(content)
        else:
            text = source.text_in(content, warnings, self.encoding)
            grids = source.grids_in(text, path.suffix.lower(), warnings, self.present)
        tables = len(self._notes)
        for grid in grids:
            for draft in layout.drafts(grid, warnings):
                if draft.lines or draft.fault:
                    tables, self._rows = tables + 1, self._rows + len(draft.lines)
                    if self._rows > MOST_ROWS:
                        raise too_many_rows()
                    if tables > _MOST_TABLES:
                        raise OverLimit(f"it is over the limit of {_MOST_TABLES:,} tables.")
                    yield grid, draft

    def _unique(self, name: str, draft: Draft, path: Path) -> str:
        """Two tables of one name are told apart by their file, their column, or else a number."""
        choices = [name]
        if self._notes.get(key_of(name), path) != path and key_of(path.stem) != key_of(name):
            name = f"{_stem(path)[:30]}: {name}"[: LONGEST_NAME - 5]
            choices.append(name)
        if draft.columns and draft.columns[0] and not layout.is_generic(draft.columns[0]):
            choices.append(f"{name}: {draft.columns[0]}"[:LONGEST_NAME])
        numbered = (f"{name} {number}" for number in count(2))
        chosen = next(each for each in chain(choices, numbered) if key_of(each) not in self._notes)
        self._notes[key_of(chosen)] = path
        return chosen


def _name(draft: Draft, path: Path) -> str:
    """The nearest line above that reads as a title, or else the file's name."""
    both = " ".join(draft.titles[-2:])
    if re.fullmatch(r"[A-Z ]{1,30}: [A-Z ]{1,30}", both) and draft.titles[-2:-1]:
        return both  # a group and one of its tables, as in SHORE: SAND
    titles = [title for title in draft.titles if not ABOUT.match(title.lstrip("# "))]
    is_described = titles[1:] and titles[-1].count(" ") > 2 and not ranges.dice_in(titles[-1])
    if is_described and ranges.DICE.match(titles[-2]) and ranges.without_dice(titles[-2]):
        titles = titles[:-1]  # a line about the table, under `d4 Cellar smells`
    for title in reversed(titles):
        name = ranges.without_dice(title)
        leads_in = name.endswith("...") and ranges.dice_in(title)
        is_sentence = name.endswith(".") and name.count(" ") > 2 and not leads_in
        is_prose = is_sentence or title.lower().startswith("roll ")
        if name and len(name) <= LONGEST_NAME - 10 and not is_prose:
            return name.capitalize() if name.isupper() and len(name) > 4 else name
    return _stem(path)


def _may_be_prose(grid: Grid, draft: Draft) -> bool:
    if not grid.listed or any(map(ranges.dice_in, draft.titles)):
        return False
    return sum(len(line.cells[1]) for line in draft.lines) > _LONG_ROW * len(draft.lines)


def _stem(path: Path) -> str:
    return " ".join(path.stem.split())[: LONGEST_NAME - 10] or "Table"


def _drop_own_name(draft: Draft, name: str, path: Path, warnings: list[str]) -> None:
    """In Languages.csv, a first cell that says Language is the header of the list."""
    if not draft.lines[2:] or any(draft.columns) or path.suffix.lower() in (".md", ".markdown"):
        return
    number, (numbers, first, *more) = draft.lines[0]
    if not numbers and not more and singular(key_of(first)) == singular(key_of(name)):
        del draft.lines[0]
        warnings.append(f"Line {number}, {quoted(first)}, was read as a header and not as a row.")


def _placed(cause: str, draft: Draft) -> str:
    if draft.lines and not re.match(r"line \d", cause):
        return f"line {draft.lines[0].number}: {cause}"
    return cause
