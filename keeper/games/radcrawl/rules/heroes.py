"""What a hero can do in a turn: one move and one action."""

from collections.abc import Mapping
from itertools import pairwise

from keeper.engine.dice import parse
from keeper.engine.errors import KeeperError
from keeper.engine.grid import Point, name_of
from keeper.engine.rolling import evaluate
from keeper.games.radcrawl.rules import blows, board, facts, gear, monsters
from keeper.games.radcrawl.rules.board import distance
from keeper.games.radcrawl.rules.schema import Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster, Show


def steps_of(run: Crawl, rules: Rules, hero: Hero) -> int:
    speed = rules.combat.hero_move + gear.bonus(run, rules, hero, "move")
    return max(0, speed - rules.combat.stand * hero.prone)


def squares(run: Crawl, rules: Rules, hero: Hero) -> dict[Point, int]:
    """Where the hero could be on their feet this turn, with the cost of getting there."""
    if hero.moved:
        return {} if hero.prone else {hero.at: 0}
    return board.routes(run, rules, hero, steps_of(run, rules, hero)).cost


def stance(
    run: Crawl, rules: Rules, costs: Mapping[Point, int], target: Point, within: int
) -> Point | None:
    """Where to strike from: on the spot, or else the farthest square that is safe."""
    near = [point for point in costs if distance(point, target) <= within]
    if not near or costs[near[0]] == 0:
        return near[0] if near else None
    return min(near, key=lambda p: (unease(run, rules, p), -distance(p, target), costs[p]))


def unease(run: Crawl, rules: Rules, point: Point) -> int:
    """How bad a square is to end a turn on."""
    if not run.room.tiles:
        return 0
    terrain = board.terrain_at(run, rules, point)
    footing = bool(terrain.halves) - bool(terrain.damage) if terrain else 0
    return 2 * len(board.hazards(run, rules, point)) + footing


def _check(hero: Hero, used: bool, what: str) -> None:
    if not hero.hp:
        raise KeeperError(f"{hero} is down until this room is over.")
    if hero.trapped:
        raise KeeperError(f"{hero} is stuck in a tunnel until the next round.")
    if used:
        raise KeeperError(f"{hero} has {what} this round. Use another hero, or type end.")


def _walk(hero: Hero, to: Point) -> str:
    """Gives the words for it, or nothing if the hero had no need to move."""
    words = ["stands"] if hero.prone else []
    if to != hero.at:
        words.append(f"moves to {name_of(to)}")
    if words:
        hero.at, hero.prone, hero.moved = to, False, True
    return " and ".join(words)


def _check_free(run: Crawl, rules: Rules, hero: Hero, to: Point) -> None:
    _check(hero, hero.moved, "moved")
    if to == hero.at and not hero.prone:
        raise KeeperError(f"{hero} is on {name_of(to)} already.")
    if to != hero.at and to in board.taken(run, rules):
        raise KeeperError(f"{name_of(to)} is taken.")


def move(play: Show, run: Crawl, hero: Hero, to: Point) -> None:
    _check_free(run, play.rules, hero, to)
    if to not in squares(run, play.rules, hero):
        cost = board.routes(run, play.rules, hero, 10**6).cost.get(to)
        if cost is None:
            raise KeeperError(f"{hero} has no way through to {name_of(to)}.")
        has = f"{steps_of(run, play.rules, hero)}{' after standing' if hero.prone else ''}"
        raise KeeperError(f"{name_of(to)} takes {cost} movement, and {hero} has {has}.")
    play.record(facts.Move(), f"{hero} {_walk(hero, to)}.", who=hero.name)


def tunnels(run: Crawl, rules: Rules, hero: Hero) -> dict[Point, Point]:
    """The squares that only a tunnel would bring in reach, each with the way in."""
    if hero.moved or not rules.levels[run.level].tunnel_save:
        return {}
    if not gear.bonus(run, rules, hero, "small"):
        return {}
    found = board.routes(run, rules, hero, steps_of(run, rules, hero), tunnels=True)
    on_foot = squares(run, rules, hero)
    return {
        end: entry
        for end in found.cost
        for entry, out in pairwise([hero.at, *found.path(end)])
        if end not in on_foot and distance(entry, out) > 1
    }


def tunnel(play: Show, run: Crawl, hero: Hero, to: Point) -> None:
    rules = play.rules
    _check_free(run, rules, hero, to)
    if not (save := rules.levels[run.level].tunnel_save):
        raise KeeperError("This floor has no tunnels.")
    if not gear.bonus(run, rules, hero, "small"):
        raise KeeperError(f"{hero} is not small enough for the tunnels (R9).")
    if (entry := tunnels(run, rules, hero).get(to)) is None:
        why = "can walk there" if to in squares(run, rules, hero) else "cannot get that far"
        raise KeeperError(f"{hero} {why}. A tunnel joins two wall squares for 1 movement.")
    hero.at, hero.prone, hero.moved = entry, False, True
    struck = blows.strike(play, run, hero, save)
    blows.tell(play, run, struck)
    if struck[0].hit:
        hero.trapped = hero.acted = True
        play.record(facts.Move(), f"{hero} is stuck at {name_of(entry)}.", who=hero.name)
    else:
        hero.at = to
        play.record(facts.Move(), f"{hero} tunnels to {name_of(to)}.", who=hero.name)


