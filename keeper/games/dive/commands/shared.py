"""Reading characters out of a line, writing a turn as one, and letting the bot answer."""

from collections.abc import Sequence

from keeper.engine.errors import KeeperError
from keeper.engine.grid import Point, is_square, name_of
from keeper.engine.moves import Move
from keeper.engine.names import match
from keeper.engine.params import OneWord
from keeper.engine.runs import under_way
from keeper.games.dive.bot import choosing
from keeper.games.dive.rules import facts, legality, mustering, turns
from keeper.games.dive.rules.schema import TEAM_SIZE
from keeper.games.dive.rules.state import BOARD, SIDES, Action, Dive, Fighter, Match

_VERBS = {"spellbinder": "spellbind", "substitution": "swap", "necromancy": "raise"}


SQUARE = OneWord("choice", (), lambda _, word: BOARD.square(word), usage="SQUARE")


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


def holder(run: Match, gift: str) -> Fighter:
    for each in run.ready(run.side):
        if gift in (each.skill, each.ability):
            return each
    if run.acting:
        raise KeeperError(legality.still_to_attack(run))
    raise KeeperError(f"No living {SIDES[run.side]} character has {gift}.")


def play_turn(play: Dive, run: Match, start: Point | None, action: Action) -> None:
    """Play an action after the shortest walk that allows it, unless from= gives the square."""
    squares = [start] if start else list(legality.destinations(run, play.rules, action.who))
    tries = [action._replace(to=square) for square in squares]
    legal = (each for each in tries if not legality.why_not(run, play.rules, each))
    take(play, run, next(legal, tries[0]))


def take(play: Dive, run: Match, action: Action | None) -> None:
    turns.take(play, run, action)
    answer(play, run)


def go_on(play: Dive, run: Match) -> None:
    """Draft, deploy and play as far as possible without a choice from a player."""
    rules = play.rules
    if run.phase == "draft":
        if run.names[1] == mustering.BOTS_OWN and len(run.team(0)) == TEAM_SIZE:
            for pick in choosing.team_against(run, rules):
                mustering.enlist(rules, run, 1, pick)
            play.record(facts.Draft(), "Black drafts a team to face yours.", ref=run.number)
        if short := [side for side in (0, 1) if len(run.team(side)) < TEAM_SIZE]:
            run.side = short[0]
            return
        mustering.roll_for_the_lead(play, run)
    while run.phase == "deploy" and (run.setup["deploy"] == "usual" or (run.side and run.bot)):
        if run.side and run.bot == "hard" and rules.match.hard_bot_drafts:
            mustering.deploy(play, run, choosing.squares_against(run, rules))
        else:
            mustering.deploy(play, run, mustering.usual_squares(rules, run.side))
    answer(play, run)


def answer(play: Dive, run: Match) -> None:
    while run.bot and run.side and run.phase == "play" and not run.outcome:
        think = choosing.hard if run.bot == "hard" else choosing.fair
        easy = run.bot == "easy"
        turns.take(
            play, run, choosing.easy(run, play.rules, play.pick) if easy else think(run, play.rules)
        )


def _word_for(target: Fighter, action: Action) -> str:
    """Substitution can take either side's elf, so there an enemy goes by its square."""
    is_enemy = target.side != action.who.side
    return name_of(target.at) if is_enemy and action.kind == "substitution" else target.species


def written(action: Action) -> str:
    kind, who, to, targets, squares, direction = action
    words = [_VERBS.get(kind, kind), *([who.species] if kind in ("move", "attack") else [])]
    if kind in ("move", "advance"):
        words.append(name_of(to))
    words += [
        *(_word_for(each, action) for each in targets),
        *map(name_of, squares),
        *filter(None, [direction]),
    ]
    stays = kind in ("move", "advance") or to == who.at
    return " ".join(words + ([f"from={name_of(to)}"] if not stays else []))


def as_move(action: Action, about: str) -> Move:
    """Make a move from the square of whoever acts to that of the first target, or where it goes."""
    end = action.targets[0].at if action.targets and action.targets[0].hp else action.to
    return Move(action.kind, written(action), about, start=action.who.at, end=end, subject=action)


def own_names(play: Dive) -> list[str]:
    run = play.state.run
    return [each.species for each in run.team(run.side)] if run else []


def all_names(play: Dive) -> list[str]:
    run = play.state.run
    return list(dict.fromkeys(each.species for each in run.living())) if run else []
