"""Every kind of fact that the crawler records."""

from keeper.engine.facts import Payload, Routine


class Flip(Payload, kind="flip"): ...


class Cover(Routine, kind="cover"): ...


class Focus(Routine, kind="focus"): ...


class Stun(Payload, kind="stun"): ...


class Kill(Payload, kind="kill"): ...


class Failure(Routine, kind="failure"): ...


class Special(Payload, kind="special"): ...


class Dice(Routine, kind="dice"):
    change: dict[str, int]


class Room(Payload, kind="room"):
    cards: list[str]


class Boss(Payload, kind="boss"): ...


class Loot(Payload, kind="loot"): ...


class Retreat(Payload, kind="retreat"): ...


class Trap(Payload, kind="trap"): ...


class Defeated(Payload, kind="defeated"): ...


class Throw(Routine, kind="throw"): ...


class Peek(Payload, kind="peek"): ...


class Stack(Payload, kind="stack"): ...
