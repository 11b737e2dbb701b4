"""What the story keeps track of: people, places, threads and clocks."""

from keeper.engine.model import Model
from keeper.engine.names import match
from keeper.engine.view import Block, Line, Styled, Text, spans
from keeper.journal.desk import AnyDesk

TWISTED = ("npc", "thread", "location")
KINDS = (*TWISTED, "clock")

_RECAPPED = 6


class Thing(Model):
    name: str
    about: str = ""
    open: bool = True
    filled: int = 0
    size: int = 0
    """Only a clock has one."""

    def line(self) -> Line:
        face = f" {'●' * self.filled}{'○' * (self.size - self.filled)}" if self.size <= 12 else ""
        return [
            Styled(self.name, "strong" if self.open else "dim"),
            Styled(f"{face} {self.filled}/{self.size}" * bool(self.size), "luck"),
            f": {self.about}" * bool(self.about),
            Styled("" if self.open else " (closed)", "dim"),
        ]


def title_of(kind: str) -> str:
    return "NPC" if kind == "npc" else kind


def names_of(kind: str, desk: AnyDesk) -> list[str]:
    return desk.shelf.names(kind)


def open_names(desk: AnyDesk, kind: str) -> list[str]:
    return [each["name"] for each in desk.shelf.all(kind) if each["open"]]


def find(desk: AnyDesk, kind: str, typed: str) -> Thing:
    found = desk.shelf.get(kind, typed)
    found = found or desk.shelf.get(kind, match(typed, names_of(kind, desk), title_of(kind)))
    return Thing.model_validate(found)


def recap(desk: AnyDesk) -> list[Block]:
    """Open threads and clocks, and the people and places that came up last."""
    view: list[Block] = []
    for kind, title in ("thread", "Threads"), ("npc", "People"), ("location", "Places"):
        if kind == "thread":
            names = open_names(desk, kind)[::-1]
        else:
            sql = "SELECT json_extract(data, '$.name') FROM log WHERE kind = :kind AND ref IS NULL"
            recent = desk.logbook.column(f"{sql} ORDER BY id DESC LIMIT 20", kind=kind)
            names = [n for n in dict.fromkeys(recent) if find(desk, kind, n).open][:_RECAPPED]
        shown = "; ".join(names[:_RECAPPED]) + f"; {len(names) - _RECAPPED} more" * bool(
            names[_RECAPPED:]
        )
        view += [Text([Styled(f"{title:9}", "dim"), shown], hang=9)] if names else []
    clocks = (Thing.model_validate(each) for each in desk.shelf.all("clock") if each["open"])
    return view + [Text([Styled("Clock    ", "dim"), *spans(c.line())], hang=9) for c in clocks]
