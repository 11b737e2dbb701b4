"""Commands for wounds, conditions, cures and Luck."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

from keeper.engine import dice, grammar
from keeper.engine.args import Args, whole
from keeper.engine.commands import command
from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, match, similar
from keeper.engine.params import Flag, Missing, Number, Param
from keeper.games.keep import params
from keeper.games.keep.model.state import Character, KeepPlay, Subject
from keeper.games.keep.params import Policy, Subjects, Who
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat import fights, wounds
from keeper.games.keep.rules.effects import catalog, changes, conditions, pack, traits, wording
from keeper.games.keep.rules.party import camp, roster

_MOST_CONDITIONS = 20
_UNITS = ("hit", "point", "points", "hp", "of", "damage")


def _is_amount(word: str) -> bool:
    return word.lstrip("-+").isdigit() or dice.is_roll(word)


def _amount(play: KeepPlay, args: Args) -> grammar.Amount:
    args.skip("for", "by")
    if not args.words:
        raise Missing("Give how many hit points")
    return grammar.pop_roll(args) or whole(args.pop_word(), "The number of hit points", 1, 9999)


class _Damage(Flag):
    """The word `damage` after dice, with any `points of` before it. A bare `hp` is passed over."""

    from_end = False

    def value(self, play: KeepPlay, args: Args) -> bool:
        units = list(takewhile(lambda word: fold(word) in _UNITS, args.words))
        is_damage = isinstance(args.values["hp"], str) and "damage" in map(fold, units)
        if is_damage or fold(" ".join(units)) in ("hp", "hit points"):
            args.pop_words(len(units))
            args.skip("from")
        return is_damage


def _victims(play: KeepPlay, args: Args) -> list[Subject]:
    params.check_not_beaten(play, list(takewhile(lambda word: not _is_amount(word), args.words)))
    return params.subjects(play, args)


Amount = Annotated[
    grammar.Amount, Param("dice", read=_amount, usage="N", what="how many hit points")
]
Cause = Annotated[str, Param()]


HurtSubjects = Annotated[
    list[Subject], Param("character", params.combatants, read=_victims, usage="WHO|FOE|all")
]


@command(
    "hurt",
    examples=["hurt wren 1 a pit trap", "hurt aldric d2 luck=never", "hurt aldric 1d6 damage"],
)
def hurt(
    play: KeepPlay,
    subjects: HurtSubjects,
    hp: Amount,
    damage: Annotated[bool, _Damage("damage")] = False,
    cause: Cause = "",
    *,
    luck: Policy = None,
) -> None:
    """Take hit points from a character or a foe, for a trap, a fall or a spell. Luck applies.

    Dice and the word damage are a book's damage roll: armor comes off, and it costs 0, 1 or 2 hp.
    """
    if not (standing := [each for each in subjects if each.hp]):
        name = subjects[0].name
        raise KeeperError(f"{name} is down already. If it is worse: bury {name}")
    policy, cause = wounds.policy_of(play, luck), cause.removeprefix("from ")
    is_more_than_a_blow = isinstance(hp, int) and hp > len(play.rules.damage.bands)
    if is_more_than_a_blow and isinstance(first := standing[0], Character):
        play.warn(f"That is plain hit points. For a book's dice: hurt {first.name} 1d6 damage")
    for subject in standing:
        if damage:
            wounds.roll_damage(play, subject, str(hp), cause, policy)
        else:
            amount, working = grammar.settled(play, hp, "harm")
            wounds.harm(play, subject, amount, cause, policy, working)
    fights.settle(play)


def _patients(play: KeepPlay, args: Args) -> list[Character]:
    """Read the names before the amount. A name may itself end in a number."""
    words = [token for token in args.tokens if not token.key]
    at = len(words) - 1 if words[1:] and _is_amount(words[-1].text) else len(words)
    if at == len(words) and not candidates(args.text, play.state.by_name):
        at = next((n for n in range(1, at) if _is_amount(words[n].text)), at)
    args.pop_words(at)
    return params.several(play, Args(words[:at]))


@command("heal")
def heal(
    play: KeepPlay,
    named: Annotated[
        list[Character],
        Param("character", params.characters, read=_patients, usage="WHO|all", several=True),
    ],
    hp: Amount = "",
    cause: Cause = "",
) -> None:
    """Give back N hit points, or all of them, for a spell or a potion. It works in a fight."""
    if not (patients := [who for who in named if who.hp < who.max_hp]):
        raise KeeperError("Nobody is hurt." if named[1:] else f"{named[0].name} is not hurt.")
    for who in patients:
        amount, working = grammar.settled(play, hp or who.max_hp, "healing")
        ledger.restore_hp(play, who, amount, f"is healed ({cause})" if cause else "is healed")
        ledger.show_roll(play, working)
    if cause and pack.stock(play.state, name := catalog.item_named(play.rules, cause)):
        play.warn(f"The {name} is still in the pack. To take it out: drop {name}")
    fights.settle(play)


@command("bandage", aliases=["b"])
def bandage(
    play: KeepPlay,
    who: Annotated[Sequence[Character], params.SEVERAL] = (),
    *,
    everyone: Annotated[bool, Flag("all", "party")] = False,
) -> None:
    """Spend a bandage after a fight. With all, go on until nobody is hurt, worst first."""
    play.state.require_no_fight("bandage")
    play.state.require_party()
    if not who and not everyone:
        raise KeeperError(f"Say which character: {listed(play.state.by_name, 'or')}.")
    camp.bandage(play, list(play.state.party if everyone else who), until_well=everyone)


@command("luck spend", examples=["luck spend wren caught the ledge"])
def spend(play: KeepPlay, who: Who, reason: Annotated[str, Param(what="what it is for")]) -> None:
    """Spend a point of Luck on something other than a wound."""
    foe = play.state.fight.standing[0].species if play.state.fight else None
    ledger.spend_luck(play, who.name, foe, reason)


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
