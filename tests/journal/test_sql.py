import sqlite3
from contextlib import closing

import pytest

from keeper.journal.sql import VIEWS
from keeper.store import free_sql


def test_the_views_need_nothing_from_keeper(demo):
    demo("take a bell", "mark pip sick", "bury pip")
    with closing(sqlite3.connect(demo.path)) as plain:
        for view in set(VIEWS) - {"runs"}:
            (count,) = plain.execute(f"SELECT count(*) FROM {view}").fetchone()
            assert count == len(demo.rows(f"sql SELECT * FROM {view}")) > 0


def test_rows_are_objects_that_json_can_carry(empty):
    assert empty.rows("sql SELECT 1 AS a, 2 AS a, x'ff' AS b, 1e999 AS c, ':x csv=1' AS d;") == [
        {"a": 1, "a_": 2, "b": "ff", "c": "inf", "d": ":x csv=1"}
    ]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM facts",
        "DELETE FROM fights",
        "DROP VIEW luck",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'other.db'",
        "PRAGMA journal_mode = WAL",
        "CREATE TEMP TABLE t (a)",
        "UPDATE sqlite_master SET sql = ''",
        "SELECT 1; DELETE FROM facts",
    ],
)
def test_it_only_reads(keep, tmp_path, query):
    keep.refuses(f"sql {query}")
    assert not (tmp_path / "other.db").exists()


def test_a_query_is_stopped_at_its_limit(empty, monkeypatch):
    monkeypatch.setattr(free_sql, "SECONDS", 0.05)
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    empty.refuses(f"sql {endless}", "seconds")


def test_one_slow_call_is_stopped_too(empty, monkeypatch):
    monkeypatch.setattr(free_sql, "SECONDS", 0.3)
    haystack, needle = "printf('%.*c', 900000, 'a')", "printf('%%%.*cb', 40000, 'a')"
    empty.refuses(f"sql SELECT {haystack} LIKE {needle}", "seconds")


def test_many_columns_of_one_name(empty):
    line = f"sql SELECT {', '.join(['1 AS a'] * 1999)}"
    assert list(empty.rows(line)[0])[:3] == ["a", "a_", "a__"]
    assert len(empty.shown(line)) < 200_000
