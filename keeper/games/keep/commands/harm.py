"""Commands for wounds, cures, spells and checks."""

from itertools import takewhile

from keeper.engine import dice, rolling
from keeper.engine.args import Args, one_of, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, key_of, take, tidy
from keeper.games.keep.commands import naming
from keeper.games.keep.commands.naming import characters
from keeper.games.keep.rules import attacks, camp, fights, ledger, wounds
from keeper.games.keep.rules.blows import POLICIES
from keeper.games.keep.rules.state import Foe, Keep, Wound


def _is_amount(word: str) -> bool:
    return word.lstrip("-+").isdigit() or dice.is_dice(word)


def _amount(play: Keep, text: str, purpose: str) -> int:
    if dice.is_dice(text):
        return max(1, rolling.roll(play, text, purpose).total)
    return whole(text, "The number of hit points", 1, 9999)


@command(
    "hurt",
    "WHO|FOE N [CAUSE] [luck=POLICY]",
    options={"luck": POLICIES},
    complete=naming.combatants,
    examples=["hurt wren 1 a pit trap", "hurt aldric d2 luck=never"],
)
def hurt(play: Keep, args: Args) -> None:
    """Take hit points from a character or a foe, for a trap, a fall or a spell. Luck applies."""
    naming.check_not_beaten(play, list(takewhile(lambda word: not _is_amount(word), args.words)))
    subject, rest = take(args.words, naming.combatants(play), "character or foe")
    if not rest:
        raise KeeperError(f"Say how many hit points, as in: hurt {subject.name} 1")
    amount, cause = _amount(play, rest[0], "harm"), " ".join(rest[1:])
    policy = wounds.policy_of(play, args.choice("luck", POLICIES))
    if isinstance(subject, Foe):
        text = f"{subject.name}: {min(amount, subject.hp)} hp lost{f' to {cause}' if cause else ''}"
        text += f", {fights.harm(subject, amount)}."
        data = {"foe": subject.species, "name": subject.name, "left": subject.hp}
        ledger.say(play, "harm", text, "good", **data)
    elif not subject.hp:
        raise KeeperError(f"{subject.name} is down already. If it is worse: bury {subject.name}")
    else:
        wounds.suffer(play, Wound(who=subject.name, foe=None, hp=amount), policy, cause)
    fights.settle(play)


@command("heal", "WHO|all [N]", complete=characters)
def heal(play: Keep, args: Args) -> None:
    """Give back N hit points, or all of them, for a spell or a potion. It works in a fight."""
    last = args.words[-1] if args.words[1:] and _is_amount(args.words[-1]) else None
    named = naming.several(
        play, Args([t for t in args.tokens if not t.key][: -1 if last else None])
    )
    if not (patients := [who for who in named if who.hp < who.max_hp]):
        raise KeeperError("Nobody is hurt." if named[1:] else f"{named[0].name} is not hurt.")
    for who in patients:
        amount = _amount(play, last, "healing") if last else who.max_hp
        ledger.restore_hp(play, who, amount, "is healed")
    fights.settle(play)


@command("bandage", "WHO|all", complete=lambda play: [*characters(play), "all"], aliases=["b"])
def bandage(play: Keep, args: Args) -> None:
    """Spend a bandage after a fight. With all, go on until nobody is hurt, worst first."""
    play.state.at_peace("bandage")
    everyone = any(token.means("all", "party") for token in args.tokens)
    camp.bandage(play, naming.several(play, args), until_well=everyone)


@command(
    "luck spend", "WHO REASON", complete=characters, examples=["luck spend wren caught the ledge"]
)
def spend(play: Keep, args: Args) -> None:
    """Spend a point of Luck on something other than a wound."""
    who, reason = naming.someone(play, args.words)
    if not reason:
        raise KeeperError(f"Say what for, as in: luck spend {who.name} caught the ledge")
    foe = play.state.fight.standing[0].species if play.state.fight else None
    ledger.spend_luck(play, who.name, foe, " ".join(reason))


@command(
    "cast",
    "WHO SPELL [again]",
    complete=lambda play: [*characters(play), *(s for who in play.state.party for s in who.spells)],
    examples=["cast maelle Sleep"],
)
def cast(play: Keep, args: Args) -> None:
    """Log a spell. In a fight it is that character's action; apply it with hurt, heal or edit."""
    again = args.flag("again")
    # The last word is always part of the spell, even if it begins like the rest of a name.
    who, rest = naming.someone(play, args.words[:-1] or args.words)
    if not args.words[1:] or key_of(args.text) == key_of(who.name):
        raise KeeperError(f"Name the spell, as in: cast {who.name} Sleep")
    naming.able(who)
    if play.state.fight and who.name in play.state.fight.acted and not again:
        raise KeeperError(f"{who.name} has acted this round. To cast anyway, add: again")
    typed = tidy(" ".join([*rest, args.words[-1]]), "spell")
    spell = next((known for known in who.spells if key_of(known) == key_of(typed)), typed)
    attacks.use_action(play.state, who)
    ledger.say(play, "cast", f"{who.name} casts {spell}.", "strong", who=who.name, spell=spell)


@command(
    "check",
    "WHO [ATTRIBUTE] [bonus=N]",
    options={"bonus": ()},
    complete=lambda play: [*characters(play), *play.rules.characters.attributes],
    examples=["check wren dex"],
)
def check(play: Keep, args: Args) -> Reply:
    """Roll an attribute check: a d6, plus the attribute, plus half the level rounded up, for 6."""
    play.handful.extend(args.trailing_numbers())
    who, rest = naming.someone(play, args.words)
    if not who.hp:
        raise KeeperError(f"{who.name} is down.")
    known, typed = play.rules.characters.attributes, fold(" ".join(rest))
    typed = next((name for name in known if typed.startswith(name) and not rest[1:]), typed)
    attribute = one_of(typed, "The attribute", known) if typed else None
    return Reply({"success": camp.check(play, who, attribute, args.number("bonus", -99, 99) or 0)})


@command("gear", "ITEM", takes="text", examples=["gear a silver mirror"])
def gear(play: Keep, args: Args) -> Reply:
    """Roll to see whether anyone packed something unusual. Ordinary kit needs no roll."""
    item = tidy(args.need("the item", "gear a silver mirror"), "item")
    return Reply({"success": camp.has_item(play, item)})
