"""Arriving in an area of a module, leaving it, and what a fight there leaves behind."""

from keeper.engine.english import sentence, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.view import Block, aside
from keeper.gamekit.context import Context
from keeper.games.keep.model.state import Ended, Spot
from keeper.games.keep.module import dwellers, showing, traps, ways
from keeper.games.keep.module.facts import AreaEntered
from keeper.games.keep.module.progress import Progress, Visited
from keeper.games.keep.rules import facts, ledger
from keeper.journal import places

_STILL_THERE = ("fled", "lost", "ended")
_LONGEST_PROMPT = 28


def go(progress: Progress, spot: Spot) -> None:
    """Walk to an area, and show what is seen there."""
    play, bookmark, is_new = progress.play, progress.bookmark, spot not in progress.seen
    is_new_site = not progress.seen_in(spot[0])
    if is_new:
        progress.save(spot, _first_sight(progress, spot))
    if spot != bookmark.at:
        if (met := progress.facing()) and is_new:
            play.warn(f"That passes the {met.label.lower()} with no roll. To roll: undo, sneak")
        near = [each for each in ways.adjoining(progress, spot) if ways.is_passable(progress, each)]
        _move(progress, spot)
        if is_new and near and bookmark.came_from not in near:
            bookmark.came_from = near[0]
    visited, title = progress.visited(spot), progress.title(spot)
    view: list[Block] = showing.site_in_view(progress, spot[0]) if is_new_site else []
    view += showing.in_view(progress, spot, in_full=is_new or not visited.searches)
    if is_new and progress.is_done(spot[0]):
        is_all = len(progress.seen) == sum(1 for _ in progress.spots())
        view.append(
            aside(f"You have now been in every area of {'the module' if is_all else 'this site'}.")
        )
    fact = AreaEntered(site=bookmark.site, key=bookmark.key, is_new=is_new)
    fact.title = title
    text = sentence(progress.named(spot))
    if visited.foes:
        fact.foes = visited.foes.label
        text += f" {sentence(visited.foes.label)}"
    play.record(fact, text, view=view)
    if is_new:
        label_place(progress, spot)
    traps.on_entering(progress, spot)
    dwellers.come_out(progress, spot, are_stirred=False)


def _first_sight(progress: Progress, spot: Spot) -> Visited:
    play, area = progress.play, progress.area(spot)
    in_sight = [each for each in area.foes if not each.lurking]
    return Visited(
        foes=dwellers.meet(play, [each for each in in_sight if not each.peaceful]),
        folk=dwellers.meet(play, [each for each in in_sight if each.peaceful]),
        lurking=[n for n, each in enumerate(area.foes) if each.lurking and not each.peaceful],
        traps=list(range(len(area.traps))),
    )


def label_place(progress: Progress, spot: Spot) -> None:
    """Give the logbook an area's title, if it is known."""
    if isinstance(play := progress.play, Context) and (title := progress.title(spot)):
        label = places.label_of(play, progress.place(spot))
        if not label.title:
            places.save_label(play, label.model_copy(update={"title": title}))


def _move(progress: Progress, spot: Spot | None) -> None:
    bookmark = progress.bookmark
    bookmark.came_from, bookmark.at, bookmark.wanderers = bookmark.at, spot, None
    bookmark.last = spot or bookmark.last
    bookmark.site = progress.book.sites[spot[0]].label if spot else ""
    bookmark.key = progress.area(spot).key if spot else ""
    bookmark.prompt = shortened(progress.named(spot), _LONGEST_PROMPT) if spot else ""
    bookmark.place = progress.place(spot) if spot else ""
    progress.play.state.met = None


def step_out(progress: Progress) -> None:
    """Take the party out of whatever area it is in, without a word."""
    _move(progress, None)
    progress.bookmark.came_from = None


def leave(progress: Progress) -> None:
    site = progress.site_place(progress.here[0])
    step_out(progress)
    progress.play.record(facts.Dungeon(told=""), f"The party leaves {site}.")


def way_back(progress: Progress) -> Spot | None:
    """Give the area that the party came from, unless foes hold that too."""
    back = progress.bookmark.came_from
    return back if back and not progress.visited(back).barring else None


def fall_back(progress: Progress) -> None:
    """Go back the way that the party came, or else outside."""
    bookmark, back = progress.bookmark, way_back(progress)
    if bookmark.at and not bookmark.wanderers:
        visited = progress.visited(bookmark.at)
        visited.retreated = True
        progress.save(bookmark.at, visited)
    text = f"The party falls back to {progress.named(back)}" if back else "The party gets away"
    _move(progress, back)
    bookmark.came_from = None
    ledger.say(progress.play, facts.Retreat(), sentence(text))


def after_fight(progress: Progress, ended: Ended) -> None:
    """Update the area. Foes that the party ran from stay in it, wounds and all."""
    bookmark, play = progress.bookmark, progress.play
    if not ended.for_room:
        return
    were_passing = bookmark.wanderers is not None
    if not were_passing and bookmark.at:
        visited = progress.visited(bookmark.at)
        met = visited.foes or visited.folk
        if not visited.foes:
            visited.folk = None
        visited.foes, visited.at_peace = None, False
        if met and ended.survivors and ended.outcome in _STILL_THERE:
            visited.foes = dwellers.left_of(met, ended.survivors)
            visited.retreated = True
            if ended.outcome == "ended":
                play.warn("They are still here. If they left or made terms, type: end parley")
        progress.save(bookmark.at, visited)
    if ended.outcome == "fled":
        fall_back(progress)
    bookmark.wanderers = None
    if bookmark.at and play.state.standing and ended.outcome not in _STILL_THERE:
        dwellers.come_out(progress, bookmark.at, are_stirred=False)


def come_to_terms(progress: Progress, outcome: str) -> None:
    """Settle with whoever is here, so that they are gone."""
    if not progress.bookmark.wanderers:
        visited = progress.visited(progress.here)
        if visited.foes is None:
            raise KeeperError("There is no fight, and nobody here to come to terms with.")
        visited.foes, visited.at_peace = None, False
        progress.save(progress.here, visited)
        if isinstance(progress.play, Context):
            places.set_status(progress.play, progress.place(progress.here), "cleared")
    progress.bookmark.wanderers = progress.play.state.met = None
    progress.play.record(facts.Terms(), f"That is settled without a fight ({outcome}).")


def face_whoever_is_here(progress: Progress) -> None:
    """Set what a bare `fight` or `odds` takes on."""
    bookmark, state = progress.bookmark, progress.play.state
    visited = progress.visited(bookmark.at) if bookmark.at else None
    state.met = bookmark.wanderers or (visited and (visited.foes or visited.folk)) or state.met
