"""What the party carries. Items come and go only here, and every change is recorded."""

from collections.abc import Iterator

from keeper.engine.english import so_many
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Item, KeepPlay, State, Weapon
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.effects import catalog

Held = tuple[Item, Character | None]
"""An item, and who has it if it is not in the pack."""


def everything(state: State) -> Iterator[Held]:
    yield from ((item, None) for item in state.pack)
    yield from ((item, who) for who in state.party for item in who.items)


def stock(state: State, name: str) -> int:
    return sum(item.count for item, _ in everything(state) if key_of(item.name) == key_of(name))


def value_of(rules: Rules, item: Item) -> int | None:
    """Give the value of the first of them, less the uses that are gone for good."""
    kind = catalog.item_kind(rules, item.name)
    value = item.value if item.value is not None else kind.value if kind else None
    if value and kind and kind.uses and not kind.recharges:
        return value * max(0, kind.uses - item.used) // kind.uses
    return value


def worth(rules: Rules, item: Item, count: int) -> int | None:
    """Give the value of several. Only the first can be partly used."""
    first, whole = value_of(rules, item), value_of(rules, Item(name=item.name, value=item.value))
    return None if first is None or whole is None else first + whole * (count - 1)


def _put(items: list[Item], new: Item, by_value: bool = False) -> None:
    """Add to the heap of that name. With `by_value`, gems of 50 and of 100 are two heaps."""
    for item in items:
        if by_value and new.value is not None and item.value not in (None, new.value):
            continue
        if key_of(item.name) == key_of(new.name) and not (item.used and new.used):
            item.count, item.used = item.count + new.count, item.used or new.used
            item.value = item.value if new.value is None else new.value
            return
    items.append(new)


def _split_off(play: KeepPlay, held: Held, count: int) -> Item:
    item, holder = held
    if count > item.count:
        raise KeeperError(
            f"There {'is' if item.count == 1 else 'are'} only {item.count}: {item.name}."
        )
    taken = item.model_copy(update={"count": count})
    item.count, item.used = item.count - count, 0
    if not item.count:
        items = holder.items if holder else play.state.pack
        items[:] = [each for each in items if each is not item]
        if holder:
            _unhand(play.rules, holder, item.name)
    return taken


def _unhand(rules: Rules, who: Character, name: str) -> None:
    kind = catalog.item_kind(rules, name)
    if kind and kind.weapon:
        others = [weapon for weapon in who.weapons if weapon.name != name]
        who.weapons = others or [Weapon(name=rules.classes[who.like].weapon)]


def stow(play: KeepPlay, item: Item) -> facts.ItemChange:
    """Put it in the pack. The caller records the change with a fact of its own."""
    _put(play.state.pack, item.model_copy())
    return facts.ItemChange(name=item.name, change=item.count, stock=stock(play.state, item.name))


def gain(play: KeepPlay, item: Item, how: str, text: str) -> None:
    ledger.say(play, facts.ItemMoved(how=how, items=[stow(play, item)]), text, "good")


def find(
    play: KeepPlay, name: str, count: int = 1, value: int | None = None, why: str = ""
) -> Item:
    """Put a find in the pack, and say so. `name` is singular, and `value` is of one, in gold."""
    same = (item.name for item, _ in everything(play.state) if key_of(item.name) == key_of(name))
    item = Item(name=next(same, catalog.item_named(play.rules, name)), count=count, value=value)
    _put(play.state.pack, item.model_copy(), by_value=True)
    change = facts.ItemChange(name=item.name, change=count, stock=stock(play.state, item.name))
    fact = facts.ItemMoved(how="taken", items=[change])
    text = f"In the pack: {so_many(item.name, count)}"
    if value is not None:
        text += f", worth {value:,} gold{' each' if count > 1 else ''}"
    if why:
        fact.reason, text = why, f"{text} ({why})"
    ledger.say(play, fact, f"{text}.", "good")
    return item


def lose(
    play: KeepPlay,
    held: Held,
    count: int,
    how: str,
    text: str,
    who: str | None = None,
    why: str = "",
) -> None:
    name = _split_off(play, held, count).name if count else held[0].name
    change = facts.ItemChange(name=name, change=-count, stock=stock(play.state, name))
    fact = facts.ItemMoved(how=how, items=[change])
    if why:
        fact.reason = why
    ledger.say(play, fact, text, who=who)


def heaps(state: State, held: Held) -> list[Item]:
    """List all that its holder has of that name. There are several heaps if their values differ."""
    return [item for item, who in everything(state) if who is held[1] and item.name == held[0].name]


def portions(state: State, held: Held, count: int) -> list[tuple[Held, int]]:
    """Count out so many, from one heap and then the next."""
    found, left = [], count
    for item in heaps(state, held):
        if taken := min(left, item.count):
            found.append(((item, held[1]), taken))
            left -= taken
    if left:
        there = "is" if count - left == 1 else "are"
        raise KeeperError(f"There {there} only {count - left}: {held[0].name}.")
    return found


def give(play: KeepPlay, held: Held, count: int, who: Character | None) -> None:
    """Hand an item over, or with nobody named put it in the pack. A weapon is then in hand."""
    item = _split_off(play, held, count)
    play.memo.clear()
    _put(who.items if who else play.state.pack, item, by_value=True)
    kind, what = catalog.item_kind(play.rules, item.name), so_many(item.name, count)
    text = f"{who.name} takes the {what}." if who else f"Back in the pack: {what}."
    if who and kind and kind.weapon and not kind.anyone:
        others = [weapon for weapon in who.weapons if weapon.name != item.name]
        who.weapons = [Weapon(name=item.name, kind=kind.weapon), *others]
        text = f"{who.name} takes the {what} in hand."
    change = facts.ItemChange(name=item.name, change=0, stock=stock(play.state, item.name))
    fact = facts.ItemMoved(how="given", items=[change])
    ledger.say(play, fact, text, who=who.name if who else None)


def hand_in(play: KeepPlay, who: Character) -> None:
    """Put what someone was carrying in the pack, as they leave the party."""
    for item in who.items:
        _put(play.state.pack, item)
    who.items = []


def recharge(play: KeepPlay) -> None:
    for item, _ in everything(play.state):
        if (kind := catalog.item_kind(play.rules, item.name)) and kind.recharges:
            item.used = 0
