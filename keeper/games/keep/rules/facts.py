"""Every kind of fact that Keep records."""

from keeper.engine.facts import Event, Payload, Routine
from keeper.engine.model import Model
from keeper.engine.notation import consequence, remark, safe, tag


class KeepFact(Payload):
    round: int | None = None
    """Set during a fight, whose number is then the fact's `ref`."""


class Told(KeepFact):
    """A fact that belongs in the story."""

    in_story = True


def _actor(event: Event) -> str:
    return safe(event.who).replace("(", "").replace(")", "")


def _die(face: int, bonus: int) -> str:
    return f"d6{bonus:+d}={face + bonus}" if bonus else f"d6={face}"


# The party


class HpChange(KeepFact):
    change: int
    hp: int
    max_hp: int
    party: int
    """The hit points of the whole party afterward."""

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("PC", event.who, f"HP {self.hp}"))]


class Joined(HpChange, Told):
    kind = "join"
    told: str

    def retold(self, event: Event) -> str:
        return self.told


class Left(HpChange, Told):
    kind = "leave"
    fate: str
    epitaph: str = ""
    casts: int = 0

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("PC", event.who, self.fate))]


class Wounded(HpChange, Told):
    kind = "wound"
    cause: str


class Healed(HpChange):
    kind = "heal"


class HpCorrected(HpChange):
    kind = "hp"


class Leveled(Told):
    kind = "level"
    level: int
    told: str

    def retold(self, event: Event) -> str:
        return self.told


class Ordered(KeepFact):
    kind = "order"


class Benched(KeepFact):
    kind = "bench"


class Rejoined(KeepFact):
    kind = "rejoin"


class Edited(KeepFact):
    kind = "edit"


class Renamed(KeepFact):
    kind = "rename"
    was: str


class Luck(KeepFact):
    kind = "luck"
    reason: str
    gained: int
    spent: int
    stopped: int
    correction: bool
    pool: int

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("Inv", "Luck", self.pool))]


class Bandages(KeepFact):
    kind = "bandages"
    change: int
    stock: int

    def notation(self, event: Event) -> list[str]:
        return [tag("Inv", "Bandage", self.stock)]


class Gold(KeepFact):
    kind = "gold"
    change: int
    purse: int
    reason: str = ""

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, f"[Wealth:Gold {self.purse}]")]


class Checked(KeepFact):
    kind = "check"
    success: bool
    working: str
    what: str

    def notation(self, event: Event) -> list[str]:
        actor = f"@({_actor(event)})" if event.who else "@ Look for"
        verdict = "Success" if self.success else "Fail"
        return [f"{actor} {safe(self.what)}", f"d: {safe(self.working)} -> {verdict}"]


class GearChecked(Checked):
    kind = "gear"


class Saved(Checked):
    kind = "save"
    recapped = False


class Nerve(KeepFact):
    """Whether a hireling stays."""

    kind = "nerve"
    holds: bool


# Conditions, spells and items


class Marked(KeepFact):
    kind = "condition"
    condition: str
    change: int
    """1 as it begins, -1 as it ends, and 0 if it is only renewed."""
    cause: str
    name: str
    """Whose it is. A foe's has its letter."""

    def notation(self, event: Event) -> list[str]:
        field = f"-{self.condition}" if self.change < 0 else f"+{self.condition}"
        return [consequence(event.text, tag("PC" if event.who else "F", self.name, field))]


class Idle(KeepFact, Routine):
    kind = "idle"


class Cast(Told):
    kind = "cast"
    spell: str
    result: str = ""
    """works, wrong or surge, if a die was rolled."""
    casts: int = 0
    """The change in casts used. `visit` and `leave` have one too."""

    def notation(self, event: Event) -> list[str]:
        lines = [f"@({_actor(event)}) Cast {safe(self.spell)}"]
        if self.result:
            lines.append(f"d: Cast d6={event.dice[0].face} -> {self.result.capitalize()}")
        return lines


class Learned(Told):
    kind = "learn"
    spell: str


class ItemChange(Model):
    name: str
    change: int
    stock: int
    """How many the whole party has afterward."""


class ItemFact(KeepFact):
    items: list[ItemChange] = []

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, *(tag("Inv", i.name, i.stock) for i in self.items))]


