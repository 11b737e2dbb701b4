"""Commands for what the party carries."""

import re
from collections.abc import Sequence

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, key_of, suggestion, take
from keeper.engine.phrases import capitalized, counted, listed, quoted, so_many
from keeper.engine.view import Block, Styled, Table, aside
from keeper.engine.words import Word
from keeper.games.keep import view
from keeper.games.keep.commands import parsing
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.effects import catalog, pack, using, wording
from keeper.games.keep.rules.effects.pack import Held
from keeper.games.keep.rules.state import Character, Item, Keep
from keeper.games.keep.rules.world import town

_NUMBER = re.compile(r"[0-9]{1,3}(,[0-9]{3})+|[0-9]+")
_GOLD = ("gold", "gp", "gold pieces", "gold piece", "gold coins", "gold coin", "coins")
_MEASURES = ("feet", "foot", "ft", "yards", "meters", "pounds", "lb", "lbs")
_NOT_THINGS = ("damage", "hp", "rest", "nap", "break", "cover", "look")
_MOST = 10**9
_LONGEST = 12
"""Words in an item's name."""


def _carried(play: Keep) -> list[str]:
    return list(dict.fromkeys(item.name for item, _ in pack.everything(play.state)))


def _carried_and_people(play: Keep) -> list[str]:
    return [*_carried(play), *parsing.combatants(play)]


def _number(text: str, what: str, least: int) -> int:
    return whole(text.replace(",", ""), what, least, _MOST)


def _counted(words: Sequence[str]) -> tuple[int | None, list[str]]:
    """`3 torches` and `a torch` have a count. `50 feet of rope` is one thing."""
    if words[1:] and _NUMBER.fullmatch(words[0]) and fold(words[1]) not in _MEASURES:
        return _number(words[0], "The count", 1), list(words[1:])
    if words[1:] and fold(words[0]) in ("a", "an", "the"):
        return None, list(words[1:])
    return None, list(words)


def _new_item(play: Keep, words: Sequence[str], example: str) -> Item:
    count, words = _counted(words)
    if not words:
        raise KeeperError(f"Name the item, as in: {example}")
    if fold(words[-1]) in _NOT_THINGS or words[-1].endswith((".", "!")):
        raise KeeperError(
            f"That does not look like an item. For a wound: hurt WHO N. Or: {example}"
        )
    if key_of(" ".join(words)) in ("treasure", "loot", "that back", "it back"):
        raise KeeperError(f"Name the item, as in: {example}")
    name = catalog.item_named(play.rules, " ".join(words))
    if count and count > 1 and name not in play.rules.items:
        name = catalog.one_of_them(name)
    same = (each for each in _carried(play) if key_of(each) == key_of(name))
    return Item(name=next(same, name), count=count or 1)


def _held(play: Keep, words: Sequence[str]) -> tuple[Held, int, list[str]]:
    """An item from the front of the words, how many of it, and the words left."""
    carried = _carried(play)
    everything = bool(words[1:]) and fold(words[0]) == "all"
    count, words = _counted(words[1:] if everything else words)
    if not carried:
        raise KeeperError("The party carries nothing of note. To add something: take ITEM")
    for size in range(min(len(words), _LONGEST), 0, -1):
        typed = catalog.item_named(play.rules, " ".join(words[:size]))
        keys = key_of(typed), key_of(catalog.one_of_them(typed))
        if same := [name for name in carried if key_of(name) in keys]:
            name, rest = same[0], list(words[size:])
            break
        if typed in play.rules.items and not candidates(" ".join(words[:size]), carried):
            raise KeeperError(f"Nobody has the {typed}. To see what you carry: items")
    else:
        if words and not candidates(words[0], carried):
            words = [catalog.one_of_them(words[0]), *words[1:]]
        name, rest = take(words, {each: each for each in carried}, "item")
    held = next(each for each in pack.everything(play.state) if each[0].name == name)
    return held, held[0].count if everything else count or 1, rest


def _nothing_left(rest: list[str], example: str) -> None:
    if rest:
        raise KeeperError(f"{quoted(' '.join(rest))} is left over. Try: {example}")


