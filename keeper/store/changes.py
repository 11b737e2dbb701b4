"""Saves a value as its changes: compressed by Zstandard, with an earlier row as the dictionary.

Each row of a run counts its steps from the first, which is whole. Most build on the row before.
Every 4th builds on the one 4 steps back, and so with 16 and 64, so a read follows few links.
"""

import struct
import zlib
from typing import Any, NamedTuple

import zstandard

from keeper.store.database import Connection

Cell = str | bytes
"""What a row holds: text, text compressed by zlib, or changes."""

_STRIDES = (64, 16, 4, 1)
_LONGEST_RUN = 256
_LARGEST = 1_000_000
"""A value of more bytes than this is saved whole, and nothing builds on it."""
_MOST_REMEMBERED = 64
_ENOUGH_WORDS = 8000
"""Bytes. It is part of the format: with another number, saved rows would be misread."""
_LEVEL = 6
_LINK = struct.Struct(">BI")
"""After the Zstandard frame come the step and the id of the base, and then a CRC-32 of it all."""
_CRC_SIZE = 4


class _Version(NamedTuple):
    id: int
    step: int
    content: bytes
    base: "_Version | None"


class Column:
    """Reads and packs the cells of one column. A cell that is damaged raises ValueError.

    It remembers rows by id. After a rollback, it must `forget` an id that is used again.
    """

    def __init__(self, connection: Connection, table: str, column: str) -> None:
        self._connection = connection
        self._query = f"SELECT {column} FROM {table} WHERE id = ?"
        self._bases: dict[int, _Version] = {}

    def text(self, cell: Cell) -> str:
        """Give the whole value of a cell."""
        return cell if isinstance(cell, str) else self._unpacked(0, cell).content.decode()

    def text_of_row(self, id: int) -> str:
        """Give the whole value in a row."""
        return self._version(id).content.decode()

    def forget(self, id: int) -> None:
        self._bases.pop(id, None)

    def packed(self, text: str, after: int | None) -> bytes | None:
        """Write a value as the next step after a row. Gives None if it should be saved whole."""
        if after is None or len(text) > _LARGEST:
            return None
        try:
            base = self._version(after)
        except ValueError:  # damage in the past must not stop play
            return None
        step = base.step + 1
        if step == _LONGEST_RUN or len(base.content) > _LARGEST:
            return None
        stride = next(each for each in _STRIDES if step % each == 0)
        while base.base and base.step > step - stride:
            base = base.base
        content = text.encode()
        frame = zstandard.ZstdCompressor(_LEVEL, _dictionary(base)).compress(content)
        cell = frame + _LINK.pack(step, base.id)
        return cell + _crc(cell) if len(cell) + _CRC_SIZE < len(content) else None

    def _version(self, id: int, below: int = _LONGEST_RUN) -> _Version:
        if id in self._bases:
            return self._bases[id]
        version = self._unpacked(id, self._connection.value(self._query, [id]), below)
        if len(self._bases) == _MOST_REMEMBERED:
            self._bases.clear()
        if len(version.content) <= _LARGEST:
            self._bases[id] = version
        return version

    def _unpacked(self, id: int, cell: Any, below: int = _LONGEST_RUN) -> _Version:
        """Read a cell. Its step must be under `below`, so that links cannot go in a circle."""
        if isinstance(cell, str):
            return _Version(id, 0, cell.encode(), None)
        try:
            if not cell.startswith(zstandard.FRAME_HEADER):
                return _Version(id, 0, zlib.decompress(cell), None)
            step, base_id = _LINK.unpack(cell[-_LINK.size - _CRC_SIZE : -_CRC_SIZE])
            if step >= below or not is_sound(cell):
                raise ValueError("its changes are damaged")
            base = self._version(base_id, step)
            reader = zstandard.ZstdDecompressor(_dictionary(base))
            return _Version(id, step, reader.decompress(cell[: -_LINK.size - _CRC_SIZE]), base)
        except (AttributeError, struct.error, zlib.error, zstandard.ZstdError) as error:
            raise ValueError("it is missing or damaged") from error


def is_sound(cell: Any) -> bool:
    """Tell whether a compressed cell is as it was written, without reading any other row."""
    if isinstance(cell, bytes) and cell.startswith(zstandard.FRAME_HEADER):
        return cell[-_CRC_SIZE:] == _crc(cell[:-_CRC_SIZE])
    try:
        zlib.decompress(cell)
    except (zlib.error, TypeError):
        return False
    return True


def _crc(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CRC_SIZE, "big")


def _dictionary(base: _Version) -> zstandard.ZstdCompressionDict:
    """Join the base to the rows behind it, since one short row has few of the words needed."""
    content = base.content
    while base.base and len(content) < _ENOUGH_WORDS:
        base = base.base
        content = base.content + content
    return zstandard.ZstdCompressionDict(content, zstandard.DICT_TYPE_RAWCONTENT)
