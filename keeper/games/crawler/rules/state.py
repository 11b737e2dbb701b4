"""A crawl as it stands."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from keeper.engine.decks import Deck
from keeper.engine.model import Model
from keeper.engine.play import Play
from keeper.engine.runs import Run, Runs
from keeper.games.crawler.rules.schema import DeckName, Kind, Rules, Spell, Stat, Weapon


class Die(Model):
    face: int
    kind: Kind | Literal["W"]  # What it acts as, after any exchange.
    home: Kind | None  # The part of the Pool that it came from. A Wild has none.
    focused: bool = False

    def __str__(self) -> str:
        return f"{self.face}{self.kind}"


class Cover(Model):
    dice: list[Die]
    strays: bool = False  # Ranged dice that did not match the stat, and will be lost.


class Monster(Model):
    name: str
    number: int
    card: int  # The place of its card in the room.
    stats: dict[Stat, int]
    covers: dict[Stat, Cover] = Field(default_factory=dict)
    dead: bool = False
    fled: bool = False
    marked: bool = False

    @property
    def open(self) -> dict[Stat, int]:
        return {stat: value for stat, value in self.stats.items() if stat not in self.covers}

    def __str__(self) -> str:
        return f"{self.name} {self.number}"


class Room(Model):
    cards: list[str]
    monsters: list[Monster]
    traps: list[int]  # The X of each that is still to be handled.
    looted: bool = False
    recuperated: bool = False
    scried: bool = False

    @property
    def living(self) -> list[Monster]:
        return [monster for monster in self.monsters if not (monster.dead or monster.fled)]

    @property
    def defeated(self) -> bool:
        return not self.traps and not self.living

    def placed(self) -> Iterator[Die]:
        return (die for m in self.monsters for cover in m.covers.values() for die in cover.dice)


class Roll(Model):
    name: str
    weapon: Weapon | None = None
    spell: Spell | None = None
    dice: list[Die]
    spare: list[Die] = Field(default_factory=list)
    """The higher die of a Fist or a Rock, which can be neither placed nor Focused."""
    boosted: bool = False  # A scroll adds to Spell dice, so one of those must be used.
    rerolled_one: bool = False

    @property
    def kind(self) -> Kind:
        return self.weapon.kind if self.weapon else "S"


class Item(Model):
    name: str
    flipped: bool = False


class Peek(Model):
    deck: DeckName
    cards: int


class Crawl(Run):
    hero: str
    mode: str
    pool: dict[Kind, int]
    focus: list[Die] = Field(default_factory=list)
    items: list[Item] = Field(default_factory=list)
    decks: dict[DeckName, Deck]
    plan: list[int]  # The number of Monster Cards in each room.
    boss: bool
    shown_boss: str | None = None
    burned: dict[Kind, int] = Field(default_factory=dict)
    """Exchanged dice that were lost as Spell dice. They lower the class's caps."""
    rooms: list[Room] = Field(default_factory=list)
    at: int = -1
    roll: Roll | None = None
    peek: Peek | None = None
    stun: int = 0
    wilds: int = 0  # Lent by a flipped item, for the next roll.
    warming_up: bool = False
    slain: int = 0
    coin: int = 0

    @property
    def room(self) -> Room:
        return self.rooms[self.at]

    @property
    def in_last_room(self) -> bool:
        return self.at == len(self.plan) - 1

    @property
    def in_pool(self) -> int:
        return sum(self.pool.values())


class State(Runs):
    version = 2

    run: Crawl | None = None


Crawler = Play[State, Rules]
