"""The heroes' attacks, and harm to either side."""

from typing import Literal

from keeper.engine.english import counted
from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point
from keeper.games.hexdungeon.rules import facts, spoils
from keeper.games.hexdungeon.rules.board import Ground
from keeper.games.hexdungeon.rules.schema import D20, Rules, Trait, Weapon
from keeper.games.hexdungeon.rules.state import Delve, Hero, Monster, Table

Arm = Literal["sword", "bow"]
ARMS: tuple[Arm, ...] = ("sword", "bow")


def traits_of(monster: Monster, rules: Rules) -> list[Trait]:
    return [rules.traits[name] for name in monster.traits]


def weapon(arm: Arm, rules: Rules) -> Weapon:
    return rules.sword if arm == "sword" else rules.bow


def hero_needs(arm: Arm, foe: Monster, rules: Rules) -> int:
    parry = sum(trait.parry for trait in traits_of(foe, rules)) if arm == "sword" else 0
    return min(D20, weapon(arm, rules).hits_on + parry)


def monster_needs(monster: Monster, hero: Hero, rules: Rules) -> int:
    bare = rules.monsters.hits_on
    armored = max(bare, min(bare + hero.armor * rules.armor.bonus, rules.armor.limit))
    return max(1, armored - sum(trait.aim for trait in traits_of(monster, rules)))


def obstacle(ground: Ground, rules: Rules, at: Point, arm: Arm, foe: Monster) -> str:
    """Why this attack cannot be made from `at`, or nothing if it can."""
    distance, most = HEXES.distance(at, foe.at), weapon(arm, rules).reach
    if arm == "bow" and any(trait.arrowproof for trait in traits_of(foe, rules)):
        return f"Arrows cannot harm {foe.title} (H9)."
    if distance > most:
        return f"{foe.title} is {counted(distance, 'tile')} away, and a {arm} reaches {most}."
    return "" if ground.sees(at, foe.at) else f"{foe.title} is not in line of sight."


def attacks(ground: Ground, rules: Rules) -> list[tuple[Arm, Monster]]:
    """Those that the hero can make without moving, by sword first."""
    run = ground.run
    pairs = [] if run.turn.attacked else [(arm, foe) for arm in ARMS for foe in run.monsters]
    return [pair for pair in pairs if not obstacle(ground, rules, run.hero.at, *pair)]


def attack(play: Table, run: Delve, arm: Arm, foe: Monster) -> None:
    hero, rules = run.hero, play.rules
    if why := obstacle(Ground(run), rules, hero.at, arm, foe):
        raise KeeperError(why)
    run.turn.attacked = True
    roll, needed = play.roll(D20, arm, hero.name), hero_needs(arm, foe, rules)
    opening = f"{hero.name}'s {arm} rolls {roll}"
    if roll >= needed:
        wound(play, run, foe, weapon(arm, rules).damage, f"{opening} and")
    else:
        text = f"{opening} and misses {foe.title} (needs {needed})."
        play.record(facts.Attack(), text, who=hero.name, foe=foe.name)


def wound(play: Table, run: Delve, foe: Monster, damage: int, opening: str) -> None:
    """`opening` is a sentence up to its last verb."""
    foe.health, who = max(0, foe.health - damage), run.hero.name
    if foe.health:
        text = f"{opening} hits {foe.title}: {foe.health} health left."
        play.record(facts.Attack(), text, who=who, foe=foe.name)
        return
    run.monsters.remove(foe)
    fact = facts.Kill()
    play.record(fact, f"{opening} kills {foe.title}.", who=who, foe=foe.name, style="strong")
    spoils.plunder(play, run, run.hero, foe)


def hurt(play: Table, run: Delve, hero: Hero, by: Monster, damage: int, opening: str) -> None:
    """`opening` is a sentence up to the hero's name."""
    run.halt()
    if hero.immune:
        fact = facts.Attack()
        play.record(fact, f"{opening} {hero.name}, who is immune.", who=hero.name, foe=by.name)
        return
    hero.health = max(0, hero.health - damage)
    text = f"{opening} {hero.name} for {damage}: {hero.health} health left."
    play.record(facts.Wound(damage=damage), text, who=hero.name, foe=by.name, style="bad")
    if not hero.health:
        carried = spoils.wealth(hero, play.rules)
        hero.status, text = "dead", f"{hero.name} falls to {by.name}."
        if lost := carried - spoils.wealth(hero, play.rules):
            text += f" Wealth worth {lost} copper is lost."
        play.record(facts.Death(), text, who=hero.name, foe=by.name)
