"""The moves on offer, and the bot's choice among them."""

from collections.abc import Iterator

from keeper.engine.english import percent
from keeper.engine.grid import HEXES, Point
from keeper.engine.moves import Move
from keeper.engine.words import quote
from keeper.games.hexdungeon import view
from keeper.games.hexdungeon.rules import fighting, items, laying, spoils, turns, walking
from keeper.games.hexdungeon.rules.board import Ground, direction, shown
from keeper.games.hexdungeon.rules.fighting import ARMS, Arm
from keeper.games.hexdungeon.rules.schema import D20, Effect, Rules
from keeper.games.hexdungeon.rules.state import Delve, Hand, Hero, Monster

COMPASS = {"e": "east", "w": "west", "ne": "northeast", "nw": "northwest"}
COMPASS |= {"se": "southeast", "sw": "southwest"}

_WAIT = Move("wait", "wait", "end the turn", words="Wait")
_CROWD = 3
"""So many heroes leave after one boss. The next grows with their number, and one death loses."""
_THIRSTY = 2
"""So much health lost, and the bot drinks."""
_DYING = 2
"""With so little health, the bot gives up on a win."""
_FRESHER = 2
"""A hero leaves a boss to a friend who has this much more health."""


def legal(run: Delve, rules: Rules) -> list[Move]:
    ground = Ground(run)
    if hand := run.hand:
        return [_lay(hand, way, at) for way, at in laying.choices(ground, hand).items()]
    return [*_attacks(ground, rules), *_walks(ground, rules), *_uses(ground, rules), _WAIT]


def _lay(hand: Hand, way: str, at: Point) -> Move:
    tile, where = view.tile(hand.tiles[0]), COMPASS.get(way, f"at {way}")
    return Move(
        "lay", f"lay {way}", f"{tile} at {shown(at)}", end=at, words=f"Lay the {tile} {where}"
    )


def _attack(arm: Arm, foe: Monster, rules: Rules, steps: int = 0) -> Move:
    needs, first = fighting.hero_needs(arm, foe, rules), "step, then " if steps else ""
    verb = "attack" if arm == "sword" else "shoot"
    return Move(
        verb,
        f"{verb} {foe.tag}",
        f"{first}{arm} at {foe.name}, hits on {needs}+",
        end=foe.at,
        words=f"{verb.capitalize()} {foe.name} {foe.number}",
        stakes=f"{first}{arm}: {percent(min(1, (D20 + 1 - needs) / D20))} to hit",
    )


def _attacks(ground: Ground, rules: Rules) -> Iterator[Move]:
    if not ground.run.turn.attacked:
        for foe in ground.run.monsters:
            for arm in ARMS:
                if plan := walking.approach(ground, rules, (arm,), foe):
                    yield _attack(arm, foe, rules, len(plan[0]))


def _walks(ground: Ground, rules: Rules) -> Iterator[Move]:
    run = ground.run
    if not turns.steps_left(run, rules):
        return
    for at in ground.free_beside(run.hero.at):
        what = "loot" if at in run.loot else view.tile(ground.tiles[at])
        yield step(run.hero, at, f"{what} at {shown(at)}")
    if walking.toward(ground, walking.sights(ground)):
        yield Move("explore", "explore", "walk until something turns up", words="Explore")
    if ground.end and walking.toward(ground, [ground.end]):
        yield Move("go", "go end", "head for the way out", end=ground.end, words="Go to End")


def _uses(ground: Ground, rules: Rules) -> Iterator[Move]:
    run = ground.run
    for name in dict.fromkeys(run.hero.items):
        card = rules.loot[name]
        if items.useless(run, rules, card):
            continue
        targets = [""]
        if card.effect == "fireball":
            targets = [foe.tag for foe in turns.fireball_targets(ground, rules)]
        elif card.effect == "teleport":
            targets = list(_teleports(ground))
        yield from (use(name, target, view.loot(card)) for target in targets)


