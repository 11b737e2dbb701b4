"""How the careful bot judges a fight: whom to hit, when to shove, and where to stand."""

from collections.abc import Callable

from keeper.engine.grid import Point
from keeper.games.radcrawl.rules import board, gear, heroes, monsters
from keeper.games.radcrawl.rules.board import distance
from keeper.games.radcrawl.rules.schema import Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster

_FROM_THE_SPOT = 1.5
"""How much more an attack is worth if it leaves the move for getting away."""
_SURVIVES = 0.4
"""The chance, roughly, that a monster outlives an attack that should kill it."""
_BAD_GROUND = 0.6
_HUDDLE = 1.0
"""What these cost, in the same measure as `_harm`: each point of unease, and each neighbor."""


def _blow(rules: Rules, monster: Monster) -> float:
    return gear.average(rules.breed(monster.card).attack.damage) + monster.damage


def _hit(run: Crawl, rules: Rules, hero: Hero, monster: Monster) -> float:
    """The mean damage of the hero's hit."""
    weapon, breed = gear.weapon_of(rules, hero), rules.breed(monster.card)
    total = gear.average(weapon.damage) + gear.damage_bonus(run, rules, hero)
    return max(1, total * 2 if weapon.type in breed.weak_to else total - breed.armor)


def _span(run: Crawl, rules: Rules, monster: Monster) -> int:
    """How far off it can strike in its next turn."""
    steps = monsters.speed(run, rules, monster.card)
    if monster.prone:
        steps -= rules.combat.stand
    return steps + gear.in_sight(run, rules, rules.breed(monster.card).attack.range)


def _harm(rules: Rules, monster: Monster, hero: Hero) -> float:
    """The mean damage of its turn against this hero, counted as worse the less HP is left."""
    stat = hero.stats[rules.breed(monster.card).attack.stat]
    damage = _blow(rules, monster) * monsters.attacks_of(rules, monster)
    return damage * max(0, 1 - stat / rules.combat.die) * (0.5 + 4 / hero.hp)


def best_target(run: Crawl, rules: Rules, hero: Hero, targets: list[Monster]) -> Monster:
    """The one whose attacks the hero's hit does the most to end."""
    within = gear.range_of(run, rules, hero)

    def worth(monster: Monster) -> float:
        share = min(1, _hit(run, rules, hero, monster) / monster.hp)
        ended = share * _blow(rules, monster) * rules.breed(monster.card).attacks
        return ended * _FROM_THE_SPOT if distance(hero.at, monster.at) <= within else ended

    return max(targets, key=worth)


def worth_shoving(run: Crawl, rules: Rules, hero: Hero, monster: Monster) -> bool:
    """Whether a lost attack saves more than the hero's own attack would by ending things sooner."""
    if monster.prone or not rules.combat.stand_attacks or rules.breed(monster.card).summons:
        return False
    if (own := _hit(run, rules, hero, monster)) >= monster.hp:
        return False
    a_round = sum(_blow(rules, m) * rules.breed(m.card).attacks for m in run.room.monsters)
    share = own / sum(_hit(run, rules, each, monster) for each in run.standing)
    chance = min(1, hero.stats["Brawn"] / rules.combat.die)
    return chance * _blow(rules, monster) > share * a_round


def risks(
    run: Crawl, rules: Rules, hero: Hero, target: Monster | None = None
) -> Callable[[Point], float]:
    """For any square, what the party stands to lose by the hero's ending the turn there.

    It is below zero where the hero would draw attacks away from a weaker friend.
    """
    friends = [each for each in run.standing if each is not hero]
    threats = []
    for monster in run.room.monsters:
        span, harm = _span(run, rules, monster), _harm(rules, monster, hero)
        friend = min(friends, key=lambda each: distance(each.at, monster.at), default=None)
        if friend and distance(friend.at, monster.at) <= span:
            span = distance(friend.at, monster.at)
            # A friend who has yet to move may still get away.
            harm -= _harm(rules, monster, friend) * (1 if friend.moved else 0.5)
        if monster is target and _hit(run, rules, hero, monster) >= monster.hp:
            harm *= _SURVIVES
        threats.append((board.near(run.room.size, monster.at, span), harm))
    spreads = any(rules.breed(monster.card).attack.spread for monster in run.room.monsters)

    def risk(point: Point) -> float:
        total = sum(harm for squares, harm in threats if point in squares)
        if spreads:
            total += _HUDDLE * sum(distance(point, each.at) == 1 for each in friends)
        return total + _BAD_GROUND * heroes.unease(run, rules, point)

    return risk
