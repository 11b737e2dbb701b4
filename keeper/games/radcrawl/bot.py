"""The moves on offer, and the bot's pick of them."""

from collections.abc import Callable

from keeper.engine.grid import Point, name_of
from keeper.engine.moves import Move
from keeper.games.radcrawl.rules import board, crawl, dealing, gear, heroes, monsters
from keeper.games.radcrawl.rules.board import distance
from keeper.games.radcrawl.rules.schema import Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster

END = Move("end", "end", "let the monsters act")
_SHORT_RANGE = 2
"""With a longer weapon than this, the careful bot does not walk up to shove."""
_FROM_THE_SPOT = 1.5
"""How much more an attack is worth if it leaves the move for getting away."""
_SURVIVES = 0.4
"""The chance, roughly, that a monster outlives an attack that should kill it."""
_BAD_GROUND = 0.6
_HUDDLE = 1.0
"""What these cost, in the same measure as `_harm`: each point of unease, and each neighbor."""


def _offers(run: Crawl, rules: Rules) -> list[Move]:
    slots = len(run.room.slots)
    fight = Move("fight", "fight", f"for {crawl.fame_for(run, rules, slots)} Fame")
    add = Move(
        "add", "add", f"one more Challenge and Reward: {crawl.fame_for(run, rules, slots + 1)} Fame"
    )
    return [fight] if dealing.why_full(run, rules) else [fight, add]


def _in_reach(run: Crawl, squares: dict[Point, int], within: int) -> list[Monster]:
    size = run.room.size
    return [m for m in run.room.monsters if not board.near(size, m.at, within).isdisjoint(squares)]


def targets(run: Crawl, rules: Rules, hero: Hero) -> list[Monster]:
    """Those that the hero could attack now, the weakest first."""
    if hero.acted or not hero.hp:
        return []
    found = _in_reach(run, heroes.squares(run, rules, hero), gear.range_of(run, rules, hero))
    return sorted(found, key=lambda monster: (monster.hp, distance(monster.at, hero.at)))


def _attack(hero: Hero, monster: Monster) -> Move:
    about = f"{monster} on {name_of(monster.at)}, {monster.hp} HP"
    return Move("attack", f"attack {hero} {monster.number}", about, start=hero.at, end=monster.at)


def _shove(hero: Hero, monster: Monster) -> Move:
    command, about = f"shove {hero} {monster.number}", f"knock {monster} prone"
    return Move("shove", command, about, start=hero.at, end=monster.at)


def _gap(run: Crawl, point: Point) -> int:
    return min(distance(point, monster.at) for monster in run.room.monsters)


def _post(run: Crawl, rules: Rules, hero: Hero, wanted: int) -> Point:
    """The safe square that is nearest to `wanted` squares from the closest monster."""
    costs = heroes.squares(run, rules, hero)
    return min(costs, key=lambda p: abs(_gap(run, p) - wanted) + heroes.unease(run, rules, p))


def step(hero: Hero, to: Point, about: str) -> list[Move]:
    move = Move("move", f"move {hero} {name_of(to)}", about, start=hero.at, end=to)
    return [move] if to != hero.at or hero.prone else []


def tunnel(hero: Hero, out: Point) -> Move:
    return Move("tunnel", f"tunnel {hero} {name_of(out)}", "needs a check", start=hero.at, end=out)


def actions(run: Crawl, rules: Rules, hero: Hero) -> list[Move]:
    """List the hero's attacks and shoves."""
    moves = [_attack(hero, monster) for monster in targets(run, rules, hero)]
    if not hero.acted:
        near = _in_reach(run, heroes.squares(run, rules, hero), 1)
        moves += [_shove(hero, monster) for monster in near if not monster.prone]
    return moves


def _turns(run: Crawl, rules: Rules, hero: Hero) -> list[Move]:
    moves = actions(run, rules, hero)
    if not hero.moved:
        for wanted, about in (1, "close in"), (run.room.size, "back off"):
            moves += step(hero, _post(run, rules, hero, wanted), about)
        if exits := heroes.tunnels(run, rules, hero):
            moves.append(tunnel(hero, min(exits, key=lambda point: _gap(run, point))))
    return moves


