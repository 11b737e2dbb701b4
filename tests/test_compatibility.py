"""The two promises of docs/file-format.md.

Nothing in tests/campaigns/ may ever be made again or edited: it stands for players' own files and
scripts. A release that adds public names or a format adds new files beside it.
"""

import inspect
import json
import shutil

import pytest

import keeper
from keeper import games
from keeper.campaign import catalog
from keeper.terminal.options import Options
from tests.support import ROOT, Seat, holds

FROZEN = sorted((ROOT / "tests/campaigns").glob("*/*.keeper"))
PUBLIC = [
    json.loads(path.read_bytes()) for path in (ROOT / "tests/campaigns").glob("*/public.json")
]


def keys_in(value, path=""):
    """Every path to a key, through lists."""
    if isinstance(value, dict):
        return {p for k, v in value.items() for p in (f"{path}.{k}", *keys_in(v, f"{path}.{k}"))}
    return {p for each in value for p in keys_in(each, path)} if isinstance(value, list) else set()


@pytest.fixture(params=FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")
def old(request, tmp_path):
    with Seat(shutil.copy(request.param, tmp_path / "old.keeper")) as seat:
        seat.then = json.loads(request.param.with_suffix(".json").read_bytes())
        yield seat


def test_every_game_has_a_frozen_campaign():
    assert {path.stem for path in FROZEN} >= set(games.NAMES)


def test_an_old_campaign_gives_its_old_answers(old):
    assert old("verify").data["sound"]
    for line, answer in old.then["answers"].items():
        holds(old(line).data, answer, line)
    assert old("status").question == old.then["question"]


def test_an_old_campaign_exports_undoes_redoes_and_plays_on(old, home):
    for kind in "markdown", "story", "html", "json":
        old(f"export {kind} {kind}")
        assert "written before the thaw" in (home.parent / kind).read_text(encoding="utf-8")
    old("restore json twin")
    if question := old.then["question"]:
        assert old(question["choices"][0]).facts
        while old("status").question:
            old("no")
    position, steps = old.status, old("verify").data["commands"]
    assert old(f"undo {steps}", "log").data["rows"] == []
    assert old(f"redo {steps}", "status").data == position
    assert {fact.kind for fact in old("auto").facts} & {"fight_end", "run_end"}
    assert old("verify").data["sound"]


def test_an_old_export_restores(empty, home):
    for path in (ROOT / "tests/campaigns").glob("*/export.json"):
        empty(f'restore "{path}" {path.parent.name}')
        with Seat(home / f"{path.parent.name}.keeper") as restored:
            holds(restored.status, json.loads(path.read_bytes())["status"])


@pytest.mark.parametrize("public", PUBLIC)
def test_the_python_names_flags_and_commands(public):
    assert set(keeper.__all__) >= set(public["exports"])
    for name, parameters in public["methods"].items():
        now = inspect.signature(getattr(keeper.Campaign, name)).parameters.values()
        assert [p.name for p in now][: len(parameters)] == parameters
        assert all(p.default is not p.empty for p in list(now)[len(parameters) :])
    assert all(hasattr(keeper.Result(), name) for name in public["result"])
    assert Options([*public["flags"], "status"]).command == ["status"]
    for game, commands in public["commands"].items():
        known = catalog.registry_of(games.named(game)).by_name
        for name, options in (public["shared commands"] | commands).items():
            assert set(known[name].options) >= set(options.split()), name


@pytest.mark.parametrize("public", PUBLIC)
def test_the_json_keys_and_sql_views(public, demo):
    for line, keys in public["keys"].items():
        result = demo(line)
        assert keys_in({"data": result.data, "facts": result.facts}) >= set(keys.split()), line
    views = {row["view"]: row["columns"] for row in demo.rows("sql")}
    for view, columns in public["views"].items():
        assert views[view][: len(columns.split())] == columns.split()
