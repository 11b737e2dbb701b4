"""The hard bot's team and squares, chosen against the team that it faces."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from keeper.engine.grid import Point
from keeper.games.dive.bot import values
from keeper.games.dive.rules import mustering
from keeper.games.dive.rules.schema import TEAM_SIZE, Pick, Rules
from keeper.games.dive.rules.state import BOARD, Fighter, Match

_ABILITIES = ("necromancy", "firewall", "toss", "advance", "knell", "substitution")
"""The most useful first. Substitution goes to the Spellbinder, to land it among the enemy."""
_CAUGHT = 1.3
"""About how many enemies a blast or a bolt finds."""


def _punch(run: Match, rules: Rules, who: Fighter) -> float:
    """The worth of its best deed against the average enemy, more if it can reach farther."""
    enemies, moves = run.team(0), rules.species[who.species].moves

    def strike(kind: str) -> float:
        return fmean(values.of_strike(run, rules, who, enemy, kind) for enemy in enemies)

    reach = rules.weapons[who.weapon]
    deeds = [(strike("attack"), reach)]
    if who.skill == "brute":
        deeds.append((strike("brute"), reach))
    elif who.skill == "marksman":
        deeds.append((2 * strike("marksman"), reach - 1))
    elif who.skill == "spellbinder":
        deeds.append((_CAUGHT * fmean(values.of_blast(rules, e.hp, 1) for e in enemies), 1))
    elif who.skill == "magi":
        bolt = fmean(values.of_bolt(rules, enemy.hp) for enemy in enemies)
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
