"""Commands for who is in the party."""

from keeper.engine.args import Args, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, match
from keeper.engine.phrases import capitalized, listed
from keeper.engine.view import Table, aside
from keeper.engine.words import Word
from keeper.games.keep import view
from keeper.games.keep.commands import parsing, sheets
from keeper.games.keep.commands.parsing import KeepContext, characters
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.party.roster import DEPARTED
from keeper.games.keep.rules.state import Character, Keep
from keeper.games.keep.rules.world import town


@command(
    "add",
    "NAME [RACE] CLASS [str+1 ...] [shield] [level= armor= weapon= hp= ...]",
    role="setup",
    options=sheets.OPTIONS,
    complete=lambda play: [*sheets.words_for_tab(play), "random"],
    examples=[
        "add Osric fighter str+1 shield",
        "add Brother Tuck cleric armor=medium hp=1/2",
        "add Pip halfling thief dex+1 weapon=sling,dagger",
        "add Sable ranger like=fighter level=3 attack=2 weapon=javelin:ranged",
        "add random",
    ],
)
def add(play: Keep, args: Args) -> Reply:
    """Add a character, and show how each total is made up.

    The classes are fighter, myrmidon, cleric, thief and wizard; any other needs like=CLASS. List
    only exceptional attributes. Armor is rolled unless you give it, and the first weapon is in
    hand.

    To enter a sheet as it stands: hp=1/3 is hurt; attack=, damage= and dr= replace the figure for
    the class or armor; defense= adds. add random [CLASS] rolls someone up.
    """
    return _introduced(play, recruit(play, args))


@command(
    "hire",
    "[NAME] [CLASS] [...]",
    options=sheets.OPTIONS,
    complete=sheets.words_for_tab,
    examples=["hire Dob", "hire Old Meg thief weapon=sling"],
)
def hire(play: Keep, args: Args) -> Reply:
    """Take on a hireling, who brings no Luck, draws a wage at each visit, and may run.

    It takes all that add takes. With no name, keeper rolls someone up, and in a world they
    ask a fee.
    """
    words, hirelings = args.words, play.rules.hirelings
    if play.state.world and play.rules.extras and not args.tokens:
        town.at_home(play, "hire a stranger")
        if not roster.has_room_for_a_hireling(play):
            raise KeeperError("Nobody else will come. To add someone anyway: hire NAME")
        town.pay(play, town.hire_price(play), "a hireling's fee")
        roster.join(play, who := roster.hireling(play, hirelings.like))
        return _introduced(play, who)
    if words[1:] and args.tokens[0].means("a", "an"):
        args.tokens[:2] = [
            args.tokens[1] if sheets.is_class(play.rules, words[1]) else Word(capitalized(words[1]))
        ]
        words = args.words
    classes = [word for word in words if sheets.is_class(play.rules, word)]
    if words == classes:
        args.tokens.insert(0, Word("random"))
    if not classes and not args.get("class") and not args.get("like"):
        args.tokens.append(Word(hirelings.like))
    who = recruit(play, args, hireling=True)
    play.warn(f"The wage is {hirelings.wage} gold at each visit. To end it: dismiss {who.name}")
    return _introduced(play, who)


@command("dismiss", "WHO", complete=characters)
def dismiss(play: Keep, args: Args) -> None:
    """Let a hireling go."""
    if not (who := parsing.just_one(play, args)).hireling:
        raise KeeperError(f"{who.name} is no hireling. Use retire, or bench for a while.")
    _not_the_last(play, who)
    roster.leave(play, who, "dismissed")


def _introduced(play: Keep, who: Character) -> Reply:
    if play.telling:
        joined = next(fact for fact in play.facts if fact.kind == "join")
        joined.view = [*(joined.view or ()), *view.short_sheet(play.rules, who)]
    return Reply(view.character_data(play.rules, who))


def recruit(play: Keep, args: Args, hireling: bool = False) -> Character:
    args = sheets.with_kit_read(play.rules, sheets.as_options(args))
    if args.tokens and args.tokens[0].means("random"):
        like = " ".join(args.words[1:])
        who = roster.rolled_up(play, like and one_of(like, "The class", play.rules.classes))
    else:
        who = sheets.blank_sheet(play.rules, args)
    sheets.fill_in(play, who, args)
    hp = None
    if text := args.get("hp"):
        hp, most = sheets.hit_points(text)
        if not (most or hp):
            raise KeeperError("hp= must be at least 1. For someone who is down, write hp=0/3.")
        who.max_hp, who.own_hp = most or hp, True
    who.hireling = hireling
    roster.join(play, who, hp)
    fights.settle(play)
    return who


