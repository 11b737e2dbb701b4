from pathlib import Path
from tempfile import TemporaryDirectory

from keeper.formats.modules.reading import read_module
from tests.benchmarks.measure import TINY, ratio
from tests.formats.modules import books
from tests.formats.modules.support import MONSTERS

ROOMS_IN_48_PAGES = 480


def measured():
    with TemporaryDirectory() as folder:

        def typeset(rooms):
            path = Path(folder, f"{rooms}.pdf")
            path.write_bytes(books.cellars(6 if TINY else rooms)[0])
            return path

        def in_process(path):
            return lambda: read_module(path, MONSTERS)

        short, long = typeset(ROOMS_IN_48_PAGES), typeset(ROOMS_IN_48_PAGES * 10)
        growth = ratio(in_process(long), in_process(short), times=3)
        yield "Reading a PDF module, 48 to 480 pages", growth, 11, "x"
