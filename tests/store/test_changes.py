import base64
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from keeper.engine.documents import Collection, Document
from keeper.store import changes
from keeper.store.database import Connection, Database
from keeper.store.documents import StoredDocuments
from tests.support import Seat


class Blob(Document):
    text: str


BLOBS = Collection("blob", Blob)


@pytest.fixture
def run():
    """600 versions of a value, each a little unlike the last, in a table of their own."""
    random, texts = Random(1), {}
    value = [random.random() for _ in range(200)]
    with closing(sqlite3.connect(":memory:", factory=Connection)) as file:
        file.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, cell)")
        for id in range(1, 601):
            value[random.randrange(5)] = f"é{id}"
            texts[id] = json.dumps(value, ensure_ascii=False)
            cell = changes.Column(file, "t", "cell").packed(texts[id], id - 1) or texts[id]
            file.execute("INSERT INTO t VALUES (?, ?)", (id, cell))
        yield file, texts


def read(file, id):
    cell = file.value("SELECT cell FROM t WHERE id = ?", [id])
    return changes.Column(file, "t", "cell").text(cell)


def test_every_version_is_small_and_is_read_back_through_few_links(run):
    file, texts = run
    assert file.value("SELECT avg(length(cell)) FROM t") < len(texts[1]) / 30
    for id, text in texts.items():
        file.set_trace_callback((queries := []).append)
        assert read(file, id) == text
        assert len(queries) <= 13


@pytest.mark.parametrize("cell", ["NULL", "7", "x'00'", "substr(cell, 1, 20)", "x'28b52ffd'"])
def test_damage_is_noticed_and_does_not_stop_the_next_version(run, cell):
    file, texts = run
    file.execute(f"UPDATE t SET cell = {cell} WHERE id = 599")
    assert not changes.is_sound(file.value("SELECT cell FROM t WHERE id = 599"))
    with pytest.raises(ValueError, match="damaged"):
        read(file, 600)
    assert changes.Column(file, "t", "cell").packed(texts[600], 600) is None


def test_a_damaged_document_makes_no_backup(keep):
    keep(*["roll 20d6"] * 3)
    with closing(sqlite3.connect(keep.path)) as file, file:
        file.execute("UPDATE records SET data = substr(data, 1, 20) WHERE typeof(data) = 'blob'")
    keep.refuses("backup", "damaged", "Document")


def test_an_export_has_every_position_and_document_whole(keep, tmp_path):
    keep("gold +1", "roll 20d6", "gold +1", "roll 20d6", "export json all.json")
    export = json.loads((tmp_path / "all.json").read_bytes())
    assert all(list(row["body"]) == ["game", "journal"] for row in export["states"])
    takes = [row["data"] for row in export["records"] if row["kind"] == "take"]
    assert [len(take["given"]) for take in takes[-2:]] == [20, 20]


@pytest.mark.parametrize("saving", ["backup saved", "export json saved"])
def test_large_documents_are_restored(keep, home, saving):
    sizes = {"map 1": 1_500_000, "map 2": 300_000, "map 3": 300_000, "map 4": 30}
    blobs = {
        name: Blob(text=base64.b64encode(Random(name).randbytes(size)).decode())
        for name, size in sizes.items()
    }
    with Database(keep.path).transaction(write=True) as connection:
        documents = StoredDocuments(connection)
        for name, blob in blobs.items():
            documents.put(BLOBS, name, blob)
        documents.save(0)
    keep(saving, "restore saved twin")
    with Seat(home / "twin.keeper") as twin, twin.looking() as context:
        assert context.documents.all(BLOBS) == list(blobs.values())