@command("party", role="read")
def party_(play: Keep, args: Args) -> Reply:
    """List the party, with its Luck, bandages and gold."""
    rows = [view.character_data(play.rules, who) for who in play.state.party]
    blocks = [*view.party_table(play.state, play.rules), Table((), [view.supplies(play.state)])]
    if gone := play.documents.all(DEPARTED):
        fates = (f"{each.sheet.name} ({each.fate})" for each in gone)
        blocks.append(aside(f"No longer with us: {listed(fates)}."))
    return Reply({"rows": rows, "party": rows}, blocks)


@command("sheet", "WHO", role="read", complete=characters, examples=["sheet wren"])
def sheet_(context: KeepContext, args: Args) -> Reply:
    """Show a character in full, even one who is dead or retired."""
    gone = {each.sheet.name: each for each in context.documents.all(DEPARTED)}
    present, typed = context.state.by_name, args.need("a name", "sheet Aldric")
    name = match(typed, gone | present, "character")
    who = present.get(name) or gone[name].sheet
    rules = context.rules
    if who.like not in rules.classes or who.armor not in rules.armor:
        raise KeeperError(f"The rules no longer have {name}'s class or armor. Try: search {name}")
    fate = [] if name in present else [aside(view.fate_of(gone[name]))]
    return Reply(view.character_data(rules, who), [*view.sheet_view(rules, who), *fate])


@command("level", "WHO|all", complete=characters, examples=["level aldric", "level all"])
def level(play: Keep, args: Args) -> None:
    """Go up a level. Figures that you entered by hand are kept."""
    for who in parsing.several(play, args):
        roster.level_up(play, who)


@command("order", "WHO ...", role="setup", complete=characters, examples=["order wren aldric"])
def order(play: Keep, args: Args) -> None:
    """Set the order in which the party rolls. Anyone not named follows."""
    first = parsing.several(play, args)
    play.state.party = first + [who for who in play.state.party if who not in first]
    ledger.say(play, facts.Ordered(), f"The order is now {', '.join(play.state.by_name)}.")


@command("bench", "WHO", complete=characters, examples=["bench wren"])
def bench(play: Keep, args: Args) -> None:
    """Leave someone out of fights for a while."""
    for who in parsing.several(play, args):
        if who.benched:
            raise KeeperError(f"{who.name} is benched already.")
        _not_the_last(play, who)
        who.benched = True
        ledger.say(play, facts.Benched(), f"{who.name} sits out.", who=who.name)


@command("rejoin", "WHO", complete=characters)
def rejoin(play: Keep, args: Args) -> None:
    """Bring someone back from the bench."""
    named = parsing.several(play, args)
    if not (benched := [who for who in named if who.benched]):
        raise KeeperError(f"{named[0].name} is not benched.")
    for who in benched:
        who.benched = False
        ledger.say(play, facts.Rejoined(), f"{who.name} rejoins the party.", who=who.name)
    fights.settle(play)


@command("retire", "WHO", complete=characters, examples=["retire brenna"], drastic=True)
def retire(play: Keep, args: Args) -> None:
    """Let a character leave for good. They stay in the history."""
    _not_the_last(play, who := parsing.just_one(play, args))
    roster.leave(play, who, "retired")


@command(
    "bury",
    "WHO [EPITAPH]",
    complete=characters,
    examples=["bury aldric He held the door."],
    drastic=True,
)
def bury(play: Keep, args: Args) -> None:
    """Declare a character dead. They stay in the history."""
    who, rest = parsing.someone(play, args.words)
    names = [word for word in rest if word != "and"]
    if names and all(len(word) > 2 and candidates(word, play.state.by_name) for word in names):
        raise KeeperError(f"Bury one at a time, as in: bury {who.name}")
    roster.leave(play, who, "dead", " ".join(rest))
    fights.settle(play)


def _not_the_last(play: Keep, who: Character) -> None:
    if play.state.fight and play.state.standing == [who]:
        raise KeeperError(f"{who.name} is the last one standing. Type flee or end instead.")
