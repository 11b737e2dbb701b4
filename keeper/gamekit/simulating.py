"""Plays many copies of a game in memory, on all cores when that is worth it."""

import os
import sys
import time
from collections.abc import Iterator, Sequence

from keeper.engine.trials import Outcome, Progress, Trial

_WORTH_A_POOL = 1.0
_BATCH = 0.2
"""Both in seconds."""


def played(
    trials: Sequence[Trial], games: int, seed: str, progress: Progress | None
) -> list[list[Outcome]]:
    """Each game has its own seed, so the results do not depend on how the work is shared."""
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
