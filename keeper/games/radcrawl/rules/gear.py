"""What heroes carry, and what it does for them."""

from functools import cache

from keeper.engine.dice import parse
from keeper.engine.errors import KeeperError
from keeper.engine.rolling import evaluate
from keeper.games.radcrawl.rules import facts
from keeper.games.radcrawl.rules.schema import Rules, Weapon
from keeper.games.radcrawl.rules.state import Crawl, Hero, Show


def bonus(run: Crawl, rules: Rules, hero: Hero, key: str) -> int:
    """The sum of one field of Boost."""
    total, cards = 0, rules.rewards
    for name in hero.items:
        total += getattr(cards[name].item, key, 0)
    for name in run.boons:
        total += getattr(cards[name].party, key, 0)
    for name in run.room.boons:
        total += getattr(cards[name].room, key, 0)
    return total


def full_hp(run: Crawl, rules: Rules, hero: Hero) -> int:
    return rules.combat.hero_hp + bonus(run, rules, hero, "hp")


def rest(run: Crawl, rules: Rules, hero: Hero, amount: int) -> None:
    """Between fights. The hero regains all HP, or only `amount` if wounds carry."""
    full = full_hp(run, rules, hero)
    hero.hp = min(full, hero.hp + amount) if rules.combat.wounds_carry else full


def heal(run: Crawl, rules: Rules, hero: Hero, key: str) -> int:
    gained = max(0, min(bonus(run, rules, hero, key), full_hp(run, rules, hero) - hero.hp))
    hero.hp += gained
    return gained


def weapon_named(rules: Rules, name: str) -> Weapon | None:
    return rules.weapons.get(name) or rules.rewards[name].weapon


def weapon_of(rules: Rules, hero: Hero) -> Weapon:
    # A house rule may have turned the card into something else.
    return weapon_named(rules, hero.weapon) or next(iter(rules.weapons.values()))


def in_sight(run: Crawl, rules: Rules, distance: int) -> int:
    return min(distance, rules.levels[run.level].sight or distance)


def range_of(run: Crawl, rules: Rules, hero: Hero) -> int:
    return in_sight(run, rules, weapon_of(rules, hero).range + bonus(run, rules, hero, "range"))


def damage_bonus(run: Crawl, rules: Rules, hero: Hero) -> int:
    level = rules.levels[run.level].stronger.get(weapon_of(rules, hero).type, 0)
    earned = (run.floor - 1) * rules.combat.floor_damage + fame_damage(run, rules)
    return earned + level + bonus(run, rules, hero, "damage")


def gain_fame(run: Crawl, rules: Rules, amount: int) -> str:
    """Gives the words for it."""
    before = fame_damage(run, rules)
    run.fame += amount
    if more := fame_damage(run, rules) - before:
        return f"+{amount} Fame (at {run.fame}, every hero gains +{more} damage)"
    return f"+{amount} Fame"


def fame_damage(run: Crawl, rules: Rules) -> int:
    return run.fame // rules.fame.per_damage if rules.fame.per_damage else 0


@cache
def average(roll: str) -> float:
    low = evaluate(parse(roll), lambda sides: (sides + 1) // 2)
    high = evaluate(parse(roll), lambda sides: sides // 2 + 1)
    return (low.total + high.total) / 2


def _gain(rules: Rules, hero: Hero, new: Weapon) -> float:
    old = weapon_of(rules, hero)
    return hero.stats[new.stat] * average(new.damage) - hero.stats[old.stat] * average(old.damage)


def _best_holder(run: Crawl, rules: Rules, name: str) -> Hero | None:
    if weapon := weapon_named(rules, name):
        keen = (hero for hero in run.heroes if _gain(rules, hero, weapon) > 0)
        return max(keen, key=lambda hero: hero.stats[weapon.stat], default=None)
    free = (hero for hero in run.heroes if len(hero.items) < rules.combat.items)
    return min(free, key=lambda h: (len(h.items), weapon_of(rules, h).range), default=None)


def hand_out(run: Crawl, rules: Rules, name: str) -> Hero | None:
    """A first guess at who wants a new card, which `give` can overrule."""
    run.bag.append(name)
    if hero := _best_holder(run, rules, name):
        _take_from_bag(run, rules, hero, name)
    return hero


def _take_from_bag(run: Crawl, rules: Rules, hero: Hero, name: str) -> None:
    run.bag.remove(name)
    if weapon_named(rules, name):
        run.bag.append(hero.weapon)
        hero.weapon = name
    else:
        hero.items.append(name)


def give(play: Show, run: Crawl, name: str, hero: Hero, drop: str | None) -> None:
    """From the bag or from another hero, who gets the old weapon in exchange."""
    rules = play.rules
    owner = next((h for h in run.heroes if h is not hero and name in (h.weapon, *h.items)), None)
    if name not in run.bag and owner is None:
        raise KeeperError(f"{hero} has the {name} already.")
    if not weapon_named(rules, name) and len(hero.items) >= rules.combat.items and not drop:
        raise KeeperError(f"{hero} has no hand free. Add drop= and the item to put in the bag.")
    if drop:
        hero.items.remove(drop)
        run.bag.append(drop)
    text = f"{hero} takes the {name}."
    if name in run.bag or owner is None:
        _take_from_bag(run, rules, hero, name)
    elif owner.weapon == name:
        owner.weapon, hero.weapon = hero.weapon, name
        text += f" {owner} gets the {owner.weapon}."
    else:
        owner.items.remove(name)
        hero.items.append(name)
    for each in run.heroes:
        rest(run, rules, each, 0)
    play.record(facts.Gear(), text, who=hero.name)
