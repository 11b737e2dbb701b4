"""The crawler's commands."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine.args import whole
from keeper.engine.commands import command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, match
from keeper.engine.params import Choice, Flag, LastNumber, Number, OneWord, Param, Words
from keeper.engine.runs import under_way
from keeper.games.crawler.commands.parsing import Hand, Letters, aim_in
from keeper.games.crawler.rules import flips, items, legality, placing, rooms, throwing
from keeper.games.crawler.rules.schema import CALM_SPELLS, SPELLS, DeckName, Kind, Spell
from keeper.games.crawler.rules.state import Crawl, Crawler, Item, Roll

_SPELLS: dict[str, Spell] = {spell: spell for spell in (*SPELLS, *CALM_SPELLS)}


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


def _seen(play: Crawler) -> int:
    """Count the cards that the player is looking at."""
    if (peek := under_way(play.state.run).peek) is None:
        raise KeeperError("You are not looking at any cards.")
    return peek.cards


DiceCount = Annotated[int | None, LastNumber(1, 10, what="the number of dice")]


@command("attack", aliases=["a"])
def attack(
    play: Crawler, weapon: Annotated[str, Param("item", _weapons)] = "", *, use: Letters = ()
) -> None:
    """Roll a weapon's dice. With no weapon named, it is the first that you have the dice for.

    Dice are exchanged for you when you run short. use= chooses which dice leave the Pool.
    """
    run = _free(play)
    carried = items.weapons(run, play.rules)
    usable = (n for n, w in carried.items() if throwing.weapon_dice(run, play.rules, n, w))
    name = match(weapon, carried, "weapon") if weapon else next(usable, "fist")
    throwing.attack(play, run, name, list(use))


CastSpell = Annotated[Spell, Choice(tuple(_SPELLS))]


@command("cast", aliases=["c"])
def cast(play: Crawler, spell: CastSpell, count: DiceCount = None, *, use: Letters = ()) -> None:
    """Roll a spell's dice. N is how many, for Invisibility."""
    throwing.cast(play, _free(play), spell, _count(play, spell, count, use), list(use), None)


def _count(play: Crawler, spell: Spell, count: int | None, use: Sequence[Kind]) -> int:
    usual = play.rules.spells.dice[spell]
    if spell == "invisibility":
        return whole(str(count or len(use) or usual), "The number of dice", 1, 10)
    if count:
        raise KeeperError(f"That spell always rolls {usual}. Your own dice go in dice=.")
    return usual


Scroll = Annotated[str, Param("choice", tuple(_SPELLS), usage="SPELL", what="a scroll")]


@command("read")
def read(
    play: Crawler, scroll: Scroll, boost: bool = False, dice: DiceCount = None, *, use: Letters = ()
) -> None:
    """Use up a scroll, whose Wilds cast its spell. With boost, they join your own Spell dice."""
    run = _free(play)
    scrolls = {item.name: (item, e.scroll) for item, e in items.held(run, play.rules) if e.scroll}
    item, spell = scrolls[match(scroll, scrolls, "scroll")]
    count = _count(play, spell, dice, use) if boost else 0
    throwing.cast(play, run, spell, count, list(use), item)


@command("place", aliases=["p"])
def place(
    play: Crawler,
    dice: Annotated[str, Param("dice", usage="DICE:TARGET ... [focus DICE]")] = "",
    *,
    lose: Letters = (),
    gain: Letters = (),
    split: Annotated[Sequence[str], Words("dice")] = (),
) -> None:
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
    if split:
        placing.split(roll, [whole(face, "Each of split=", 1, 99) for face in split])
    words = dice.lower().replace(" + ", "+").replace(": ", ":").split()
    at = words.index("focus") if "focus" in words else len(words)
    if not words:
        raise KeeperError("Say where the dice go, as in: place 5:1a 2+2:1d. Or type pass.")
    hand = Hand([*roll.dice, *placing.joinable(run, roll)])
    aims = [legality.filled_in(run, play.rules, roll, aim_in(run, hand, w)) for w in words[:at]]
    hand.left = [die for die in hand.left if not die.focused]
    kept = [hand.take(die) for word in words[at + 1 :] for die in word.split(",") if die]
    placement = placing.Placement(aims, kept, list(lose), list(gain))
    placing.place(play, run, roll, placement)


@command("focus")
def focus(
    play: Crawler, dice: Annotated[str, Param("dice", several=True)], *, lose: Letters = ()
) -> None:
    """Cover nothing, and keep these dice for a later roll in this room. It counts as a failure."""
    place.handler(play, f"focus {dice}", lose=lose)


@command("pass")
def pass_(play: Crawler, *, lose: Letters = ()) -> None:
    """Cover nothing and Focus nothing. Against a trap, or for Prescience, let the roll stand."""
    run, roll = _rolled(play)
    if run.room.traps:
        throwing.spring(play, run, roll, list(lose))
    elif roll.spell == "prescience":
        throwing.foresee(play, run, roll)
    else:
        placing.place(play, run, roll, placing.Placement(lose=list(lose)))


@command("reroll")
def reroll(play: Crawler, dice: Annotated[list[str], OneWord("dice", several=True)]) -> None:
    """Reroll with the Rabbit's Foot. That flips it, but for a Magic-user's one free die a roll."""
    run, roll = _rolled(play)
    hand = Hand([*roll.dice, *roll.spare])
    throwing.reroll(play, run, roll, [hand.take(die) for die in dice])


@command("use")
def use(
    play: Crawler,
    typed: Annotated[str, Param("item", _items, usage="ITEM", what="an item")],
    deck: Annotated[DeckName | None, Flag("monster", "treasure")] = None,
    *,
    gain: Letters = (),
) -> None:
    """Drink a potion, flip an item, or look into the Scry Bowl."""
    run = under_way(play.state.run)
    fresh = {item.name: item for item in run.items if not item.flipped}
    held: dict[str, Item] = {item.name: item for item in run.items} | fresh
    name = match(typed, fresh if candidates(typed, fresh) else held, "item")
    flips.use(play, run, held[name], deck, list(gain))


@command("stack")
def stack(
    play: Crawler,
    order: Annotated[Sequence[int], Number(1, _seen, what="a card", several=True)] = (),
    *,
    discard: Annotated[int | None, Number(1, _seen)] = None,
) -> None:
    """Put back the cards that you have seen, in this order, and perhaps discard one."""
    run = under_way(play.state.run)
    if (peek := run.peek) is None:
        raise KeeperError("You are not looking at any cards.")
    throwing.stack(play, run, peek, [card - 1 for card in order], discard and discard - 1)


@command("loot")
def loot(play: Crawler) -> None:
    """Take back your dice and draw the room's Treasure, without moving on yet."""
    run = _free(play)
    if run.room.looted or not run.room.defeated:
        raise KeeperError("Treasure is drawn once, when the room is defeated (P10).")
    rooms.loot(play, run)


@command("dig")
def dig(play: Crawler, *, lose: Letters = ()) -> None:
    """Under the advanced rules, when Medusa waits: take 2 Damage to find the Great Shield.

    It works in any looted room, until you hold that or the Mirror.
    """
    items.dig(play, _free(play), list(lose))


@command("advance", aliases=["next"])
def advance(play: Crawler) -> None:
    """Loot the room if you have not, and go on to the next."""
    rooms.advance(play, _free(play))


@command("retreat")
def retreat(play: Crawler, *, lose: Letters = ()) -> None:
    """Step back a room, for 1 Damage a monster. Dice on the living are lost, and they heal."""
    rooms.retreat(play, _free(play), list(lose))