def legal(run: Crawl, rules: Rules) -> list[Move]:
    """Every attack and shove, but only the plainest walks."""
    if not run.room.fighting:
        return _offers(run, rules)
    moves = [move for hero in run.standing for move in _turns(run, rules, hero)]
    return list({move.command: move for move in (*moves, END)}.values())


def choose(run: Crawl, rules: Rules) -> Move:
    if not run.room.fighting:
        return _offers(run, rules)[-1 if _is_hungry(run, rules) else 0]
    style = {"simple": _simple, "careful": _careful, "charge": charge}[rules.bot.tactics]
    return style(run, rules)


def _is_hungry(run: Crawl, rules: Rules) -> bool:
    appetite = rules.appetites[run.setup["appetite"]]
    health = sum(hero.hp for hero in run.heroes)
    full = sum(gear.full_hp(run, rules, hero) for hero in run.heroes)
    damage = sum(gear.damage_bonus(run, rules, hero) for hero in run.heroes)
    return (
        len(run.room.slots) < appetite.slots
        and run.room.revealed_hp <= appetite.most_hp + appetite.hp_per_damage * damage
        and 100 * health >= appetite.least_health * full
    )


def _simple(run: Crawl, rules: Rules) -> Move:
    for hero in run.standing:
        if found := targets(run, rules, hero):
            return _attack(hero, found[0])
    for hero in run.standing:
        if not hero.moved and (walk := step(hero, place_for(run, rules, hero), "get in place")):
            return walk[0]
    return END


def charge(run: Crawl, rules: Rules) -> Move:
    """`attack all` for as long as it does anything, and then `end`."""
    for hero in run.standing:
        idle = not hero.acted and not hero.moved
        if targets(run, rules, hero) or (idle and step(hero, place_for(run, rules, hero), "")):
            return Move("charge", "attack all", "everyone attacks, or closes in")
    return END


def _careful(run: Crawl, rules: Rules) -> Move:
    if ready := [(hero, found) for hero in run.standing if (found := targets(run, rules, hero))]:
        # Whoever has the fewest targets goes first, before a friend kills them.
        return _careful_action(run, rules, *min(ready, key=lambda pair: len(pair[1])))
    for hero in sorted(run.standing, key=lambda each: each.hp):
        if not hero.moved and (walk := step(hero, _shelter(run, rules, hero), "get in place")):
            return walk[0]
    return END


def _careful_action(run: Crawl, rules: Rules, hero: Hero, found: list[Monster]) -> Move:
    within, squares = gear.range_of(run, rules, hero), heroes.squares(run, rules, hero)
    for monster in _in_reach(run, squares, 1):
        close = within <= _SHORT_RANGE or distance(hero.at, monster.at) == 1
        if close and worth_shoving(run, rules, hero, monster):
            return _shove(hero, monster)
    target = best_target(run, rules, hero, found)
    if distance(hero.at, target.at) <= within:
        return _attack(hero, target)
    risk = risks(run, rules, hero, target)
    near = (point for point in squares if distance(point, target.at) <= within)
    to = min(near, key=lambda point: (risk(point), -distance(point, target.at)))
    return step(hero, to, f"the safest square in range of {target}")[0]


def _shelter(run: Crawl, rules: Rules, hero: Hero) -> Point:
    """Where the careful bot spends a move that no attack needs."""
    if not hero.acted and run.room.tally.get("rounds") != 1:
        return place_for(run, rules, hero)
    risk, squares = risks(run, rules, hero), heroes.squares(run, rules, hero)
    if hero.acted:
        return min(squares, key=risk)
    return min(squares, key=lambda point: (risk(point), _gap(run, point)))


def place_for(run: Crawl, rules: Rules, hero: Hero) -> Point:
    """Where a hero with nothing to attack should spend the move."""
    within = gear.range_of(run, rules, hero)
    if _gap(run, hero.at) == within and not board.hazards(run, rules, hero.at):
        return hero.at
    if hero.acted or run.room.tally.get("rounds") == 1:
        return _post(run, rules, hero, within)
    # Bad ground is ignored from here on, or a hazard could hold up the fight forever.
    return min(heroes.squares(run, rules, hero), key=lambda point: _gap(run, point))


