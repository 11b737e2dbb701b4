"""What there is to find, and taking it."""

from keeper.engine.english import sentence, so_many
from keeper.engine.random_tables import Drawn
from keeper.games.keep.model.state import Item, KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.areas import Treasure, coins_in
from keeper.games.keep.rules.effects import pack


def of(drawn: Drawn) -> Treasure:
    """Make a treasure of a row. In a player's own, which has no fields, the words give the gold."""
    if drawn.fields is None:
        return Treasure(text=drawn.text, gold=coins_in(drawn.text))
    items = [
        Item(name=row["item"], count=row.get("count", 1), value=row.get("value"))
        for row in drawn.fields
        if "item" in row
    ]
    gold = sum(row.get("gold", 0) for row in drawn.fields)
    return Treasure(text=drawn.text, gold=gold, items=items)


def take(play: KeepPlay, treasure: Treasure) -> None:
    text = f"Loot: {sentence(treasure.text)}"
    view = [ledger.line(play, text)]
    if treasure.items:
        priced = (
            f"{so_many(item.name, item.count)} ({pack.value_of(play.rules, item) or 0} gold)"
            for item in treasure.items
        )
        view.append(ledger.line(play, f"In the pack: {', '.join(priced)}.", "dim"))
    fact = facts.Loot(item=treasure.text, items=[pack.stow(play, item) for item in treasure.items])
    ledger.say(play, fact, text, view=view)
    if treasure.gold:
        ledger.change_gold(play, treasure.gold, source="loot")
