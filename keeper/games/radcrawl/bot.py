"""The moves on offer, and the bot's pick of them."""

from keeper.engine.grid import Point, name_of
from keeper.engine.moves import Move
from keeper.games.radcrawl import tactics
from keeper.games.radcrawl.rules import board, crawl, dealing, gear, heroes
from keeper.games.radcrawl.rules.board import distance
from keeper.games.radcrawl.rules.schema import Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster

_END = Move("end", "end", "let the monsters act")
_SHORT_RANGE = 2
"""With a longer weapon than this, the careful bot does not walk up to shove."""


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
    return Move(
        "shove",
        f"shove {hero} {monster.number}",
        f"knock {monster} prone",
        start=hero.at,
        end=monster.at,
    )


def _gap(run: Crawl, point: Point) -> int:
    return min(distance(point, monster.at) for monster in run.room.monsters)


def _post(run: Crawl, rules: Rules, hero: Hero, wanted: int) -> Point:
    """The safe square that is nearest to `wanted` squares from the closest monster."""
    costs = heroes.squares(run, rules, hero)
    return min(costs, key=lambda p: abs(_gap(run, p) - wanted) + heroes.unease(run, rules, p))


def _step(hero: Hero, to: Point, about: str) -> list[Move]:
    move = Move("move", f"move {hero} {name_of(to)}", about, start=hero.at, end=to)
    return [move] if to != hero.at or hero.prone else []


def _turns(run: Crawl, rules: Rules, hero: Hero) -> list[Move]:
    moves = [_attack(hero, monster) for monster in targets(run, rules, hero)]
    if not hero.acted:
        near = _in_reach(run, heroes.squares(run, rules, hero), 1)
        moves += [_shove(hero, monster) for monster in near if not monster.prone]
    if not hero.moved:
        for wanted, about in (1, "close in"), (run.room.size, "back off"):
            moves += _step(hero, _post(run, rules, hero, wanted), about)
        if exits := heroes.tunnels(run, rules, hero):
            out = min(exits, key=lambda point: _gap(run, point))
            moves.append(
                Move(
                    "tunnel",
                    f"tunnel {hero} {name_of(out)}",
                    "needs a check",
                    start=hero.at,
                    end=out,
                )
            )
    return moves


def legal(run: Crawl, rules: Rules) -> list[Move]:
    """Every attack and shove, but only the plainest walks."""
    if not run.room.fighting:
        return _offers(run, rules)
    moves = [move for hero in run.standing for move in _turns(run, rules, hero)]
    return list({move.command: move for move in (*moves, _END)}.values())


def choose(run: Crawl, rules: Rules) -> Move:
    if not run.room.fighting:
        return _offers(run, rules)[-1 if _is_hungry(run, rules) else 0]
    style = {"simple": _simple, "careful": _careful, "charge": _charge}[rules.bot.tactics]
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
        if not hero.moved and (step := _step(hero, place_for(run, rules, hero), "get in place")):
            return step[0]
    return _END


def _charge(run: Crawl, rules: Rules) -> Move:
    """`attack all` for as long as it does anything, and then `end`."""
    for hero in run.standing:
        idle = not hero.acted and not hero.moved
        if targets(run, rules, hero) or (idle and _step(hero, place_for(run, rules, hero), "")):
            return Move("charge", "attack all", "everyone attacks, or closes in")
    return _END


def _careful(run: Crawl, rules: Rules) -> Move:
    if ready := [(hero, found) for hero in run.standing if (found := targets(run, rules, hero))]:
        # Whoever has the fewest targets goes first, before a friend kills them.
        return _careful_action(run, rules, *min(ready, key=lambda pair: len(pair[1])))
    for hero in sorted(run.standing, key=lambda each: each.hp):
        if not hero.moved and (step := _step(hero, _shelter(run, rules, hero), "get in place")):
            return step[0]
    return _END


def _careful_action(run: Crawl, rules: Rules, hero: Hero, found: list[Monster]) -> Move:
    within, squares = gear.range_of(run, rules, hero), heroes.squares(run, rules, hero)
    for monster in _in_reach(run, squares, 1):
        close = within <= _SHORT_RANGE or distance(hero.at, monster.at) == 1
        if close and tactics.worth_shoving(run, rules, hero, monster):
            return _shove(hero, monster)
    target = tactics.best_target(run, rules, hero, found)
    if distance(hero.at, target.at) <= within:
        return _attack(hero, target)
    risk = tactics.risks(run, rules, hero, target)
    near = (point for point in squares if distance(point, target.at) <= within)
    to = min(near, key=lambda point: (risk(point), -distance(point, target.at)))
    return _step(hero, to, f"the safest square in range of {target}")[0]


def _shelter(run: Crawl, rules: Rules, hero: Hero) -> Point:
    """Where the careful bot spends a move that no attack needs."""
    if not hero.acted and run.room.tally.get("rounds") != 1:
        return place_for(run, rules, hero)
    risk, squares = tactics.risks(run, rules, hero), heroes.squares(run, rules, hero)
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
