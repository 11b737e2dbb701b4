"""The Markdown export, in Roberto Bisceglie's Lonelog notation."""

import json
from collections.abc import Iterator
from itertools import groupby

from keeper.engine.facts import Event
from keeper.engine.phrases import harmless
from keeper.formats.chronicle import PROSE, Chapter, Chronicle
from keeper.formats.markdown_text import inline, paragraphs

# Look-alikes, so that a name can neither end a tag or a fence nor pass for an outcome.
_INERT = str.maketrans("[]|`", "()/'")
_TAGS = {"npc": "N", "location": "L"}


def safe(text: object) -> str:
    return harmless(" ".join(str(text).split())).translate(_INERT).replace("->", "→")


def tag(kind: str, name: object, *fields: object) -> str:
    return f"[{kind}:{'|'.join(safe(part) for part in (name, *fields) if part != '')}]"


def lonelog(chronicle: Chronicle) -> Iterator[str]:
    about = {
        "title": chronicle.title,
        "ruleset": chronicle.game.title,
        "pcs": ", ".join(chronicle.players),
        "start_date": chronicle.dates[0],
        "last_update": chronicle.dates[1],
    }
    # A JSON string is also a YAML one.
    front = [f"{k}: {json.dumps(harmless(v), ensure_ascii=False)}" for k, v in about.items()]
    yield "\n".join(("---", *front, "---", "", f"# {inline(chronicle.title)}", ""))
    for chapter in chronicle.chapters:
        yield from (f"\n{part}\n" for part in _chapter(chronicle, chapter))


def _chapter(chronicle: Chronicle, chapter: Chapter) -> Iterator[str]:
    yield f"## Session {chapter.number}"
    yield f"*Date: {chapter.date}{f' | {inline(chapter.title)}' if chapter.title else ''}*"
    shown = None
    for is_prose, events in groupby(chapter.events, lambda event: event.kind in PROSE):
        lines = []
        for event in events:
            if is_prose:
                scene = f"### S{event.ref} *{inline(event.text)}*"
                yield scene if event.kind == "scene" else paragraphs(event.text)
                continue
            now = (event.ref, event.data.get("round"))
            if now[1] and now != shown and event.kind not in chronicle.game.episode:
                shown = now
                lines.append(f"Rd{now[1]}")
            lines += chronicle.game.notation(event) or _shared(event)
        if lines:
            yield "\n".join(("```", *lines, "```"))


def _shared(event: Event) -> list[str]:
    data = event.data
    match event.kind:
        case "roll":
            reason = f"{safe(data['reason'])} " if data["reason"] else ""
            return [f"d: {reason}{safe(data['expression'])}={data['total']}"]
        case "place":
            return [tag("L", data["place"])]
        case "oracle":
            grade = f" ({data['grade']})" * (data["grade"] != "even")
            faces = ",".join(str(die.face) for die in event.dice)
            return [
                f"? {safe(data['prose'])}{grade}",
                f"-> {data['answer'].capitalize()} (2d6={faces})",
            ]
        case "table":
            roll = f" {data['roll']}={data['total']}" if "roll" in data else ""
            result = event.text.removeprefix(f"{data['table']}: ")
            return [f"tbl: {safe(data['table'])}{roll} -> {safe(result)}"]
        case "thread":
            return [
                tag("Thread", data["name"], "Open" if data["open"] else "Closed", data["about"])
            ]
        case "npc" | "location":
            return [
                tag(
                    _TAGS[event.kind], data["name"], data["about"], "" if data["open"] else "Closed"
                )
            ]
        case "clock":
            progress = f"{data['name']} {data['filled']}/{data['size']}"
            return [tag("Clock", progress, "" if data["open"] else "Closed")]
        case "rules":
            return [f"(house: {safe(event.text.removeprefix('House rule: '))})"]
        case "session_end" | "bestiary" | "import":
            return [f"(note: {safe(event.text)})"]
    return [f"=> {safe(event.text)}"]
