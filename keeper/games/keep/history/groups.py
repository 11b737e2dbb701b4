"""What `by=` does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from keeper.engine.names import stems
from keeper.games.keep.history.filters import foes_of, people_of
from keeper.games.keep.history.ledgers import Ledgers
from keeper.store.logbook import Row

Sums = Mapping[str, Callable[[Row], int]]


def grouped(rows: Sequence[Row], by: str, sums: Sums, ledgers: Ledgers) -> list[Row]:
    """A row with several foes or characters counts under each. Goblin and Goblins are one."""
    groups: dict[Any, Row] = {}
    titles = {row["id"]: row["title"] for row in ledgers.missions} if by == "mission" else {}
    for row in rows:
        for key, value in keys_of(row, by).items():
            if key not in groups:
                name = "(none)" if value is None else titles.get(value, str(value))
                groups[key] = {by: value, "name": name} | dict.fromkeys(sums, 0)
            for column, amount in sums.items():
                groups[key][column] += amount(row)
    return list(groups.values())


def keys_of(row: Row, by: str) -> dict[Any, Any]:
    if by == "foe":
        return {stems(name): name for name in foes_of(row)} or {None: None}
    values = people_of(row) if by == "character" else [row[by]]
    return {value: value for value in values} or {None: None}


def with_own_costs(groups: list[Row], by: str, fights: set[int], ledgers: Ledgers) -> None:
    """Charge each foe or character only with its own share of those fights."""
    named = {(stems(g[by]) if by == "foe" else g[by]): g for g in groups if g[by] is not None}
    costs = ("luck_spent", ledgers.luck, "spent"), ("hp_lost", ledgers.wounds, "hp_lost")
    for column, rows, source in costs:
        for group in groups:
            group[column] = 0
        for row in rows:
            for key in keys_of(row, by):
                if key in named and row["fight"] in fights:
                    named[key][column] += row[source]
