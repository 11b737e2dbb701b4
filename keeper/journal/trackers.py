"""What the story keeps track of: people, places, threads and clocks."""

from typing import Any

from keeper.engine.commands import Reply
from keeper.engine.documents import Collection, Document, Documents
from keeper.engine.english import capitalized, sentence
from keeper.engine.names import match
from keeper.engine.play import Play
from keeper.engine.view import Block, Ref, Span, Styled, Text
from keeper.gamekit.context import AnyContext
from keeper.journal import facts

TWISTED = ("npc", "thread", "location")
KINDS = (*TWISTED, "clock")

_FACTS = {fact.kind: fact for fact in (facts.Npc, facts.Thread, facts.Location, facts.Clock)}
_RECAPPED = 6
_MOST_PIPS = 12
COLUMNS = ("name", "about", "open", "filled", "size")


class Tracker(Document):
    is_read_in_bulk = True

    name: str
    about: str = ""
    open: bool = True
    filled: int = 0
    size: int = 0  # Only a clock has one.

    def line(self, kind: str = "") -> list[Span]:
        """Draw it. Given its kind, it can be tapped on a page."""
        ref = Ref(kind, self.name) if kind else None
        line: list[Span] = [Styled(self.name, "strong" if self.open else "dim", ref)]
        if 0 < self.size <= _MOST_PIPS:
            line.append(Styled(f" {'●' * self.filled}{'○' * (self.size - self.filled)}", "notice"))
        if self.size:
            line.append(Styled(f" {self.filled}/{self.size}", "notice"))
        if self.about:
            line.append(f": {self.about}")
        if not self.open:
            line.append(Styled(" (closed)", "dim"))
        return line

    def row(self) -> dict[str, Any]:
        return self.public(*COLUMNS)


COLLECTIONS = {kind: Collection(kind, Tracker) for kind in KINDS}


def title_of(kind: str) -> str:
    return "NPC" if kind == "npc" else kind


def names_of(kind: str, context: AnyContext) -> list[str]:
    return context.documents.names(COLLECTIONS[kind])


def open_ones(documents: Documents, kind: str) -> list[Tracker]:
    return [each for each in documents.all(COLLECTIONS[kind]) if each.open]


def open_names(context: AnyContext, kind: str) -> list[str]:
    return [each.name for each in open_ones(context.documents, kind)]


def find(context: AnyContext, kind: str, typed: str) -> Tracker:
    if found := context.documents.get(COLLECTIONS[kind], typed):
        return found
    name = match(typed, names_of(kind, context), title_of(kind))
    return context.documents.need(COLLECTIONS[kind], name)


def save(
    play: Play[Any, Any],
    kind: str,
    tracker: Tracker,
    did: str,
    written: str = "",
    is_a_title: bool = False,
) -> Reply:
    """Save a change and record it. `written` is what the player added to it just now."""
    play.documents.put(COLLECTIONS[kind], tracker.name, tracker)
    text = f"{capitalized(title_of(kind))} {did}: {tracker.name}"
    if tracker.size:
        text += f" {tracker.filled}/{tracker.size}"
    if written:
        text += f" ({written})"
    fact = _FACTS[kind].model_validate(tracker.row() | {"about": written, "prose": written or None})
    if isinstance(fact, facts.Npc) and did in ("added", "met"):
        fact.how, fact.is_a_title = did, is_a_title
    view = [Text([Styled(f"{capitalized(did)}  ", "dim"), *tracker.line()], hang=2)]
    play.record(fact, text, view=view)
    return Reply(tracker.row())


def file(play: Play[Any, Any], kind: str, name: str, news: str, is_open: bool) -> None:
    """Keep track of something on the player's behalf, without a word on the screen."""
    tracker = play.documents.get(COLLECTIONS[kind], name) or Tracker(name=name)
    tracker.about = " ".join(sentence(part) for part in (tracker.about, news) if part)
    tracker.open = is_open
    play.documents.put(COLLECTIONS[kind], name, tracker)
    fact = _FACTS[kind].model_validate(
        tracker.row() | {"about": news, "prose": None, "filed": True}
    )
    play.record(fact, f"Filed: {name}{f' ({news})' if news else ''}", view=[])


def rename(play: Play[Any, Any], kind: str, tracker: Tracker, name: str) -> None:
    old, tracker.name = tracker.name, name
    play.documents.put(COLLECTIONS[kind], old, None)
    play.documents.put(COLLECTIONS[kind], name, tracker)
    fact = _FACTS[kind].model_validate(tracker.row() | {"about": "", "prose": None, "was": old})
    play.record(fact, f"{capitalized(title_of(kind))} renamed: {old} is now {name}")


def recap(context: AnyContext) -> list[Block]:
    """Open threads and clocks, and the people and places that came up last."""
    view: list[Block] = []
    for kind, title in ("thread", "Threads"), ("npc", "People"), ("location", "Places"):
        names = open_names(context, kind)[::-1] if kind == "thread" else _recent(context, kind)
        shown = names[:_RECAPPED]
        if more := names[_RECAPPED:]:
            shown.append(f"{len(more)} more")
        if shown:
            view.append(Text([Styled(f"{title:9}", "dim"), "; ".join(shown)], hang=9))
    for clock in open_ones(context.documents, "clock"):
        view.append(Text([Styled("Clock    ", "dim"), *clock.line()], hang=9))
    return view


def _recent(context: AnyContext, kind: str) -> list[str]:
    sql = "SELECT json_extract(data, '$.name') FROM log WHERE kind = :kind AND ref IS NULL"
    sql += " AND json_extract(data, '$.filed') IS NULL"
    names = context.logbook.column(f"{sql} ORDER BY id DESC LIMIT 20", kind=kind)
    found = (context.documents.get(COLLECTIONS[kind], name) for name in dict.fromkeys(names))
    return [each.name for each in found if each and each.open][:_RECAPPED]
