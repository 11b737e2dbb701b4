"""Commands for wounds, cures and Luck."""

from itertools import takewhile

from keeper.engine import dice, rolling
from keeper.engine.args import Args, whole
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import characters
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.combat import fights, wounds
from keeper.games.keep.rules.combat.blows import POLICIES
from keeper.games.keep.rules.effects import catalog, changes, pack
from keeper.games.keep.rules.party import camp
from keeper.games.keep.rules.state import Foe, Keep, Wound


def _is_amount(word: str) -> bool:
    return word.lstrip("-+").isdigit() or dice.is_dice(word)


def _amount(play: Keep, text: str, purpose: str) -> int:
    if dice.is_dice(text):
        return max(1, rolling.roll(play, text, purpose).total)
    return whole(text, "The number of hit points", 1, 9999)


@command(
    "hurt",
    "WHO|FOE|all N [CAUSE] [luck=POLICY]",
    options={"luck": POLICIES},
    complete=parsing.combatants,
    examples=["hurt wren 1 a pit trap", "hurt aldric d2 luck=never"],
)
def hurt(play: Keep, args: Args) -> None:
    """Take hit points from a character or a foe, for a trap, a fall or a spell. Luck applies."""
    parsing.check_not_beaten(play, list(takewhile(lambda word: not _is_amount(word), args.words)))
    subjects, rest = parsing.subjects(play, args.words)
    if not rest:
        raise KeeperError(f"Say how many hit points, as in: hurt {args.text} 1")
    cause, policy = " ".join(rest[1:]), parsing.policy(play, args)
    if not (standing := [each for each in subjects if each.hp]):
        name = subjects[0].name
        raise KeeperError(f"{name} is down already. If it is worse: bury {name}")
    for subject in standing:
        amount = _amount(play, rest[0], "harm")
        if isinstance(subject, Foe):
            changes.harm_foe(play, subject, amount, cause)
            changes.by_cause(play, subject, cause)
        else:
            wounds.suffer(play, Wound(who=subject.name, foe=None, hp=amount, cause=cause), policy)
    fights.settle(play)


@command("heal", "WHO|all [N [CAUSE]]", complete=characters)
def heal(play: Keep, args: Args) -> None:
    """Give back N hit points, or all of them, for a spell or a potion. It works in a fight."""
    words = [token for token in args.tokens if not token.key]
    at = len(words) - 1 if words[1:] and _is_amount(words[-1].text) else len(words)
    if at == len(words) and not candidates(args.text, play.state.by_name):
        at = next((n for n in range(1, at) if _is_amount(words[n].text)), at)
    last = words[at].text if words[at:] else None
    cause = " ".join(word.text for word in words[at + 1 :])
    named = parsing.several(play, Args(words[:at]))
    if not (patients := [who for who in named if who.hp < who.max_hp]):
        raise KeeperError("Nobody is hurt." if named[1:] else f"{named[0].name} is not hurt.")
    for who in patients:
        amount = _amount(play, last, "healing") if last else who.max_hp
        ledger.restore_hp(play, who, amount, f"is healed ({cause})" if cause else "is healed")
    if cause and pack.stock(play.state, name := catalog.item_named(play.rules, cause)):
        play.warn(f"The {name} is still in the pack. To take it out: drop {name}")
    fights.settle(play)


@command("bandage", "WHO|all", complete=lambda play: [*characters(play), "all"], aliases=["b"])
def bandage(play: Keep, args: Args) -> None:
    """Spend a bandage after a fight. With all, go on until nobody is hurt, worst first."""
    play.state.at_peace("bandage")
    everyone = any(token.means("all", "party") for token in args.tokens)
    camp.bandage(play, parsing.several(play, args), until_well=everyone)


@command(
    "luck spend", "WHO REASON", complete=characters, examples=["luck spend wren caught the ledge"]
)
def spend(play: Keep, args: Args) -> None:
    """Spend a point of Luck on something other than a wound."""
    who, reason = parsing.someone(play, args.words)
    if not reason:
        raise KeeperError(f"Say what for, as in: luck spend {who.name} caught the ledge")
    foe = play.state.fight.standing[0].species if play.state.fight else None
    ledger.spend_luck(play, who.name, foe, " ".join(reason))
