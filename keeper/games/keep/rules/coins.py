"""Coins of every metal. The purse is whole gold, and the small change that is left over."""

from collections.abc import Mapping

from keeper.engine.english import listed
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import State

Coins = Mapping[str, int]
"""How many of each: pp, gp, ep, sp or cp."""


def in_copper(rules: Rules, coins: Coins) -> int:
    return sum(count * int(getattr(rules.coins, coin)) for coin, count in coins.items())


def in_purse(rules: Rules, state: State) -> int:
    """Give all that the purse holds, in copper."""
    return state.gold * rules.coins.gp + state.copper


def fewest(rules: Rules, copper: int) -> dict[str, int]:
    """Count out a sum in gold, silver and copper."""
    gold, change = divmod(copper, rules.coins.gp)
    silver, change = divmod(change, rules.coins.sp)
    return {coin: n for coin, n in (("gp", gold), ("sp", silver), ("cp", change)) if n}


def written(coins: Coins) -> str:
    """Write coins, as in `2 gold, 3 sp and 5 cp`."""
    named = (f"{abs(n):,} {'gold' if coin == 'gp' else coin}" for coin, n in coins.items())
    return listed(named) or "0 gold"


def worth(rules: Rules, copper: int) -> str:
    """Write a sum of copper in the fewest coins."""
    return written(fewest(rules, copper))
