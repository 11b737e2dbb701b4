"""Commands for what the party finds and carries, and its gold."""

import re
from dataclasses import dataclass
from typing import Annotated

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, counted, listed, so_many
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, fold, key_of, suggestion, words_of
from keeper.engine.params import REQUIRED, Group, Number, OneWord, Param, Prose
from keeper.engine.view import Block, Styled, Table, Text, aside, link
from keeper.engine.words import Word, unquoted
from keeper.games.keep import params
from keeper.games.keep.delving import encounters, treasure
from keeper.games.keep.model.state import Character, Item, KeepPlay
from keeper.games.keep.params import KeepContext, Policy
from keeper.games.keep.rules import areas, facts, ledger
from keeper.games.keep.rules.combat import using
from keeper.games.keep.rules.combat.wounds import policy_of
from keeper.games.keep.rules.effects import catalog, pack, wording
from keeper.games.keep.rules.effects.pack import Held
from keeper.games.keep.views.party import changed_by
from keeper.games.keep.views.position import supplies
from keeper.games.keep.world import town

_NUMBER = re.compile(r"[0-9]{1,3}(,[0-9]{3})+|[0-9]+")
_GOLD = ("gold", "gp", "gold pieces", "gold piece", "gold coins", "gold coin", "coins")
_MEASURES = ("feet", "foot", "ft", "yards", "meters", "pounds", "lb", "lbs")
_NOT_THINGS = ("damage", "hp", "rest", "nap", "break", "cover", "look")
_MOST = 10**9
_LONGEST = 12
"""Words in an item's name."""


def _carried(play: KeepPlay) -> list[str]:
    return list(dict.fromkeys(item.name for item, _ in pack.everything(play.state)))


def _number(text: str, what: str, least: int) -> int:
    return whole(text.replace(",", ""), what, least, _MOST)


def _count(play: KeepPlay, args: Args) -> int | None:
    """Read the count of `3 torches`, or pass over an article. `50 feet of rope` is one thing."""
    words = args.words
    if words[1:] and _NUMBER.fullmatch(words[0]) and fold(words[1]) not in _MEASURES:
        return _number(args.pop_word(), "The count", 1)
    args.skip("a", "an", "the")
    return None


class _Price(Param):
    """`30`, `30 gold` or `for 30`, at the end of the line."""

    from_end = True

    def value(self, play: KeepPlay, args: Args) -> int | None:
        words = [token for token in args.tokens if not token.key]
        rest = words[:-1] if words[2:] and fold(words[-1].text) in _GOLD else words[:]
        if not rest[1:] or not _NUMBER.fullmatch(rest[-1].text):
            return None
        price = _number(rest.pop().text, "The price", 0)
        kept = rest[:-1] if rest[1:] and rest[-1].means("for", "at") else rest
        args.tokens = [*kept, *(token for token in args.tokens if token.key)]
        return price


def _new_item(play: KeepPlay, count: int | None, typed: str, example: str) -> Item:
    if fold(typed.split(" ")[-1]) in _NOT_THINGS or typed.endswith((".", "!")):
        raise KeeperError(
            f"That does not look like an item. For a wound: hurt WHO N. Or: {example}"
        )
    if key_of(typed) in ("treasure", "loot", "that back", "it back"):
        raise KeeperError(f"Name the item, as in: {example}")
    name = catalog.item_named(play.rules, typed)
    if count and count > 1 and name not in play.rules.items:
        name = catalog.singular_item(name)
    same = (each for each in _carried(play) if key_of(each) == key_of(name))
    return Item(name=next(same, name), count=count or 1)


@dataclass
class Lot:
    """Some of an item that the party has."""

    count: Annotated[int, Number(usage="N|all")] = 1
    held: Annotated[Held, Param("item", _carried, usage="ITEM")] = REQUIRED

    @property
    def name(self) -> str:
        return self.held[0].name


