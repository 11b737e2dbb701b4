"""Reads a JSON export a row at a time, so that memory does not grow with its length."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import ijson

from keeper.engine.errors import KeeperError

_LARGEST = 2_000_000_000
_PIECE = 500_000
"""Characters to parse at once. The parser goes over a long string again with each piece."""

Events = Iterator[tuple[str, Any]]


class Unreadable(KeeperError):
    """The file cannot be read as JSON."""


class _Lines:
    """Hands text to the parser in UTF-8, by lines, since the parser does not say where it is."""

    def __init__(self, file: TextIOWrapper) -> None:
        self._file = file
        self._ended = 0
        self.number = 1

    def read(self, size: int) -> bytes:
        text = self._file.readline(size)
        self.number = self._ended + 1
        self._ended += text.endswith("\n")
        return text.encode()


@contextmanager
def numbers_of_any_length() -> Iterator[None]:
    """Lift Python's limit on digits, to read an export. A number past it crashes ijson 3.6."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


def parts(path: Path) -> Iterator[tuple[str, Any]]:
    """Give each key of the file's object, with its value. A list comes as an iterator.

    Whatever the caller leaves of one is passed over. JSON that is not an object has no parts.
    """
    events = _events(path)
    if next(events)[0] != "start_map":
        return
    for event, key in events:
        if event == "map_key":
            event, value = next(events)
            if event == "start_array":
                yield key, (rows := _rows(events, path))
                for _ in rows:
                    pass
            else:
                yield key, _value(event, value, events, path)


def _events(path: Path) -> Events:
    try:
        if path.is_fifo():  # it is read twice
            raise Unreadable(f"{path} is not an ordinary file. Save the export first.")
        if path.stat().st_size > _LARGEST:
            raise Unreadable(f"{path} is over the limit of {_LARGEST // 1_000_000:,} MB.")
        with path.open("rb") as file:
            lines = _Lines(TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4])))
            yield from ijson.basic_parse(lines, buf_size=_PIECE)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from None
    except ijson.JSONError:
        where = f"line {lines.number}"
        raise Unreadable(f"{path} is neither a backup nor whole JSON ({where}).") from None
    except (ValueError, ArithmeticError):  # bytes that are no text, or a number past all reason
        raise Unreadable(f"{path} is neither a backup nor whole JSON.") from None


def _rows(events: Events, path: Path) -> Iterator[Any]:
    for event, value in events:
        if event == "end_array":
            return
        yield _value(event, value, events, path)


def _value(event: str, value: Any, events: Events, path: Path) -> Any:
    try:
        return _built(event, value, events)
    except RecursionError:
        raise Unreadable(f"{path} is JSON that is nested too deep to be an export.") from None


def _built(event: str, value: Any, events: Events) -> Any:
    """Build the value that begins with this event."""
    if event == "start_map":
        fields = {}
        for event, key in events:
            if event == "end_map":
                break
            event, value = next(events)
            fields[key] = _built(event, value, events)
        return fields
    if event == "start_array":
        items = []
        for event, value in events:
            if event == "end_array":
                break
            items.append(_built(event, value, events))
        return items
    return float(value) if type(value) is Decimal else value
