"""The first format of a campaign file."""

from alembic import op

revision = "0001"
down_revision = None

TABLES = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE states (id INTEGER PRIMARY KEY, body BLOB NOT NULL);

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    line TEXT NOT NULL,
    time TEXT NOT NULL,
    day TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('live', 'undone', 'dropped', 'canceled')),
    session INTEGER,
    mission INTEGER,
    place TEXT,
    state_id INTEGER NOT NULL REFERENCES states (id),
    pause TEXT
);
CREATE INDEX entries_by_status ON entries (status, id);
CREATE INDEX entries_by_session ON entries (session);

CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    entry_id INTEGER NOT NULL REFERENCES entries (id),
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    who TEXT,
    foe TEXT,
    ref INTEGER,
    dice TEXT,
    data TEXT
);
CREATE INDEX facts_by_kind ON facts (kind, ref);
CREATE INDEX facts_by_entry ON facts (entry_id);

CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    entry_id INTEGER NOT NULL REFERENCES entries (id),
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    data TEXT
);
CREATE INDEX records_by_key ON records (kind, key, id);

CREATE VIRTUAL TABLE search USING fts5 (words, content='', columnsize=0)
"""

# CROSS JOIN keeps SQLite from walking every live entry to find a few facts.
VIEWS = """
CREATE VIEW log AS
SELECT f.id, e.id AS entry, f.kind, f.text, f.who, f.foe, f.ref, f.dice, f.data,
    e.session, e.mission, e.place, e.day AS date
FROM facts f CROSS JOIN entries e ON e.id = f.entry_id
WHERE e.status = 'live';

CREATE VIEW fights AS
SELECT ref AS id, foe AS foes,
    json_extract(data, '$.outcome') AS outcome,
    json_extract(data, '$.rounds') AS rounds,
    json_extract(data, '$.luck_spent') AS luck_spent,
    json_extract(data, '$.hp_lost') AS hp_lost,
    json_extract(data, '$.foe_names') AS foe_names,
    json_extract(data, '$.party') AS party,
    session, mission, place, date
FROM log WHERE kind = 'fight_end';

CREATE VIEW luck AS
SELECT id,
    json_extract(data, '$.gained') AS gained,
    json_extract(data, '$.spent') AS spent,
    json_extract(data, '$.pool') AS pool,
    json_extract(data, '$.reason') AS reason,
    json_extract(data, '$.stopped') AS stopped,
    json_extract(data, '$.correction') AS correction,
    who, foe, ref AS fight, session, mission, place, date
FROM log WHERE kind = 'luck';

CREATE VIEW wounds AS
SELECT id, who, foe,
    -json_extract(data, '$.change') AS hp_lost,
    json_extract(data, '$.hp') AS hp_left,
    json_extract(data, '$.cause') AS cause,
    ref AS fight,
    json_extract(data, '$.round') AS round,
    session, mission, place, date
FROM log WHERE kind = 'wound';

CREATE VIEW rolls AS
SELECT log.id AS fact, kind, who, foe,
    json_extract(die.value, '$[3]') AS purpose,
    json_extract(die.value, '$[0]') AS sides,
    json_extract(die.value, '$[1]') AS face,
    json_extract(die.value, '$[2]') AS typed,
    session, mission, place, date
FROM log, json_each(log.dice) AS die;

CREATE VIEW runs AS
SELECT ref AS id,
    json_extract(data, '$.setup') AS setup,
    json_extract(data, '$.outcome') AS outcome,
    json_extract(data, '$.turns') AS turns,
    json_extract(data, '$.score') AS score,
    session, mission, place, date
FROM log WHERE kind = 'run_end';

CREATE VIEW notes AS
SELECT * FROM (
    SELECT note.ref AS id,
        CASE WHEN edit.id IS NULL THEN note.text ELSE json_extract(edit.data, '$.prose') END
            AS text,
        note.session, note.mission, note.place, note.date
    FROM log AS note LEFT JOIN facts AS edit ON edit.id =
        (SELECT max(id) FROM log WHERE kind = 'note_edit' AND ref = note.ref)
    WHERE note.kind = 'note'
) WHERE text IS NOT NULL
"""


def upgrade() -> None:
    for statement in (*TABLES.split(";"), *VIEWS.split(";")):
        op.execute(statement.strip())
    op.execute("PRAGMA application_id = 1262830928")  # "KEEP"
    op.execute("PRAGMA user_version = 1")
