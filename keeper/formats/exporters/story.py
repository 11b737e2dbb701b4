"""The story export: the player's prose, with what keeper knows in short paragraphs around it."""

from collections.abc import Iterator

from keeper.engine.english import capitalized, sentence
from keeper.formats.exporters.chronicle import Chronicle
from keeper.formats.exporters.markdown_text import inline, paragraphs
from keeper.formats.exporters.passages import Passage, passages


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
