"""The facts that every campaign records, whatever its game."""

from typing import ClassVar

from keeper.engine.english import sentence
from keeper.engine.facts import Event, Payload, consequence, remark, safe, tag


class Bookkeeping(Payload):
    recapped = False


class SessionBegun(Bookkeeping, kind="session"):
    title: str
    date: str


class SessionEdited(Bookkeeping, kind="session_edit"):
    title: str


class Moved(Bookkeeping, kind="moved"):
    """Puts the entries from `first` to `last` in another place."""

    first: int
    last: int
    place: str

    def notation(self, event: Event) -> list[str]:
        return [remark(event.text)]


class SessionEnded(Bookkeeping, kind="session_end"):
    searched = False  # its summary only repeats what can be found where it happened

    def notation(self, event: Event) -> list[str]:
        return [remark(event.text)]


class Repair(Bookkeeping, kind="repair"):
    """Something that an upgrade of the file put right."""


class Preference(Bookkeeping, kind="preference"): ...


class Note(Payload, kind="note"):
    in_story = True


class NoteEdited(Bookkeeping, kind="note_edit"):
    prose: str | None  # None once it is deleted.


class Scene(Payload, kind="scene"):
    in_story = True
    prose: str


class Arrived(Bookkeeping, kind="place"):
    place: str
    title: str = ""

    def notation(self, event: Event) -> list[str]:
        return [tag("L", self.place, self.title)]


class PlaceMarked(Bookkeeping, kind="place_status"):
    place: str
    status: str
    note: str

    def notation(self, event: Event) -> list[str]:
        return [tag("L", self.place, self.status, self.note)]


class Merged(Bookkeeping, kind="merge"):
    was: str
    place: str

    def notation(self, event: Event) -> list[str]:
        return [remark(event.text)]


class Rolled(Bookkeeping, kind="roll"):
    expression: str
    total: int
    reason: str
    success: bool | None = None  # If it was for a chance, such as 2 in 6.

    def notation(self, event: Event) -> list[str]:
        reason = f"{safe(self.reason)} " if self.reason else ""
        verdict = "" if self.success is None else f" -> {'Yes' if self.success else 'No'}"
        return [f"d: {reason}{safe(self.expression)}={self.total}{verdict}"]


class Oracle(Payload, kind="oracle"):
    in_story = True
    prose: str
    grade: str
    answer: str

    def notation(self, event: Event) -> list[str]:
        grade = "" if self.grade == "even" else f" ({self.grade})"
        faces = ",".join(str(die.face) for die in event.dice)
        return [f"? {safe(self.prose)}{grade}", f"-> {self.answer.capitalize()} (2d6={faces})"]


class Twist(Payload, kind="twist"):
    in_story = True


class TableRolled(Payload, kind="table"):
    table: str
    roll: str = ""
    total: int = 0
    result: str = ""

    def notation(self, event: Event) -> list[str]:
        roll = f" {self.roll}={self.total}" if self.roll else ""
        return [f"tbl: {safe(self.table)}{roll} -> {safe(self.result or event.text)}"]


class Imported(Bookkeeping, kind="import"):
    def notation(self, event: Event) -> list[str]:
        return [remark(event.text)]


class Picked(Bookkeeping, kind="pick"): ...


class Tracked(Bookkeeping):
    """A change to a person, place, thread or clock. `about` is only what was newly written."""

    in_story = True
    tagged: ClassVar[str]
    name: str
    about: str
    open: bool
    filled: int
    size: int
    prose: str | None
    was: str = ""  # Its old name, if this renames it.
    filed: bool = False  # Whether keeper did it, for something that the story tells of elsewhere.

    def is_silent(self) -> bool:
        return self.filed

    def renaming(self, event: Event) -> tuple[str, str, str] | None:
        return (self.tagged, self.was, self.name) if self.was else None

    def retold(self, event: Event) -> str:
        if self.filed or self.was or not (self.about or self.open):
            return ""
        return f"{self.name}: {self.about}" if self.about else f"{self.name} comes into the story"


class Npc(Tracked, kind="npc"):
    tagged = "N"
    how: str = ""  # added or met, if that is what happened.
    is_a_title: bool = False  # Whether the name was typed with `the`, as the Castellan's is.

    def retold(self, event: Event) -> str:
        """Bring them in. What is noted of them is for the player alone."""
        met = f"the {self.name}" if self.is_a_title else self.name
        told = {"added": f"{self.name} comes into the story", "met": f"The party meets {met}"}
        return told.get(self.how, "")

    def notation(self, event: Event) -> list[str]:
        return [tag("N", self.name, self.about, "" if self.open else "Closed")]


class Location(Tracked, kind="location"):
    tagged = "L"

    def notation(self, event: Event) -> list[str]:
        return [tag("L", self.name, self.about, "" if self.open else "Closed")]


class Thread(Tracked, kind="thread"):
    tagged = "Thread"

    def notation(self, event: Event) -> list[str]:
        state = tag("Thread", self.name, "Open" if self.open else "Closed")
        return [consequence(self.about, state) if self.about else state]

    def retold(self, event: Event) -> str:
        if self.was or self.filed:
            return ""
        state = "Still open" if self.open else "Settled"
        return f"{state}: {sentence(self.name)} {self.about}".strip()


class Clock(Tracked, kind="clock"):
    tagged = "Clock"

    def notation(self, event: Event) -> list[str]:
        progress = tag("Clock", f"{self.name} {self.filled}/{self.size}")
        return [progress] if self.open else [progress, remark("The clock is closed.")]

    def retold(self, event: Event) -> str:
        return f"{self.name}: the time has come" if self.open and self.filled == self.size else ""
