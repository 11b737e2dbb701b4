"""Facts about fights."""

from keeper.engine.facts import Event, Routine, consequence, remark, safe, tag
from keeper.engine.model import Model
from keeper.games.keep.rules.facts.base import KeepFact, actor_of, die_of


class Arrival(Model):
    name: str
    hp: int
    ac: int


class Reinforcements(KeepFact, kind="reinforcements"):
    foes: list[Arrival]

    def notation(self, event: Event) -> list[str]:
        tags = [tag("F", foe.name, f"HP {foe.hp}", f"AC {foe.ac}") for foe in self.foes]
        return [" ".join(tags) or consequence(event.text)]


class FightBegun(Reinforcements, kind="fight"):
    def notation(self, event: Event) -> list[str]:
        return ["[COMBAT]", *super().notation(event)]


class FightEnded(KeepFact, kind="fight_end"):
    outcome: str
    rounds: int | None
    luck_spent: int
    hp_lost: int
    foe_names: list[str]
    party: list[str]
    people: list[str] = []  # Those of the foes whose names take no article.
    numbers: dict[str, int] = {}  # How many were in each swarm, where that was said.
    surrendered: bool = False  # Whether a rout ended with the last of them giving up.

    def notation(self, event: Event) -> list[str]:
        return ["[/COMBAT]", consequence(event.text)]


class Blow(KeepFact, Routine):
    name: str  # The foe's own name, with its letter.
    success: bool
    bonus: int
    ac: int
    damage_bonus: int = 0
    hp: int | None = None  # What the damage die cost, if one was rolled.

    def _rolls(self, event: Event, verb: str, verdict: str) -> list[str]:
        face = event.dice[0].face
        if self.success != (face + self.bonus >= self.ac):
            verdict += f" (natural {face})"
        lines = [f"d: {verb} {die_of(face, self.bonus)} vs AC {self.ac} -> {verdict}"]
        if self.hp is not None:
            result = f"{self.hp} hp" if self.hp else "Glancing blow"
            lines.append(f"d: Damage {die_of(event.dice[1].face, self.damage_bonus)} -> {result}")
        return lines


class Attack(Blow, kind="attack"):
    left: int
    slain: int = 1  # At the last blow, the number in a swarm.

    def notation(self, event: Event) -> list[str]:
        lines = [f"@({actor_of(event)}) Attack {safe(self.name)}"]
        lines += self._rolls(event, "Attack", "Hit" if self.success else "Miss")
        if self.hp:
            lines.append("=> " + tag("F", self.name, f"HP {self.left}"))
        return lines


class Defense(Blow, kind="defense"):
    def notation(self, event: Event) -> list[str]:
        rolls = self._rolls(event, "Defend", "Defended" if self.success else "Struck")
        return [f"@({actor_of(event)}) Defend against {safe(self.name)}", *rolls]


class Harmed(KeepFact, kind="harm"):
    name: str
    left: int
    slain: int = 1  # At the last blow, the number in a swarm.

    def notation(self, event: Event) -> list[str]:
        return [consequence(event.text, tag("F", self.name, f"HP {self.left}"))]


class Regained(Harmed, kind="regain"): ...


class Routed(KeepFact, kind="rout"):
    name: str
    surrendered: bool = False

    def notation(self, event: Event) -> list[str]:
        fate = "surrendered" if self.surrendered else "fled"
        return [consequence(event.text, tag("F", self.name, fate))]


class PowerUsed(KeepFact, kind="power"):
    power: str


class Morale(KeepFact, kind="morale"):
    holds: bool


class BestiaryChanged(KeepFact, kind="bestiary"):
    def notation(self, event: Event) -> list[str]:
        return [remark(event.text)]
