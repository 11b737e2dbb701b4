"""A module's map: drawn as it is explored where the file has geometry, or its picture in fog."""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import Field

from keeper.engine import view
from keeper.engine.content import shipped
from keeper.engine.documents import Collection, Document
from keeper.engine.errors import KeeperError
from keeper.engine.view import Cell, Fogged, Label, Line, Map, Piece, Pin, Span, Stroke, Styled
from keeper.formats.modules.model import Rect
from keeper.games.keep.model.state import Spot
from keeper.games.keep.module import keys, shelf, ways
from keeper.games.keep.module.progress import Progress

_LEGEND = "@ you · ! foes · $ treasure · ? unexplored · S a secret door"
_MOST_KEYS, _MOST_PINS = 3, 100
_ACROSS, _DOWN = 39, 15
"""The most squares that a terminal shows. Each is two characters wide."""

Point = tuple[int, int]


class Fog(Document):
    """What the player has done to one picture, in thousandths of its width and height."""

    strokes: list[Stroke] = Field(default_factory=list)
    pins: dict[str, tuple[Spot, int, int]] = Field(default_factory=dict)


FOGS = Collection("fog", Fog)


def present(progress: Progress) -> Map | None:
    """Give the floor plan of the site that the party is in or last left, or else a picture."""
    spot = progress.bookmark.at or progress.bookmark.last
    if spot and progress.area(spot).floor and not progress.opened.chosen:
        return plan_of(progress, spot[0])
    if not progress.opened.pictures:
        return None
    return Map(progress.book.name, fogged=_fogged(progress))


def picture_in_use(progress: Progress) -> str:
    """Give the digest of the picture that the player chose for this site, or else the nearest."""
    opened, spot = progress.opened, progress.bookmark.at or progress.bookmark.last or (0, 0)
    if not opened.pictures:
        raise KeeperError("The module has no map. Give it a picture with: module map FILE")
    if chosen := opened.chosen.get(str(spot[0])) or opened.chosen.get(""):
        return chosen
    page = progress.area(spot).page or 0
    return min(opened.pictures, key=lambda each: abs((opened.pictures[each] or page) - page))


def fog_of(progress: Progress) -> Fog:
    return progress.play.documents.get(FOGS, _fog_name(progress)) or Fog()


def save_fog(progress: Progress, fog: Fog) -> None:
    progress.play.documents.put(FOGS, _fog_name(progress), fog)


def _fog_name(progress: Progress) -> str:
    return f"{progress.bookmark.digest} {picture_in_use(progress)}"


def image(progress: Progress, digest: str) -> tuple[bytes, str]:
    """Give one of the open module's pictures, with its media type."""
    from keeper.formats.modules.pictures import as_image

    if digest not in progress.opened.pictures:
        raise KeeperError("The open module has no such map.")
    return as_image(shelf.picture(progress.play.documents, digest))


def picture_names(progress: Progress) -> list[str]:
    pages = progress.opened.pictures.values()
    return [f"Page {page}" if page else f"Picture {n}" for n, page in enumerate(pages, 1)]


def _fogged(progress: Progress) -> Fogged:
    fog, digest, at = fog_of(progress), picture_in_use(progress), progress.bookmark.at
    boxes, pinned = _charted(progress, digest)
    pinned |= {spot: (x, y) for spot, x, y in fog.pins.values()}
    own = {spot for spot, _, _ in fog.pins.values()}
    ends = [end for end, _ in ways.known_exits(progress, at)] if at else []
    pins = [
        _pin(progress, spot, point, spot in own)._replace(is_near=spot in ends)
        for spot, point in pinned.items()
    ]
    named = enumerate(zip(progress.opened.pictures, picture_names(progress), strict=True), 1)
    others = [(name, f"module map {number}") for number, (each, name) in named if each != digest]
    near = [at, *(way.to for way in ways.onward(progress, at)[:_MOST_KEYS])] if at else []
    site = progress.spots(at[0] if at else None)
    offered = [
        spot
        for spot in dict.fromkeys([*near, *site])
        if keys.as_known(progress, spot) == progress.area(spot).key
    ]
    typed = [keys.as_typed(progress, spot) for spot in offered[:_MOST_PINS]]
    unpinned = typed[0] if at and at not in pinned else ""
    commands = "module rub", "module pin"
    return Fogged(digest, boxes, fog.strokes, pins, *commands, unpinned, typed, others)


@cache
def sample_chart() -> dict[str, Any]:
    """Read where the sample's areas are on its picture."""
    return tomllib.loads((shipped("tables") / "modules/sample/map.toml").read_text("utf-8"))


def _charted(progress: Progress, digest: str) -> tuple[list[list[int]], dict[Spot, Point]]:
    """On the sample's picture, give the boxes that have been seen, and pin them and their exits."""
    if digest != sample_chart()["picture"]:
        return [], {}
    areas = sample_chart()["areas"]
    places = {spot: areas[key] for spot in progress.spots() if (key := progress.key(spot)) in areas}
    seen = [*progress.seen] or [(0, 0)]
    ends = [end for spot in progress.seen for end, _ in ways.known_exits(progress, spot)]
    boxes = [box for spot in seen if spot in places for box in places[spot]["boxes"]]
    if len(progress.seen) == len(places):
        boxes = [[0, 0, 1000, 1000]]
    return boxes, {spot: tuple(places[spot]["pin"]) for spot in (*seen, *ends) if spot in places}


