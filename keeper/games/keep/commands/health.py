"""Commands for wounds, cures and Luck."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Annotated

from keeper.engine import dice, rolling
from keeper.engine.args import Args, whole
from keeper.engine.commands import command
from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates
from keeper.engine.params import Flag, OneWord, Param
from keeper.games.keep import params
from keeper.games.keep.model.state import Character, Foe, KeepPlay, Subject, Wound
from keeper.games.keep.params import Policy, Who
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat import fights, wounds
from keeper.games.keep.rules.effects import catalog, changes, pack
from keeper.games.keep.rules.party import camp


def _is_amount(word: str) -> bool:
    return word.lstrip("-+").isdigit() or dice.is_dice(word)


def _amount(play: KeepPlay, text: str, purpose: str) -> int:
    if dice.is_dice(text):
        return max(1, rolling.roll(play, text, purpose).total)
    return whole(text, "The number of hit points", 1, 9999)


def _victims(play: KeepPlay, args: Args) -> list[Subject]:
    params.check_not_beaten(play, list(takewhile(lambda word: not _is_amount(word), args.words)))
    return params.subjects(play, args)


Amount = Annotated[str, OneWord("dice", usage="N", what="how many hit points")]
Cause = Annotated[str, Param()]


@command("hurt", examples=["hurt wren 1 a pit trap", "hurt aldric d2 luck=never"])
def hurt(
    play: KeepPlay,
    subjects: Annotated[
        list[Subject], Param("character", params.combatants, read=_victims, usage="WHO|FOE|all")
    ],
    hp: Amount,
    cause: Cause = "",
    *,
    luck: Policy = None,
) -> None:
    """Take hit points from a character or a foe, for a trap, a fall or a spell. Luck applies."""
    if not (standing := [each for each in subjects if each.hp]):
        name = subjects[0].name
        raise KeeperError(f"{name} is down already. If it is worse: bury {name}")
    for subject in standing:
        amount = _amount(play, hp, "harm")
        if isinstance(subject, Foe):
            changes.harm_foe(play, subject, amount, cause)
            changes.by_cause(play, subject, cause)
        else:
            wound = Wound(who=subject.name, foe=None, hp=amount, cause=cause)
            wounds.suffer(play, wound, wounds.policy_of(play, luck))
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
        amount = _amount(play, hp, "healing") if hp else who.max_hp
        ledger.restore_hp(play, who, amount, f"is healed ({cause})" if cause else "is healed")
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
