"""Every kind of fact that RADCrawl records."""

from keeper.engine.facts import Payload, Routine


class Gear(Payload, kind="gear"): ...


class Defense(Routine, kind="defense"):
    damage: int


class Down(Payload, kind="down"):
    damage: int


class Floor(Payload, kind="floor"):
    level: str


class Room(Payload, kind="room"): ...


class Cleared(Payload, kind="cleared"):
    slots: int = 0


class Heal(Routine, kind="heal"): ...


class Challenge(Payload, kind="challenge"):
    cards: list[str]
    count: int


class Move(Routine, kind="move"): ...


class Shove(Payload, kind="shove"): ...


class Attack(Routine, kind="attack"):
    damage: int = 0


class Fame(Payload, kind="fame"): ...


class Monsters(Routine, kind="monsters"): ...


class Rewards(Payload, kind="rewards"):
    cards: list[str]


class Reward(Payload, kind="reward"):
    card: str
