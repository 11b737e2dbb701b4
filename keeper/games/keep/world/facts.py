"""Facts about the Borderlands."""

from keeper.engine.facts import Event, consequence, remark, tag
from keeper.games.keep.rules.facts.adventure import Silent
from keeper.games.keep.rules.facts.base import KeepFact, Told


class MenuOpened(Silent, kind="menu"):
    """Only a campaign from format 2 has these."""

    searched = False

    def notation(self, event: Event) -> list[str]:
        return []


class Dated(Told):
    day: int


class WorldBegun(Dated, kind="world"):
    opens_paragraph = True
    strength: int


class Journey(Dated, kind="journey"):
    opens_paragraph = True
    to: str
    days: int
    hexes: list[int]

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("L", self.to))]

    def retold(self, event: Event) -> str:
        return event.text.replace(f": {self.to}", "", 1)


class Waited(Dated, kind="days"):
    in_story = False
    days: int


class News(Dated, kind="news"):
    faction: str = ""


class KeepStrength(Dated, kind="keep"):
    change: int
    strength: int

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("L", "The Keep", f"Strength {self.strength}"))]

    def retold(self, event: Event) -> str:
        return "The Keep is the stronger for it" if self.change > 0 else ""


class JobChanged(Silent, Dated, kind="job"):
    in_story = False
    title: str
    patron: str
    place: str
    reward: int
    due: int
    how: str  # offered, taken, done, failed or lapsed.

    def notation(self, event: Event) -> list[str]:
        return [remark(event.text)]


class ClueFound(Dated, kind="clue"):
    about: str


class RumorHeard(Dated, kind="rumor"): ...


class Epilogue(Dated, kind="epilogue"):
    opens_paragraph = True
    outcome: str


class Revealed(KeepFact, kind="reveal"): ...
