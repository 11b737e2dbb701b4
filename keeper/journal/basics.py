"""Commands that suit any game at any moment: the position, a roll, and preferences."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine import rolling
from keeper.engine.args import Args, one_of
from keeper.engine.commands import Command, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold
from keeper.engine.params import Group, Param, Prose, Words
from keeper.engine.view import Styled, Table, Text
from keeper.gamekit.context import AnyContext
from keeper.gamekit.game import Preferences
from keeper.journal import facts

_USUAL_DICE = ("d6", "2d6", "d3", "d20", "d66", "d%", "4d6kh3", "4dF")
_DICE = {"auto": "keeper rolls whatever you do not type", "manual": "keeper asks you for every die"}


@command("status", role="read", aliases=["s"])
def status(context: AnyContext) -> Reply:
    """Show how things stand."""
    data = {"game": context.game.name} | context.game.status(context.state, context.rules)
    return Reply(data, context.game.view(context.state, context.rules))


def _before_for(context: AnyContext, args: Args) -> str:
    words = []
    while args.text and fold(word := args.pop_word()) != "for":
        words.append(word)
    return " ".join(words)


@command(
    "roll",
    examples=["roll 2d6+1", "roll 4d6kh3", "roll d66", "roll 2d6*10 for gold", "roll d20 dice=17"],
)
def roll(
    context: AnyContext,
    dice: Annotated[str, Prose(_USUAL_DICE, read=_before_for)] = "",
    reason: Annotated[str, Prose(usage="for REASON")] = "",
) -> Reply:
    """Roll dice, and log them. Alone, it rolls a d6.

    kh and kl keep the highest or lowest, ! explodes, d66 is tens and units, d% is 1 to 100 and
    dF is a Fudge die. You can add, subtract, multiply, divide (rounding down) and use brackets.
    """
    expression = " ".join(dice.replace('"', "").split()) or "d6"
    rolled = rolling.roll(context, expression, "roll")
    label = f"{expression} for {reason}" if reason else expression
    working = str(rolled).removesuffix(str(rolled.total))
    view = [Text([f"{label}: {working}", Styled(str(rolled.total), "strong")], hang=2)]
    fact = facts.Rolled(expression=expression, total=rolled.total, reason=reason)
    context.record(fact, f"Rolled {label}: {rolled}", view=view)
    return Reply({"expression": expression, "total": rolled.total, "reason": reason})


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
