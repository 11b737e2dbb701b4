"""The map, the heroes and the monsters, for a page. A tile's key is its column and row."""

from collections import Counter
from math import dist

from keeper.engine.english import capitalized, so_many
from keeper.engine.grid import Point
from keeper.engine.tabletop import Card, Shelf, Tabletop
from keeper.engine.view import Cell, Label, Map, Piece, plain
from keeper.games.hexdungeon import parsing, view
from keeper.games.hexdungeon.rules import fighting, spoils
from keeper.games.hexdungeon.rules.board import Ground, shown
from keeper.games.hexdungeon.rules.schema import Rules
from keeper.games.hexdungeon.rules.state import Delve, Hero, Monster

_LOOKS = {
    "wall": ("wall", ""),
    "door": ("", "door"),
    "vault": ("", "door"),
    "start": ("", "party"),
    "end": ("exit", "stairs"),
    "teleport": ("magic", "portal"),
}
"""The style and the icon of each kind of tile but plain floor."""

_ADDRESSED = 4
"""Tiles this near to the hero show the coordinates by which the log speaks of them."""


def key_of(who: Hero | Monster) -> str:
    return f"hero {who.name}" if isinstance(who, Hero) else who.tag


def laid_out(run: Delve, rules: Rules) -> Tabletop:
    ground, pack = Ground(run), Counter(run.hero.items)
    items = [
        Card(so_many(name, count), [capitalized(view.loot(rules.loot[name]))], "potion", "prize")
        for name, count in pack.items()
    ]
    shelves = [
        Shelf("Heroes", [_hero(run, rules, hero) for hero in run.heroes]),
        Shelf("Monsters", [_monster(run, rules, foe) for foe in parsing.by_distance(run)]),
        Shelf(f"{run.hero.name}'s pack", items),
    ]
    left = f"score {spoils.score(run, rules)} · {sum(map(len, run.piles))} tiles to draw"
    stakes = [plain(each.line) for each in view.stakes(ground, rules)]
    headline = " · ".join([f"Turn {run.turns + 1}", run.hero.name, *(stakes or [left])])
    return Tabletop(headline, _map(ground, rules), shelves)


def _spot(at: Point) -> tuple[float, float]:
    return at[0] + at[1] / 2, at[1] * 3**0.5 / 2


def _map(ground: Ground, rules: Rules) -> Map:
    run, cells = ground.run, []
    pads = {at: name for name, at in ground.landmarks().items() if ground.tiles[at] == "teleport"}
    for at, tile in run.tiles:
        style, icon = _LOOKS.get(tile, ("", ""))
        about = f"{view.tile(tile)} {pads.get(at, '')} at {shown(at)}" if icon else ""
        cells.append(Cell(*_spot(at), "hex", style, "", icon, about, key=shown(at)))
    edges = [*ground.edges(), *([run.hand.around] if run.hand else [])]
    gaps = dict.fromkeys(gap for at in edges for gap in ground.gaps(at))
    cells += [Cell(*_spot(at), "hex", "fog", "?", key=shown(at)) for at in gaps]
    pieces = [
        Piece(*_spot(at), "prize", "chest", about=f"Loot at {shown(at)}", size=0.7)
        for at in dict.fromkeys(run.loot)
    ]
    for foe in run.monsters:
        health = (foe.health, foe.most) if foe.most > 1 else None
        piece = Piece(*_spot(foe.at), "foe", _icon(foe), str(foe.number), health=health)
        pieces.append(piece._replace(about=f"{_name(foe)} at {shown(foe.at)}", key=key_of(foe)))
    for hero in run.inside:
        style = "hero chosen" if hero is run.hero and run.inside[1:] else "hero"
        piece = Piece(*_spot(hero.at), style, "", hero.name[0], f"{hero.name} at {shown(hero.at)}")
        pieces.append(piece._replace(key=key_of(hero), health=(hero.health, rules.hero.health)))
    focus = _spot(run.hand.around if run.hand else run.hero.at)
    labels = [
        Label(_spot(at)[0], _spot(at)[1] + 0.36, name.upper(), "edge") for at, name in pads.items()
    ]
    labels += [
        Label(_spot(at)[0], _spot(at)[1] - 0.36, shown(at), "edge")
        for at, tile in run.tiles
        if tile != "wall" and dist(_spot(at), focus) <= _ADDRESSED
    ]
    return Map("the dungeon", cells=cells, pieces=pieces, labels=labels, focus=focus)


def _name(foe: Monster) -> str:
    return f"{foe.name} {foe.number}"


def _icon(foe: Monster) -> str:
    return "crown" if foe.boss else "skull"


def _hero(run: Delve, rules: Rules, hero: Hero) -> Card:
    marks = (hero.armor, f"{hero.armor} armor"), (hero.immune, "immune"), (hero.frozen, "frozen")
    about = [spoils.coins(hero.copper, rules), *(text for applies, text in marks if applies)]
    about += [] if hero.status == "inside" else [hero.status]
    pack = (
        ""
        if hero is run.hero
        else ", ".join(so_many(*each) for each in Counter(hero.items).items())
    )
    style = "hero" if hero.status == "inside" else "spent"
    health = hero.health, rules.hero.health
    return Card(
        hero.name, [capitalized(", ".join(about)), pack], "human", style, health, key=key_of(hero)
    )


def _monster(run: Delve, rules: Rules, foe: Monster) -> Card:
    lines = [f"Hits {run.hero.name} on {fighting.monster_needs(foe, run.hero, rules)}+"]
    if foe.boss:
        lines.append(capitalized(view.boss(rules.bosses[foe.name])))
        lines += [f"{name}: {view.trait(rules.traits[name])}" for name in foe.traits]
    return Card(_name(foe), lines, _icon(foe), "foe", (foe.health, foe.most), key=key_of(foe))
