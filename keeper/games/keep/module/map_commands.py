"""Commands for a module's map. A page's finger sends the last two."""

from pathlib import Path
from typing import Annotated

from keeper.engine.args import Args, is_whole, whole
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of
from keeper.engine.params import File, Number, Param
from keeper.engine.view import Block, Stroke, Styled, Table, Text, heading, tip
from keeper.games.keep.model.state import KeepPlay, Spot
from keeper.games.keep.module import keys, maps, shelf, ways
from keeper.games.keep.module.facts import MapMarked, ModuleChanged
from keeper.games.keep.module.maps import Point
from keeper.games.keep.module.progress import Progress, progress_of
from keeper.games.keep.params import KeepContext

_WHOLE_MAP = 1000
_MOST_POINTS, _MOST_STROKES = 400, 2000


def drawn(progress: Progress, typed: str) -> Reply:
    """Answer `map`: the floor plan of a site, or else a list of its areas that have been seen."""
    spot = progress.bookmark.at or progress.bookmark.last
    named = keys.sites_named(progress, key_of(typed)) if typed else [spot[0]] if spot else []
    if not named or not (seen := progress.seen_in(site := named[0])):
        where = quoted(typed) if typed else "the module yet"
        raise KeeperError(f"You have not been in {where}. To see where you can go: moves")
    rows, cells = [], []
    for each in sorted(seen):
        key, foes = progress.area(each).key, progress.visited(each).foes
        ends = [
            progress.area(e).key if e[0] == site else progress.key(e) for e in _ends(progress, each)
        ]
        row = {"room": None, "key": key, "name": progress.title(each), "exits": ends}
        rows.append(row | {"foes": foes and foes.label})
        left = Styled(foes.label.lower(), "bad") if foes else ""
        left = left or Styled("treasure" if progress.to_take(each) else "", "good")
        here = Styled(f"{key}{' @' * (each == progress.bookmark.at)}", "strong")
        gist = progress.title(each) or Styled(
            shortened(" ".join(progress.area(each).seen())), "dim"
        )
        cells.append((here, gist, f"to {', '.join(ends)}" if ends else "", left))
    view: list[Block] = [heading(progress.site_title(site) or progress.site_place(site))]
    if progress.area(seen[0]).floor:
        view.append(maps.plan_of(progress, site))
    else:
        view.append(Table((), cells))
        how = "The book's map is on the page: keeper web" if progress.opened.pictures else ""
        view.append(tip(how or "For a picture under fog, on the page: module map FILE"))
    is_done = len(seen) == len(progress.book.sites[site].areas)
    return Reply({"site": progress.book.sites[site].label, "done": is_done, "rows": rows}, view)


def _ends(progress: Progress, spot: Spot) -> list[Spot]:
    return list(dict.fromkeys(end for end, _ in ways.known_exits(progress, spot)))


def _shelved(progress: Progress, path: Path) -> str:
    from keeper.formats.modules.pictures import picture_from

    return shelf.put_picture(progress.play.documents, picture_from(path))


@command("module map", role="aside", examples=["module map"])
def map_(context: KeepContext, file: Annotated[Path | None, File(usage="FILE|N")] = None) -> Reply:
    """Give the module a picture as its map, or choose picture N. Alone, it lists them.

    The page shows it under fog, which you rub away as the party walks.
    """
    progress = progress_of(context)
    opened, names = progress.opened, maps.picture_names(progress)
    if file is None:
        in_use = list(opened.pictures).index(maps.picture_in_use(progress))
        rows = [{"id": n + 1, "name": name, "in_use": n == in_use} for n, name in enumerate(names)]
        table = Table((), [(n + 1, name, "in use" * (n == in_use)) for n, name in enumerate(names)])
        return Reply({"rows": rows}, [table, tip("Choose one with: module map N")])
    spot = progress.bookmark.at or progress.bookmark.last
    if is_whole(file.name) and names:
        digest = list(opened.pictures)[whole(file.name, "The map's number", 1, len(names)) - 1]
    else:
        digest = context.disk.noted(file, lambda: _shelved(progress, file))
        opened.pictures.setdefault(digest, None)
    opened.chosen |= {"": digest} | ({str(spot[0]): digest} if spot else {})
    progress.save_opened(opened)
    number = list(opened.pictures).index(digest) + 1
    context.record(
        ModuleChanged(), f"The map is now {maps.picture_names(progress)[number - 1].lower()}."
    )
    return Reply({"id": number})


def _points(play: KeepPlay, args: Args) -> list[Point]:
    """Read places on a picture, each as `X,Y`."""
    points: list[Point] = []
    while args.words and "," in args.words[0]:
        x, _, y = args.pop_word().partition(",")
        points.append((whole(x, "X", 0, _WHOLE_MAP), whole(y, "Y", 0, _WHOLE_MAP)))
    if not 1 <= len(points) <= _MOST_POINTS:
        raise KeeperError(f"Give 1 to {_MOST_POINTS} places, each in thousandths, as in: 500,320")
    return points


@command("module rub", role="aside")
def rub(
    play: KeepPlay,
    points: Annotated[list[Point], Param(read=_points, usage="X,Y", several=True)],
    cover: bool = False,
    *,
    radius: Annotated[int, Number(1, _WHOLE_MAP)] = 30,
) -> None:
    """Rub the fog off the map along a line, as a finger does. With cover, it is put back.

    Places are in thousandths of the picture's width and height, and the radius of its width.
    """
    progress = progress_of(play)
    fog = maps.fog_of(progress)
    if len(fog.strokes) >= _MOST_STROKES and radius < _WHOLE_MAP:
        raise KeeperError(
            f"A map can have {_MOST_STROKES:,} strokes. To begin again: "
            f"module rub 500,500 cover radius={_WHOLE_MAP}"
        )
    before = fog.strokes if radius < _WHOLE_MAP else []
    fog.strokes = [*before, Stroke(radius, cover, [each for point in points for each in point])]
    maps.save_fog(progress, fog)
    play.record(MapMarked(), "The fog is moved.", view=[])


@command("module pin", role="aside")
def pin(
    play: KeepPlay,
    points: Annotated[list[Point], Param(read=_points, usage="X,Y")],
    key: Annotated[str, Param(usage="KEY")] = "",
    remove: bool = False,
) -> Reply:
    """Pin an area's key on the map, as a tap does on the page. With no key, it is this area's."""
    progress = progress_of(play)
    if points[1:]:
        raise KeeperError("Give one place for a pin, as in: module pin 500,320 3")
    fog, spot = maps.fog_of(progress), keys.find(progress, key) if key else progress.here
    name = progress.key(spot)
    if not remove:
        fog.pins[str(spot)] = spot, *points[0]
    elif not fog.pins.pop(str(spot), None):
        pinned = listed(progress.key(each[0]) for each in fog.pins.values()) or "nothing"
        raise KeeperError(f"{name} is not pinned. This map has {pinned}.")
    maps.save_fog(progress, fog)
    text = f"{name} is {'no longer ' * remove}pinned."
    play.record(MapMarked(), text, view=[Text(Styled(text, "dim"))])
    return Reply({"site": progress.book.sites[spot[0]].label, "key": progress.area(spot).key})
