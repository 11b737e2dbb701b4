"""Fitting a vault onto the map (H19, H20)."""

from collections.abc import Iterator

from keeper.engine.english import counted
from keeper.engine.grid import HEXES, Point, plus, reach
from keeper.games.hexdungeon.rules import facts, piles
from keeper.games.hexdungeon.rules.board import Ground, shown
from keeper.games.hexdungeon.rules.schema import Tile, Vault
from keeper.games.hexdungeon.rules.state import Delve, Table

Layout = dict[Point, Tile]

_SEARCHES = (3, 12, 48)
"""The table has no edge, so the search for room widens by stages."""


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
    play.record(
        facts.Vault(), f"A vault opens at {shown(at)}{passage}: the {name}.", style="notice"
    )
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
