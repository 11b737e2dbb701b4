"""The numbered moves in a module. None of them says what the party has not seen."""

import re
from functools import partial

from keeper.engine.content import words
from keeper.engine.english import capitalized, counted, percent
from keeper.engine.moves import Costs, Move
from keeper.engine.names import key_of, stems
from keeper.engine.view import aside
from keeper.games.keep.delving import meetings
from keeper.games.keep.delving import menus as room_menus
from keeper.games.keep.delving.offers import Offer
from keeper.games.keep.model.state import Encounter, Foe, KeepPlay, Spot
from keeper.games.keep.module import (
    dwellers,
    finding,
    keys,
    leads,
    rumors,
    showing,
    traps,
    walking,
    ways,
)
from keeper.games.keep.module.progress import Progress
from keeper.games.keep.odds import forecast, rough
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights, wounds
from keeper.games.keep.rules.d6 import unasked

_MOST_WAYS, _MOST_NEXT_KEYS, _MOST_RETURNS, _MOST_SITES = 3, 2, 1, 12


def offers(progress: Progress) -> list[Offer]:
    """List what `choose` can take: the ways past foes, or past a trap."""
    play, at = progress.play, progress.bookmark.at
    if play.state.fight or not play.state.standing:
        return []
    if met := progress.facing():
        return [*_ways_past(progress, met, fights.preview_foes(play, met)), _retreat(progress)]
    if at and (trap := progress.visited(at).noticed) is not None:
        return [*traps.offers(progress, at, trap), _retreat(progress)]
    return []


def _ways_past(progress: Progress, met: Encounter, seen: list[Foe]) -> list[Offer]:
    play, settle = progress.play, partial(_settle, progress)
    if not seen:
        return [Offer("pass", "nothing here will fight", partial(settle, "They let you by."))]
    found = [] if met.alert else [meetings.sneak_offer(play, seen, partial(_slip, progress, met))]
    speakers = [foe for foe in seen if not _is_among(foe, _beasts(play))]
    if speakers:
        found.append(meetings.talk_offer(play, met, seen, partial(_hear_out, progress)))
    if speakers and _is_among(speakers[0], play.rules.delving.greedy):
        found += meetings.pay_offers(play, seen, settle)
    return found


def _beasts(play: KeepPlay) -> list[str]:
    return [*play.rules.delving.deaf, *words("keep", "module")["foes"]["beasts"]]


def _is_among(foe: Foe, names: list[str]) -> bool:
    """Tell whether a foe's name has one of these in it, as `orc chief` has `orc`."""
    species = f" {' '.join(stems(foe.species))} "
    return any(f" {name} " in species for name in names)


def _slip(progress: Progress, met: Encounter, _: str) -> None:
    ledger.say(progress.play, facts.Happened(), f"The party slips past the {met.label.lower()}.")
    if progress.bookmark.wanderers:
        progress.bookmark.wanderers = progress.play.state.met = None
    elif foes := (visited := progress.visited(progress.here)).foes:
        foes.slipped = True
        progress.save(progress.here, visited)


def _settle(progress: Progress, text: str) -> None:
    """Make peace. An area's own foes stay where they are, with what is theirs."""
    if progress.bookmark.wanderers:
        progress.bookmark.wanderers = progress.play.state.met = None
    else:
        visited = progress.visited(progress.here)
        visited.at_peace = True
        progress.save(progress.here, visited)
    ledger.say(progress.play, facts.Happened(), text)


def _hear_out(progress: Progress, text: str) -> None:
    """Make peace, and show any terms that the book gives."""
    terms = [] if progress.bookmark.wanderers else _terms(progress, progress.here)
    _settle(progress, text)
    if terms:
        how = aside("Play that out with check or ask. If they leave: end parley")
        view = [*showing.quoted_from(progress, terms), how]
        progress.play.record(facts.Quiet(), "They are open to terms.", view=view)


