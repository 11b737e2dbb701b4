"""The bots of the games that are played in runs, on one core."""

from functools import partial

from keeper import games
from keeper.engine.content import default_rules
from keeper.engine.play import Play
from keeper.gamekit.run_game import Setup
from tests.benchmarks.measure import TINY, ratio, seconds

GAMES = 1 if TINY else 20
LEAST_A_SECOND = {"crawler": 5}


def measured():
    for game in map(games.named, games.NAMES[1:]):
        rules = game.rules_type.checked(default_rules(game.name))
        play = Play(game.begin(rules), rules, 1)
        (trial,) = game.trials(play, Setup([], False, {}))
        taken = sum(seconds(partial(trial.play, str(seed))) for seed in range(GAMES))
        least = LEAST_A_SECOND.get(game.name, 2)
        yield f"`simulate` in {game.name}", GAMES / taken, least, "games a second", "at least"
        game.act(play, "start")
        moves = []
        while not (run := play.state.run).outcome:
            choosing = partial(game.choose, run.model_copy(deep=True), rules)
            moves.append((seconds(choosing), choosing))
            game.act(play, choosing().command)
        slowest = max(moves, key=lambda move: move[0])[1]
        yield f"The bot's slowest move in a game of {game.name}", ratio(slowest), 0.5, "x floor"
