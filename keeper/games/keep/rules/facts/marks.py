"""Facts about scars and bonds."""

from keeper.engine.facts import Event
from keeper.games.keep.rules.facts.base import KeepFact, Told


class Scarred(Told, kind="scar"):
    scar: str
    told: str

    def retold(self, event: Event) -> str:
        return self.told


class Owed(KeepFact, kind="debt"):
    saved: str


class Bonded(Told, kind="bond"):
    saved: str


class SteppedIn(KeepFact, kind="stepped_in"):
    saved: str
