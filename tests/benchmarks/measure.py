import os
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from statistics import median

TINY = bool(os.environ.get("KEEPER_BENCH_TINY"))
"""Run everything once and small, only to show that it runs. `make test` does this."""

FLOOR = """
import platformdirs, pydantic, rich.console, sqlalchemy
class One(pydantic.BaseModel):
    field: int
"""


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turn(works, times):
    """Medians of several jobs run alternately, so that a slow moment falls on all of them."""
    times = 1 if TINY else times
    return [median(of) for of in zip(*([*map(seconds, works)] for _ in range(times)), strict=True)]


def process(*command):
    return lambda: subprocess.run(command, check=True, timeout=600, stdout=subprocess.DEVNULL)


floor_process = process(sys.executable, "-c", FLOOR)
if TINY:
    floor_process = cache(floor_process)


def ratio(work, against=floor_process, times=7):
    work()  # to warm up
    if TINY:
        return 0
    return median(seconds(work) / seconds(against) for _ in range(times))


@contextmanager
def one_core():
    """Only Linux can be told. Elsewhere, work of under a second is on one core anyway."""
    if not hasattr(os, "sched_getaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


# A child starts with its parent's peak, so a small process of its own does the launching.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_megabytes(*command):
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command], timeout=600))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
