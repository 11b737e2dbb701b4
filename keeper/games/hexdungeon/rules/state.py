"""What is saved of a run."""

from typing import Literal

from pydantic import Field

from keeper.engine.decks import Deck
from keeper.engine.english import counted
from keeper.engine.grid import Point
from keeper.engine.model import Model
from keeper.engine.play import Play
from keeper.engine.runs import Run, Runs
from keeper.games.hexdungeon.rules.schema import Rules, Tile

START: Point = (0, 0)

Ending = Literal["", "hold", "wait"]
"""After an action, `hold` keeps the turn open and `wait` ends it. With neither, keeper judges."""


class Hero(Model):
    name: str
    health: int
    at: Point = START
    status: Literal["outside", "inside", "escaped", "dead"] = "outside"
    copper: int = 0
    armor: int = 0
    items: list[str] = Field(default_factory=list)
    immune: bool = False
    frozen: bool = False
    heading: Point | Literal["explore"] | None = None
    """A walk of several turns, which goes on until something turns up."""


class Monster(Model):
    number: int
    name: str
    at: Point
    health: int
    most: int
    boss: bool = False
    traits: list[str] = Field(default_factory=list)

    @property
    def tag(self) -> str:
        return f"{'B' if self.boss else 'm'}{self.number}"

    @property
    def title(self) -> str:
        return f"{self.name} {self.tag}"


class Turn(Model):
    hero: int = 0
    steps: int = 0
    speed: int = 0  # The length of this turn's move, if a potion has changed it.
    attacked: bool = False
    used_item: bool = False
    ending: Ending = ""


class Hand(Model):
    """Tiles that are drawn but not laid, the next one first. A lone door replaces a wall."""

    around: Point
    tiles: list[Tile]


class Delve(Run):
    tiles: list[tuple[Point, Tile]] = Field(default_factory=list)
    """In the order laid. Loot and monsters move, so the tiles that brought them are floor here."""
    piles: list[list[Tile]] = Field(default_factory=list)
    """In no order: a tile is picked at random as it is drawn."""
    hand: Hand | None = None
    unbuilt: list[Point] = Field(default_factory=list)
    """Vault tiles that are waiting for the rest of the hand to be laid."""
    loot: list[Point] = Field(default_factory=list)
    heroes: list[Hero] = Field(default_factory=list)
    monsters: list[Monster] = Field(default_factory=list)  # The oldest first.
    met: int = 0
    bosses_met: int = 0
    turn: Turn = Field(default_factory=Turn)
    loot_deck: Deck = Field(default_factory=Deck)
    boss_deck: Deck = Field(default_factory=Deck)
    trait_deck: Deck = Field(default_factory=Deck)
    vault_deck: Deck = Field(default_factory=Deck)

    @property
    def label(self) -> str:
        heroes = counted(len(self.heroes), "hero", "heroes")
        parts = [self.setup["difficulty"], heroes]
        if self.by_hand:
            parts.append("own tiles")
        if self.advanced:
            parts.append("advanced")
        return ", ".join(parts)

    @property
    def by_hand(self) -> bool:
        return self.setup["tiles"] == "manual"

    @property
    def hero(self) -> Hero:
        """Whose turn it is."""
        return self.heroes[self.turn.hero]

    @property
    def inside(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.status == "inside"]

    @property
    def occupants(self) -> dict[Point, Hero | Monster]:
        creatures: list[Hero | Monster] = [*self.inside, *self.monsters]
        return {each.at: each for each in creatures}

    @property
    def bosses_to_come(self) -> int:
        return sum(pile.count("boss") for pile in self.piles)

    def halt(self) -> None:
        """Something has turned up, so every long walk stops."""
        for hero in self.heroes:
            hero.heading = None


class State(Runs):
    version = 2

    run: Delve | None = None


Table = Play[State, Rules]
