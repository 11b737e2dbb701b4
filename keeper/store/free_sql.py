"""Runs the player's own SQL, in a process of its own, since nothing else can stop one slow call."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.engine.files import address_of

SECONDS = 5.0
_WORKER = Path(__file__).with_name("sql_worker.py")


def answer(path: Path, query: str) -> tuple[list[str], list[list[Any]]]:
    request = json.dumps([f"{address_of(path.resolve())}?mode=ro", query]).encode()
    try:
        command = [sys.executable, "-I", "-S", str(_WORKER)]
        done = subprocess.run(command, input=request, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise KeeperError(f"The query was stopped at its limit of {SECONDS:g} seconds.") from None
    if done.returncode:
        raise KeeperError("The query needs more memory than sql may use. Add a WHERE or a LIMIT.")
    reply = json.loads(done.stdout)
    if "error" in reply:
        raise KeeperError(f"{shortened(reply['error'], 220).rstrip('.')}.")
    return _distinct(reply["columns"]), reply["rows"]


def _distinct(names: list[str]) -> list[str]:
    """Tell columns apart: a name that is taken gets one more underscore."""
    taken: dict[str, None] = {}
    added = Counter[str]()
    for name in names:
        while name + "_" * added[name] in taken:
            added[name] += 1
        taken[name + "_" * added[name]] = None
    return list(taken)
