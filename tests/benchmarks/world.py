import os
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from keeper.store import database
from tests.benchmarks.measure import TINY, floor_process, in_turn, peak_megabytes, ratio, seconds
from tests.support import KEEPER, Seat, script


def measured():
    with TemporaryDirectory() as folder, Seat(Path(folder, "world.keeper")) as seat:
        seat(*script("ready-party.txt"), "set luck save")
        games = 1 if TINY else 200
        taken = seconds(
            partial(seat, f"simulate world games={games} bot={'timid' if TINY else 'careful'}")
        )
        yield "200 careful campaigns", taken / 60 * os.cpu_count() / 2, 5, "minutes on two cores"
        yield "`world new`", ratio(partial(seat.shown, "world new", "undo")), 1, "x floor"
        seat("rules set world.strength 999", "world new")
        (floor,) = in_turn([floor_process], 5)
        early = _timed(seat)
        while seat.status["world"]["day"] < (0 if TINY else 300):
            seat(seat("hint").data["command"])
        late = _timed(seat)
        for what in early:
            slow = max(quantiles(each[what], n=20)[-1] for each in (early, late))
            yield f"{what} in a world, the slowest in twenty", slow / floor, 0.1, "x floor"
        growth = sum(map(sum, late.values())) / sum(map(sum, early.values()))
        yield "All three, from day 1 to day 300", growth, 1.5, "x"


def _timed(seat):
    times = {"A move": [], "`moves`": [], "`hint`": []}
    for _ in range(2 if TINY else 150):
        times["`moves`"].append(seconds(partial(seat.shown, "moves")))
        times["`hint`"].append(seconds(partial(seat.shown, "hint")))
        times["A move"].append(seconds(partial(seat.shown, seat("hint").data["command"])))
    return times


def saved():
    """The bot plays one world after another."""
    commands = 5 if TINY else 6000
    with TemporaryDirectory() as folder, patch.object(database, "DURABLE", ()):
        with Seat(Path(folder, "worlds.keeper")) as seat:
            seat(*script("ready-party.txt"), "set luck save", "world new")
            while seat.rows("history 1")[0]["id"] < commands:
                is_over = seat.status["world"]["outcome"] and not seat.status["fight"]
                seat("world new" if is_over else seat("hint").data["command"])
            seat(f'export json "{folder}/worlds.json"')
        yield "A world, a command", seat.path.stat().st_size / commands / 1000, 2, "KB"
        peak = peak_megabytes(*KEEPER, "restore", f"{folder}/worlds.json", f"{folder}/again.keeper")
        yield "Peak memory of `restore` from JSON, at 6,000 commands in worlds", peak, 200, "MB"
