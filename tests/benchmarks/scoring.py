"""Scores keeper's reading of a module against a file of labels.

    python -m tests.benchmarks.scoring MODULE LABELS [--pages 18-20,25] [--misses]

LABELS has a header, and then a line for each area, with tabs between its site, key, foes (as in
`1 orc chief; 2 wolf`) and treasure (`yes` or `no`). Sites with no labels are left out of the score.
"""

import argparse
import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from keeper.engine import content
from keeper.engine.errors import KeeperError
from keeper.engine.names import stems
from keeper.formats.modules.reading import read_module


@dataclass
class Score:
    tally: Counter = field(default_factory=Counter)
    misses: list = field(default_factory=list)

    def count(self, measure, is_right, miss):
        self.tally[measure, "right"] += bool(is_right)
        self.tally[measure, "all"] += 1
        if not is_right:
            self.misses.append(f"{measure}: {miss}")

    def of(self, measure):
        return self.tally[measure, "right"], self.tally[measure, "all"]


MEASURES = (
    "Areas found",
    "Areas not spurious",
    "Foes, recall",
    "Foes, precision",
    "Counts",
    "Treasure present or not",
    "Areas of 30 words that show some",
)


def labels_in(path):
    """Give the rows of each site, by its name."""
    sites = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            sites.setdefault(row["site"], []).append(row)
    return sites


def foes_of(row):
    """Give each labeled name's count, which is None where the book leaves it to dice."""
    foes = {}
    for part in filter(str.strip, (row["foes"] or "").split(";")):
        count, name = re.fullmatch(r"(?:(\d+) |\S*\d\S* |\? )?(.+)", part.strip()).groups()
        foes[stems(name)] = count and int(count) + (foes.get(stems(name)) or 0)
    return foes


def is_named(area, key):
    return stems(key) in (stems(area.key), stems(area.title or area.key))


def site_for(name, rows, module):
    """Find the site that has most of the labeled keys. Between equals, the name decides."""

    def fit(site):
        found = sum(any(is_named(area, row["key"]) for area in site.areas) for row in rows)
        return found, len(set(stems(name)) & set(stems(f"{site.label} {site.name}")))

    def named_fit(site):
        found, shared = fit(site)
        return found + shared * bool(found), -len(site.areas)

    return max(module.sites, key=named_fit)


def scored(module, labels, pages=None):
    score, claimed, labeled = Score(), set(), {}
    for name, rows in labels.items():
        site = site_for(name, rows, module)
        page = site.areas[0].page
        # One labeled place in a site, such as a tomb in a wilderness, leaves the rest unlabeled.
        if len(rows) > 1 or len(site.areas) == 1:
            labeled[id(site)] = site
        for row in rows:
            free = [area for area in site.areas if id(area) not in claimed]
            area = next((area for area in free if is_named(area, row["key"])), None)
            if area:
                claimed.add(id(area))
                page = area.page
            if pages is None or page in pages:
                compare(score, f"{name} {row['key']}", row, area)
    for site in module.sites:
        for area in (area for area in site.areas if pages is None or area.page in pages):
            where = f"{site.label} {area.key}"
            if id(site) in labeled or id(area) in claimed:
                score.count("Areas not spurious", id(area) in claimed, where)
            if sum(len(each.text.split()) for each in area.passages if each.kind != "foes") >= 30:
                shows = any(each.kind == "seen" for each in area.passages)
                score.count("Areas of 30 words that show some", shows, where)
    return score


def compare(score, where, row, area):
    score.count("Areas found", area, where)
    wanted, found = foes_of(row), Counter()
    for foes in area.foes if area else []:
        found[stems(foes.name)] += foes.count
    for name, count in wanted.items():
        score.count("Foes, recall", name in found, f"{where}, {' '.join(name)}")
        if name in found and count:
            score.count("Counts", found[name] == count, f"{where}, {found[name]} {' '.join(name)}")
    for name in found:
        score.count("Foes, precision", name in wanted, f"{where}, {' '.join(name)}")
    if area:
        is_right = bool(area.treasure) == (row["treasure"].strip() == "yes")
        score.count("Treasure present or not", is_right, f"{where} is {row['treasure']}")


def page_numbers(text):
    spans = ([int(end) for end in part.split("-")] for part in text.split(","))
    return {page for span in spans for page in range(span[0], span[-1] + 1)}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--pages", type=page_numbers, help="score only areas on these pages")
    parser.add_argument("--misses", action="store_true", help="list what was misread")
    told = parser.parse_args(arguments)
    try:
        module = read_module(told.module, content.default_rules("keep")["bestiary"])
        score = scored(module, labels_in(told.labels), told.pages)
    except (KeeperError, OSError) as error:
        parser.error(str(error))
    except KeyError as error:
        parser.error(f"The labels have no column {error}.")
    print("| Measure | Right | Share |\n|---|---|---|")
    for measure in MEASURES:
        right, total = score.of(measure)
        print(f"| {measure} | {right} of {total} | {f'{right / total:.2f}' if total else '-'} |")
    if told.misses:
        print(*score.misses, sep="\n")


if __name__ == "__main__":
    main()
