"""Walks of more than one step: to a place, in search of something new, or up to a foe."""

from keeper.engine.errors import KeeperError
from keeper.engine.grid import Point
from keeper.games.hexdungeon.rules import fighting, turns
from keeper.games.hexdungeon.rules.board import Ground
from keeper.games.hexdungeon.rules.fighting import Arm
from keeper.games.hexdungeon.rules.schema import Rules
from keeper.games.hexdungeon.rules.state import Delve, Monster, Table


def sights(ground: Ground) -> list[Point]:
    """What is left to explore."""
    return [at for at in ground.run.loot if at != ground.end] + ground.edges()


def toward(ground: Ground, goals: list[Point]) -> Point | None:
    """The next step to the nearest goal. Nobody leaves by End on the way to somewhere else."""
    return ground.closer(ground.run.hero.at, ground.walks(goals, shut=[ground.end]).cost)


def next_step(ground: Ground) -> Point | None:
    """Of the hero's long walk, around whoever is in the way if there is no straight way."""
    hero = ground.run.hero
    if hero.heading is None or hero.heading == hero.at:
        return None
    goals = sights(ground) if hero.heading == "explore" else [hero.heading]
    shut = {ground.end, *ground.run.occupants} - {hero.at}
    return toward(ground, goals) or ground.closer(hero.at, ground.walks(goals, shut).cost)


def take_step(play: Table, run: Delve) -> bool:
    """One step of the hero's long walk. False if it can go no further."""
    hero = run.hero
    to = next_step(Ground(run)) if turns.steps_left(run, play.rules) else None
    if to is None or to == hero.heading:
        hero.heading = None
    if to is not None:
        turns.step(play, run, to)
    return to is not None


def carry_on(play: Table, run: Delve) -> None:
    """After any action: pass the turn on, and let those with somewhere to go keep walking."""
    turns.proceed(play, run)
    while not run.outcome and not run.hand and run.hero.heading and take_step(play, run):
        turns.proceed(play, run)


def approach(
    ground: Ground, rules: Rules, arms: tuple[Arm, ...], foe: Monster
) -> tuple[list[Point], Arm] | None:
    """The steps, if any, that bring an attack within this turn, with the first weapon that can."""
    run = ground.run
    shut = {ground.end, *run.occupants}
    found = ground.walks([run.hero.at], shut, turns.steps_left(run, rules))
    for arm in arms:
        for at in found.cost:
            if not fighting.obstacle(ground, rules, at, arm, foe):
                return found.path(at), arm
    return None


def engage(play: Table, run: Delve, arms: tuple[Arm, ...], foe: Monster) -> None:
    """Attack, after whatever steps it takes. A sword out of reach heads for the foe instead."""
    if run.turn.attacked:
        raise KeeperError(f"{run.hero.name} has attacked this turn. Type wait to end it.")
    ground = Ground(run)
    if plan := approach(ground, play.rules, arms, foe):
        for at in plan[0]:
            # Tiles to lay by hand come before the attack, and may change the player's mind.
            if not run.hand:
                turns.step(play, run, at)
        if not run.hand:
            fighting.attack(play, run, plan[1], foe)
    elif "sword" in arms and turns.steps_left(run, play.rules) and toward(ground, [foe.at]):
        run.hero.heading = foe.at
        take_step(play, run)
    else:
        raise KeeperError(fighting.obstacle(ground, play.rules, run.hero.at, arms[-1], foe))
