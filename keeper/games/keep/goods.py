"""The params for money and things: `31 sp`, `3 gems worth 50 gp each`, `plate mail for Aldric`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Annotated, NamedTuple

from keeper.engine import dice, grammar
from keeper.engine.args import Args
from keeper.engine.content import words
from keeper.engine.english import singular, with_article
from keeper.engine.errors import KeeperError
from keeper.engine.grammar import Amount
from keeper.engine.names import LONGEST_NAME, candidates, fold, key_of, words_of
from keeper.engine.params import REQUIRED, Group, Missing, Number, Param, params_of
from keeper.engine.words import Word
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import coins
from keeper.games.keep.rules.effects import catalog, pack
from keeper.games.keep.rules.effects.pack import Held

Sum = Sequence[tuple[Amount, str]]
"""Amounts, each with its coin."""

_JOINED = re.compile(r"(.{0,40}[0-9])([A-Za-z.]{1,4}[,)]*)")
_PRICE_MARKS = ("worth", "valued", "value", "costing", "for", "at", "@")
_ORIGINS = ("from", "off", "in", "inside", "on", "under", "beneath", "behind", "as", "hidden")
_EACH = ("each", "apiece", "ea")
_EACH_OF = re.compile(r"\beach of (?:the )?([1-9][0-9]?)\b", re.I)
_SURELY_COINS = 10  # Nobody finds this many of a `gold something`, in the singular.
_LONGEST = 12  # words in an item's name
_MOST_WORDS = 200


def listed_as(kind: str) -> list[str]:
    """Give one of the lists of words in names.toml."""
    return list(words("keep", "names")["lists"][kind])


def _bare(word: str) -> str:
    """Give a word without its punctuation, or the first word of a quoted phrase."""
    return fold(word).partition(" ")[0].replace(".", "").strip(",;()")


def _coin_named(word: str) -> str | None:
    coin: str | None = words("keep", "names")["coins"].get(_bare(word))
    return coin


def part_coins(args: Args) -> None:
    """Make two words of `100gp`."""
    tokens = []
    for token in args.tokens:
        found = not token.key and not token.quoted and _JOINED.fullmatch(token.text)
        tokens += [Word(found[1]), Word(found[2])] if found and _coin_named(found[2]) else [token]
    args.tokens = tokens


def _at_a_break(following: Sequence[str]) -> bool:
    """Tell whether these words cannot be the rest of a name."""
    word = _bare(following[0]) if following else ""
    breaks = (*grammar.links(), *grammar.articles(), *listed_as("after_coins"))
    return not word or word[0].isdigit() or word in breaks


def pop_coin(args: Args, surely: bool = False) -> str | None:
    """Take `sp` or `silver pieces` off the front. `silver dagger` stays, unless it `surely` is."""
    first = args.bare_words(2)
    if not first or not (coin := _coin_named(first[0])):
        return None
    size = 2 if first[1:] and singular(_bare(first[1])) in ("piece", "coin") else 1
    is_closed = len(_bare(first[0])) <= 2 or first[0].endswith((",", ")"))
    if not (surely or size == 2 or is_closed or _at_a_break(first[1:])):
        return None
    args.pop_words(size)
    return coin


def pop_sum(args: Args) -> list[tuple[Amount, str]]:
    """Take `200 cp, 2d6 sp and 5 gold` off the front."""
    found: list[tuple[Amount, str]] = []
    while len(found) < _LONGEST:
        rest = Args(args.tokens)
        if found:
            rest.skip("and", "plus")
        amount = grammar.pop_amount(rest, "The amount", 0)
        if amount is None or not (coin := pop_coin(rest)):
            break
        found.append((amount, coin))
        args.tokens = rest.tokens
    return found


def is_money(text: str) -> bool:
    args = Args(map(Word, text.split()))
    part_coins(args)
    return bool(pop_sum(args))


def names_a_find(play: KeepPlay, text: str) -> bool:
    """Tell whether a text has money anywhere in it, or lists an item that the tables know."""
    said = text.split()[:_MOST_WORDS]
    if any(is_money(" ".join(said[at : at + _LONGEST]).lstrip("(")) for at in range(len(said))):
        return True
    for part in _parts(play, Args(map(Word, said))):
        pop_count(part)
        name = catalog.item_named(play.rules, part.text[:LONGEST_NAME])
        if catalog.item_kind(play.rules, name) or _is_known(play, name):
            return True
    return False


def for_each(play: KeepPlay, found: "Find") -> "Find":
    """Multiply a find `from each of 6 orcs`, or warn that an `each` was counted once."""
    if not {"each", "every", "apiece", "per"} & set(words_of(found.reason)):
        return found
    if not (several := _EACH_OF.search(found.reason)):
        play.warn("That was counted once. Say how many, as in: take 1-6 gp from each of 4 orcs")
        return found
    times, count = int(several[1]), found.count or 1
    if found.money:
        return replace(found, money=[*found.money] * times)
    if isinstance(count, str):
        return replace(found, count="+".join([dice.without_ranges(count)] * times))
    return replace(found, count=count * times)


def counted_out(play: KeepPlay, money: Sum, sign: int = 1) -> tuple[coins.Coins, str]:
    """Roll any dice in a sum. Give its coins, and the working."""
    found, workings = dict[str, int](), list[str]()
    for amount, coin in money:
        number, working = grammar.settled(play, amount, "coins", least=0)
        found[coin] = found.get(coin, 0) + sign * number
        workings += filter(None, [working])
    return found, "; ".join(workings)


class Price(NamedTuple):
    copper: int
    each: bool = False

    def of(self, count: int) -> int:
        return self.copper * count if self.each else self.copper


def read_price(play: KeepPlay, args: Args, needs_coin: bool = False) -> Price | None:
    """Take `30`, `5 sp` or `2 gp each` off the front, if nothing of a name follows it."""
    rest = Args(args.tokens)
    money = pop_sum(rest)
    if not money and not needs_coin and grammar.NUMBER.fullmatch("".join(rest.bare_words(1))):
        money = [(grammar.pop_number(rest, "The price", 0) or 0, "gp")]
    if not money or not _at_a_break(rest.words):
        return None
    after = [_bare(word) for word in rest.bare_words(2)]
    is_per = len(after) == 2 and after[0] in ("a", "an", "per")  # a piece, per flask, a day
    each = is_per or (bool(after) and after[0] in _EACH)
    rest.pop_words(2 if is_per else int(each or after[:1] == ["total"]))
    args.tokens = rest.tokens
    given, working = counted_out(play, money)
    if working:
        play.warn(f"The value is rolled. {working}.")
    return Price(coins.in_copper(play.rules, given), each)


def pop_price(play: KeepPlay, args: Args, bare: bool) -> Price | None:
    """Take a price from after a name. If `bare`, a number needs no `for` before it, nor a coin."""
    part_coins(args)
    said = [token for token in args.tokens if not token.key]
    for at in range(1, min(len(said), _MOST_WORDS)):
        first = said[at] if said[at].quoted else Word(said[at].text.lstrip("("))
        rest = Args([first, *said[at + 1 :]])
        is_marked = rest.skip(*_PRICE_MARKS, "about")
        is_last = not rest.words[1:] or _bare(rest.words[1]) in ("for", "from", "to", *_EACH)
        if price := read_price(play, rest, needs_coin=not (is_marked or (bare and is_last))):
            last = said[at - 1]._replace(text=said[at - 1].text.rstrip(","))
            options = [token for token in args.tokens if token.key]
            args.tokens = [*said[: at - 1], last, *rest.tokens, *options]
            is_total = any(word.means("total") for word in said[at:])
            return price._replace(each=True) if first.means("at", "@") and not is_total else price
    return None


class _Price(Param):
    """`30`, `for 30 gold` or `at 2 gp each`, after the name."""

    from_end = True

    def value(self, play: KeepPlay, args: Args) -> Price | None:
        return pop_price(play, args, bare=True)


PRICE = _Price("number")


def pop_count(args: Args) -> Amount | None:
    """Read the count of `3 torches`, or pass over an article. `50 feet of rope` is one thing."""
    rest = Args(args.tokens)
    count = grammar.pop_amount(rest, "The count") if args.words[1:] else None
    if count is not None and rest.words and _bare(rest.words[0]) not in listed_as("measures"):
        rest.skip("x", "more")
        args.tokens = rest.tokens
        return count
    args.skip(*grammar.articles())
    return None


@dataclass
class Find:
    """Some of one thing, or a sum of money."""

    count: Annotated[Amount | None, Param("number", usage="N")] = None
    item: Annotated[str, Param("item", lambda play: play.rules.items)] = REQUIRED
    money: Sum = ()
    price: Price | None = None
    reason: str = ""


def _head(said: Sequence[str]) -> list[str]:
    return [_bare(word) for word in takewhile(lambda word: not grammar.is_link(word), said)]


def _is_a_valuable(said: Sequence[str]) -> bool:
    return any(singular(word) in listed_as("valuables") for word in _head(said))


def _is_known(play: KeepPlay, name: str) -> bool:
    is_carried = key_of(catalog.singular_item(name)) in map(key_of, carried(play))
    return is_carried or key_of(catalog.singular_item(name)) in play.rules.item_names


def _money(play: KeepPlay, count: Amount, args: Args) -> Find | None:
    """Read what follows a count as coins and their reason, unless it is the name of a thing."""
    rest, head = Args(args.tokens), _head(args.words)
    is_a_thing = _is_known(play, " ".join(head)) or any(singular(word) != word for word in head[1:])
    is_many = isinstance(count, str) or count >= _SURELY_COINS
    coin = pop_coin(rest, surely=is_many and not is_a_thing and not _is_a_valuable(head))
    if coin is None or _is_a_valuable(rest.words):
        return None
    money = [(count, coin), *pop_sum(rest)]
    return Find(item="", money=money, reason=rest.pop_text().strip(", "))


def _money_inside(args: Args) -> Find | None:
    """Read `a pouch with 12 gp` as coins that were in a pouch, and likewise `the orc has 3 sp`."""
    rest = Args(args.tokens)
    if money := rest.pop_marked(listed_as("owning"), lambda after: pop_sum(after) or None):
        return Find(item="", money=money, reason=f"from {whose}" if (whose := rest.text) else "")
    money = rest.pop_marked(listed_as("holding"), lambda after: pop_sum(after) or None)
    if not money or not rest.words:
        return None
    is_a_payment = _bare(rest.words[-1]) in listed_as("after_coins")  # `a reward of 100 gold`
    reason = rest.text if is_a_payment else f"in {with_article(rest.text)}"
    return Find(item="", money=money, reason=reason)


def _price_in_front(play: KeepPlay, args: Args) -> Price | None:
    """Take the `50 gp` of `50 gp gem`."""
    rest = Args(args.tokens)
    money = pop_sum(rest)
    if not money or not rest.words:
        return None
    args.tokens = rest.tokens
    return Price(coins.in_copper(play.rules, counted_out(play, money)[0]), each=True)


def _pop_origin(play: KeepPlay, args: Args) -> str:
    """Take the `from the chief` of `sword from the chief`."""
    said = [token for token in args.tokens if not token.key]
    places = [at for at, word in enumerate(said[:-1]) if at and word.means(*_ORIGINS)]
    if not places or _is_known(play, args.text):
        return ""
    at = places[0]
    if said[at].means("from") and singular(_bare(said[at - 1].text)) in listed_as("writings"):
        return ""
    args.tokens = said[:at]
    return " ".join(word.text for word in said[at:])


def _find(play: KeepPlay, args: Args, bare_price: bool) -> Find:
    whole = Args(args.tokens)
    count = pop_count(args)
    if count is not None and (money := _money(play, count, args)):
        return money
    if count is not None and pop_coin(Args(args.tokens)):
        count, args = None, whole
    if count is None and (money := _money_inside(args)):
        return money
    price = _price_in_front(play, args) or pop_price(play, args, bare_price)
    reason = _pop_origin(play, args)
    if not (name := args.pop_text().strip(", ")):
        raise Missing("Give the item")
    return Find(count, name, price=price, reason=reason)


def _parts(play: KeepPlay, args: Args) -> list[Args]:
    """Cut a list at each comma or `and` that a count, an article or a known thing follows."""
    said = [token for token in args.tokens if not token.key]
    parts = [Args()]
    for at, token in enumerate(said):
        following = Args(said[at + 1 : at + 5])
        if following.words and following.tokens[0].means("and"):
            following.pop_word()
        begins_another = bool(following.words) and _begins_a_find(play, following)
        if token.means("and", "plus", "&") and begins_another:
            parts.append(Args())
        elif token.text.endswith(",") and not token.quoted and begins_another:
            parts[-1].tokens.append(Word(token.text.rstrip(",")))
            parts.append(Args())
        else:
            parts[-1].tokens.append(token)
    return [part for part in parts if part.words]


def _begins_a_find(play: KeepPlay, args: Args) -> bool:
    if any(_bare(word) in _EACH for word in args.words[:3]):  # `3 gems, 50 gp each`
        return False
    if args.tokens[0].means("a", "an", "some") or pop_count(args) is not None:
        return True
    first = singular(_bare(args.words[0]))
    things = (*play.rules.weapons, *play.rules.gear.used_up, *play.rules.gear.other, "shield")
    lists = (word for kind in ("valuables", "supplies", "kit") for word in listed_as(kind))
    return first in (*things, *lists) or _is_known(play, " ".join(_head(args.words)))


class Finds(Group):
    """A list of things and money. With `priced`, a bare number after a thing is its price."""

    def __init__(self, priced: bool = False) -> None:
        super().__init__(Find)
        self.priced = priced
        if priced:
            self._parts = [*params_of(Find), PRICE.named("price", None)]

    def value(self, play: KeepPlay, args: Args) -> list[Find]:
        if len(args.words) > _MOST_WORDS:
            raise KeeperError(f"A list of things can have at most {_MOST_WORDS} words.")
        part_coins(args)
        parts = _parts(play, args) or [Args()]
        if parts[1:] and any(part.text.isdigit() for part in parts):
            raise KeeperError("Give each its own value, as in: a gem worth 10 and a gem worth 50")
        args.pop_text()
        return [_find(play, part, self.priced) for part in parts]


def carried(play: KeepPlay) -> list[str]:
    return list(dict.fromkeys(item.name for item, _ in pack.everything(play.state)))


@dataclass
class Lot:
    """Some of an item that the party has."""

    count: Annotated[int, Number(usage="N|all")] = 1
    held: Annotated[Held, Param("item", carried, usage="ITEM")] = REQUIRED

    @property
    def name(self) -> str:
        return self.held[0].name


def whole_count(args: Args) -> int | None:
    if isinstance(count := pop_count(args), str):
        raise KeeperError(f"Give a number here, not {count}.")
    return count


def held(play: KeepPlay, args: Args) -> Lot:
    """Read an item that the party has, and how many of it."""
    names, everything = carried(play), args.skip("all")
    said = [fold(word) for word in args.words[:2]]
    count = whole_count(args)
    if not names:
        raise KeeperError("The party carries nothing of note. To add something: take ITEM")
    args.skip("of", "the")
    name = _whole_name(play, args, names)
    if name is None:
        if args.words and not candidates(args.words[0], names):
            first = Word(catalog.singular_item(args.pop_word()))
            args.tokens.insert(0, first)
        name = args.pop_name({each: each for each in names}, "item")
    found = next(each for each in pack.everything(play.state) if each[0].name == name)
    is_plural = said[:1] == ["the"] and said[-1] not in words_of(name) and said[-1].endswith("s")
    if everything or is_plural:  # `the gems` are all of them
        count = sum(item.count for item in pack.heaps(play.state, found))
    return Lot(count or 1, found)


def _whole_name(play: KeepPlay, args: Args, names: list[str]) -> str | None:
    """Read the longest whole name of an item that the words begin with, if there is one."""
    for size in range(min(len(args.words), _LONGEST), 0, -1):
        said = " ".join(args.words[:size])
        typed = catalog.item_named(play.rules, said)
        keys = key_of(typed), key_of(catalog.singular_item(typed))
        if same := [name for name in names if key_of(name) in keys]:
            args.pop_words(size)
            return same[0]
        if typed in play.rules.items and not candidates(said, names):
            raise KeeperError(f"Nobody has the {typed}. To see what you carry: items")
    return None
