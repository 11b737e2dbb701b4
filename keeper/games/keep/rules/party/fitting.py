"""Who would gain most from a piece of gear."""

from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Item, State, Weapon
from keeper.games.keep.rules.effects import catalog, traits
from keeper.games.keep.rules.party import sheet

_SLIGHT = 0.2
"""The worth of something that helps now and then, beside a +1 in every fight."""


def is_gear(rules: Rules, item: Item) -> bool:
    """Whether it works by being worn or wielded."""
    kind = catalog.item_kind(rules, item.name)
    if kind is None or kind.uses or kind.anyone:
        return False
    return bool(kind.shield or (kind.on != "party" and kind.given() - {"about", "value"}))


def _worth(rules: Rules, who: Character) -> float:
    totals, held = sheet.totals(rules, who), sheet.traits_of(rules, who)
    slight = sum(1 for _, each in held if each.wards or each.immune or each.checks or each.only)
    slight += 3 * any(each.magic for _, each in held)
    slight += sheet.total(traits.parts(held, "sneak")) * max(0, who.attributes.get("dex", 0) + 1)
    return sum(totals) + _SLIGHT * slight


def best_holder(rules: Rules, state: State, item: Item) -> Character | None:
    """None if it would help nobody, or is not gear."""
    kind = catalog.item_kind(rules, item.name)
    if kind is None or not is_gear(rules, item):
        return None
    best, most = None, 0.0
    for who in state.party:
        if who.hireling or who.benched or any(each.name == item.name for each in who.items):
            continue
        weapons = [Weapon(name=item.name, kind=kind.weapon)] if kind.weapon else who.weapons
        fitted = who.model_copy(update={"items": [*who.items, item], "weapons": weapons})
        if (gain := _worth(rules, fitted) - _worth(rules, who)) > most + 1e-9:
            best, most = who, gain
    return best
