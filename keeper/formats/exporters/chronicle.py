"""A campaign laid out for reading. The Markdown, story and HTML exports all start from this."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from keeper.engine.english import harmless
from keeper.engine.facts import Event, FactKinds

PROSE = ("note", "scene")
_UNTOLD = ("session", "session_edit", "note_edit", "preference")
_INLINE = re.compile(r"[\\`*~|]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)|(?<=\])[(\[:]")
_LEADING = re.compile(r"^(\d*)([#>+=-]|(?<=\d)[.)])")


@dataclass
class Chapter:
    number: int
    title: str
    date: str
    events: list[Event] = field(default_factory=list)


@dataclass
class Chronicle:
    title: str
    ruleset: str
    kinds: FactKinds
    episode: tuple[str, str]  # The kinds of fact that open and close a fight or a run.
    retold: Callable[[Sequence[Event]], str]  # A whole episode in a sentence or two.
    players: Sequence[str]
    contents: Mapping[int, str]  # The title of each session.
    dates: tuple[str, str]
    renamings: Sequence[Event]  # The facts that gave someone or something another name.
    chapters: Iterator[Chapter]
    """Read from the file one at a time, so that a long campaign is never all in memory."""
    closing: str = ""  # How the party stands, if the chapters reach the present.


def chapters_of(events: Iterable[Event], titles: Mapping[int, str]) -> Iterator[Chapter]:
    """What happened between sessions goes with the session before."""
    chapter = Chapter(0, "", "")
    for event in events:
        number = event.ref if event.kind == "session_end" else event.session
        if number and number != chapter.number:
            if chapter.number:
                yield chapter
            early = [] if chapter.number else chapter.events
            chapter = Chapter(number, titles.get(number, ""), event.date, early)
        if event.kind == "session":
            chapter.date = event.date
        if event.kind not in _UNTOLD:
            chapter.events.append(event)
    if chapter.number:
        yield chapter


def folded(events: Sequence[Event], bounds: tuple[str, str]) -> Iterator[Event | list[Event]]:
    """Each fight or run as one list. Prose written during it comes out after it."""
    start, end = bounds
    first = next((event.kind for event in events if event.kind in bounds), start)
    episode: list[Event] | None = [] if first == end else None  # carried over from last session
    held: list[Event] = []
    for event in events:
        if event.kind == start and episode is None:
            episode = []
        if episode is None:
            yield event
            continue
        (held if event.kind in (*PROSE, "session_end") else episode).append(event)
        if event.kind == end:
            yield episode
            yield from held
            episode, held = None, []
    if episode:
        yield episode
    yield from held


def inline(text: str) -> str:
    escaped = _INLINE.sub(r"\\\g<0>", harmless(" ".join(text.split())))
    return re.sub(r"#$", r"\\#", escaped)


def paragraphs(text: str) -> str:
    """Line breaks are kept."""
    lines = [_LEADING.sub(r"\1\\\2", inline(line)) for line in text.splitlines()]
    parts = re.split(r"\n{2,}", "\n".join(lines).strip())
    return "\n\n".join(part.replace("\n", "  \n") for part in parts)
