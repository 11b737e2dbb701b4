"""What the hero's Treasure does for them."""

from collections.abc import Iterator

from keeper.games.crawler.rules.schema import Card, Effect, Rules, Weapon
from keeper.games.crawler.rules.state import Crawl, Item, Monster

_PLAIN = Card(treasure=0, trap=1)
"""Stands for a card whose Special text has been canceled."""


def held(run: Crawl, rules: Rules) -> Iterator[tuple[Item, Effect]]:
    return ((item, rules.treasures[item.name].effect(run.hero)) for item in run.items)


def unflipped(run: Crawl, rules: Rules) -> list[tuple[Item, Effect]]:
    return [(item, effect) for item, effect in held(run, rules) if not item.flipped]


def pull(run: Crawl, name: str) -> None:
    """Take a Treasure out of the deck, so that it is not drawn as well."""
    deck = run.decks["treasure"]
    if cards := next((each for each in (deck.pile, deck.top, deck.discards) if name in each), None):
        cards.remove(name)


def has_mirror(run: Crawl, rules: Rules) -> bool:
    return any(effect.mirror for _, effect in held(run, rules))


def special(run: Crawl, rules: Rules, monster: Monster) -> Card:
    return _PLAIN if has_mirror(run, rules) else rules.card(run.room.cards[monster.card])


def weapons(run: Crawl, rules: Rules) -> dict[str, Weapon]:
    found = {item.name.lower(): e.weapon for item, e in held(run, rules) if e.weapon}
    own = [*rules.classes[run.hero].weapons, "fist"]
    return found | {name: rules.weapons[name] for name in own}


def blocked(run: Crawl, rules: Rules, instances: list[int]) -> int:
    """What the better shield stops of a melee roll's Damage."""
    stopped = (
        effect.block_total + sum(min(effect.block_each, amount) for amount in instances)
        for _, effect in held(run, rules)
    )
    return min(sum(instances), max(stopped, default=0))
