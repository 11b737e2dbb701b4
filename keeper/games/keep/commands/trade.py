"""Commands for buying, selling and the purse."""

import re
from typing import Annotated, NamedTuple

from keeper.engine import grammar
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted, so_many
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, key_of, suggestion
from keeper.engine.params import Group, Param, Reason
from keeper.engine.view import Text
from keeper.engine.words import Word
from keeper.games.keep import goods, params
from keeper.games.keep.commands import items
from keeper.games.keep.goods import Find, Lot, Price
from keeper.games.keep.model.state import Character, Item, KeepPlay
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import coins, facts, ledger
from keeper.games.keep.rules.effects import pack
from keeper.games.keep.world import town

_TIMES = re.compile(r"[x×*] ?[0-9]+(?= |$)")


def _purse(play: KeepPlay) -> dict[str, int]:
    return {"gold": play.state.gold, "copper": play.state.copper}


def _for_sale(play: KeepPlay, args: Args) -> Lot | None:
    """Read an item, or give None for all the valuables."""
    play.state.require_no_fight("sell")
    if fold(args.text) in ("valuables", "all valuables", "loot", "treasure"):
        args.pop_text()
        return None
    return goods.held(play, args)


@command("sell")
def sell(
    play: KeepPlay,
    lot: Annotated[Lot | None, Group(Lot, read=_for_sale)],
    price: Annotated[Price | None, goods.PRICE] = None,
    buyer: Annotated[str, Reason(usage="to WHOM")] = "",
) -> Reply:
    """Sell something, for its value unless you give the price of the lot, or of each.

    sell valuables sells all that has a price and would do nothing for anyone.
    """
    if lot is None and price is not None:
        raise KeeperError("The valuables sell at their value. For a price, name one item.")
    if lot is None:
        return _sell_valuables(play)
    portions = pack.portions(play.state, lot.held, lot.count)
    values = [pack.worth(play.rules, held[0], count) for held, count in portions]
    if price is None and None in values:
        raise KeeperError(f"Keeper has no value for it. Give a price: sell {lot.name} 20")
    if play.state.world and play.rules.extras and not (price and price.copper):
        town.at_home(play, "sell at its value")
    copper = price.of(lot.count) if price else sum(filter(None, values)) * play.rules.coins.gp
    for held, count in portions:
        text = f"Sold: {so_many(lot.name, count)} {buyer}".rstrip()
        pack.lose(play, held, count, "sold", f"{text}.", why=buyer)
    if copper:
        _note_price(play, coins.fewest(play.rules, copper))
        source = f"sold {so_many(lot.name, lot.count)} {buyer}".rstrip()
        ledger.change_coins(play, coins.fewest(play.rules, copper), source=source)
    return Reply(_purse(play))


def _note_price(play: KeepPlay, price: coins.Coins) -> None:
    """Put what a sale brought on the fact that has just told of it, for the story."""
    if play.telling and isinstance(sold := play.facts[-1].payload, facts.ItemMoved):
        sold.price = dict(price)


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
    _note_price(play, {"gp": worth})
    ledger.change_gold(play, worth, f"sold {names}")
    return Reply(_purse(play))


class _ForWhom(Param):
    """`for Wren`, or the name that begins `Wren a bow`."""

    def value(self, play: KeepPlay, args: Args) -> Character | None:
        first = args.bare_words(2)
        if first[1:] and key_of(first[0]) in map(key_of, play.state.by_name):
            args.pop_word()
            args.tokens.append(Word(first[0], "for"))
        who: Character | None = super().value(play, args)
        return who


_FOR = _ForWhom("character", params.characters, read=params.someone, usage="WHO")


