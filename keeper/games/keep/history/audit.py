"""Adds up the logbook, and compares it with the present position."""

from collections import Counter

from keeper.engine.names import key_of
from keeper.games.keep.model.state import State
from keeper.games.keep.rules.effects import pack
from keeper.store.logbook import Logbook

_CHANGES = "SELECT total(json_extract(data, '$.change')) FROM log WHERE kind IN"
_SUMS = f"""SELECT
    (SELECT total(gained - spent) FROM luck) AS luck,
    ({_CHANGES} ('join', 'leave', 'wound', 'heal', 'hp')) AS hp,
    ({_CHANGES} ('gold')) AS gold,
    (SELECT json_extract(data, '$.stock') FROM log WHERE kind = 'bandages' ORDER BY id DESC)
        AS bandages,
    (SELECT total(json_extract(data, '$.casts')) FROM log
        WHERE kind IN ('cast', 'visit', 'leave', 'refreshed')) AS "casts used",
    (SELECT json_extract(data, '$.strength') FROM log WHERE kind IN ('world', 'keep')
        ORDER BY id DESC) AS "strength of the Keep",
    (SELECT count(*) FROM fights) AS fights,
    (SELECT count(*) FROM log WHERE kind = 'mission') AS missions,
    (SELECT total(spent) FROM luck WHERE fight) - (SELECT total(luck_spent) FROM fights)
        AS "Luck spent in this fight",
    (SELECT total(hp_lost) FROM wounds WHERE fight) - (SELECT total(hp_lost) FROM fights)
        AS "hp lost in this fight"
"""
_ITEMS = "SELECT name, sum(change) AS change FROM items GROUP BY 1"
_CONDITIONS = """SELECT condition AS name, sum(change) AS change FROM conditions
    WHERE who IS NOT NULL GROUP BY 1"""


def disagreements(logbook: Logbook, state: State) -> list[str]:
    logged, fight = logbook.rows(_SUMS)[0], state.fight
    present = {
        "luck": state.luck,
        "hp": sum(who.hp for who in state.party),
        "gold": state.gold,
        "bandages": state.bandages,
        "strength of the Keep": state.world.strength if state.world else 0,
        "casts used": sum(who.casts_used for who in state.party),
        "fights": state.fights - bool(fight),
        "missions": state.missions,
        "Luck spent in this fight": fight.luck_spent if fight else 0,
        "hp lost in this fight": fight.hp_lost if fight else 0,
    }
    carried = Counter[str]()
    for item, _ in pack.everything(state):
        carried[key_of(item.name)] += item.count
    marked = Counter(key_of(mark.name) for who in state.party for mark in who.conditions)
    for what, sql, now in ("item", _ITEMS, carried), ("condition", _CONDITIONS, marked):
        then = Counter[str]()
        for row in logbook.rows(sql):
            then[key_of(row["name"])] += row["change"]
        for key in then.keys() | now.keys():
            logged[f"of the {what} {key}"], present[f"of the {what} {key}"] = then[key], now[key]
    return [
        f"The logbook adds up to {logged[name]:g} {name}, but the position has {value}"
        for name, value in present.items()
        if logged[name] not in (None, value)
    ]
