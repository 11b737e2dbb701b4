import os
import shutil
import subprocess
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import httpx

from tests.benchmarks.building import campaigns
from tests.benchmarks.measure import ratio
from tests.support import KEEPER, ROOT, Seat

PAGE = (
    *("/", "/page.css", "/map.css"),
    *(f"/static/{path.name}" for path in (ROOT / "keeper/web/static").iterdir()),
)


def measured():
    yield from of(campaigns()[-1])


def of(campaign):
    with TemporaryDirectory(dir=campaign.parent) as folder:
        with Seat(campaign.parent / shutil.copy(campaign, folder)) as seat:
            seat(
                "end" if seat.status["fight"] else "status", "visit", "fight orcs hp=9999 damage=-9"
            )
        with _served(seat.path, folder) as client:
            now = client.get("/state").json()

            def tap():
                now.update(
                    client.post("/line", json={"line": "round", "state": now["state"]}).json()
                )
                assert now["ok"], now["reply"]

            for _ in range(10):
                tap()  # to fill the log with tables, which are the most work to draw
            yield "A tap on the page, at 100,000 commands", ratio(tap, times=21), 0.1, "x floor"
            weight = sum(len(client.get(path).raise_for_status().content) for path in PAGE)
            yield (
                "The first page, with all that it loads, at 100,000 commands",
                weight / 1000,
                150,
                "kB",
            )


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