def _held(play: KeepPlay, args: Args) -> Lot:
    """Read an item that the party has, and how many of it."""
    carried, everything = _carried(play), args.skip("all")
    count = _count(play, args)
    if not carried:
        raise KeeperError("The party carries nothing of note. To add something: take ITEM")
    name = _whole_name(play, args, carried)
    if name is None:
        if args.words and not candidates(args.words[0], carried):
            first = Word(catalog.singular_item(args.pop_word()))
            args.tokens.insert(0, first)
        name = args.pop_name({each: each for each in carried}, "item")
    held = next(each for each in pack.everything(play.state) if each[0].name == name)
    return Lot(held[0].count if everything else count or 1, held)


def _whole_name(play: KeepPlay, args: Args, carried: list[str]) -> str | None:
    """Read the longest whole name of an item that the words begin with, if there is one."""
    for size in range(min(len(args.words), _LONGEST), 0, -1):
        words = " ".join(args.words[:size])
        typed = catalog.item_named(play.rules, words)
        keys = key_of(typed), key_of(catalog.singular_item(typed))
        if same := [name for name in carried if key_of(name) in keys]:
            args.pop_words(size)
            return same[0]
        if typed in play.rules.items and not candidates(words, carried):
            raise KeeperError(f"Nobody has the {typed}. To see what you carry: items")
    return None


HowMany = Annotated[int | None, Param("number", read=_count, usage="N")]
NewItem = Annotated[str, Param("item", lambda play: play.rules.items)]
Carried = Annotated[Lot, Group(Lot, read=_held)]
Price = Annotated[int | None, _Price("number")]


def _acquire(play: KeepPlay, item: Item, how: str) -> None:
    if key_of(catalog.singular_item(item.name)) == "bandage":
        ledger.change_bandages(play, item.count, f"{item.count} {how},")
        return
    text = f"{'Bought' if how == 'bought' else 'In the pack'}: {so_many(item.name, item.count)}."
    pack.gain(play, item, how, text)
    if (kind := catalog.item_kind(play.rules, item.name)) and not kind.anyone:
        ledger.show_more(play, ledger.line(play, wording.of_item(item.name, kind), "dim"))


Value = Annotated[int | None, Number(0)]


@command(
    "take", examples=["take 3 torches", "take potion of healing", "take sword +1", "take 45 gold"]
)
def take_(
    play: KeepPlay, count: HowMany = None, item: NewItem = REQUIRED, *, value: Value = None
) -> None:
    """Put something in the pack. Any text is an item; those in the tables also do something."""
    if count and fold(item) in _GOLD:
        ledger.change_gold(play, count, source="found", notable=True)
        return
    found = _new_item(play, count, item, "take potion of healing. For a room's treasure: loot")
    found.value = value
    _acquire(play, found, "taken")


@command("items", role="read", aliases=["inventory", "i", "inv"], examples=["items"])
def items(play: KeepPlay) -> Reply:
    """List what the party carries, who has it, what it does and what it is worth."""
    rows, cells = [], []
    for item, holder in pack.everything(play.state):
        kind, value = catalog.item_kind(play.rules, item.name), pack.value_of(play.rules, item)
        about = wording.described(kind) if kind and not kind.anyone else ""
        if kind and (kind.uses > 1 or kind.recharges):
            about += f" ({counted(kind.uses - item.used, 'use')} left)"
        name = holder.name if holder else None
        rows.append({"name": item.name, "count": item.count, "holder": name, "value": value})
        shown = link("item", item.name, so_many(item.name, item.count))
        cells.append((shown, name, value, Styled(about, "dim")))
    blocks: list[Block] = [Table(("Item", "With", "Gold", ""), cells)]
    if not rows:
        blocks = [aside("Only ordinary kit. To add something: take ITEM")]
    return Reply({"rows": rows}, [*blocks, Table((), [supplies(play.state)])])


def _gift(play: KeepPlay, args: Args) -> Lot:
    """Read the item, and put a name that comes before it, as in `give wren sword`, after it."""
    first = "".join(args.words[:1])
    if not candidates(first, _carried(play)) and candidates(first, play.state.by_name):
        who = params.someone(play, args)
        lot = _held(play, args)
        args.tokens.append(Word(who.name, quoted=True))
        return lot
    return _held(play, args)


