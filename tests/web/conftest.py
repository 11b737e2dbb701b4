import socket
from contextlib import closing

import httpx
import pytest

from keeper.campaign.runner import Runner
from keeper.web.server import serving
from tests.support import PARTY

KEY = "the-key"


class Site:
    """A real server on loopback, and a client that has opened the printed address."""

    def __init__(self, port):
        self.port = port
        self.origin = f"http://127.0.0.1:{port}"
        self.address = f"{self.origin}/?key={KEY}"
        self.key = KEY
        # With no certificates to load, a client takes no time to make.
        self.client = httpx.Client(base_url=self.origin, trust_env=False, verify=False)
        self.client.get(self.address)
        self.client.headers["Origin"] = self.origin

    @property
    def now(self):
        return self.client.get("/state").json()

    def send(self, line, state=None):
        body = {"line": line, "state": self.now["state"] if state is None else state}
        return self.client.post("/line", json=body).json()

    def __call__(self, *lines):
        for line in lines:
            answer = self.send(line)
            assert answer["ok"], answer["reply"]
        return answer

    def upload(self, command, name, content, more=""):
        asked = {"command": command, "name": name, "more": more, "state": self.now["state"]}
        return self.client.post("/upload", params=asked, content=content).json()


@pytest.fixture
def bare_site():
    """It has no campaign yet."""
    with (
        closing(Runner()) as runner,
        socket.create_server(("127.0.0.1", 0)) as listener,
        serving(runner, listener, KEY),
    ):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        site = Site(listener.getsockname()[1])
        with closing(site.client):
            yield site


@pytest.fixture
def terminal(home):
    """Another player of the site's campaign."""
    with closing(Runner()) as runner:
        for line in "new Caves seed=1", *PARTY:
            runner.run(line)
        yield runner


@pytest.fixture
def site(terminal, bare_site):
    return bare_site
