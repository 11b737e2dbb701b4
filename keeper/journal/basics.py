"""Commands that suit any game at any moment: the position, a roll, and preferences."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated, NamedTuple

from keeper.engine import rolling
from keeper.engine.args import Args, one_of, whole
from keeper.engine.commands import Command, Reply, command
from keeper.engine.dice import MOST_SIDES, RANGE, is_roll, without_ranges
from keeper.engine.errors import KeeperError
from keeper.engine.grammar import is_link, with_signs
from keeper.engine.names import fold
from keeper.engine.params import Group, Param, Prose, Words
from keeper.engine.view import Styled, Table, Text
from keeper.gamekit.context import AnyContext
from keeper.gamekit.game import Preferences
from keeper.journal import facts

_USUAL_DICE = ("d6", "2d6", "d3", "d20", "d66", "d%", "4d6kh3", "4dF")
_CHANCE = re.compile(
    r"(?:an? )?(?:1 ?[-–] ?)?(?P<most>[0-9]+)"
    r"(?: ?%| percent|(?: chances?)?[ -](?:in|on)[ -](?:an? )?(?:1?d)?(?P<sides>[0-9]+))"
    r"(?: chance(?: of| that)?)?[,:]?(?=\s|$)",
    re.I,
)
_MORE_DICE = re.compile(r"(?:k[hl]?|d[hlf]|keep|drop|and)[0-9]*", re.I)
_LONGEST_ROLL = 40  # words, when a reason follows
_DICE = {"auto": "keeper rolls whatever you do not type", "manual": "keeper asks you for every die"}


@command("status", role="read", aliases=["s"])
def status(context: AnyContext) -> Reply:
    """Show how things stand."""
    data = {"game": context.game.name} | context.game.status(context.state, context.rules)
    return Reply(data, context.game.view(context.state, context.rules))


class Throw(NamedTuple):
    dice: str
    chance: str = ""  # As it was typed, if the roll is for one, such as `2 in 6`.
    at_most: int = 0  # The highest total that meets that chance.


def _throw(context: AnyContext, args: Args) -> Throw:
    """Read the dice, or a chance. They end at `for`, or where the words of a reason begin."""
    text = args.text.replace('"', "")
    if found := _CHANCE.match(text):
        for _ in found[0].split():
            args.pop_word()
        sides = whole(found["sides"] or "100", "The die", 2, MOST_SIDES)
        return Throw(f"d{sides}", found[0], whole(found["most"], "The chance", 1, sides))
    before = list(takewhile(lambda word: fold(word) != "for", text.split()))
    size = len(before)
    if not is_roll(" ".join(before)):
        sizes = range(min(size, _LONGEST_ROLL), 0, -1)
        size = next((n for n in sizes if _ends_a_roll(before, n)), size)
    for _ in range(size):
        args.pop_word()
    return Throw(with_signs(" ".join(before[:size]).rstrip(",:")) or "d6")


def _ends_a_roll(words: list[str], size: int) -> bool:
    """Tell whether that many words are dice, and what follows is not more of them, mistyped."""
    following = with_signs(" ".join(words[size : size + 1]))
    is_a_word = following.lstrip("(")[:2].isalpha() and not _MORE_DICE.fullmatch(following)
    return (is_a_word or not following) and is_roll(with_signs(" ".join(words[:size]).rstrip(",:")))


def _reason(context: AnyContext, args: Args) -> str:
    return re.sub(r"(?i)^for(\s+|$)", "", args.pop_text())


@command(
    "roll",
    examples=[
        "roll 2d6+1",
        "roll 4d6kh3",
        "roll 3-18 x 10 gold",
        "roll 2 in 6",
        "roll d20 dice=17",
    ],
)
def roll(
    context: AnyContext,
    dice: Annotated[Throw | None, Prose(_USUAL_DICE, read=_throw)] = None,
    reason: Annotated[str, Prose(read=_reason, usage="for REASON")] = "",
) -> Reply:
    """Roll dice, and log them. Alone, it rolls a d6.

    kh and kl keep the highest or lowest, ! explodes, d66 is tens and units, d% is 1 to 100 and
    dF is a Fudge die. You can add, subtract, multiply, divide (rounding down) and use brackets.
    A book's range, such as 2-12, is its dice. A chance, such as 2 in 6 or 25%, says yes or no.
    """
    throw = dice or Throw("d6")
    expression = without_ranges(throw.dice)
    rolled = rolling.roll(context, expression, "roll")
    label = throw.chance or throw.dice
    if RANGE.search(throw.dice) and expression != throw.dice:
        label += f" ({expression})"
    if reason:
        is_joined = is_link(reason.split()[0]) or label.endswith((" of", " that"))
        label += f" {reason}" if is_joined else f" for {reason}"
    fact = facts.Rolled(expression=expression, total=rolled.total, reason=reason)
    verdict = ""
    if throw.chance:
        fact.success = rolled.total <= throw.at_most
        verdict = ", yes" if fact.success else ", no"
    working = str(rolled).removesuffix(str(rolled.total))
    view = [Text([f"{label}: {working}", Styled(f"{rolled.total}{verdict}", "strong")], hang=2)]
    context.record(fact, f"Rolled {label}: {rolled}{verdict}", view=view)
    return Reply(fact.public("expression", "total", "reason", "success"))


def set_command(own: Preferences) -> Command:
    """Declare `set`, for who rolls the dice and for a game's own preferences."""
    known = {"dice": _DICE, **own}
    offered = {name: choices for name, choices in known.items() if choices}
    forms = [f"{name} {'|'.join(choices)}" for name, choices in offered.items()]
    pairs = [f"{name} {choice}" for name, choices in known.items() for choice in choices]
    options = [Param("choice", [*of]).named(name, None, True) for name, of in known.items()]
    for option in options:
        option.is_listed = False

    def set_(
        context: AnyContext,
        words: Annotated[Sequence[str], Words("choice", pairs, usage="] [".join(forms))] = (),
        *,
        keyed: Annotated[dict[str, str | None], Group(dict, options)],
    ) -> Reply:
        """Choose who rolls the dice, and in Keep when Luck is spent. Alone, it shows both."""
        if len(words) % 2:
            raise KeeperError(f"Type {', or '.join(f'set {form}' for form in forms)}.")
        typed = [
            *zip(words[::2], words[1::2], strict=True),
            *((k, v) for k, v in keyed.items() if v),
        ]
        for first, second in typed:
            if (name := one_of(first, "The preference", known)) not in offered:
                raise KeeperError(f"This game has no {name} to set. There is: set {forms[0]}")
            choice = context.journal.preferences[name] = one_of(second, name, known[name])
            context.record(facts.Preference(), f"Set {name} to {choice}: {known[name][choice]}.")
        now = {
            name: context.preferences.get(name, next(iter(of), None)) for name, of in known.items()
        }
        rows = [(name, now[name], choices[now[name] or ""]) for name, choices in offered.items()]
        return Reply(dict(now), [] if typed else [Table((), rows)])

    return command(
        "set", role="aside", examples=[f"set {name} {[*of][1]}" for name, of in offered.items()]
    )(set_)
