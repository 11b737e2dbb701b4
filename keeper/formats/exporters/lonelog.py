"""The Markdown export, in Roberto Bisceglie's Lonelog notation."""

import json
from collections.abc import Iterator
from itertools import groupby

from keeper.engine.english import harmless
from keeper.formats.exporters.chronicle import PROSE, Chapter, Chronicle
from keeper.formats.exporters.markdown_text import inline, paragraphs
from keeper.formats.exporters.tags import Tags, inert


def lonelog(chronicle: Chronicle) -> Iterator[str]:
    about = {
        "title": chronicle.title,
        "ruleset": chronicle.ruleset,
        "pcs": ", ".join(chronicle.players),
        "start_date": chronicle.dates[0],
        "last_update": chronicle.dates[1],
    }
    # A JSON string is also a YAML one.
    front = [f"{k}: {json.dumps(harmless(v), ensure_ascii=False)}" for k, v in about.items()]
    yield "\n".join(("---", *front, "---", "", f"# {inert(inline(chronicle.title))}", ""))
    tags = Tags(chronicle)
    for chapter in chronicle.chapters:
        yield from (f"\n{part}\n" for part in _chapter(chronicle, chapter, tags))


def _chapter(chronicle: Chronicle, chapter: Chapter, tags: Tags) -> Iterator[str]:
    title = f" | {inert(inline(chapter.title))}" if chapter.title else ""
    yield f"## Session {chapter.number}\n*Date: {chapter.date}{title}*"
    shown = None
    for is_prose, events in groupby(chapter.events, lambda event: event.kind in PROSE):
        lines = []
        for event in events:
            if is_prose:
                scene = f"### S{event.ref} *{inline(event.text)}*"
                yield inert(scene if event.kind == "scene" else paragraphs(event.text))
                continue
            now = (event.ref, event.data.get("round"))
            if now[1] and now != shown and event.kind not in chronicle.episode:
                shown = now
                lines.append(f"Rd{now[1]}")
            written = chronicle.kinds.read(event).notation(event)
            lines += (tags.mended(line, event) for line in written)
        if lines:
            yield "\n".join(("```lonelog", *lines, "```"))
