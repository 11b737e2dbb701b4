"""Filling the gaps beside the heroes (H3, H4), and keeping the map from being sealed."""

from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point, reach
from keeper.engine.phrases import listed
from keeper.games.hexdungeon.rules import piles, vaults
from keeper.games.hexdungeon.rules.ground import Ground, direction, shown
from keeper.games.hexdungeon.rules.state import Delve, Hand, Table

NAMES = {"small": "small monster", "end": "End"}
"""The tiles that are not called by their keys."""

_WALL = 10_000
"""Dearer than any walk, so that a route has the fewest walls first and the fewest steps second."""


def fill(play: Table, run: Delve) -> None:
    """Draw and lay until no hero has a gap beside them, or the player has a gap to choose."""
    while True:
        ground = Ground(run)
        if hand := run.hand:
            if run.by_hand and _is_a_choice(ground, hand):
                return
            lay(play, run, hand, best_gap(ground, hand))
        elif run.unbuilt:
            vaults.build(play, run, run.unbuilt.pop(0))
        elif any(run.piles) and (hero := next((h for h in run.inside if ground.gaps(h.at)), None)):
            _draw(play, run, hero.at, len(ground.gaps(hero.at)))
        elif (wall := _sealing_wall(ground)) is not None:
            open_door(play, run, wall)
        else:
            return


def _draw(play: Table, run: Delve, around: Point, gaps: int) -> None:
    tiles = [piles.draw(play, run) for _ in range(gaps) if any(run.piles)]
    tiles.sort(key=lambda tile: (tile != "wall", tile != "vault"))
    run.hand = Hand(around=around, tiles=tiles)


def _is_a_choice(ground: Ground, hand: Hand) -> bool:
    all_alike = len(set(hand.tiles)) == 1 and len(hand.tiles) == len(ground.gaps(hand.around))
    return not all_alike and len(legal_gaps(ground, hand)) > 1


def legal_gaps(ground: Ground, hand: Hand) -> list[Point]:
    """For the next tile of the hand."""
    gaps = ground.gaps(hand.around)
    if hand.tiles[0] != "wall":
        return gaps
    return [at for at in gaps if "wall" in map(ground.tiles.get, HEXES.around(at))] or gaps


def best_gap(ground: Ground, hand: Hand) -> Point:
    """Walls go where they shut off the least, and open tiles where they lead to the most."""
    best = min if hand.tiles[0] == "wall" else max
    return best(legal_gaps(ground, hand), key=lambda at: len(ground.gaps(at)))


def lay(play: Table, run: Delve, hand: Hand, at: Point) -> None:
    ground = Ground(run)
    if at not in (legal := legal_gaps(ground, hand)):
        is_gap = at in ground.gaps(hand.around)
        why = "A wall must touch a wall if it can (H4)" if is_gap else "That is not a gap to fill"
        raise KeeperError(
            f"{why}. Lay it {listed((direction(hand.around, p) for p in legal), 'or')}."
        )
    tile = hand.tiles.pop(0)
    run.hand = hand if hand.tiles else None
    play.record("tile", f"Laid at {shown(at)}: {NAMES.get(tile, tile)}.", view=[], tile=tile)
    piles.put(play, run, at, tile)


def _sealing_wall(ground: Ground) -> Point | None:
    """The first wall on the way to End or to a gap, if some hero has no way without one."""
    run, ways_on = ground.run, {ground.end, *ground.edges()}
    # All open tiles are joined, since each is laid beside another. One hero speaks for all.
    if not run.inside or ways_on != {None}:
        return None
    start = run.hero.at if run.hero.status == "inside" else run.inside[0].at

    def onward(at: Point) -> list[tuple[Point, int]]:
        placed = (p for p in HEXES.around(at) if p in ground.tiles)
        return [(p, 1 if p in ground.open else _WALL) for p in placed]

    routes = reach([start], onward)
    rim = next(at for at in routes.cost if ground.gaps(at))
    return next(at for at in routes.path(rim) if at not in ground.open)


def open_door(play: Table, run: Delve, wall: Point) -> None:
    run.tiles[run.tiles.index((wall, "wall"))] = (wall, "door")
    play.record("door", f"A dead end, but a secret door opens at {shown(wall)}.")
