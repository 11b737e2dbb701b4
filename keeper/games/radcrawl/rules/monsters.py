"""How monsters enter, move, attack and react."""

from collections.abc import Sequence
from itertools import pairwise

from keeper.engine import rolling
from keeper.engine.english import listed
from keeper.engine.grid import SQUARES, Point, name_of
from keeper.games.radcrawl.rules import blows, board, facts, gear
from keeper.games.radcrawl.rules.blows import Blow
from keeper.games.radcrawl.rules.board import distance
from keeper.games.radcrawl.rules.schema import Attack, Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster, Show


def spawn(play: Show, run: Crawl, card: str, hp: int, damage: int = 0) -> Monster | None:
    """On a random square of the farthest row that has one. None if the room is full."""
    rules, room = play.rules, run.room
    closed, breed, level = board.taken(run, rules), rules.breed(card), rules.levels[run.level]
    rows = (
        [(x, y) for x in range(room.size) if (x, y) not in closed]
        for y in reversed(range(room.size - rules.arena.spawn_rows, room.size))
    )
    free = next((row for row in rows if row), None)
    if not free or len(room.monsters) >= rules.arena.most_monsters:
        return None
    gained = level.tags if level.only in (None, *breed.tags) else []
    room.spawned += 1
    monster = Monster(
        name=breed.name,
        card=card,
        number=room.spawned,
        hp=hp,
        full_hp=hp,
        at=play.pick(free),
        tags=list(dict.fromkeys([*breed.tags, *gained])),
        damage=damage,
    )
    room.monsters.append(monster)
    return monster


def speed(run: Crawl, rules: Rules, card: str) -> int:
    return rules.combat.monster_move + rules.breed(card).move + rules.levels[run.level].move


def attacks_of(rules: Rules, monster: Monster) -> int:
    """How many it has in its next turn."""
    breed = rules.breed(monster.card)
    fury = breed.fury if monster.hp * 2 <= monster.full_hp else 0
    lost = rules.combat.stand_attacks if monster.prone else 0
    return max(0, breed.attacks + fury - lost)


def take_turns(play: Show, run: Crawl, monsters: Sequence[Monster]) -> None:
    struck: list[Blow] = []
    before = [monster.at for monster in monsters]
    for monster in monsters:
        if run.standing:
            _support(play, run, monster)
            attacks = attacks_of(play.rules, monster)
            if _approach(play, run, monster):
                struck += _attacks(play, run, monster, attacks)
    moved = [
        f"{m.number} to {name_of(m.at)}"
        for m, at in zip(monsters, before, strict=True)
        if m.at != at and m.hp
    ]
    text = listed(moved) if len(moved) <= 6 else f"{len(moved)} of them close in"
    play.record(facts.Monsters(), f"The monsters' turn: {text or 'none moves'}.", style="dim")
    blows.tell(play, run, struck)


def _nearest(run: Crawl, monster: Monster) -> Hero:
    return min(run.standing, key=lambda hero: (distance(hero.at, monster.at), hero.hp))


def _flanks(run: Crawl, monster: Monster, at: Point, hero: Hero) -> bool:
    opposite = 2 * hero.at[0] - at[0], 2 * hero.at[1] - at[1]
    mates = (m for m in run.room.monsters if m is not monster and m.card == monster.card)
    return distance(at, hero.at) == 1 and any(mate.at == opposite for mate in mates)


def _approach(play: Show, run: Crawl, monster: Monster) -> bool:
    """The monster's move. False if it has lost the rest of its turn in a tunnel."""
    rules = play.rules
    breed, hero = rules.breed(monster.card), _nearest(run, monster)
    steps = speed(run, rules, monster.card) - rules.combat.stand * monster.prone
    monster.prone = steps < 0
    within = gear.in_sight(run, rules, breed.attack.range)
    circles = rules.combat.seek_flanks and breed.flank is not None
    if monster.prone or (distance(monster.at, hero.at) <= within and not circles):
        return True

    def order(point: Point, cost: int) -> tuple[int, bool, int, bool, tuple[int, int]]:
        near = board.nearness(point, hero.at)
        alone = breed.flank is None or not _flanks(run, monster, point, hero)
        return max(near[0], within), circles and alone, cost, alone, near

    def way(tunnels: bool) -> list[Point]:
        found = board.routes(run, rules, monster, steps, "wading" in monster.tags, tunnels)
        return [monster.at, *found.path(min(found.cost, key=lambda p: order(p, found.cost[p])))]

    save, kobold = rules.levels[run.level].tunnel_save, "kobold" in monster.tags
    path = way(tunnels=kobold and save is not None)
    if save and not kobold and rules.combat.small_tunnels and "small" in monster.tags:
        short = way(tunnels=True)
        if distance(short[-1], hero.at) <= within < distance(path[-1], hero.at):
            return _squeeze(play, run, monster, short, save)
    monster.at = path[-1]
    return True