def _recipient(play: KeepPlay, args: Args) -> Character | None:
    args.tokens = [token for token in args.tokens if not token.means("to", "the")]
    if not args.words:
        raise KeeperError(f"Say who gets it, as in: give {args.values['lot'].name} to WHO")
    return None if not args.words[1:] and args.flag("pack") else params.someone(play, args)


@command("give", aliases=["equip", "wield"])
def give(
    play: KeepPlay,
    lot: Annotated[Lot, Group(Lot, read=_gift)],
    who: Annotated[
        Character | None,
        Param(
            "character",
            lambda play: [*play.state.by_name, "pack"],
            read=_recipient,
            usage="to WHO|pack",
        ),
    ],
) -> None:
    """Hand something to a character. A weapon is then in hand, and armor or a ring is worn."""
    others = [each for each in pack.everything(play.state) if each[0].name == lot.name]
    if not (others := [each for each in others if each[1] is not who]):
        raise KeeperError(f"{who.name if who else 'The pack'} has the {lot.name} already.")
    pack.give(play, others[0], lot.count, who)
    if who:
        ledger.show_more(play, *changed_by(play.rules, who, lot.name))


@command("use", aliases=["drink"])
def use(
    play: KeepPlay,
    lot: Carried,
    at: params.Target = None,
    again: bool = False,
    *,
    by: Annotated[Character | None, params.SOMEONE] = None,
    luck: Policy = None,
) -> None:
    """Drink, read or throw something. In a fight, that is a character's action.

    With nobody named, it goes to whoever needs it most, or at the foe that you are fighting.
    """
    play.state.require_party()
    if lot.count > 1:
        raise KeeperError(f"Use one at a time: use {lot.name}")
    kind, user = using.kind_of(play, lot.name), by
    if isinstance(at, Character) and (kind.target != "character" or using.is_unaimed(kind)):
        user, at = user or at, None
    user = user or using.likely_user(play, lot.held, at)
    if kind.target == "character" and not at and not using.is_unaimed(kind):
        at = next(iter(using.candidates(play, kind, user)), None)
    own = (each for each in pack.everything(play.state) if each[1] is user)
    held = next((each for each in own if each[0].name == lot.name), lot.held)
    if why := using.why_not_use(play, held, user, at):
        raise KeeperError(capitalized(why))
    if play.state.fight:
        params.free_to_act(play, user, again or kind.free, "use it")
    using.use(play, held, user, at, policy_of(play, luck))


@command("drop")
def drop(play: KeepPlay, lot: Carried) -> None:
    """Leave something behind, or strike off what is used up."""
    pack.lose(play, lot.held, lot.count, "dropped", f"Dropped: {so_many(lot.name, lot.count)}.")


def _for_sale(play: KeepPlay, args: Args) -> Lot | None:
    """Read an item, or give None for all the valuables."""
    play.state.require_no_fight("sell")
    if fold(args.text) in ("valuables", "all valuables", "loot", "treasure"):
        args.pop_text()
        return None
    return _held(play, args)


@command("sell")
def sell(
    play: KeepPlay, lot: Annotated[Lot | None, Group(Lot, read=_for_sale)], price: Price = None
) -> Reply:
    """Sell something, for its value unless you give the price of the lot.

    sell valuables sells all that has a price and would do nothing for anyone.
    """
    if lot is None and price is not None:
        raise KeeperError("The valuables sell at their value. For a price, name one item.")
    if lot is None:
        return _sell_valuables(play)
    worth = pack.worth(play.rules, lot.held[0], lot.count) if price is None else price
    if worth is None:
        raise KeeperError(f"Keeper has no value for it. Give a price: sell {lot.name} 20")
    if play.state.world and play.rules.extras and not price:
        town.at_home(play, "sell at its value")
    pack.sell(play, lot.held, lot.count, worth)
    return Reply({"gold": play.state.gold})


def _sell_valuables(play: KeepPlay) -> Reply:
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


