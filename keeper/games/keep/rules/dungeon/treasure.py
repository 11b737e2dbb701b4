"""What there is to find, and taking it."""

import re

from keeper.engine.model import Model
from keeper.engine.phrases import sentence
from keeper.engine.random_tables import Drawn
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.state import Keep

_COINS = re.compile(
    r"(?<![\d,.])([0-9]{1,9}) (?:gp\b|gold (?:pieces|coins)|gold\b(?! \w+s\b))"  # not gold rings
)


class Treasure(Model):
    text: str
    gold: int = 0


def coins_in(text: str) -> int:
    return sum(int(found) for found in _COINS.findall(text))


def of(drawn: Drawn) -> Treasure:
    """A row of the player's own has no fields, so its gold is read from its words."""
    if drawn.fields is None:
        return Treasure(text=drawn.text, gold=coins_in(drawn.text))
    return Treasure(text=drawn.text, gold=sum(row.get("gold", 0) for row in drawn.fields))


def take(play: Keep, treasure: Treasure) -> None:
    ledger.say(play, facts.Loot(item=treasure.text), f"Loot: {sentence(treasure.text)}")
    if treasure.gold:
        ledger.change_gold(play, treasure.gold)
