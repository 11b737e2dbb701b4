"""Commands for conditions."""

from keeper.engine.args import Args
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, match, similar
from keeper.engine.phrases import listed
from keeper.games.keep.commands import parsing
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.effects import catalog, changes, conditions, traits, wording
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.state import Keep

_MOST_CONDITIONS = 20


def _held(play: Keep) -> list[str]:
    everyone = parsing.combatants(play).values()
    return list(dict.fromkeys(mark.name for each in everyone for mark in each.conditions))


@command(
    "mark",
    "WHO|FOE|all CONDITION [rounds=N]",
    options={"rounds": ()},
    complete=lambda play: [*parsing.combatants(play), *play.rules.conditions],
    examples=["mark wren poisoned", "mark aldric covered in soot"],
)
def mark(play: Keep, args: Args) -> None:
    """Give someone a condition. One in the tables does what they say; any other is a label.

    It shows on the toolbar until it ends, or you cure it. `rules conditions` lists the tables.
    """
    subjects, rest = parsing.subjects(play, args.words)
    if rest[1:] and fold(rest[0]) in ("as", "is", "are"):
        rest = rest[1:]
    if not rest:
        raise KeeperError(f"Name the condition, as in: mark {args.text} poisoned")
    name, rounds = (
        catalog.condition_named(play.rules, " ".join(rest)),
        args.number("rounds", 1, 999),
    )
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
        roster.someone_fell(play)
    fights.settle(play)


@command(
    "cure",
    "WHO|FOE|all [CONDITION]",
    complete=lambda play: [*parsing.combatants(play), *_held(play)],
    aliases=["unmark"],
)
def cure(play: Keep, args: Args) -> None:
    """End one of someone's conditions, or all of them."""
    subjects, rest = parsing.subjects(play, args.words)
    names = list(dict.fromkeys(mark.name for each in subjects for mark in each.conditions))
    if not names:
        whom = "Nobody has a" if subjects[1:] else f"{subjects[0].name} has no"
        raise KeeperError(f"{whom} condition. For hit points, use heal, or: cast Cure")
    if rest[1:] and fold(rest[0]) == "of":
        rest = rest[1:]
    if rest:
        names = [match(catalog.condition_named(play.rules, " ".join(rest)), names, "condition")]
    conditions.lift_all(play, subjects, lambda each: each.name in names, "cured")
    fights.settle(play)