def _priced(words: Sequence[str]) -> tuple[list[str], int | None]:
    """Take `30`, `30 gold` or `for 30` off the end."""
    rest = list(words[:-1] if words[2:] and fold(words[-1]) in _GOLD else words)
    if not rest[1:] or not _NUMBER.fullmatch(rest[-1]):
        return list(words), None
    price = _number(rest.pop(), "The price", 0)
    return rest[:-1] if rest[1:] and fold(rest[-1]) in ("for", "at") else rest, price


def _acquire(play: Keep, item: Item, how: str) -> None:
    if key_of(catalog.one_of_them(item.name)) == "bandage":
        ledger.change_bandages(play, item.count, f"{item.count} {how},")
        return
    text = f"{'Bought' if how == 'bought' else 'In the pack'}: {so_many(item.name, item.count)}."
    pack.gain(play, item, how, text)
    if (kind := catalog.item_kind(play.rules, item.name)) and not kind.anyone:
        about = wording.of_item(item.name, kind)
        ledger.show_more(play, ledger.line(play, about, "dim"))


@command(
    "take",
    "[N] ITEM [value=N]",
    options={"value": ()},
    complete=lambda play: play.rules.items,
    examples=["take 3 torches", "take potion of healing", "take sword +1", "take 45 gold"],
)
def take_(play: Keep, args: Args) -> None:
    """Put something in the pack. Any text is an item; those in the tables also do something."""
    count, words = _counted(args.words)
    if count and fold(" ".join(words)) in _GOLD:
        ledger.change_gold(play, count, source="found", notable=True)
        return
    item = _new_item(play, args.words, "take potion of healing. For a room's treasure: loot")
    item.value = args.number("value", 0, _MOST)
    _acquire(play, item, "taken")


@command("items", role="read", aliases=["inventory", "i", "inv"], examples=["items"])
def items(play: Keep, args: Args) -> Reply:
    """List what the party carries, who has it, what it does and what it is worth."""
    rows, cells = [], []
    for item, holder in pack.everything(play.state):
        kind, value = catalog.item_kind(play.rules, item.name), pack.value_of(play.rules, item)
        about = wording.described(kind) if kind and not kind.anyone else ""
        if kind and (kind.uses > 1 or kind.recharges):
            about += f" ({counted(kind.uses - item.used, 'use')} left)"
        name = holder.name if holder else None
        rows.append({"name": item.name, "count": item.count, "holder": name, "value": value})
        cells.append((so_many(item.name, item.count), name, value, Styled(about, "dim")))
    blocks: list[Block] = [Table(("Item", "With", "Gold", ""), cells)]
    if not rows:
        blocks = [aside("Only ordinary kit. To add something: take ITEM")]
    return Reply({"rows": rows}, [*blocks, Table((), [view.supplies(play.state)])])


@command("give", "[N] ITEM to WHO|pack", complete=_carried_and_people, aliases=["equip", "wield"])
def give(play: Keep, args: Args) -> None:
    """Hand something to a character. A weapon is then in hand, and armor or a ring is worn."""
    words, who = args.words, None
    if (
        words
        and not candidates(words[0], _carried(play))
        and candidates(words[0], play.state.by_name)
    ):
        who, words = parsing.someone(play, words)
    held, count, rest = _held(play, words)
    rest = [word for word in rest if fold(word) not in ("to", "the")]
    if who is None and not rest:
        raise KeeperError(f"Say who gets it, as in: give {held[0].name} to WHO")
    if who is None and fold(" ".join(rest)) != "pack":
        who, rest = parsing.someone(play, rest)
    if who:
        _nothing_left(rest, f"give {held[0].name} to {who.name}")
    others = [each for each in pack.everything(play.state) if each[0].name == held[0].name]
    if not (others := [each for each in others if each[1] is not who]):
        raise KeeperError(f"{who.name if who else 'The pack'} has the {held[0].name} already.")
    pack.give(play, others[0], count, who)
    if who:
        ledger.show_more(play, *view.changed_by(play.rules, who, held[0].name))


