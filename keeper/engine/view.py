"""What a command wants shown, free of any screen. Text here is never markup."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple


class Ref(NamedTuple):
    """Something that is shown, which a page lets the player tap for what can be done with it."""

    kind: str  # One of the `things` in `words/page.toml`, such as character, note or fight.
    name: str  # Its name or its number, as a command takes it.


class Styled(NamedTuple):
    text: str
    style: str
    """One of strong, dim, good, bad, notice, match, command and prose, or a terminal color."""
    ref: Ref | None = None


Span = str | Styled
Line = Span | list[Span]


class Card(NamedTuple):
    """A character, a foe or a supply, as a page keeps it in sight."""

    side: str  # party, pool, supply, aim or foe.
    ref: Ref
    emblem: str  # The name of its picture.
    about: Line
    hp: tuple[int, int] | None = None  # Now, and at most.
    marks: Sequence[str] = ()
    figures: Sequence[tuple[str, str]] = ()
    is_out: bool = False
    has_acted: bool = False


class Text(NamedTuple):
    """A paragraph, wrapped to the screen."""

    line: Line
    indent: int = 0
    hang: int = 0
    is_tip: bool = False  # Whether it only says what to type, and so is left off a page.


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[Line | int | None]]
    indent: int = 0
    keeps_cells_whole: bool = False
    """If it is too wide, a row runs on to another line, and no sum is broken."""
    is_tip: bool = False


class Picture(NamedTuple):
    """Lines that keep their shape, such as a map."""

    lines: Sequence[Line]


class Chart(NamedTuple):
    """A quantity over time."""

    title: str
    values: Sequence[int]
    sessions: Sequence[int]  # The session of each value.
    style: str


class Bars(NamedTuple):
    title: str
    counts: Mapping[str, int]
    expected: float  # What each count would be by chance.
    caption: str


class Cell(NamedTuple):
    """A part of a map's ground. `x` and `y` are its middle, and neighbors are one unit apart."""

    x: float
    y: float  # It grows down the page.
    shape: Literal["square", "hex", "room", "unknown", "floor", "door"]
    style: str = ""  # What it is made of, as `map.css` knows it, such as `wood`, `wall` or `here`.
    label: str = ""  # A character or two, drawn inside it.
    icon: str = ""  # One of those in `map.html`.
    about: str = ""  # What a screen reader says.
    command: str = ""  # What a tap on it plays, if anything does just now.
    key: str = ""  # Or else what a move that is tapped on it is `on`.
    width: float = 1
    height: float = 1


def floor(left: int, top: int, width: int, height: int) -> Cell:
    """Make a rectangle of a floor plan, in squares. Walls are drawn around all that touch."""
    return Cell(left + width / 2, top + height / 2, "floor", width=width, height=height)


def door(left: int, top: int, runs_north: bool) -> Cell:
    """Make a door in the middle of a square, across a way that runs north or else east."""
    width, height = (1, 0.4) if runs_north else (0.4, 1)
    return Cell(left + 0.5, top + 0.5, "door", width=width, height=height)


class Piece(NamedTuple):
    """Someone or something that stands on a map. Most fields are as for a cell."""

    x: float
    y: float
    style: str  # hero, foe or prize, and perhaps place, spent or prone.
    icon: str = ""
    label: str = ""
    about: str = ""
    command: str = ""
    key: str = ""
    health: tuple[int, int] | None = None
    size: float = 1  # In units.


class Path(NamedTuple):
    points: Sequence[tuple[float, float]]
    style: str  # passage, road, cut or route.


class Label(NamedTuple):
    x: float
    y: float
    text: str
    style: str = ""  # With `edge` it is faint, and lies under the pieces.


class Stroke(NamedTuple):
    """A line rubbed through fog. Its figures are in thousandths of the picture."""

    radius: int
    covers: bool
    points: list[int]  # Across and down, in turn.


class Pin(NamedTuple):
    x: int
    y: int
    label: str
    command: str
    style: str = ""  # here, foe, prize or unseen.
    removal: str = ""  # The command that takes it away, if the player set it.
    is_near: bool = False  # Whether a known way leads to it from where the party is.


class Fogged(NamedTuple):
    """A picture, of which a page shows only what has been rubbed clear."""

    picture: str  # What the game's guide knows it by.
    boxes: Sequence[Sequence[int]]  # What is clear with no rubbing: left, top, right and bottom.
    strokes: Sequence[Stroke]
    pins: Sequence[Pin]
    rub: str  # The command for a stroke.
    pin: str  # The command for a pin.
    unpinned: str  # The key that a tap pins without asking, if any.
    keys: Sequence[str]  # The others that are likely to be wanted.
    others: Sequence[tuple[str, str]]  # The name of each other picture, and its command.


class Map(NamedTuple):
    """A board, a land or a floor plan. A terminal shows its lines, and a page draws the rest."""

    title: str
    lines: Sequence[Line] = ()
    legend: str = ""  # Of the lines.
    cells: Sequence[Cell] = ()
    pieces: Sequence[Piece] = ()
    paths: Sequence[Path] = ()
    labels: Sequence[Label] = ()
    focus: tuple[float, float] | None = None  # What is kept in view, if not all of it fits.
    zoom: float = 1
    """A unit's size, as a share of a fingertip. A floor plan wants 0.3, and pieces of size 2."""
    fogged: Fogged | None = None  # What a page shows instead.


Block = Text | Table | Picture | Chart | Bars | Map

GAP = Text("")


def heading(text: str) -> Text:
    return Text(Styled(text, "strong"))


def aside(text: str, indent: int = 0) -> Text:
    return Text(Styled(text, "dim"), indent)


def tip(text: str, indent: int = 0) -> Text:
    """Say what to type next. A page has a button for that instead."""
    return aside(text, indent)._replace(is_tip=True)


def prose(text: str) -> Styled:
    """Mark the player's own words, which are not rewrapped on their way to a file or a pipe."""
    return Styled(text, "prose")


def link(kind: str, name: str | int, text: str = "", style: str = "") -> Styled:
    """Show a thing by its name, or by `text`. On a page, its row or paragraph can be tapped."""
    return Styled(text or str(name), style, Ref(kind, str(name)))


def links(kind: str, names: Iterable[str]) -> list[Span]:
    """Show several things by name, with commas between."""
    line: list[Span] = [span for name in names for span in (", ", link(kind, name))]
    return line[1:]


def spans(line: Line) -> list[Styled]:
    parts = line if isinstance(line, list) else [line]
    return [part if isinstance(part, Styled) else Styled(part, "") for part in parts]


def plain(line: Line) -> str:
    return "".join(span.text for span in spans(line))


def joined(blocks: Iterable[Block]) -> list[Block]:
    """Join rows that came one fact at a time into one table."""
    lined_up: list[Block] = []
    for block in blocks:
        if lined_up and _shape(block) and _shape(block) == _shape(last := lined_up[-1]):
            assert isinstance(block, Table) and isinstance(last, Table)
            block = last._replace(rows=[*last.rows, *block.rows])
            lined_up.pop()
        lined_up.append(block)
    return lined_up


def _shape(block: Block) -> tuple[int, int] | None:
    if isinstance(block, Table) and block.rows and not block.headers:
        return block.indent, len(block.rows[0])
    return None


def pips(now: int, most: int) -> Styled:
    """Draw hit points at a glance."""
    text = "●" * now + "○" * (most - now) if most <= 10 else f"{now}/{most}"
    return Styled(text, "good" if now >= most else "bad" if now <= 1 else "notice")