def _squeeze(play: Show, run: Crawl, monster: Monster, path: list[Point], save: Attack) -> bool:
    """A small monster tries a tunnel. False if it fails, and is left at the way in."""
    roll = play.roll(play.rules.combat.die, f"{save.stat} against {save.name}", str(monster))
    if roll <= play.rules.combat.monster_save:
        monster.at = path[-1]
        text = f"{monster} tunnels to {name_of(monster.at)} ({roll})."
        play.record(facts.Monsters(), text, foe=monster.name)
        return True
    damage = rolling.roll(play, save.damage, f"{save.name} damage").total
    monster.at = next((a for a, b in pairwise(path) if distance(a, b) > 1), monster.at)
    text = (
        f"{monster} sticks in a tunnel ({roll}), takes {damage} and {hurt(run, monster, damage)}."
    )
    play.record(facts.Monsters(), text, foe=monster.name)
    return False


def _attacks(play: Show, run: Crawl, monster: Monster, count: int) -> list[Blow]:
    breed, struck = play.rules.breed(monster.card), list[Blow]()
    for _ in range(count):
        if monster.prone or not run.standing:
            break
        hero = _nearest(run, monster)
        flank = breed.flank if breed.flank and _flanks(run, monster, monster.at, hero) else None
        attack = flank or breed.attack
        if distance(monster.at, hero.at) <= gear.in_sight(run, play.rules, attack.range):
            for each in [h for h in run.standing if distance(h.at, hero.at) <= attack.spread]:
                struck += blows.strike(play, run, each, attack, monster)
    return struck


def _support(play: Show, run: Crawl, monster: Monster) -> None:
    """Healing and summoning, which cost no action."""
    rules, breed = play.rules, play.rules.breed(monster.card)
    if breed.mends:
        patient = max(run.room.monsters, key=lambda each: each.full_hp - each.hp)
        if gained := min(breed.mends, patient.full_hp - patient.hp):
            patient.hp += gained
            fact = facts.Monsters()
            play.record(fact, f"{monster} heals {patient} by {gained}.", foe=monster.name)
    if card := breed.summons:
        hp = rules.monsters[card].hp + rules.levels[run.level].hp
        if called := spawn(play, run, card, hp):
            play.record(facts.Monsters(), f"{monster} calls in {called}.", foe=monster.name)


def hurt(run: Crawl, monster: Monster, damage: int) -> str:
    """Gives the outcome, to follow the monster's name."""
    monster.hp = max(0, monster.hp - damage)
    if monster.hp:
        return f"has {monster.hp} HP left"
    run.room.monsters.remove(monster)
    return "dies"


def trip(play: Show, run: Crawl, monster: Monster) -> None:
    monster.prone, level = True, play.rules.levels[run.level]
    if not (save := level.prone_save) or set(level.prone_exempt) & set(monster.tags):
        return
    roll = play.roll(play.rules.combat.die, f"{save.stat} against {save.name}", str(monster))
    text = f"{monster} avoids {save.name} ({roll})."
    if roll > play.rules.combat.monster_save:
        damage = rolling.roll(play, save.damage, f"{save.name} damage").total
        text = f"{monster} takes {damage} from {save.name} and {hurt(run, monster, damage)}."
    play.record(facts.Monsters(), text, foe=monster.name)


def react(play: Show, run: Crawl, hero: Hero, target: Monster, damaged: list[Monster]) -> None:
    """Everything that a hero's attack sets off."""
    struck: list[Blow] = []
    for dead in (monster for monster in damaged if not monster.hp):
        if burst := play.rules.breed(dead.card).burst:
            for each in [h for h in run.standing if distance(h.at, dead.at) <= burst.range]:
                struck += blows.strike(play, run, each, burst, dead)
    for monster in run.room.monsters:
        if hero.hp and not monster.reacted and not monster.prone:
            struck += _reaction(play, run, monster, hero, target, damaged)
    blows.tell(play, run, struck)


def _reaction(
    play: Show, run: Crawl, monster: Monster, hero: Hero, target: Monster, damaged: list[Monster]
) -> list[Blow]:
    breed = play.rules.breed(monster.card)
    if breed.riposte and any(monster is each for each in damaged):
        monster.reacted, attack = True, breed.riposte
        _lunge(play, run, monster, hero, attack.range)
    elif breed.overwatch and monster is not target and SQUARES.line(monster.at, hero.at):
        attack = breed.overwatch
    else:
        return []
    if distance(monster.at, hero.at) > gear.in_sight(run, play.rules, attack.range):
        return []
    monster.reacted = True
    return blows.strike(play, run, hero, attack, monster)


def _lunge(play: Show, run: Crawl, monster: Monster, hero: Hero, within: int) -> None:
    near = board.routes(run, play.rules, monster, 1, wades=True).cost
    step = min(near, key=lambda point: board.nearness(point, hero.at))
    if distance(monster.at, hero.at) > within and step != monster.at:
        monster.at = step
        play.record(facts.Monsters(), f"{monster} lunges to {name_of(step)}.", foe=monster.name)
