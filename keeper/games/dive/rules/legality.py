"""Where a character can walk, what it can reach, and why a turn is not allowed."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from keeper.engine.english import counted
from keeper.engine.grid import SQUARES, Point, name_of, plus, reach
from keeper.games.dive.rules.schema import ABILITIES, ATTACKS, Rules
from keeper.games.dive.rules.state import BOARD, Action, Fighter, Match

distance = SQUARES.distance
_AROUND = {square: BOARD.around(square) for square in BOARD.squares()}


@lru_cache(maxsize=4096)
def steps_from(start: Point, closed: frozenset[Point], most: int) -> dict[Point, int]:
    return reach([start], lambda p: ((q, 1) for q in _AROUND[p] if q not in closed), most).cost


def destinations(run: Match, rules: Rules, who: Fighter) -> dict[Point, int]:
    """With the steps to each. Staying put is first."""
    moves = 0 if run.acting else rules.species[who.species].moves
    closed = (*run.burning, *(other.at for other in run.living() if other is not who))
    return steps_from(who.at, frozenset(p for p in closed if distance(p, who.at) <= moves), moves)


def in_range(run: Match, start: Point, end: Point, most: int) -> bool:
    """A Firewall stops whatever has no shortest route around it."""
    apart = distance(start, end)
    if apart > most or not run.walls:
        return apart <= most
    return steps_from(start, run.burning, most).get(end) == apart


def line_from(run: Match, rules: Rules, start: Point, direction: str) -> list[Point]:
    line = []
    for step in range(1, rules.magi.length + 1):
        square = plus(start, SQUARES.steps[direction], step)
        if not BOARD.holds(square) or any(square in wall.squares for wall in run.walls):
            break
        line.append(square)
    return line


def empty(run: Match, who: Fighter, to: Point) -> set[Point]:
    """The free squares, once that character has moved."""
    taken = {to, *run.burning, *(other.at for other in run.living() if other is not who)}
    return set(_AROUND) - taken


def edge_to_edge(square: Point) -> list[Point]:
    return [each for each in _AROUND[square] if square[0] == each[0] or square[1] == each[1]]


def is_joined(squares: Collection[Point]) -> bool:
    def onward(square: Point) -> Sequence[tuple[Point, int]]:
        return [(each, 1) for each in edge_to_edge(square) if each in squares]

    return len(reach([next(iter(squares))], onward).cost) == len(squares)


def why_not(run: Match, rules: Rules, action: Action) -> str:
    kind, who, to, targets, *_ = action
    if run.acting and (kind not in ATTACKS or who.species != run.acting or to != who.at):
        return still_to_attack(run)
    if kind in ABILITIES and who.spent:
        return f"{who} has used its ability already."
    if to not in destinations(run, rules, who):
        return _too_far(rules, who, name_of(to))
    if kind in ("attack", "brute", "marksman"):
        if kind == "marksman" and targets[0] is targets[1]:
            return "A Marksman needs two different targets."
        reach = rules.weapons[who.weapon]
        for target in targets:
            if distance(to, target.at) > reach:
                return (
                    f"{target} is out of range: the {who.species}'s {who.weapon} reaches {reach}."
                )
            if not in_range(run, to, target.at, reach):
                return f"The Firewall is in the way of {target}."
    if kind == "magi":
        line = line_from(run, rules, to, action.direction)
        if not any(enemy.at in line for enemy in run.living(1 - who.side)):
            return f"No enemy is within {rules.magi.length} squares in that line."
    return _why_no_ability(run, rules, action) if kind in ABILITIES else ""


def still_to_attack(run: Match) -> str:
    who = run.ready(run.side)[0]
    return f"{who} has used its ability. It may attack from {name_of(who.at)}, or you may pass."


def can_attack(run: Match, rules: Rules, who: Fighter) -> bool:
    """Whether a weapon or a skill could touch an enemy, with no walk."""
    reach = rules.weapons[who.weapon]
    if who.skill == "spellbinder":
        reach = max(reach, *(blast.radius for blast in rules.spellbinder.blasts))
    ways = SQUARES.steps if who.skill == "magi" else {}
    lines = {square for way in ways for square in line_from(run, rules, who.at, way)}
    enemies = run.living(1 - who.side)
    return any(e.at in lines or in_range(run, who.at, e.at, reach) for e in enemies)


def _too_far(rules: Rules, who: Fighter, square: str) -> str:
    steps = counted(rules.species[who.species].moves, "step")
    return f"{who} cannot get to {square}: it has {steps}, through empty squares."


def _why_no_ability(run: Match, rules: Rules, action: Action) -> str:
    kind, who, to, targets, squares, _ = action
    free = empty(run, who, to)
    if kind == "knell" and not run.living(who.side)[1:]:
        return "Death-knell needs a living teammate."
    if kind == "substitution" and targets[0] is targets[1]:
        return "Substitution needs two different characters."
    if kind in ("toss", "advance") and targets[0] is who:
        return f"Name a teammate of {who}."
    if kind == "toss" and distance(to, targets[0].at) > 1:
        return f"{who} must be next to {targets[0]} to trade weapons."
    if kind == "necromancy" and (squares[0] not in free or distance(to, squares[0]) > 1):
        return f"The fallen must rise on a free square next to {who}."
    if kind == "firewall":
        size = rules.abilities.firewall_squares
        if len(squares) != size or len(free & set(squares)) != size:
            return f"A Firewall needs {size} different empty squares."
        if not is_joined(set(squares)) or all(distance(to, s) > 1 for s in squares):
            return f"A Firewall's squares join edge to edge, and one is next to {who}."
    if kind == "advance":
        moved = who.model_copy(update={"at": to})
        after = run.model_copy(
            update={"fighters": [moved if f is who else f for f in run.fighters]}
        )
        if squares[0] not in destinations(after, rules, targets[0]):
            return _too_far(rules, targets[0], name_of(squares[0]))
    return ""
