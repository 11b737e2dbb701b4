"""The crawler's commands."""

from keeper.engine.args import Args, one_of, whole
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, match
from keeper.engine.runs import under_way
from keeper.engine.words import Word
from keeper.games.crawler.commands.parsing import Hand, aim_in, kinds_in
from keeper.games.crawler.rules import flips, gaze, items, legality, placing, rooms, throwing
from keeper.games.crawler.rules.schema import CALM_SPELLS, SPELLS, DeckName, Spell
from keeper.games.crawler.rules.state import Crawl, Crawler, Item, Roll

_SPELLS: dict[str, Spell] = {spell: spell for spell in (*SPELLS, *CALM_SPELLS)}
_DECKS: dict[str, DeckName] = {"monster": "monster", "treasure": "treasure"}


def _free(play: Crawler) -> Crawl:
    run = under_way(play.state.run)
    if run.roll:
        raise KeeperError("Place these dice first: type a number from the list, place or pass.")
    if run.peek:
        raise KeeperError("Put the cards back first: type a number from the list, or stack.")
    return run


def _rolled(play: Crawler) -> tuple[Crawl, Roll]:
    run = under_way(play.state.run)
    if run.roll is None:
        raise KeeperError("No dice are rolled. Attack or cast first.")
    return run, run.roll


def _weapons(play: Crawler) -> list[str]:
    return list(items.weapons(play.state.run, play.rules)) if play.state.run else []


def _items(play: Crawler) -> list[str]:
    return [item.name for item in play.state.run.items] if play.state.run else []


@command("attack", "[WEAPON] [use=MMR]", options={"use": ()}, complete=_weapons, aliases=["a"])
def attack(play: Crawler, args: Args) -> None:
    """Roll a weapon's dice. With no weapon named, it is the first that you have the dice for.

    Dice are exchanged for you when you run short. use= chooses which dice leave the Pool.
    """
    run = _free(play)
    carried = items.weapons(run, play.rules)
    usable = (n for n, w in carried.items() if throwing.weapon_dice(run, play.rules, n, w))
    name = match(args.text, carried, "weapon") if args.text else next(usable, "fist")
    throwing.attack(play, run, name, kinds_in(args, "use"))


@command("cast", "SPELL [N] [use=SM]", options={"use": ()}, complete=tuple(_SPELLS), aliases=["c"])
def cast(play: Crawler, args: Args) -> None:
    """Roll a spell's dice. N is how many, for Invisibility."""
    run, numbers = _free(play), args.trailing_numbers()
    spell = _SPELLS[one_of(args.need("a spell", "cast dart"), "The spell", _SPELLS)]
    throwing.cast(play, run, spell, _count(play, spell, numbers, args), kinds_in(args, "use"), None)


def _count(play: Crawler, spell: Spell, numbers: list[str], args: Args) -> int:
    usual = play.rules.spells.dice[spell]
    if spell == "invisibility":
        return whole(
            "".join(numbers[:1]) or str(len(kinds_in(args, "use")) or usual),
            "The number of dice",
            1,
            10,
        )
    if numbers:
        raise KeeperError(f"That spell always rolls {usual}. Your own dice go in dice=.")
    return usual


@command("read", "SPELL [boost] [use=SM]", options={"use": ()}, complete=(*_SPELLS, "boost"))
def read(play: Crawler, args: Args) -> None:
    """Use up a scroll, whose Wilds cast its spell. With boost, they join your own Spell dice."""
    run, boost, numbers = _free(play), args.flag("boost"), args.trailing_numbers()
    scrolls = {item.name: (item, e.scroll) for item, e in items.held(run, play.rules) if e.scroll}
    item, spell = scrolls[match(args.need("a scroll", "read dart"), scrolls, "scroll")]
    count = _count(play, spell, numbers, args) if boost else 0
    throwing.cast(play, run, spell, count, kinds_in(args, "use"), item)


