import shutil
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import TINY, process, ratio
from tests.support import KEEPER, Seat

LINE = (
    "{name}: AC 5 [14], HD {dice}+1* (13hp), Att 2 × claw (1d3 + paralysis), 1 × bite (1d6), "
    "THAC0 17 [+2], MV 90' (30'), SV D12 W13 P14 B15 S16 (2), ML 9, AL Chaotic, XP 25\n"
)


def write_list(path, monsters):
    names = islice(product(ascii_lowercase, repeat=4), monsters)
    lines = (
        LINE.format(name=f"Fen {''.join(name)} beast", dice=at % 12 + 1)
        for at, name in enumerate(names)
    )
    path.write_text("".join(lines), encoding="utf-8")


def measured():
    with TemporaryDirectory() as folder:
        fresh, used = Path(folder, "fresh.keeper"), Path(folder, "used.keeper")
        Seat(fresh).campaign.close()

        def importing(monsters):
            write_list(path := Path(folder, f"{monsters}.txt"), 20 if TINY else monsters)
            run = process(*KEEPER, "-c", used, "import", "monsters", path)
            return lambda: (shutil.copy(fresh, used), run())

        def in_process(monsters):
            write_list(path := Path(folder, f"{monsters}.txt"), size := 20 if TINY else monsters)

            def run():
                with Seat(shutil.copy(fresh, used)) as seat:
                    assert len(seat.rows(f'import monsters "{path}"')) == size

            return run

        work = "`import monsters`, 2,000 stat blocks, whole process"
        yield work, ratio(importing(2000)), 3, "x floor"
        growth = ratio(in_process(20_000), in_process(2000), times=3)
        yield "`import monsters`, 2,000 to 20,000 stat blocks", growth, 12, "x"
