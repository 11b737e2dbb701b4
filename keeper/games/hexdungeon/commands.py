"""The commands that play a turn."""

from keeper.engine.args import Args
from keeper.engine.commands import Command, command
from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point, plus
from keeper.engine.names import take
from keeper.engine.phrases import quoted
from keeper.engine.runs import under_way
from keeper.games.hexdungeon import parsing
from keeper.games.hexdungeon.rules import facts, fighting, items, laying, turns, walking
from keeper.games.hexdungeon.rules.board import Ground
from keeper.games.hexdungeon.rules.fighting import ARMS, Arm
from keeper.games.hexdungeon.rules.state import Delve, Ending, Table

_COMPASS = {"e": "east", "w": "west", "ne": "northeast", "nw": "northwest"}
_COMPASS |= {"se": "southeast", "sw": "southwest"}
_ENDINGS: dict[str, Ending] = {"hold": "hold", "wait": "wait"}


def _acting(play: Table, args: Args) -> Delve:
    run = under_way(play.state.run)
    if run.hand:
        raise KeeperError(
            "Lay the drawn tiles first: type a direction, or lay to leave it to keeper."
        )
    run.turn.ending = _ENDINGS.get(args.flag(*_ENDINGS) or "", "")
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
    def step(play: Table, args: Args) -> None:
        if under_way(play.state.run).hand and not args.words:
            lay.run(play, lay.parse(way))
            return
        run = _acting(play, args)
        if args.words:
            raise KeeperError(f"{way} takes one step. For a longer walk, type go or explore.")
        turns.step(play, run, plus(run.hero.at, HEXES.steps[way]))
        walking.carry_on(play, run)

    step.__doc__ = f"""Step one tile {_COMPASS[way]}.

    The turn then ends, unless there is something to attack. Add wait to end it anyway, or hold to
    keep it open for an item.
    """
    return command(way, "[hold|wait]", complete=tuple(_ENDINGS), aliases=[_COMPASS[way]])(step)


STEPS = [_stepper(way) for way in _COMPASS]


def _set_out(play: Table, run: Delve, goal: Point | None) -> None:
    """With no goal, to explore."""
    turns.check_can_walk(run, play.rules)
    run.hero.heading = goal or "explore"
    if walking.next_step(Ground(run)) is None:
        raise KeeperError("The way there is blocked. Attack what is in it, or wait.")
    # The first step is taken here, so that `wait` ends the turn after it and not before.
    walking.take_step(play, run)
    walking.carry_on(play, run)


@command("go", "PLACE", complete=_places, aliases=["g"])
def go(play: Table, args: Args) -> None:
    """Walk to a place, turn after turn, until you are there or something turns up.

    A place is a column and row, as in go 4,-2, or loot, end, start or a teleport tile such as t1.
    """
    run = _acting(play, args)
    goal = parsing.destination(Ground(run), args.need("a place", "go loot"))
    if goal == run.hero.at:
        raise KeeperError(f"{run.hero.name} is there already.")
    _set_out(play, run, goal)


@command("explore", aliases=["x"])
def explore(play: Table, args: Args) -> None:
    """Walk to the nearest loot or unexplored edge, and on again, until something turns up."""
    run = _acting(play, args)
    if not walking.sights(Ground(run)):
        raise KeeperError("There is nothing left to explore. Leave with: go end")
    _set_out(play, run, None)


def _engage(play: Table, args: Args, arms: tuple[Arm, ...]) -> None:
    run = _acting(play, args)
    if args.text:
        foe = parsing.monster(run, args.text)
    elif foes := parsing.by_distance(run):
        ready = [foe for arm, foe in fighting.attacks(Ground(run), play.rules) if arm in arms]
        foe = next((each for each in foes if each in ready), foes[0])
    else:
        raise KeeperError("There is no monster on the map.")
    walking.engage(play, run, arms, foe)
    walking.carry_on(play, run)


@command("attack", "[MONSTER] [hold]", complete=_foes, aliases=["a"])
def attack(play: Table, args: Args) -> None:
    """Attack a monster, or the nearest: by sword if a step brings it in reach, else by bow.

    If neither can reach this turn, you walk toward it. Name it by its number, as in attack 3.
    An attack ends the turn, unless you add hold to use an item afterward.
    """
    _engage(play, args, ARMS)


@command("shoot", "[MONSTER] [hold]", complete=_foes, aliases=["f"])
def shoot(play: Table, args: Args) -> None:
    """Fire the bow at a monster, or the nearest. You step first only if the shot needs it."""
    _engage(play, args, ("bow",))


@command("use", "ITEM [WHAT] [PLACE]", complete=_usable)
def use(play: Table, args: Args) -> None:
    """Use one item, at any point in your turn.

    A fireball takes a monster, or else the nearest in sight: use fire 3

    A teleport takes start, end or a tile such as t1. It sends you, unless you first name a monster,
    hero or loot next to you, or give its direction: use tele 3 start
    """
    run = _acting(play, args)
    if not run.hero.items:
        raise KeeperError(f"{run.hero.name} has no items.")
    name, rest = take(args.words, {name: name for name in run.hero.items}, "item")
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
def wait(play: Table, args: Args) -> None:
    """End your turn."""
    run = _acting(play, args)
    run.turn.ending = "wait"
    play.record(facts.Wait(), f"{run.hero.name} waits.", who=run.hero.name)
    walking.carry_on(play, run)


@command("lay", "[GAP ...]", complete=_gaps)
def lay(play: Table, args: Args) -> None:
    """Lay the drawn tiles in the order shown, after start manual. Alone, it leaves them to keeper.

    A gap is a direction or a column and row. A direction alone also lays the next tile.
    At a dead end, you choose the wall that has the secret door in the same way.
    """
    run = under_way(play.state.run)
    if (hand := run.hand) is None:
        raise KeeperError("There are no tiles to lay. To lay your own, begin with: start manual")
    if len(args.words) > len(hand.tiles):
        raise KeeperError(f"That is more gaps than tiles. Give up to {len(hand.tiles)}.")
    for word in args.words:
        if (at := parsing.spot(hand.around, word)) is None:
            raise KeeperError(f"{quoted(word)} is not a gap. Give a direction, as in: lay ne")
        laying.lay(play, run, hand, at)
    while hand.tiles and not args.words:
        laying.lay(play, run, hand, laying.best_place(Ground(run), hand))
    turns.settle(play, run)
    walking.carry_on(play, run)
