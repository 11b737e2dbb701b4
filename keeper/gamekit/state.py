"""What every campaign keeps in its state, beside its game's position."""

from pydantic import Field

from keeper.engine.documents import Document
from keeper.engine.model import Model


class Session(Model):
    number: int
    title: str = ""
    opened: str
    backdated: bool = False  # Whether the player gave its date, which then stamps all of it.
    adoptable: bool = False
    """Keeper opened it and nothing has been played, so `session start` may still name it."""


class Journal(Document):
    session: Session | None = None
    sessions: int = 0
    scenes: int = 0
    place: str | None = None
    preferences: dict[str, str] = Field(default_factory=dict)
