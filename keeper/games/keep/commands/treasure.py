"""Commands for loot and gold."""

import re

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, fold, words_of
from keeper.engine.view import Text
from keeper.engine.words import unquoted
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.dungeon import encounters, sites, treasure
from keeper.games.keep.rules.effects import catalog


@command("loot", "[TEXT]", takes="text", examples=["loot A silver comb, three teeth missing"])
def loot(context: KeepContext, args: Args) -> None:
    """Write down what you found. Alone, it takes this room's treasure, or rolls some."""
    if found := unquoted(args.text):
        _other_meanings(context, found)
        return ledger.say(context, facts.Loot(item=found), f"Loot: {found}")
    context.state.at_peace("loot")
    if not context.state.delve:
        table = f"Treasure {encounters.party_depth(context)}"
        return treasure.take(context, treasure.of(encounters.tables(context).roll(table)))
    site, room = sites.here(context)
    if room.foes:
        raise KeeperError("The room is not yours yet. Type fight, or end parley if you talk.")
    if not room.treasure:
        raise KeeperError("Nothing here is worth taking. To log a find anyway: loot TEXT")
    treasure.take(context, room.treasure)
    room.treasure = None
    return sites.keep_room(context, site, room)


def _other_meanings(context: KeepContext, text: str) -> None:
    if fold(text) in ("list", "all", "show", "items"):
        context.warn("That is now written down as loot. To see what you carry: undo, then items")
    elif words_of(text)[-1] in ("body", "bodies", "room", "chest", "them"):
        context.warn("That is now written down as loot. To roll what there is: undo, then loot")
    elif gold := treasure.coins_in(text):
        context.warn(f"That is only written down. To put it in the purse: take {gold} gold")
    elif catalog.item_kind(context.rules, catalog.item_named(context.rules, text[:LONGEST_NAME])):
        context.warn(f"That is only written down. To put it in the pack: take {text}")


@command("gold", "[+N|-N] [REASON]", examples=["gold +30 the reward", "gold"])
def gold(context: KeepContext, args: Args) -> Reply:
    """Add to the purse or spend from it. Alone, it shows the purse and the latest loot."""
    if not args.words:
        latest = context.logbook.events("kind = 'loot'", last=20)
        found = [Text(event.data["item"], 2, 2) for event in latest]
        return Reply({"gold": context.state.gold}, [Text(f"Gold {context.state.gold:,}"), *found])
    amount, *reason = args.words
    if amount[:1] not in ("+", "-", "−", "–"):
        raise KeeperError("Put + or - before the amount. To set the purse: edit party gold=N")
    amount = re.sub(r",(?=[0-9]{3}(,|$))", "", amount)
    ledger.change_gold(
        context,
        whole(amount, "The amount", -(10**9), 10**9),
        " ".join(reason),
        notable=bool(reason),
    )
    return Reply({"gold": context.state.gold})