def _blow(rules: Rules, monster: Monster) -> float:
    return gear.average(rules.breed(monster.card).attack.damage) + monster.damage


def _hit(run: Crawl, rules: Rules, hero: Hero, monster: Monster) -> float:
    """The mean damage of the hero's hit."""
    weapon, breed = gear.weapon_of(rules, hero), rules.breed(monster.card)
    total = gear.average(weapon.damage) + gear.damage_bonus(run, rules, hero)
    return max(1, total * 2 if weapon.type in breed.weak_to else total - breed.armor)


def _span(run: Crawl, rules: Rules, monster: Monster) -> int:
    """How far off it can strike in its next turn."""
    steps = monsters.speed(run, rules, monster.card)
    if monster.prone:
        steps -= rules.combat.stand
    return steps + gear.in_sight(run, rules, rules.breed(monster.card).attack.range)


def _harm(rules: Rules, monster: Monster, hero: Hero) -> float:
    """The mean damage of its turn against this hero, counted as worse the less HP is left."""
    stat = hero.stats[rules.breed(monster.card).attack.stat]
    damage = _blow(rules, monster) * monsters.attacks_of(rules, monster)
    return damage * max(0, 1 - stat / rules.combat.die) * (0.5 + 4 / hero.hp)


def best_target(run: Crawl, rules: Rules, hero: Hero, targets: list[Monster]) -> Monster:
    """The one whose attacks the hero's hit does the most to end."""
    within = gear.range_of(run, rules, hero)

    def worth(monster: Monster) -> float:
        share = min(1, _hit(run, rules, hero, monster) / monster.hp)
        ended = share * _blow(rules, monster) * rules.breed(monster.card).attacks
        return ended * _FROM_THE_SPOT if distance(hero.at, monster.at) <= within else ended

    return max(targets, key=worth)


def worth_shoving(run: Crawl, rules: Rules, hero: Hero, monster: Monster) -> bool:
    """Whether a lost attack saves more than the hero's own attack would by ending things sooner."""
    if monster.prone or not rules.combat.stand_attacks or rules.breed(monster.card).summons:
        return False
    if (own := _hit(run, rules, hero, monster)) >= monster.hp:
        return False
    a_round = sum(_blow(rules, m) * rules.breed(m.card).attacks for m in run.room.monsters)
    share = own / sum(_hit(run, rules, each, monster) for each in run.standing)
    chance = min(1, hero.stats["Brawn"] / rules.combat.die)
    return chance * _blow(rules, monster) > share * a_round


def risks(
    run: Crawl, rules: Rules, hero: Hero, target: Monster | None = None
) -> Callable[[Point], float]:
    """For any square, what the party stands to lose by the hero's ending the turn there.

    It is below zero where the hero would draw attacks away from a weaker friend.
    """
    friends = [each for each in run.standing if each is not hero]
    threats = []
    for monster in run.room.monsters:
        span, harm = _span(run, rules, monster), _harm(rules, monster, hero)
        friend = min(friends, key=lambda each: distance(each.at, monster.at), default=None)
        if friend and distance(friend.at, monster.at) <= span:
            span = distance(friend.at, monster.at)
            # A friend who has yet to move may still get away.
            harm -= _harm(rules, monster, friend) * (1 if friend.moved else 0.5)
        if monster is target and _hit(run, rules, hero, monster) >= monster.hp:
            harm *= _SURVIVES
        threats.append((board.near(run.room.size, monster.at, span), harm))
    spreads = any(rules.breed(monster.card).attack.spread for monster in run.room.monsters)

    def risk(point: Point) -> float:
        total = sum(harm for squares, harm in threats if point in squares)
        if spreads:
            total += _HUDDLE * sum(distance(point, each.at) == 1 for each in friends)
        return total + _BAD_GROUND * heroes.unease(run, rules, point)

    return risk
