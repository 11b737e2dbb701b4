"""The Markdown export, in Roberto Bisceglie's Lonelog notation."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from keeper.engine.english import harmless
from keeper.engine.facts import Event, safe
from keeper.formats.exporters.chronicle import PROSE, Chapter, Chronicle, inline, paragraphs

_TAG = re.compile(r"\[(PC|F|N|L|Thread|Clock):([^|\]]+?)( [0-9]+/[0-9]+(?=\]))?(\|[^\]]*)?\]")
_ACTOR = re.compile(r"^@\(([^)]*)\)")
_LIKE_A_TAG = re.compile(r"\[(?=#?[A-Za-z]+\s*:|/?[A-Za-z]+\])")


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


def _chapter(chronicle: Chronicle, chapter: Chapter, tags: "Tags") -> Iterator[str]:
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


def inert(markdown: str) -> str:
    """A player's `[N:Ghost]` reads the same, and is no tag. A backslash would not stop a parser."""
    return _LIKE_A_TAG.sub("&#91;", markdown)


class Tags:
    """Everything goes by its present name, so that one who was renamed is not two."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._closed: set[tuple[str, str]] = set()
        self._renamings = [
            (event, found[0], safe(found[1]), safe(found[2]))
            for event in chronicle.renamings
            if (found := chronicle.kinds.read(event).renaming(event))
        ]

    def mended(self, line: str, event: Event) -> str:
        def tag(found: re.Match[str]) -> str:
            kind, fields = found[1], found[4] or ""
            name = self._present(kind, found[2], event)
            if kind in ("N", "L") and event.kind != "place":
                if fields.endswith("|Closed"):
                    self._closed.add((kind, name))
                elif (kind, name) in self._closed and event.data.get("open"):
                    self._closed.remove((kind, name))
                    fields += "|-Closed"
            return f"[{kind}:{name}{found[3] or ''}{fields}]"

        if self._renamings:
            line = _ACTOR.sub(lambda found: f"@({self._present('PC', found[1], event)})", line)
        return _TAG.sub(tag, line)

    def _present(self, kind: str, name: str, event: Event) -> str:
        for renaming, tagged, old, new in self._renamings:
            in_scope = kind != "F" or renaming.ref == event.ref  # a foe's name is for its fight
            if renaming.id > event.id and (tagged, old) == (kind, name) and in_scope:
                name = new
        return name
