"""A scratch campaign with some history, played from examples/demo.txt."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from keeper.campaign.file import CampaignFile
from keeper.campaign.runner import Runner
from keeper.engine.content import shipped

TITLE = "The Bell Under Harrow Fell"
SEED = 187


@contextmanager
def demo(runner: Runner) -> Iterator[None]:
    script = (shipped("examples") / "demo.txt").read_text(encoding="utf-8")
    with TemporaryDirectory(prefix="keeper-demo-") as folder, closing(runner):
        runner.workspace.enter(CampaignFile.create(Path(folder, f"{TITLE}.keeper"), "keep", SEED))
        for line in script.splitlines():
            runner.run(line)
        yield
