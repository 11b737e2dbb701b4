"""Keeps Lonelog's tags true across a whole log, as a tool that reads it from the top needs."""

import re

from keeper.engine.facts import Event
from keeper.engine.notation import safe
from keeper.formats.exporters.chronicle import Chronicle

_TAG = re.compile(r"\[(PC|F|N|L|Thread|Clock):([^|\]]+?)( [0-9]+/[0-9]+(?=\]))?(\|[^\]]*)?\]")
_ACTOR = re.compile(r"^@\(([^)]*)\)")
_LIKE_A_TAG = re.compile(r"\[(?=#?[A-Za-z]+\s*:|/?[A-Za-z]+\])")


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
