"""What a place gave the party, and what it cost."""

import json
from collections import Counter
from collections.abc import Sequence

from keeper.engine.commands import Reply
from keeper.engine.english import listed, so_many
from keeper.engine.view import Styled, Text
from keeper.games.keep.rules import coins, facts
from keeper.store.logbook import Logbook

_CHOSEN = "IN (SELECT value FROM json_each(:facts))"
_NOT_FOUND = ("sold ", "corrected")
_MOST_NAMED = 20


def of(logbook: Logbook, fact_ids: Sequence[int]) -> Reply:
    """Add up the coins and items that were found in those facts, those left, and who died."""
    money, found, dropped, chosen = (
        Counter[str](),
        Counter[str](),
        Counter[str](),
        json.dumps(fact_ids),
    )
    written, gold = [], 0
    for event in logbook.events(
        f"f.id {_CHOSEN} AND +kind IN ('gold', 'item', 'loot')", facts=chosen
    ):
        if event.kind == "gold":
            fact = facts.Gold.model_validate(event.data)
            if fact.is_income and not fact.reason.startswith(_NOT_FOUND):
                money.update(fact.coins or {"gp": fact.change})
                gold += fact.change
            continue
        for item in event.data.get("items", ()):
            if event.data.get("how", "taken") == "taken":
                found[item["name"]] += item["change"]
            elif event.data["how"] in ("dropped", "gifted"):
                dropped[item["name"]] -= item["change"]
        if event.kind == "loot" and "items" not in event.data:
            written.append(event.data["item"])
    dead = logbook.column(f"SELECT who FROM deaths WHERE id {_CHOSEN}", facts=chosen)
    purse = [coins.written({coin: count}) for coin, count in money.items()]
    lines = {
        "Found": [*purse, *(so_many(*each) for each in found.items()), *written],
        "Left here": [so_many(*each) for each in dropped.items()],
        "Died here": dead,
    }
    view = [
        Text([Styled(f"{label}: ", "dim"), listed(things, most=_MOST_NAMED)], 2, 2)
        for label, things in lines.items()
        if things
    ]
    items, left = ([{"name": k, "count": n} for k, n in of.items()] for of in (found, dropped))
    data = {"gold": gold, "coins": dict(money), "items": items, "loot": written}
    return Reply(data | {"dropped": left, "deaths": dead}, view)
