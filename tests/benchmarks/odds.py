from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import typical
from tests.games.keep.by_icepool import against_a_big_monster
from tests.support import PARTY, Seat


def measured(floor):
    with TemporaryDirectory() as folder, Seat(Path(folder, "odds.keeper")) as seat:

        def odds(foes):
            assert seat(f"odds {foes}").data["exact"]
            return typical(lambda: seat.shown(f"odds {foes}"), 7)

        seat(PARTY[0], PARTY[2])
        theirs = typical(lambda: against_a_big_monster(6, 6, 2, 2, 2), 3)
        yield "`odds troll hp=6`, two characters", odds("troll hp=6") / theirs, 0.01, "x icepool"
        seat(PARTY[1], PARTY[3])
        yield "`odds troll hp=6`, four characters", odds("troll hp=6") / floor, 0.15, "x floor"
        seat("add Osric fighter", "add Tuck cleric")
        for foes in "goblins", "troll hp=6":
            yield f"`odds {foes}`, six characters", odds(foes) / floor, 1, "x floor"
