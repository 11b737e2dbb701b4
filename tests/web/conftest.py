import json
import socket
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import sync_playwright

from keeper.campaign.runner import Runner
from keeper.web.server import serving
from tests.support import PARTY
from tests.web.browsing import CHROMIUM

KEY = "the-key"
# The pause after each tap, and the wait between looks at keeper, would be most of a test's time.
_HURRIED = """if (!location.hash) {
    const [now, later] = [performance.now.bind(performance), setTimeout];
    performance.now = () => 20 * now();
    setTimeout = (act, wait) => later(act, Math.min(wait, 250));
}"""


class Site:
    """A real server on loopback, and a client that has opened the printed address."""

    def __init__(self, port, runner):
        self.port, self.runner = port, runner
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

    def form(self, command, download=False, **values):
        form = {"command": command, "values": values, "download": download}
        return self.client.post("/form", json={"form": form, "state": self.now["state"]}).json()

    def panel(self, **wanted):
        return self.client.post("/panel", json=wanted).json()["panel"]

    def upload(self, command, file_name, content, param="path", **values):
        form = {"command": command, "values": values | {param: file_name}}
        asked = json.dumps({"form": form, "state": self.now["state"], "file": file_name})
        return self.client.post("/upload", params={"with": asked}, content=content).json()


@pytest.fixture
def bare_site():
    """It has no campaign yet."""
    with (
        closing(Runner()) as runner,
        socket.create_server(("127.0.0.1", 0)) as listener,
        serving(runner, listener, KEY),
    ):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        site = Site(listener.getsockname()[1], runner)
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


@pytest.fixture(scope="package")
def window():
    """One tab for all the tests, with the errors that it has had."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        context, errors = browser.new_context(reduced_motion="reduce"), []
        context.set_default_timeout(20_000)
        context.add_init_script(_HURRIED)
        context.on("weberror", lambda raised: errors.append(raised.error))
        context.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        yield context.new_page(), errors


@pytest.fixture
def tab(window, bare_site):
    """Opens the page. Any error in a script, or breach of the content policy, fails the test."""
    page, errors = window
    errors.clear()

    def opened(width=360, in_real_time=False):
        page.set_viewport_size({"width": width, "height": 700})
        page.goto(bare_site.address + "#real-time" * in_real_time)
        return page

    yield opened
    page.unroute_all()
    page.goto("about:blank")
    page.context.clear_cookies()
    assert not errors
