"""Long seeded scripts give the dice and data that they gave in the release that recorded them.

Nothing in tests/scripts/ may be made again or edited. A file's first line is the game and the seed.
Each other line is what was typed, with its reply less the wording of the facts.
"""

import gzip
import json
import re

import pytest

from tests.support import ROOT, Seat, holds

SCRIPTS = sorted((ROOT / "tests/scripts").glob("*/*.jsonl.gz"))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name.split(".")[0])
def test_a_released_script_gives_the_same_dice_and_data(tmp_path, path):
    start, *steps = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    assert len(steps) >= 300
    with Seat(tmp_path / "script.keeper", start["game"], start["seed"]) as seat:
        for number, then in enumerate(steps, 2):
            result = seat(then["line"])
            now = {
                "line": then["line"],
                "data": result.data,
                "facts": result.facts,
                "choices": result.question and result.question.choices,
            }
            undated = re.sub(r"\d{4}-\d\d-\d\d", "TODAY", json.dumps(now))
            holds(json.loads(undated), then, f"line {number}, {then['line']}: ")
