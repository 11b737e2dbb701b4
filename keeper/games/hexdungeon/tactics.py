"""The bot's judgment where End comes early: when to leave, and how to meet a boss."""

from keeper.engine.grid import HEXES, Point
from keeper.engine.moves import Move
from keeper.games.hexdungeon.rules import fighting, spoils, walking
from keeper.games.hexdungeon.rules.board import Ground, direction
from keeper.games.hexdungeon.rules.schema import Rules
from keeper.games.hexdungeon.rules.state import Hero, Monster

_DYING = 2
"""With so little health, the bot gives up on a win."""
_FRESHER = 2
"""A hero leaves a boss to a friend who has this much more health."""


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
    return style == "trophy" or weakest <= rules.bot.wary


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
        return Move("wait", "wait", f"let {scout.name} scout")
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
    return Move("step", direction(hero.at, to), about, start=hero.at, end=to)
