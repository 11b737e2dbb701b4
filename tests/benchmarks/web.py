import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from html import unescape
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from keeper.games.keep.module.maps import sample_chart
from tests.benchmarks.building import campaigns
from tests.benchmarks.measure import TINY, ratio
from tests.support import KEEPER, PARTY, ROOT, Seat

PAGE = (
    *("/", "/page.css", "/map.css"),
    *(f"/static/{path.name}" for path in (ROOT / "keeper/web/static").iterdir()),
)
CROWDED = {"dive": ("hard", 2), "hexdungeon": ("4", 30), "radcrawl": ("", 4)}
CROWDED["crawler"] = "magic-user monster", 2
"""The options of `start`, and the turns that the bot plays first."""


def measured():
    yield from of(campaigns()[-1])
    yield from of_boards()
    yield from of_a_module()


def of_a_module():
    """The sample, with every area seen, and so pinned."""
    with TemporaryDirectory() as folder:
        with Seat(Path(folder) / "game.keeper") as seat:
            seat(*PARTY, "set luck always", "module open sample")
            seat(*(f"go {key}" for key in list(sample_chart()["areas"])[: 2 if TINY else None]))
        with _served(seat.path, folder) as client:
            now, lines = client.get("/state").json(), cycle(("go A 1", "go A 2"))
            tap = ratio(lambda: _send(client, now, next(lines)), times=15)
    yield "A tap in the sample module, with all its map pinned", tap, 0.1, "x floor"


def of_boards():
    """The worst of the four, well into a run, with the advice played at each tap."""
    taps, weights = [], []
    for game, (options, turns) in list(CROWDED.items())[: 1 if TINY else None]:
        with TemporaryDirectory() as folder:
            with Seat(Path(folder) / "game.keeper", game) as seat:
                seat(f"start {options}", f"auto turns={turns}")
            with _served(seat.path, folder) as client:
                weights.append(_weight(client))
                taps.append(
                    ratio(partial(_take_advice, client, client.get("/state").json()), times=15)
                )
    yield "A tap in the slowest small game", max(taps), 0.1, "x floor"
    yield "The first page of the heaviest small game", max(weights), 150, "kB"


def _take_advice(client, now):
    line = unescape(re.search('class="advice" data-line="(.*?)"', now["parts"]["moves"])[1])
    _send(client, now, line)


def _send(client, now, line):
    now.update(client.post("/line", json={"line": line, "state": now["state"]}).json())
    assert now["ok"], now["reply"]


def _weight(client):
    return sum(len(client.get(path).raise_for_status().content) for path in PAGE) / 1000


def of(campaign):
    with TemporaryDirectory(dir=campaign.parent) as folder:
        with Seat(campaign.parent / shutil.copy(campaign, folder)) as seat:
            seat(
                "end" if seat.status["fight"] else "status", "visit", "fight orcs hp=9999 damage=-9"
            )
        with _served(seat.path, folder) as client:
            now = client.get("/state").json()

            tap = partial(_send, client, now, "round")
            for _ in range(10):
                tap()  # to fill the log with tables, which are the most work to draw
            yield "A tap on the page, at 100,000 commands", ratio(tap, times=21), 0.1, "x floor"
            weight = _weight(client)
            yield "The first page, with all that it loads, at 100,000 commands", weight, 150, "kB"


@contextmanager
def _served(path, home):
    command, env = [*KEEPER, "-c", path, "web", "port=0"], {**os.environ, "KEEPER_HOME": home}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            origin = address.partition("/?")[0]
            with httpx.Client(
                base_url=origin, headers={"Origin": origin}, trust_env=False
            ) as client:
                client.get(address)
                yield client
        finally:
            server.terminate()
