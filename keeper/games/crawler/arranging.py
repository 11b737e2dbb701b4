"""A placement as it is laid out die by die, and the line and the words that it comes to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keeper.engine.content import words
from keeper.engine.english import capitalized, listed
from keeper.engine.errors import KeeperError
from keeper.games.crawler.commands.parsing import Hand
from keeper.games.crawler.rules import legality, placing
from keeper.games.crawler.rules.legality import Aim, Target, total_of
from keeper.games.crawler.rules.schema import Rules
from keeper.games.crawler.rules.state import Crawl, Die, Roll

STAT_NAMES = words("crawler", "cards")["stats"]
KIND_NAMES = words("crawler", "cards")["kinds"]


def among(die: Die, dice: Iterable[Die]) -> bool:
    """Tell whether this very die is among them, and not just one like it."""
    return any(die is each for each in dice)


class Arrangement(NamedTuple):
    run: Crawl
    rules: Rules
    roll: Roll
    aims: Sequence[Aim] = ()
    kept: Sequence[Die] = ()  # To be Focused.
    held: Sequence[Die] = ()  # Tapped, and not yet put anywhere.
    split: Sequence[int] = ()

    @property
    def hand(self) -> list[Die]:
        return [*self.roll.dice, *placing.joinable(self.run, self.roll)]

    def is_placed(self, die: Die) -> bool:
        return among(die, self.kept) or any(among(die, aim.dice) for aim in self.aims)

    def with_split(self, faces: Sequence[int]) -> "Arrangement":
        """Begin again, on a copy of the run in which the pips are shared out."""
        run = self.run.model_copy(deep=True)
        assert run.roll
        placing.split(run.roll, faces)
        return Arrangement(run, self.rules, run.roll, split=faces)

    def with_aim(self, dice: Sequence[Die], targets: Sequence[Target]) -> "Arrangement":
        """Add an aim, with what it leaves open filled in. A spell's takes the place of its last."""
        aim = legality.filled_in(self.run, self.rules, self.roll, Aim(dice, targets))
        return self._replace(aims=[aim] if self.roll.spell else [*self.aims, aim], held=())

    def is_legal(self) -> bool:
        try:
            legality.check(self.run, self.rules, self.roll, self.aims, self.kept)
        except KeeperError:
            return False
        return True

    @property
    def line(self) -> str:
        hand, parts = Hand(self.hand), []
        for dice, targets in self.aims:
            named = ",".join(f"{monster.number}{stat or ''}".lower() for monster, stat in targets)
            parts.append("+".join(map(hand.name, dice)) + (f":{named}" if named else ""))
        hand.left = [die for die in hand.left if not die.focused]
        parts += ["focus", *map(hand.name, self.kept)] if self.kept else []
        if parts and self.split:
            parts.append(f"split={','.join(map(str, self.split))}")
        return " ".join(["place", *parts]) if parts else "pass"

    @property
    def words(self) -> str:
        parts = [self._told(aim) for aim in self.aims]
        parts += [f"keep {listed(str(die.face) for die in self.kept)}"] if self.kept else []
        return capitalized(", ".join(parts)) or "Place nothing"

    def _told(self, aim: Aim) -> str:
        if self.roll.spell:
            whom = listed(dict.fromkeys(str(monster) for monster, _ in aim.targets), most=2)
            return f"{self.roll.spell} for {total_of(aim.dice)}{f' at {whom}' if whom else ''}"
        ((monster, stat),) = aim.targets
        return f"{'+'.join(str(die.face) for die in aim.dice)} on {monster}'s {STAT_NAMES[stat]}"
