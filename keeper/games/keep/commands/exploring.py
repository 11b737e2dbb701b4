"""Commands for playing with no game master."""

import re

from keeper.engine.args import Args, is_whole, one_of, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, fold, match, tidy
from keeper.engine.phrases import shortened
from keeper.engine.view import heading
from keeper.games.keep import land_view, maps
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.commands.world import free_world
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights, morale
from keeper.games.keep.rules.dungeon import delving, encounters, sites
from keeper.games.keep.rules.dungeon.delving import MOST_ROOMS
from keeper.games.keep.rules.dungeon.layout import STEPS
from keeper.games.keep.rules.state import Keep
from keeper.games.keep.rules.world import lairs, land, rumors, town
from keeper.games.keep.rules.world.state import Place
from keeper.journal.random_tables import roll_on


def _sites(play: Keep) -> list[str]:
    return play.documents.names(sites.SITES)


def _depths(play: Keep) -> list[str]:
    return [str(depth + 1) for depth in range(play.rules.dungeon.deepest)]


def _check_able(play: Keep) -> None:
    if play.state.party and not play.state.standing:
        raise KeeperError("Nobody is on their feet. Use bandage, visit or rejoin first.")


@command("dungeon leave", aliases=["dungeon exit"])
def leave(play: Keep, args: Args) -> None:
    """Walk out of the dungeon, without going back to the Keep."""
    play.state.at_peace("leave")
    delving.leave(play)


def _of_the_world(play: Keep, args: Args) -> Place | None:
    """The place of the world that `dungeon` means, if it means one."""
    if play.state.world is None or not play.rules.extras:
        return None
    world = free_world(play, "enter a dungeon")
    here = [place for place in world.here if lairs.has_a_dungeon(place)]
    if not args.text:
        return here[-1] if here and not args.keys else None
    known = {
        place.name: place for place in world.places if place.known and lairs.has_a_dungeon(place)
    }
    if not (found := candidates(args.text, known)):
        return None
    place = known[match(args.text, found, "place")]
    if place not in here:
        raise KeeperError(f"You are not at {place.name}. To go there: travel {place.name}")
    if world.standoff:
        raise KeeperError("The way is barred. Choose by number; moves lists the choices.")
    return place


def _arrived(context: KeepContext) -> Reply:
    site, room = sites.here(context)
    exits = site.plan[site.found[room.number - 1]].exits
    return Reply(
        {"site": site.name, "theme": site.theme, "goal": site.goal, "done": site.done}
        | {"room": room.number, "name": room.name, "exits": list(exits)}
        | {"foes": room.foes and room.foes.text, "treasure": bool(room.treasure)}
    )


@command(
    "dungeon",
    "[NAME] [theme= depth= rooms=]",
    options={"theme": lambda play: play.rules.themes, "depth": _depths, "rooms": ()},
    complete=_sites,
    examples=["dungeon Gallows Mine"],
)
def dungeon(context: KeepContext, args: Args) -> Reply:
    """Enter a dungeon, new or as you left it. With no name, it is the mission's, or a new one.

    The theme is caves, mine, barrow, temple, fort or tower. Depth, from 1 to 3, sets how deadly it
    is, and follows the party's level unless you give it.
    """
    context.state.at_peace("enter a dungeon")
    _check_able(context)
    theme = args.choice("theme", context.rules.themes)
    depth = args.number("depth", 1, context.rules.dungeon.deepest)
    size, mission = args.number("rooms", 2, MOST_ROOMS), context.state.mission
    if context.state.delve and not args.text:
        return Reply(
            _arrived(context).data,
            maps.drawn(context.documents, sites.here(context)[0], context.state.delve.room),
        )
    if place := _of_the_world(context, args):
        lairs.enter(context, place)
        return _arrived(context)
    name = args.text or (mission and mission.site)
    name = tidy(name or shortened(encounters.tables(context).text("Site"), LONGEST_NAME))
    if not context.documents.get(sites.SITES, name) and args.text and not args.keys:
        known = candidates(bare := re.sub("(?i)^the ", "", name), _sites(context))
        name = match(bare, known, "dungeon") if known else name
    if not context.documents.get(sites.SITES, name):
        site = delving.found_site(context, name, theme, depth, size)
    elif theme or depth or size:
        raise KeeperError(f"{name} is dug already, so its theme, depth and rooms are settled.")
    else:
        site = sites.site_named(context.documents, name)
    delving.enter(context, site)
    return _arrived(context)


