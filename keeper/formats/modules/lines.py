"""What every reader hands to the outliner: lines with their weight, page and heading level."""

import re
from dataclasses import dataclass, field

from keeper.engine.names import normalized
from keeper.formats.modules.model import MapPicture

GUESSED = 9
"""The level of a heading that is known only by its shape."""

_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PLAIN = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\uf0b7": "•", "\uf0a7": "•"}
    | {chr(0x2460 + at): f"({at + 1})" for at in range(20)}
)


@dataclass(slots=True)
class Line:
    """A printed line or, once `paragraphs` has joined them, a whole paragraph."""

    text: str
    page: int | None = None
    level: int = 0  # That of a heading, from 1.
    bold: str = ""  # The words in bold that it begins with.
    is_aloud: bool = False  # Whether it is boxed, quoted or in italics.
    is_aside: bool = False  # Whether it is marked as for the referee.
    depth: int = 0  # How many lists it is in.
    is_row: bool = False  # Whether it is a row of a table.
    follows_gap: bool = False


@dataclass
class Source:
    name: str
    lines: list[Line]
    maps: list[MapPicture] = field(default_factory=list)
    leftovers: list[Line] = field(default_factory=list)  # Such as front matter.


def clean(text: str) -> str:
    """Put text on one line, with no control characters or ligatures."""
    if not text.isascii():
        text = normalized("NFC", text.translate(_PLAIN))
    return " ".join(_UNSEEN.sub("", text).split())
