"""Format 3: rows may hold only their changes, and a fault of format 2 is put right.

In format 2, `back` left undone commands in place, so `redo` could bring back one that was built on
the command that `back` had canceled. The position then had that command in it, and the logbook did
not. Here such a command counts again, and a line in the logbook says so.
"""

from alembic import op

revision = "0003"
down_revision = "0002"

# Each finished command that `back` canceled, with the entry that played it again.
_TAKEN_BACK = """
    WITH origins AS (
        SELECT entry_id, json_extract(data, '$.origin') AS origin FROM records
        WHERE kind = 'take' AND entry_id IN (SELECT id FROM entries WHERE status = 'canceled')
    )
    SELECT e.id, e.line, min(again.entry_id) AS again
    FROM entries e JOIN origins own ON own.entry_id = e.id
    JOIN origins again ON again.origin = own.origin AND again.entry_id > e.id
    WHERE e.pause IS NULL GROUP BY e.id
"""
_KILLS = """
CREATE VIEW kills AS
SELECT id, who, foe, ref AS fight, session, mission, place, date,
    coalesce(json_extract(data, '$.slain'), 1) AS slain
FROM log WHERE kind IN ('attack', 'harm') AND json_extract(data, '$.left') = 0
"""


def upgrade() -> None:
    run = op.get_bind().exec_driver_sql
    for entry, line, again in run(_TAKEN_BACK).all():
        between = "id > ? AND id < ? AND status"
        run(f"UPDATE entries SET status = 'dropped' WHERE {between} = 'undone'", (entry, again))
        if run(f"SELECT 1 FROM entries WHERE {between} = 'live'", (entry, again)).first():
            text = (
                f'Correction: "{line}" was canceled, but play went on from it, so it counts again.'
            )
            run("UPDATE entries SET status = 'live' WHERE id = ?", (entry,))
            run("INSERT INTO facts (entry_id, kind, text) VALUES (?, 'repair', ?)", (entry, text))
    op.execute("DROP INDEX facts_of_places")
    op.execute(
        "CREATE INDEX facts_of_places ON facts (entry_id, kind, ref)"
        " WHERE ref IS NOT NULL AND who IS NULL"
    )
    op.execute("DROP VIEW kills")
    op.execute(_KILLS)
    op.execute("PRAGMA user_version = 3")
