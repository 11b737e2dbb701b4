"""Commands for spells."""

from keeper.engine.args import Args
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, tidy
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import characters
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import attacks
from keeper.games.keep.rules.state import Keep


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
    who, rest = parsing.someone(play, args.words[:-1] or args.words)
    if not args.words[1:] or key_of(args.text) == key_of(who.name):
        raise KeeperError(f"Name the spell, as in: cast {who.name} Sleep")
    parsing.able(who)
    if play.state.fight and who.name in play.state.fight.acted and not again:
        raise KeeperError(f"{who.name} has acted this round. To cast anyway, add: again")
    typed = tidy(" ".join([*rest, args.words[-1]]), "spell")
    spell = next((known for known in who.spells if key_of(known) == key_of(typed)), typed)
    attacks.use_action(play.state, who)
    ledger.say(play, facts.Cast(spell=spell), f"{who.name} casts {spell}.", "strong", who=who.name)
