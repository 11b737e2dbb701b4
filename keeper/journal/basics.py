"""Commands that suit any game at any moment: the position, a roll, and preferences."""

import re

from keeper.engine import rolling
from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.view import Styled, Table, Text
from keeper.gamekit.context import AnyContext
from keeper.gamekit.game import Preferences
from keeper.journal import facts

_DICE = {"auto": "keeper rolls whatever you do not type", "manual": "keeper asks you for every die"}


def _preferences(context: AnyContext) -> Preferences:
    return {"dice": _DICE, **context.game.preferences}


def _settings(context: AnyContext) -> list[str]:
    return [f"{name} {choice}" for name, of in _preferences(context).items() for choice in of]


@command("status", role="read", aliases=["s"])
def status(context: AnyContext, args: Args) -> Reply:
    """Show how things stand."""
    data = {"game": context.game.name} | context.game.status(context.state, context.rules)
    return Reply(data, context.game.view(context.state, context.rules))


@command(
    "roll",
    "[EXPR] [for REASON]",
    takes="text",
    complete=("d6", "2d6", "d3", "d20", "d66", "d%", "4d6kh3", "4dF"),
    examples=["roll 2d6+1", "roll 4d6kh3", "roll d66", "roll 2d6*10 for gold", "roll d20 dice=17"],
)
def roll(context: AnyContext, args: Args) -> Reply:
    """Roll dice, and log them. Alone, it rolls a d6.

    kh and kl keep the highest or lowest, ! explodes, d66 is tens and units, d% is 1 to 100 and
    dF is a Fudge die. You can add, subtract, multiply, divide (rounding down) and use brackets.
    """
    expression, *why = re.split(r"(?i)(?<!\S)for\s", args.text, maxsplit=1)
    expression = " ".join(expression.replace('"', "").split()) or "d6"
    reason = "".join(why).strip()
    rolled = rolling.roll(context, expression, "roll")
    label = f"{expression} for {reason}" if reason else expression
    working = str(rolled).removesuffix(str(rolled.total))
    view = [Text([f"{label}: {working}", Styled(str(rolled.total), "strong")], hang=2)]
    fact = facts.Rolled(expression=expression, total=rolled.total, reason=reason)
    context.record(fact, f"Rolled {label}: {rolled}", view=view)
    return Reply({"expression": expression, "total": rolled.total, "reason": reason})


@command(
    "set",
    "[dice auto|manual]",
    role="aside",
    options={"dice": tuple(_DICE)},
    complete=_settings,
    examples=["set dice manual"],
)
def set_(context: AnyContext, args: Args) -> Reply:
    """Choose who rolls the dice. Alone, it shows your choices."""
    typed = [part for token in args.tokens for part in (token.key, token.text) if part]
    context.typed.clear()  # in `set dice=manual`, that is no die
    working = _preferences(context)
    accepted = {**working, **context.game.idle_preferences}
    if len(typed) % 2:
        forms = (f"set {name} {'|'.join(choices)}" for name, choices in working.items())
        raise KeeperError(f"Type {', or '.join(forms)}.")
    for first, second in zip(typed[::2], typed[1::2], strict=True):
        name = one_of(first, "The preference", accepted)
        choice = context.journal.preferences[name] = one_of(second, name, accepted[name])
        meaning = working[name][choice] if name in working else "it does nothing in this game"
        context.record(facts.Preference(), f"Set {name} to {choice}: {meaning}.")
    now = {name: context.preferences.get(name, next(iter(of))) for name, of in accepted.items()}
    rows = [(name, now[name], choices[now[name]]) for name, choices in working.items()]
    return Reply(dict(now), [] if typed else [Table((), rows)])
