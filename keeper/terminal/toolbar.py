"""Fits the position into the bar below the prompt."""

from collections.abc import Sequence

from rich.cells import cell_len

from keeper.engine.english import harmless
from keeper.engine.view import Line, Styled, plain, spans

DIVIDER = "│"
_MOST_LINES = 4


def laid_out(pieces: Sequence[Line], width: int) -> list[Styled]:
    """Pieces are never split. An empty one draws a divider."""
    bar: list[Styled] = []
    used, lines, gap = 0, 1, " "
    for piece in pieces:
        if not (size := cell_len(plain(piece))):
            gap = f" {DIVIDER} " if used else gap
            continue
        if used and used + len(gap) + size > width:
            if (lines := lines + 1) > _MOST_LINES:
                break
            gap, used = "\n ", -1
        bar += [
            Styled(gap, "dim"),
            *(Styled(harmless(text), style) for text, style in spans(piece)),
        ]
        used, gap = used + len(gap) + size, "  "
    return bar
