"""Commands for who is in the party."""

from typing import Annotated

from keeper.engine.args import one_of
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, match
from keeper.engine.params import Param
from keeper.engine.view import Table, aside
from keeper.games.keep.commands import sheets
from keeper.games.keep.commands.sheets import Recruit
from keeper.games.keep.model.state import Character, KeepPlay
from keeper.games.keep.params import KeepContext, Party, Who, characters
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.games.keep.views.party import (
    character_data,
    fate_of,
    party_table,
    sheet_view,
    short_sheet,
)
from keeper.games.keep.views.position import supplies


@command(
    "add",
    role="setup",
    examples=[
        "add Osric fighter str+1 shield",
        "add Brother Tuck cleric armor=medium hp=1/2",
        "add Pip halfling thief dex+1 weapon=sling,dagger",
        "add Sable ranger like=fighter level=3 attack=2 weapon=javelin:ranged",
        "add random",
    ],
)
def add(play: KeepPlay, new: Annotated[Recruit, sheets.RECRUIT]) -> Reply:
    """Add a character, and show how each total is made up.

    The classes are fighter, myrmidon, cleric, thief and wizard; any other needs like=CLASS. List
    only exceptional attributes. Armor is rolled unless you give it, and the first weapon is in
    hand.

    To enter a sheet as it stands: hp=1/3 is hurt; attack=, damage= and dr= replace the figure for
    the class or armor; defense= adds. add random [CLASS] rolls someone up.
    """
    return introduced(play, recruit(play, new))


def introduced(play: KeepPlay, who: Character) -> Reply:
    if play.telling:
        joined = next(fact for fact in reversed(play.facts) if fact.kind == "join")
        joined.view = [*(joined.view or ()), *short_sheet(play.rules, who)]
    return Reply(character_data(play.rules, who))


def recruit(play: KeepPlay, new: Recruit, hireling: bool = False) -> Character:
    who, hp = drawn_up(play, new)
    who.hireling = hireling
    roster.join(play, who, hp)
    fights.settle(play)
    return who


def drawn_up(play: KeepPlay, new: Recruit) -> tuple[Character, int | None]:
    """Make a new character's sheet, and give their present hit points if those were said."""
    if new.name and new.name[0].means("random"):
        like = " ".join(word.text for word in new.name[1:])
        who = roster.roll_character(play, like and one_of(like, "The class", play.rules.classes))
    else:
        who = sheets.blank_sheet(play.rules, new.name, new.sheet)
    sheets.fill_in(play, who, new.sheet)
    hp = None
    if new.sheet.hp:
        hp, most = new.sheet.hp.hit_points()
        if not (most or hp):
            raise KeeperError("hp= must be at least 1. For someone who is down, write hp=0/3.")
        who.max_hp, who.own_hp = most or hp, True
    return who, hp


@command("party", role="read")
def party_(play: KeepPlay) -> Reply:
    """List the party, with its Luck, bandages and gold."""
    rows = [character_data(play.rules, who) for who in play.state.party]
    blocks = [*party_table(play.state, play.rules), Table((), [supplies(play.state)])]
    if gone := play.documents.all(DEPARTED):
        fates = (f"{each.sheet.name} ({each.fate})" for each in gone)
        blocks.append(aside(f"No longer with us: {listed(fates)}."))
    return Reply({"rows": rows, "party": rows}, blocks)


@command("sheet", role="read", examples=["sheet wren"])
def sheet_(
    context: KeepContext,
    typed: Annotated[str, Param("character", characters, usage="WHO", what="a name")],
) -> Reply:
    """Show a character in full, even one who is dead or retired."""
    gone = {each.sheet.name: each for each in context.documents.all(DEPARTED)}
    present = context.state.by_name
    name = match(typed, gone | present, "character")
    who = present.get(name) or gone[name].sheet
    rules = context.rules
    if who.like not in rules.classes or who.armor not in rules.armor:
        raise KeeperError(f"The rules no longer have {name}'s class or armor. Try: search {name}")
    fate = [] if name in present else [aside(fate_of(gone[name]))]
    return Reply(character_data(rules, who), [*sheet_view(rules, who), *fate])


@command("level", examples=["level aldric", "level all"])
def level(play: KeepPlay, named: Party) -> None:
    """Go up a level. Figures that you entered by hand are kept."""
    for who in named:
        roster.level_up(play, who)


@command("order", role="setup", examples=["order wren aldric"])
def order(play: KeepPlay, named: Party) -> None:
    """Set the order in which the party rolls. Anyone not named follows."""
    play.state.party = named + [who for who in play.state.party if who not in named]
    ledger.say(play, facts.Ordered(), f"The order is now {', '.join(play.state.by_name)}.")


@command("bench", examples=["bench wren"])
def bench(play: KeepPlay, named: Party) -> None:
    """Leave someone out of fights for a while."""
    for who in named:
        if who.benched:
            raise KeeperError(f"{who.name} is benched already.")
        not_the_last(play, who)
        who.benched = True
        ledger.say(play, facts.Benched(), f"{who.name} sits out.", who=who.name)


@command("rejoin")
def rejoin(play: KeepPlay, named: Party) -> None:
    """Bring someone back from the bench."""
    if not (benched := [who for who in named if who.benched]):
        raise KeeperError(f"{named[0].name} is not benched.")
    for who in benched:
        who.benched = False
        ledger.say(play, facts.Rejoined(), f"{who.name} rejoins the party.", who=who.name)
    fights.settle(play)


@command("retire", examples=["retire brenna"], drastic=True)
def retire(play: KeepPlay, who: Who) -> None:
    """Let a character leave for good. They stay in the history."""
    not_the_last(play, who)
    roster.leave(play, who, "retired")


@command("bury", examples=["bury aldric He held the door."], drastic=True)
def bury(play: KeepPlay, who: Who, epitaph: Annotated[str, Param()] = "") -> None:
    """Declare a character dead. They stay in the history."""
    names = [word for word in epitaph.split() if word != "and"]
    if names and all(len(word) > 2 and candidates(word, play.state.by_name) for word in names):
        raise KeeperError(f"Bury one at a time, as in: bury {who.name}")
    roster.leave(play, who, "dead", epitaph)
    fights.settle(play)


def not_the_last(play: KeepPlay, who: Character) -> None:
    if play.state.fight and play.state.standing == [who]:
        raise KeeperError(f"{who.name} is the last one standing. Type flee or end instead.")
