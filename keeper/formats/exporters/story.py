"""The story export: the player's prose, with each fight in a sentence."""

from collections.abc import Iterator
from itertools import groupby

from keeper.engine.facts import Event
from keeper.engine.phrases import sentence
from keeper.formats.exporters.chronicle import PROSE, Chapter, Chronicle, folded
from keeper.formats.exporters.markdown_text import inline, paragraphs


def story(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {inline(chronicle.title)}\n"
    for chapter in chronicle.chapters:
        yield f"\n## {inline(chapter.title) or f'Session {chapter.number}'}\n"
        yield from (f"\n{part}\n" for part in _told(chronicle, chapter))


def _told(chronicle: Chronicle, chapter: Chapter) -> Iterator[str]:
    """Keeper's sentences are in italics, to set them off from the player's."""
    items = (
        item
        for item in folded(chapter.events, chronicle.episode)
        if isinstance(item, list) or chronicle.kinds[item.kind].in_story
    )
    for is_prose, run in groupby(
        items, lambda item: isinstance(item, Event) and item.kind in PROSE
    ):
        sentences = []
        for item in run:
            if isinstance(item, list):
                sentences.append(chronicle.retold(item))
            elif not is_prose:
                sentences.append(sentence(chronicle.kinds.read(item).retold(item)))
            else:
                yield f"### {inline(item.text)}" if item.kind == "scene" else paragraphs(item.text)
        if sentences:
            yield f"*{inline(' '.join(sentences))}*"
