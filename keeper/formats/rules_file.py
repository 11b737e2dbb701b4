"""Rules as commented TOML."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from keeper.engine.disk import Disk
from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError

_HEADER = re.compile(r"\[([\w.\" -]+)\]")
_KEY = re.compile(r"([\w-]+) = ")
_BEFORE_A_STRING = re.compile(r"""^[^"'\n]+""", re.M)  # A web page puts no-break spaces here.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){31}""")


def comments(text: str) -> dict[tuple[str, ...], str]:
    """The comment above each section and key of a shipped file."""
    found = {}
    section: tuple[str, ...] = ()
    above: list[str] = []
    for line in text.splitlines():
        if line.startswith("#"):
            above.append(line.lstrip("# "))
            continue
        if header := _HEADER.fullmatch(line):
            section = tuple(header[1].replace('"', "").split("."))
            found[section] = " ".join(above)
        elif key := _KEY.match(line):
            found[(*section, key[1])] = " ".join(above)
        above = []
    return {path: comment for path, comment in found.items() if comment}


def written(shipped: str, rules: Mapping[str, Any]) -> str:
    """The shipped file, comments and all, with the campaign's own values in it."""
    import tomlkit

    document = tomlkit.parse(shipped)
    _update(document, rules)
    return tomlkit.dumps(document)


def _update(table: Any, values: Mapping[str, Any]) -> None:
    for key in [key for key in table if values.get(key) is None]:
        del table[key]
    for key, value in values.items():
        if isinstance(value, dict):
            if key not in table:
                table[key] = {}
            _update(table[key], value)
        elif value is not None and table.get(key, False if value is False else None) != value:
            table[key] = value


def parsed(text: str) -> dict[str, Any]:
    # tomllib's memory grows with the square of the number of dots in a key.
    if _LONG_KEY.search(text):
        raise KeeperError("a key has more than 30 dots, which is too deep.")
    return tomllib.loads(text)


def read(disk: Disk, path: Path, warnings: list[str]) -> dict[str, Any]:
    from keeper.formats.importers import source

    content = disk.bytes_of(path)
    with source.about(path):
        text = source.text_in(content, warnings, None)
        text = _BEFORE_A_STRING.sub(lambda found: found[0].replace("\xa0", " "), text)
        try:
            return parsed(text)
        except tomllib.TOMLDecodeError as error:
            at = re.search(r"line (\d+)", str(error))
            line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().split("\n")[-1]
            raise KeeperError(f"{quoted(line)} is not TOML. {error}.") from None
        except (ValueError, RecursionError):
            raise KeeperError("it is nested too deep, or holds too large a number.") from None
