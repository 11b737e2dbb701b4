"""The shape of tables/dive/*.toml."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from keeper.engine.english import listed
from keeper.engine.model import Bonus, Count, Model, Name, Positive
from keeper.engine.runs import RunRules

TEAM_SIZE = 4
FILES = "abcdefgh"
SKILLS = ("spellbinder", "marksman", "brute", "shield", "cleric", "magi")
ATTACKS = ("attack", "spellbinder", "marksman", "brute", "magi")
ABILITIES = ("knell", "substitution", "toss", "necromancy", "firewall", "advance")

Share = Annotated[float, Field(ge=0, le=10)]
Squares = Annotated[int, Field(ge=1, le=8)]


class Pick(NamedTuple):
    species: str
    weapon: str
    skill: str = ""
    ability: str = ""


class Match(Model):
    turn_limit: Positive
    strict_defense: bool
    hard_bot_drafts: bool
    usual_files: str
    multiplier: dict[Name, Positive]

    @model_validator(mode="after")
    def _one_file_each(self) -> Self:
        if (
            len(self.usual_files) != TEAM_SIZE
            or len(set(self.usual_files) & set(FILES)) != TEAM_SIZE
        ):
            raise ValueError("usual_files needs four different letters from a to h, as in cdef.")
        return self


class Species(Model):
    hp: Positive
    moves: Squares
    attack: Bonus
    defense: Bonus
    gifted: bool = True


class Blast(Model):
    roll: Positive
    radius: Squares
    damage: Count


class Spellbinder(Model):
    blasts: Annotated[list[Blast], Field(min_length=1)]

    @cached_property
    def by_face(self) -> list[tuple[int, int]]:
        """The radius and the damage for each face of the d20."""
        return [(each.radius, each.damage) for each in map(self.blast, range(1, 21))]

    def blast(self, face: int) -> Blast:
        reached = (blast for blast in self.blasts if face >= blast.roll)
        return max(reached, key=lambda blast: blast.roll, default=self.blasts[0])


class Marksman(Model):
    share: Share


class Brute(Model):
    multiplier: Share
    recoil: Share


class Shield(Model):
    reflects: Share
    strong_on: Positive
    strong_reflects: Share
    strong_blocks: bool


class Cleric(Model):
    heals: Count
    radius: Squares
    self_on: Positive
    strong_on: Positive
    strong_heals: Count


class Magi(Model):
    length: Squares
    damage: Count
    save_on: Positive
    strong_on: Positive
    strong_damage: Count


class Abilities(Model):
    knell_on: Count
    necromancy_on: Count
    firewall_squares: Annotated[int, Field(ge=1, le=16)]
    firewall_turns: Positive
    then_attack: bool
    swap_enemies: bool


class Rules(RunRules):
    version = 2

    match: Match
    species: dict[Name, Species]
    weapons: dict[Name, Squares]
    spellbinder: Spellbinder
    marksman: Marksman
    brute: Brute
    shield: Shield
    cleric: Cleric
    magi: Magi
    abilities: Abilities
    teams: Annotated[dict[Name, list[Name]], Field(min_length=1)]

    @model_validator(mode="after")
    def _teams_are_legal(self) -> Self:
        if len({name[0].lower() for name in self.species}) < len(self.species):
            raise ValueError("each species needs its own first letter, for the board.")
        for name, lines in self.teams.items():
            if len(lines) != TEAM_SIZE or not all(2 <= len(line.split()) <= 4 for line in lines):
                raise ValueError(f'teams.{name} needs four of "species weapon class ability".')
            for at, pick in enumerate(team := self.team(name)):
                if why := self.why_not(pick, team[:at]):
                    raise ValueError(f"teams.{name}: {why}")
        return self

    def team(self, name: str) -> list[Pick]:
        return [Pick(*line.split()) for line in self.teams[name]]

    def open_to(self, team: Sequence[Pick]) -> list[list[str]]:
        """The species, weapons, classes and abilities that a team has not used."""
        lists = (list(self.species), list(self.weapons), SKILLS, ABILITIES)
        return [
            [n for n in names if all(n != p[at] for p in team)] for at, names in enumerate(lists)
        ]

    def why_not(self, pick: Pick, team: Sequence[Pick]) -> str:
        gifted = pick.species not in self.species or self.species[pick.species].gifted
        if not gifted and (pick.skill or pick.ability):
            return f"A {pick.species} has no class or ability."
        titles = ("species", "weapon", "class", "ability")[: 4 if gifted else 2]
        for title, chosen, free in zip(titles, pick, self.open_to(team), strict=False):
            if chosen not in free:
                return f"The {title} must be one that the team lacks: {listed(free, 'or')}."
        return ""
