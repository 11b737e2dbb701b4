"""Reads a script's lines as they arrive, however its editor saved it."""

import codecs
import io
import sys
from collections.abc import Iterator

from keeper.campaign.lines import LONGEST_LINE
from keeper.engine.errors import KeeperError
from keeper.engine.paths import path_of

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)

_CHUNK = 65536
_MOST_KEPT = 2 * LONGEST_LINE
"""A line longer than this is refused anyway, so the rest of it is not held in memory."""


def lines_of(name: str) -> Iterator[str]:
    """`-` is standard input."""
    if name == "-":
        if sys.stdin and isinstance(sys.stdin.buffer, io.BufferedIOBase):
            yield from _lines(sys.stdin.buffer)
        return
    try:
        file = path_of(name).open("rb")
    except OSError as error:
        raise KeeperError(f"Cannot read {name}: {error.strerror}.") from None
    with file:
        yield from _lines(file)


def _lines(stream: io.BufferedIOBase) -> Iterator[str]:
    chunk = stream.read1(_CHUNK)
    encoding = next((name for mark, name in _MARKS if chunk.startswith(mark)), "utf-8-sig")
    # Bytes that are not UTF-8 are carried along, so that the refusal can name their line.
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    unfinished = ""
    while chunk:
        *whole, unfinished = (unfinished + newlines.decode(chunk)).split("\n")
        yield from (line.removeprefix("\ufeff") for line in whole)
        unfinished = unfinished[:_MOST_KEPT]
        chunk = stream.read1(_CHUNK)
    yield from (unfinished + newlines.decode(b"", final=True)).split("\n")
