"""With the extras, nothing comes up twice in a campaign until its table has run out."""

from collections.abc import Sequence
from typing import Any

from keeper.engine.documents import Collection, Document
from keeper.engine.names import key_of
from keeper.engine.play import Play
from keeper.engine.random_tables import OWN_TABLES, RandomTables
from keeper.engine.tables import RandomTable, TableRow
from keeper.games.keep.model import content

_NEVER_TWICE = (
    *("room", "entrance", "sign", "wonder", "trap", "mission", "patron", "complication"),
    *("treasure", "trinket", "valuable", "marvel", "encounter", "denizens", "guardian"),
)


class Drawn(Document):
    """The rows of one table that have come up, each by the start of its words."""

    rows: list[str]


DRAWN = Collection("drawn", Drawn)


def fresh(play: Play[Any, Any], table: str, rows: Sequence[str]) -> int:
    """Pick a row that has not come up yet, and give its place."""
    before = play.documents.get(DRAWN, table)
    seen, keys = before.rows if before else [], [row[:40] for row in rows]
    if not (left := [at for at, key in enumerate(keys) if key not in seen]):
        seen, left = [], list(range(len(rows)))
    at = play.pick(left)
    play.documents.put(DRAWN, table, Drawn(rows=[*seen, keys[at]]))
    return at


def fresh_name(play: Play[Any, Any], table: str, names: Sequence[str]) -> str:
    return names[fresh(play, table, names)]


class FreshTables(RandomTables):
    def _row(self, table: RandomTable, bonus: int) -> tuple[int, TableRow]:
        kind = key_of(table.name).split()[0]
        is_fresh = kind in _NEVER_TWICE or (kind == "wilderness" and self.play.state.world)
        if not is_fresh or bonus or self.play.typed or not table.rows[1:]:
            return super()._row(table, bonus)
        self._count(table)
        rows = [*table.rows, *self._more_rooms(table.name)]
        at = fresh(self.play, table.name, [" ".join(row.cells) for row in rows])
        return at + 1, rows[at]

    def _more_rooms(self, name: str) -> list[TableRow]:
        kind, _, theme = name.partition(": ")
        if kind != "Room" or self.play.documents.get(OWN_TABLES, name):
            return []
        return [
            TableRow(spans=[], cells=[f"{room}: {text}"], fields={"name": room, "text": text})
            for room, text in content.of(self.play.documents).rooms.get(theme, {}).items()
        ]
