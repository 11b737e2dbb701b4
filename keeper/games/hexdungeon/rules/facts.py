"""Every kind of fact that the hex dungeon records."""

from keeper.engine.facts import Payload, Routine


class Wait(Routine, kind="wait"): ...


class Kill(Payload, kind="kill"): ...


class Wound(Routine, kind="wound"):
    damage: int


class Attack(Routine, kind="attack"): ...


class Death(Payload, kind="death"): ...


class Item(Payload, kind="item"):
    item: str


class Tile(Routine, kind="tile"):
    tile: str


class Door(Payload, kind="door"): ...


class Advance(Routine, kind="advance"): ...


class Power(Payload, kind="power"): ...


class Boss(Payload, kind="boss"):
    traits: list[str]


class Sighting(Routine, kind="sighting"): ...


class Loot(Payload, kind="loot"):
    copper: int = 0


class Spoils(Payload, kind="spoils"):
    copper: int


class Step(Routine, kind="step"):
    stretch: int


class Escape(Payload, kind="escape"): ...


class Vault(Payload, kind="vault"): ...
