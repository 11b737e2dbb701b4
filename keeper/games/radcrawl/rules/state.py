"""A crawl as it stands."""

from pydantic import Field

from keeper.engine.decks import Deck
from keeper.engine.grid import Point
from keeper.engine.model import Model
from keeper.engine.play import Play
from keeper.engine.runs import Run, Runs
from keeper.games.radcrawl.rules.schema import Goal, Rules, Stat


class Creature(Model):
    name: str
    hp: int
    at: Point = (0, 0)
    prone: bool = False


class Hero(Creature):
    stats: dict[Stat, int]
    weapon: str
    items: list[str] = Field(default_factory=list)
    moved: bool = False
    acted: bool = False
    trapped: bool = False

    def __str__(self) -> str:
        return self.name


class Monster(Creature):
    card: str
    number: int
    full_hp: int
    tags: list[str]
    damage: int = 0  # Added by the Modifiers of its slot.
    reacted: bool = False

    def __str__(self) -> str:
        return f"{self.name} {self.number}"


class Slot(Model):
    card: str
    modifiers: list[str] = Field(default_factory=list)
    count: int = 0
    hp: int = 0  # Of each monster.
    back: str = ""  # The kind of its Reward.
    reward: str | None = None
    """Picked only as it is turned up, so that a saved game holds no secret."""

    @property
    def cards(self) -> list[str]:
        return [*self.modifiers, self.card]


class Tile(Model):
    at: Point
    terrain: str
    damage: int = 0  # Added by the Modifiers of the Danger that laid it.


class Room(Model):
    size: int = 8
    slots: list[Slot] = Field(default_factory=list)
    tiles: list[Tile] = Field(default_factory=list)
    monsters: list[Monster] = Field(default_factory=list)  # The living, in spawn order.
    spawned: int = 0
    fighting: bool = False
    boons: list[str] = Field(default_factory=list)
    tally: dict[Goal, int] = Field(default_factory=dict)  # What Quests ask about.

    def count(self, goal: Goal, amount: int = 1) -> None:
        self.tally[goal] = self.tally.get(goal, 0) + amount

    @property
    def revealed_hp(self) -> int:
        return sum(slot.count * slot.hp for slot in self.slots)


class Crawl(Run):
    heroes: list[Hero]
    floor: int = 0
    level: str = ""
    door: int = 0  # The number of the room on this floor.
    room: Room = Field(default_factory=Room)
    fame: int = 0
    boons: list[str] = Field(default_factory=list)
    bag: list[str] = Field(default_factory=list)
    levels: Deck
    challenges: Deck
    backs: Deck
    rewards: dict[str, Deck]  # By kind.

    @property
    def standing(self) -> list[Hero]:
        return [hero for hero in self.heroes if hero.hp > 0]


class State(Runs):
    run: Crawl | None = None


Show = Play[State, Rules]
