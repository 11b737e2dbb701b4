"""The few rules by which words mark an argument: articles, linking words and amounts."""

import re
from typing import Any

from keeper.engine import dice, rolling
from keeper.engine.args import Args, whole
from keeper.engine.content import words
from keeper.engine.names import fold
from keeper.engine.play import Play

Amount = int | str
"""A number, or the dice that will give one."""

NUMBER = re.compile(r"[0-9]{1,3}(,[0-9]{3})+|[0-9]+")
_MOST = 10**9
_LONGEST_AMOUNT = 5  # words, as in `2d6 + 1 x 10`


def articles() -> list[str]:
    return list(words("journal", "grammar")["articles"])


def links() -> list[str]:
    return list(words("journal", "grammar")["links"])


def is_link(word: str) -> bool:
    """Tell whether it is a word such as `to` or `from`, or a quoted phrase that begins with one."""
    return fold(word.partition(" ")[0]).strip(".,") in words("journal", "grammar")["links"]


def with_signs(text: str) -> str:
    """Write `2d6 plus 1` as `2d6 + 1`."""
    signs = words("journal", "grammar")["signs"]
    return " ".join(signs.get(fold(word), word) for word in text.split())


def pop_roll(args: Args) -> str:
    """Take dice or a range off the front of the words, if they begin with any."""
    first = args.bare_words(_LONGEST_AMOUNT)
    for size in range(len(first), 0, -1):
        if dice.is_roll(roll := with_signs(" ".join(first[:size]))):
            args.pop_words(size)
            return roll
    return ""


def pop_number(args: Args, what: str, least: int = 1) -> int | None:
    """Take `12`, `1,200` or `a dozen` off the front. `One Eye`, with its capital, is a name."""
    first, numbers = args.bare_words(3), words("journal", "grammar")["numbers"]
    if first and NUMBER.fullmatch(first[0]):
        return whole(args.pop_word().replace(",", ""), what, least, _MOST)
    for size in range(len(first), 0, -1):
        if (phrase := " ".join(first[:size])) in numbers and args.words[size:]:
            args.pop_words(size)
            return int(numbers[phrase])
    return None


def pop_amount(args: Args, what: str, least: int = 1) -> Amount | None:
    return pop_roll(args) or pop_number(args, what, least)


def settled(play: Play[Any, Any], amount: Amount, purpose: str, least: int = 1) -> tuple[int, str]:
    """Give an amount as a number, with the working if it had to be rolled."""
    if isinstance(amount, int):
        return amount, ""
    rolled = rolling.roll(play, amount, purpose)
    return max(least, rolled.total), f"{dice.without_ranges(amount)}: {rolled}"
