"""Why a turn is not allowed, if it is not."""

from keeper.engine.english import counted
from keeper.engine.grid import SQUARES, name_of
from keeper.games.dive.rules import board
from keeper.games.dive.rules.schema import ABILITIES, ATTACKS, Rules
from keeper.games.dive.rules.state import Action, Fighter, Match


def why_not(run: Match, rules: Rules, action: Action) -> str:
    kind, who, to, targets, *_ = action
    if run.acting and (kind not in ATTACKS or who.species != run.acting or to != who.at):
        return still_to_attack(run)
    if kind in ABILITIES and who.spent:
        return f"{who} has used its ability already (D18)."
    if to not in board.destinations(run, rules, who):
        return _too_far(rules, who, name_of(to))
    if kind in ("attack", "brute", "marksman"):
        if kind == "marksman" and targets[0] is targets[1]:
            return "A Marksman needs two different targets (D13)."
        reach = rules.weapons[who.weapon]
        for target in targets:
            if board.distance(to, target.at) > reach:
                return (
                    f"{target} is out of range: the {who.species}'s {who.weapon} reaches {reach}."
                )
            if not board.in_range(run, to, target.at, reach):
                return f"The Firewall is in the way of {target} (D23)."
    if kind == "magi":
        line = board.line_from(run, rules, to, action.direction)
        if not any(enemy.at in line for enemy in run.living(1 - who.side)):
            return f"No enemy is within {rules.magi.length} squares in that line (D17)."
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
    lines = {square for way in ways for square in board.line_from(run, rules, who.at, way)}
    enemies = run.living(1 - who.side)
    return any(e.at in lines or board.in_range(run, who.at, e.at, reach) for e in enemies)


def _too_far(rules: Rules, who: Fighter, square: str) -> str:
    steps = counted(rules.species[who.species].moves, "step")
    return f"{who} cannot get to {square}: it has {steps}, through empty squares."


def _why_no_ability(run: Match, rules: Rules, action: Action) -> str:
    kind, who, to, targets, squares, _ = action
    free = board.empty(run, who, to)
    if kind == "knell" and not run.living(who.side)[1:]:
        return "Death-knell needs a living teammate (D19)."
    if kind == "substitution" and targets[0] is targets[1]:
        return "Substitution needs two different characters (D20)."
    if kind in ("toss", "advance") and targets[0] is who:
        return f"Name a teammate of {who}."
    if kind == "toss" and board.distance(to, targets[0].at) > 1:
        return f"{who} must be next to {targets[0]} to trade weapons (D21)."
    if kind == "necromancy" and (squares[0] not in free or board.distance(to, squares[0]) > 1):
        return f"The fallen must rise on a free square next to {who} (D22)."
    if kind == "firewall":
        size = rules.abilities.firewall_squares
        if len(squares) != size or len(free & set(squares)) != size:
            return f"A Firewall needs {size} different empty squares (D23)."
        if not board.is_joined(set(squares)) or all(board.distance(to, s) > 1 for s in squares):
            return f"A Firewall's squares join edge to edge, and one is next to {who} (D23)."
    if kind == "advance":
        moved = who.model_copy(update={"at": to})
        after = run.model_copy(
            update={"fighters": [moved if f is who else f for f in run.fighters]}
        )
        if squares[0] not in board.destinations(after, rules, targets[0]):
            return _too_far(rules, targets[0], name_of(squares[0]))
    return ""
