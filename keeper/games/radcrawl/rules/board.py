"""The floor of a room: its terrain, and the ways across it."""

from functools import cache, lru_cache
from itertools import filterfalse

from keeper.engine import rolling
from keeper.engine.grid import SQUARES, Board, Point, Reach, reach, reach_by_steps
from keeper.games.radcrawl.rules.schema import Rules, Terrain
from keeper.games.radcrawl.rules.state import Crawl, Creature, Show, Tile


@cache
def distance(a: Point, b: Point) -> int:
    return SQUARES.distance(a, b)


@cache
def _neighbors(size: int) -> dict[Point, list[Point]]:
    board = Board(size)
    return {point: board.around(point) for point in board.squares()}


@cache
def walls(size: int) -> tuple[Point, ...]:
    return tuple(point for point in Board(size).squares() if {0, size - 1} & set(point))


@cache
def near(size: int, point: Point, within: int) -> frozenset[Point]:
    """The squares that are so far from a point, or less."""
    return frozenset(each for each in _neighbors(size) if distance(each, point) <= within)


@cache
def nearness(a: Point, b: Point) -> tuple[int, int]:
    """Distance, with ties going to the straighter line."""
    return distance(a, b), abs(a[0] - b[0]) + abs(a[1] - b[1])


def terrain_at(run: Crawl, rules: Rules, point: Point) -> Terrain | None:
    for tile in run.room.tiles:
        if tile.at == point:
            return rules.terrain[tile.terrain]
    return None


def taken(run: Crawl, rules: Rules) -> set[Point]:
    blocks = (tile.at for tile in run.room.tiles if rules.terrain[tile.terrain].blocks)
    return {*blocks, *(hero.at for hero in run.standing), *(m.at for m in run.room.monsters)}


def hazards(run: Crawl, rules: Rules, point: Point) -> list[Tile]:
    """One tile of each terrain that threatens this square."""
    found = {}
    for tile in run.room.tiles:
        terrain = rules.terrain[tile.terrain]
        if terrain.hazard and distance(tile.at, point) <= terrain.radius:
            found[tile.terrain] = tile
    return list(found.values())


def routes(
    run: Crawl, rules: Rules, who: Creature, most: int, wades: bool = False, tunnels: bool = False
) -> Reach:
    """Where a creature can get to, its own square first. The result is shared: never change it."""
    prices = ((tile.at, rules.terrain[tile.terrain].cost) for tile in run.room.tiles)
    costs = () if wades else tuple((at, cost) for at, cost in prices if cost > 1)
    return _routes(run.room.size, who.at, most, frozenset(taken(run, rules)), costs, tunnels)


@lru_cache(maxsize=32)
def _routes(
    size: int,
    start: Point,
    most: int,
    closed: frozenset[Point],
    tile_costs: tuple[tuple[Point, int], ...],
    tunnels: bool,
) -> Reach:
    """Cached, since choosing, checking and making one move all ask for the same routes."""
    around, costs, seen = _neighbors(size), dict(tile_costs), {start, *closed}
    if not costs and not tunnels:
        return reach_by_steps([start], lambda p: filterfalse(closed.__contains__, around[p]), most)
    exits = list(walls(size)) if tunnels else []

    def onward(point: Point) -> list[tuple[Point, int]]:
        # A square costs the same from every side, so the first way to it is the cheapest.
        fresh = [p for p in around[point] if p not in seen]
        seen.update(fresh)
        steps = [(p, costs.get(p, 1)) for p in fresh]
        if point in exits:
            steps += [(p, 1) for p in exits if p not in closed]
            exits.clear()  # no later entrance can be cheaper than the first
        return steps

    return reach([start], onward, most)


def lay(play: Show, run: Crawl, name: str, damage: int = 0) -> int:
    """Roll for a terrain and lay it between the first row and the last. Gives the count."""
    terrain, laid = play.rules.terrain[name], list[Point]()
    for _ in range(rolling.roll(play, terrain.squares, f"squares of {name}").total):
        if not (free := _room_for(run, terrain, laid)):
            break
        laid.append(play.pick(free))
        run.room.tiles.append(Tile(at=laid[-1], terrain=name, damage=damage))
    return len(laid)


def _room_for(run: Crawl, terrain: Terrain, laid: list[Point]) -> list[Point]:
    size, used = run.room.size, {tile.at for tile in run.room.tiles}
    free = [p for p in _neighbors(size) if 0 < p[1] < size - 1 and p not in used]
    if terrain.blocks:
        # Blocks that touch neither a wall nor each other can never seal a square off.
        return [p for p in free if p not in walls(size) and all(distance(p, q) > 1 for q in used)]
    if terrain.patch and laid:
        return [p for p in free if any(nearness(p, q) == (1, 1) for q in laid)]
    return free
