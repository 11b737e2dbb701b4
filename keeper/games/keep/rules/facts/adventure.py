"""Facts about missions and dungeons."""

import re

from keeper.engine.facts import Event, consequence, safe, tag
from keeper.engine.names import words_of
from keeper.games.keep.rules.facts.base import KeepFact, Told
from keeper.games.keep.rules.facts.effects import ItemFact


class MissionBegun(Told, kind="mission"):
    opens_paragraph = True
    title: str

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("Thread", self.title, "Open"))]

    def retold(self, event: Event) -> str:
        return f"The party takes on a job: {self.title}"


class MissionEnded(Told, kind="mission_end"):
    title: str
    outcome: str

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("Thread", self.title, "Closed"))]

    def retold(self, event: Event) -> str:
        return "The job is done" if self.outcome == "success" else "The job ends in failure"


class Briefing(Told, kind="briefing"): ...


class Visit(Told, kind="visit"):
    after_a_journey: bool = False
    casts: int = 0

    def retold(self, event: Event) -> str:
        return "" if self.after_a_journey else event.text


class Loot(ItemFact, Told, kind="loot"):
    item: str

    def retold(self, event: Event) -> str:
        first, space, rest = self.item.partition(" ")
        return f"Found: {first.lower() if first in ('A', 'An', 'The') else first}{space}{rest}"

    def listed_as(self) -> tuple[str, str] | None:
        """Join it to a list, unless it has a list or a sentence of its own."""
        thing = re.sub(r"^(An?|The) ", lambda found: found[0].lower(), self.item.rstrip("."))
        return None if re.search(r"[,.;:!?]", thing) else ("Found", thing)


class Dungeon(Told, kind="dungeon"):
    opens_paragraph = True
    told: str | None = None

    def retold(self, event: Event) -> str:
        return (
            event.text if self.told is None else self.told.replace("comes to The ", "comes to the ")
        )


class RoomEntered(Told, kind="room"):
    number: int
    name: str
    cleared: bool
    told: str | None = None

    def notation(self, event: Event) -> list[str]:
        site = (event.place or "").rpartition(", room ")[0]
        unique = "-".join([*words_of(site), str(self.number)]).lstrip("-")
        state = "cleared" if self.cleared else "active"
        return [tag("R", unique, state, self.name), consequence(event.text)]

    def retold(self, event: Event) -> str:
        return event.text if self.told is None else self.told


class Trap(Told, kind="trap"): ...


class Met(Told, kind="encounter"): ...


class Quiet(KeepFact, kind="quiet"): ...


class Reaction(KeepFact, kind="reaction"): ...


class Surprise(KeepFact, kind="surprise"):
    party: bool
    foes: bool


class DayBegun(KeepFact, kind="day"):
    """A new day on the calendar that is kept without a world."""

    day: int
    camped: bool = False
    in_story = True

    def retold(self, event: Event) -> str:
        return "The party camps for the night" if self.camped else ""


class Rumored(Told, kind="book_rumor"):
    number: int
    rumor: str
    true: bool | None = None

    def retold(self, event: Event) -> str:
        verdict = {None: "They say", True: "It proves true", False: "It proves false"}[self.true]
        return f"{verdict}: {self.rumor}" if self.rumor else ""


class PrisonersDealtWith(Told, kind="prisoner"):
    how: str  # ransomed or released.


class Retreat(KeepFact, kind="retreat"): ...


class Terms(Told, kind="terms"):
    def retold(self, event: Event) -> str:
        return "They come to terms"


class GoalWon(Told, kind="goal"):
    def retold(self, event: Event) -> str:
        return "That is what they came for"


class Silent(KeepFact):
    recapped = False

    def is_silent(self) -> bool:
        return True


class Chose(Silent, kind="choice"):
    in_story = True
    choice: str
    in_a_scene: bool = False

    def retold(self, event: Event) -> str:
        return f"They choose to {self.choice.lower()}" if self.in_a_scene else ""

    def notation(self, event: Event) -> list[str]:
        return [f"@ {safe(self.choice)}"]


class Happened(Told, kind="happening"):
    """A scene, or what came of a choice in one."""


class Alarm(KeepFact, kind="alarm"):
    recapped = False
    searched = False
    alarm: int
    size: int

    def notation(self, event: Event) -> list[str]:
        return [tag("Clock", f"Alarm {self.alarm}/{self.size}")]
