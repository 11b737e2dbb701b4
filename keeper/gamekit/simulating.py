"""Plays many copies of a game in memory, on all cores when that is worth it."""

import os
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from keeper.engine.commands import Reply
from keeper.engine.english import capitalized, percent
from keeper.engine.params import Number, Param
from keeper.engine.play import Play
from keeper.engine.trials import Outcome, Progress, Trial, interval
from keeper.engine.view import Block, Table
from keeper.store.logbook import Row

_WORTH_A_POOL = 1.0
_BATCH = 0.2
"""Both in seconds."""


_MOST_GAMES = 1_000_000

Games = Annotated[int | None, Number(1, _MOST_GAMES)]
Seed = Annotated[str | None, Param(usage="N")]


def report(play: Play[Any, Any], trials: Sequence[Trial], games: int, seed: str | None) -> Reply:
    """Make the reply of `simulate`, whose games are played once the campaign file is let go."""
    stream = f"simulate {seed or play.seed}"

    def play_them(progress: Progress | None) -> Reply:
        outcomes = played(trials, games, stream, progress)
        rows = [{"name": t.label} | summed(of) for t, of in zip(trials, outcomes, strict=True)]
        total = summed([outcome for of in outcomes for outcome in of])
        return Reply(total | {"rows": rows}, _view(rows, outcomes[0][0].figures))

    return Reply(later=play_them)


def played(
    trials: Sequence[Trial], games: int, seed: str, progress: Progress | None
) -> list[list[Outcome]]:
    """Play each game with its own seed, so that it does not matter how the work is shared."""
    jobs = [(trial, f"{seed}:{number}") for trial in trials for number in range(games)]
    outcomes: list[Outcome] = []
    for batch in _batches(jobs, at_terminal=progress is not None):
        outcomes += batch
        if progress:
            progress(len(outcomes), len(jobs))
    return [outcomes[start : start + games] for start in range(0, len(jobs), games)]


def _play_all(jobs: Sequence[tuple[Trial, str]]) -> list[Outcome]:
    return [trial.play(seed) for trial, seed in jobs]


def _batches(jobs: list[tuple[Trial, str]], at_terminal: bool) -> Iterator[list[Outcome]]:
    began, done = time.monotonic(), 0
    while done < len(jobs) and time.monotonic() - began < _BATCH:
        yield _play_all(jobs[done : (done := done + 1)])
    each = (time.monotonic() - began) / done
    size = max(1, int(_BATCH / each)) if each else 1
    batches = [jobs[start : start + size] for start in range(done, len(jobs), size)]
    # Without fork, a worker imports the main script again, which a player's own may not survive.
    can_fork = sys.platform == "linux"
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    if cores < 2 or each * (len(jobs) - done) < _WORTH_A_POOL or not (can_fork or at_terminal):
        yield from map(_play_all, batches)
        return
    from multiprocessing import get_context

    with get_context("fork" if can_fork else "spawn").Pool(cores, _leave_ctrl_c_alone) as pool:
        yield from pool.imap(_play_all, batches)


def _leave_ctrl_c_alone() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)


def summed(outcomes: Sequence[Outcome]) -> Row:
    games, results = len(outcomes), [outcome.result for outcome in outcomes]
    wins = results.count("won")
    counts = {"games": games, "wins": wins, "draws": results.count("draw")}
    means = {key: sum(o.figures[key] for o in outcomes) / games for key in outcomes[0].figures}
    rate = {"win": wins / games, "interval": list(interval(wins, games))}
    return counts | {"unfinished": results.count(None)} | rate | means


def _view(rows: list[Row], figures: Mapping[str, float]) -> list[Block]:
    counted = [key for key in ("draws", "unfinished") if any(row[key] for row in rows)]
    headers = ["", "Games", "Won", "95% interval", *counted, *figures]
    cells = [
        (
            *(row["name"], row["games"], percent(row["win"])),
            "{:.1%} to {:.1%}".format(*row["interval"]),
            *(row[key] for key in counted),
            *(
                percent(row[k]) if isinstance(v, bool) else f"{row[k]:,.1f}"
                for k, v in figures.items()
            ),
        )
        for row in rows
    ]
    return [Table([capitalized(title.replace("_", " ")) for title in headers], cells)]