@command("buy", examples=["buy 3 torches at 1 sp each", "buy plate mail for aldric for 20 gold"])
def buy(
    play: KeepPlay,
    wanted: Annotated[list[Find], goods.Finds(priced=True)],
    *,
    for_: Annotated[Character | None, _FOR.marked(("for",), params.surely_someone)] = None,
) -> Reply:
    """Buy something, at its value in the tables unless you give the price of the lot, or of each.

    Armor, a shield or a weapon that is bought for someone goes on their sheet.
    """
    play.state.require_no_fight("buy")
    for each in wanted:
        if each.money:
            raise KeeperError("Name the item before its price, as in: buy rope for 1 gold")
        item, working = items.new_item(play, each, "buy potion of healing")
        copper = _cost(play, item, each.price)
        what = f"{so_many(item.name, item.count)} {each.reason}".rstrip()
        if items.is_a_bandage(item):
            ledger.change_bandages(play, item.count, f"{item.count} bought,")
        else:
            if pack.worth(play.rules, item, item.count) is None:
                item.value = copper // play.rules.coins.gp // item.count
            pack.gain(play, item, "bought", f"Bought: {what}.")
            if not for_:
                items.explain(play, item.name)
        ledger.show_roll(play, working)
        if copper:
            paid = {coin: -count for coin, count in coins.fewest(play.rules, copper).items()}
            ledger.change_coins(play, paid, source=f"bought {what}")
        items.hand_over(play, item, for_)
    return Reply(_purse(play))


def _cost(play: KeepPlay, item: Item, price: Price | None) -> int:
    """Give what a purchase costs in copper, or refuse if it cannot be made."""
    rules = play.rules
    copper = price.of(item.count) if price else _usual_price(play, item) * rules.coins.gp
    if copper > (held := coins.in_purse(rules, play.state)):
        has = coins.worth(rules, held).removesuffix(" gold")
        raise KeeperError(f"That costs {coins.worth(rules, copper)}, and the party has {has}.")
    return copper


def _usual_price(play: KeepPlay, item: Item) -> int:
    is_a_bandage, gold = items.is_a_bandage(item), pack.worth(play.rules, item, item.count)
    if is_a_bandage:
        gold = play.rules.notebook.bandage_price * item.count
    if gold is None:
        close = suggestion(item.name, play.rules.items)
        raise KeeperError(
            f"Keeper has no price for it. Give one: buy {so_many(item.name, item.count)} 20.{close}"
        )
    if not (play.state.world and play.rules.extras):
        return gold
    if item.name not in (wares := town.at_home(play, "buy at its value").wares):
        raise KeeperError(f"This week the market has only {listed(wares)}. Or name a price.")
    return town.marked_up(play, gold)


class Change(NamedTuple):
    sign: int
    money: goods.Sum


def _change(play: KeepPlay, args: Args) -> Change:
    """Read `+30`, `-5 sp` or `+8d8`, with any more coins after it."""
    first = args.pop_word()
    if first[:1] not in ("+", "-", "−", "–"):
        raise KeeperError("Put + or - before the amount. To set the purse: edit party gold=N")
    if first[1:]:
        args.tokens.insert(0, Word(first[1:].rstrip(",")))
    goods.part_coins(args)
    money = goods.pop_sum(args)
    if not money and (amount := grammar.pop_amount(args, "The amount", 0)) is not None:
        times = _TIMES.match(args.text)
        args.pop_words(len(times[0].split()) if times else 0)
        money = [(f"{amount} {times[0]}" if times else amount, goods.pop_coin(args) or "gp")]
    if not money:
        raise KeeperError(f"The amount must be a whole number or dice, not {quoted(first)}.")
    return Change(1 if first[0] == "+" else -1, money)


@command("gold", examples=["gold +30 the reward", "gold +203 cp", "gold +8d8", "gold"])
def gold(
    context: KeepContext,
    change: Annotated[Change | None, Param("number", read=_change, usage="+N|-N")] = None,
    reason: Annotated[str, Param()] = "",
) -> Reply:
    """Add to the purse or spend from it. Alone, it shows the purse and the latest loot.

    The amount may be dice, and may be in pp, gp, ep, sp or cp. The purse keeps the small change.
    """
    if change is None:
        latest = context.logbook.events("kind = 'loot'", last=20)
        found = [Text(event.data["item"], 2, 2) for event in latest]
        small = f" and {coins.worth(context.rules, context.state.copper)}"
        held = f"Gold {context.state.gold:,}{small if context.state.copper else ''}"
        return Reply(_purse(context), [Text(held), *found])
    given, working = goods.counted_out(context, change.money, change.sign)
    ledger.change_coins(context, given, reason, notable=bool(reason))
    ledger.show_roll(context, working)
    if {"each", "apiece"} & set(fold(reason).split()):
        context.warn("That was counted once. For so much each, multiply, as in: gold -5 x 4")
    return Reply(_purse(context))
