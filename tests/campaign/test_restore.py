import json
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest

from keeper.formats.modules.reading import read_module
from tests.support import ROOT, Seat, json_lines, shell

QUESTIONS = [
    *("status", "stats", "rules", "bestiary lurker", "search bell", "log all last=all"),
    *("fights", "fights 3", "luck", "wounds", "missions", "sessions", "notes"),
    "sql SELECT * FROM rolls",
]


@pytest.mark.parametrize("saving", ["backup saved", "export json saved"])
def test_a_restored_campaign_is_the_same(demo, home, saving):
    demo("bestiary add lurker level=2", "rules set bandages.heal 2", "note gone", "undo")
    demo("edit party luck=1", "hurt osric 1 luck=ask", saving, "restore saved Twin")
    with Seat(home / "Twin.keeper") as twin:
        for line in *QUESTIONS, "yes", "fight troll", "auto", "undo 40", "redo 7", *QUESTIONS[:3]:
            assert twin(line) == demo(line), line
    assert demo.campaign.path == demo.path
    demo.refuses("restore saved twin", "never overwritten")


def test_a_module_is_restored_whole_and_its_export_spoils_nothing(keep, home):
    keep("set luck save", "module open sample", "go A 1", "loot", "search", "go A 2")
    keep("backup copy", "export json saved", "restore copy One", "restore saved Two")
    export = Path("saved").read_text(encoding="utf-8")
    book = read_module(ROOT / "tables/modules/sample/adventure.md", [])
    first, second, *unvisited = (area for site in book.sites for area in site.areas)
    unseen = [each for each in second.passages if each.kind != "seen"]
    unseen += [each for area in unvisited for each in area.passages]

    def is_told(text):
        return json.dumps(text, ensure_ascii=False)[1:-1] in export

    assert is_told(first.title)
    assert len(unseen) > 50
    assert not [each.text for each in unseen if is_told(each.text)]
    assert not [area.title for area in unvisited if is_told(area.title)]
    with Seat(home / "One.keeper") as one, Seat(home / "Two.keeper") as two:
        for line in "verify", "look", "map", "go A 3", "search", "undo 5", "loot", "status":
            assert one(line) == two(line) == keep(line), line


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_saved_again(keep, home, encoding):
    keep("export json saved")
    document = json.loads(Path("saved").read_bytes())
    Path("saved").write_text(
        json.dumps(document, indent=2, sort_keys=True), encoding, newline="\r\n"
    )
    keep("restore saved twin")
    with Seat(home / "twin.keeper") as twin:
        assert twin.status == keep.status


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda d: d.pop("facts"), "facts is missing"),
        (lambda d: d["entries"].pop(), "do not fit together"),
        (lambda d: d["facts"].pop(), "adds up to 3 luck"),
        (lambda d: d["states"][1]["body"].pop("game"), "cannot be read"),
        (lambda d: d["records"].clear(), "cannot be read"),
        (lambda d: d["entries"][1].update(day="31/01/2024"), "entries.2.day"),
        (lambda d: d.update(keeper=99), "newer keeper"),
        (lambda d: d.update(session=1), "only one session"),
        (lambda d: d.update(facts={}), "facts should be a list"),
        (lambda d: d["facts"].insert(1, 7), "facts.2 is not a row"),
        (lambda d: d["states"].append(d["states"][0]), "states do not fit together"),
        (lambda d: d["meta"].clear(), "lacks its format, game or seed"),
        (lambda d: d.update(extra=[1]), "extra is not a key"),
        (lambda d: d.clear(), "not made by export json"),
    ],
)
def test_a_damaged_export_restores_nothing(keep, home, damage, cause):
    keep("export json saved")
    damage(document := json.loads(Path("saved").read_bytes()))
    Path("saved").write_text(json.dumps(document))
    keep.refuses("restore saved twin", cause)
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: b"", "neither a backup nor whole JSON (line 1)"),
        (lambda text: b"\n".join(text.split(b"\n")[:7])[:-9], "nor whole JSON (line 7)"),
        (lambda text: text.rstrip()[:-1], "nor whole JSON"),
        (lambda text: text + text, "nor whole JSON"),
        (lambda text: text.replace(b"Wren", b"Wr\xe9n"), "nor whole JSON"),
        (lambda text: text.replace(b'"id":1,', b'"id":' + b"9" * 5000 + b","), "not fit together"),
        (lambda text: text.replace(b'"id":1,', b'"id":1e' + b"9" * 30 + b","), "nor whole JSON"),
        (lambda text: b"[" + text + b"]", "not made by export json"),
    ],
)
def test_a_file_that_is_not_a_whole_export_restores_nothing(keep, home, damage, cause):
    keep("export json saved")
    Path("saved").write_bytes(damage(Path("saved").read_bytes()))
    keep.refuses("restore saved twin", cause)
    assert not list(home.iterdir())


def test_an_export_is_never_all_in_memory(keep):
    keep("export json saved", "restore saved first")  # so that all is imported
    document = json.loads(Path("saved").read_bytes())
    row = {"entry_id": 0, "kind": "filler", "name": "", "data": {"text": "x" * 20_000}}
    document["records"] += [row | {"id": id, "key": str(id)} for id in range(1000, 1600)]
    Path("saved").write_text(json.dumps(document))
    tracemalloc.start()
    try:
        keep("restore saved second")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < Path("saved").stat().st_size / 2


def test_backups_never_replace_each_other_or_the_campaign(keep):
    assert keep("backup").data["path"] != keep("backup").data["path"]
    keep.refuses(f"backup {keep.path} overwrite", "not overwritten")


def test_verify_notices_a_ledger_that_does_not_add_up(keep):
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute("DELETE FROM facts WHERE kind = 'join' AND who = 'Wren'")
    keep.refuses("verify", "8 hp", "has 10")


def test_the_demo_plays_out_as_its_notes_tell_it_and_leaves_nothing(home):
    fights, luck = json_lines(shell("--json", "demo", input="fights\nluck\n"))
    assert [row["outcome"] for row in fights["data"]["rows"]][:8] == [
        *["won"] * 5,
        *("fled", "routed", "won"),
    ]
    assert luck["data"]["spent"] >= 4
    assert not home.exists()
