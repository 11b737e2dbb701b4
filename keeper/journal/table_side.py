"""Commands that suit any game at any moment: the position, a roll, and preferences."""

import re
from typing import Any

from keeper.engine import rolling
from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.view import Styled, Table, Text
from keeper.journal.desk import AnyDesk

PREFERENCES = {
    "dice": {
        "auto": "keeper rolls whatever you do not type",
        "manual": "keeper asks you for every die",
    },
    "luck": {
        "ask": "keeper asks at every wound",
        "save": "Luck is spent only to keep someone standing",
        "always": "Luck is spent on every wound",
        "never": "Luck is never spent on wounds",
    },
}
"""The first choice of each is its default."""


@command("status", role="read", aliases=["s"])
def status(desk: AnyDesk, args: Args) -> Reply:
    """Show how things stand."""
    data = {"game": desk.game.name} | desk.game.status(desk.state, desk.rules)
    return Reply(data, desk.game.view(desk.state, desk.rules))


@command(
    "roll",
    "[EXPR] [for REASON]",
    takes="text",
    complete=("d6", "2d6", "d3", "d20", "d66", "d%", "4d6kh3", "4dF"),
    examples=["roll 2d6+1", "roll 4d6kh3", "roll d66", "roll 2d6*10 for gold", "roll d20 dice=17"],
)
def roll(desk: AnyDesk, args: Args) -> Reply:
    """Roll dice, and log them. Alone, it rolls a d6.

    kh and kl keep the highest or lowest, ! explodes, d66 is tens and units, d% is 1 to 100 and
    dF is a Fudge die. You can add, subtract, multiply, divide (rounding down) and use brackets.
    """
    expression, *why = re.split(r"(?i)(?<!\S)for\s", args.text, maxsplit=1)
    expression = " ".join(expression.replace('"', "").split()) or "d6"
    reason = "".join(why).strip()
    rolled = rolling.roll(desk, expression, "roll")
    label = f"{expression} for {reason}" if reason else expression
    working = str(rolled).removesuffix(str(rolled.total))
    view = [Text([f"{label}: {working}", Styled(str(rolled.total), "strong")], hang=2)]
    data: dict[str, Any] = {"expression": expression, "total": rolled.total, "reason": reason}
    desk.record("roll", f"Rolled {label}: {rolled}", view=view, **data)
    return Reply(data)


@command(
    "set",
    "[dice auto|manual] [luck ask|save|always|never]",
    role="aside",
    options={name: tuple(choices) for name, choices in PREFERENCES.items()},
    complete=[f"{name} {choice}" for name, choices in PREFERENCES.items() for choice in choices],
    examples=["set dice manual", "set luck save"],
)
def set_(desk: AnyDesk, args: Args) -> Reply:
    """Choose who rolls the dice, and when Luck is spent. Alone, it shows your choices."""
    typed = [part for token in args.tokens for part in (token.key, token.text) if part]
    desk.typed.clear()  # in `set dice=manual`, that is no die
    if len(typed) % 2:
        raise KeeperError("Type set dice auto|manual, or set luck ask|save|always|never.")
    for first, second in zip(typed[::2], typed[1::2], strict=True):
        name = one_of(first, "The preference", PREFERENCES)
        choice = desk.journal.preferences[name] = one_of(second, name, PREFERENCES[name])
        desk.record("preference", f"Set {name} to {choice}: {PREFERENCES[name][choice]}.")
    now = {name: desk.preferences.get(name, next(iter(of))) for name, of in PREFERENCES.items()}
    rows = [(name, choice, PREFERENCES[name][choice]) for name, choice in now.items()]
    return Reply(dict(now), [] if typed else [Table((), rows)])
