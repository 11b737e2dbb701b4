"""A run: one whole game of the kind that begins with `start` and ends with a score."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, Self, TypeVar

from pydantic import Field

from keeper.engine.documents import Document
from keeper.engine.english import counted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Payload
from keeper.engine.model import Model
from keeper.engine.play import Play
from keeper.engine.rules import BaseRules, merged

Result = Literal["won", "lost", "draw"]


class RunBegun(Payload, kind="run"):
    setup: dict[str, str]


class RunEnded(Payload, kind="run_end"):
    outcome: Result
    score: int
    turns: int
    setup: str


class Run(Model):
    """A game's own run adds its board to this."""

    number: int = 0
    setup: dict[str, str] = Field(default_factory=dict)
    """The options of `start`, with the defaults filled in."""
    turns: int = 0
    outcome: Result | None = None
    score: int = 0

    @property
    def advanced(self) -> bool:
        return is_advanced(self.setup)

    @property
    def label(self) -> str:
        return label_of(self.setup)


class RunRules(BaseRules):
    advanced: dict[str, Any] = Field(default_factory=dict)
    """What `start advanced` changes: a part of these same rules, laid over them."""

    @classmethod
    def checked(cls, document: Any, where: str = "") -> Self:
        rules = super().checked(document, where)
        super().checked(rules._with_advanced(), f"{where}Under the advanced rules, ")
        return rules

    def _with_advanced(self) -> Any:
        return merged(self.document() | {"advanced": {}}, self.advanced)

    @cached_property
    def as_advanced(self) -> Self:
        return self.model_validate(self._with_advanced()) if self.advanced else self


class Runs(Document):
    """A game's own state narrows `run` to its own kind. A finished run stays until the next."""

    run: Run | None = None


AnyRun = TypeVar("AnyRun", bound=Run)


ADVANCED = {"rules": "advanced"}
"""What the setup of an advanced run has added to it."""


def is_advanced(setup: Mapping[str, str]) -> bool:
    return ADVANCED.items() <= setup.items()


def label_of(setup: Mapping[str, str]) -> str:
    return ", ".join(
        counted(int(value), singular(key), key) if value.isdigit() else value
        for key, value in setup.items()
    )


def under_way(run: AnyRun | None) -> AnyRun:
    if run is None or run.outcome:
        raise KeeperError("No run is under way. Begin one with: start")
    return run


def begin(play: Play[Any, Any], run: Run) -> None:
    if (last := play.state.run) and not last.outcome:
        raise KeeperError(f"Run {last.number} is under way. Finish it, or type resign.")
    run.number = last.number + 1 if last else 1
    play.state.run = run
    text = f"Run {run.number}: {run.label}."
    play.record(RunBegun(setup=run.setup), text, ref=run.number, style="strong")


def finish(play: Play[Any, Any], run: Run, outcome: Result, score: int, why: str) -> None:
    """End a run. `why` is a sentence."""
    run.outcome, run.score = outcome, score
    verdict = {"won": "is won", "lost": "is lost", "draw": "is a draw"}[outcome]
    play.record(
        RunEnded(outcome=outcome, score=score, turns=run.turns, setup=run.label),
        f"{why} Run {run.number} {verdict} after {counted(run.turns, 'turn')}. Score {score:,}.",
        ref=run.number,
        style={"won": "good", "lost": "bad", "draw": "strong"}[outcome],
    )
