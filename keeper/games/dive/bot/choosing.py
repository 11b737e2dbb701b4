"""Easy attacks at random, fair takes the best score, and hard also weighs the best reply."""

from collections.abc import Callable, Sequence

from keeper.games.dive.bot import combining, options
from keeper.games.dive.bot.options import Option
from keeper.games.dive.rules.board import distance
from keeper.games.dive.rules.schema import Rules
from keeper.games.dive.rules.state import Action, Match

LEVELS = ("fair", "easy", "hard")
_WALKS = 3
_WEIGHED = 24
_SQUARES_EACH = 5
_NEARLY = 0.5
_FEAR = 0.7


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
    offered += combining.rescored(run, rules, list(gifts))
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
    kind, after = option.action.kind, combining.after(run, option.action)
    struck = [e for e in option.action.targets if e.side != run.side and kind != "substitution"]
    # Two d20s differ by a target's HP or more about this often.
    survives = {
        e.species: 1 - max(0, 21 - e.hp / (2 if kind == "brute" else 1)) ** 2 / 880 for e in struck
    }
    replies = options.attacks(after, rules, 1 - run.side)
    return max((o.score * survives.get(o.action.who.species, 1) for o in replies), default=0)
