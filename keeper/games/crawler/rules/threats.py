"""What the monsters will do to the hero after an attack. Play and the bot both ask here."""

from keeper.games.crawler.rules import items
from keeper.games.crawler.rules.schema import Rules
from keeper.games.crawler.rules.state import Crawl, Monster

Instances = list[tuple[int, str]]
"""Each separate lot of Damage, and its cause."""


def melee(total: int, value: int) -> int:
    """Count the Damage that a melee cover's overkill costs."""
    return min(total - value, value)


def alert(run: Crawl) -> list[Monster]:
    return [monster for monster in run.room.living if not monster.marked]


def menace(run: Crawl, rules: Rules, monster: Monster) -> float:
    """About what one monster adds to a failure."""
    usual = rules.failure.per_attack if "A" in monster.open else 0
    usual_too = ("D" in monster.open) / rules.failure.defenses_per_damage
    return _own_failure(run, rules, monster) or usual + usual_too


def _own_failure(run: Crawl, rules: Rules, monster: Monster) -> int:
    card = items.special(run, rules, monster)
    return card.failure if monster.open.keys() & set(card.failure_while) else 0


def every_attack(run: Crawl, rules: Rules, facing: list[Monster]) -> Instances:
    cards = {monster.card: items.special(run, rules, monster) for monster in facing}
    return [(card.every, run.room.cards[at]) for at, card in cards.items() if card.every]


def on_spell(run: Crawl, rules: Rules, facing: list[Monster]) -> Instances:
    amount = rules.modes[run.mode].backlash
    if amount and any(run.room.cards[monster.card] in rules.bosses for monster in facing):
        return [(amount, "backlash")]
    return []


def on_success(run: Crawl, rules: Rules) -> Instances:
    cards = {monster.card: items.special(run, rules, monster) for monster in alert(run)}
    return [(card.gaze, f"{run.room.cards[at]}'s gaze") for at, card in cards.items() if card.gaze]


def on_failure(run: Crawl, rules: Rules) -> Instances:
    """Count what a failure costs. A Stun holds off the most dangerous."""
    awake = sorted(alert(run), key=lambda monster: -menace(run, rules, monster))[run.stun :]
    own = {monster.number: _own_failure(run, rules, monster) for monster in awake}
    usual = [monster.open for monster in awake if not own[monster.number]]
    attacks, defenses = (sum(stat in stats for stats in usual) for stat in ("A", "D"))
    shared = attacks * rules.failure.per_attack + defenses // rules.failure.defenses_per_damage
    instances = [(own[monster.number], monster.name) for monster in awake]
    return [each for each in (*instances, (shared, "the failure")) if each[0]]
