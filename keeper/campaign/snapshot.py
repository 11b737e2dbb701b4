"""The position at a glance, as every front end shows it between lines."""

from typing import NamedTuple

from keeper.engine.facts import Question
from keeper.engine.view import Line
from keeper.gamekit.context import AnyContext


class Snapshot(NamedTuple):
    label: str
    """What stands before the cursor."""
    toolbar: list[Line]
    question: Question | None


def snapshot_of(context: AnyContext) -> Snapshot:
    game = context.game
    label = game.prompt(context.state) or context.journal.place or context.name
    return Snapshot(label, game.toolbar(context.state, context.rules), context.question)
