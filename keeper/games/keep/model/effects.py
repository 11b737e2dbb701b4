"""The one model of an effect, and the four things that are made of it."""

from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from keeper.engine.model import Bonus, Count, Model, Name, Positive

When = Literal["always", "used", "blow", "start", "turn", "end"]
Target = Literal["self", "character", "party", "foe", "foes"]
WeaponKind = Literal["melee", "two-handed", "ranged"]
Small = Annotated[int, Field(ge=0, le=20)]


class Sparse(Model):
    """Written without the keys that are at their defaults, as most are."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, write: SerializerFunctionWrapHandler) -> Any:
        given = self.given()
        return {key: value for key, value in write(self).items() if key in given}

    def given(self) -> set[str]:
        fields = type(self).model_fields
        return {key for key in self.model_fields_set if getattr(self, key) != fields[key].default}


class Effect(Sparse):
    """docs/extras.md says what each key does. `odds/forecast.py` must list every one."""

    about: str = ""

    # When it holds or fires, on whom, and what resists it
    when: When | None = None
    during: Literal["fresh", "wounded", "first round", "company"] | None = None
    every: Positive = 1
    unless: str = ""
    on: Target | None = None
    against: Literal["melee", "ranged"] | None = None
    only: list[Name] = []
    spares: list[Name] = []
    max_level: Count | None = None
    save: str = ""

    # What is so while it holds
    attack: Bonus = 0
    damage: Bonus = 0
    dr: Bonus = 0
    most_dr: Count | None = None
    defense: Bonus = 0
    checks: Bonus = 0
    sneak: Bonus = 0
    attacks: Small = 0
    armor: str = ""
    magic: bool = False
    only_magic: bool = False
    immune: list[Name] = []
    wards: list[Name] = []
    steady: bool = False
    idle: bool = False
    helpless: bool = False
    out: bool = False
    shake_off: str = ""
    sure: bool = False

    # What changes when it fires
    harm: Count = 0
    heal: Count = 0
    condition: str = ""
    rounds: Positive | None = None
    cure: list[Name] = []
    gold: Annotated[int, Field(ge=-9999, le=9999)] = 0
    luck: Small = 0
    rout: bool = False
    morale: bool = False
    escape: bool = False
    strikes: Literal["once", "turn"] | None = None
    alarm: Bonus = 0
    reveal: bool = False

    @property
    def target(self) -> Target:
        """Whom a spell or an item is for."""
        return self.on or ("foe" if self.harm or self.rout else "character")


class Condition(Effect):
    until: Literal["fight", "visit", "cured"] = "fight"
    also: list[Name] = []  # Other words for it.
    causes: list[Name] = []  # Words that bring it on a foe, when given to `hurt` as the cause.

    @property
    def is_harmful(self) -> bool:
        figures = self.attack, self.damage, self.dr, self.defense, self.checks
        return self.idle or self.out or self.harm > 0 or min(figures) < 0


class Power(Effect):
    counter: str = ""


class Knack(Effect):
    classes: list[Name]
    level: Positive


class Spell(Effect):
    classes: list[Name] = []
    tier: Positive = 1
    also: list[Name] = []
    wrong: Effect | None = None
    surge: Effect | None = None


class ItemKind(Effect):
    value: Annotated[int, Field(ge=0, le=10**9)] = 0
    also: list[Name] = []
    uses: Count = 0
    recharges: bool = False
    free: bool = False  # Whether using it leaves a character's action.
    weapon: WeaponKind | None = None
    shield: bool = False
    anyone: bool = False  # Whether this weapon is ordinary kit, which everyone has.
