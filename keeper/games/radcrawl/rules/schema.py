"""The shape of the rules and cards in tables/radcrawl."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from keeper.engine.model import Count, Model, Name, Positive, Roll
from keeper.engine.runs import RunRules

Stat = Literal["Brawn", "Agility", "Magic", "Will"]
STATS: tuple[Stat, ...] = ("Brawn", "Agility", "Magic", "Will")
Few = Annotated[int, Field(ge=0, le=20)]
Some = Annotated[int, Field(ge=1, le=20)]
Goal = Literal["rounds", "downs", "crits", "shoves", "wounds"]
Percent = Annotated[int, Field(ge=0, le=100)]
Tactics = Literal["simple", "careful", "charge"]


class Arena(Model):
    size: Annotated[int, Field(ge=6, le=9)]
    floors: Some
    rooms: Few
    slots: Some
    most_monsters: Annotated[int, Field(ge=1, le=99)]
    spawn_rows: Annotated[int, Field(ge=1, le=4)]


class Combat(Model):
    die: Annotated[int, Field(ge=2, le=100)]
    hero_hp: Positive
    stats: Annotated[list[Positive], Field(min_length=4, max_length=4)]
    hero_move: Some
    monster_move: Some
    monster_save: Count
    stand: Few
    items: Few
    floor_damage: Few
    boss_hp_per_level: Count
    wounds_carry: bool = False
    rest: Positive = 4
    stand_attacks: Few = 0
    seek_flanks: bool = False
    small_tunnels: bool = False


class Fame(Model):
    slots: Annotated[list[Count], Field(min_length=1)]
    boss: Count
    kept_in_defeat: Percent
    per_damage: Count = 0


class Appetite(Model):
    slots: Some
    most_hp: Count = 9999
    hp_per_damage: Few = 0
    least_health: Percent = 0


class Bot(Model):
    tactics: Tactics = "simple"


class Weapon(Model):
    stat: Stat
    range: Some = 1
    damage: Roll
    type: Name


class Attack(Weapon):
    """Anything that a hero defends against. `stat` is the defender's."""

    name: Name
    shift: Few = 0
    prone: bool = False
    drain: bool = False
    spread: bool = False


class Recruit(Model):
    stats: dict[Stat, Positive]
    weapon: Name


class Terrain(Model):
    sign: Annotated[str, Field(min_length=1, max_length=1)]
    squares: Roll
    patch: bool = False
    cost: Some = 1
    halves: Stat | None = None
    blocks: bool = False
    damage: Few = 0
    hazard: Attack | None = None
    radius: Few = 0


class Level(Model):
    flavor: str = ""
    terrain: Name | None = None
    prone_save: Attack | None = None
    prone_exempt: list[Name] = Field(default_factory=list)
    tunnel_save: Attack | None = None
    sight: Some | None = None
    slide: Few = 0
    stronger: dict[Name, Few] = Field(default_factory=dict)
    crit_fame: Few = 0
    only: Name | None = None
    tags: list[Name] = Field(default_factory=list)
    native: Name | None = None
    native_percent: Count = 0
    extra: Few = 0
    hp: Few = 0
    move: Few = 0


class Challenge(Model):
    flavor: str = ""
    copies: Some = 1


class Breed(Challenge):
    """A Monster card, or a boss."""

    name: Name
    number: Roll = "1"
    per_level: Few = 1
    hp: Positive
    tags: list[Name] = Field(default_factory=list)
    move: Few = 0
    attack: Attack
    attacks: Some = 1
    flank: Attack | None = None
    riposte: Attack | None = None
    overwatch: Attack | None = None
    burst: Attack | None = None
    armor: Few = 0
    weak_to: list[Name] = Field(default_factory=list)
    mends: Few = 0
    summons: Name | None = None
    fury: Few = 0


class Danger(Challenge):
    save: Attack | None = None
    terrain: Name | None = None


class Modifier(Challenge):
    needs_monster: bool = True
    times: Some = 1
    hp: Few = 0
    damage: Few = 0
    ambush: bool = False


class Boost(Model):
    damage: Few = 0
    armor: Few = 0
    defense: Few = 0
    hp: Few = 0
    move: Few = 0
    range: Few = 0
    crit: Few = 0
    splash: Few = 0
    regain: Few = 0
    feast: Few = 0
    small: bool = False


class Quest(Model):
    goal: Goal
    least: Count = 0
    most: Count = 9999


class Reward(Model):
    kind: Name
    flavor: str = ""
    instant: bool = False
    quest: Quest | None = None
    fame: Count = 0
    weapon: Weapon | None = None
    item: Boost | None = None
    party: Boost | None = None
    room: Boost | None = None
    blast: Few = 0
    trip: bool = False

    @model_validator(mode="after")
    def _pays_in_time(self) -> Self:
        if self.instant and self.quest:
            raise ValueError("a Reward cannot be both instant and a quest.")
        if (self.room or self.blast or self.trip) and not self.instant:
            raise ValueError("room, blast and trip need instant = true.")
        return self


class Rules(RunRules):
    version = 2

    arena: Arena
    combat: Combat
    fame: Fame
    bot: Bot = Field(default_factory=Bot)
    appetites: Annotated[dict[Name, Appetite], Field(min_length=1)]
    weapons: Annotated[dict[Name, Weapon], Field(min_length=1)]
    heroes: Annotated[dict[Name, Recruit], Field(min_length=1, max_length=6)]
    terrain: dict[Name, Terrain]
    levels: Annotated[dict[Name, Level], Field(min_length=1)]
    monsters: Annotated[dict[Name, Breed], Field(min_length=1)]
    dangers: dict[Name, Danger]
    modifiers: dict[Name, Modifier]
    bosses: Annotated[dict[Name, Breed], Field(min_length=1)]
    rewards: Annotated[dict[Name, Reward], Field(min_length=1)]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for name, hero in self.heroes.items():
            if sorted(hero.stats.values()) != sorted(self.combat.stats):
                raise ValueError(f"heroes.{name}.stats must share out {self.combat.stats} (R2).")
            if hero.weapon not in self.weapons:
                raise ValueError(f"heroes.{name} needs weapons.{hero.weapon}, which is missing.")
        grounded: dict[str, Level | Danger] = {**self.levels, **self.dangers}
        for name, card in grounded.items():
            if card.terrain and card.terrain not in self.terrain:
                raise ValueError(f"{name} needs terrain.{card.terrain}, which is missing.")
        for name, breed in (self.monsters | self.bosses).items():
            if breed.summons and breed.summons not in self.monsters:
                raise ValueError(f"{name} needs monsters.{breed.summons}, which is missing.")
        for name, count in Counter([*self.card_names, *self.weapons]).items():
            if count > 1:
                raise ValueError(f"Two cards are named {name}.")
        return self

    @property
    def challenges(self) -> dict[str, Challenge]:
        return {**self.monsters, **self.dangers, **self.modifiers}

    @property
    def card_names(self) -> list[str]:
        challenges = *self.monsters, *self.dangers, *self.modifiers
        return [*self.levels, *challenges, *self.bosses, *self.rewards]

    def breed(self, card: str) -> Breed:
        return self.monsters.get(card) or self.bosses[card]
