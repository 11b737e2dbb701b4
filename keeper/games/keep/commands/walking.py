"""Commands for walking through a place that a book describes: going, marking and searching."""

import re
from itertools import takewhile
from typing import Annotated, NamedTuple

from keeper.engine import grammar
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted, sentence, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, words_of
from keeper.engine.params import Param, Prose
from keeper.games.keep import goods, params
from keeper.games.keep.commands import exploring, items
from keeper.games.keep.model.state import Character
from keeper.games.keep.module import commands as module
from keeper.games.keep.module.progress import is_running
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import areas, facts
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.rules.party import checks
from keeper.journal import place_commands, places, spots
from keeper.journal.facts import PlaceMarked
from keeper.journal.spots import Spot

_TOWARD = re.compile(r"(?:(?:back|on|over|down|up) )?(?:to|into|inside|in) ", re.I)
_KEYED = re.compile(r"#?([A-Za-z]?[0-9]+[a-z]?)(?:\s+|$)")
_PURPOSE = re.compile(r" ((?:to (?!the |level )[a-z]|for (?:an?|some) ).*)")
_OUT = ("out", "outside", "back out")


class Way(NamedTuple):
    """Where `go` was told to go."""

    spot: Spot
    is_a_place: bool  # Whether `to` or a room's key says so. `go north` and `go home` have neither.
    reason: str = ""


def _way(context: KeepContext, args: Args) -> Way:
    text = " ".join(args.pop_text().split())
    if is_running(context):
        return Way(Spot(text), True)
    toward = _TOWARD.match(text)
    text = text[toward.end() :] if toward else text
    purpose = _PURPOSE.search(text) if ":" not in text else None
    spot = place_commands.spot_in(text[: purpose.start()] if purpose else text)
    return Way(spot, bool(toward or (spot.key and spot.is_sure)), purpose[1] if purpose else "")


def _destinations(context: KeepContext) -> list[str]:
    return module.known_keys(context) if is_running(context) else places.known(context)


@command("go", examples=["go to the tavern", "go to Cave D, room 17", "go 18", "go out"])
def go(
    context: KeepContext,
    way: Annotated[Way | None, Prose(_destinations, read=_way, usage="PLACE|ROOM|back|out")] = None,
) -> Reply:
    """Go to a place, or to a room of the site that you are in. In a dungeon, it is explore.

    In a module, give a key, a site and a key, or an exit, and you are told what the party sees.
    """
    if is_running(context):
        return module.go(context, way.spot.text if way else "")
    if context.state.delve or way is None:
        return _in_a_dungeon(context, way)
    spot, here = way.spot, context.journal.place
    if fold(spot.text) in _OUT and here and not context.state.world:
        context.state.require_no_fight("leave")
        site = spots.site_of(here)
        return place_commands.go_to(context, Spot(f"{site}, outside" if site else "outside"))
    if fold(spot.text) == "back" and not context.state.world:
        before = [name for name in places.been_to(context) if name != here]
        if not before:
            raise KeeperError("There is nowhere to go back to. Try: go out, or go to PLACE")
        spot = spots.read(before[-1])
    is_known = spots.plain(spot.text) in map(spots.plain, places.known(context))
    is_home = spots.plain(spot.text) in goods.listed_as("home")
    if context.state.world or is_home or not (way.is_a_place or is_known or spot.key):
        raise KeeperError(f"To say where you are: at {spot.text}. For a dungeon: dungeon NAME")
    context.state.require_no_fight("go on")
    reply = place_commands.go_to(context, spot)
    if way.reason:
        context.facts[-1].text = sentence(f"{context.facts[-1].text.rstrip('.')}, {way.reason}")
    return reply


def _in_a_dungeon(context: KeepContext, way: Way | None) -> Reply:
    spot = way.spot if way else Spot("")
    said = f"{spot.key} {spot.title}" if spot.key and not spot.site else spot.text
    reply: Reply = exploring.explore.run(context, exploring.explore.parse(said))
    return reply


