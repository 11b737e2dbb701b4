"""The hex dungeon's commands."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine.commands import Command, Reply, command
from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point, plus
from keeper.engine.names import take
from keeper.engine.params import All, Flag, Known, Param, Words
from keeper.engine.runs import under_way
from keeper.engine.view import Block, Styled, Text, aside
from keeper.gamekit import one_screen
from keeper.games.hexdungeon import drawing, parsing, view
from keeper.games.hexdungeon.bot import COMPASS
from keeper.games.hexdungeon.rules import facts, fighting, items, laying, turns, walking
from keeper.games.hexdungeon.rules.board import Ground
from keeper.games.hexdungeon.rules.fighting import ARMS, Arm
from keeper.games.hexdungeon.rules.state import Delve, Ending, Table

_MAP_ROWS = one_screen.ROWS - 4
"""The rulers, the legend and a last line take the others."""

Ends = Annotated[Ending | None, Flag("hold", "wait")]
_UNLISTED = Param()
_UNLISTED.is_listed = False


def _acting(play: Table, ending: Ending | None) -> Delve:
    run = under_way(play.state.run)
    if run.hand:
        raise KeeperError(
            "Lay the drawn tiles first: type a direction, or lay to leave it to keeper."
        )
    run.turn.ending = ending or ""
    return run


def _foes(play: Table) -> list[str]:
    return [foe.tag for foe in play.state.run.monsters] if play.state.run else []


def _places(play: Table) -> list[str]:
    return [*Ground(play.state.run).landmarks(), "loot"] if play.state.run else []


def _usable(play: Table) -> list[str]:
    held = play.state.run.hero.items if play.state.run else []
    return [*dict.fromkeys(held), *_foes(play), *_places(play)] if held else []


def _gaps(play: Table) -> list[str]:
    if not (run := play.state.run) or not (hand := run.hand):
        return []
    return list(laying.choices(Ground(run), hand))


def _stepper(way: str) -> Command:
    def step(play: Table, more: Annotated[str, _UNLISTED] = "", ending: Ends = None) -> None:
        if more:
            raise KeeperError(f"{way} takes one step. For a longer walk, type go or explore.")
        if under_way(play.state.run).hand and not ending:
            lay.handler(play, [way])
            return
        run = _acting(play, ending)
        turns.step(play, run, plus(run.hero.at, HEXES.steps[way]))
        walking.carry_on(play, run)

    step.__doc__ = f"""Step one tile {COMPASS[way]}.

    The turn then ends, unless there is something to attack. Add wait to end it anyway, or hold to
    keep it open for an item.
    """
    return command(way, aliases=[COMPASS[way]])(step)


STEPS = [_stepper(way) for way in COMPASS]


def _set_out(play: Table, run: Delve, goal: Point | None) -> None:
    """With no goal, to explore."""
    turns.check_can_walk(run, play.rules)
    run.hero.heading = goal or "explore"
    if walking.next_step(Ground(run)) is None:
        raise KeeperError("The way there is blocked. Attack what is in it, or wait.")
    # The first step is taken here, so that `wait` ends the turn after it and not before.
    walking.take_step(play, run)
    walking.carry_on(play, run)


@command("go", aliases=["g"], examples=["go loot"])
def go(
    play: Table,
    place: Annotated[str, Param("choice", _places, what="a place")],
    ending: Ends = None,
) -> None:
    """Walk to a place, turn after turn, until you are there or something turns up.

    A place is a column and row, as in go 4,-2, or loot, end, start or a teleport tile such as t1.
    """
    run = _acting(play, ending)
    goal = parsing.destination(Ground(run), place)
    if goal == run.hero.at:
        raise KeeperError(f"{run.hero.name} is there already.")
    _set_out(play, run, goal)


@command("explore", aliases=["x"])
def explore(play: Table) -> None:
    """Walk to the nearest loot or unexplored edge, and on again, until something turns up."""
    run = _acting(play, None)
    if not walking.sights(Ground(run)):
        raise KeeperError("There is nothing left to explore. Leave with: go end")
    _set_out(play, run, None)


def _engage(play: Table, monster: str, ending: Ending | None, arms: tuple[Arm, ...]) -> None:
    run = _acting(play, ending)
    if monster:
        foe = parsing.monster(run, monster)
    elif foes := parsing.by_distance(run):
        ready = [foe for arm, foe in fighting.attacks(Ground(run), play.rules) if arm in arms]
        foe = next((each for each in foes if each in ready), foes[0])
    else:
        raise KeeperError("There is no monster on the map.")
    walking.engage(play, run, arms, foe)
    walking.carry_on(play, run)


@command("attack", aliases=["a"])
def attack(
    play: Table, monster: Annotated[str, Param("foe", _foes)] = "", ending: Ends = None
) -> None:
    """Attack a monster, or the nearest: by sword if a step brings it in reach, else by bow.

    If neither can reach this turn, you walk toward it. Name it by its number, as in attack 3.
    An attack ends the turn, unless you add hold to use an item afterward.
    """
    _engage(play, monster, ending, ARMS)


@command("shoot", aliases=["f"])
def shoot(
    play: Table, monster: Annotated[str, Param("foe", _foes)] = "", ending: Ends = None
) -> None:
    """Fire the bow at a monster, or the nearest. You step first only if the shot needs it."""
    _engage(play, monster, ending, ("bow",))


@command("use")
def use(
    play: Table,
    words: Annotated[Sequence[str], Words("item", _usable, usage="ITEM [WHAT] [PLACE]")] = (),
    ending: Ends = None,
) -> None:
    """Use one item, at any point in your turn.

    A fireball takes a monster, or else the nearest in sight: use fire 3

    A teleport takes start, end or a tile such as t1. It sends you, unless you first name a monster,
    hero or loot next to you, or give its direction: use tele 3 start
    """
    run = _acting(play, ending)
    if not run.hero.items:
        raise KeeperError(f"{run.hero.name} has no items.")
    name, rest = take(words, {name: name for name in run.hero.items}, "item")
    effect = play.rules.loot[name].effect
    if effect == "fireball":
        _fireball(play, run, name, " ".join(rest))
    elif effect == "teleport":
        _teleport(play, run, name, [word for word in rest if word.lower() != "to"])
    elif rest:
        raise KeeperError(f"{name} works only on its owner. Leave out {quoted(' '.join(rest))}.")
    else:
        items.drink(play, run, name)
    walking.carry_on(play, run)


def _fireball(play: Table, run: Delve, name: str, text: str) -> None:
    seen = turns.fireball_targets(Ground(run), play.rules)
    if not text and not seen:
        raise KeeperError("No monster that fire can harm is in line of sight.")
    foe = (
        parsing.monster(run, text)
        if text
        else next(f for f in parsing.by_distance(run) if f in seen)
    )
    items.fireball(play, run, name, foe)


def _teleport(play: Table, run: Delve, name: str, words: list[str]) -> None:
    if not words:
        raise KeeperError("Say where to, as in: use teleport start")
    ground, named = Ground(run), [word for word in words[:-1] if word.lower() != "loot"]
    goal = ground.landmarks()[parsing.landmark(ground, words[-1])]
    what = parsing.passenger(run, " ".join(named), loot=len(named) < len(words) - 1)
    items.teleport(play, run, name, what, goal)


@command("wait", aliases=["z"])
def wait(play: Table) -> None:
    """End your turn."""
    run = _acting(play, "wait")
    play.record(facts.Wait(), f"{run.hero.name} waits.", who=run.hero.name)
    walking.carry_on(play, run)


@command("lay")
def lay(
    play: Table,
    gaps: Annotated[Sequence[str], Words("choice", _gaps, usage="GAP", several=True)] = (),
) -> None:
    """Lay the drawn tiles in the order shown, after start manual. Alone, it leaves them to keeper.

    A gap is a direction or a column and row. A direction alone also lays the next tile.
    At a dead end, you choose the wall that has the secret door in the same way.
    """
    run = under_way(play.state.run)
    if (hand := run.hand) is None:
        raise KeeperError("There are no tiles to lay. To lay your own, begin with: start manual")
    if len(gaps) > len(hand.tiles):
        raise KeeperError(f"That is more gaps than tiles. Give up to {len(hand.tiles)}.")
    for word in gaps:
        if (at := parsing.spot(hand.around, word)) is None:
            raise KeeperError(f"{quoted(word)} is not a gap. Give a direction, as in: lay ne")
        laying.lay(play, run, hand, at)
    while hand.tiles and not gaps:
        laying.lay(play, run, hand, laying.best_place(Ground(run), hand))
    turns.settle(play, run)
    walking.carry_on(play, run)


def _cards(play: Table) -> dict[str, str]:
    rules = play.rules
    return (
        {name: view.loot(each) for name, each in rules.loot.items()}
        | {name: view.boss(each) for name, each in rules.bosses.items()}
        | {name: view.trait(each) for name, each in rules.traits.items()}
    )


@command("map", role="read")
def map_(play: Table, *, whole: All = False) -> Reply:
    """Show a screenful of the map around the hero, or with all, the whole of it."""
    if (run := play.state.run) is None:
        raise KeeperError("There is no map yet. Begin a run with: start")
    near = drawing.nearby(run, _MAP_ROWS)
    more = [aside("For the rest: map all")] if near.cropped else []
    shown: Sequence[Block] = drawing.whole(run) if whole else [near.picture, near.legend, *more]
    return Reply({"tiles": view.position(run, play.rules)["tiles"]}, shown)


@command("card", role="read")
def card(play: Table, name: Annotated[str, Known(_cards, "card")] = "") -> Reply:
    """Explain a loot card, a boss or a trait, or all of them."""
    cards = _cards(play)
    names = [name] if name else list(cards)
    lines = [Text([Styled(f"{name}: ", "strong"), f"{cards[name]}."], hang=2) for name in names]
    return Reply({"rows": [{"name": name, "text": cards[name]} for name in names]}, lines)
