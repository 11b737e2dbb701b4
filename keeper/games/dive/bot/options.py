"""The turns that are worth a thought, each with its score."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from keeper.engine.grid import SQUARES, Point
from keeper.games.dive.rules import fighting, legality
from keeper.games.dive.rules.legality import distance
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import BOARD, Action, Fighter, Match

FACES = range(1, fighting.D20 + 1)
_A_KILL = 6
FRAIL = 5
_DIRECTION = {step: name for name, step in SQUARES.steps.items()}


def loss(damage: float, hp: int) -> float:
    """The same damage is worth more on the wounded."""
    return min(damage, hp) * (1 + 3 / (hp + 3)) + (_A_KILL if damage >= hp else 0)


@lru_cache(maxsize=50_000)
def _opposed(edge: int, unopposed: bool, multiplier: float, hp: int) -> tuple[float, float]:
    """The mean worth and the mean damage."""
    rolls = [(a + edge, 0 if unopposed else d) for a in FACES for d in FACES]
    damages = [fighting.dealt(attack, defense, multiplier) for attack, defense in rolls]
    return sum(loss(each, hp) for each in damages) / len(rolls), sum(damages) / len(rolls)


@lru_cache(maxsize=50_000)
def _stopped(edge: int, unopposed: bool, multiplier: float, hp: int, least: int) -> float:
    """The mean worth that is lost to a shield which blocks on `least` or more."""
    rolls = [(a + edge, 0 if unopposed else d) for a in FACES for d in FACES if d >= least]
    return sum(loss(fighting.dealt(a, d, multiplier), hp) for a, d in rolls) / len(FACES) ** 2


def _terms(
    rules: Rules, who: Fighter, target: Fighter, kind: str, guarding: bool
) -> tuple[int, bool, float]:
    """The attacker's edge, whether it is unopposed, and what its damage is multiplied by."""
    multiplier = {"brute": rules.brute.multiplier, "marksman": rules.marksman.share}.get(kind, 1)
    edge = rules.species[who.species].attack
    edge -= 0 if guarding else rules.species[target.species].defense
    return edge, guarding and rules.match.strict_defense, multiplier


def mean_damage(run: Match, rules: Rules, who: Fighter, target: Fighter, kind: str) -> float:
    """Before any shield blocks it."""
    guarding = fighting.would_guard(run, rules, target)
    return _opposed(*_terms(rules, who, target, kind, guarding), target.hp)[1]


def of_strike(run: Match, rules: Rules, who: Fighter, target: Fighter, kind: str) -> float:
    """Less what comes back."""
    guarding = fighting.would_guard(run, rules, target)
    edge, unopposed, multiplier = _terms(rules, who, target, kind, guarding)
    worth, damage = _opposed(edge, unopposed, multiplier, target.hp)
    back = damage * rules.brute.recoil if kind == "brute" else 0
    if guarding and target.skill == "shield":
        back += damage * rules.shield.reflects * 1.1
        if rules.shield.strong_blocks:
            worth -= _stopped(edge, unopposed, multiplier, target.hp, rules.shield.strong_on)
    elif guarding:
        worth -= rules.cleric.heals * 0.5 * min(1, target.hp / 10)
    # The mean hides the large rolls, and those are what kill.
    return worth - loss(back * 2, who.hp) / 2


def of_blast(rules: Rules, hp: int, apart: int) -> float:
    blasts = rules.spellbinder.by_face
    return sum(loss(damage, hp) for radius, damage in blasts if apart <= radius) / len(FACES)


def of_bolt(rules: Rules, hp: int) -> float:
    magi = rules.magi
    strong = max(0, len(FACES) + 1 - magi.strong_on) / len(FACES)
    fails = min(1, (magi.save_on - 1) / len(FACES))
    return strong * loss(magi.strong_damage, hp) + (1 - strong) * fails * loss(magi.damage, hp)


class Option(NamedTuple):
    score: float
    action: Action


def attacks(run: Match, rules: Rules, side: int) -> Iterator[Option]:
    """Every attack and skill, from every square that it could be made from."""
    enemies = run.living(1 - side)
    for who in run.ready(side):
        reach, squares = rules.weapons[who.weapon], legality.destinations(run, rules, who)
        kinds = ["attack", *([who.skill] if who.skill in ("brute", "marksman") else [])]
        near = [e for e in enemies if distance(e.at, who.at) <= reach + max(squares.values())]
        worth = {(k, e.species): of_strike(run, rules, who, e, k) for k in kinds for e in near}
        for to in squares:
            within = [e for e in near if legality.in_range(run, to, e.at, reach)]
            if within:
                for kind in kinds:
                    for targets in combinations(within, 2 if kind == "marksman" else 1):
                        score = sum(worth[kind, target.species] for target in targets)
                        yield Option(score, Action(kind, who, to, targets))
        if who.skill == "spellbinder":
            yield from _blasts(run, rules, who, list(squares))
        if who.skill == "magi":
            yield from _bolts(run, rules, who, list(squares))


def _blasts(run: Match, rules: Rules, who: Fighter, squares: Sequence[Point]) -> Iterator[Option]:
    widest = max(blast.radius for blast in rules.spellbinder.blasts)
    others = [each for each in run.living() if each is not who]
    worth: dict[tuple[int, int], float] = {}
    for to in squares:
        caught = [each for each in others if legality.in_range(run, to, each.at, widest)]
        if any(each.side != who.side for each in caught):
            score = 0.0
            for each in caught:
                if (key := (each.hp, distance(to, each.at))) not in worth:
                    worth[key] = of_blast(rules, *key)
                score += worth[key] * (-1 if each.side == who.side else 1)
            yield Option(score, Action("spellbinder", who, to))


