"""Reads the monsters and places that the player names."""

import re

from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.grid import HEXES, Point, plus
from keeper.engine.names import candidates, match
from keeper.games.hexdungeon.rules.board import Ground, point_at
from keeper.games.hexdungeon.rules.state import Delve, Hero, Monster

_COORDINATES = re.compile(r"(-?[0-9]{1,4})[, ]+(-?[0-9]{1,4})")
_TAG = re.compile(r"[mb]?([0-9]{1,4})")


def spot(origin: Point, text: str) -> Point | None:
    """A direction from `origin`, or a column and row. None if it is neither."""
    if step := HEXES.steps.get(text.lower()):
        return plus(origin, step)
    if not (found := _COORDINATES.fullmatch(text)):
        return None
    if (at := point_at(int(found[1]), int(found[2]))) is None:
        raise KeeperError(f"{text} is between tiles. Column and row are both even or both odd.")
    return at


def by_distance(run: Delve) -> list[Monster]:
    if len(run.monsters) < 2:
        return list(run.monsters)
    steps = Ground(run).walks([run.hero.at]).cost
    return sorted(run.monsters, key=lambda foe: steps[foe.at])


def monster(run: Delve, text: str) -> Monster:
    """By number, name, direction or coordinates. Of several with one name, the nearest."""
    foes = by_distance(run)
    if not foes:
        raise KeeperError("There is no monster on the map.")
    if tag := _TAG.fullmatch(text.lower()):
        found = [foe for foe in foes if foe.number == int(tag[1])]
    elif at := spot(run.hero.at, text):
        found = [foe for foe in foes if foe.at == at]
    else:
        titles = candidates(text, (foe.title for foe in foes))
        found = [foe for foe in foes if foe.title in titles]
    if not found:
        choices = listed((foe.title for foe in foes), "or")
        raise KeeperError(f"{quoted(text)} is not a monster. Choose {choices}.")
    return found[0]


def landmark(ground: Ground, text: str, *more: str) -> str:
    if text.lower() == "end" and ground.end is None:
        raise KeeperError("End has not been found yet. Look for it with: explore")
    return match(text, [*ground.landmarks(), *more], "place")


def destination(ground: Ground, text: str) -> Point:
    run = ground.run
    if (at := spot(run.hero.at, text)) is not None:
        if at not in ground.open:
            what = "a wall" if at in ground.tiles else "not laid yet"
            raise KeeperError(f"{quoted(text)} is {what}. Choose an open tile.")
        return at
    if (name := landmark(ground, text, "loot")) != "loot":
        return ground.landmarks()[name]
    if not run.loot:
        raise KeeperError("There is no loot on the map.")
    return next(at for at in ground.walks([run.hero.at]).cost if at in run.loot)


def passenger(run: Delve, text: str, loot: bool) -> Hero | Monster | Point:
    """What a teleport scroll is to send. `loot` picks the loot from under a creature."""
    at = spot(run.hero.at, text)
    if at is not None and not loot and at in run.occupants:
        return run.occupants[at]
    if at is not None or loot:
        for each in [at] if at else HEXES.around(run.hero.at):
            if each in run.loot:
                return each
        raise KeeperError("There is nothing there to send. Walls stay where they are.")
    if text.lower() in ("", "me"):
        return run.hero
    names = candidates(text, (hero.name for hero in run.inside))
    return next((hero for hero in run.inside if hero.name in names), None) or monster(run, text)
