"""Every legal move, a tap at a time. The hero whose turn it is, is already in hand."""

from collections.abc import Iterator
from functools import partial

from keeper.engine.english import capitalized
from keeper.engine.grid import HEXES, Point
from keeper.engine.moves import Move, Step, leading_to
from keeper.games.hexdungeon import bot, view
from keeper.games.hexdungeon.rules import items, turns, walking
from keeper.games.hexdungeon.rules.board import Ground, direction, shown
from keeper.games.hexdungeon.rules.schema import Rules
from keeper.games.hexdungeon.rules.state import Delve
from keeper.games.hexdungeon.tabletop import key_of


def first(run: Delve, rules: Rules) -> Step:
    ground, advice = Ground(run), bot.choose(run, rules)
    advice = advice._replace(stakes=advice.stakes or advice.about)
    legal = [move for move in bot.legal(run, rules) if move.kind != "use"]
    if run.hand:
        ask = f"Tap where the {view.tile(run.hand.tiles[0])} goes."
        if rest := run.hand.tiles[1:]:
            ask += f" Then: {', '.join(map(view.tile, rest))}."
        moves = [_on_the_map(run, move) for move in legal]
        return Step(ask, [*moves, Move("lay", "lay", words="Let keeper lay them")], advice)
    moves = [_on_the_map(run, move) for move in legal]
    moves += _far_walks(ground, rules, {move.on for move in moves})
    usable = [
        n for n in dict.fromkeys(run.hero.items) if not items.useless(run, rules, rules.loot[n])
    ]
    uses = [move for name in usable for move in _use(ground, rules, name)]
    held = [
        move._replace(command=f"{move.command} hold")
        for move in moves
        if move.kind in ("step", "attack", "shoot")
    ]
    if usable and held:
        then = partial(Step, "Step or attack. The turn stays open.", held)
        uses.append(leading_to(then, "Act first", "and use an item afterward"))
    if uses:
        moves.append(leading_to(partial(Step, "Use which?", uses), "Use an item"))
    return Step("", moves, advice)


def _on_the_map(run: Delve, move: Move) -> Move:
    """Put a move on the monster or the tile that it ends at. `go end` keeps its button."""
    if move.end is None or move.kind == "go":
        return move
    is_attack = move.kind in ("attack", "shoot")
    return move._replace(on=key_of(run.occupants[move.end]) if is_attack else shown(move.end))


def _far_walks(ground: Ground, rules: Rules, taken: set[str]) -> Iterator[Move]:
    """Offer a walk to each tile and monster that a shortest way, or else a clear one, leads to."""
    run, here = ground.run, ground.run.hero.at
    if not turns.steps_left(run, rules):
        return
    steps = ground.walks([here], [ground.end]).cost
    straight = {
        at
        for beside in ground.free_beside(here)
        if beside != ground.end
        for at, cost in ground.walks([beside], [ground.end]).cost.items()
        if cost < steps[at]
    }
    for foe in run.monsters:
        if foe.at in straight and key_of(foe) not in taken:
            move = Move("go", f"go {shown(foe.at)}", words=f"Walk toward {foe.name} {foe.number}")
            yield move._replace(on=key_of(foe), is_quiet=True)
    goals = straight.union(ground.walks([here], {ground.end, *run.occupants}).cost)
    if ground.end and walking.toward(ground, [ground.end]):
        goals.add(ground.end)
    for at in map(shown, sorted(goals - run.occupants.keys())):
        if at not in taken:
            yield Move("go", f"go {at}", words="Walk there", on=at, is_quiet=True)


def _use(ground: Ground, rules: Rules, name: str) -> list[Move]:
    """Offer an item, unless it needs a target and has none."""
    card = rules.loot[name]
    whole = bot.use(name, "", view.loot(card))
    if card.effect == "fireball":
        targets = [
            bot.use(name, foe.tag, whole.about)._replace(on=key_of(foe))
            for foe in turns.fireball_targets(ground, rules)
        ]
    elif card.effect == "teleport":
        targets = [
            leading_to(partial(Step, "Where to?", places), f"Send {what}")
            for what, word, origin in _passengers(ground.run)
            if (places := _places(ground, name, word, origin))
        ]
    else:
        return [whole]
    return (
        [leading_to(partial(Step, "Choose its target.", targets), *whole.button)] if targets else []
    )


def _passengers(run: Delve) -> Iterator[tuple[str, str, Point]]:
    """List what a teleport can send: its name, the words for it in a line, and where it is."""
    here = run.hero.at
    yield run.hero.name, "me", here
    for at in HEXES.around(here):
        way = direction(here, at)
        if who := run.occupants.get(at):
            yield f"{who.name}, to the {bot.COMPASS[way]}", way, at
        if at in run.loot:
            yield f"the loot to the {bot.COMPASS[way]}", f"loot {way}", at


def _places(ground: Ground, name: str, passenger: str, origin: Point) -> list[Move]:
    return [
        Move(
            "use",
            bot.use(name, f"{passenger} {place}", "").command,
            words=f"To {capitalized(place)}",
        )
        for place, goal in ground.landmarks().items()
        if items.landing(ground, origin, goal)
    ]
