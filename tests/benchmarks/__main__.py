"""Prints how fast keeper is, as ratios measured in this one run. `make bench` runs it.

Give the names of some parts to run only those: python -m tests.benchmarks odds
"""

import os
import platform
import sys

from tests.benchmarks import long_campaign, odds
from tests.benchmarks.measure import floor

PARTS = {"campaign": long_campaign.measured, "odds": odds.measured}


def main():
    base = floor()
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores.")
    print(f"The floor is {base * 1000:.0f} ms.\n\n| Work | Measured | Target |\n|---|---|---|")
    missed = 0
    for part in sys.argv[1:] or PARTS:
        for work, value, target, unit, *at_least in PARTS[part](base):
            met = value >= target if at_least else value <= target
            missed += not met
            wanted = f"{'at least ' * bool(at_least)}{target:g}{'' if met else ' MISSED'}"
            print(f"| {work} | {value:.3g} {unit} | {wanted} |", flush=True)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
