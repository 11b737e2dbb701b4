"""What the bot makes of a room: what each cover is worth, and what each cost comes to, in dice."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from keeper.games.crawler.rules import items, legality, threats
from keeper.games.crawler.rules.schema import Rules, Stat
from keeper.games.crawler.rules.state import Crawl

HARD = 7
"""A stat that no one die can cover."""
_LONG_GAME = 50


Opening = tuple[Stat, int, float]
"""An uncovered stat, its value, and what covering it is worth."""
_AN_EMPTY_POOL = 8
_RESERVE = 3
"""No die is Focused if the Pool is down to this many, until the bot grows impatient."""


class Quarry(NamedTuple):
    number: int
    card: int
    open: tuple[Opening, ...]
    hardest: tuple[Opening, ...]  # The same, the hardest first.
    bounty: float  # What its death is worth besides.
    thorns: int
    immune: frozenset[str]
    leads: bool


def worth(value: int) -> float:
    return 0.5 + 0.3 * value + (0.9 * (value - 5) if value >= HARD else 0)


def distinct(quarry: Sequence[Quarry]) -> list[Quarry]:
    """The first of each set of monsters that are alike."""
    return list({each[1:]: each for each in reversed(quarry)}.values())[::-1]


class Keeping(NamedTuple):
    """All that bears on which dice to Focus."""

    against_boss: bool
    values: frozenset[int]  # Of the open stats.
    slots: int | None  # None when the fight is over.
    imagined: bool  # A roll that is only being imagined has not left the Pool yet.
    impatience: int
    scattered: bool  # A failure would empty the Focus.

    def worth(self, face: int) -> float:
        """Against a boss every pip counts. Otherwise a die is worth keeping if it fits a stat."""
        if self.against_boss:
            return 0.42 * face
        return 0.6 if face in self.values else 0.25 if face - 1 in self.values else 0.05


class Sight:
    def __init__(self, run: Crawl, rules: Rules) -> None:
        self.run, self.rules = run, rules
        self.in_pool, self.in_last_room = run.in_pool, run.in_last_room
        self.harmless = run.warming_up or run.room.defeated
        self.quarry = _quarry(run, rules)
        self.every = [n for n, _ in threats.every_attack(run, rules, threats.alert(run))]
        self.backlash = [n for n, _ in threats.on_spell(run, rules, threats.alert(run))]
        self.failure = [n for n, _ in threats.on_failure(run, rules)]
        self.success = [n for n, _ in threats.on_success(run, rules)]
        values = [value for each in self.quarry for _, value, _ in each.open]
        self.against_boss = max(values, default=0) >= HARD
        # A die on a monster comes back after the room, unless the Pool runs dry before then.
        self.tied_up = min(0.9, 1.5 * len(values) / (run.in_pool + 4) * 0.45)
        self.impatience = max(0, run.turns - _LONG_GAME)
        """Against a roll that changes nothing, so that a hopeless fight comes to an end."""
        if self.impatience and run.roll:
            self.in_pool += sum(bool(die.home) for die in run.roll.spare)
        self.awkward = self.impatience or any(each.immune for each in self.quarry)
        self.victory = 50 if run.in_last_room else 1
        specials = (items.special(run, rules, monster) for monster in threats.alert(run))
        self.keeping = Keeping(
            against_boss=self.against_boss,
            values=frozenset(() if self.against_boss else values),
            slots=None if run.room.defeated else rules.classes[run.hero].focus - len(run.focus),
            imagined=run.roll is None,
            impatience=self.impatience,
            # The plain bot overlooks this, and must go on making the same choices.
            scattered=run.advanced and not self.harmless and any(c.scatters for c in specials),
        )
        self._damages: dict[tuple[str, tuple[int, ...], bool, bool], int] = {}

    def damage(self, kind: str, hurts: tuple[int, ...], covers: bool, ends: bool) -> int:
        """All that an attack costs, given what it brings on itself."""
        if (key := (kind, hurts, covers, ends)) not in self._damages:
            after = self.failure if not covers else [] if ends else self.success
            backlash = self.backlash if kind == "S" else []
            instances = [] if self.harmless else [*hurts, *self.every, *backlash, *after]
            blocked = items.blocked(self.run, self.rules, instances) if kind == "M" else 0
            self._damages[key] = sum(instances) - blocked
        return self._damages[key]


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
        hardest = tuple(sorted(stats, key=lambda opening: -opening[1]))
        found.append(
            Quarry(monster.number, monster.card, stats, hardest, bounty, card.thorns, immune, leads)
        )
    return found


class Pip(NamedTuple):
    """A die, as far as planning cares."""

    face: int
    own: bool  # Not a Wild, so it can be lost.
    focused: bool


Pips = tuple[Pip, ...]
Places = tuple[int, ...]
"""Dice, by their places in the hand."""


Steps = tuple[tuple[Places, int, Stat | None], ...]
"""Each has the dice, the monster's number (0 for none), and the stat."""


class Plan(NamedTuple):
    value: float
    steps: Steps
    kills: tuple[int, ...]
    damage: int
    lost: int
    focus: Places
    split: tuple[int, ...] = ()


Planner = Callable[[Pips], list[Plan]]
"""Lists the sensible plans for a hand."""

Draft = tuple[float, Steps, tuple[int, ...], int, Places, tuple[int, ...]]
"""A plan before the monsters answer: its value, steps, kills, dice lost, dice used, and each lot of
Damage that it brings on itself. The bot makes thousands a move, so this is a bare tuple."""

NOTHING: Draft = 0, (), (), 0, (), ()


def finished(sight: Sight, kind: str, hand: Pips, draft: Draft, ends: bool) -> Plan:
    """Add what the monsters do, and Focus what is left if that helps."""
    value, steps, kills, lost, used, hurts = draft
    damage = sight.damage(kind, hurts, bool(steps), ends)
    value = value - damage - lost
    if ends:
        return Plan(value + sight.victory, steps, kills, damage, lost, ())
    left = sight.in_pool - damage
    changes, focus = _aftermath(hand, used, left, sight.keeping)
    for change in changes:
        value += change
    return Plan(value, steps, kills, damage, lost, focus)


@lru_cache(maxsize=100_000)
def _aftermath(hand: Pips, used: Places, left: int, keeping: Keeping) -> tuple[list[float], Places]:
    """What becomes of the other dice: the changes to a plan's value, and the dice to Focus."""
    _, _, slots, imagined, impatience, scattered = keeping
    if scattered and not used:
        slots = None
    rolled = [place for place, pip in enumerate(hand) if pip.own and not pip.focused]
    left += sum(place not in used for place in rolled) - (len(rolled) if imagined else 0)
    freed = [hand[place].face for place in set(used) if hand[place].focused]
    changes = [-sum(keeping.worth(face) for face in freed), 0 if used else -impatience]
    if left <= 0:
        changes.append(-_AN_EMPTY_POOL)
    focus: list[int] = []
    reserve = 1 if impatience else _RESERVE
    spare = (at for at, pip in enumerate(hand) if at not in used and not pip.focused)
    for place in sorted(spare, key=lambda at: -hand[at].face):
        face, own, _ = hand[place]
        wanted = not own or (left > reserve and keeping.worth(face) > 0.1)
        if wanted and slots is not None and len(focus) < slots + len(freed):
            focus.append(place)
            left -= own
            changes.append(keeping.worth(face) - 0.1 * own)
    return [change for change in changes if change], tuple(focus)
