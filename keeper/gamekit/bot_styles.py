"""Lets `simulate` compare the ways in which a game's bot can play."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from keeper.engine.args import Args, one_of
from keeper.engine.play import Play
from keeper.engine.rules import merged
from keeper.engine.trials import Trial
from keeper.gamekit.game import Addition

Trials = Callable[[Play[Any, Any], Args], list[Trial]]


def offered(simulate: Addition, key: str, styles: Sequence[str], about: str) -> Addition:
    """What a game adds to `simulate`, with `key=` as well."""
    return simulate._replace(
        usage=f"{simulate.usage} [{key}=]".strip(),
        about=f"{simulate.about}\n\n{about}",
        options={**simulate.options, key: (*styles, "all")},
    )


def compared(
    trials: Trials, play: Play[Any, Any], args: Args, key: str, styles: Sequence[str]
) -> list[Trial]:
    """The trials once for each style that `key=` names, with the rule `bot.KEY` set to it."""
    if not (typed := args.all(key)):
        return trials(play, args)
    words = [word for each in typed for word in each.lower().split(",")]
    chosen = styles if "all" in words else [one_of(word, f"{key}=", styles) for word in words]
    found = []
    for style in dict.fromkeys(chosen):
        change = {"bot": {key: style}}
        tree = merged(play.rules.document(), change | {"advanced": change})
        styled = copy(play)
        styled.rules = type(play.rules).model_validate(tree)
        found += [
            Trial(f"{each.label}, {style}", each.play) for each in trials(styled, Args(args.tokens))
        ]
    return found
