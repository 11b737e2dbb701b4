"""What the hero's Treasure does for them, and whether it meets a boss whose gaze kills."""

from collections.abc import Iterator, Sequence

from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import facts, pool
from keeper.games.crawler.rules.schema import Card, Effect, Kind, Rules, Weapon
from keeper.games.crawler.rules.state import Crawl, Crawler, Item, Monster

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


def is_guarded(run: Crawl, rules: Rules) -> bool:
    return any(effect.mirror or effect.gaze_guard for _, effect in held(run, rules))


def buried(run: Crawl, rules: Rules) -> str | None:
    """The Treasure that digging finds."""
    guards = (name for name, each in rules.treasures.items() if each.effect(run.hero).gaze_guard)
    return next(guards, None)


def pick_boss(play: Crawler, run: Crawl) -> str:
    rules = play.rules
    safe = [name for name, boss in rules.bosses.items() if not boss.gaze]
    cannot_dig = rules.house.show_boss and not (buried(run, rules) and run.plan[1:])
    redraw = (rules.house.redraw_gaze or cannot_dig) and not is_guarded(run, rules)
    return play.pick((redraw and safe) or list(rules.bosses))


def needs_guard(run: Crawl, rules: Rules) -> bool:
    """Whether the boss that has been shown would kill on sight, and digging would help."""
    if not run.shown_boss or not rules.card(run.shown_boss).gaze:
        return False
    return not is_guarded(run, rules) and buried(run, rules) is not None


def why_no_digging(run: Crawl, rules: Rules) -> str:
    if not needs_guard(run, rules):
        return "You can dig only when the boss is shown, and you have no guard against its gaze."
    return "" if run.room.looted else "Defeat the room and loot it first."


def dig(play: Crawler, run: Crawl, picks: Sequence[Kind]) -> None:
    if why := why_no_digging(run, play.rules):
        raise KeeperError(why)
    name = buried(run, play.rules)
    assert name is not None
    pull(run, name)
    run.items.append(Item(name=name))
    play.record(facts.Loot(), f"You dig up the {name}.", ref=run.number, style="notice")
    pool.damage(play, run, play.rules.house.dig_damage, "digging", picks)
