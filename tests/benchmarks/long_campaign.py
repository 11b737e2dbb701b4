import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.building import SIZES, campaigns
from tests.benchmarks.measure import TINY, floor_process, in_turn, process, ratio
from tests.support import Seat

KEEPER = Path(sys.executable).with_name("keeper")
LINES = {"A round": "round", "A note": "note The door is warm.", "`undo`": "undo"}
QUERIES = ("fights", "luck by=foe", "search wren tracks")


def measured():
    with TemporaryDirectory(dir=campaigns()[0].parent) as folder, ExitStack() as stack:
        os.environ["KEEPER_HOME"] = folder
        paths = [Path(shutil.copy(path, folder)) for path in campaigns()]
        sizes = [path.stat().st_size for path in paths]
        small, _, large = (stack.enter_context(Seat(path)) for path in paths)
        yield from _starting(small, large)
        yield from _lines(small, large, Path(folder))
        for query in QUERIES:
            taken = ratio(partial(large.shown, query))
            yield f"`{query}` at 100,000 commands", taken, 0.5, "x floor"
        for line in "at Cave 3", "recap", "places cave 3":
            taken = ratio(partial(large.shown, line))
            yield f"`{line}` at 100,000 commands", taken, 0.1, "x floor"
        yield "`fix`, 50 commands back, at 100,000 commands", _fixing(large), 1, "x floor"
        yield "File size, 10,000 to 100,000 commands", sizes[2] / sizes[1], 11, "x"
        yield "File size a command", sizes[2] / SIZES[2] / 1000, 3, "KB"
        yield "Peak memory at the prompt, at 100,000 commands", _memory(large.path), 120, "MB"


def exports():
    with TemporaryDirectory() as folder, ExitStack() as stack:
        middle, large = (stack.enter_context(Seat(path)) for path in campaigns()[1:])
        for kind in "markdown", "story", "html", "json":
            line = f'export {kind} "{folder}/out" overwrite'
            # Ten small exports take as long as one large, so both meet the same noise.
            growth = 10 * ratio(partial(large, line), partial(middle, *[line] * 10), times=5)
            yield f"`export {kind}`, 10,000 to 100,000 commands", growth, 11, "x"


def _fixing(seat):
    seat("end", "session start", "note A slip.", "fight orcs hp=9999 damage=-9")
    seat(*["round", "note On it goes."] * (2 if TINY else 25))
    slip = next(row["id"] for row in seat.rows("history 99") if row["line"] == "note A slip.")
    wordings = count()
    return ratio(lambda: seat.shown(f"fix {slip} note Mended {next(wordings)}."))


def _starting(small, large):
    status = [process(KEEPER, "-c", seat.path, "status") for seat in (small, large)]
    floor, helping, few, many = in_turn([floor_process, process(KEEPER, "--help"), *status], 21)
    yield "`keeper status`, whole process", max(few, many) / floor, 0.9, "x floor"
    yield "`keeper --help`, whole process", helping / floor, 0.15, "x floor"

    def opening(path):
        with Seat(path) as seat:
            seat.shown("recap")

    few, many = in_turn([partial(opening, seat.path) for seat in (small, large)], 31)
    yield "Opening, with the recap, 1,000 to 100,000 commands", many / few, 1.5, "x"


def _lines(small, large, folder):
    def at_the_prompt(seat, line):
        seat.shown(line)
        seat.campaign._runner.snapshot()

    for seat in small, large:
        seat("end" if seat.status["fight"] else "status", "visit", "fight orcs hp=9999 damage=-9")
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as bare:
        bare.executescript("PRAGMA synchronous = EXTRA; CREATE TABLE t (a)")
        commit = partial(bare.execute, "INSERT INTO t VALUES (1)")
        for work, line in LINES.items():
            jobs = [partial(at_the_prompt, seat, line) for seat in (small, large)]
            floor, disk, few, many = in_turn([floor_process, commit, *jobs], 21)
            yield f"{work}, less a bare commit", (max(few, many) - disk) / floor, 0.05, "x floor"
            yield f"{work}, 1,000 to 100,000 commands", many / few, 1.5, "x"


# A child starts with its parent's peak, so a small process of its own does the launching.
_AT_THE_PROMPT = """
import resource, sys, pexpect
child = pexpect.spawn(sys.argv[1], ["-c", sys.argv[2]], timeout=120)
child.send("".join(line + "\\r" for line in (*sys.argv[3:], "quit")))
child.expect("is saved")
child.wait()
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _memory(path):
    lines = [*LINES.values(), *QUERIES, "odds"]
    command = [sys.executable, "-c", _AT_THE_PROMPT, KEEPER, path, *lines]
    peak = int(subprocess.check_output(command, timeout=300, env={**os.environ, "TERM": "xterm"}))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
