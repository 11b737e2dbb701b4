"""The story: a session as short paragraphs under the places where they happened."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from keeper.engine.english import capitalized, sentence
from keeper.engine.facts import Event
from keeper.formats.exporters.chronicle import Chapter, Chronicle, folded, inline, paragraphs

_LONG_ENOUGH = 200
"""Characters, after which a paragraph takes no more sentences."""


class Passage(NamedTuple):
    kind: Literal["scene", "place", "note", "told", "episode"]
    text: str
    room: str = ""  # Which part of the place it moves to, if it does.
    events: Sequence[Event] = ()  # Those of a fight or a run.


def passages(chronicle: Chronicle, chapter: Chapter) -> Iterator[Passage]:
    place: str | None = None
    open_one: Passage | None = None
    for passage, where, is_opening in _pieces(chronicle, chapter):
        has_moved = where != place and passage.kind != "scene"
        carries_on = passage.kind == "told" and not (has_moved or is_opening)
        if open_one and carries_on and len(open_one.text) < _LONG_ENOUGH:
            open_one = _led(open_one._replace(text=f"{open_one.text} {passage.text}"))
            continue
        if open_one:
            yield open_one
        if has_moved and where:
            area, _, room = where.partition(", ")
            if area != (place or "").partition(", ")[0]:
                yield Passage("place", area)
            passage = _led(passage._replace(room=room))
        if has_moved:
            place = where
        open_one = passage if passage.kind == "told" else None
        if open_one is None:
            yield passage
    if open_one:
        yield open_one


def _led(passage: Passage) -> Passage:
    """One that names its own room needs no lead."""
    is_named = f"{passage.room.lower()}:" in passage.text.lower()
    return passage._replace(room="") if is_named else passage


def _pieces(chronicle: Chronicle, chapter: Chapter) -> Iterator[tuple[Passage, str | None, bool]]:
    """Each with its place, and whether it must begin a paragraph."""
    kinds = chronicle.kinds
    items = (
        item
        for item in folded(chapter.events, chronicle.episode)
        if isinstance(item, list) or (kinds[item.kind].in_story and kinds.read(item).retold(item))
    )
    for together, run in groupby(items, _run_of):
        if together:
            facts = [item for item in run if isinstance(item, Event)]
            declared = kinds[facts[0].kind]
            if text := declared.retold_together(facts):
                yield Passage("told", text), facts[0].place, declared.opens_paragraph
            continue
        for item in run:
            if isinstance(item, list):
                yield Passage("episode", chronicle.retold(item), events=item), item[-1].place, True
            elif item.kind == "note":
                yield Passage("note", item.text), item.place, True
            else:
                yield Passage("scene", item.text), item.place, True


def _run_of(item: Event | list[Event]) -> tuple[str, str | None] | None:
    """Facts of one kind in one place are told together."""
    if isinstance(item, list) or item.kind in ("note", "scene"):
        return None
    return item.kind, item.place


def story(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {inline(chronicle.title)}\n"
    for chapter in chronicle.chapters:
        yield f"\n## {inline(chapter.title) or f'Session {chapter.number}'}\n"
        yield from (f"\n{_written(each)}\n" for each in passages(chronicle, chapter))


def _written(passage: Passage) -> str:
    if passage.kind == "scene":
        return f"### {inline(passage.text)}"
    if passage.kind == "place":
        return f"#### {inline(capitalized(passage.text))}"
    lead = f"*{inline(sentence(capitalized(passage.room)))}* " if passage.room else ""
    return lead + paragraphs(passage.text)
