"""Plays campaigns of 1,000, 10,000 and 100,000 commands, once, and keeps them in .bench/."""

import hashlib
import shutil
import sys
from itertools import count
from pathlib import Path
from unittest.mock import patch

from keeper.store import database
from tests.benchmarks.measure import TINY
from tests.support import PARTY, ROOT, Seat

SIZES = (10, 50, 150) if TINY else (1_000, 10_000, 100_000)
_FOES = ("goblins", "orcs", "2 wolves", "ogre hp=4", "skeletons", "bugbear and kobolds")


def campaigns():
    shaping = [*ROOT.glob("migrations/versions/*.py"), *ROOT.glob("tables/keep/*.toml")]
    shaping.append(ROOT / "keeper/store/changes.py")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(shaping))).hexdigest()
    folder = (Path.cwd() if TINY else ROOT) / ".bench" / digest[:12]
    paths = [folder / f"{size}.keeper" for size in SIZES]
    if not paths[-1].exists():
        print("Playing 100,000 commands first. That takes some minutes.", file=sys.stderr)
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.mkdir(parents=True)
        _play(folder / "growing", dict(zip(SIZES, paths, strict=True)))
    return paths


def _play(path, copies):
    # Waiting for the disk 100,000 times, and for 1,000 backups, would measure nothing.
    with patch.object(database, "DURABLE", ["PRAGMA synchronous = OFF"]), Seat(path) as seat:
        seat.campaign._runner.back_up = list
        for played, line in enumerate(_lines(seat), 1):
            seat(line)
            if played in copies:
                shutil.copy(path, copies[played])
            if played == SIZES[-1]:
                break
    path.unlink()


def _lines(seat):
    """Evenings of about 100 commands, each with a dozen fights, a new person and a new room."""
    yield from (*PARTY, "set luck save")
    for evening in count(1):
        yield from (f"session start Evening {evening}", f"mission start Errand {evening}")
        yield f"npc add Stranger {evening}: met on the road, and owed money"
        yield from [f"dungeon Hole {evening} rooms=2", "explore"] * (evening % 2)
        for fight in range(14):
            yield from ("visit", f"at Cave {fight}", f"fight {_FOES[(evening + fight) % 6]}")
            while seat.status["fight"]:
                yield "round"
            yield f"note The torch gutters in cave {fight}, and Wren finds tracks going north."
        yield from ("edit party luck=6", "mission success", "session end")