@command(
    "place",
    "DICE:TARGET ... [focus DICE] [lose= gain= split=]",
    options={"lose": (), "gain": (), "split": ()},
    aliases=["p"],
)
def place(play: Crawler, args: Args) -> None:
    """Put the rolled dice to work. Typing a number from the list does the same with less thought.

    place 5:1a 2+2:1d focus 6 puts the 5 on monster 1's Attack and two 2s on its Defense, and
    Focuses the 6. Write 5w for a Wild and 5f for a Focused die, if the face alone could be either.

    A Dart takes a monster, as in 2+4:1. Fireball and Invisibility choose for you unless you list
    targets, as in 6:1a,2d. Stun, Heal and Recuperate take only dice.

    lose=MMR picks the dice that Damage takes, and gain= those that healing brings back. split=5,2
    shares out the pips of Throwing Knives, the R die first.
    """
    run, roll = _rolled(play)
    if run.room.traps or roll.spell == "prescience":
        raise KeeperError("There is nothing to place. Type reroll, or pass to go on.")
    if text := args.get("split"):
        placing.split(roll, [whole(face, "Each of split=", 1, 99) for face in text.split(",")])
    words = args.text.lower().replace(" + ", "+").replace(": ", ":").split()
    at = words.index("focus") if "focus" in words else len(words)
    if not words:
        raise KeeperError("Say where the dice go, as in: place 5:1a 2+2:1d. Or type pass.")
    hand = Hand([*roll.dice, *placing.joinable(run, roll)])
    aims = [legality.filled_in(run, play.rules, roll, aim_in(run, hand, w)) for w in words[:at]]
    hand.left = [die for die in hand.left if not die.focused]
    kept = [hand.take(die) for word in words[at + 1 :] for die in word.split(",") if die]
    placement = placing.Placement(aims, kept, kinds_in(args, "lose"), kinds_in(args, "gain"))
    placing.place(play, run, roll, placement)


@command("focus", "DICE ... [lose=MMR]", options={"lose": ()})
def focus(play: Crawler, args: Args) -> None:
    """Cover nothing, and keep these dice for a later roll in this room. It counts as a failure."""
    args.need("the dice", "focus 4 6")
    place.run(play, Args([Word("focus"), *args.tokens]))


@command("pass", "[lose=MMR]", options={"lose": ()})
def pass_(play: Crawler, args: Args) -> None:
    """Cover nothing and Focus nothing. Against a trap, or for Prescience, let the roll stand."""
    run, roll = _rolled(play)
    if run.room.traps:
        throwing.spring(play, run, roll, kinds_in(args, "lose"))
    elif roll.spell == "prescience":
        throwing.foresee(play, run, roll)
    else:
        placing.place(play, run, roll, placing.Placement(lose=kinds_in(args, "lose")))


@command("reroll", "DICE ...")
def reroll(play: Crawler, args: Args) -> None:
    """Reroll with the Rabbit's Foot. That flips it, but for a Magic-user's one free die a roll."""
    run, roll = _rolled(play)
    hand = Hand([*roll.dice, *roll.spare])
    named = args.need("the dice", "reroll 1 2").replace(",", " ").split()
    throwing.reroll(play, run, roll, [hand.take(die) for die in named])


@command("use", "ITEM [monster|treasure] [gain=MMR]", options={"gain": ()}, complete=_items)
def use(play: Crawler, args: Args) -> None:
    """Drink a potion, flip an item, or look into the Scry Bowl."""
    run, deck = under_way(play.state.run), _DECKS.get(args.flag(*_DECKS) or "")
    fresh = {item.name: item for item in run.items if not item.flipped}
    held: dict[str, Item] = {item.name: item for item in run.items} | fresh
    typed = args.need("an item", "use potion")
    name = match(typed, fresh if candidates(typed, fresh) else held, "item")
    flips.use(play, run, held[name], deck, kinds_in(args, "gain"))


@command("stack", "[N ...] [discard=N]", options={"discard": ()})
def stack(play: Crawler, args: Args) -> None:
    """Put back the cards that you have seen, in this order, and perhaps discard one."""
    run = under_way(play.state.run)
    if (peek := run.peek) is None:
        raise KeeperError("You are not looking at any cards.")
    order = [whole(n, "A card", 1, peek.cards) - 1 for n in args.text.replace(",", " ").split()]
    discard = args.number("discard", 1, peek.cards)
    throwing.stack(play, run, peek, order, discard and discard - 1)


@command("loot")
def loot(play: Crawler, args: Args) -> None:
    """Take back your dice and draw the room's Treasure, without moving on yet."""
    run = _free(play)
    if run.room.looted or not run.room.defeated:
        raise KeeperError("Treasure is drawn once, when the room is defeated (P10).")
    rooms.loot(play, run)


@command("dig", "[lose=MMR]", options={"lose": ()})
def dig(play: Crawler, args: Args) -> None:
    """Under the advanced rules, when Medusa waits: take 2 Damage to find the Great Shield.

    It works in any looted room, until you hold that or the Mirror.
    """
    gaze.dig(play, _free(play), kinds_in(args, "lose"))


@command("advance", aliases=["next"])
def advance(play: Crawler, args: Args) -> None:
    """Loot the room if you have not, and go on to the next."""
    rooms.advance(play, _free(play))


@command("retreat", "[lose=MMR]", options={"lose": ()})
def retreat(play: Crawler, args: Args) -> None:
    """Step back a room, for 1 Damage a monster. Dice on the living are lost, and they heal."""
    rooms.retreat(play, _free(play), kinds_in(args, "lose"))
