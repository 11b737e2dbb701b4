"""A module as it was read. All of it is secret until play shows it."""

from typing import Literal

from keeper.engine.english import sentence
from keeper.engine.model import Model

PassageKind = Literal["seen", "foes", "treasure", "hidden", "trap", "exits", "referee"]
Rect = tuple[int, int, int, int]
"""The left, top, width and height of some floor, in squares."""


class Passage(Model):
    """A sentence or more of one kind. Only `seen` is shown on arriving."""

    kind: PassageKind
    text: str
    opens_paragraph: bool = False


class Foes(Model):
    name: str  # In the singular, such as `kobold guard`.
    count: int = 1
    roll: str = ""  # Dice for the count, if that is what is printed.
    stat_line: str = ""  # As printed here or in the appendix. Empty if only the name is given.
    lurking: bool = False  # Whether they are out of sight on arriving.
    waits: bool = False  # Whether lurkers keep still until something is searched or taken.
    peaceful: bool = False  # Whether they are townsfolk, prisoners, livestock or the like.


class Valuable(Model):
    name: str
    count: int = 1
    value: int | None = None  # Of one, in gold.


class Treasure(Model):
    text: str
    coins: dict[str, int] = {}  # By pp, gp, ep, sp and cp.
    items: list[Valuable] = []
    hidden: bool = False  # Whether it takes a search.


class Trap(Model):
    text: str
    damage: str = ""  # Dice, as printed.
    condition: str = ""  # Such as poisoned or asleep.
    on_treasure: bool = False  # Whether it waits for someone to open or take something.


class Exit(Model):
    to: str  # An area's key, or nothing for the way out.
    site: int | None = None  # The place in the module's sites, if it leads to another.
    way: str = ""  # Such as `north` or `stairs down`. It gives nothing away.
    secret: bool = False
    floor: list[Rect] = []  # Its door and corridor, where the file has geometry.


class Area(Model):
    key: str  # As printed, less any stop or word before it: 14, 14a, H8, 16-17.
    title: str = ""
    heading: str = ""  # The key and title as they are printed.
    title_is_safe: bool = False  # Whether it can be shown on arriving.
    page: int | None = None
    passages: list[Passage] = []  # In order, they are every word of the area after its heading.
    foes: list[Foes] = []
    treasure: list[Treasure] = []
    traps: list[Trap] = []
    exits: list[Exit] = []
    floor: list[Rect] = []
    is_doubtful: bool = False  # Whether it was hard to read.

    def seen(self) -> list[str]:
        """Give the paragraphs to show on arriving. A sentence that was cut short is closed."""
        paragraphs: list[str] = []
        opens = True
        comma = ""  # One that was withheld with the brackets before it.
        for passage in self.passages:
            opens = opens or passage.opens_paragraph
            if passage.kind != "seen":
                comma = passage.text[-1] if passage.text.endswith(("),", ");")) else ""
                continue
            if opens:
                paragraphs.append(passage.text)
            elif passage.text[0].isupper():
                paragraphs[-1] = f"{_closed(paragraphs[-1])} {passage.text}"
            else:
                paragraphs[-1] += f"{comma} {passage.text}"
            opens, comma = False, ""
        return [_closed(paragraph) for paragraph in paragraphs]


def _closed(text: str) -> str:
    return sentence(text.rstrip(",;:"))


class Row(Model):
    low: int
    high: int
    text: str  # Without any (T) or (F).
    foes: list[Foes] = []
    true: bool | None = None


class Table(Model):
    kind: Literal["wandering", "rumors"]
    dice: str
    rows: list[Row]


class Site(Model):
    label: str  # Its letter or number as printed, or else its place among the sites, from 1.
    name: str = ""
    name_is_safe: bool = False
    intro: list[Passage] = []  # What is printed before its first area.
    areas: list[Area]
    tables: list[Table] = []


class MapPicture(Model):
    page: int | None = None
    media_type: str  # That of an image, or application/pdf for a PDF of the one page.
    content: str  # In base 64.


class Module(Model):
    name: str
    intro: list[Passage] = []  # The opening pages.
    appendix: list[Passage] = []  # Whatever else is in no site.
    sites: list[Site]
    tables: list[Table] = []  # Those for anywhere.
    maps: list[MapPicture] = []