def _retreat(progress: Progress) -> Offer:
    back, at = walking.way_back(progress), progress.bookmark.at
    about = f"to {progress.named(back, at and at[0])}" if back else "outside"
    return Offer("retreat", about, partial(walking.fall_back, progress))


def choices(progress: Progress) -> list[Move]:
    """List the moves between fights, for a party that is on its feet."""
    at, pressing = progress.bookmark.at, [offer.as_move() for offer in offers(progress)]
    if met := progress.facing():
        return [*_fight(progress.play, met), *pressing]
    return pressing or (_in_an_area(progress, at) if at else _outside(progress))


def _fight(play: KeepPlay, met: Encounter, kind: str = "fight") -> list[Move]:
    if not (seen := fights.preview_foes(play, met)):
        return []
    cost, policy = (
        rough.hp_cost(play.rules, play.state, seen),
        unasked(wounds.policy_of(play, None)),
    )
    about = rough.in_words(cost, play.state)
    if odds := forecast.at_a_glance(play.rules, play.state, seen, policy):
        about = f"nobody down {min(odds.nobody_down, 0.99):.0%}"
        about += f", you win {percent(odds.win)}" if odds.win < 0.95 else ""
        about += f", about {odds.luck_spent:.0f} Luck" if odds.luck_spent > 0.5 else ""
    label = f"fight {met.label[0].lower()}{met.label[1:]}"
    if len(label) > 40:
        label, about = "fight", f"{met.label.lower()}: {about}"
    return [Move(kind, "fight", about, label, costs=Costs(fight=True), subject=cost)]


def _terms(progress: Progress, spot: Spot) -> list[str]:
    """List what the referee is told of bargaining with an area's foes."""
    area, cues = progress.area(spot), "|".join(words("keep", "module")["foes"]["terms"])
    told = showing.paragraphs(area.passages, "referee")
    has_foes = any(not each.peaceful for each in area.foes)
    return [text for text in told if has_foes and re.search(rf"(?i)\b(?:{cues})", text)]


def _is_worth_reading(progress: Progress, spot: Spot) -> bool:
    told = showing.paragraphs(progress.area(spot).passages, "referee")
    terms = _terms(progress, spot)
    untold = " ".join(text for text in told if text not in terms)
    size, shown = len(untold.split()), len(" ".join(progress.area(spot).seen()).split())
    return size >= progress.play.rules.module.worth_reading or (size > 2 and 2 * size >= shown)


def _in_an_area(progress: Progress, at: Spot) -> list[Move]:
    play, visited = progress.play, progress.visited(at)
    found = [*_equipping(play), *room_menus.healing(play)]
    if progress.to_take(at) and not visited.foes:
        found.insert(0, _looting(progress, at))
    searching = finding.searcher(play)
    about = searching.about + ("; something may come" if dwellers.is_dangerous(progress) else "")
    if visited.foes and not visited.at_peace:
        about = f"{searching.about}; fail, and they hear you"
    elif visited.searched:
        about = "done well"
    found.append(Move("search", "search", about))
    if _is_worth_reading(progress, at):
        found.append(Move("read", "read", "the book has more to say here; it shows secrets too"))
    if not dwellers.is_dangerous(progress):
        found += _gossip(progress)
    found += _ways_on(progress, at)
    if visited.foes:
        found += _fight(play, visited.foes, "attack")
    if ways.is_a_way_out(progress, at):
        found.append(Move("leave", "go out", "to another site"))
    return [*found, Move("home", "visit", "to heal", "go home")]


def _looting(progress: Progress, at: Spot) -> Move:
    if progress.visited(at).folk and all(each.peaceful for each in progress.area(at).foes):
        return Move("steal", "loot", "it is somebody's")
    if dwellers.is_a_town(progress.play, progress.book.sites[at[0]]):
        return Move("steal", "loot", "take what is here, whoever's it is")
    return Move("chore", "loot", "something here is worth taking")


def _equipping(play: KeepPlay) -> list[Move]:
    return [*room_menus.equipping(play), *room_menus.learning(play)] if play.rules.extras else []


