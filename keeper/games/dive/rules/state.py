"""A match as it stands."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from keeper.engine.grid import Board, Point
from keeper.engine.model import Model
from keeper.engine.play import Play
from keeper.engine.runs import Run, Runs
from keeper.games.dive.rules.schema import Pick, Rules

BOARD = Board(8)
SIDES = ("White", "Black")
Stance = Literal["auto", "always", "never", "ask"]


class Fighter(Model):
    side: int
    species: str
    weapon: str
    skill: str = ""
    ability: str = ""
    spent: bool = False
    hp: int
    at: Point = (-1, -1)
    stance: Stance = "auto"  # When it uses its defense skill.

    @property
    def pick(self) -> Pick:
        return Pick(self.species, self.weapon, self.skill, self.ability)

    def __str__(self) -> str:
        return f"{SIDES[self.side]} {self.species}"


class Wall(Model):
    side: int
    squares: list[Point]
    turns: int


class Match(Run):
    bot: str | None  # The strength of the bot that plays Black, if one does.
    names: list[str]
    phase: Literal["draft", "deploy", "play"] = "draft"
    side: int = 0
    first: int = 0
    fighters: list[Fighter] = Field(default_factory=list)
    walls: list[Wall] = Field(default_factory=list)
    plies: int = 0
    acting: str | None = None
    """The species that has used its ability this turn, and may still attack from where it is."""
    on_autopilot: bool = False  # While `auto` plays, nobody is asked about defense skills.

    @property
    def label(self) -> str:
        against = f"{self.bot} bot" if self.bot else "two players"
        return f"{' vs '.join(self.names)}, {against}{', advanced' if self.advanced else ''}"

    def team(self, side: int) -> list[Fighter]:
        return [each for each in self.fighters if each.side == side]

    def living(self, side: int | None = None) -> list[Fighter]:
        return [each for each in self.fighters if each.hp and side in (None, each.side)]

    def ready(self, side: int) -> list[Fighter]:
        """Those who may act."""
        return [each for each in self.living(side) if self.acting in (None, each.species)]

    @property
    def burning(self) -> frozenset[Point]:
        return frozenset(square for wall in self.walls for square in wall.squares)


class State(Runs):
    version = 2

    run: Match | None = None


class Action(NamedTuple):
    """A whole turn: one character moves to a square, and then does one thing."""

    kind: str  # move, attack, a class's skill, or an ability.
    who: Fighter
    to: Point
    targets: Sequence[Fighter] = ()
    squares: Sequence[Point] = ()
    direction: str = ""


Dive = Play[State, Rules]