def _close_in(run: Crawl, rules: Rules, hero: Hero, target: Monster, within: int) -> str:
    """Spend the action, and the move if it is needed. Gives the start of a sentence."""
    _check(hero, hero.acted, "acted")
    if hero.prone and hero.moved:
        raise KeeperError(f"{hero} is prone, and has no move left to stand with.")
    if (spot := stance(run, rules, squares(run, rules, hero), target.at, within)) is None:
        why = "has moved already" if hero.moved else "cannot get close enough this round"
        gap = distance(hero.at, target.at)
        raise KeeperError(f"{target} is {gap} away. {hero} reaches {within}, and {why}.")
    hero.acted, walk = True, _walk(hero, spot)
    return f"{hero} {walk}, then" if walk else hero.name


def shove(play: Show, run: Crawl, hero: Hero, target: Monster) -> None:
    if target.prone:
        raise KeeperError(f"{target} is prone already.")
    opening, needed = _close_in(run, play.rules, hero, target, 1), hero.stats["Brawn"]
    roll = play.roll(play.rules.combat.die, "Brawn to shove", hero.name)
    did = f"shoves {target} prone" if roll <= needed else f"fails to shove {target}"
    text = f"{opening} {did} ({roll} on Brawn {needed})."
    play.record(facts.Shove(), text, who=hero.name, foe=target.name)
    if roll <= needed:
        run.room.count("shoves")
        monsters.trip(play, run, target)


def attack(play: Show, run: Crawl, hero: Hero, target: Monster) -> None:
    rules, weapon = play.rules, gear.weapon_of(play.rules, hero)
    opening = _close_in(run, rules, hero, target, gear.range_of(run, rules, hero))
    needed = hero.stats[weapon.stat]
    roll = play.roll(rules.combat.die, f"{weapon.stat} to attack", hero.name)
    check, damaged = f"({roll} on {weapon.stat} {needed})", []
    if roll > needed:
        fact = facts.Attack()
        play.record(fact, f"{opening} misses {target} {check}.", who=hero.name, foe=target.name)
    else:
        crit = roll >= needed - gear.bonus(run, rules, hero, "crit")
        damage = _damage(play, run, hero, target, crit)
        outcome = monsters.hurt(run, target, damage)
        play.record(
            facts.Attack(damage=damage),
            f"{opening} {'crits' if crit else 'hits'} {target} {check} for {damage}: it {outcome}.",
            who=hero.name,
            foe=target.name,
            style="" if target.hp else "good",
        )
        damaged = [target, *_splash(play, run, hero, target)]
        _profit(play, run, hero, crit, any(not each.hp for each in damaged))
    monsters.react(play, run, hero, target, damaged)


def _damage(play: Show, run: Crawl, hero: Hero, target: Monster, crit: bool) -> int:
    def die(sides: int) -> int:
        return sum(play.roll(sides, "damage", hero.name) for _ in range(1 + crit))

    rules, breed = play.rules, play.rules.breed(target.card)
    weapon, terrain = gear.weapon_of(rules, hero), board.terrain_at(run, rules, hero.at)
    total = evaluate(parse(weapon.damage), die).total + gear.damage_bonus(run, rules, hero)
    total += terrain.damage if terrain else 0
    return max(1, total * 2 if weapon.type in breed.weak_to else total - breed.armor)


def _splash(play: Show, run: Crawl, hero: Hero, target: Monster) -> list[Monster]:
    amount = gear.bonus(run, play.rules, hero, "splash")
    near = [m for m in run.room.monsters if amount and distance(m.at, target.at) == 1]
    if near:
        outcomes = ", ".join(f"{each} {monsters.hurt(run, each, amount)}" for each in near)
        fact = facts.Attack()
        play.record(fact, f"The blow spills over for {amount}: {outcomes}.", who=hero.name)
    return near


def _profit(play: Show, run: Crawl, hero: Hero, crit: bool, killed: bool) -> None:
    if crit:
        run.room.count("crits")
        if fame := play.rules.levels[run.level].crit_fame:
            gain = gear.gain_fame(run, play.rules, fame)
            play.record(facts.Fame(), f"The cameras caught that: {gain}.", who=hero.name)
    if killed and (gained := gear.heal(run, play.rules, hero, "feast")):
        play.record(facts.Heal(), f"{hero} regains {gained} HP.", who=hero.name)
