"""The shape of tables/hexdungeon: every number and every card."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from keeper.engine.grid import HEXES, Point, reach
from keeper.engine.model import Count, Model, Name, Positive
from keeper.engine.runs import RunRules

D20 = 20

Tile = Literal[
    "wall", "floor", "loot", "small", "boss", "vault", "teleport", "start", "end", "door"
]
Drawn = Literal["wall", "floor", "loot", "small", "boss", "vault", "teleport"]
Effect = Literal["copper", "heal", "speed", "immunity", "teleport", "fireball"]
Leaving = Literal["soon", "trophy", "judge", "last"]

Face = Annotated[int, Field(ge=1, le=D20)]
Few = Annotated[int, Field(ge=0, le=20)]
Some = Annotated[int, Field(ge=1, le=99)]

_MARKS: dict[str, Tile] = {"+": "door", "#": "wall", ".": "floor", "$": "loot", "m": "small"}


class Heroes(Model):
    names: Annotated[list[Name], Field(min_length=1, max_length=4)]
    health: Some
    steps: Some
    alert: Some


class Weapon(Model):
    hits_on: Face
    damage: Some
    reach: Some


class Monsters(Model):
    hits_on: Face
    steps: Some


class Small(Model):
    names: Annotated[list[Name], Field(min_length=1)]
    health: Some
    damage: Few
    loot: Few


class Big(Model):
    traits: Few
    loot: Few
    armor: Few
    copper: Count
    copper_die: Positive
    party_health: Annotated[list[Count], Field(min_length=4, max_length=4)] = [0, 0, 0, 0]
    growth: Few = 0
    pounce: bool = False


class Armor(Model):
    bonus: Few
    limit: Face
    gold: Count


class Coins(Model):
    copper_in_silver: Positive
    silver_in_gold: Positive

    @property
    def copper_in_gold(self) -> int:
        return self.copper_in_silver * self.silver_in_gold


class Score(Model):
    escape: Count
    dead_keep_wealth: bool = True
    all_must_escape: bool = False
    trophies: Few = 0
    bounty: Count = 0


class Bot(Model):
    leave: Leaving = "soon"
    wary: Count = 5


class Tiles(Model):
    end_within: Some
    end_early: bool = False
    one_boss: bool = False


class Boss(Model):
    damage: Few
    fiery: bool = False
    on_one: Literal["fireball", "spawn", "mend", "freeze", "blink", "steal"]
    amount: Some = 1
    brood: Name = "Spawn"


class Trait(Model):
    steps_on_twenty: Few = 0
    damage_on_twenty: Few = 0
    arrowproof: bool = False
    fireproof: bool = False
    health: Few = 0
    aim: Few = 0
    parry: Few = 0
    loot: Few = 0


class Loot(Model):
    count: Annotated[int, Field(ge=0, le=99)]
    effect: Effect
    amount: Some = 1


class Vault(Model):
    rows: list[Annotated[str, Field(pattern=r"^[ +#.$m]*$", max_length=40)]]

    def _marks(self) -> list[tuple[int, int, str]]:
        rows = enumerate(self.rows)
        return [(x, y, mark) for y, row in rows for x, mark in enumerate(row) if mark != " "]

    @property
    def hexes(self) -> dict[Point, Tile]:
        return {((x - y) // 2, y): _MARKS[mark] for x, y, mark in self._marks()}

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if len({(x + y) % 2 for x, y, _ in self._marks()}) > 1:
            raise ValueError("put a space between hexes, and shift each row by one.")
        hexes = self.hexes
        doors = [at for at, tile in hexes.items() if tile == "door"]
        if not 7 <= len(hexes) <= 19 or len(doors) < 2:
            raise ValueError("a vault needs 7 to 19 hexes, of which two or more are entrances.")
        floor = {at for at, tile in hexes.items() if tile != "wall"}
        joined = reach(doors[:1], lambda at: [(p, 1) for p in HEXES.around(at) if p in floor])
        if len(joined.cost) < len(floor):
            raise ValueError("every open hex of a vault must be joined to the others.")
        return self


Pile = dict[Drawn, Annotated[int, Field(ge=0, le=200)]]


class Rules(RunRules):
    version = 2

    hero: Heroes
    sword: Weapon
    bow: Weapon
    monsters: Monsters
    small: Small
    big: Big
    armor: Armor
    coins: Coins
    score: Score
    bot: Bot = Field(default_factory=Bot)
    difficulty: Annotated[dict[Name, Some], Field(min_length=1)]
    tiles: Tiles
    piles: Annotated[dict[Name, Pile], Field(min_length=1, max_length=9)]
    bosses: Annotated[dict[Name, Boss], Field(min_length=1)]
    traits: dict[Name, Trait]
    loot: dict[Name, Loot]
    vaults: dict[Name, Vault]
