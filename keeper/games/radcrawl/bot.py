"""The moves on offer, and the bot's pick of them."""

from keeper.engine.grid import Point, name_of
from keeper.gamekit.game import Move
from keeper.games.radcrawl.rules import board, crawl, dealing, gear, heroes
from keeper.games.radcrawl.rules.board import distance
from keeper.games.radcrawl.rules.schema import Rules
from keeper.games.radcrawl.rules.state import Crawl, Hero, Monster

_END = Move("end", "let the monsters act")


def _offers(run: Crawl, rules: Rules) -> list[Move]:
    slots = len(run.room.slots)
    fight = Move("fight", f"for {crawl.fame_for(run, rules, slots)} Fame")
    add = Move(
        "add", f"one more Challenge and Reward: {crawl.fame_for(run, rules, slots + 1)} Fame"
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
    return Move(f"attack {hero} {monster.number}", about)


def _gap(run: Crawl, point: Point) -> int:
    return min(distance(point, monster.at) for monster in run.room.monsters)


def _post(run: Crawl, rules: Rules, hero: Hero, wanted: int) -> Point:
    """The safe square that is nearest to `wanted` squares from the closest monster."""
    costs = heroes.squares(run, rules, hero)
    return min(costs, key=lambda p: abs(_gap(run, p) - wanted) + heroes.unease(run, rules, p))


def _step(hero: Hero, to: Point, about: str) -> list[Move]:
    return [Move(f"move {hero} {name_of(to)}", about)] if to != hero.at or hero.prone else []


def _turns(run: Crawl, rules: Rules, hero: Hero) -> list[Move]:
    moves = [_attack(hero, monster) for monster in targets(run, rules, hero)]
    if not hero.acted:
        near = _in_reach(run, heroes.squares(run, rules, hero), 1)
        moves += [Move(f"shove {hero} {m.number}", f"knock {m} prone") for m in near if not m.prone]
    if not hero.moved:
        for wanted, about in (1, "close in"), (run.room.size, "back off"):
            moves += _step(hero, _post(run, rules, hero, wanted), about)
        if exits := heroes.tunnels(run, rules, hero):
            out = min(exits, key=lambda point: _gap(run, point))
            moves.append(Move(f"tunnel {hero} {name_of(out)}", "needs a check"))
    return moves


def legal(run: Crawl, rules: Rules) -> list[Move]:
    """Every attack and shove, but only the plainest walks."""
    if not run.room.fighting:
        return _offers(run, rules)
    moves = [move for hero in run.standing for move in _turns(run, rules, hero)]
    return list({move.command: move for move in (*moves, _END)}.values())


def choose(run: Crawl, rules: Rules) -> Move:
    if not run.room.fighting:
        appetite = rules.appetites[run.setup["appetite"]]
        hungry = len(run.room.slots) < appetite.slots and run.room.revealed_hp <= appetite.most_hp
        return _offers(run, rules)[-1 if hungry else 0]
    for hero in run.standing:
        if found := targets(run, rules, hero):
            return _attack(hero, found[0])
    for hero in run.standing:
        if not hero.moved and (step := _step(hero, place_for(run, rules, hero), "get in place")):
            return step[0]
    return _END


def place_for(run: Crawl, rules: Rules, hero: Hero) -> Point:
    """Where a hero with nothing to attack should spend the move."""
    within = gear.range_of(run, rules, hero)
    if _gap(run, hero.at) == within and not board.hazards(run, rules, hero.at):
        return hero.at
    if hero.acted or run.room.tally.get("rounds") == 1:
        return _post(run, rules, hero, within)
    # Bad ground is ignored from here on, or a hazard could hold up the fight forever.
    return min(heroes.squares(run, rules, hero), key=lambda point: _gap(run, point))
