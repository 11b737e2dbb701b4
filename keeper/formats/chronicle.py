"""A campaign laid out for reading. The Markdown, story and HTML exports all start from this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from keeper.engine.facts import Event
from keeper.engine.game import Game

PROSE = ("note", "scene")
_UNTOLD = ("session", "note_edit", "preference")


@dataclass
class Chapter:
    number: int
    title: str
    date: str
    events: list[Event] = field(default_factory=list)


@dataclass
class Chronicle:
    title: str
    game: Game[Any, Any]
    players: Sequence[str]
    contents: Mapping[int, str]
    """The title of each session."""
    dates: tuple[str, str]
    chapters: Iterator[Chapter]
    """Read from the file one at a time, so that a long campaign is never all in memory."""


def chapters_of(events: Iterable[Event], titles: Mapping[int, str]) -> Iterator[Chapter]:
    """What happened between sessions goes with the session before."""
    chapter = Chapter(0, "", "")
    for event in events:
        number = event.ref if event.kind == "session_end" else event.session
        if number and number != chapter.number:
            yield from [chapter] if chapter.number else ()
            early = [] if chapter.number else chapter.events
            chapter = Chapter(number, titles.get(number, ""), event.date, early)
        if event.kind == "session":
            chapter.date = event.date
        if event.kind not in _UNTOLD:
            chapter.events.append(event)
    yield from [chapter] if chapter.number else ()


def folded(events: Sequence[Event], game: Game[Any, Any]) -> Iterator[Event | list[Event]]:
    """Each fight or run as one list. Prose written during it comes out after it."""
    start, end = game.episode
    first = next((event.kind for event in events if event.kind in game.episode), start)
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
    yield from [episode] if episode else ()
    yield from held
