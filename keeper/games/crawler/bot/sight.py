"""What the bot makes of a room: what each cover is worth, and what each cost comes to, in dice."""

from typing import NamedTuple

from keeper.games.crawler.rules import items, legality, threats
from keeper.games.crawler.rules.schema import Rules, Stat
from keeper.games.crawler.rules.state import Crawl

HARD = 7
"""A stat that no one die can cover."""
_LONG_GAME = 50


Opening = tuple[Stat, int, float]
"""An uncovered stat, its value, and what covering it is worth."""


class Quarry(NamedTuple):
    number: int
    card: int
    open: tuple[Opening, ...]
    bounty: float
    """What its death is worth besides."""
    thorns: int
    immune: frozenset[str]
    leads: bool


def worth(value: int) -> float:
    return 0.5 + 0.3 * value + (0.9 * (value - 5) if value >= HARD else 0)


class Sight:
    def __init__(self, run: Crawl, rules: Rules) -> None:
        self.run, self.rules = run, rules
        self.defeated, self.in_pool = run.room.defeated, run.in_pool
        self.quarry = _quarry(run, rules)
        self.every = [n for n, _ in threats.every_attack(run, rules, threats.alert(run))]
        self.failure = [n for n, _ in threats.on_failure(run, rules)]
        self.success = [n for n, _ in threats.on_success(run, rules)]
        self.has_shield = bool(items.blocked(run, rules, [9]))
        self.hardest = max((value for q in self.quarry for _, value, _ in q.open), default=0)
        self.stats_left = sum(len(each.open) for each in self.quarry)
        self.slots = rules.classes[run.hero].focus - len(run.focus)
        # A die on a monster comes back after the room, unless the Pool runs dry before then.
        self.tied_up = min(0.9, 1.5 * self.stats_left / (run.in_pool + 4) * 0.45)
        self.impatience = max(0, run.turns - _LONG_GAME)
        """Against a roll that changes nothing, so that a hopeless fight comes to an end."""
        self.awkward = self.impatience or any(each.immune for each in self.quarry)
        self.victory = 50 if run.in_last_room else 1
        self._values = {value for each in self.quarry for _, value, _ in each.open}

    def in_focus(self, face: int) -> float:
        """Against a boss every pip counts. Otherwise a die is worth keeping if it fits a stat."""
        if self.hardest >= HARD:
            return 0.42 * face
        return 0.6 if face in self._values else 0.25 if face - 1 in self._values else 0.05

    def damage(self, kind: str, instances: list[int]) -> int:
        blocked = kind == "M" and self.has_shield and items.blocked(self.run, self.rules, instances)
        return sum(instances) - blocked


def _quarry(run: Crawl, rules: Rules) -> list[Quarry]:
    found = []
    for monster in run.room.living:
        card, leads = items.special(run, rules, monster), legality.leads(run, rules, monster)
        band = [m for m in run.room.living if leads and m.card == monster.card and m is not monster]
        routed = sum(worth(value) for other in band for value in other.open.values())
        extra = 0.6 * routed / len(monster.stats)
        stats = tuple(
            (stat, value, worth(value) + extra + (0.15 if stat == "A" else 0))
            for stat, value in monster.open.items()
        )
        bounty = 0.4 + card.every + card.gaze + card.regrows + 0.3 * routed
        immune = frozenset(card.immune)
        found.append(
            Quarry(monster.number, monster.card, stats, bounty, card.thorns, immune, leads)
        )
    return found
