"""The second format: versioned documents, and more views. No old row is rewritten."""

from alembic import op

revision = "0002"
down_revision = "0001"

INDEXES = """
CREATE INDEX entries_by_place ON entries (place, status);

CREATE INDEX facts_of_places ON facts (entry_id, kind, ref) WHERE kind IN ('fight_end', 'note')
"""

# `log` is made again, so that a fight's place can be corrected.
VIEWS = """
CREATE VIEW corrections AS
SELECT f.id,
    json_extract(f.data, '$.first') AS first,
    json_extract(f.data, '$.last') AS last,
    json_extract(f.data, '$.place') AS place
FROM facts f CROSS JOIN entries e ON e.id = f.entry_id
WHERE f.kind = 'moved' AND e.status = 'live';

DROP VIEW log;

CREATE VIEW log AS
SELECT f.id, e.id AS entry, f.kind, f.text, f.who, f.foe, f.ref, f.dice, f.data,
    e.session, e.mission,
    coalesce(
        (SELECT place FROM corrections WHERE e.id BETWEEN first AND last ORDER BY id DESC), e.place
    ) AS place,
    e.day AS date
FROM facts f CROSS JOIN entries e ON e.id = f.entry_id
WHERE e.status = 'live';

CREATE VIEW items AS
SELECT log.id,
    json_extract(item.value, '$.name') AS name,
    json_extract(item.value, '$.change') AS change,
    json_extract(item.value, '$.stock') AS stock,
    coalesce(json_extract(data, '$.how'), 'found') AS how,
    who, ref AS fight, session, mission, place, date
FROM log, json_each(log.data, '$.items') AS item WHERE kind IN ('item', 'loot');

CREATE VIEW casts AS
SELECT id, who,
    json_extract(data, '$.spell') AS spell,
    json_extract(data, '$.result') AS result,
    foe, ref AS fight, session, mission, place, date
FROM log WHERE kind = 'cast';

CREATE VIEW conditions AS
SELECT id, who, foe,
    json_extract(data, '$.condition') AS condition,
    json_extract(data, '$.change') AS change,
    json_extract(data, '$.cause') AS cause,
    ref AS fight, session, mission, place, date
FROM log WHERE kind = 'condition';

CREATE VIEW gold AS
SELECT id,
    json_extract(data, '$.change') AS change,
    json_extract(data, '$.purse') AS purse,
    coalesce(json_extract(data, '$.reason'), CASE WHEN instr(text, '). The purse') THEN substr(
        text, instr(text, '(') + 1, instr(text, '). The purse') - instr(text, '(') - 1
    ) ELSE '' END) AS reason,
    session, mission, place, date
FROM log WHERE kind = 'gold';

CREATE VIEW kills AS
SELECT id, who, foe, ref AS fight, session, mission, place, date
FROM log WHERE kind IN ('attack', 'harm') AND json_extract(data, '$.left') = 0;

CREATE VIEW journeys AS
SELECT id,
    json_extract(data, '$.day') AS day,
    json_extract(data, '$.to') AS destination,
    json_extract(data, '$.days') AS days,
    session, mission, place, date
FROM log WHERE kind = 'journey';

CREATE VIEW news AS
SELECT id,
    json_extract(data, '$.day') AS day,
    nullif(json_extract(data, '$.faction'), '') AS faction,
    text, session, mission, place, date
FROM log WHERE kind IN ('news', 'clue');

CREATE VIEW jobs AS
SELECT id, ref AS job,
    json_extract(data, '$.day') AS day,
    json_extract(data, '$.how') AS how,
    json_extract(data, '$.title') AS title,
    json_extract(data, '$.patron') AS patron,
    json_extract(data, '$.place') AS destination,
    json_extract(data, '$.reward') AS reward,
    json_extract(data, '$.due') AS due,
    session, mission, place, date
FROM log WHERE kind = 'job';

CREATE VIEW deaths AS
SELECT death.id, death.who,
    CASE WHEN blow.kind IN ('wound', 'condition') THEN json_extract(blow.data, '$.cause') END
        AS cause,
    CASE WHEN blow.kind = 'wound' THEN blow.foe END AS foe,
    CASE WHEN blow.kind IN ('wound', 'condition') THEN blow.ref ELSE death.ref END AS fight,
    json_extract(death.data, '$.epitaph') AS epitaph,
    death.session, death.mission, death.place, death.date
FROM log AS death LEFT JOIN facts AS blow ON blow.id = (
    SELECT id FROM log WHERE id < death.id AND who = death.who AND (
        +kind IN ('join', 'wound', 'heal') OR +kind = 'condition'
        AND json_extract(data, '$.condition') = 'stone' AND json_extract(data, '$.change') > 0
    ) ORDER BY id DESC LIMIT 1
)
WHERE death.kind = 'leave' AND json_extract(death.data, '$.fate') = 'dead'
"""


def upgrade() -> None:
    for statement in (*INDEXES.split(";"), *VIEWS.split(";")):
        op.execute(statement.strip())
    op.execute("PRAGMA user_version = 2")
