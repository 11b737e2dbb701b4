"""The second format: versioned documents, and more views. No old row is rewritten."""

from alembic import op

revision = "0002"
down_revision = "0001"

VIEWS = """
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
    for statement in VIEWS.split(";"):
        op.execute(statement.strip())
    op.execute("PRAGMA user_version = 2")
