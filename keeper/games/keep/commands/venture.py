"""Commands for missions, the Keep and treasure."""

import re

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.view import Text, aside
from keeper.engine.words import unquoted
from keeper.games.keep.commands.naming import KeepDesk
from keeper.games.keep.rules import camp, encounters, ledger, sites
from keeper.games.keep.rules.state import Keep


@command("mission", role="read")
def mission(play: Keep, args: Args) -> Reply:
    """Show the open mission."""
    if (present := play.state.mission) is None:
        return Reply({"mission": None}, [aside("No mission is open. Try: mission start")])
    return Reply({"mission": present.title}, [Text(f"Mission {present.number}: {present.title}")])


@command("mission start", "[TITLE]", takes="text", examples=["mission start Clear the goblin cave"])
def start(desk: KeepDesk, args: Args) -> None:
    """Take on a mission. With no title, keeper rolls one, with a patron, a place and a reward."""
    camp.start_mission(desk, " ".join(unquoted(args.text).split()))


@command("mission success", aliases=["mission succeed", "mission succeeded", "mission done"])
def success(play: Keep, args: Args) -> None:
    """End the mission well, and gain Luck."""
    camp.end_mission(play, success=True)


@command("mission fail", aliases=["mission failure", "mission failed"])
def fail(play: Keep, args: Args) -> None:
    """End the mission badly."""
    camp.end_mission(play, success=False)


@command("visit")
def visit(desk: KeepDesk, args: Args) -> None:
    """Go back to the Keep, where everyone heals and you gain bandages."""
    camp.visit(desk)
    desk.journal.place = None


@command("loot", "[TEXT]", takes="text", examples=["loot A silver comb, three teeth missing"])
def loot(desk: KeepDesk, args: Args) -> None:
    """Write down what you found. Alone, it takes this room's treasure, or rolls some."""
    if found := unquoted(args.text):
        return ledger.say(desk, "loot", f"Loot: {found}", item=found)
    desk.state.at_peace("loot")
    if not desk.state.delve:
        table = f"Treasure {encounters.party_depth(desk)}"
        return encounters.take_treasure(desk, encounters.library(desk).text(table))
    site, room = sites.here(desk)
    if room.foes:
        raise KeeperError("The room is not yours yet. Type fight, or end parley if you talk.")
    if not room.treasure:
        raise KeeperError("Nothing here is worth taking. To log a find anyway: loot TEXT")
    encounters.take_treasure(desk, room.treasure)
    room.treasure = ""
    return sites.keep_room(desk, site, room)


@command("gold", "[+N|-N] [REASON]", examples=["gold +30 the reward", "gold"])
def gold(desk: KeepDesk, args: Args) -> Reply:
    """Add to the purse or spend from it. Alone, it shows the purse and the latest loot."""
    if not args.words:
        latest = desk.logbook.events("kind = 'loot'", last=20)
        found = [Text(event.data["item"], 2, 2) for event in latest]
        return Reply({"gold": desk.state.gold}, [Text(f"Gold {desk.state.gold:,}"), *found])
    amount, *reason = args.words
    if amount[:1] not in ("+", "-", "−", "–"):
        raise KeeperError("Put + or - before the amount. To set the purse: edit party gold=N")
    amount = re.sub(r",(?=[0-9]{3}(,|$))", "", amount)
    ledger.change_gold(desk, whole(amount, "The amount", -(10**9), 10**9), " ".join(reason))
    return Reply({"gold": desk.state.gold})
