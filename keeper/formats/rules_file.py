"""Rules as commented TOML."""

import re

_HEADER = re.compile(r"\[([\w.\" -]+)\]")
_KEY = re.compile(r"([\w-]+) = ")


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
