"""The rows of fights, Luck, wounds and missions, with everyone under their present name."""

import json
from bisect import bisect_right
from functools import cached_property

from keeper.gamekit.listing import ALL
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


class Renames:
    def __init__(self, logbook: Logbook) -> None:
        sql = "SELECT id, json_extract(data, '$.was') AS was, who FROM log WHERE kind = 'rename'"
        self._rows = logbook.rows(f"{sql} ORDER BY id")

    def __bool__(self) -> bool:
        return bool(self._rows)

    def present_name(self, name: str | None, fact: int) -> str | None:
        """What someone who had this name at the time of that fact is called now."""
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
        facts = (
            self.logbook.column(f"{ends} ORDER BY ref", **span)
            if self._renames
            else [0] * len(rows)
        )
        for row, fact in zip(rows, facts, strict=True):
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
        """Each with the foes, characters, sessions and places that it took in."""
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
        """All the rows of one of keeper's own views."""
        return self._renamed(self.logbook.rows(f"SELECT * FROM {view} ORDER BY id"))

    def _renamed(self, rows: list[Row]) -> list[Row]:
        if self._renames:
            for row in (each for each in rows if each.get("who")):
                row["who"] = self._renames.present_name(row["who"], row["id"])
        return rows
