"""What all lists share: the newest rows, `last=` for more, and `csv=` to save them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from keeper.engine.args import Args
from keeper.engine.english import counted
from keeper.engine.params import File, Flag, Group, Number
from keeper.engine.view import Block, aside
from keeper.formats.exporters.csv_out import write_csv

T = TypeVar("T")

NEWEST = 20
ALL = 10**9


class _OverwriteCsv(Flag):
    """Without csv=, the word is left for a search to use."""

    is_listed = False

    def value(self, play: Any, args: Args) -> bool:
        return "csv" in args.keys and super().value(play, args)


@dataclass(kw_only=True)
class Listing:
    last: Annotated[int, Number(words={"all": ALL})] = NEWEST
    csv: Annotated[Path | None, File(writes="rows.csv")] = None
    overwrite: Annotated[bool, _OverwriteCsv("overwrite")] = False

    @property
    def needed(self) -> int:
        """How many of the newest rows to fetch."""
        return ALL if self.csv else self.last

    def newest(self, rows: Sequence[T]) -> list[T]:
        return list(rows[-self.needed :])

    def footer(
        self, rows: Sequence[Mapping[str, Any]], total: int, columns: Sequence[str]
    ) -> list[Block]:
        """Save the rows if asked to, and say so; or say how to see those left out."""
        if self.csv:
            write_csv(self.csv, columns, rows, self.overwrite)
            return [aside(f"Saved {counted(len(rows), 'row')} to {self.csv}.")]
        if total > len(rows):
            return [aside(f"The newest {len(rows)} of {total:,}. Add last=all for the rest.")]
        return []


Listed = Annotated[Listing, Group(Listing)]
