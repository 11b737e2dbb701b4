"""Where the party can go: by true exits where the book has them, and otherwise by its keys."""

from collections import deque
from typing import NamedTuple

from keeper.engine.content import words
from keeper.engine.names import key_of, words_of
from keeper.formats.modules.model import Area, Exit, Module
from keeper.games.keep.model.state import Spot
from keeper.games.keep.module.progress import Progress

_MAPPED = 0.75
"""A site is walked by its exits alone if this share of its areas have some."""


Link = tuple[Spot, Exit]
"""An exit, after the area that it leads to."""


class Way(NamedTuple):
    to: Spot
    start: Spot | None = None  # The area whose exit it is. None if it is only the next key.
    about: str = ""


class Links(NamedTuple):
    """The exits of a whole module, secret ones too."""

    exits: dict[Spot, list[Link]]
    mapped: set[int]  # The sites that are walked by their exits.
    entrances: set[Spot]  # The areas that no chain of exits from an earlier entrance reaches.
    secluded: set[Spot]  # The areas to which every way from an earlier one of the site is secret.


_links: dict[str, Links] = {}


def links_of(progress: Progress) -> Links:
    digest = progress.bookmark.digest
    if (found := _links.get(digest)) is None:
        _links.clear()
        found = _links[digest] = _linked(progress.book, list(progress.spots()))
    return found


def _linked(book: Module, spots: list[Spot]) -> Links:
    areas = {spot: book.sites[spot[0]].areas[spot[1]] for spot in spots}
    by_key = {(spot[0], key_of(area.key)): spot for spot, area in reversed(areas.items())}
    exits: dict[Spot, list[Link]] = {}
    for spot, area in areas.items():
        sites = (spot[0] if each.site is None else each.site for each in area.exits)
        ends = (by_key.get((site, key_of(e.to))) for site, e in zip(sites, area.exits, strict=True))
        pairs = zip(ends, area.exits, strict=True)
        exits[spot] = [(end, each) for end, each in pairs if end and end != spot]
    mapped = {
        number
        for number, site in enumerate(book.sites)
        if sum(bool(area.exits) for area in site.areas) >= _MAPPED * len(site.areas)
    }
    for spot in spots:
        if spot[0] not in mapped and spot[1] and _is_called_secret(areas[spot]):
            _hide(spot, areas[spot].key, exits)
    entrances, reached = set[Spot](), set[Spot]()
    ways_in = {spot for spot in spots if any(not each.to for each in areas[spot].exits)}
    for spot in sorted(spots, key=lambda spot: (spot[0], spot not in ways_in)):
        waiting = [] if spot in reached else [spot]
        entrances.update(waiting)
        while waiting:
            reached.add(at := waiting.pop())
            waiting += [end for end, _ in exits[at] if end not in reached]
    return Links(exits, mapped, entrances, _secluded(exits))


def _secluded(exits: dict[Spot, list[Link]]) -> set[Spot]:
    forward = [
        (end, each)
        for start, links in exits.items()
        for end, each in links
        if end[0] == start[0] and end > start
    ]
    return {end for end, _ in forward} - {end for end, each in forward if not each.secret}


def _is_called_secret(area: Area) -> bool:
    return not set(words_of(area.title)).isdisjoint(words("keep", "module")["keys"]["secret"])


def _hide(spot: Spot, key: str, exits: dict[Spot, list[Link]]) -> None:
    """Put a secret room behind the areas keyed before and after it, unless the book names a way."""
    if not any(end == spot for links in exits.values() for end, _ in links):
        for beside in (spot[0], spot[1] - 1), (spot[0], spot[1] + 1):
            if beside in exits:
                exits[beside].append((spot, Exit(to=key, secret=True)))


def entrance_of(progress: Progress, site: int) -> Spot:
    """Find where a party that comes to a site begins."""
    links = links_of(progress)
    if site not in links.mapped:
        return site, 0
    ways_in = (s for s in progress.spots(site) if any(not e.to for e in progress.area(s).exits))
    return next(ways_in, (site, 0))


def known_exits(progress: Progress, spot: Spot) -> list[Link]:
    """List the exits of a visited area, less the secret ones that nobody has found."""
    return [
        (end, each)
        for end, each in links_of(progress).exits[spot]
        if not each.secret or _is_found(progress, spot, end)
    ]


def _is_found(progress: Progress, spot: Spot, end: Spot) -> bool:
    if progress.visited(spot).searched:
        return True
    # It may have been found from the other side, or be no secret from there.
    back = [each for there, each in links_of(progress).exits[end] if there == spot]
    is_known = end in progress.seen and bool(back)
    return is_known and (progress.visited(end).searched or not all(e.secret for e in back))


def is_passable(progress: Progress, spot: Spot) -> bool:
    visited = progress.visited(spot)
    return not visited.barring and visited.noticed is None


def by_distance(progress: Progress, start: Spot) -> list[Spot]:
    """List the visited areas of a site, the nearest first."""
    found, waiting = {start: None}, deque([start])
    while waiting:
        for end, _ in known_exits(progress, waiting.popleft()):
            if end[0] == start[0] and end in progress.seen and end not in found:
                found[end] = None
                waiting.append(end)
    others = (spot for spot in progress.seen_in(start[0]) if spot not in found)
    return [*found, *sorted(others, key=lambda spot: abs(spot[1] - start[1]))]


def onward(progress: Progress, start: Spot) -> list[Way]:
    """List the ways from a visited area's site into the unknown, the nearest first."""
    links, found = links_of(progress), dict[Spot, Way]()
    for spot in by_distance(progress, start):
        if is_passable(progress, spot):
            for end, each in known_exits(progress, spot):
                if end not in progress.seen:
                    found.setdefault(end, Way(end, spot, each.way))
    unseen = [spot for spot in progress.spots(start[0]) if spot not in progress.seen]
    if start[0] in links.mapped:
        unseen = [] if found else [spot for spot in unseen if spot in links.entrances]
    else:
        unseen = [spot for spot in unseen if spot not in links.secluded]
    for spot in sorted(unseen, key=lambda spot: (spot < start, spot)):
        found.setdefault(spot, Way(spot))
    return list(found.values())


def is_a_way_out(progress: Progress, spot: Spot) -> bool:
    """Tell whether other sites are reached from here, and not by the book's own exits."""
    links = links_of(progress)
    if not progress.book.sites[1:] or any(
        end[0] != spot[0] for each in progress.spots(spot[0]) for end, _ in links.exits[each]
    ):
        return False
    return spot == entrance_of(progress, spot[0]) or not onward(progress, spot)


def adjoining(progress: Progress, spot: Spot) -> list[Spot]:
    """List the visited areas that are known to lead to this one."""
    exits = links_of(progress).exits
    near = (each for each in progress.seen if any(end == spot for end, _ in exits[each]))
    return [each for each in near if any(end == spot for end, _ in known_exits(progress, each))]


def known_sites(progress: Progress) -> list[int]:
    """List the sites that the party can set out for: those that no unseen exit must lead to."""
    links = links_of(progress)
    known = {spot[0] for spot in (*progress.seen, *links.entrances)}
    known |= {site for site in range(len(progress.book.sites)) if site not in links.mapped}
    for spot in progress.seen:
        if any(end[0] not in known for end, _ in links.exits[spot]):
            known |= {end[0] for end, _ in known_exits(progress, spot)}
    return sorted(known)
