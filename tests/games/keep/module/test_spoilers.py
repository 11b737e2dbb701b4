"""Each passage of a module has a marked word, and none shows before the party has earned it."""

import random
import re
import socket
from contextlib import closing
from pathlib import Path

import pytest

from keeper import KeeperError
from keeper.campaign.runner import Runner
from keeper.journal.sql import VIEWS
from keeper.web.server import serving
from tests.support import facts
from tests.web.conftest import KEY, Site

AREA = """
## {n}. Zq{a}title hall

> The walls are painted zq{a}seen.

Two zq{a}foes live here.

2 Zq{a}foes: AC 11, HD 1, #At 1, Dam 1d4, Mv 30', Sv F1, ML 7

**Hidden:** Behind a loose zq{a}hidden is a zq{a}gem ring worth 20 gp.

**Trap:** A zq{a}trap blade swings out at anyone who enters, for 1d4 damage.

If the party says zq{a}referee three times, the ghost of the builder will answer one question.
"""
LETTERS = "abcdefghijklmnop"
READS = """status; module; map; moves; hint; rumors; look; recap; places; npc; todo; items; odds
log last=all; history 999; tables; stats; fights; wounds; luck; kills; bestiary; search zq
bestiary zq; go 99; go zq; fight zq; read zq; module map; help go; prisoners; purse"""
TAB = (
    "go ",
    "go zq",
    "read ",
    "fight zq",
    "at ",
    "room ",
    "map ",
    "bestiary zq",
    "sell ",
    "table ",
)
PROSE = ("seen", "hidden", "trap", "referee")


def marks_in(text):
    return set(re.findall(r"zq([a-p])(title|seen|foe|hidden|gem|trap|referee)", text.lower()))


def everything_shown(seat):
    parts = []
    for line in READS.replace("\n", "; ").split("; "):
        try:
            result = seat(line)
            parts += repr(result), repr(result.view)
        except KeeperError as refusal:
            parts.append(str(refusal))
    parts += [repr(seat.campaign._runner.completions(line)) for line in TAB]
    with seat.looking() as context:
        parts += [repr(context.logbook.rows(f"SELECT * FROM {view}")) for view in (*VIEWS, "log")]
    return " ".join([*parts, page_of(seat)])


def page_of(seat):
    with (
        closing(Runner(str(seat.path))) as runner,
        socket.create_server(("127.0.0.1", 0)) as listener,
        serving(runner, listener, KEY),
        closing((site := Site(listener.getsockname()[1], runner)).client),
    ):
        return site.client.get("/").text + site.client.get("/state").text


def exported(seat):
    for kind in "story", "markdown", "html", "json":
        seat(f"export {kind} out.{kind} overwrite")
    return " ".join(path.read_text(encoding="utf-8") for path in Path().glob("out.*"))


def earned_by(result, area):
    """What a command has given the party the right to know of the area that it is in."""
    earned = {"title", "seen", "foe"}
    if facts(result, "search") and result.data.get("success"):
        earned |= {"hidden", "gem"}
    if any("Something is wrong" not in fact.text for fact in facts(result, "trap")):
        earned.add("trap")
    return {(area, kind) for kind in earned}


@pytest.mark.parametrize("seed", range(2))
def test_no_marked_word_shows_early(keep, seed):
    areas = (AREA.format(n=n, a=letter) for n, letter in enumerate(LETTERS, 1))
    Path("marked.md").write_text("# Marked\n" + "".join(areas), encoding="utf-8")
    assert not marks_in(repr(keep("set luck save", "module open marked.md").view))
    chance, earned, told = random.Random(seed), set(), set()
    for step in range(46):
        if step % 15 == 0:
            assert marks_in(everything_shown(keep)) <= earned
            assert marks_in(exported(keep)) <= {mark for mark in earned if mark[1] not in PROSE}
        moves = [row["command"] for row in keep.rows("moves") if row["command"][:4] != "read"]
        result = keep("auto" if keep.status["fight"] else chance.choice(moves[:3]))
        if key := keep.status["module"]["key"]:
            earned |= earned_by(result, LETTERS[int(key) - 1])
        told |= marks_in(repr(result) + repr(result.view))
        assert told <= earned
    assert {kind for _, kind in told} >= {"seen", "foe", "hidden", "trap"}
    assert len({area for area, _ in told}) < len(LETTERS)
