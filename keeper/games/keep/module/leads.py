"""Where there is still something to try, when no way leads on. It rests on what the party knows."""

from typing import NamedTuple

from keeper.games.keep.model.state import Spot
from keeper.games.keep.module import ways
from keeper.games.keep.module.progress import Progress


class Lead(NamedTuple):
    to: Spot
    why: str


def way_into(progress: Progress, site: int) -> Spot:
    """Find where the party would take up a site: where it left off, or else at the entrance."""
    last, seen = progress.bookmark.last, progress.seen_in(site)
    safe = [spot for spot in seen if ways.is_passable(progress, spot)]
    if last in safe:
        return last
    return safe[-1] if safe else seen[0] if seen else ways.entrance_of(progress, site)


def next_one(progress: Progress) -> Lead | None:
    """Find a new area in any site, or else foes in the way, or else somewhere to search again."""
    known, at = ways.known_sites(progress), progress.bookmark.at
    unseen = next((spot for spot in progress.spots() if spot not in progress.seen), None)
    if unseen is None:
        return None
    for site in sorted(known, key=lambda site: bool(at and site < at[0])):
        start = way_into(progress, site)
        if start not in progress.seen:
            return Lead(start, "another site, not yet seen")
        if onward := ways.onward(progress, start):
            return Lead(onward[0].to, "not yet seen")
    unfinished = [site for site in known if not progress.is_done(site)] or known
    for sites in unfinished, known:
        been = [spot for site in sites for spot in progress.seen_in(site)]
        been.sort(key=lambda spot: (progress.visited(spot).searches, spot != at))
        for spot in been:
            if not ways.is_passable(progress, spot):
                return Lead(spot, "the way on may lie past it")
        for spot in been:
            if progress.visited(spot).can_be_searched:
                return Lead(spot, "it has not been searched well")
    for spot in progress.seen:
        if not progress.visited(spot).searched:
            return Lead(spot, "it could not be searched, with them there")
    return Lead(unseen, "no way that you know of leads there")
