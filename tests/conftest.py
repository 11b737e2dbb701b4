import gc
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from keeper.campaign.demo import SEED
from keeper.store import database
from tests.support import PARTY, Seat, campaign_bytes, script

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_configure():
    """A background job ignores Ctrl-C, and so would every process that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection():
    gc.set_threshold(200_000)  # as the command does


def pytest_collection_finish():
    """Modules and collected tests live to the end, so the collector need not keep walking them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """No test sees the developer's campaigns, or writes outside its own folder."""
    monkeypatch.setenv("KEEPER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in "KEEPER_CAMPAIGN", "NO_COLOR", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    # Waiting for the disk would double the time. The tests that start a process still do.
    monkeypatch.setattr(database, "DURABLE", ("PRAGMA synchronous = OFF",))
    if request.path.parent.name not in ("store", "web", "windows"):  # those are about the file
        monkeypatch.setattr(
            database, "DURABLE", (*database.DURABLE, "PRAGMA journal_mode = MEMORY")
        )
        monkeypatch.setattr(database.Database, "can_reuse", lambda self, _: self.is_untouched())
    return tmp_path / "home"


@pytest.fixture
def empty(tmp_path):
    with Seat(tmp_path / "test.keeper") as seat:
        yield seat


@pytest.fixture
def keep(empty):
    """Aldric, Brenna, Wren and Maëlle, with 4 Luck and 3 bandages."""
    empty.campaign.close()
    empty.path.write_bytes(campaign_bytes("keep", 1, *PARTY))
    empty.restart()
    return empty


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    with Seat(tmp_path_factory.mktemp("demo") / "demo.keeper", seed=SEED) as seat:
        seat(*script("demo.txt"))
    return seat.path


@pytest.fixture
def demo(demo_file, tmp_path):
    with Seat(shutil.copy(demo_file, tmp_path / "demo.keeper")) as seat:
        yield seat