def _teleports(ground: Ground) -> Iterator[str]:
    """Of the hero and of monsters. Sending loot or a friend is legal too, but seldom wanted."""
    run = ground.run
    beside = {f.tag: f.at for f in run.monsters if HEXES.distance(f.at, run.hero.at) == 1}
    for who, origin in ({"me": run.hero.at} | beside).items():
        for place, goal in ground.landmarks().items():
            if items.landing(ground, origin, goal):
                yield f"{who} {place}"


def use(name: str, target: str, about: str) -> Move:
    words = " ".join(quote(word) for word in name.lower().split())
    return Move(
        "use", f"use {words} {target}".strip(), about, words=f"Use the {name}", stakes=about
    )


def choose(run: Delve, rules: Rules) -> Move:
    ground = Ground(run)
    if hand := run.hand:
        best = laying.best_place(ground, hand)
        way = next(way for way, at in laying.choices(ground, hand).items() if at == best)
        return _lay(hand, way, best).because("keeps the most ways open")
    can_walk = turns.steps_left(run, rules) > 0
    leaving = ground.end is not None and wants_out(ground, rules)
    if leaving and can_walk and ground.end in ground.free_beside(run.hero.at):
        return _travel(ground, leaving)
    threats = turns.threats(ground, rules)
    if item := _item(ground, rules, threats, leaving):
        return item
    if can_walk and (step := against_boss(ground, rules, leaving)):
        return step
    if ready := fighting.attacks(ground, rules):
        # The weakest first, since each one left standing gets a roll.
        return _attack(*min(ready, key=lambda pair: (pair[0] != "sword", pair[1].health)), rules)
    if threats and can_walk:
        return _WAIT.because("let it come, and strike first")
    if not can_walk:
        return _WAIT
    if not leaving and (step := scouting(ground)):
        return step
    return _travel(ground, leaving)


def _travel(ground: Ground, leaving: bool) -> Move:
    goals = [ground.end] if leaving and ground.end else walking.sights(ground)
    if (to := walking.toward(ground, goals)) is None:
        return _WAIT.because("the way is blocked")
    about = "toward End" if leaving else "toward the nearest loot or unexplored edge"
    return step(ground.run.hero, to, about)


def _item(ground: Ground, rules: Rules, threats: list[Monster], leaving: bool) -> Move | None:
    run, hero = ground.run, ground.run.hero
    usable = (name for name in hero.items if not items.useless(run, rules, rules.loot[name]))
    held: dict[Effect, str] = {rules.loot[name].effect: name for name in usable}
    if "teleport" in held and leaving and ground.end not in run.occupants:
        return use(held["teleport"], "me end", "straight out")
    fighting_boss = any(f.boss and HEXES.distance(f.at, hero.at) == 1 for f in threats)
    if "immunity" in held and fighting_boss:
        return use(held["immunity"], "", "a free turn against the boss")
    bosses = [foe for foe in turns.fireball_targets(ground, rules) if foe.boss]
    if "fireball" in held and bosses and hero.health > _THIRSTY:
        return use(held["fireball"], bosses[0].tag, "a sure hit on the boss")
    if "heal" in held and rules.hero.health - hero.health >= _THIRSTY:
        return use(held["heal"], "", "before it is too late")
    return None


def wants_out(ground: Ground, rules: Rules) -> bool:
    """The heroes decide as one, so that they never meet head on in a corridor."""
    run, style = ground.run, rules.bot.leave
    if style == "soon" or not (run.monsters or walking.sights(ground)):
        return True
    if style == "last":
        return False
    bosses = run.bosses_to_come + sum(foe.boss for foe in run.monsters)
    if not bosses or len(run.inside) < len(run.heroes):
        return True
    weakest = min(hero.health for hero in run.inside)
    if spoils.trophies_lacking(run, rules):
        return weakest <= _DYING
    return style == "trophy" or len(run.heroes) >= _CROWD or weakest <= rules.bot.wary


