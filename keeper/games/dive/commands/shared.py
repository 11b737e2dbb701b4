"""Reading characters out of a line, writing a turn as one, and letting the bot answer."""

from collections.abc import Sequence

from keeper.engine.args import Args
from keeper.engine.errors import KeeperError
from keeper.engine.grid import is_square, name_of
from keeper.engine.names import match
from keeper.engine.runs import under_way
from keeper.games.dive.bot import choosing
from keeper.games.dive.rules import board, legality, turns
from keeper.games.dive.rules.state import BOARD, SIDES, Action, Dive, Fighter, Match

_VERBS = {"spellbinder": "spellbind", "substitution": "swap", "necromancy": "raise"}


def in_phase(play: Dive, phase: str) -> Match:
    run = under_way(play.state.run)
    if run.phase != phase:
        due = {"draft": "to pick a character", "deploy": "to deploy", "play": "to move"}[run.phase]
        raise KeeperError(f"It is {SIDES[run.side]}'s turn {due}. See: moves")
    return run


def among(fighters: Sequence[Fighter], word: str, what: str) -> Fighter:
    """By species, or by square."""
    named = {name_of(each.at) if is_square(word) else each.species: each for each in fighters}
    return named[match(word, named, what)]


def words_of(args: Args, least: int, most: int, example: str) -> list[str]:
    if not least <= len(args.words) <= most:
        raise KeeperError(f"Type it like this: {example}")
    return args.words


def holder(run: Match, gift: str) -> Fighter:
    for each in run.living(run.side):
        if gift in (each.skill, each.ability):
            return each
    raise KeeperError(f"No living {SIDES[run.side]} character has {gift}.")


def play_turn(play: Dive, run: Match, args: Args, action: Action) -> None:
    """After the shortest walk that allows it, unless from= gives the square."""
    who, start = action.who, args.get("from")
    squares = [BOARD.square(start)] if start else list(board.destinations(run, play.rules, who))
    tries = [action._replace(to=square) for square in squares]
    legal = (each for each in tries if not legality.why_not(run, play.rules, each))
    take(play, run, next(legal, tries[0]))


def take(play: Dive, run: Match, action: Action | None) -> None:
    turns.take(play, run, action)
    answer(play, run)


def answer(play: Dive, run: Match) -> None:
    if run.bot and run.side and run.phase == "play" and not run.outcome:
        think = choosing.hard if run.bot == "hard" else choosing.fair
        easy = run.bot == "easy"
        turns.take(
            play, run, choosing.easy(run, play.rules, play.pick) if easy else think(run, play.rules)
        )


def written(action: Action) -> str:
    kind, who, to, targets, squares, direction = action
    words = [_VERBS.get(kind, kind), *([who.species] if kind in ("move", "attack") else [])]
    if kind in ("move", "advance"):
        words.append(name_of(to))
    words += [
        *(each.species for each in targets),
        *map(name_of, squares),
        *filter(None, [direction]),
    ]
    stays = kind in ("move", "advance") or to == who.at
    return " ".join(words + ([f"from={name_of(to)}"] if not stays else []))


def own_names(play: Dive) -> list[str]:
    run = play.state.run
    return [each.species for each in run.team(run.side)] if run else []


def all_names(play: Dive) -> list[str]:
    run = play.state.run
    return list(dict.fromkeys(each.species for each in run.living())) if run else []
