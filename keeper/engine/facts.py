"""What happened, which is all that queries and exports read, and the pieces of its Lonelog."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, ClassVar, NamedTuple

from pydantic import ConfigDict

from keeper.engine.english import harmless, sentence
from keeper.engine.model import Model
from keeper.engine.view import Block

# Look-alikes, so that a name can neither end a tag or a fence nor pass for an outcome.
_INERT = str.maketrans("[]|`", "()/'")


class Die(NamedTuple):
    sides: int
    face: int
    typed: bool
    purpose: str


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


class Payload(Model):
    """A subclass declares one kind of fact: its data, and how it is indexed, told and exported.

    The fields are public JSON, so none may go, and a new one needs a default for the facts that
    were saved without it. A field that is not given is not written.
    """

    model_config = ConfigDict(extra="ignore")

    kind: ClassVar[str] = ""
    searched: ClassVar[bool] = True
    recapped: ClassVar[bool] = True
    in_story: ClassVar[bool] = False
    opens_paragraph: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str = "") -> None:
        cls.kind = kind or cls.kind

    def notation(self, event: Event) -> list[str]:
        """Write the fact as lines of Lonelog."""
        return [consequence(event.text)]

    def retold(self, event: Event) -> str:
        """Write the fact as a sentence of the story, or nothing."""
        return event.text

    def listed_as(self) -> tuple[str, str] | None:
        """Give a label and a thing, such as `Found` and `a key`, to tell a run as one list."""
        return None

    @classmethod
    def retold_together(cls, events: Sequence[Event]) -> str:
        """Tell several of this kind in a row."""
        told = (cls.model_validate(event.data).retold(event) for event in events)
        return " ".join(sentence(text) for text in told if text)

    def is_silent(self) -> bool:
        """Tell whether it is only for the logbook, and is not shown as it happens."""
        return False

    def renaming(self, event: Event) -> tuple[str, str, str] | None:
        """Give the kind of Lonelog tag, the old name and the new, if it renames something."""
        return None


class Routine(Payload):
    """Facts that are too common to be worth searching or recapping."""

    searched = False
    recapped = False


@dataclass(slots=True)
class Fact:
    payload: Payload
    text: str  # The finished sentence.
    who: str | None = None
    foe: str | None = None
    ref: int | None = None
    """The number of the fight, note, session, mission or run that this belongs to."""
    dice: Sequence[Die] = ()
    view: Sequence[Block] | None = None
    """How to show it as it happens, if not as its sentence. Never stored."""

    @property
    def kind(self) -> str:
        return self.payload.kind

    @property
    def data(self) -> dict[str, Any]:
        return self.payload.model_dump(mode="json", exclude_unset=True)


class FactKinds:
    """Every kind of fact that a campaign can hold."""

    def __init__(self, modules: Iterable[ModuleType]) -> None:
        self.by_name: dict[str, type[Payload]] = {}
        for module in modules:
            for item in vars(module).values():
                if isinstance(item, type) and issubclass(item, Payload) and item.kind:
                    self._add(item)

    def _add(self, declared: type[Payload]) -> None:
        if self.by_name.setdefault(declared.kind, declared) is not declared:
            raise ValueError(f"two kinds of fact are named {declared.kind!r}")

    def __getitem__(self, kind: str) -> type[Payload]:
        """Give the class of a kind. One from a later keeper has only its sentence."""
        return self.by_name.get(kind, Payload)

    def read(self, event: Event) -> Payload:
        return self[event.kind].model_validate(event.data)


class Question(NamedTuple):
    key: str
    text: str
    choices: Sequence[str]
    for_die: bool = False  # Whether it asks for the face of a die, and not for a decision.


def safe(text: object) -> str:
    return harmless(" ".join(str(text).split())).translate(_INERT).replace("->", "→")


def tag(kind: str, name: object, *fields: object) -> str:
    return f"[{kind}:{'|'.join(safe(part) for part in (name, *fields) if part != '')}]"


def consequence(text: str, *tags: str) -> str:
    return " ".join((f"=> {safe(text)}", *tags))


def remark(text: str) -> str:
    return f"(note: {safe(text)})"
