"""Stored models change only with their versions, and a later keeper can build on these files."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from zlib import decompress

import pytest

from keeper import Campaign, KeeperError
from tests.store import schemas
from tests.support import ROOT, Seat, holds, json_lines


@pytest.mark.parametrize("name", schemas.models())
def test_a_stored_model_is_as_it_was_pinned_at_its_version(name):
    model = schemas.models()[name]
    pinned = schemas.pinned(name, model.version)
    assert pinned, "Pin the new version: python -m tests.store.schemas"
    assert schemas.described(model) == pinned, "Raise its version."


def test_reading_an_old_campaign_rewrites_no_row(tmp_path):
    old = ROOT / "tests/campaigns/format-1/keep.keeper"
    with Seat(shutil.copy(old, tmp_path / "old.keeper")) as seat:
        seat("map", "cancel", "end", "visit", "rules set bandages.heal 3", "export json now.json")
    now = json.loads((tmp_path / "now.json").read_bytes())
    with closing(sqlite3.connect(f"{old.as_uri()}?immutable=1", uri=True)) as file:
        then = [json.loads(decompress(body)) for (body,) in file.execute("SELECT body FROM states")]
    bodies = [state["body"] for state in now["states"]]
    assert bodies[: len(then)] == then
    assert bodies[len(then)]["game"]["v"] > 1
    assert (tmp_path / "backups/old format 1.keeper").exists()


_NEXT_RELEASE = {
    "keeper/games/keep/model/state.py": [
        ("class Character(FastModel):\n", "class Character(FastModel):\n    scars: int = 0\n"),
        ("(Document, FastModel):\n    version = ", "(Document, FastModel):\n    version = 1 + "),
    ],
    "keeper/games/keep/rules/facts/adventure.py": [
        ("class Briefing(", 'class Flinch(KeepFact, kind="flinch"): ...\n\n\nclass Briefing(')
    ],
    "keeper/games/keep/rules/combat/defenses.py": [
        (
            "    state.foes_turn = turn\n",
            '    state.foes_turn = turn\n    ledger.say(play, facts.Flinch(), "A flinch.")\n',
        )
    ],
    "tables/keep/rules.toml": [("per_mission = 1", "per_mission = 2"), ("start = 3", "start = 4")],
    "tables/keep/bestiary.toml": [
        ("[bestiary.goblin]", '[bestiary.grue]\nlevel = 2\nkind = "single"\n\n[bestiary.goblin]')
    ],
    "tables/keep/random/foes.toml": [
        (
            '"Goblins, dicing for a pair of boots", foes = { goblins = "some" }',
            '"A grue", foes = { grue = 1 }',
        )
    ],
}


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """Runs lines on a keeper with a new field, monster, default and fact."""
    root = tmp_path_factory.mktemp("next")
    for folder in "keeper", "tables", "migrations":
        shutil.copytree(ROOT / folder, root / folder)
    for name, changes in _NEXT_RELEASE.items():
        text = (root / name).read_text(encoding="utf-8")
        for old, new in changes:
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        (root / name).write_text(text, encoding="utf-8")

    def run(path, *lines):
        command = [sys.executable, "-m", "keeper", "--json", "-c", path]
        done = subprocess.run(
            command, input="\n".join(lines).encode(), capture_output=True, cwd=root
        )
        assert done.returncode in (0, 3), done.stdout[-500:] + done.stderr
        return json_lines(done)

    return run


@pytest.mark.parametrize(
    "frozen", sorted((ROOT / "tests/campaigns").glob("*/keep.keeper")), ids=lambda p: p.parent.name
)
def test_the_next_release_plays_on_from_a_frozen_campaign(next_release, tmp_path, frozen):
    path = shutil.copy(frozen, tmp_path)
    then = json.loads(frozen.with_suffix(".json").read_bytes())["answers"]
    status, before, answer, after = next_release(path, "status", "wounds", "no", "wounds")
    holds(status["data"], then["status"])
    assert "canceled" in answer["warnings"][0]  # since it would now record a flinch first
    assert len(after["data"]["rows"]) <= len(before["data"]["rows"])

    *_, fight, _, sound = next_release(
        path, "end", "wander depth=1 dice=1", "fight", "auto", "verify"
    )
    assert (fight["facts"][0]["foe"], sound["data"]["sound"]) == ("Grue", True)
    with pytest.raises(KeeperError, match="newer keeper"), Campaign.open(path) as campaign:
        campaign.run("verify")


def test_the_next_releases_defaults_are_no_house_rules_until_they_are_merged(next_release, keep):
    keep("rules set bandages.start 9", "rules set bandages.heal 2")
    keep.campaign.close()
    lines = ["rules luck", "rules update", "rules luck", "rules bandages", "undo", "rules luck"]
    old, update, new, bandages, _, undone = (r["data"] for r in next_release(keep.path, *lines))
    assert [each["rows"][1]["value"] for each in (old, new, undone)] == [1, 2, 1]
    assert update == {"changes": ["luck.per_mission is now 2 (was 1)"], "kept": ["bandages.start"]}
    assert [row["value"] for row in bandages["rows"]] == [9, "d3", 2]
