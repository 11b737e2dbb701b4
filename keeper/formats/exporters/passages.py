"""The story: a session as short paragraphs under the places where they happened."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from keeper.engine.english import capitalized, listed, sentence
from keeper.engine.facts import Event, FactKinds
from keeper.formats.exporters.chronicle import Chapter, Chronicle, folded, inline, paragraphs

_LONG_ENOUGH = 200
"""Characters, after which a paragraph takes no more sentences."""
Renaming = tuple[int, str, str]
"""The number of its fact, the old name and the new."""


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
    renamings = _renamings(chronicle)
    for together, run in groupby(items, partial(_run_of, kinds)):
        if together:
            facts = [item for item in run if isinstance(item, Event)]
            if text := _by_present_names(_told(kinds, facts), facts[0], renamings):
                yield Passage("told", text), facts[0].place, kinds[facts[0].kind].opens_paragraph
            continue
        for item in run:
            if isinstance(item, list):
                text = _by_present_names(chronicle.retold(item), item[0], renamings)
                yield Passage("episode", text, events=item), item[-1].place, True
            elif item.kind == "note":
                yield Passage("note", item.text), item.place, True
            else:
                yield Passage("scene", item.text), item.place, True


def _run_of(kinds: FactKinds, item: Event | list[Event]) -> tuple[str, str | None] | None:
    """Facts of one kind, or under one label, are told together if they are in one place."""
    if isinstance(item, list) or item.kind in ("note", "scene"):
        return None
    labeled = kinds.read(item).listed_as()
    return labeled[0] if labeled else item.kind, item.place


def _told(kinds: FactKinds, facts: Sequence[Event]) -> str:
    labeled = [found for fact in facts if (found := kinds.read(fact).listed_as())]
    if not labeled:
        return kinds[facts[0].kind].retold_together(facts)
    return sentence(f"{labeled[0][0]}: {listed((thing for _, thing in labeled), most=len(facts))}")


def _renamings(chronicle: Chronicle) -> list[Renaming]:
    """List the renamings of characters and other people."""
    found = ((each.id, chronicle.kinds.read(each).renaming(each)) for each in chronicle.renamings)
    return [(at, names[1], names[2]) for at, names in found if names and names[0] in ("PC", "N")]


def _by_present_names(text: str, event: Event, renamings: Sequence[Renaming]) -> str:
    for at, old, new in renamings:
        if at > event.id and old in text:
            either = "|".join(map(re.escape, sorted((old, new), key=len, reverse=True)))
            text = re.sub(rf"(?<!\w)(?:{either})(?!\w)", new.replace("\\", r"\\"), text)
    return text


def story(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {inline(chronicle.title)}\n"
    for chapter in chronicle.chapters:
        yield f"\n## {inline(chapter.title) or f'Session {chapter.number}'}\n"
        yield from (f"\n{_written(each)}\n" for each in passages(chronicle, chapter))
    if chronicle.closing:
        yield f"\n## The party now\n\n{paragraphs(chronicle.closing)}\n"


def _written(passage: Passage) -> str:
    if passage.kind == "scene":
        return f"### {inline(passage.text)}"
    if passage.kind == "place":
        return f"#### {inline(capitalized(passage.text))}"
    lead = f"*{inline(sentence(capitalized(passage.room)))}* " if passage.room else ""
    return lead + paragraphs(passage.text)