def _going(progress: Progress, kind: str, to: Spot, about: str, way: str = "") -> Move:
    """Make a move to an area. It is named for its way if that is known, and else for the area."""
    at, key = progress.bookmark.at, keys.as_known(progress, to)
    where = key if at and at[0] == to[0] else keys.as_typed(progress, to)
    if progress.book.sites[1:] and (kind == "site" or not (way or progress.seen_in(to[0]))):
        where = f"site {progress.book.sites[to[0]].label}"
    elif where == key and key[0].isdigit():
        where = f"{'room' if dwellers.is_dangerous(progress) else 'area'} {key}"
    about = f"to {where}{f', {about}' if about else ''}" if way else about
    move = Move(kind, f"go {keys.as_typed(progress, to)}", about, way or where, subject=to)
    return move._replace(words=capitalized(way) if way else f"Go to {where}", stakes=about)


def _ways_on(progress: Progress, at: Spot) -> list[Move]:
    """List the ways into the unknown, then to what was left undone, then the way back."""
    onward = ways.onward(progress, at)
    by_exit = [way for way in onward if way.start]
    chosen = by_exit[: max(sum(way.start == at for way in by_exit), _MOST_WAYS)]
    chosen += [way for way in onward if not way.start][: _MOST_NEXT_KEYS - bool(chosen)]
    found = []
    for way in chosen:
        if way.start == at:
            found.append(
                _going(progress, "way", way.to, "" if way.about else "a way on", way.about)
            )
        elif way.start:
            about = f"{way.about or 'on'} from {progress.named(way.start, at[0])}"
            found.append(_going(progress, "way", way.to, about))
        else:
            found.append(_going(progress, "way", way.to, "not yet seen"))
    undone = [(spot, _undone(progress, spot)) for spot in ways.by_distance(progress, at)[1:]]
    returns = [_going(progress, "return", spot, f"back to {what}") for spot, what in undone if what]
    if not found and (lead := leads.next_one(progress)) and lead.to != at:
        found.append(_going(progress, "lead", lead.to, lead.why))
    found += [
        move for move in returns[:_MOST_RETURNS] if not found or move.subject != found[0].subject
    ]
    back = progress.bookmark.came_from
    if back and all(move.subject != back for move in found):
        title = progress.title(back)
        is_its_key = key_of(title) == key_of(progress.area(back).key)
        found.append(_going(progress, "back", back, "" if is_its_key else title, "back"))
    return found


def _undone(progress: Progress, spot: Spot) -> str:
    """Name what the party left waiting in an area."""
    visited = progress.visited(spot)
    if visited.barring:
        return f"the {visited.barring.label.lower()}"
    if visited.noticed is not None:
        return "the trap"
    return "the treasure" if progress.to_take(spot) and not (visited.foes or visited.folk) else ""


def _outside(progress: Progress) -> list[Move]:
    play, last, found = progress.play, progress.bookmark.last, list[Move]()
    sites = ways.known_sites(progress)
    sites.sort(key=lambda site: (progress.is_done(site), not (last and last[0] == site)))
    for site in sites[:_MOST_SITES]:
        seen, size = len(progress.seen_in(site)), len(progress.book.sites[site].areas)
        about = ", ".join(filter(None, (progress.site_title(site), f"{seen} of {size} areas seen")))
        to = leads.way_into(progress, site)
        if not (seen or progress.book.sites[1:]):
            about = "the way in"
        elif not seen:
            is_a_town = dwellers.is_a_town(play, progress.book.sites[site])
            about = f"{counted(size, 'area')}{', where people live' * is_a_town}"
        found.append(_going(progress, "site", to, about))
    if not progress.seen and progress.book.intro:
        found.append(Move("read", "read intro", "the opening pages, as printed"))
    return [*_equipping(play), *room_menus.healing(play), *found, *_gossip(progress)]


def _gossip(progress: Progress) -> list[Move]:
    has_more = (table := rumors.table_for(progress)) and rumors.unheard(progress, table)
    return [Move("rumor", "rumor", "hear what they are saying")] if has_more else []