@command(
    "explore",
    "[ROOM] [DIRECTION|back]",
    complete=(*STEPS, "back"),
    aliases=["x", "go"],
    examples=["explore", "explore 1"],
)
def explore(context: KeepContext, args: Args) -> Reply:
    """Go on to the nearest room that you have not seen, or the way that you choose."""
    sites.here(context)
    context.state.at_peace("explore")
    _check_able(context)
    way: str | int | None = None
    via = None
    if len(args.words) == 2 and is_whole(args.words[0]):
        via = whole(args.words[0], "The room", 1, MOST_ROOMS)
        way = one_of(args.words[1], "The direction", STEPS)
    elif is_whole(args.text):
        way = whole(args.text, "The room", 1, MOST_ROOMS)
    elif args.text:
        way = one_of(args.text, "The direction", (*STEPS, "back"))
    if way == "back" and context.state.delve and not (way := context.state.delve.came_from):
        raise KeeperError("Give a direction or a room's number. To leave, type visit.")
    delving.explore(context, way, via)
    return _arrived(context)


@command("map", "[DUNGEON]", role="read", complete=_sites, aliases=["m"])
def map_(play: Keep, args: Args) -> Reply:
    """Draw this dungeon or another, as far as you have seen it. map land draws the world."""
    delve, known, world = play.state.delve, _sites(play), play.state.world
    if world and (fold(args.text) in ("land", "world") or not (args.text or delve)):
        places = [place for place in world.places if place.known]
        found = [
            {"room": None, "name": each.name, "foes": None, "about": land.described(world, each)}
            for each in places
        ]
        return Reply(
            {"site": None, "done": bool(world.outcome), "rows": found}, [land_view.drawn(world)]
        )
    if not known:
        raise KeeperError("There is no dungeon to draw. Enter one with: dungeon NAME")
    name = match(args.text, known, "dungeon") if args.text else delve.site if delve else known[-1]
    site = sites.site_named(play.documents, name)
    view = maps.drawn(play.documents, site, delve.room if delve and delve.site == name else None)
    rooms = sites.rooms_of(play.documents, site)
    rows = [{"room": r.number, "name": r.name, "foes": r.foes and r.foes.text} for r in rooms]
    return Reply({"site": name, "done": site.done, "rows": rows}, [heading(name), *view])


@command(
    "wander",
    "[check] [depth=N]",
    options={"depth": _depths},
    complete=("check",),
    examples=["wander", "wander check depth=2"],
)
def wander(play: Keep, args: Args) -> Reply:
    """See what turns up, in this dungeon or the wilds. With check, it may be nothing.

    A bare fight then takes it on. If you import a table called Wandering monsters, that is used.
    """
    if args.text:
        one_of(args.text, "The word after wander", ("check",))
    depth = args.number("depth", 1, play.rules.dungeon.deepest)
    depth = depth or (sites.here(play)[0].depth if play.state.delve else None)
    if args.text and not encounters.comes(play):
        ledger.say(play, facts.Quiet(), "Nothing comes.")
        return Reply({"text": None, "foes": False})
    met = encounters.wander(play, depth)
    return Reply({"text": met.text, "foes": bool(met.foes)})


@command("reaction", "[bonus=N]", options={"bonus": ()}, examples=["reaction"])
def reaction(play: Keep, args: Args) -> Reply:
    """Roll how they take to you, on 2d6 plus the best CHA in the party."""
    return Reply({"text": encounters.reaction(play, args.number("bonus", -99, 99) or 0)})


@command(
    "morale",
    "[FOE] [bonus=N]",
    options={"bonus": ()},
    complete=parsing.groups_of_foes,
    examples=["morale"],
)
def morale_(play: Keep, args: Args) -> Reply:
    """Roll whether the foes stand their ground. Level helps them, and losing half does not.

    Name a foe, and only it rolls. If it breaks, it leaves the fight.
    """
    fight, bonus = play.state.fight, args.number("bonus", -99, 99) or 0
    named = parsing.named_foes(play, args.words) if args.words else []
    holds = morale.holds(play, named or (fight.foes if fight else []), bonus)
    if fight and not holds and not named:
        play.warn("To let them go: end routed")
    if fight and not holds:
        fights.rout(play, named)
    return Reply({"holds": holds})


@command("rumor", aliases=["rumour"], examples=["rumor"])
def rumor(context: KeepContext, args: Args) -> Reply:
    """Hear what they are saying at the Keep. Ask the oracle whether it is true.

    In a world it costs a round of drinks, and is about something real.
    """
    if (world := context.state.world) and context.rules.extras and rumors.unheard(world):
        town.at_home(context, "hear rumors")
        town.pay(context, context.rules.world.rumor_price, "a round of drinks")
        return Reply({"text": rumors.hear(context)})
    return Reply(roll_on(context, encounters.tables(context).find("Rumors")))
