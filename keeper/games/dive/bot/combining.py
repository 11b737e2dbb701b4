"""What an ability is worth when an attack can follow it, or when it can move an enemy."""

from collections.abc import Iterator

from keeper.games.dive.bot import options
from keeper.games.dive.bot.options import Option
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import Action, Match, Wall

_KEPT_IN_HAND = 1.5
"""An ability is not spent for less than this, since it may be worth more later."""
_SWAPS_OFFERED = 3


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
