"""What one line gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from keeper.engine.facts import Fact
from keeper.engine.view import Block


class Record(dict[str, Any]):
    """A dict, as `--json` prints it, whose keys can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


@dataclass
class Result:
    """The outcome of a line that was accepted. By now it is on disk."""

    data: dict[str, Any] = field(default_factory=dict)
    facts: list[Record] = field(default_factory=list)
    """What happened, each with at least `kind` and `text`."""
    question: Record | None = None
    """The `text` and `choices` of the question that the next line must answer, if any."""
    warnings: list[str] = field(default_factory=list)


@dataclass(repr=False, eq=False)
class FullResult(Result):
    """A result with what keeper's own front ends need to draw it. This part is not public."""

    view: Sequence[Block] = ()
    told: Mapping[int, Fact] = field(default_factory=dict)
    """The facts by their ids in the logbook, for a front end that shows the log apart."""
    reply: Sequence[Block] = ()  # What `view` holds beside the facts.


def published(fact: Fact) -> Record:
    dice = [Record(die._asdict()) for die in fact.dice]
    return Record(
        kind=fact.kind, text=fact.text, who=fact.who, foe=fact.foe, dice=dice, data=fact.data
    )
