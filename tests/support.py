"""What the tests share: a seat at a real campaign file, and the real command."""

import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from keeper import Campaign, KeeperError
from keeper.terminal.render import Renderer
from keeper.terminal.shell import main

ROOT = Path(__file__).parent.parent
KEEPER = [sys.executable, "-m", "keeper"]
PARTY = (
    "add Aldric fighter str+1 shield dice=2",
    "add Brenna dwarf fighter weapon=greataxe dice=5",
    "add Wren halfling thief dex+1 weapon=bow dice=4",
    "add Maëlle elf wizard",
)


@cache
def campaign_bytes(game, seed, *lines):
    """A new campaign's file. Copying it is much quicker than making another."""
    with TemporaryDirectory() as folder:
        with Campaign.create(Path(folder, "test.keeper"), game, seed) as campaign:
            for line in lines:
                campaign.run(line)
        return Path(folder, "test.keeper").read_bytes()


class Seat:
    """Call it with lines. It gives back the result of the last."""

    def __init__(self, path, game="keep", seed=1):
        self.path = path
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(campaign_bytes(game, seed))
        self.campaign = Campaign.open(path)

    def __call__(self, *lines):
        return [self.campaign.run(line) for line in lines][-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.campaign.close()

    def looking(self):
        return self.campaign._runner.looking()

    def restart(self):
        self.campaign.close()
        self.campaign = Campaign.open(self.path)

    @property
    def status(self):
        return self("status").data

    def who(self, name):
        return next(each for each in self.status["party"] if each["name"] == name)

    @property
    def hp(self):
        return [each["hp"] for each in self.status["party"]]

    @property
    def foes(self):
        return self.status["fight"]["foes"]

    def rows(self, line):
        return self(line).data["rows"]

    def shown(self, *lines):
        """What the last line puts on an 80-column screen."""
        out = io.StringIO()
        Renderer(out, color=False).print(self(*lines).view)
        return out.getvalue()

    def refuses(self, line, *words):
        """The line is refused in one line with these words, and the file does not change."""
        before = self.path.read_bytes()
        with pytest.raises(KeeperError) as refusal:
            self(line)
        message = str(refusal.value)
        assert all(word in message for word in words), message
        assert "\n" not in message
        assert self.path.read_bytes() == before
        return message


def holds(now, then, where=""):
    """All that was there still is. Keys may have been added."""
    if now == then:
        return
    if isinstance(then, dict):
        assert now.keys() >= then.keys(), where
        for key in then:
            holds(now[key], then[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for ours, theirs in zip(now, then, strict=True):
            holds(ours, theirs, where)
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), where


def facts(result, kind):
    return [fact for fact in result.facts if fact.kind == kind]


def shell(*arguments, input="", env=None, **options):
    return subprocess.run(
        [*KEEPER, *map(str, arguments)],
        input=input.encode() if isinstance(input, str) else input,
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        capture_output=True,
        timeout=120,
        check=False,
        **options,
    )


@contextmanager
def running(command, **options):
    """A process that is killed on the way out, so that a failed test never waits for it."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def in_process(*arguments, input=""):
    """Like `shell`, without the second that a process takes to start."""
    given, out, err = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for text in (input, "", "")
    )
    with patch.object(sys, "stdin", given), redirect_stdout(out), redirect_stderr(err):
        code = main([*map(str, arguments)])
    return subprocess.CompletedProcess(
        arguments, code, out.buffer.getvalue(), err.buffer.getvalue()
    )


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def script(name):
    return (ROOT / "examples" / name).read_text(encoding="utf-8").splitlines()
