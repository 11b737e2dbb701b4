import os
import re
import subprocess
import sys

from tests.support import ROOT


def test_the_benchmark_runs_and_has_the_rows_that_are_published():
    env = {**os.environ, "KEEPER_BENCH_TINY": "1", "PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.benchmarks"], env=env, text=True
    )
    published = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    rows = re.compile(r"^\| (.+) \| [0-9].* \| .* \|$", re.M)
    assert rows.findall(printed) == rows.findall(published)
