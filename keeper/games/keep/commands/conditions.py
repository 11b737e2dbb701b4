"""Commands for conditions."""

from typing import Annotated

from keeper.engine.args import Args
from keeper.engine.commands import command
from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.names import match, similar
from keeper.engine.params import Missing, Number, Param
from keeper.games.keep import params
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.params import Subjects
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.effects import catalog, changes, conditions, traits, wording
from keeper.games.keep.rules.party import roster

_MOST_CONDITIONS = 20


def _held(play: KeepPlay) -> list[str]:
    everyone = params.combatants(play).values()
    return list(dict.fromkeys(mark.name for each in everyone for mark in each.conditions))


def _condition(play: KeepPlay, args: Args) -> str:
    args.skip("as", "is", "are", "of")
    if not args.words:
        raise Missing("Name the condition")
    return catalog.condition_named(play.rules, args.pop_text())


@command("mark", examples=["mark wren poisoned", "mark aldric covered in soot"])
def mark(
    play: KeepPlay,
    subjects: Subjects,
    name: Annotated[
        str, Param("choice", lambda play: play.rules.conditions, read=_condition, usage="CONDITION")
    ],
    *,
    rounds: Annotated[int | None, Number(1, 999)] = None,
) -> None:
    """Give someone a condition. One in the tables does what they say; any other is a label.

    It shows on the toolbar until it ends, or you cure it. `rules conditions` lists the tables.
    """
    for each in subjects:
        if len(each.conditions) >= _MOST_CONDITIONS and not traits.has(each, name):
            raise KeeperError(f"{each.name} has {_MOST_CONDITIONS} conditions. Cure one first.")
    if not rounds and all(traits.has(each, name) for each in subjects):
        raise KeeperError(f"{listed(each.name for each in subjects)}: {name} already.")
    standing = len(play.state.standing)
    changes.mark(play, subjects, name, rounds, "")
    if rule := play.rules.conditions.get(name):
        first = next(fact for fact in play.facts if fact.kind == "condition")
        first.view = [*(first.view or ()), ledger.line(play, wording.of_condition(rule), "dim")]
    elif close := similar(name, play.rules.conditions):
        play.warn(f"That is only a label. If you meant {close[0]}: undo, and mark that.")
    if play.state.fight and len(play.state.standing) < standing:
        roster.roll_hirelings_nerve(play)
    fights.settle(play)


@command("cure", aliases=["unmark"])
def cure(
    play: KeepPlay,
    subjects: Subjects,
    condition: Annotated[str, Param("choice", _held, read=_condition)] = "",
) -> None:
    """End one of someone's conditions, or all of them."""
    names = list(dict.fromkeys(mark.name for each in subjects for mark in each.conditions))
    if not names:
        whom = "Nobody has a" if subjects[1:] else f"{subjects[0].name} has no"
        raise KeeperError(f"{whom} condition. For hit points, use heal, or: cast Cure")
    if condition:
        names = [match(condition, names, "condition")]
    conditions.lift_all(play, subjects, lambda each: each.name in names, "cured")
    fights.settle(play)