@command("buy")
def buy(
    play: KeepPlay,
    count: HowMany = None,
    typed: Annotated[
        str, Param("item", lambda play: play.rules.items, usage="ITEM", what="the item")
    ] = REQUIRED,
    price: Price = None,
) -> Reply:
    """Buy something, at its value in the tables unless you give the price of the lot."""
    play.state.require_no_fight("buy")
    item = _new_item(play, count, typed, "buy potion of healing")
    listed_price = pack.worth(play.rules, item, item.count)
    if price is None and listed_price is not None and play.state.world and play.rules.extras:
        if item.name not in (wares := town.at_home(play, "buy at its value").wares):
            raise KeeperError(f"This week the market has only {listed(wares)}. Or name a price.")
        price = town.marked_up(play, listed_price)
    if price is None and (price := listed_price) is None:
        close = suggestion(item.name, play.rules.items)
        raise KeeperError(
            f"Keeper has no price for it. Give one: buy {so_many(item.name, item.count)} 20.{close}"
        )
    if price > play.state.gold:
        raise KeeperError(f"That costs {price:,} gold, and the party has {play.state.gold:,}.")
    if listed_price is None:
        item.value = price // item.count
    _acquire(play, item, "bought")
    if price:
        ledger.change_gold(play, -price, source=f"bought {so_many(item.name, item.count)}")
    return Reply({"gold": play.state.gold})


@command("loot", examples=["loot A silver comb, three teeth missing"])
def loot(context: KeepContext, text: Annotated[str, Prose()] = "") -> None:
    """Write down what you found. Alone, it takes this room's treasure, or rolls some."""
    if found := unquoted(text):
        _other_meanings(context, found)
        return ledger.say(context, facts.Loot(item=found), f"Loot: {found}")
    context.state.require_no_fight("loot")
    if not context.state.delve:
        table = f"Treasure {encounters.party_depth(context)}"
        return treasure.take(context, treasure.of(encounters.tables(context).roll(table)))
    site, room = areas.here(context)
    if room.foes:
        raise KeeperError("The room is not yours yet. Type fight, or end parley if you talk.")
    if not room.treasure:
        raise KeeperError("Nothing here is worth taking. To log a find anyway: loot TEXT")
    treasure.take(context, room.treasure)
    room.treasure = None
    return areas.save_room(context, site, room)


def _other_meanings(context: KeepContext, text: str) -> None:
    if fold(text) in ("list", "all", "show", "items"):
        context.warn("That is now written down as loot. To see what you carry: undo, then items")
    elif words_of(text)[-1] in ("body", "bodies", "room", "chest", "them"):
        context.warn("That is now written down as loot. To roll what there is: undo, then loot")
    elif gold := areas.coins_in(text):
        context.warn(f"That is only written down. To put it in the purse: take {gold} gold")
    elif catalog.item_kind(context.rules, catalog.item_named(context.rules, text[:LONGEST_NAME])):
        context.warn(f"That is only written down. To put it in the pack: take {text}")


def _change(play: KeepPlay, text: str) -> int:
    if text[:1] not in ("+", "-", "−", "–"):
        raise KeeperError("Put + or - before the amount. To set the purse: edit party gold=N")
    change: int = Number(-(10**9), what="the amount").convert(play, text)
    return change


@command("gold", examples=["gold +30 the reward", "gold"])
def gold(
    context: KeepContext,
    change: Annotated[int | None, OneWord("number", (), _change, usage="+N|-N")] = None,
    reason: Annotated[str, Param()] = "",
) -> Reply:
    """Add to the purse or spend from it. Alone, it shows the purse and the latest loot."""
    if change is None:
        latest = context.logbook.events("kind = 'loot'", last=20)
        found = [Text(event.data["item"], 2, 2) for event in latest]
        return Reply({"gold": context.state.gold}, [Text(f"Gold {context.state.gold:,}"), *found])
    ledger.change_gold(context, change, reason, notable=bool(reason))
    return Reply({"gold": context.state.gold})
