"""Reads the JSON of two dungeon generators, Watabou's One Page Dungeon and donjon."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.formats.modules import openings
from keeper.formats.modules.areas import module_from
from keeper.formats.modules.floors import Cell, Door, Plan, cells_of
from keeper.formats.modules.foes import Roster
from keeper.formats.modules.lines import Line, clean
from keeper.formats.modules.model import Module, Rect
from keeper.formats.modules.outline import MOST_AREAS, AreaText, Outline, SiteText
from keeper.formats.modules.tables import tables_in

MOST_SQUARES = 250_000

_WATABOU_WAYS_OUT = {3: "the way out", 8: "stairs down"}
_WATABOU_SECRET = 6
_DONJON_LABELS = {
    "room_features": "Room features",
    "monster": "Monster",
    "trap": "Trap",
    "hidden_treasure": "Hidden treasure",
}


def from_json(document: Any, monsters: Collection[str]) -> Module:
    try:
        if isinstance(document, dict) and "rects" in document:
            return _watabou(document, monsters)
        if isinstance(document, dict) and "cells" in document and "rooms" in document:
            return _donjon(document, monsters)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise KeeperError("part of its dungeon is missing or damaged. Export it again.") from None
    raise KeeperError("it is JSON, but not from Watabou's One Page Dungeon or from donjon.")


def _module(
    name: object, intro: list[Line], areas: list[AreaText], plan: Plan, monsters: Collection[str]
) -> Module:
    if not areas:
        raise KeeperError("it has no keyed areas.")
    if len(areas) > MOST_AREAS:
        raise KeeperError(f"it is over the limit of {MOST_AREAS:,} areas.")
    title = shortened(clean(str(name or "")), 70) or "Dungeon"
    module = module_from(title, Outline(intro, [SiteText("1", title, [], areas)], []), monsters)
    for area in module.sites[0].areas:
        area.floor, area.exits = plan.floor_of(area.key), plan.exits_of(area.key)
    return module


def _lines(*texts: object) -> list[Line]:
    return [Line(words) for text in texts if text and (words := clean(str(text)))]


def _check_size(squares: int) -> None:
    if squares > MOST_SQUARES:
        raise KeeperError(f"its map is over the limit of {MOST_SQUARES:,} squares.")


def _watabou(document: dict[str, Any], monsters: Collection[str]) -> Module:
    rects: list[Rect] = [
        (int(r["x"]), int(r["y"]), int(r["w"]), int(r["h"])) for r in document["rects"]
    ]
    _check_size(sum(abs(width * height) + abs(width) + abs(height) for *_, width, height in rects))
    owners = {cell: rect for rect in rects for cell in cells_of(rect)}
    notes: dict[Rect, list[dict[str, Any]]] = {}
    strays = []
    for note in document.get("notes", []):
        if rect := owners.get((math.floor(note["pos"]["x"]), math.floor(note["pos"]["y"]))):
            notes.setdefault(rect, []).append(note)
        else:
            strays.append(note["text"])
    plan = Plan(set(owners))
    for door in document.get("doors", []):
        cell = (int(door["x"]), int(door["y"]))
        way_out = _WATABOU_WAYS_OUT.get(door.get("type"), "")
        plan.doors[cell] = Door(door.get("type") == _WATABOU_SECRET, way_out)
    rooms = [rect for rect in rects if min(rect[2:]) > 1 or rect in notes]
    refs = {rect: clean(str(found[0]["ref"]))[:8] for rect, found in notes.items()}
    taken: set[str] = set()
    number = max((int(ref) for ref in refs.values() if ref.isdecimal()), default=0)
    areas = []
    for rect in dict.fromkeys(rooms):
        if not (key := refs.get(rect, "")) or key in taken:
            key = str(number := number + 1)
        taken.add(key)
        plan.add_room(key, cells_of(rect))
        texts = [note["text"] for note in notes.get(rect, [])]
        areas.append(AreaText([key], "", key, None, _lines(*texts)))
    first = plan.room_nearest((0, 0))
    areas.sort(key=lambda area: (area.keys != [first], len(area.keys[0]), area.keys))
    intro = _lines(document.get("story"), *strays)
    return _module(document.get("title"), intro, areas, plan, monsters)


def _donjon(document: dict[str, Any], monsters: Collection[str]) -> Module:
    bits, grid, settings = document["cell_bit"], document["cells"], document.get("settings", {})
    _check_size(sum(map(len, grid)))
    doors = sum(bits.get(name, 0) for name in ("arch", "door", "locked", "trapped", "secret"))
    doors |= bits.get("portcullis", 0)
    cells = {
        (x, y): value
        for y, row in enumerate(grid)
        for x, value in enumerate(row)
        if value & (bits["room"] | bits["corridor"] | doors)
    }
    plan = Plan(set(cells))
    floors: dict[int, list[Cell]] = {}
    for cell, value in cells.items():
        if value & bits["room"]:
            number = (value & bits["room_id"]) // (bits["room_id"] & -bits["room_id"])
            floors.setdefault(number, []).append(cell)
        elif value & doors:
            plan.doors[cell] = Door(is_secret=bool(value & bits["secret"]))
        elif value & bits.get("stair_up", 0):
            plan.doors[cell] = Door(way_out="stairs up")
        elif value & bits.get("stair_down", 0):
            plan.doors[cell] = Door(way_out="stairs down")
    padding = (len(grid) - settings.get("n_rows", len(grid))) // 2
    for egress in document.get("egress") or []:
        cell = (egress["col"] + padding, egress["row"] + padding)
        plan.doors.setdefault(cell, Door(way_out="the way out"))
    areas = []
    for number, room in {int(room["id"]): room for room in document["rooms"] if room}.items():
        plan.add_room(str(number), floors.get(number, []))
        areas.append(AreaText([str(number)], "", f"Room {number}", None, list(_contents(room))))
    entrances = [cell for cell, door in plan.doors.items() if door.way_out]
    entrances.sort(key=lambda cell: plan.doors[cell].way_out == "stairs down")
    first = plan.room_nearest(entrances[0]) if entrances else ""
    areas.sort(key=lambda area: area.keys != [first])
    details = document.get("details") or {}
    intro = _lines(*(f"{name.capitalize()}: {text}" for name, text in details.items() if text))
    module = _module(settings.get("name"), intro, areas, plan, monsters)
    _add_donjon_tables(module, document, monsters)
    return module


def _contents(room: dict[str, Any]) -> Iterator[Line]:
    """Word a room as donjon's own page does, so that one set of rules reads both."""
    detail = (room.get("contents") or {}).get("detail") or {}
    for name in sorted(detail, key=lambda name: name != "room_features"):
        parts = detail[name] if isinstance(detail[name], list) else [detail[name]]
        label = _DONJON_LABELS.get(name, "Note")
        for part in (str(part) for part in parts if part != "--"):
            if name == "room_features":
                yield from _lines(part if part.endswith(".") else f"{part}.")
            else:
                yield from _lines(part if part.startswith("Treasure:") else f"{label}: {part}")
    for side, doors in (room.get("doors") or {}).items():
        for door in doors:
            if door.get("type") != "arch":
                words = [door.get(name) for name in ("desc", "secret", "trap")]
                text = "; ".join(str(word) for word in words if word)
                yield from _lines(f"{side.capitalize()} entry: {text}")


def _add_donjon_tables(module: Module, document: dict[str, Any], monsters: Collection[str]) -> None:
    table = document.get("wandering_monsters") or {}
    rows = sorted(table.items(), key=lambda row: row[0].zfill(3))
    lines = _lines("Wandering monsters:", *(f"{roll}. {text}" for roll, text in rows))
    module.tables = tables_in(lines, Roster(monsters))
    features = (document.get("corridor_features") or {}).items()
    lines = lines * bool(rows) + _lines(*(f"Corridor {k}: {f['detail']}" for k, f in features))
    module.appendix = openings.kept(lines, [])
