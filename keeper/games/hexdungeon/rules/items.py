"""Potions and scrolls."""

from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point
from keeper.games.hexdungeon.rules import facts, fighting, spoils, turns
from keeper.games.hexdungeon.rules.board import Ground, shown
from keeper.games.hexdungeon.rules.schema import Loot, Rules
from keeper.games.hexdungeon.rules.state import Delve, Hero, Monster, Table


def useless(run: Delve, rules: Rules, card: Loot) -> str:
    """Why this item cannot be used now, or nothing if it can."""
    hero = run.hero
    if run.turn.used_item:
        return f"{hero.name} has used an item this turn, and one is the limit."
    if card.effect == "heal" and hero.health >= rules.hero.health:
        return f"{hero.name} is at full health."
    if card.effect == "speed" and (hero.frozen or run.turn.attacked):
        return f"{hero.name} cannot walk any more this turn."
    return ""


def _spend(play: Table, run: Delve, name: str) -> Loot:
    card = play.rules.loot[name]
    if why := useless(run, play.rules, card):
        raise KeeperError(why)
    run.hero.items.remove(name)
    run.loot_deck.discards.append(name)
    run.turn.used_item = True
    return card


def drink(play: Table, run: Delve, name: str) -> None:
    """Use an item that needs no target."""
    card, hero = _spend(play, run, name), run.hero
    if card.effect == "copper":  # a house rule has changed the card since it was drawn
        spoils.find_copper(play, hero, card.amount)
        return
    if card.effect == "heal":
        hero.health = min(play.rules.hero.health, hero.health + card.amount)
        result = f"{hero.health} health"
    elif card.effect == "speed":
        run.turn.speed, result = card.amount, f"up to {card.amount} steps this turn"
    else:
        hero.immune, result = True, "no damage until next turn"
    play.record(facts.Item(item=name), f"{hero.name} uses {name}: {result}.", who=hero.name)


def fireball(play: Table, run: Delve, name: str, foe: Monster) -> None:
    if not (ground := Ground(run)).sees(run.hero.at, foe.at):
        raise KeeperError(f"{foe.title} is not in line of sight.")
    if foe not in turns.fireball_targets(ground, play.rules):
        raise KeeperError(f"Fire cannot harm {foe.title}.")
    card = _spend(play, run, name)
    fighting.wound(play, run, foe, card.amount, f"{run.hero.name}'s fireball")


def landing(ground: Ground, origin: Point, goal: Point) -> Point | None:
    """Where something from `origin` comes down, unless that is where it is already."""
    at = ground.nearest_free(goal, ground.run.occupants.keys() - {origin})
    return None if at == origin else at


def teleport(play: Table, run: Delve, name: str, what: Hero | Monster | Point, goal: Point) -> None:
    """A point stands for the loot that lies there."""
    origin = what if isinstance(what, tuple) else what.at
    if HEXES.distance(run.hero.at, origin) > 1:
        raise KeeperError("The scroll reaches only you and what is on a tile next to you (H16).")
    if (at := landing(Ground(run), origin, goal)) is None:
        raise KeeperError("That would land where it is now. Choose another place.")
    _spend(play, run, name)
    label = "loot" if isinstance(what, tuple) else what.name
    text = f"{run.hero.name}'s {name} sends {label} to {shown(at)}."
    play.record(facts.Item(item=name), text, who=run.hero.name)
    if isinstance(what, tuple):
        run.loot[run.loot.index(what)] = at
    elif isinstance(what, Monster):
        what.at = at
    else:
        turns.arrive(play, run, what, at)
        turns.settle(play, run)
