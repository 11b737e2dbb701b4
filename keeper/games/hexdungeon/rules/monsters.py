"""The monsters' turn."""

from keeper.engine.grid import HEXES, Point
from keeper.games.hexdungeon.rules import facts, fighting, piles, spoils
from keeper.games.hexdungeon.rules.board import Ground, shown
from keeper.games.hexdungeon.rules.schema import D20, Boss
from keeper.games.hexdungeon.rules.state import Delve, Hero, Monster, Table


def distances(ground: Ground) -> dict[Point, int]:
    """In steps, to the nearest hero."""
    return ground.walks([hero.at for hero in ground.run.inside]).cost


def act(play: Table, run: Delve) -> None:
    if not run.monsters:
        return
    ground = Ground(run)
    steps, standing = distances(ground), len(run.inside)
    # The order is fixed now, so that whatever is spawned first acts next turn.
    for monster in sorted(run.monsters, key=lambda each: steps[each.at]):
        roll = play.roll(D20, "monster", monster.title)
        if roll == 1 and monster.boss:
            _on_one(play, ground, monster, play.rules.bosses[monster.name])
        if prey := _prey(run, monster):
            _strike(play, run, monster, prey, roll)
        elif run.inside:
            if len(run.inside) < standing:
                steps, standing = distances(ground), len(run.inside)
            _advance(play, ground, monster, roll, steps)
            if monster.boss and play.rules.big.pounce and (prey := _prey(run, monster)):
                _strike(play, run, monster, prey, roll)
        if not run.inside:
            return


def _prey(run: Delve, monster: Monster) -> Hero | None:
    """The most hurt of the heroes beside it."""
    beside = (hero for hero in run.inside if HEXES.distance(hero.at, monster.at) == 1)
    return min(beside, key=lambda hero: hero.health, default=None)


def _strike(play: Table, run: Delve, monster: Monster, hero: Hero, roll: int) -> None:
    rules, opening = play.rules, f"{monster.title} rolls {roll} and"
    if roll < fighting.monster_needs(monster, hero, rules):
        fact = facts.Attack()
        play.record(fact, f"{opening} misses {hero.name}.", who=hero.name, foe=monster.name)
        return
    card = rules.bosses[monster.name] if monster.boss else None
    damage = card.damage if card else rules.small.damage
    if roll == D20:
        damage += sum(trait.damage_on_twenty for trait in fighting.traits_of(monster, rules))
    verb = "burns" if card and card.fiery else "hits"
    fighting.hurt(play, run, hero, monster, damage, f"{opening} {verb}")


def _advance(
    play: Table, ground: Ground, monster: Monster, roll: int, steps: dict[Point, int]
) -> None:
    dashes = [t.steps_on_twenty for t in fighting.traits_of(monster, play.rules) if roll == D20]
    began = steps[monster.at]
    for _ in range(max([play.rules.monsters.steps, *dashes])):
        monster.at = ground.closer(monster.at, steps) or monster.at
    left = steps[monster.at]
    where = f"{left} steps away" if left > 1 else "within reach"
    did = f"closes in, now {where}" if left < began else "is blocked"
    # The list under the map says where the rest have got to.
    worth_a_line = left < began and left <= play.rules.hero.alert
    text = f"{monster.title} rolls {roll} and {did}."
    play.record(facts.Advance(), text, foe=monster.name, view=None if worth_a_line else [])


def _on_one(play: Table, ground: Ground, boss: Monster, card: Boss) -> None:
    run, opening = ground.run, f"On a 1, {boss.title}"
    heroes = sorted(run.inside, key=lambda hero: HEXES.distance(hero.at, boss.at))
    seen = next((hero for hero in heroes if ground.sees(boss.at, hero.at)), None)
    if card.on_one == "fireball" and seen:
        fighting.hurt(play, run, seen, boss, card.amount, f"{opening} throws a fireball, burning")
        return
    if card.on_one == "spawn":
        did = _spawn(play, ground, boss, card)
    elif card.on_one == "mend":
        did = _mend(boss, card)
    elif card.on_one == "blink":
        did = _blink(ground, boss, heroes[0])
    else:
        did = _curse(play, seen, card) if seen else ""
    if did:
        run.halt()
        play.record(facts.Power(), f"{opening} {did}.", foe=boss.name, style="bad")


def _spawn(play: Table, ground: Ground, boss: Monster, card: Boss) -> str:
    room = sorted(ground.free_beside(boss.at), key=distances(ground).__getitem__)[: card.amount]
    brood = [piles.add_small(ground.run, play.rules, card.brood, at).title for at in room]
    return f"brings forth {', '.join(brood)}" if brood else ""


def _mend(boss: Monster, card: Boss) -> str:
    boss.health += (gained := min(card.amount, boss.most - boss.health))
    return f"regains {gained} health" if gained else ""


def _blink(ground: Ground, boss: Monster, hero: Hero) -> str:
    room = ground.free_beside(hero.at)
    if not room or HEXES.distance(boss.at, hero.at) == 1:
        return ""
    boss.at = min(room, key=lambda at: HEXES.distance(at, boss.at))
    return f"appears beside {hero.name}, at {shown(boss.at)}"


def _curse(play: Table, hero: Hero, card: Boss) -> str:
    if card.on_one == "freeze":
        hero.frozen = True
        return f"freezes {hero.name} to the floor for a turn"
    hero.copper -= (taken := min(card.amount, hero.copper))
    return f"steals {spoils.coins(taken, play.rules)} from {hero.name}" if taken else ""
