import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from keeper import KeeperError
from tests.benchmarks.measure import TINY, floor_process, in_turn, process, ratio, seconds
from tests.benchmarks.modules import ROOMS_IN_48_PAGES
from tests.formats.modules import books
from tests.support import KEEPER, Seat, script


def measured():
    """The bot plays the first 1,000 moves of a PDF of 48 pages."""
    with TemporaryDirectory() as folder, Seat(Path(folder, "module.keeper")) as seat:
        (book := Path(folder, "book.pdf")).write_bytes(
            books.cellars(6 if TINY else ROOMS_IN_48_PAGES)[0]
        )
        seat(*script("ready-party.txt"), "set luck save")

        def opening():
            copy = shutil.copy(seat.path, Path(folder, "copy.keeper"))
            process(*KEEPER, "-c", copy, "module", "open", book)()

        yield "`module open`, a PDF of 48 pages, whole process", ratio(opening), 3, "x floor"
        seat(f'module open "{book}"')
        size, times = seat.path.stat().st_size, []
        with suppress(KeeperError):  # `hint` refuses once every area is seen
            for _ in range(2 if TINY else 1000):
                times.append(seconds(partial(seat.shown, seat("hint").data["command"])))
        (floor,) = in_turn([floor_process], 5)
        slow = quantiles(times, n=20)[-1] / floor
        yield "A move in a module, the slowest in twenty", slow, 0.1, "x floor"
        yield "A module, a command", (seat.path.stat().st_size - size) / len(times) / 1000, 2, "KB"
