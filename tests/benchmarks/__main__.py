"""Prints how fast keeper is, as ratios measured in this one run. `make bench` runs it.

Give the names of some parts to run only those: python -m tests.benchmarks odds
"""

import compileall
import os
import platform
import sys

from tests.benchmarks import (
    bots,
    importing,
    long_campaign,
    module_play,
    modules,
    odds,
    spells,
    web,
    world,
)
from tests.benchmarks.measure import TINY, floor_process, in_turn
from tests.support import ROOT

PARTS = {
    "campaign": long_campaign.measured,
    "exports": long_campaign.exports,
    "importing": importing.measured,
    "modules": modules.measured,
    "module-play": module_play.measured,
    "odds": odds.measured,
    "spells": spells.measured,
    "world": world.measured,
    "saving": world.saved,
    "bots": bots.measured,
    "web": web.measured,
}


def main():
    compileall.compile_dir(ROOT / "keeper", quiet=1)  # as pip does when it installs
    (base,) = in_turn([floor_process], 9)
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores.")
    print(f"The floor is {base * 1000:.0f} ms.\n\n| Work | Measured | Target |\n|---|---|---|")
    missed = 0
    for part in sys.argv[1:] or PARTS:
        for work, value, target, unit, *at_least in PARTS[part]():
            met = value >= target if at_least else value <= target
            missed += not met
            wanted = f"{'at least ' * bool(at_least)}{target:g}{'' if met else ' MISSED'}"
            print(f"| {work} | {value:.3g} {unit} | {wanted} |", flush=True)
    return bool(missed) and not TINY


if __name__ == "__main__":
    sys.exit(main())
