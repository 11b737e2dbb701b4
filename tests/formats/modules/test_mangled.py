"""A mangled module is read or refused. It never crashes keeper, and none of its words is lost."""

import json
import os
import random
import re
from collections import Counter

import pytest

from keeper.engine.errors import KeeperError
from keeper.formats.modules import markup
from tests.formats.modules import books
from tests.formats.modules.support import SAMPLES, areas, read, whole_text

SEEDS = range(int(os.environ.get("KEEPER_SEEDS", "1")) * 12)
SCRAPS = [
    *("1.", "7a.", "Room 3:", "B.", "## ", "> ", "- ", "**", "(", ")", ":", "|", "0", "99999"),
    *(
        "AC 5, HD 1",
        "HP 4 ☐☐",
        "9 gp",
        "d0",
        "5-2",
        "Treasure:",
        "RUMORS",
        "\x1b",
        "é",
        "\n",
        "\n\n",
    ),
]


def mangled(text, rng):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 12)):
        at, other = rng.randrange(len(lines)), rng.randrange(len(lines))
        line, cut = lines[at], rng.randint(0, len(lines[at]))
        lines[at] = rng.choice(
            [
                *("", line.upper(), line[cut:], line[:cut], lines[other]),
                f"{line[:cut]}\n{line[cut:]}",
                f"{rng.choice(SCRAPS)} {line}",
                f"{line[:cut]} {rng.choice(SCRAPS)} {line[cut:]}",
            ]
        )
    return "\n".join(lines)


def letters(text):
    """Count letters and digits, since a word that was broken by a hyphen is joined."""
    return Counter(re.findall(r"[^\W_]", text))


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.*")), ids=lambda path: path.name)
def test_no_word_is_lost(tmp_path, path):
    opened = 0
    for seed in SEEDS:
        text = mangled(path.read_text(encoding="utf-8").replace("\f", ""), random.Random(seed))
        try:
            module = read(tmp_path, text, path.name)
        except KeeperError:
            continue
        opened += 1
        if path.suffix != ".txt":
            marked = (
                markup.from_html(text) if path.suffix == ".html" else markup.from_markdown(text)
            )
            text = " ".join(line.text for line in marked.lines)
        assert not letters(text) - letters(whole_text(module)), seed
        assert whole_text(module).isprintable(), seed
        assert len(areas(module)) == sum(len(site.areas) for site in module.sites), seed
        assert all(site.areas for site in module.sites), seed
        assert all(each.text for area in areas(module).values() for each in area.passages), seed
    assert opened


@pytest.mark.parametrize("make", [books.watabou, books.donjon])
def test_mangled_json_is_read_or_refused(tmp_path, make):
    outcomes = set()
    for seed in range(len(SEEDS) * 3):
        rng, text = random.Random(seed), json.dumps(make())
        value = rng.choice(list(re.finditer(r'-?[\d.]+(?=[,}\]])|"[^"]*"(?=[,}\]])', text)))
        other = rng.choice(["null", "-3", "0", "1e400", '""', '"x"', "[]", "{}", "99999999"])
        try:
            text = text[: value.start()] + other + text[value.end() :]
            outcomes.add(bool(areas(read(tmp_path, text, "a.json"))))
        except KeeperError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