def _room(context: KeepContext, args: Args) -> Spot | None:
    """Read a room's key. Unless a status follows it, the rest is its title."""
    found = _KEYED.match(args.text)
    if found and _status_in(args.text[found.end() :]):
        return spots.read(f"room {args.pop_word().lstrip('#')}")
    spot = place_commands.spot_in(f"room {args.text}")
    if not spot.key or (spot.site and not found and not spots.letter_of(spot.site)):
        return None
    args.pop_text()
    return spot


def _status_in(text: str) -> str | None:
    """Give the status that some words begin with."""
    first = next((word for word in words_of(text)[:2] if word != "is"), "")
    found = candidates(first, places.STATUSES) if len(first) > 3 else []
    return found[0] if found else None


def _status(context: KeepContext, args: Args) -> str:
    if not (status := _status_in(args.text)):
        choices = listed(places.STATUSES[:-1], "or")
        raise KeeperError(f"Give a room's number, or {choices}, not {quoted(args.text)}.")
    if fold(args.pop_word()) == "is":
        args.pop_word()
    return status


@command("room", aliases=["area"], examples=["room 9", "room locked Needs the brass key"])
def room(
    context: KeepContext,
    key: Annotated[Spot | None, Param("number", read=_room, usage="N")] = None,
    status: Annotated[
        str, Param("choice", places.STATUSES, read=_status, usage="cleared|locked|later|seen")
    ] = "",
    note: Annotated[str, Prose()] = "",
) -> Reply:
    """Go to room N of this site, or mark a room for places and todo. Without N, it is this one.

    Winning a fight in a place marks it cleared, and fleeing marks it held.
    """
    if not status:
        reply: Reply = (
            go.handler(context, Way(key, True)) if key else place_commands.look.handler(context)
        )
        return reply
    name = places.name_for(context, key) if key else context.journal.place
    if name is None:
        raise KeeperError("Say where you are first, as in: at Cave D, room 17")
    note = note.lstrip(":,-–— ")
    places.set_status(context, name, status, note)
    fact = PlaceMarked(place=name, status=status, note=note)
    context.record(fact, sentence(places.titled(f"{name} is marked {status}", note)))
    return Reply({"place": name, "status": status, "note": note or None})


def is_in_reach(text: str) -> bool:
    """Tell whether the words after `search` are a deed, such as `the room` or `for traps`."""
    said = [singular(word) for word in fold(text).rstrip(".!").split() if "=" not in word]
    if said in (["room"], ["area"], ["around"], ["everywhere"]):
        return True
    if said[:1] == ["for"]:
        return any(word in goods.listed_as("sought") for word in said)
    head = list(takewhile(lambda word: word != "for", said))
    leads = bool(said) and (said[0] in (*grammar.articles(), "this") or grammar.is_link(said[0]))
    is_near = "dead" in head or any(word in goods.listed_as("surroundings") for word in head[-1:])
    return (leads or head != said) and is_near


@command("search here", alone="search", examples=["search here for traps"])
def search(
    context: KeepContext,
    what: Annotated[str, Prose()] = "",
    *,
    by: Annotated[Character | None, params.SOMEONE] = None,
) -> Reply:
    """Search where you are. `search the room` does the same.

    It is a WIS check by whoever is best at it, and your book says what a success turns up. In a
    dungeon of keeper's, it takes the room's treasure if there is any. In a module that keeper runs,
    a success shows what is hidden, and something may come while you look.
    """
    state = context.state
    if state.module and state.module.at:
        return module.search(context, params.able(by) if by else None)
    state.require_no_fight("search")
    fights.require_fighters(state)
    if state.delve and (here := areas.here(context)[1]).treasure and not here.foes:
        items.loot.handler(context)
        return Reply({"success": True})
    attribute = "wis" if "wis" in context.rules.characters.attributes else None
    who = params.able(by) if by else checks.best_at(context, attribute)
    reason = f"to search {'the room' if fold(what) in ('', 'room') else what}"
    success = checks.for_a_reason(context, facts.Checked, who, attribute, 0, reason)
    return Reply({"success": success, "name": who.name})
