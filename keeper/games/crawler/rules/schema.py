"""The shape of tables/crawler/*.toml."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from keeper.engine.model import Count, Model, Name, Positive
from keeper.engine.runs import RunRules

Kind = Literal["M", "R", "S"]
Stat = Literal["A", "D", "Sp"]
Spell = Literal["dart", "fireball", "stun", "heal", "invisibility", "recuperate", "prescience"]
DeckName = Literal["monster", "treasure"]
KINDS: tuple[Kind, ...] = ("M", "R", "S")
STATS: tuple[Stat, ...] = ("A", "D", "Sp")
SPELLS: tuple[Spell, ...] = ("dart", "fireball", "stun", "heal", "invisibility")
CALM_SPELLS: tuple[Spell, ...] = ("recuperate", "prescience")

Few = Annotated[int, Field(ge=0, le=6)]
OneToSix = Annotated[int, Field(ge=1, le=6)]
Some = Annotated[int, Field(ge=0, le=99)]


class Pool(Model):
    most: Positive


class Failure(Model):
    per_attack: Count
    defenses_per_damage: Positive
    retreat: Count


class House(Model):
    redraw_gaze: bool
    warm_up: bool
    show_boss: bool
    dig_damage: Some
    burn_exchanged: bool
    quiver_at_once: bool
    kit: dict[Name, list[Name]]


class Score(Model):
    per_die: Count


class Mode(Model):
    rooms: Annotated[list[Few], Field(min_length=1, max_length=20)]
    boss: bool
    multiplier: Positive
    boss_bonus: dict[Stat, Few] = Field(default_factory=dict)
    backlash: Some = 0


class Class(Model):
    dice: dict[Kind, Some]
    focus: Annotated[int, Field(ge=0, le=20)]
    weapons: list[Name]
    casts: bool
    exchange: dict[Kind, list[Kind]]
    discard: list[Kind]


class Weapon(Model):
    kind: Literal["M", "R"]
    dice: OneToSix
    follow: Literal["none", "monster", "full", "card", "anywhere"]
    lowest: bool = False
    wilds: Few = 0
    under: Few = 0
    over: Few = 0
    split: bool = False


class Spells(Model):
    dice: dict[Spell, OneToSix]
    prescience_cards: Few
    scroll_wilds: OneToSix


class Monsters(Model):
    name: Name
    count: OneToSix = 1
    A: Some = 0
    D: Some = 0
    Sp: Some = 0

    @property
    def stats(self) -> dict[Stat, int]:
        return {stat: value for stat in STATS if (value := getattr(self, stat))}


class Card(Model):
    monsters: list[Monsters] = Field(default_factory=list)
    treasure: Some
    special: str = ""
    trap: Some = 0
    leader: bool = False
    entry: Some = 0
    every: Some = 0
    failure: Some = 0
    failure_while: list[Stat] = Field(default_factory=lambda: list(STATS))
    thorns: Some = 0
    immune: list[Kind] = Field(default_factory=list)
    holds: bool = False
    regrows: bool = False
    scatters: bool = False
    gaze: Some = 0

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if bool(self.trap) == bool(self.monsters):
            raise ValueError("a card needs either monsters or a trap.")
        if sum(each.count for each in self.monsters) > 6:
            raise ValueError("a card holds at most 6 monsters.")
        if not all(each.stats for each in self.monsters):
            raise ValueError("each monster needs at least one of A, D and Sp.")
        return self


class Effect(Model):
    coin: Count = 0
    regain: Some = 0
    quiver: Some = 0
    wilds: Few = 0
    recover: Some = 0
    reroll: bool = False
    reroll_one: bool = False
    scroll: Spell | None = None
    weapon: Weapon | None = None
    block_total: Some = 0
    block_each: Some = 0
    scry: list[DeckName] = Field(default_factory=list)
    scry_cards: OneToSix = 1
    mirror: bool = False
    gaze_guard: bool = False


class Treasure(Model):
    count: Some
    effects: dict[Name, Effect]

    def effect(self, hero: str) -> Effect:
        return self.effects.get(hero) or self.effects.get("all") or Effect()


class Rules(RunRules):
    version = 2

    pool: Pool
    failure: Failure
    house: House
    score: Score
    modes: Annotated[dict[Name, Mode], Field(min_length=1)]
    classes: Annotated[dict[Name, Class], Field(min_length=1)]
    weapons: dict[Name, Weapon]
    spells: Spells
    cards: Annotated[dict[Name, Card], Field(min_length=1)]
    bosses: Annotated[dict[Name, Card], Field(min_length=1)]
    treasures: dict[Name, Treasure]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for name, each in self.classes.items():
            if missing := {*each.weapons, "fist"} - self.weapons.keys():
                raise ValueError(f"classes.{name} needs weapons.{min(missing)}, which is missing.")
        for name, kit in self.house.kit.items():
            if missing := set(kit) - self.treasures.keys():
                raise ValueError(f"house.kit.{name} has {min(missing)}, which is not a Treasure.")
        if spells := {*SPELLS, *CALM_SPELLS} - self.spells.dice.keys():
            raise ValueError(f"spells.dice.{min(spells)} is missing.")
        if both := self.cards.keys() & self.bosses.keys():
            raise ValueError(f"{min(both)} is both a card and a boss.")
        return self

    def card(self, name: str) -> Card:
        return self.cards.get(name) or self.bosses[name]
