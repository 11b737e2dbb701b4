"""The shape of tables/keep/*.toml."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.model import Bonus, Count, Model, Name, Positive, Roll
from keeper.engine.names import key_of, suggestion
from keeper.engine.rules import BaseRules
from keeper.games.keep.model.effects import (
    Condition,
    Effect,
    ItemKind,
    Knack,
    Power,
    Spell,
    WeaponKind,
)

ByLevel = Annotated[list[Bonus], Field(min_length=1, max_length=100)]
Names = Annotated[list[Name], Field(min_length=1)]
Counts = Annotated[list[Count], Field(min_length=1, max_length=100)]
Days = Annotated[int, Field(ge=0, le=365)]
MonsterKind = Literal["minion", "swarm", "single", "big"]


def at_level(table: Sequence[int], level: int, first: int = 1) -> int:
    """Look up a level. Past the end of a table, its last number holds."""
    return table[min(level - first, len(table) - 1)]


class Luck(Model):
    per_character: Count
    per_mission: Count


class Bandages(Model):
    start: Count
    per_visit: Roll
    heal: Positive


class Naturals(Model):
    always_fails: Annotated[int, Field(ge=0, le=6)]
    always_succeeds: Annotated[int, Field(ge=1, le=7)]


class Damage(Model):
    bands: ByLevel
    two_handed: Bonus

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if any(low > high for low, high in pairwise(self.bands)):
            raise ValueError("bands should go from low to high, as in 3, 6.")
        return self


class Defense(Model):
    shield: Bonus
    by_level: ByLevel


class HitPoints(Model):
    at_zero: Literal["down", "dead"]
    by_level: ByLevel
    add_con: bool


class Checks(Model):
    target: Bonus
    by_level: ByLevel
    unusual_item: Bonus


class Characters(Model):
    max_level: Positive
    attributes: Names
    attribute_limit: Count
    races: list[Name]


class Foes(Model):
    swarm_pool: Roll
    big_attacks: Annotated[int, Field(ge=1, le=20)]
    ac: ByLevel
    dr: ByLevel
    damage: ByLevel
    hp: ByLevel


class Dungeon(Model):
    rooms: Roll
    rooms_per_loop: Positive
    deepest: Positive
    depth_by_level: Annotated[list[Positive], Field(min_length=1)]
    contents: Annotated[list[Name], Field(min_length=1)]
    guarded_on: Count
    wander_on: Count
    trap_bonus: Bonus
    trap_hp: Positive
    reward: Roll

    @model_validator(mode="after")
    def _not_too_deep(self) -> Self:
        if max(self.depth_by_level) > self.deepest:
            raise ValueError(f"depth_by_level should be from 1 to {self.deepest}.")
        return self


class Delving(Model):
    contents: Annotated[list[Name], Field(min_length=1)]
    false_hints: Positive
    alarm: Positive
    after_hunt: Positive
    wary_at: Count
    rooms_per_tick: Positive
    ready_alarm: Count
    restocked: Count
    most_called: Count
    sneak: Bonus
    talk: Bonus
    toll: Count
    trap_hp: Counts
    detour: Count
    greedy: list[Name]
    deaf: list[Name]


class Hours(Model):
    road: Positive
    plain: Positive
    ravine: Positive
    wood: Positive
    hills: Positive
    marsh: Positive


class Borderlands(Model):
    strength: Positive
    week: Positive
    movers: Counts
    late_week: Count
    scheme_cost: Count
    sabotage_weeks: Positive
    wrong_accusation: Count
    empty_weeks: Count
    peace_weeks: Count
    safe_weeks: Count
    feud_weeks: Count
    rest_days: Days
    haven_days: Days
    search_days: Days
    ransomed_days: Days
    captive_days: Days
    hours: Hours
    day_hours: Positive
    road_on: Count
    wild_on: Count
    leader_hp: ByLevel
    name_worth: Count
    holding_bands: Positive
    band_hp: ByLevel
    depth_by_danger: Annotated[list[Positive], Field(min_length=1)]
    rooms_by_danger: Annotated[list[Annotated[int, Field(ge=2, le=50)]], Field(min_length=1)]
    jobs: Annotated[int, Field(ge=0, le=9)]
    job_days: Positive
    job_pay: Count
    finders_fee: Count
    training: Counts
    hire_fee: Count
    most_hirelings: Count
    rumor_price: Count
    ransom_price: Count
    peace_price: Count
    walls_price: Count
    walls_rise: Count
    scarcity: Count
    ahead_price: Count
    hirelings_share: Annotated[int, Field(ge=0, le=50)]
    delve_days: Days
    toll_times: Positive
    checks_by_level: ByLevel
    suits: dict[Name, list[Name]]
    foes_damage: Bonus
    outmatched: Count
    tiring: dict[Name, Positive]
    arts: list[Name]
    trap_worth: Count
    told_of_a_job: Annotated[int, Field(ge=1, le=8)]
    lies_low: Positive
    jail_worth: Count
    turned_worth: Count
    defector_hp: Count
    reprisal_cost: Count
    captive_cost: Count
    march_days: Days
    march_cost: Count
    head_worth: Count
    avenger_days: Days
    tribute: Count
    loyal_weeks: Count
    revolt: Positive
    wares: Names


class Marks(Model):
    scar_on: Count
    most_scars: Count
    scars: dict[Name, Effect]


class Morale(Model):
    holds_on: Bonus
    by_level: ByLevel
    losses: Bonus


class Hirelings(Model):
    like: Name
    wage: Count
    stays_on: Bonus


class Coins(Model):
    pp: Positive
    gp: Positive
    ep: Positive
    sp: Positive
    cp: Annotated[int, Field(ge=1, le=1)]


class Notebook(Model):
    visit_days: Days
    surprised_on: Count
    bandage_price: Count
    bearers: list[Name]
    bearer_wage: Count
    bearer_hp: Positive
    ransom: Count


class Modules(Model):
    search: Name
    search_bonus: Bonus
    notice: Name
    notice_bonus: Bonus
    disarm: Name
    trap_hp: Count
    unknown_level: Count
    dangerous_share: Count
    worth_reading: Count


class Caster(Model):
    casts: Annotated[list[Count], Field(min_length=1)]
    first: list[Name] = []
    more: Count = 0


class Casting(Model):
    tier_by_level: ByLevel
    others: Count
    most_rounds: Annotated[int, Field(ge=1, le=1000)]
    classes: dict[Name, Caster]


class Gear(Model):
    value_per_plus: Count
    armor: list[Name]
    other: list[Name]
    used_up: list[Name]


class Class(Model):
    hp: Positive
    attack: ByLevel
    damage: ByLevel
    armor_roll: Bonus
    armor_made: Name
    armor_missed: Name
    weapon: Name


class Monster(Model):
    level: Count
    kind: MonsterKind
    about: str = ""
    fearless: bool = False
    powers: list[Name] = []
    hp: Positive | None = None
    ac: Bonus | None = None
    dr: Bonus | None = None
    damage: Bonus | None = None


class Recruits(Model):
    names: Names
    races: Names
    gifted: Bonus
    flawed: Bonus


def _spellings(named: Mapping[str, Condition | Spell | ItemKind]) -> dict[str, str]:
    """Index each name by its key, and by the keys of its other names."""
    others = {key_of(other): name for name, each in named.items() for other in each.also}
    return others | {key_of(name): name for name in named}


class Rules(BaseRules):
    version = 3
    later_sections = (
        *("extras", "scars", "marks", "hirelings", "casting", "gear", "delving", "world"),
        *("conditions", "powers", "knacks", "spells", "items", "coins", "notebook", "module"),
    )

    extras: bool
    scars: bool
    luck: Luck
    bandages: Bandages
    dice: Naturals
    damage: Damage
    defense: Defense
    hp: HitPoints
    checks: Checks
    characters: Characters
    foes: Foes
    morale: Morale
    hirelings: Hirelings
    coins: Coins
    notebook: Notebook
    module: Modules
    casting: Casting
    gear: Gear
    dungeon: Dungeon
    delving: Delving
    world: Borderlands
    themes: Annotated[dict[Name, list[Name]], Field(min_length=1)]
    armor: dict[Name, Bonus]
    classes: Annotated[dict[Name, Class], Field(min_length=1)]
    weapons: dict[Name, WeaponKind]
    bestiary: dict[Name, Monster]
    recruits: Recruits
    conditions: dict[Name, Condition]
    powers: dict[Name, Power]
    knacks: dict[Name, Knack]
    spells: dict[Name, Spell]
    items: dict[Name, ItemKind]
    marks: Marks

    @cached_property
    def item_names(self) -> dict[str, str]:
        return _spellings(self.items)

    @cached_property
    def spell_names(self) -> dict[str, str]:
        return _spellings(self.spells)

    @cached_property
    def condition_names(self) -> dict[str, str]:
        return _spellings(self.conditions)

    @classmethod
    def checked(cls, document: Any, where: str = "") -> Self:
        """Read a player's rules. Refuse those that name a power, attribute or armor they lack."""
        rules = super().checked(document, where)
        for key, name, known in rules._references():
            if name and name not in known:
                raise KeeperError(f"{where}{key} has no {quoted(name)}.{suggestion(name, known)}")
        return rules

    def slips(self, before: Self) -> list[str]:
        old = {(key, name) for key, names, _, _ in before._looser_references() for name in names}
        return [
            f"for {key}, {section} has no {quoted(name)}.{suggestion(name, known)}"
            for key, names, section, known in self._looser_references()
            for name in names
            if name and name not in known and (key, name) not in old
        ]

    def _effects(self) -> Iterator[tuple[str, Effect]]:
        for section in "conditions", "powers", "knacks", "spells", "items":
            for name, each in getattr(self, section).items():
                parts = (each, each.wrong, each.surge) if section == "spells" else (each,)
                yield from ((f"{section}.{name}", part) for part in parts if part)

    def _looser_references(self) -> Iterator[tuple[str, Sequence[str], str, Collection[str]]]:
        """List the names that would do nothing if misspelled, with where each should be found."""
        sorts = [*get_args(MonsterKind), *self.powers]
        for key, effect in self._effects():
            marks = [effect.condition, effect.unless, *effect.cure, *effect.immune]
            yield key, marks, "conditions", self.conditions
            yield key, [effect.shake_off], "characters.attributes", self.characters.attributes
            yield key, effect.wards, "powers", self.powers
            yield key, [*effect.only, *effect.spares], "the list of kinds and powers", sorts
            if isinstance(effect, Knack | Spell):
                yield key, effect.classes, "classes", self.classes
        for name, caster in self.casting.classes.items():
            yield "casting.classes", [name], "classes", self.classes
            yield f"casting.classes.{name}", caster.first, "spells", self.spells
        yield "hirelings.like", [self.hirelings.like], "classes", self.classes
        yield "world.wares", self.world.wares, "items", self.items

    def _references(self) -> Iterator[tuple[str, str, Collection[str]]]:
        for name, monster in self.bestiary.items():
            for power in monster.powers:
                yield f"for bestiary.{name}, powers", power, self.powers
        for key, effect in self._effects():
            yield f"for {key}, characters.attributes", effect.save, self.characters.attributes
            yield f"for {key}, armor", effect.armor, self.armor

    @model_validator(mode="after")
    def _armor_exists(self) -> Self:
        for name, each in self.classes.items():
            for key in "armor_made", "armor_missed":
                if (armor := getattr(each, key)) not in self.armor:
                    known = listed(self.armor, "or")
                    raise ValueError(f"classes.{name}.{key} should be {known}, not {armor!r}.")
        return self