class ItemMoved(ItemFact, Told):
    kind = "item"
    how: str
    """taken, given, used, dropped, sold, bought or lost."""


# Fights


class Arrival(Model):
    name: str
    hp: int
    ac: int


class Reinforcements(KeepFact):
    kind = "reinforcements"
    foes: list[Arrival]

    def notation(self, event: Event) -> list[str]:
        tags = [tag("F", foe.name, f"HP {foe.hp}", f"AC {foe.ac}") for foe in self.foes]
        return [" ".join(tags) or consequence(event.text)]


class FightBegun(Reinforcements):
    kind = "fight"

    def notation(self, event: Event) -> list[str]:
        return ["[COMBAT]", *super().notation(event)]


class FightEnded(KeepFact):
    kind = "fight_end"
    outcome: str
    rounds: int | None
    luck_spent: int
    hp_lost: int
    foe_names: list[str]
    party: list[str]

    def notation(self, event: Event) -> list[str]:
        return ["[/COMBAT]", consequence(event.text)]


class Blow(KeepFact, Routine):
    name: str
    """The foe's own name, with its letter."""
    success: bool
    bonus: int
    ac: int
    damage_bonus: int = 0
    hp: int | None = None
    """What the damage die cost, if one was rolled."""

    def _rolls(self, event: Event, verb: str, verdict: str) -> list[str]:
        face = event.dice[0].face
        if self.success != (face + self.bonus >= self.ac):
            verdict += f" (natural {face})"
        lines = [f"d: {verb} {_die(face, self.bonus)} vs AC {self.ac} -> {verdict}"]
        if self.hp is not None:
            result = f"{self.hp} hp" if self.hp else "Glancing blow"
            lines.append(f"d: Damage {_die(event.dice[1].face, self.damage_bonus)} -> {result}")
        return lines


class Attack(Blow):
    kind = "attack"
    left: int

    def notation(self, event: Event) -> list[str]:
        lines = [f"@({_actor(event)}) Attack {safe(self.name)}"]
        lines += self._rolls(event, "Attack", "Hit" if self.success else "Miss")
        if self.hp:
            lines.append("=> " + tag("F", self.name, f"HP {self.left}"))
        return lines


class Defense(Blow):
    kind = "defense"

    def notation(self, event: Event) -> list[str]:
        rolls = self._rolls(event, "Defend", "Defended" if self.success else "Struck")
        return [f"@({_actor(event)}) Defend against {safe(self.name)}", *rolls]


class Harmed(KeepFact):
    kind = "harm"
    name: str
    left: int

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("F", self.name, f"HP {self.left}"))]


class Regained(Harmed):
    kind = "regain"


class Routed(KeepFact):
    kind = "rout"
    name: str

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("F", self.name, "fled"))]


class PowerUsed(KeepFact):
    kind = "power"
    power: str


class Morale(KeepFact):
    kind = "morale"
    holds: bool


class BestiaryChanged(KeepFact):
    kind = "bestiary"

    def notation(self, event: Event) -> list[str]:
        return [remark(event.text)]


# Missions and dungeons


class MissionBegun(Told):
    kind = "mission"
    title: str

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("Thread", self.title, "Open"))]


class MissionEnded(Told):
    kind = "mission_end"
    title: str
    outcome: str

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("Thread", self.title, "Closed"))]


class Briefing(Told):
    kind = "briefing"


class Visit(Told):
    kind = "visit"
    casts: int = 0


class Loot(ItemFact, Told):
    kind = "loot"
    item: str


class Dungeon(Told):
    kind = "dungeon"
    told: str = ""

    def retold(self, event: Event) -> str:
        return self.told or event.text


class RoomEntered(Told):
    kind = "room"
    number: int
    name: str
    cleared: bool

    def notation(self, event: Event) -> list[str]:
        state = "cleared" if self.cleared else "active"
        return [tag("R", self.number, state, self.name), consequence(event.text)]


class Trap(Told):
    kind = "trap"


class Met(Told):
    kind = "encounter"


class Quiet(KeepFact):
    kind = "quiet"


class Reaction(KeepFact):
    kind = "reaction"


class Retreat(KeepFact):
    kind = "retreat"


class Terms(KeepFact):
    kind = "terms"


class GoalWon(Told):
    kind = "goal"