def scouting(ground: Ground) -> Move | None:
    """While bosses are to come, the freshest hero with a clear way explores. The rest follow."""
    run, hero = ground.run, ground.run.hero
    if ground.end is None or not run.bosses_to_come or len(run.inside) == 1:
        return None
    clear = ground.walks(walking.sights(ground), {ground.end, *run.occupants})
    ways = {h.at: [at for at in ground.free_beside(h.at) if at in clear.cost] for h in run.inside}
    scout = max((h for h in run.inside if ways[h.at]), key=lambda h: h.health, default=None)
    if scout is None:
        return None
    ahead = min(ways[scout.at], key=clear.cost.__getitem__)
    if scout is hero:
        return step(hero, ahead, "scout ahead")
    # A follower in the scout's way would become the scout, and the two could swap for ever.
    to = walking.toward(ground, [scout.at])
    if to is None or clear.cost.get(to) == 0 or to in clear.path(ahead):
        return _WAIT.because(f"let {scout.name} scout")
    return step(hero, to, f"keep close to {scout.name}")


def against_boss(ground: Ground, rules: Rules, leaving: bool) -> Move | None:
    """A step to take before attacking, if there is a boss and bosses pounce."""
    run, hero = ground.run, ground.run.hero
    bosses = [foe for foe in run.monsters if foe.boss]
    if not bosses or not rules.big.pounce:
        return None
    beside = [foe for foe in bosses if HEXES.distance(foe.at, hero.at) == 1]
    if beside and (to := _behind_a_friend(ground, bosses)):
        return step(hero, to, "leave the boss to a fresher hero")
    if leaving and (to := _flight(ground, bosses, chased=bool(beside))):
        return step(hero, to, "run for End")
    if not beside and (to := _charge(ground, rules, bosses)):
        return step(hero, to, "gang up on the boss")
    return None


def _is_covered(ground: Ground, boss: Monster) -> bool:
    """Whether a much fresher hero is beside the boss, to take its blows."""
    run = ground.run
    fresher = (each for each in run.inside if each.health >= run.hero.health + _FRESHER)
    return any(HEXES.distance(each.at, boss.at) == 1 for each in fresher)


def _behind_a_friend(ground: Ground, bosses: list[Monster]) -> Point | None:
    hero = ground.run.hero
    near = [foe for foe in bosses if HEXES.distance(foe.at, hero.at) == 1]
    if not all(_is_covered(ground, foe) for foe in near):
        return None
    free = (at for at in ground.free_beside(hero.at) if at != ground.end)
    safe = [at for at in free if all(HEXES.distance(at, foe.at) > 1 for foe in bosses)]
    return max(safe, key=lambda at: ground.sees(at, near[0].at), default=None)


def _flight(ground: Ground, bosses: list[Monster], chased: bool) -> Point | None:
    """A boss strikes at every step of a chase, so a long one is worse than the fight."""
    run, at = ground.run, ground.run.hero.at
    assert ground.end is not None
    way_out = ground.walks([ground.end], shut={foe.at for foe in run.monsters}).cost
    turns_to_kill = sum(foe.health for foe in bosses) / len(run.inside)
    if at not in way_out or (chased and way_out[at] > turns_to_kill + 1):
        return None
    return ground.closer(at, way_out)


def _charge(ground: Ground, rules: Rules, bosses: list[Monster]) -> Point | None:
    run, hero = ground.run, ground.run.hero
    if len(run.inside) == 1 or any(HEXES.distance(f.at, hero.at) == 1 for f in run.monsters):
        return None
    goals, others = [foe.at for foe in bosses], run.occupants.keys() - {hero.at}
    to = ground.closer(hero.at, ground.walks(goals, shut={ground.end, *others}).cost)
    if to is None and not fighting.attacks(ground, rules):
        to = walking.toward(ground, goals)
    if to and any(HEXES.distance(to, f.at) == 1 and _is_covered(ground, f) for f in bosses):
        return None
    return to


def step(hero: Hero, to: Point, about: str) -> Move:
    way = direction(hero.at, to)
    return Move("step", way, about, start=hero.at, end=to, words=f"Step {COMPASS[way]}")
