"""Dice expressions, such as `2d6 + 1`, `4d6kh3` and a book's `2-12`. `rolling` rolls them."""

import re
from functools import lru_cache
from typing import NamedTuple

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_BRACKETS = 20
LARGEST_TOTAL = 10**15


class Dice(NamedTuple):
    number: int
    sides: int
    style: str  # plain, fudge, or d66 (tens and units).
    explodes: bool
    keep: int
    keep_high: bool


class Chain(NamedTuple):
    """Terms joined by + and -, or by * and /, worked left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Bracket(NamedTuple):
    inner: "Node"


class Negative(NamedTuple):
    inner: "Node"


Node = int | Dice | Chain | Bracket | Negative

_TOKEN = re.compile(
    r"\s*(?:(?P<dice>(?P<number>[0-9]*+)d(?P<sides>[0-9]+|%|f)(?P<bang>!)?"
    r"(?:(?P<rule>kh|kl|dh|dl|k)(?P<many>[0-9]*))?)|(?P<whole>[0-9]+)|(?P<sign>[-+*/()]))"
)
_SIGNS = str.maketrans("x×−–", "**--")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
RANGE = re.compile(r"(?<![-−–0-9])(?<![-−–] )([0-9]{1,7}) ?[-−–] ?([0-9]{1,7})(?![0-9])")
_REAL_DICE = (6, 4, 8, 10, 12, 20, 100)
_MOST_IN_A_RANGE = 20


@lru_cache(maxsize=512)
def parse(text: str) -> Node:
    return _Parser(text).whole()


def is_dice(text: str) -> bool:
    """Tell whether this is an expression that rolls something."""
    try:
        parse(text)
    except KeeperError:
        return False
    return "d" in text.lower()


def is_roll(text: str) -> bool:
    """Tell whether this is dice, or a range that stands for some."""
    return is_dice(without_ranges(text))


def without_ranges(text: str) -> str:
    """Write `3-18 x 10` as `3d6 x 10`. Beside real dice, or from high to low, it is subtraction."""
    text = _THOUSANDS.sub("", text)
    if "d" in text.lower():
        return text

    def as_dice(found: re.Match[str]) -> str:
        low, high = int(found[1]), int(found[2])
        if low >= high:
            return found[0]
        roll = for_range(low, high)
        return roll if roll.isalnum() or found[0] == text.strip() else f"({roll})"

    return RANGE.sub(as_dice, text)


def for_range(low: int, high: int) -> str:
    """Give the dice that a book means: 2-12 is 2d6, 2-7 is d6+1, and 10-60 is d6*10."""
    for scale in 1000, 100, 10:
        if low and low % scale == high % scale == 0 and high - low > scale:
            roll = for_range(low // scale, high // scale)
            return f"{roll}*{scale}" if roll.isalnum() else f"({roll})*{scale}"
    fits = [
        (number, sides)
        for number in range(1, min(max(low, 1), _MOST_IN_A_RANGE) + 1)
        for sides in _REAL_DICE
        if number * (sides - 1) == high - low
    ]
    plain = [(number, sides) for number, sides in fits if number == low]
    number, sides = (plain or fits or [(1, high - low + 1)])[0]
    die = "d066" if sides == 66 else f"d{sides}"  # d66 itself is tens and units
    return f"{number if number > 1 else ''}{die}{f'{low - number:+d}' if low != number else ''}"


def too_many_dice() -> KeeperError:
    return KeeperError(f"A roll can have at most {MOST_DICE:,} dice, explosions included.")


def _number(digits: str) -> int:
    return int(digits) if len(digits) <= 18 else LARGEST_TOTAL + 1


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.dice = 0
        self.tokens: list[str | int | Dice] = []
        source, at = without_ranges(text).lower().translate(_SIGNS).rstrip(), 0
        while at < len(source):
            if not (found := _TOKEN.match(source, at)):
                raise self.unreadable()
            self.tokens.append(self.token(found))
            at = found.end()
        self.tokens.reverse()

    def unreadable(self) -> KeeperError:
        return KeeperError(f"{quoted(self.text)} is not a roll. Try d6+1, 2d6, 4d6kh3, d66 or d%.")

    def token(self, found: re.Match[str]) -> str | int | Dice:
        if not found["dice"]:
            return found["sign"] or _number(found["whole"])
        number = _number(found["number"] or "1")
        named = {"%": (100, "plain"), "f": (3, "fudge"), "66": (6, "d66")}
        sides, style = named.get(found["sides"]) or (_number(found["sides"]), "plain")
        self.dice += number * (2 if style == "d66" else 1)
        if self.dice > MOST_DICE:
            raise too_many_dice()
        if not 1 <= sides <= MOST_SIDES:
            raise KeeperError(f"A die must have from 1 to {MOST_SIDES:,} sides.")
        if number < 1:
            raise KeeperError(f"{quoted(found['dice'])} rolls no dice.")
        if found["bang"] and (style != "plain" or sides == 1):
            raise KeeperError(f"{quoted(found['dice'])} cannot explode.")
        rule, many = found["rule"], _number(found["many"] or "1")
        keep = 0 if not rule else many if rule[0] == "k" else number - many
        if rule and not 1 <= keep <= number:
            raise KeeperError(f"{quoted(found['dice'])} must keep from 1 to {number} of its dice.")
        return Dice(number, sides, style, bool(found["bang"]), keep, rule in ("k", "kh", "dl"))

    def whole(self) -> Node:
        node = self.chain("+-", 0)
        if self.tokens:
            raise self.unreadable()
        return node

    def chain(self, signs: str, depth: int) -> Node:
        def part() -> Node:
            return self.chain("*/", depth) if signs == "+-" else self.factor(depth)

        first, rest = part(), []
        while self.tokens and isinstance(sign := self.tokens[-1], str) and sign in signs:
            self.tokens.pop()
            rest.append((sign, part()))
        return Chain(first, tuple(rest)) if rest else first

    def factor(self, depth: int) -> Node:
        negative = False
        while self.tokens and self.tokens[-1] in ("+", "-"):
            negative ^= self.tokens.pop() == "-"
        token = self.tokens.pop() if self.tokens else ")"
        node: Node
        if token == "(":
            if depth >= MOST_BRACKETS:
                raise KeeperError(f"A roll can have at most {MOST_BRACKETS} levels of brackets.")
            node = Bracket(self.chain("+-", depth + 1))
            if not self.tokens or self.tokens.pop() != ")":
                raise self.unreadable()
        elif isinstance(token, str):
            raise self.unreadable()
        else:
            node = token
        return Negative(node) if negative else node
