"""The map as text. A tile is four columns wide, and each row is shifted by half a tile."""

from typing import NamedTuple

from keeper.engine.grid import Point
from keeper.engine.view import Line, Picture, Span, Styled, Text, aside
from keeper.games.hexdungeon.rules.board import Ground, point_at
from keeper.games.hexdungeon.rules.state import Delve, Hero

_COLUMNS = 35
"""In half tiles: as many as fit in 80 columns beside the row numbers."""

_GLYPHS = {
    "wall": Styled("###", "dim"),
    "floor": Styled(".", ""),
    "door": Styled("+", ""),
    "vault": Styled("+", ""),
    "start": Styled("S", "strong"),
    "end": Styled("END", "good"),
}
_LEGEND = {"@": "you", "m": "foe", "B": "boss", "$": "loot", "#": "wall", ".": "floor"}
_LEGEND |= {"?": "gap", "+": "door", "S": "start", "T": "teleport"}


def hero_tag(run: Delve, hero: Hero) -> str:
    return "@" + (hero.name[0] if len(run.heroes) > 1 else "")


def _cells(run: Delve) -> dict[Point, Styled]:
    ground = Ground(run)
    edges = [*ground.edges(), *([run.hand.around] if run.hand else [])]
    cells = {gap: Styled("?", "dim") for at in edges for gap in ground.gaps(at)}
    cells |= {at: _GLYPHS[tile] for at, tile in run.tiles if tile != "teleport"}
    pads = {at: name for name, at in ground.landmarks().items() if ground.tiles[at] == "teleport"}
    cells |= {at: Styled(name.upper(), "command") for at, name in pads.items()}
    cells |= {at: Styled("$", "notice") for at in run.loot if at != ground.end}
    cells |= {foe.at: Styled(foe.tag, "bad") for foe in run.monsters}
    for hero in run.inside:
        tag = hero_tag(run, hero)
        cells[hero.at] = Styled(f"({tag})" if len(tag) == 1 else tag, "good")
    return cells


def _extent(cells: dict[Point, Styled]) -> tuple[range, range]:
    columns, rows = [2 * q + r for q, r in cells], [-r for _, r in cells]
    return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)


def _window(whole: range, center: int, size: int) -> range:
    first = max(0, min(center - whole.start - size // 2, len(whole) - size))
    return whole[first : first + size]


def _ruler(columns: range, odd: int) -> Line:
    """Even rows are read against the top ruler, and odd rows against the bottom."""
    numbers = [column for column in columns if column % 2 == odd]
    indent = " " * (5 + (2 if columns.start % 2 != odd else 0))
    return Styled((indent + "".join(f"{n:>2}".ljust(4) for n in numbers)).rstrip(), "dim")


def _picture(cells: dict[Point, Styled], columns: range, rows: range) -> Picture:
    lines: list[Line] = []
    for row in reversed(rows):
        points = [at for column in columns if (at := point_at(column, row))]
        while points and points[-1] not in cells:
            points.pop()
        line: list[Span] = [Styled(f"{row:3}  ", "dim"), "  " * ((columns.start + row) % 2)]
        for at in points:
            text, style, _ = cells.get(at, Styled("", ""))
            line.append(Styled(f"{text:>2}"[:4].ljust(4), style))
        lines.append(line)
    return Picture([_ruler(columns, 0), *lines, _ruler(columns, 1)])


def _legend(cells: dict[Point, Styled]) -> Text:
    present = {cell.text.lstrip("(")[0] for cell in cells.values()}
    entries = [f"{mark} {name}" for mark, name in _LEGEND.items() if mark in present]
    spaced = "  ".join(entries)
    return aside(spaced if len(spaced) <= 80 else " ".join(entries))


class View(NamedTuple):
    picture: Picture
    legend: Text
    cropped: bool


def nearby(run: Delve, most_rows: int) -> View:
    """So many rows of tiles, around the hero whose turn it is. The rulers take two more."""
    cells, (q, r) = _cells(run), run.hand.around if run.hand else run.hero.at
    columns, rows = _extent(cells)
    shown = _window(columns, 2 * q + r, _COLUMNS), _window(rows, -r, most_rows)
    return View(_picture(cells, *shown), _legend(cells), shown != (columns, rows))


def whole(run: Delve) -> list[Picture | Text]:
    """All of it, in strips from west to east if it is too wide for one."""
    cells = _cells(run)
    columns, rows = _extent(cells)
    strips = (columns[first : first + _COLUMNS] for first in range(0, len(columns), _COLUMNS))
    return [*(_picture(cells, strip, rows) for strip in strips), _legend(cells)]
