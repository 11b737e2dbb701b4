"""A random table: its dice and its rows."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, Self

from pydantic import Field

from keeper.engine import dice, rolling
from keeper.engine.documents import Document
from keeper.engine.model import Model

Span = tuple[int, int]
ENDLESS = 10**9
"""The far end of a range such as 16+."""


class TableRow(Model):
    spans: list[Span]
    cells: list[str]
    fields: dict[str, Any] | None = None
    """What the row means to a game, such as its foes or its gold. A player's row has only text."""


class RandomTable(Document):
    is_read_in_bulk = True
    version = 2

    name: str
    dice: str
    digits: list[int] = Field(default_factory=list)
    """The sides of dice that are read one after the other, as in d66, and not added up."""
    columns: list[str] = Field(default_factory=list)  # Named only if there are several.
    rows: list[TableRow]
    anchor: str = ""
    """The id that it had in its file, by which the links of a later import find it."""
    credit: str = ""
    license: str = ""

    @classmethod
    def of_list(cls, name: str, results: Sequence[str], roll: str = "") -> Self:
        """Make a table with a row for each thing that the dice can show, from low to high."""
        table = cls(name=name, dice=roll or f"d{len(results)}", rows=[])
        table.digits = [6, 6] if roll == "d66" else [66] if table.dice == "d66" else []
        totals = [total for low, high in table.reach() for total in range(low, high + 1)]
        table.rows = [
            TableRow(spans=[(total, total)], cells=[result])
            for total, result in zip(totals, results, strict=True)
        ]
        return table

    def reach(self) -> list[Span]:
        """List everything that the dice can show."""
        if self.digits:
            *leading, last = self.digits
            starts = product(*(range(1, sides + 1) for sides in leading))
            return [(self.read((*s, 1)), self.read((*s, last))) for s in starts]
        node = dice.parse(self.dice)
        low, high = (rolling.evaluate(node, face).total for face in (lambda _: 1, lambda n: n))
        return [(low, high)]

    def read(self, faces: Sequence[int]) -> int:
        total = 0
        for face, sides in zip(faces, self.digits, strict=True):
            total = total * 10 ** len(str(sides)) + face
        return total

    def row_for(self, total: int) -> TableRow | None:
        """Find a total's row. Where rows overlap, the first counts."""
        for row in self.rows:
            for low, high in row.spans:
                if low <= total <= high:
                    return row
        return None

    def spans(self) -> list[Span]:
        return sorted(span for row in self.rows for span in row.spans)

    def gaps(self) -> Iterator[Span]:
        spans = iter(self.spans())
        start, end = next(spans)
        for low, high in self.reach():
            while low <= high:
                if end < low:
                    start, end = next(spans, (ENDLESS + 1, ENDLESS + 1))
                    continue
                if low < start:
                    yield low, min(high, start - 1)
                low = end + 1

    def overlaps(self) -> Iterator[Span]:
        covered = -ENDLESS - 1
        for low, high in self.spans():
            if low <= covered:
                yield low, min(high, covered)
            covered = max(covered, high)


def span_text(span: Span) -> str:
    low, high = span
    if high >= ENDLESS:
        return f"{low}+"
    if low <= -ENDLESS:
        return f"{high} or less"
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"
