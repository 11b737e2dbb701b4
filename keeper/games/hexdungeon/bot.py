"""The moves on offer, and the bot's choice among them."""

from collections.abc import Iterator

from keeper.engine.grid import HEXES
from keeper.engine.moves import Move
from keeper.engine.words import quote
from keeper.games.hexdungeon import tactics, wording
from keeper.games.hexdungeon.rules import fighting, items, laying, turns, walking
from keeper.games.hexdungeon.rules.board import Ground, shown
from keeper.games.hexdungeon.rules.fighting import ARMS, Arm
from keeper.games.hexdungeon.rules.schema import Effect, Rules
from keeper.games.hexdungeon.rules.state import Delve, Monster

_WAIT = Move("wait", "wait", "end the turn")
_THIRSTY = 2
"""So much health lost, and the bot drinks."""


def legal(run: Delve, rules: Rules) -> list[Move]:
    ground = Ground(run)
    if hand := run.hand:
        about = wording.tile(hand.tiles[0])
        places = laying.choices(ground, hand)
        return [
            Move("lay", f"lay {way}", f"{about} at {shown(at)}", end=at)
            for way, at in places.items()
        ]
    return [*_attacks(ground, rules), *_walks(ground, rules), *_uses(ground, rules), _WAIT]


def _attack(arm: Arm, foe: Monster, rules: Rules, steps: int = 0) -> Move:
    about = f"{arm} at {foe.name}, hits on {fighting.hero_needs(arm, foe, rules)}+"
    verb = "attack" if arm == "sword" else "shoot"
    return Move(verb, f"{verb} {foe.tag}", ("step, then " if steps else "") + about, end=foe.at)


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
        what = "loot" if at in run.loot else wording.tile(ground.tiles[at])
        yield tactics.step(run.hero, at, f"{what} at {shown(at)}")
    if walking.toward(ground, walking.sights(ground)):
        yield Move("explore", "explore", "walk until something turns up")
    if ground.end and walking.toward(ground, [ground.end]):
        yield Move("go", "go end", "head for the way out", end=ground.end)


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
        yield from (_use(name, target, wording.loot(card)) for target in targets)


def _teleports(ground: Ground) -> Iterator[str]:
    """Of the hero and of monsters. Sending loot or a friend is legal too, but seldom wanted."""
    run = ground.run
    beside = {f.tag: f.at for f in run.monsters if HEXES.distance(f.at, run.hero.at) == 1}
    for who, origin in ({"me": run.hero.at} | beside).items():
        for place, goal in ground.landmarks().items():
            if items.landing(ground, origin, goal):
                yield f"{who} {place}"


def _use(name: str, target: str, about: str) -> Move:
    words = " ".join(quote(word) for word in name.lower().split())
    return Move("use", f"use {words} {target}".strip(), about)


def choose(run: Delve, rules: Rules) -> Move:
    ground = Ground(run)
    if hand := run.hand:
        best = laying.best_place(ground, hand)
        way = next(way for way, at in laying.choices(ground, hand).items() if at == best)
        return Move("lay", f"lay {way}", "keeps the most ways open", end=best)
    can_walk = turns.steps_left(run, rules) > 0
    leaving = ground.end is not None and tactics.wants_out(ground, rules)
    if leaving and can_walk and ground.end in ground.free_beside(run.hero.at):
        return _travel(ground, leaving)
    threats = turns.threats(ground, rules)
    if item := _item(ground, rules, threats, leaving):
        return item
    if can_walk and (step := tactics.against_boss(ground, rules, leaving)):
        return step
    if ready := fighting.attacks(ground, rules):
        # The weakest first, since each one left standing gets a roll.
        return _attack(*min(ready, key=lambda pair: (pair[0] != "sword", pair[1].health)), rules)
    if threats and can_walk:
        return Move("wait", "wait", "let it come, and strike first")
    if not can_walk:
        return _WAIT
    if not leaving and (step := tactics.scouting(ground)):
        return step
    return _travel(ground, leaving)


def _travel(ground: Ground, leaving: bool) -> Move:
    goals = [ground.end] if leaving and ground.end else walking.sights(ground)
    if (to := walking.toward(ground, goals)) is None:
        return Move("wait", "wait", "the way is blocked")
    about = "toward End" if leaving else "toward the nearest loot or unexplored edge"
    return tactics.step(ground.run.hero, to, about)


def _item(ground: Ground, rules: Rules, threats: list[Monster], leaving: bool) -> Move | None:
    run, hero = ground.run, ground.run.hero
    usable = (name for name in hero.items if not items.useless(run, rules, rules.loot[name]))
    held: dict[Effect, str] = {rules.loot[name].effect: name for name in usable}
    if "teleport" in held and leaving and ground.end not in run.occupants:
        return _use(held["teleport"], "me end", "straight out")
    fighting_boss = any(f.boss and HEXES.distance(f.at, hero.at) == 1 for f in threats)
    if "immunity" in held and fighting_boss:
        return _use(held["immunity"], "", "a free turn against the boss")
    bosses = [foe for foe in turns.fireball_targets(ground, rules) if foe.boss]
    if "fireball" in held and bosses and hero.health > _THIRSTY:
        return _use(held["fireball"], bosses[0].tag, "a sure hit on the boss")
    if "heal" in held and rules.hero.health - hero.health >= _THIRSTY:
        return _use(held["heal"], "", "before it is too late")
    return None
