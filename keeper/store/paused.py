"""A command that is waiting for an answer, as it is saved."""

import re
from typing import Any

from keeper.engine.documents import Document
from keeper.engine.facts import Question
from keeper.engine.play import Tape


def _to_2(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 1 counted its facts, and only its key told a die from a decision."""
    kept = {key: value for key, value in saved.items() if key != "facts"}
    return kept | {"for_die": re.match("d[0-9]", saved["key"]) is not None}


class Paused(Document):
    version = 2
    upgrades = {2: _to_2}

    key: str
    text: str
    choices: list[str]
    for_die: bool
    tape: Tape

    @property
    def question(self) -> Question:
        return Question(self.key, self.text, self.choices, self.for_die)
