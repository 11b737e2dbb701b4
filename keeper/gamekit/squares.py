"""Lays out a board of squares for a page. A square's key is its name."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from keeper.engine.grid import Board, Point, name_of
from keeper.engine.view import Cell, Label, Map, Piece

PLAIN = Cell(0, 0, "square")


def spot(board: Board, square: Point) -> tuple[int, int]:
    """Give a square's place on the map, which has the first rank at the bottom."""
    return square[0], board.size - 1 - square[1]


def drawn(board: Board, terrain: Mapping[Point, Cell], pieces: Sequence[Piece]) -> Map:
    """Make the map. `terrain` has the look of each square that is not plain."""
    cells = []
    for square in board.squares():
        cell, (x, y) = terrain.get(square, PLAIN), spot(board, square)
        style = cell.style or ("dark" if sum(square) % 2 == 0 else "")
        about = cell.about and f"{name_of(square)}: {cell.about}"
        cells.append(cell._replace(x=x, y=y, style=style, about=about, key=name_of(square)))
    last = board.size - 1
    labels = [Label(x + 0.39, last + 0.37, ascii_lowercase[x], "edge") for x in range(board.size)]
    labels += [Label(-0.39, last - y - 0.36, str(y + 1), "edge") for y in range(board.size)]
    heroes = (each for each in pieces if each.style.startswith("hero"))
    focus = next(((each.x, each.y) for each in heroes), None)
    return Map("the board", cells=cells, pieces=pieces, labels=labels, focus=focus)
