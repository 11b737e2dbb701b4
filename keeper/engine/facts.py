"""What happened. Queries and exports read nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from keeper.engine.view import Block


class Die(NamedTuple):
    sides: int
    face: int
    typed: bool
    purpose: str


@dataclass(slots=True)
class Fact:
    kind: str
    text: str
    """The finished sentence."""
    who: str | None = None
    foe: str | None = None
    ref: int | None = None
    """The number of the fight, note, session, mission or run that this belongs to."""
    dice: Sequence[Die] = ()
    data: dict[str, Any] = field(default_factory=dict)
    view: Sequence[Block] | None = None
    """How to show it as it happens, if not as its sentence. Never stored."""


class Event(NamedTuple):
    """A stored fact, with the stamp of the command that made it."""

    id: int
    entry: int
    status: str
    session: int | None
    mission: int | None
    place: str | None
    date: str
    kind: str
    text: str
    who: str | None
    foe: str | None
    ref: int | None
    dice: list[Die]
    data: dict[str, Any]


class Question(NamedTuple):
    key: str
    text: str
    choices: Sequence[str]
