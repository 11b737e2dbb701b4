"""The bot's choices. Easy attacks at random, fair takes the best score, and hard looks ahead."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from keeper.engine.grid import Point
from keeper.games.dive.bot import options
from keeper.games.dive.bot.options import Option
from keeper.games.dive.rules import mustering
from keeper.games.dive.rules.legality import distance
from keeper.games.dive.rules.schema import TEAM_SIZE, Pick, Rules
from keeper.games.dive.rules.state import BOARD, Action, Fighter, Match, Wall

LEVELS = ("fair", "easy", "hard")
_WALKS = 3
_WEIGHED = 24
_SQUARES_EACH = 5
_NEARLY = 0.5
_FEAR = 0.7
_KEPT_IN_HAND = 1.5
"""An ability is not spent for less than this, since it may be worth more later."""
_SWAPS_OFFERED = 3
_ABILITIES = ("necromancy", "firewall", "toss", "advance", "knell", "substitution")
"""The most useful first. Substitution goes to the Spellbinder, to land it among the enemy."""
_CAUGHT = 1.3
"""About how many enemies a blast or a bolt finds."""


def _safety(run: Match, option: Option) -> int:
    enemies = run.living(1 - option.action.who.side)
    return sum(distance(option.action.to, enemy.at) for enemy in enemies)


def sensible(run: Match, rules: Rules, wary: bool = False) -> list[Option]:
    """The best first. Each deed is offered from the nearest square, or if wary, the safest few."""
    found = list(options.attacks(run, rules, run.side))
    found.sort(key=lambda option: (-round(option.score, 6), -_safety(run, option) if wary else 0))
    deeds: dict[object, list[Option]] = {}
    for option in found:
        kind, who, _, targets, _, direction = option.action
        deed = kind, who.species, direction, *(target.species for target in targets)
        deeds.setdefault(deed, []).append(option)
    offered = [option for same in deeds.values() for option in same[: _SQUARES_EACH if wary else 1]]
    if run.acting:
        return offered
    gifts = options.abilities(run, rules, run.side, can_attack=any(o.score > 1 for o in found))
    offered += rescored(run, rules, list(gifts))
    offered += [o for who in run.living(run.side) for o in options.walks(run, rules, who)[:_WALKS]]
    return sorted(offered, key=lambda option: -option.score)


def fair(run: Match, rules: Rules) -> Action | None:
    best = next(iter(sensible(run, rules)), None)
    return None if best is None or (run.acting and best.score < 0) else best.action


def easy(run: Match, rules: Rules, pick: Callable[[Sequence[Option]], Option]) -> Action | None:
    found = list(options.attacks(run, rules, run.side))
    found = found or [o for who in run.living(run.side) for o in options.walks(run, rules, who)[:1]]
    return pick(found).action if found else None


def hard(run: Match, rules: Rules) -> Action | None:
    if run.acting:
        return fair(run, rules)  # there is no square left to choose
    # The opponent nearly always has some reply, so a bot that fears it in full only loses time.
    found = sensible(run, rules, wary=True)
    weighed = [o for o in found[:_WEIGHED] if o.score >= _NEARLY * found[0].score] or found[:1]
    best = max(weighed, key=lambda o: o.score - _FEAR * _reply(run, rules, o), default=None)
    return best and best.action


def _reply(run: Match, rules: Rules, option: Option) -> float:
    """The opponent's best attack afterward, allowing for the chance that its attacker is dead."""
    kind, then = option.action.kind, after(run, option.action)
    struck = [e for e in option.action.targets if e.side != run.side and kind != "substitution"]
    # Two d20s differ by a target's HP or more about this often.
    survives = {
        e.species: 1 - max(0, 21 - e.hp / (2 if kind == "brute" else 1)) ** 2 / 880 for e in struck
    }
    replies = options.attacks(then, rules, 1 - run.side)
    return max((o.score * survives.get(o.action.who.species, 1) for o in replies), default=0)


def after(run: Match, action: Action) -> Match:
    """A copy with everyone where the action leaves them. Nothing is rolled."""
    kind, who, to, targets, squares, _ = action
    places = {id(who): to}
    if kind == "advance":
        places[id(targets[0])] = squares[0]
    elif kind == "substitution":
        first, second = (places.get(id(each), each.at) for each in targets)
        places |= {id(targets[0]): second, id(targets[1]): first}
    fighters = [
        each.model_copy(update={"at": places[id(each)]}) if id(each) in places else each
        for each in run.fighters
    ]
    walls = list(run.walls)
    if kind == "firewall":
        walls.append(Wall(side=run.side, squares=list(squares), turns=1))
    return run.model_copy(update={"fighters": fighters, "walls": walls})


