"""Finds random tables, shipped or imported, and rolls on them."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

from keeper.engine import dice, rolling
from keeper.engine.content import shipped
from keeper.engine.documents import Collection
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, key_of, match
from keeper.engine.play import Play
from keeper.engine.tables import RandomTable, TableRow

DEEPEST = 20
MOST_ROLLS = 1000
LONGEST_RESULT = 100_000

REFERENCE = re.compile(r"\[\[([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]")
"""`[[Name]]` rolls on a table, and `[2d6]` rolls dice. Any other bracket is text."""
SEVERAL = re.compile(r"(\d{1,4}|\d{0,3}d\d{1,3}(?:[-+]\d{1,3})?) (x|different) (.+)")
"""`[[2 x Name]]` rolls on it twice, and `[[d4 different Name]]` rerolls any that repeats."""
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")


OWN_TABLES = Collection("table", RandomTable)


@cache
def shipped_tables(game: str) -> Mapping[str, tuple[str, dict[str, Any]]]:
    folders = (shipped("tables") / folder / "random" for folder in ("journal", game))
    return {
        key_of(name): (name, entry)
        for folder in folders
        for path in sorted(folder.glob("*.toml"))
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def _shipped_table(name: str, entry: dict[str, Any]) -> RandomTable:
    """Make a table of its TOML. A row is text, or fields with `text` and perhaps a `name`."""
    rows = [{"text": row} if isinstance(row, str) else row for row in entry["rows"]]
    texts = [f"{row['name']}: {row['text']}" if "name" in row else row["text"] for row in rows]
    table = RandomTable.of_list(name, texts, entry.get("dice", ""))
    for row, fields in zip(table.rows, rows, strict=True):
        row.fields = fields
    return table


class Drawn(NamedTuple):
    total: int
    text: str
    fields: list[dict[str, Any]] | None
    """Those of the row, and then of each row that it rolled. None if any was the player's own."""


def _with_rolls(value: Any, rolled: Mapping[str, Any]) -> Any:
    """Give each field that names dice the roll that the row's text got for them."""
    if isinstance(value, dict):
        return {key: _with_rolls(each, rolled) for key, each in value.items()}
    return rolled.get(value, value) if isinstance(value, str) else value


