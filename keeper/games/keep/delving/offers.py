"""A choice that has no command of its own, and is taken with `choose`."""

from collections.abc import Callable
from typing import NamedTuple

from keeper.engine.moves import Costs, Move
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.effects.traits import Parts
from keeper.games.keep.rules.party import checks, sheet


class Offer(NamedTuple):
    key: str
    about: str
    act: Callable[[], None]
    chance: float = 1.0
    costs: Costs = Costs()

    def as_move(self, kind: str = "") -> Move:
        command = f"choose {self.key}"
        return Move(kind or self.key, command, self.about, self.key, "", self.chance, self.costs)


class Attempt(NamedTuple):
    """A check, by whoever is best at it."""

    who: Character
    attribute: str | None
    more: Parts
    chance: float

    @property
    def about(self) -> str:
        return f"{self.who.name}, {self.chance:.0%}"

    def roll(self, play: KeepPlay, what: str) -> bool:
        if play.state.world:
            self.who.tries += 1
        return checks.check(play, self.who, self.attribute, self.more, what)


def attempt(play: KeepPlay, attribute: str, more: Parts, sneaking: bool = False) -> Attempt:
    rules, tries = play.rules, []
    known = attribute if attribute in rules.characters.attributes else None
    for who in play.state.standing:
        own = more
        if sneaking:
            own = [*traits.parts(sheet.traits_of(rules, who), "sneak"), *more]
        is_sure = any(rule.sure for _, rule in traits.conditions_of(rules, who))
        chance = 1.0 if is_sure else checks.chance(rules, checks.parts_here(play, who, known) + own)
        tries.append(Attempt(who, known, own, chance))
    return max(tries, key=lambda each: (each.chance, -each.who.tries, each.who.hp))
