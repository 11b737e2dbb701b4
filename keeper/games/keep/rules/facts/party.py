"""Facts about the party: who is in it, its hit points, Luck and stores."""

from collections.abc import Sequence

from keeper.engine.english import listed, sentence
from keeper.engine.facts import Event, consequence, safe, tag
from keeper.engine.grammar import articles, is_link
from keeper.games.keep.rules.coins import written
from keeper.games.keep.rules.facts.base import KeepFact, Told, actor_of


class HpChange(KeepFact):
    change: int
    hp: int
    max_hp: int
    party: int  # The hit points of the whole party afterward.

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("PC", event.who, f"HP {self.hp}"))]


class Joined(HpChange, Told, kind="join"):
    told: str

    @classmethod
    def retold_together(cls, events: Sequence[Event]) -> str:
        told: list[str] = [event.data["told"] for event in events]
        if told[1:] and all(text.endswith(" joins") for text in told):
            return f"{listed(text.removesuffix(' joins') for text in told)} join the party."
        return " ".join(map(sentence, told))


class Left(HpChange, Told, kind="leave"):
    fate: str
    epitaph: str = ""
    casts: int = 0

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("PC", event.who, self.fate))]


class Wounded(HpChange, Told, kind="wound"):
    cause: str

    def retold(self, event: Event) -> str:
        how = "is hurt" if self.hp else "is brought down"
        first = self.cause.partition(" ")[0]
        if is_link(first):  # `in a fall`
            return f"{event.who} {how} {self.cause}"
        is_bare = first[:1].islower() and first not in articles() and not first.endswith("ing")
        cause = f"the {self.cause}" if is_bare else self.cause
        return f"{event.who} {how} by {cause}" if cause else f"{event.who} {how}"


class DamageRolled(KeepFact, kind="damage"):
    """A book's damage, such as a pit's, turned into hit points by the house rules."""

    recapped = False
    roll: str
    total: int  # After armor.
    hp: int


class Healed(HpChange, kind="heal"): ...


class HpCorrected(HpChange, kind="hp"): ...


class Leveled(Told, kind="level"):
    level: int
    told: str

    @classmethod
    def retold_together(cls, events: Sequence[Event]) -> str:
        levels: dict[int, list[str]] = {}
        for name, level in {event.who or "": event.data["level"] for event in events}.items():
            levels.setdefault(level, []).append(name)
        return " ".join(
            f"{listed(names)} {'reach' if names[1:] else 'reaches'} level {level}."
            for level, names in levels.items()
        )


class Ordered(KeepFact, kind="order"): ...


class Benched(KeepFact, kind="bench"): ...


class Rejoined(KeepFact, kind="rejoin"): ...


class Edited(KeepFact, kind="edit"):
    name: str = ""  # With `left`, if it is a foe that was corrected.
    left: int = 0

    def notation(self, event: Event) -> list[str]:
        tags = [tag("F", self.name, f"HP {self.left}")] if self.name else []
        return [consequence(event.text, *tags)]


class FoeNamed(KeepFact, kind="foe_named"):
    was: str
    name: str

    def renaming(self, event: Event) -> tuple[str, str, str]:
        return "F", self.was, self.name


class Renamed(KeepFact, kind="rename"):
    was: str

    def renaming(self, event: Event) -> tuple[str, str, str]:
        return "PC", self.was, event.who or ""


class Luck(Told, kind="luck"):
    reason: str
    gained: int
    spent: int
    stopped: int
    correction: bool
    pool: int

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("Inv", "Luck", self.pool))]

    def retold(self, event: Event) -> str:
        if self.stopped:
            return f"Luck spares {event.who}"
        return f"Luck is with {event.who}: {self.reason}" if self.spent and event.who else ""


class Bandages(KeepFact, kind="bandages"):
    change: int
    stock: int

    def notation(self, event: Event) -> list[str]:
        return [tag("Inv", "Bandage", self.stock)]


class Gold(Told, kind="gold"):
    change: int
    purse: int
    reason: str = ""
    notable: bool = False
    coins: dict[str, int] = {}  # What changed hands, if it was not all gold.

    @property
    def is_income(self) -> bool:
        return self.change > 0 or sum(self.coins.values()) > 0

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, f"[Wealth:Gold {self.purse}]")]

    def retold(self, event: Event) -> str:
        if found := self.listed_as():
            return ": ".join(found)
        if not self.notable:
            return ""
        gap = " " if is_link(self.reason.partition(" ")[0]) else ": "
        return f"The party {'gains' if self.is_income else 'pays'} {self.amount}{gap}{self.reason}"

    def listed_as(self) -> tuple[str, str] | None:
        return ("Found", self.amount) if self.notable and self.reason == "found" else None

    @property
    def amount(self) -> str:
        return written(self.coins or {"gp": self.change})


class Checked(Told, kind="check"):
    success: bool
    working: str
    what: str
    reason: str = ""  # In the player's words, such as `to pick the lock`.

    def retold(self, event: Event) -> str:
        if not self.reason:
            return ""
        if (where := self.reason.removeprefix("to search ")) != self.reason:
            return f"{event.who} searches {where}{'' if self.success else ', and finds nothing'}"
        lead = self.reason.partition(" ")[0]
        doing = "tries" if lead == "to" else "checks" if is_link(lead) else "rolls for"
        return f"{event.who} {doing} {self.reason}, and {'succeeds' if self.success else 'fails'}"

    def notation(self, event: Event) -> list[str]:
        actor = f"@({actor_of(event)})" if event.who else "@ Look for"
        verdict = "Success" if self.success else "Fail"
        return [f"{actor} {safe(self.what)}", f"d: {safe(self.working)} -> {verdict}"]


class GearChecked(Checked, kind="gear"): ...


class Saved(Checked, kind="save"):
    recapped = False

    def retold(self, event: Event) -> str:
        verb = "saves" if self.success else "fails to save"
        return f"{event.who} {verb} {self.reason}" if self.reason else ""


class Nerve(KeepFact, kind="nerve"):
    """Whether a hireling stays."""

    holds: bool
