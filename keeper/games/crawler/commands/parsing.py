"""Reads dice and targets out of a line, and writes them into one."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.params import Param
from keeper.games.crawler.rules.legality import Aim, Target
from keeper.games.crawler.rules.schema import KINDS, Kind, Stat
from keeper.games.crawler.rules.state import Crawl, Die

_STATS: dict[str, Stat] = {"a": "A", "d": "D", "s": "Sp", "sp": "Sp"}


class Kinds(Param):
    """Dice by their letters: `MMR`, `m,m,r` or `2M,1R`."""

    def __init__(self) -> None:
        super().__init__("dice", usage="MMR")

    def convert(self, play: Any, text: str) -> list[Kind]:
        if not re.fullmatch(r"(?:[0-9]{0,2}[MRS],? ?){0,99}", text.upper()):
            raise KeeperError(f"{self.key}= takes the letters M, R and S, as in {self.key}=MMR.")
        found = re.findall(r"([0-9]*)([MRS])", text.upper())
        return [k for n, letter in found for k in KINDS if k == letter for _ in range(int(n or 1))]


Letters = Annotated[Sequence[Kind], Kinds()]


class Hand:
    """Dice to be named by face: `5`, or `5w` for the Wild, `5f` the Focused, `5m` the rolled M."""

    def __init__(self, dice: Sequence[Die]) -> None:
        # A Wild is gone after this roll anyway, and a Focused die can wait.
        self.left = sorted(dice, key=lambda die: (die.focused, die.kind != "W"))

    def _find(self, face: int, letter: str) -> Die | None:
        for die in self.left:
            letters = ("", "f", "f" + die.kind.lower()) if die.focused else ("", die.kind.lower())
            if die.face == face and letter in letters:
                return die
        return None

    def take(self, text: str) -> Die:
        found = re.fullmatch(r"([0-9]{1,2})(f?[mrsw]?)", text.lower())
        die = found and (
            self._find(int(found[1]), found[2]) or self._find(int(found[1]), "f" + found[2])
        )
        if not die:
            have = " ".join(map(str, self.left)) or "none"
            raise KeeperError(f"There is no die {quoted(text)} to use. Left: {have}.")
        return self._without(die)

    def name(self, die: Die) -> str:
        """The shortest text that `take` would read as this die, or one just like it."""
        kind = die.kind.lower()
        for letter in "", "f" if die.focused else kind, "f" + kind:
            if (found := self._find(die.face, letter)) and (found.kind, found.focused) == (
                die.kind,
                die.focused,
            ):
                self._without(found)
                break
        return f"{die.face}{letter}"

    def _without(self, die: Die) -> Die:
        self.left = [other for other in self.left if other is not die]
        return die


def aim_in(run: Crawl, hand: Hand, word: str) -> Aim:
    """`2+3:1a`."""
    dice, _, targets = word.partition(":")
    named = [] if targets.lower() in ("", "all") else targets.split(",")
    return Aim([hand.take(die) for die in dice.split("+")], [_target(run, t) for t in named])


def _target(run: Crawl, text: str) -> Target:
    if not (found := re.fullmatch(r"([0-9]{0,3})(a|d|sp?)?", text.lower())) or not text:
        raise KeeperError(f"{quoted(text)} is not a target. Monster 1's Attack is 1a.")
    living = run.room.living
    chosen = [monster for monster in living if found[1] in ("", str(monster.number))]
    if len(chosen) != 1:
        numbers = ", ".join(str(monster.number) for monster in living) or "none"
        raise KeeperError(f"{quoted(text)} is not one living monster. The living: {numbers}.")
    return chosen[0], _STATS.get(found[2])
