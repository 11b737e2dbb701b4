"""Filling the gaps beside the heroes, and keeping the map from being sealed."""

from collections.abc import Iterator

from keeper.engine.english import counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point, plus, reach
from keeper.games.hexdungeon.rules import facts, piles
from keeper.games.hexdungeon.rules.board import Ground, direction, shown
from keeper.games.hexdungeon.rules.schema import Rules, Tile, Vault
from keeper.games.hexdungeon.rules.state import Delve, Hand, Table

NAMES = {"small": "small monster", "end": "End"}
"""The tiles that are not called by their keys."""
Layout = dict[Point, Tile]

_SEARCHES = (3, 12, 48)
"""The table has no edge, so the search for room widens by stages."""


def fill(play: Table, run: Delve) -> None:
    """Draw and lay until no hero has a gap beside them, or the player has a gap to choose."""
    while True:
        ground = Ground(run)
        if hand := run.hand:
            if run.by_hand and _is_a_choice(ground, hand):
                return
            lay(play, run, hand, best_place(ground, hand))
        elif run.unbuilt:
            build(play, run, run.unbuilt.pop(0))
        elif any(run.piles) and (hero := next((h for h in run.inside if ground.gaps(h.at)), None)):
            _draw(play, run, hero.at, len(ground.gaps(hero.at)))
        elif _is_sealed(ground, play.rules):
            finder = run.hero if run.hero.status == "inside" else run.inside[0]
            run.hand = Hand(around=finder.at, tiles=["door"])
        else:
            return


def _draw(play: Table, run: Delve, around: Point, gaps: int) -> None:
    tiles = piles.draw(play, run, gaps)
    tiles.sort(key=lambda tile: (tile != "wall", tile != "vault"))
    run.hand = Hand(around=around, tiles=tiles)


def _is_a_choice(ground: Ground, hand: Hand) -> bool:
    all_alike = len(set(hand.tiles)) == 1 and len(hand.tiles) == len(ground.gaps(hand.around))
    return not all_alike and len(legal_places(ground, hand)) > 1


def legal_places(ground: Ground, hand: Hand) -> list[Point]:
    """For the next tile of the hand."""
    if hand.tiles[0] == "door":
        return _thinnest_walls(ground, hand.around)
    gaps = ground.gaps(hand.around)
    if hand.tiles[0] != "wall":
        return gaps
    return [at for at in gaps if "wall" in map(ground.tiles.get, HEXES.around(at))] or gaps


def best_place(ground: Ground, hand: Hand) -> Point:
    """Walls go where they shut off the least, and open tiles where they lead to the most."""
    if hand.tiles[0] == "door":
        return legal_places(ground, hand)[0]
    best = min if hand.tiles[0] == "wall" else max
    return best(legal_places(ground, hand), key=lambda at: len(ground.gaps(at)))


def choices(ground: Ground, hand: Hand) -> dict[str, Point]:
    """Where the next tile may go, under the shortest name for each place."""
    beside = HEXES.around(hand.around)
    places = legal_places(ground, hand)
    return {direction(hand.around, at) if at in beside else shown(at): at for at in places}


def lay(play: Table, run: Delve, hand: Hand, at: Point) -> None:
    ground = Ground(run)
    if at not in (legal := choices(ground, hand)).values():
        raise KeeperError(f"{_fault(ground, hand, at)}. Lay it {listed(legal, 'or')}.")
    tile = hand.tiles.pop(0)
    run.hand = hand if hand.tiles else None
    if tile == "door":
        open_door(play, run, at)
        return
    play.record(facts.Tile(tile=tile), f"Laid at {shown(at)}: {NAMES.get(tile, tile)}.", view=[])
    piles.put(play, run, at, tile)


def _fault(ground: Ground, hand: Hand, at: Point) -> str:
    if hand.tiles[0] == "door":
        return "A secret door must lead on through the fewest walls"
    if at in ground.gaps(hand.around):
        return "A wall must touch a wall if it can (H4)"
    return "That is not a gap to fill"


def _is_sealed(ground: Ground, rules: Rules) -> bool:
    run = ground.run
    more_to_find = ground.end is None or (rules.tiles.end_early and run.bosses_to_come > 0)
    # Each open tile is laid beside another, so any hero can walk to any edge, and to End.
    return more_to_find and bool(run.inside) and not ground.edges()


def _thinnest_walls(ground: Ground, start: Point) -> list[Point]:
    """Those beside the floor that have the fewest walls between them and a gap, nearest first."""

    def inward(at: Point) -> list[tuple[Point, int]]:
        laid = (p for p in HEXES.around(at) if p in ground.tiles and p != ground.end)
        return [(p, p not in ground.open) for p in laid]

    depth = reach((gap for at in ground.tiles for gap in ground.gaps(at)), inward).cost
    beside = (p for at in ground.walks([start], [ground.end]).cost for p in HEXES.around(at))
    walls = [at for at in dict.fromkeys(beside) if at not in ground.open]
    least = min(depth[at] for at in walls)
    return [at for at in walls if depth[at] == least]


def open_door(play: Table, run: Delve, wall: Point) -> None:
    run.tiles[run.tiles.index((wall, "wall"))] = (wall, "door")
    play.record(facts.Door(), f"A dead end, but a secret door opens at {shown(wall)}.")


def build(play: Table, run: Delve, at: Point) -> None:
    name = run.vault_deck.draw(play)
    site = _site(Ground(run), play.rules.vaults[name], at) if name else None
    run.vault_deck.discards += [name] if name else []
    if site is None:
        run.tiles[run.tiles.index((at, "vault"))] = (at, "floor")
        run.loot.append(at)
        play.record(facts.Vault(), f"The vault at {shown(at)} has caved in, and left some loot.")
        return
    link, layout = site
    passage = f", down a passage of {counted(len(link), 'tile')}" if link else ""
    fact = facts.Vault()
    play.record(fact, f"A vault opens at {shown(at)}{passage}: the {name}.", style="notice")
    for point in link:
        piles.put(play, run, point, piles.draw_open(play, run))
    for point, tile in layout.items():
        if point != at:
            piles.put(play, run, point, tile, quietly=True)


def _site(ground: Ground, vault: Vault, at: Point) -> tuple[list[Point], Layout] | None:
    """The gaps to pave, as few as can be, and where the vault's own hexes go."""
    turned = list(_turned(vault))
    for most in _SEARCHES:
        found = reach([at], lambda point: [(gap, 1) for gap in ground.gaps(point)], most)
        for door in found.cost:
            link = found.path(door)[:-1]
            for layout in turned:
                others = (plus(door, offset) for offset in layout if offset != (0, 0))
                if not any(point in ground.tiles or point in link for point in others):
                    return link, {plus(door, offset): tile for offset, tile in layout.items()}
    return None


def _turned(vault: Vault) -> Iterator[Layout]:
    """Each way round, with each entrance in turn at the origin."""
    hexes, steps = vault.hexes, list(HEXES.steps.values())
    for door in [at for at, tile in hexes.items() if tile == "door"]:
        offsets = {plus(at, door, -1): tile for at, tile in hexes.items()}
        for turn, east in enumerate(steps):
            southeast = steps[turn - 1]
            yield {plus(plus((0, 0), east, q), southeast, r): t for (q, r), t in offsets.items()}
