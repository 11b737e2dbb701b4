"""The taps that all games played in runs share: setting one up, resigning, and the bot's play."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from keeper.engine.content import words
from keeper.engine.english import capitalized
from keeper.engine.moves import Move, Step, leading_to
from keeper.engine.words import quote


class SettingUp(NamedTuple):
    """The choices of `start`, as far as they have been made."""

    game: str
    choices: Mapping[bool, Mapping[str, Sequence[str]]]  # By whether the rules are advanced.
    chosen: Mapping[str, str]
    advanced: bool = False

    def step(self) -> Step:
        choices = self.choices[self.advanced]
        chosen = {key: value for key, value in self.chosen.items() if value in choices[key]}
        line = ["start", *(["advanced"] if self.advanced else [])]
        line += (f"{key}={quote(value)}" for key, value in chosen.items())
        moves = [
            leading_to(
                partial(self._values, key),
                words(self.game, "help")["setup"][key]["title"],
                capitalized(chosen.get(key, values[0])),
            )
            for key, values in choices.items()
        ]
        other = self._replace(advanced=not self.advanced)
        moves.append(leading_to(other.step, "Advanced rules", "On" if self.advanced else "Off"))
        return Step("", moves, Move("start", " ".join(line), words="Start"))

    def _values(self, key: str) -> Step:
        about = words(self.game, "help")["setup"][key]
        moves = [
            leading_to(
                self._replace(chosen={**self.chosen, key: value}).step,
                capitalized(value),
                about.get("notes", {}).get(value, ""),
            )
            for value in self.choices[self.advanced][key]
        ]
        return Step(about["title"], moves)


def with_more(step: Step) -> Step:
    """Add what can be done at any point of a run."""
    return step._replace(moves=[*step.moves, leading_to(_more, "More")._replace(is_quiet=True)])


def _more() -> Step:
    resign = Move("resign", "resign", words="Yes, resign")
    return Step(
        "",
        [
            Move("auto", "auto turns=1", words="Let the bot play a turn"),
            Move("auto", "auto", words="Let the bot finish the run"),
            leading_to(partial(Step, "Give up this run? It counts as lost.", [resign]), "Resign"),
        ],
    )
