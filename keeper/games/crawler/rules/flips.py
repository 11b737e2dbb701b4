"""Using an item."""

from collections.abc import Sequence

from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.games.crawler.rules import facts, pool, throwing
from keeper.games.crawler.rules.schema import DeckName, Effect, Kind, Rules
from keeper.games.crawler.rules.state import Cover, Crawl, Crawler, Item, Peek


def on_the_dead(run: Crawl) -> list[Cover]:
    """Covers that hold an M or R die, those about to be lost first."""
    covers = (cover for m in run.room.monsters if m.dead for cover in m.covers.values())
    holding = (cover for cover in covers if any(die.home in ("M", "R") for die in cover.dice))
    return sorted(holding, key=lambda cover: not cover.strays)


def why_not(run: Crawl, rules: Rules, item: Item, effect: Effect) -> str:
    if effect.scry:
        if not run.room.defeated or run.roll or run.peek:
            return f"The {item.name} is for a quiet moment in a defeated room."
        return f"The {item.name} works once in each room." if run.room.scried else ""
    if item.flipped:
        return f"The {item.name} is flipped already."
    if effect.regain:
        return "You have lost no M or R dice." if not pool.mendable(run, rules) else ""
    if effect.quiver:
        return "You have lost no R dice." if not pool.missing(run, rules)["R"] else ""
    if effect.recover:
        return "No M or R dice lie on the dead." if not on_the_dead(run) else ""
    if effect.wilds:
        return ""
    uses = {"read": effect.scroll, "attack": effect.weapon, "reroll": effect.reroll}
    how = next((verb for verb, has_it in uses.items() if has_it), "")
    return f"The {item.name} is used with: {how}" if how else f"The {item.name} works by itself."


def use(
    play: Crawler, run: Crawl, item: Item, deck: DeckName | None, picks: Sequence[Kind]
) -> None:
    effect = play.rules.treasures[item.name].effect(run.hero)
    if why := why_not(run, play.rules, item, effect):
        raise KeeperError(why)
    if effect.scry:
        if deck not in (None, *effect.scry):
            raise KeeperError(f"A {run.hero} can scry only the {listed(effect.scry)} deck (P38).")
        run.room.scried = True
        return throwing.look(play, run, Peek(deck=deck or effect.scry[0], cards=effect.scry_cards))
    item.flipped = True
    if effect.regain:
        return pool.regain(play, run, effect.regain, item.name, picks)
    if effect.quiver:
        return pool.gain(play, run, ["R"] * effect.quiver, item.name)
    if effect.recover:
        return _recover(play, run, item, effect.recover)
    run.wilds += effect.wilds
    return play.record(facts.Flip(), f"{item.name}: {effect.wilds} Wilds will join your next roll.")


def _recover(play: Crawler, run: Crawl, item: Item, most: int) -> None:
    lying = [(c, die) for c in on_the_dead(run) for die in c.dice if die.home in ("M", "R")][:most]
    for cover, die in lying:
        cover.dice.remove(die)
    pool.give_back(run, (die for _, die in lying))
    taken = pool.shown(die.home for _, die in lying if die.home)
    play.record(facts.Flip(), f"{item.name}: {taken} back from the dead.", style="good")
