"""Before the first turn: the draft, the roll for the lead, and deployment."""

from collections.abc import Callable, Sequence

from keeper.engine import runs
from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.grid import Point, name_of
from keeper.games.dive.rules import facts
from keeper.games.dive.rules.fighting import D20
from keeper.games.dive.rules.schema import FILES, TEAM_SIZE, Pick, Rules
from keeper.games.dive.rules.state import BOARD, SIDES, Dive, Fighter, Match

BOTS_OWN = "its own draft"
"""The name of the team that the hard bot picks."""


def start(play: Dive, setup: dict[str, str]) -> None:
    rules, names = play.rules, [setup["team"], setup["foe"]]
    if names[1] == "any" and setup["bot"] == "hard" and rules.match.hard_bot_drafts:
        names[1] = BOTS_OWN
    elif names[1] == "any":
        names[1] = play.pick([name for name in rules.teams if name != names[0]] or names[:1])
    run = Match(setup=setup, names=names, bot=None if setup["bot"] == "none" else setup["bot"])
    runs.begin(play, run)
    for side, name in enumerate(names):
        if name in rules.teams:
            for pick in rules.team(name):
                enlist(rules, run, side, pick)
        if name == "random":
            fill_at_random(play, run, side)


def enlist(rules: Rules, run: Match, side: int, pick: Pick) -> None:
    if why := rules.why_not(pick, [each.pick for each in run.team(side)]):
        raise KeeperError(why)
    run.fighters.append(Fighter(side=side, hp=rules.species[pick.species].hp, **pick._asdict()))


def drafted(rules: Rules, run: Match, side: int, choose: Callable[[Sequence[str]], str]) -> Pick:
    species, weapons, *gifts = rules.open_to([each.pick for each in run.team(side)])
    name = choose(species)
    return Pick(name, choose(weapons), *map(choose, gifts if rules.species[name].gifted else ()))


def fill_at_random(play: Dive, run: Match, side: int) -> None:
    while len(run.team(side)) < TEAM_SIZE:
        enlist(play.rules, run, side, drafted(play.rules, run, side, play.pick))


def home_rank(side: int) -> int:
    return (BOARD.size - 1) * side


def usual_squares(rules: Rules, side: int) -> list[Point]:
    return [(FILES.index(file), home_rank(side)) for file in rules.match.usual_files]


def deploy(play: Dive, run: Match, squares: Sequence[Point]) -> None:
    rank = home_rank(run.side)
    if len(set(squares)) != len(squares) or [y for _, y in squares] != [rank] * TEAM_SIZE:
        raise KeeperError(
            f"Give {TEAM_SIZE} different squares on rank {rank + 1}, in roster order."
        )
    for each, square in zip(run.team(run.side), squares, strict=True):
        each.at = square
    where = listed(f"{each.species} {name_of(each.at)}" for each in run.team(run.side))
    play.record(facts.Deploy(), f"{SIDES[run.side]} deploys: {where}.", ref=run.number)
    run.side = 1 - run.side
    run.phase = "play" if run.side == run.first else "deploy"


def roll_for_the_lead(play: Dive, run: Match) -> None:
    faces = [0, 0]
    while faces[0] == faces[1]:
        faces = [play.roll(D20, "the lead", side) for side in SIDES]
    run.phase, run.first = "deploy", int(faces[1] > faces[0])
    run.side = run.first
    text = f"White rolls {faces[0]} and Black {faces[1]}, so {SIDES[run.first]} goes first."
    play.record(facts.Lead(), text, ref=run.number)
