"""What all lists share: the newest rows, `last=` for more, and `csv=` to save them all."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from keeper.engine.args import Args, whole
from keeper.engine.commands import FILES, Source
from keeper.engine.errors import KeeperError
from keeper.engine.paths import path_of
from keeper.engine.phrases import counted, quoted
from keeper.engine.view import Block, aside
from keeper.formats.exporters.csv_out import write_csv

T = TypeVar("T")

NEWEST = 20
ALL = 10**9
LIST_OPTIONS: Mapping[str, Source] = {"last": ("all",), "csv": FILES}


class Listing:
    def __init__(self, args: Args) -> None:
        self._csv = args.get("csv")
        self._overwrite = bool(self._csv and args.flag("overwrite"))
        last = args.get("last") or str(NEWEST)
        self.shown = ALL if last.lower() == "all" else whole(last, "last=", 1, ALL)

    @property
    def needed(self) -> int:
        """How many of the newest rows to fetch."""
        return ALL if self._csv else self.shown

    def newest(self, rows: Sequence[T]) -> list[T]:
        return list(rows[-self.needed :])

    def footer(
        self, rows: Sequence[Mapping[str, Any]], total: int, columns: Sequence[str]
    ) -> list[Block]:
        """Save the rows if asked to, and say so; or say how to see those left out."""
        if self._csv:
            write_csv(path_of(self._csv), columns, rows, self._overwrite)
            return [aside(f"Saved {counted(len(rows), 'row')} to {self._csv}.")]
        if total > len(rows):
            return [aside(f"The newest {len(rows)} of {total:,}. Add last=all for the rest.")]
        return []


def no_more_words(args: Args, example: str) -> None:
    if args.words:
        hint = 'Put quotes around several words: where="Cave D"' if args.keys else f"Try: {example}"
        raise KeeperError(f"{quoted(args.words[0])} is not part of the command. {hint}")
