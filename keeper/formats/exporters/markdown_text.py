"""Writes a player's words into Markdown so that they stay words."""

import re

from keeper.engine.english import harmless

_INLINE = re.compile(r"[\\`*~|]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)|(?<=\])[(\[:]")
_LEADING = re.compile(r"^(\d*)([#>+=-]|(?<=\d)[.)])")


def inline(text: str) -> str:
    escaped = _INLINE.sub(r"\\\g<0>", harmless(" ".join(text.split())))
    return re.sub(r"#$", r"\\#", escaped)


def paragraphs(text: str) -> str:
    """Line breaks are kept."""
    lines = [_LEADING.sub(r"\1\\\2", inline(line)) for line in text.splitlines()]
    parts = re.split(r"\n{2,}", "\n".join(lines).strip())
    return "\n\n".join(part.replace("\n", "  \n") for part in parts)