def direction_to(start: Point, end: Point) -> str | None:
    dx, dy, steps = end[0] - start[0], end[1] - start[1], distance(start, end)
    return (
        _DIRECTION[dx // steps, dy // steps] if steps and not (dx % steps or dy % steps) else None
    )


def _bolts(run: Match, rules: Rules, who: Fighter, squares: Sequence[Point]) -> Iterator[Option]:
    enemies = run.living(1 - who.side)
    for to in squares:
        near = (e for e in enemies if distance(to, e.at) <= rules.magi.length)
        for direction in filter(None, dict.fromkeys(direction_to(to, e.at) for e in near)):
            line = legality.line_from(run, rules, to, direction)
            if hit := [enemy for enemy in enemies if enemy.at in line]:
                score = sum(of_bolt(rules, enemy.hp) for enemy in hit)
                yield Option(score, Action("magi", who, to, direction=direction))


def _shortfall(run: Match, rules: Rules, who: Fighter, square: Point) -> int:
    """How many steps it would still be from striking anyone."""
    nearest = min(distance(square, enemy.at) for enemy in run.living(1 - who.side))
    return max(0, nearest - rules.weapons[who.weapon])


def walks(run: Match, rules: Rules, who: Fighter) -> list[Option]:
    """Those that close the distance best come first."""
    pace, now = rules.species[who.species].moves, _shortfall(run, rules, who, who.at)
    enemies, options = run.living(1 - who.side), []
    for to in list(legality.destinations(run, rules, who))[1:]:
        left = _shortfall(run, rules, who, to)
        crowd = sum(abs(to[0] - e.at[0]) + abs(to[1] - e.at[1]) for e in enemies)
        score = (
            0.1 * (now - left) / pace - 0.02 * -(-left // pace) + 0.003 * who.hp - 0.0005 * crowd
        )
        options.append(Option(score, Action("move", who, to)))
    return sorted(options, key=lambda option: -option.score)


def wall_around(run: Match, rules: Rules, who: Fighter, to: Point, ward: Fighter) -> list[Point]:
    """A Firewall that hugs a teammate, on the side of the enemy."""
    free, enemies = legality.empty(run, who, to), run.living(1 - who.side)
    center, wall = to if ward is who else ward.at, list[Point]()

    def use(square: Point) -> tuple[int, int, Point]:
        return distance(square, center), min(distance(square, e.at) for e in enemies), square

    edge = [square for square in BOARD.around(to) if square in free]
    while edge and len(wall) < rules.abilities.firewall_squares:
        wall.append(min(edge, key=use))
        edge = [
            s for laid in wall for s in legality.edge_to_edge(laid) if s in free and s not in wall
        ]
    return wall


def rising_square(run: Match, who: Fighter, to: Point) -> Point:
    """The free square next to the necromancer that is farthest from the enemy."""
    free, enemies = legality.empty(run, who, to), run.living(1 - who.side)
    return max(BOARD.around(to), key=lambda s: (s in free, min(distance(s, e.at) for e in enemies)))


def abilities(run: Match, rules: Rules, side: int, can_attack: bool) -> Iterator[Option]:
    for who in run.living(side):
        if not who.spent:
            for option in _ability(run, rules, who, can_attack):
                if not legality.why_not(run, rules, option.action):
                    yield option


def _is_threatened(run: Match, rules: Rules, who: Fighter) -> bool:
    return any(
        distance(who.at, e.at) <= rules.weapons[e.weapon] + rules.species[e.species].moves
        for e in run.living(1 - who.side)
    )


def _ability(run: Match, rules: Rules, who: Fighter, can_attack: bool) -> Iterator[Option]:
    kind, team = who.ability, run.living(who.side)
    mates, ward = [each for each in team if each is not who], min(team, key=lambda each: each.hp)
    needy = ward.hp <= FRAIL and _is_threatened(run, rules, ward)
    if kind == "necromancy":
        for fallen in (each for each in run.team(who.side) if not each.hp):
            worth = loss(99, rules.species[fallen.species].hp // 2) / 2
            yield Option(
                worth, Action(kind, who, who.at, [fallen], [rising_square(run, who, who.at)])
            )
    elif kind == "knell":
        yield Option(0.5 if who.hp <= FRAIL and not can_attack else -1, Action(kind, who, who.at))
    elif kind == "substitution":
        for other in (each for each in team if each is not ward):
            helps = needy and other.hp > 2 * FRAIL and not _is_threatened(run, rules, other)
            yield Option(5 if helps else -1, Action(kind, who, who.at, [ward, other]))
    elif kind == "firewall":
        wall = wall_around(run, rules, who, who.at, ward)
        yield Option(4 if needy else -1, Action(kind, who, who.at, squares=wall))
    elif kind == "toss":
        for mate in mates:
            to = min(legality.destinations(run, rules, who), key=lambda s: distance(s, mate.at))
            longer = rules.weapons[who.weapon] - rules.weapons[mate.weapon]
            is_golem = not rules.species[mate.species].gifted
            yield Option(longer if is_golem and longer > 0 else -1, Action(kind, who, to, [mate]))
    elif kind == "advance":
        for own in walks(run, rules, who)[:1]:
            for step in (step for mate in mates for step in walks(run, rules, mate)[:1]):
                action = Action(kind, who, own.action.to, [step.action.who], [step.action.to])
                yield Option(-1 if can_attack else own.score + step.score + 0.1, action)
