from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import TINY, one_core, ratio
from tests.games.keep.by_icepool import against_a_big_monster
from tests.support import PARTY, Seat


def measured():
    with TemporaryDirectory() as folder, Seat(Path(folder, "odds.keeper")) as seat:

        def odds(foes):
            assert seat(f"odds {foes}").data["exact"]
            return partial(seat.shown, f"odds {foes}")

        seat(PARTY[0], PARTY[2])
        two = ratio(odds("troll hp=6"), partial(against_a_big_monster, 6, 6, 2, 2, 2), times=3)
        yield "`odds troll hp=6`, two characters", two, 0.01, "x icepool"
        seat(PARTY[1], PARTY[3])
        yield "`odds troll hp=6`, four characters", ratio(odds("troll hp=6")), 0.15, "x floor"
        seat("add Osric fighter", "add Tuck cleric")
        for foes in "goblins", "troll hp=6":
            yield f"`odds {foes}`, six characters", ratio(odds(foes)), 1, "x floor"
    with TemporaryDirectory() as folder, Seat(Path(folder, "extras.keeper")) as seat:
        seat(*PARTY, "edit maelle spells=Sleep,Light")
        games = 10 if TINY else 1000
        with one_core():
            taken = ratio(partial(seat.shown, f"simulate troll hp=6 games={games}"))
        yield "1,000 fights against `troll hp=6`, on one core", taken, 1, "x floor"
        seat("rules set extras true", "take potion of healing", "take flask of oil")
        foes = "ghoul" if TINY else "owlbear hp=4 and 2 ghouls"
        assert not seat(f"odds {foes}").data["exact"]
        taken = ratio(partial(seat.shown, f"odds {foes}"))
        yield "Sampled `odds` of an even fight, four characters", taken, 3, "x floor"
        taken = ratio(partial(seat.shown, f"odds options {foes}"), times=3)
        yield "`odds options` in that fight, with two spells and two items", taken, 6, "x floor"