def _going(progress: Progress, spot: Spot) -> str:
    return f"go {keys.as_typed(progress, spot)}"


def _pin(progress: Progress, spot: Spot, point: Point, is_own: bool) -> Pin:
    label = progress.area(spot).key if progress.seen_in(spot[0]) else progress.key(spot)
    mark = _mark(progress, spot)[0] if spot in progress.seen else "?"
    style = {"@": "here", "!": "foe", "$": "prize", "?": "unseen"}.get(mark, "")
    removal = f"module pin {point[0]},{point[1]} {keys.as_typed(progress, spot)} remove"
    return Pin(*point, label, _going(progress, spot), style, removal if is_own else "")


def _middle(floor: list[Rect]) -> tuple[float, float]:
    left, top, width, height = max(floor, key=lambda rect: rect[2] * rect[3])
    return left + width / 2, top + height / 2


def _squares(floor: list[Rect]) -> Iterator[tuple[int, int]]:
    for left, top, width, height in floor:
        yield from ((left + x, top + y) for y in range(height) for x in range(width))


def _nearest(floor: list[Rect], to: tuple[float, float]) -> tuple[int, int]:
    """Find the square of some floor that is nearest to a point."""
    x, y = int(to[0]), int(to[1])
    squares = (
        (min(max(x, left), left + width - 1), min(max(y, top), top + height - 1))
        for left, top, width, height in floor
    )
    return min(squares, key=lambda square: abs(square[0] - x) + abs(square[1] - y))


def _mark(progress: Progress, spot: Spot) -> tuple[str, str]:
    if spot == progress.bookmark.at:
        return "@", "match"
    if progress.visited(spot).foes:
        return "!", "bad"
    return ("$", "good") if progress.to_take(spot) else ("", "strong")


def plan_of(progress: Progress, site: int) -> Map:
    """Draw the visited areas of a site, and the known ways out of them."""
    cells, pieces, labels = list[Cell](), list[Piece](), list[Label]()
    floor, marks = list[Rect](), dict[tuple[int, int], Styled]()
    for spot in (each for each in progress.seen_in(site) if progress.area(each).floor):
        area, (mark, style) = progress.area(spot), _mark(progress, spot)
        x, y = _middle(area.floor)
        go = "" if mark == "@" else _going(progress, spot)
        for rect in area.floor:
            cell = view.floor(*rect)._replace(command=go, about=progress.named(spot))
            cells.append(cell if go else cell._replace(style="here"))
        floor += area.floor
        marks[int(x), int(y)] = Styled(f"{area.key}{mark}", style)
        if side := {"@": "hero", "!": "foe", "$": "prize"}.get(mark):
            pieces.append(
                Piece(x, y, side, label=area.key, about=progress.named(spot), command=go, size=2)
            )
        else:
            labels.append(Label(x, y, area.key))
        for end, way in ways.known_exits(progress, spot):
            floor += way.floor
            cells += [view.floor(*rect) for rect in way.floor]
            if way.floor and way.secret:
                door = _nearest(way.floor, (x, y))
                marks.setdefault(door, Styled("S", "notice"))
                labels.append(Label(door[0] + 0.5, door[1] + 0.5, "S"))
            if way.floor and end not in progress.seen:
                far = _nearest(way.floor, _middle(progress.area(end).floor or way.floor))
                marks[far] = Styled("?", "notice")
                go, about = _going(progress, end), f"Unexplored: {way.way}"
                middle = far[0] + 0.5, far[1] + 0.5
                pieces.append(Piece(*middle, "place", label="?", about=about, command=go, size=2))
    spot = progress.bookmark.at or progress.seen_in(site)[-1]
    focus = _middle(progress.area(spot).floor or floor)
    title = progress.site_title(site) or progress.site_place(site)
    lines = _lines(floor, marks, focus)
    return Map(title, lines, _LEGEND, cells, pieces, (), labels, focus, zoom=0.3)


def _window(places: list[int], focus: float, most: int) -> range:
    low, high = min(places) - 1, max(places) + 2
    start = max(low, min(int(focus) - most // 2, high - most))
    return range(start, min(high, start + most))


def _lines(
    floor: list[Rect], marks: dict[tuple[int, int], Styled], focus: tuple[float, float]
) -> list[Line]:
    """Draw as much floor as fits around the party, with its walls."""
    squares = set(_squares(floor))
    walls = {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    lines: list[Line] = []
    for y in _window([y for _, y in squares], focus[1], _DOWN):
        line: list[Span] = []
        covered = 0  # A long key takes more than its own square.
        for x in _window([x for x, _ in squares], focus[0], _ACROSS):
            if covered:
                covered -= 1
            elif mark := marks.get((x, y)):
                covered = (len(text := mark.text[:4]) - 1) // 2
                line.append(mark._replace(text=text.ljust(2 + 2 * covered)))
            else:
                ground = ". " if (x, y) in squares else "##" if (x, y) in walls else "  "
                line.append(Styled(ground, "dim"))
        lines.append(line)
    return lines
