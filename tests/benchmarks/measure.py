import subprocess
import sys
import time
from statistics import median

FLOOR = """
import platformdirs, pydantic, rich.console, sqlalchemy
class One(pydantic.BaseModel):
    field: int
"""


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def typical(work, times=15):
    """The median, after one run to warm up."""
    work()
    return median(seconds(work) for _ in range(times))


def in_turn(works, times):
    """Medians of several jobs run alternately, so that a slow moment falls on all of them."""
    return [median(of) for of in zip(*([*map(seconds, works)] for _ in range(times)), strict=True)]


def process(*command):
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


floor_process = process(sys.executable, "-c", FLOOR)


def floor():
    return typical(floor_process)
