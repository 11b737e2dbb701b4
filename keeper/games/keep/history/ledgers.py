"""The rows of fights, Luck, wounds and missions, and whether they add up to the position."""

import json
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import zip_longest

from keeper.engine.names import key_of
from keeper.gamekit.listing import ALL
from keeper.games.keep.model.state import State
from keeper.games.keep.rules.effects import pack
from keeper.store.logbook import Logbook, Row

_MISSIONS = """
    SELECT ref AS id, json_extract(data, '$.title') AS title, ref AS mission, session, place, date,
        coalesce((SELECT json_extract(e.data, '$.outcome') FROM log e
            WHERE e.kind = 'mission_end' AND e.ref = log.ref), 'open') AS outcome
    FROM log WHERE kind = 'mission' ORDER BY ref
"""
_SPANS = """
    SELECT mission, json_group_array(DISTINCT session) AS sessions,
        json_group_array(DISTINCT place) AS places
    FROM entries WHERE status = 'live' AND mission IS NOT NULL GROUP BY mission
"""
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


class Renames:
    def __init__(self, logbook: Logbook) -> None:
        sql = "SELECT id, json_extract(data, '$.was') AS was, who FROM log WHERE kind = 'rename'"
        self._rows = logbook.rows(f"{sql} ORDER BY id")

    def __bool__(self) -> bool:
        return bool(self._rows)

    def present_name(self, name: str | None, fact: int) -> str | None:
        """Give what someone who had this name at the time of that fact is called now."""
        for row in self._rows[bisect_right(self._rows, fact, key=lambda row: row["id"]) :]:
            name = row["who"] if name == row["was"] else name
        return name


class Ledgers:
    def __init__(self, logbook: Logbook) -> None:
        self.logbook = logbook
        self._renames = Renames(logbook)

    @cached_property
    def fights(self) -> list[Row]:
        return self.fights_between(1, ALL)

    def fights_between(self, first: int, last: int) -> list[Row]:
        span = {"first": first, "last": last}
        sql = "SELECT * FROM fights WHERE id BETWEEN :first AND :last ORDER BY id"
        rows = self.logbook.rows(sql, **span)
        lists = {row[key] for row in rows for key in ("foe_names", "party")}
        parsed = {text: json.loads(text) for text in lists}
        ends = "SELECT id FROM log WHERE kind = 'fight_end' AND ref BETWEEN :first AND :last"
        facts = self.logbook.column(f"{ends} ORDER BY ref", **span) if self._renames else []
        for row, fact in zip_longest(rows, facts):
            row["foe_names"], row["party"] = parsed[row["foe_names"]], parsed[row["party"]]
            if self._renames:
                row["party"] = [self._renames.present_name(name, fact) for name in row["party"]]
        return rows

    @cached_property
    def luck(self) -> list[Row]:
        return self._renamed(self.logbook.rows("SELECT * FROM luck ORDER BY id"))

    @cached_property
    def wounds(self) -> list[Row]:
        return self._renamed(self.logbook.rows("SELECT * FROM wounds ORDER BY id"))

    @cached_property
    def missions(self) -> list[Row]:
        return self.logbook.rows(_MISSIONS)

    def missions_with_costs(self) -> list[Row]:
        """List the missions, each with its foes, characters, sessions and places."""
        missions: dict[int, Row] = {
            row["id"]: row
            | {"fights": 0, "hp_lost": 0, "luck_spent": 0, "foe_names": [], "party": []}
            for row in self.missions
        }
        costs = (self.wounds, "hp_lost", "hp_lost"), (self.luck, "spent", "luck_spent")
        for rows, source, column in costs:
            for row in rows:
                if row["mission"] in missions:
                    missions[row["mission"]][column] += row[source]
        for fight in self.fights:
            if mission := missions.get(fight["mission"]):
                mission["fights"] += 1
                for key in "foe_names", "party":
                    mission[key] = list(dict.fromkeys(mission[key] + fight[key]))
        for span in self.logbook.rows(_SPANS):
            if span["mission"] not in missions:
                continue
            for key in "sessions", "places":
                values = json.loads(span[key])
                missions[span["mission"]][key] = [value for value in values if value is not None]
        return list(missions.values())

    def of(self, view: str) -> list[Row]:
        """Read all the rows of one of keeper's own views."""
        return self._renamed(self.logbook.rows(f"SELECT * FROM {view} ORDER BY id"))

    def _renamed(self, rows: list[Row]) -> list[Row]:
        if self._renames:
            for row in (each for each in rows if each.get("who")):
                row["who"] = self._renames.present_name(row["who"], row["id"])
        return rows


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