@command(
    "use",
    "ITEM [WHO|FOE] [by=WHO] [again]",
    options={"by": parsing.characters, **parsing.LUCK_OPTION},
    complete=_carried_and_people,
    aliases=["drink"],
)
def use(play: Keep, args: Args) -> None:
    """Drink, read or throw something. In a fight, that is a character's action.

    With nobody named, it goes to whoever needs it most, or at the foe that you are fighting.
    """
    again = bool(args.flag("again"))
    play.state.check_party()
    held, count, rest = _held(play, args.words)
    if count > 1:
        raise KeeperError(f"Use one at a time: use {held[0].name}")
    at, kind = parsing.target(play, rest), using.kind_of(play, held[0].name)
    user = parsing.just_one(play, Args([Word(by)])) if (by := args.get("by")) else None
    if isinstance(at, Character) and (kind.target != "character" or using.is_unaimed(kind)):
        user, at = user or at, None
    user = user or using.likely_user(play, held, at)
    if kind.target == "character" and not at and not using.is_unaimed(kind):
        at = next(iter(using.candidates(play, kind, user)), None)
    own = (each for each in pack.everything(play.state) if each[1] is user)
    held = next((each for each in own if each[0].name == held[0].name), held)
    if why := using.why_not_use(play, held, user, at):
        raise KeeperError(capitalized(why))
    if play.state.fight:
        parsing.free_to_act(play, user, again or kind.free, "use it")
    using.use(play, held, user, at, parsing.policy(play, args))


@command("drop", "[N|all] ITEM", complete=_carried)
def drop(play: Keep, args: Args) -> None:
    """Leave something behind, or strike off what is used up."""
    held, count, rest = _held(play, args.words)
    _nothing_left(rest, f"drop {held[0].name}")
    pack.lose(play, held, count, "dropped", f"Dropped: {so_many(held[0].name, count)}.")


@command("sell", "[N|all] ITEM [PRICE]", complete=_carried)
def sell(play: Keep, args: Args) -> Reply:
    """Sell something, for its value unless you give the price of the lot.

    sell valuables sells all that has a price and would do nothing for anyone.
    """
    play.state.at_peace("sell")
    if fold(args.text) in ("valuables", "all valuables", "loot", "treasure"):
        return _sell_valuables(play)
    words, price = _priced(args.words)
    held, count, rest = _held(play, words)
    _nothing_left(rest, f"sell {held[0].name} 20")
    if price is None and (price := pack.worth(play.rules, held[0], count)) is None:
        raise KeeperError(f"Keeper has no value for it. Give a price: sell {held[0].name} 20")
    if play.state.world and play.rules.extras and not _priced(args.words)[1]:
        town.at_home(play, "sell at its value")
    pack.sell(play, held, count, price)
    return Reply({"gold": play.state.gold})


def _sell_valuables(play: Keep) -> Reply:
    if play.state.world and play.rules.extras:
        town.at_home(play, "sell at its value")
    if not (valuables := town.valuables(play)):
        raise KeeperError("Nothing in the pack is only worth selling. To see it: items")
    worth = sum(pack.worth(play.rules, item, item.count) or 0 for item in valuables)
    names = listed(so_many(item.name, item.count) for item in valuables)
    for item in valuables:
        pack.lose(play, (item, None), item.count, "sold", f"Sold: {item.name}.")
        if play.telling:
            play.facts[-1].view = []
    ledger.change_gold(play, worth, f"sold {names}")
    return Reply({"gold": play.state.gold})


@command("buy", "[N] ITEM [PRICE]", complete=lambda play: play.rules.items)
def buy(play: Keep, args: Args) -> Reply:
    """Buy something, at its value in the tables unless you give the price of the lot."""
    play.state.at_peace("buy")
    words, price = _priced(args.words)
    item = _new_item(play, words, "buy potion of healing")
    listed_price = pack.worth(play.rules, item, item.count)
    if price is None and listed_price is not None and play.state.world and play.rules.extras:
        if item.name not in (wares := town.at_home(play, "buy at its value").wares):
            raise KeeperError(f"This week the market has only {listed(wares)}. Or name a price.")
        price = town.marked_up(play, listed_price)
    if price is None and (price := listed_price) is None:
        close = suggestion(item.name, play.rules.items)
        raise KeeperError(f"Keeper has no price for it. Give one: buy {args.text} 20.{close}")
    if price > play.state.gold:
        raise KeeperError(f"That costs {price:,} gold, and the party has {play.state.gold:,}.")
    if listed_price is None:
        item.value = price // item.count
    _acquire(play, item, "bought")
    if price:
        ledger.change_gold(play, -price, source=f"bought {so_many(item.name, item.count)}")
    return Reply({"gold": play.state.gold})