def _follow_up(run: Match, rules: Rules, action: Action) -> float:
    """The best attack that its user would have afterward."""
    if not rules.abilities.then_attack or action.kind == "advance":
        return 0
    then = after(run, action)
    then.acting = action.who.species
    if action.kind == "toss":
        then.ready(run.side)[0].weapon = action.targets[0].weapon
    return max([0, *(option.score for option in options.attacks(then, rules, run.side))])


def _raids(run: Match, rules: Rules) -> Iterator[Option]:
    """Substitutions that put their user in an enemy's place, or bring an enemy to a teammate's."""
    for who in run.living(run.side):
        if who.ability == "substitution" and not who.spent:
            for own in run.living(run.side):
                for enemy in run.living(1 - run.side):
                    action = Action("substitution", who, who.at, [own, enemy])
                    yield Option(_follow_up(run, rules, action) - _KEPT_IN_HAND, action)


def rescored(run: Match, rules: Rules, gifts: list[Option]) -> list[Option]:
    found = [Option(score + _follow_up(run, rules, action), action) for score, action in gifts]
    if rules.abilities.swap_enemies:
        found += sorted(_raids(run, rules), key=lambda option: -option.score)[:_SWAPS_OFFERED]
    return found


def _punch(run: Match, rules: Rules, who: Fighter) -> float:
    """The worth of its best deed against the average enemy, more if it can reach farther."""
    enemies, moves = run.team(0), rules.species[who.species].moves

    def strike(kind: str) -> float:
        return fmean(options.of_strike(run, rules, who, enemy, kind) for enemy in enemies)

    reach = rules.weapons[who.weapon]
    deeds = [(strike("attack"), reach)]
    if who.skill == "brute":
        deeds.append((strike("brute"), reach))
    elif who.skill == "marksman":
        deeds.append((2 * strike("marksman"), reach - 1))
    elif who.skill == "spellbinder":
        deeds.append((_CAUGHT * fmean(options.of_blast(rules, e.hp, 1) for e in enemies), 1))
    elif who.skill == "magi":
        bolt = fmean(options.of_bolt(rules, enemy.hp) for enemy in enemies)
        deeds.append((_CAUGHT * bolt, rules.magi.length))
    return max(worth * (BOARD.size + moves + far) for worth, far in deeds)


def _candidates(rules: Rules, team: Sequence[Pick]) -> Iterator[Pick]:
    """The shortest weapon comes first, and so goes to whoever has no use for a longer."""
    species, weapons, skills, abilities = rules.open_to(team)
    for name in species:
        for weapon in sorted(weapons, key=lambda each: rules.weapons[each]):
            if not rules.species[name].gifted:
                yield Pick(name, weapon)
                continue
            for skill in skills:
                liked = ("substitution", *_ABILITIES) if skill == "spellbinder" else _ABILITIES
                yield Pick(name, weapon, skill, next(each for each in liked if each in abilities))


def team_against(run: Match, rules: Rules) -> list[Pick]:
    def worth(pick: Pick) -> float:
        who = Fighter(side=1, hp=rules.species[pick.species].hp, **pick._asdict())
        return _punch(run, rules, who) * who.hp

    team: list[Pick] = []
    while len(team) < TEAM_SIZE:
        team.append(max(_candidates(rules, team), key=worth))
    return team


def squares_against(run: Match, rules: Rules) -> list[Point]:
    """Across from the enemy, the hardest hitter nearest, and apart if one blast could catch two."""
    enemies, team = run.team(0), run.team(1)
    seen = [each.at for each in enemies if BOARD.holds(each.at)]
    middle = fmean(file for file, _ in seen or mustering.usual_squares(rules, 0))
    has_blast = any(each.skill == "spellbinder" for each in enemies)
    files = sorted(range(0, BOARD.size, 2 if has_blast else 1), key=lambda x: abs(x - middle))
    order = [who.species for who in sorted(team, key=lambda who: -_punch(run, rules, who))]
    return [(files[order.index(who.species)], mustering.home_rank(1)) for who in team]