class RandomTables:
    def __init__(self, play: Play[Any, Any], game: str) -> None:
        self.play = play
        self.game = game
        self._loaded: dict[str, RandomTable | None] = {}
        self._rolls = 0

    def names(self) -> list[str]:
        own = {key_of(name): name for name in self.play.documents.names(OWN_TABLES)}
        return list(({key: n for key, (n, _) in shipped_tables(self.game).items()} | own).values())

    def get(self, name: str) -> RandomTable | None:
        """Find a table by its whole name. The player's own replaces a shipped one."""
        if (key := key_of(name)) not in self._loaded:
            table = self.play.documents.get(OWN_TABLES, name)
            if table is None and (found := shipped_tables(self.game).get(key)):
                table = _shipped_table(*found)
            self._loaded[key] = table or self._columns.get(key)
        return self._loaded[key]

    def find(self, typed: str) -> RandomTable:
        """Find a table, or one column of a wide one, as the player names it."""
        if table := self.get(typed):
            return table
        names = self.names()
        own = candidates(typed, self.play.documents.names(OWN_TABLES))
        if not candidates(typed, names):
            names += dict.fromkeys(table.name for table in self._columns.values())
        table = self.get(own[0] if len(own) == 1 else match(typed, names, "table"))
        assert table is not None
        return table

    @cached_property
    def _columns(self) -> dict[str, RandomTable]:
        found = {}
        for whole in self.play.documents.all(OWN_TABLES):
            for place, title in enumerate(whole.columns):
                rows = [TableRow(spans=row.spans, cells=[row.cells[place]]) for row in whole.rows]
                name = f"{whole.name}: {title}"
                table = RandomTable(name=name, dice=whole.dice, digits=whole.digits, rows=rows)
                table.credit, table.license = whole.credit, whole.license
                found[key_of(name)] = found[key_of(title)] = table
        return found

    def roll(self, name: str, bonus: int = 0) -> Drawn:
        return self.draw(self.find(name), bonus)

    def text(self, name: str, bonus: int = 0) -> str:
        return self.roll(name, bonus).text

    def draw(self, table: RandomTable, bonus: int = 0, depth: int = 0) -> Drawn:
        if depth > DEEPEST:
            raise KeeperError(f"Tables roll on tables more than {DEEPEST} deep, at {table.name}.")
        self._rolls = self._rolls if depth else 0
        total, row = self._row(table, bonus)
        rolled: dict[str, Any] = {}
        inner: list[Drawn] = []

        def filled(found: re.Match[str]) -> str:
            inside = found[1] or found[2]
            if found[1] and (other := self.get(inside)):
                inner.append(self.draw(other, depth=depth + 1))
                return inner[-1].text
            if found[1] and (several := SEVERAL.fullmatch(inside)) and self.get(several[3]):
                drawn = self._several(several, depth + 1)
                inner.extend(drawn)
                return " + ".join(each.text for each in drawn)
            if dice.is_dice(roll := _THOUSANDS.sub("", inside)):
                self._count(table)
                rolled[inside] = rolling.roll(self.play, roll, table.name).total
                return str(rolled[inside]) if roll == inside else f"{rolled[inside]:,}"
            if found[1]:
                self.play.warn(f"There is no table {found[0]}, so it is left as written.")
            return found[0]

        cells = [REFERENCE.sub(filled, cell) for cell in row.cells]
        if table.columns:
            cells = [f"{t}: {cell}" for t, cell in zip(table.columns, cells, strict=True) if cell]
        text = "; ".join(filter(None, cells))
        if len(text) > LONGEST_RESULT:
            raise KeeperError(f"A result of {table.name} is over {LONGEST_RESULT:,} characters.")
        if row.fields is None or any(each.fields is None for each in inner):
            return Drawn(total, text, None)
        deeper = [fields for each in inner for fields in each.fields or ()]
        fields = _with_rolls(row.fields, rolled)
        fields["text"] = text.removeprefix(f"{fields['name']}: ") if "name" in fields else text
        return Drawn(total, text, [fields, *deeper])

    def _several(self, asked: re.Match[str], depth: int) -> list[Drawn]:
        table = self.find(asked[3])
        self._count(table)
        if asked[1].isdigit():
            times = int(asked[1])
        else:
            times = rolling.roll(self.play, asked[1], table.name).total
        drawn: list[Drawn] = []
        while len(drawn) < times:
            one = self.draw(table, depth=depth)
            must_differ = asked[2] == "different" and len(drawn) < len(table.rows) - 1
            if not must_differ or all(one.text != each.text for each in drawn):
                drawn.append(one)
        return drawn

    def _row(self, table: RandomTable, bonus: int) -> tuple[int, TableRow]:
        """Roll for a row. Keeper rerolls its own dice in a gap, but not the player's."""
        while True:
            self._count(table)
            own = bool(self.play.typed) or self.play.preferences.get("dice") == "manual"
            if table.digits:
                total = table.read([self.play.roll(sides, table.name) for sides in table.digits])
            else:
                total = rolling.roll(self.play, table.dice, table.name).total
            if bonus:
                spans = table.spans()
                total = max(spans[0][0], min(total + bonus, max(high for _, high in spans)))
            if row := table.row_for(total):
                return total, row
            if own:
                raise KeeperError(f"{table.name} has no row for {total}. Roll again.")

    def _count(self, table: RandomTable) -> None:
        self._rolls += 1
        if self._rolls > MOST_ROLLS:
            raise KeeperError(f"That takes more than {MOST_ROLLS:,} rolls, at {table.name}.")
