"""Facts about conditions, spells and items."""

from keeper.engine.english import so_many, with_article
from keeper.engine.facts import Event, Routine, consequence, safe, tag
from keeper.engine.model import Model
from keeper.games.keep.rules.coins import written
from keeper.games.keep.rules.facts.base import KeepFact, Told, actor_of


class Marked(Told, kind="condition"):
    condition: str
    change: int  # 1 as it begins, -1 as it ends, and 0 if it is only renewed.
    cause: str
    name: str  # Whose it is. A foe's has its letter.

    def notation(self, event: Event) -> list[str]:
        field = f"-{self.condition}" if self.change < 0 else f"+{self.condition}"
        return [consequence(event.text, tag("PC" if event.who else "F", self.name, field))]

    def retold(self, event: Event) -> str:
        if self.condition == "stone" and self.cause != "dead":
            return f"{self.name} is {'turned to stone' if self.change > 0 else 'flesh again'}"
        return f"{self.name} is {self.condition}" if self.change > 0 else ""


class Idle(KeepFact, Routine, kind="idle"): ...


class Cast(Told, kind="cast"):
    spell: str
    result: str = ""  # works, wrong or surge, if a die was rolled.
    casts: int = 0  # The change in casts used. `visit` and `leave` have one too.
    aim: str = ""  # What it was for, in the player's words, such as `on the orcs`.

    def notation(self, event: Event) -> list[str]:
        lines = [f"@({actor_of(event)}) Cast {safe(self.spell)}"]
        if self.result:
            lines.append(f"d: Cast d6={event.dice[0].face} -> {self.result.capitalize()}")
        return lines

    def retold(self, event: Event) -> str:
        twist = {"wrong": ", which goes wrong", "surge": ", which surges"}.get(self.result, "")
        return f"{event.who} casts {self.spell} {self.aim}".rstrip() + twist


class Refreshed(KeepFact, kind="refreshed"):
    casts: int


class Learned(Told, kind="learn"):
    spell: str
    first: bool = False  # Whether these are the spells that a caster begins with.

    def retold(self, event: Event) -> str:
        return "" if self.first else event.text


class ItemChange(Model):
    name: str
    change: int
    stock: int  # How many the whole party has afterward.


class ItemFact(KeepFact):
    items: list[ItemChange] = []

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, *(tag("Inv", i.name, i.stock) for i in self.items))]


class ItemMoved(ItemFact, Told, kind="item"):
    how: str  # taken, given, gifted (to an NPC), used, dropped, sold, bought or lost.
    reason: str = ""
    is_new: bool = False  # Whether it is given as it is found or bought, and so told of once.
    price: dict[str, int] = {}  # The coins that a sale brought, on the last of its facts.

    def retold(self, event: Event) -> str:
        item = self.items[0]
        if self.how == "used":
            return f"{event.who} uses the {item.name} {self.reason}".rstrip() if event.who else ""
        if self.how == "given" and event.who and not self.is_new:
            return f"{event.who} takes the {item.name}"
        if self.how == "gifted":
            return f"The party gives {so_many(item.name, -item.change)} {self.reason}"
        return ": ".join(self.listed_as() or ())

    def listed_as(self) -> tuple[str, str] | None:
        label = {"taken": "Found", "bought": "Bought", "sold": "Sold"}.get(self.how)
        thing = with_article(so_many(self.items[0].name, abs(self.items[0].change)))
        price = f"for {written(self.price)}" if self.price else ""
        return (label, " ".join(filter(None, (thing, self.reason, price)))) if label else None
