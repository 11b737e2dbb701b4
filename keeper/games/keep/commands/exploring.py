"""Commands for playing with no game master."""

import re
from typing import Annotated, Any

from keeper.engine.args import Args, is_whole, whole
from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, listed, quoted, shortened
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, fold, match, tidy
from keeper.engine.params import Choice, Number, Param, Prose
from keeper.engine.random_tables import OWN_TABLES
from keeper.engine.view import heading
from keeper.engine.words import unquoted
from keeper.gamekit.context import Context
from keeper.games.keep import menus, params
from keeper.games.keep.delving import dungeons, encounters, meetings, room_view, scenes
from keeper.games.keep.delving.dungeons import MOST_ROOMS
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Place
from keeper.games.keep.module import dwellers, map_commands
from keeper.games.keep.module import rumors as module_rumors
from keeper.games.keep.module.progress import is_running, progress_of
from keeper.games.keep.params import KeepContext, PresentFoes
from keeper.games.keep.rules import areas, facts, hearsay, ledger
from keeper.games.keep.rules.combat import fights, powers
from keeper.games.keep.rules.layout import STEPS
from keeper.games.keep.world import lairs, land, rumors, town, world_view
from keeper.games.keep.world.town import require_free_party
from keeper.journal import spots
from keeper.journal.random_tables import roll_on

_VERDICT = re.compile(r"#?([0-9]{1,9})(?: +(?:is |was )?(\w+))?", re.I)


def _sites(play: KeepPlay) -> list[str]:
    return play.documents.names(areas.SITES)


SiteName = Annotated[str, Param("choice", _sites, usage="NAME")]
Depth = Annotated[int | None, Number(1, lambda play: play.rules.dungeon.deepest)]


@command("dungeon leave", aliases=["dungeon exit"])
def leave(play: KeepPlay) -> None:
    """Walk out of the dungeon, without going back to the Keep."""
    play.state.require_no_fight("leave")
    dungeons.leave(play)


def _of_the_world(play: KeepPlay, typed: str, is_described: bool) -> Place | None:
    """Find the place of the world that `dungeon` means, if it means one."""
    if (world := play.state.world) is None:
        return None
    if not play.rules.extras and not candidates(typed, (p.name for p in world.places if p.known)):
        return None
    require_free_party(play, "enter a dungeon")
    here = [place for place in world.here if lairs.has_a_dungeon(place)]
    if not typed:
        return here[-1] if here and not is_described else None
    known = {p.name: p for p in world.places if p.known and lairs.has_a_dungeon(p)}
    if not (found := candidates(typed, known)):
        return None
    place = known[match(typed, found, "place")]
    if place not in here:
        raise KeeperError(f"You are not at {place.name}. To go there: travel {place.name}")
    if world.standoff:
        raise KeeperError("The way is barred. Choose by number; moves lists the choices.")
    return place


def _arrived(context: KeepContext) -> Reply:
    site, room = areas.here(context)
    exits = site.plan[site.place_of(room)].exits
    return Reply(
        {"site": site.name, "theme": site.theme, "goal": site.goal, "done": site.done}
        | {"room": room.number, "name": room.name, "exits": list(exits)}
        | {"foes": room.foes and room.foes.text, "treasure": bool(room.treasure)}
    )


@command("dungeon", examples=["dungeon Gallows Mine"])
def dungeon(
    context: KeepContext,
    typed: SiteName = "",
    *,
    theme: Annotated[str | None, Choice(lambda play: play.rules.themes)] = None,
    depth: Depth = None,
    rooms: Annotated[int | None, Number(2, MOST_ROOMS)] = None,
) -> Reply:
    """Enter a dungeon, new or as you left it. With no name, it is the mission's, or a new one.

    The theme is caves, mine, barrow, temple, fort or tower. Depth, from 1 to 3, sets how deadly it
    is, and follows the party's level unless you give it.
    """
    context.state.require_no_fight("enter a dungeon")
    context.state.require_standing()
    is_described, mission = bool(theme or depth or rooms), context.state.mission
    if context.state.delve and not typed:
        return Reply(
            _arrived(context).data,
            room_view.map_of(context.documents, areas.here(context)[0], context.state.delve.room),
        )
    if place := _of_the_world(context, typed, is_described):
        lairs.enter(context, place)
        return _arrived(context)
    name = typed or (mission and mission.site)
    name = tidy(name or shortened(encounters.tables(context).text("Site"), LONGEST_NAME))
    if not context.documents.get(areas.SITES, name) and typed and not is_described:
        known = candidates(bare := re.sub("(?i)^the ", "", name), _sites(context))
        name = match(bare, known, "dungeon") if known else name
    if not context.documents.get(areas.SITES, name):
        site = dungeons.dig_site(context, name, theme, depth, rooms)
    elif is_described:
        raise KeeperError(f"{name} is dug already, so its theme, depth and rooms are settled.")
    else:
        site = areas.site_named(context.documents, name)
    dungeons.enter(context, site)
    return _arrived(context)


def _room(play: KeepPlay, args: Args) -> int | None:
    areas.here(play)
    return whole(args.pop_word(), "The room", 1, MOST_ROOMS) if is_whole(args.words[0]) else None


@command("explore", aliases=["x"], examples=["explore", "explore 1"])
def explore(
    context: KeepContext,
    room: Annotated[int | None, Param("number", read=_room)] = None,
    direction: Annotated[str | None, Choice((*STEPS, "back"), usage="DIRECTION|back")] = None,
) -> Reply:
    """Go on to the nearest room that you have not seen, or the way that you choose."""
    areas.here(context)
    context.state.require_no_fight("explore")
    context.state.require_standing()
    way, via = direction or room, room if direction else None
    if via and way == "back":
        raise KeeperError(f"From room {via}, the way must be {listed(STEPS, 'or')}.")
    if way == "back" and context.state.delve and not (way := context.state.delve.came_from):
        raise KeeperError("Give a direction or a room's number. To leave, type visit.")
    dungeons.explore(context, way, via)
    return _arrived(context)


@command("map", role="read", aliases=["m"])
def map_(play: KeepPlay, typed: SiteName = "") -> Reply:
    """Draw this dungeon or another, as far as you have seen it. map land draws the world."""
    delve, known, world = play.state.delve, _sites(play), play.state.world
    if is_running(play) and fold(typed) not in ("land", "world", *map(fold, known)):
        return map_commands.drawn(progress_of(play), typed)
    if world and (fold(typed) in ("land", "world") or not (typed or delve)):
        places = [place for place in world.places if place.known]
        found = [
            {"room": None, "name": each.name, "foes": None, "about": land.described(world, each)}
            for each in places
        ]
        data = {"site": None, "done": bool(world.outcome), "rows": found}
        return Reply(data, [world_view.drawn(world)])
    if not known:
        raise KeeperError("There is no dungeon to draw. Enter one with: dungeon NAME")
    name = match(typed, known, "dungeon") if typed else delve.site if delve else known[-1]
    site = areas.site_named(play.documents, name)
    view = room_view.map_of(
        play.documents, site, delve.room if delve and delve.site == name else None
    )
    rooms = areas.rooms_of(play.documents, site)
    rows = [{"room": r.number, "name": r.name, "foes": r.foes and r.foes.text} for r in rooms]
    return Reply({"site": name, "done": site.done, "rows": rows}, [heading(name), *view])


def _own_wanderers(play: KeepPlay) -> str:
    """Name the player's table of wandering monsters for the present site, if there is one."""
    place = play.journal.place if isinstance(play, Context) else None
    site = f" {spots.plain(spots.site_of(place))} " if place else None
    tables = (name for name in play.documents.names(OWN_TABLES) if "wander" in fold(name))
    return next((name for name in tables if site and site in f" {spots.plain(name)} "), "")


@command("wander", examples=["wander", "wander check depth=2"])
def wander(
    play: KeepPlay,
    check: Annotated[str, Choice(("check",), usage="check", what="the word after wander")] = "",
    *,
    depth: Depth = None,
) -> Reply:
    """See what turns up, in this dungeon or the wilds. With check, it may be nothing.

    A bare fight then takes it on. A table of your own called Wandering monsters is used
    instead, or one such as Cave D wandering monsters while you are there.
    """
    depth = depth or (areas.here(play)[0].depth if play.state.delve else None)
    if check and not encounters.comes(play):
        ledger.say(play, facts.Quiet(), "Nothing comes.")
        return Reply({"text": None, "foes": False})
    if is_running(play) and not (depth or _own_wanderers(play) or play.state.fight):
        met = dwellers.wander(progress := progress_of(play))
        return Reply({"text": " ".join(progress.shown) or met.text, "foes": bool(met.foes)})
    met = encounters.wander(play, depth, own := _own_wanderers(play))
    unused = [name for name in play.documents.names(OWN_TABLES) if "wander" in fold(name)]
    if unused and not own and not encounters.tables(play).get(encounters.WANDERERS):
        play.warn(f"Yours is not named for this place. To roll it instead: table {unused[0]}")
    return Reply({"text": met.text, "foes": bool(met.foes)})


@command("reaction", examples=["reaction", "reaction orcs"])
def reaction(play: KeepPlay, foe: params.Whom = "", *, bonus: params.SignedBonus = 0) -> Reply:
    """Roll how they take to you, on 2d6 plus the best CHA in the party."""
    return Reply({"text": encounters.reaction(play, bonus, foe)})


@command("morale", examples=["morale"])
def morale_(play: KeepPlay, named: PresentFoes = (), *, bonus: params.Bonus = 0) -> Reply:
    """Roll whether the foes stand their ground. Level helps them, and losing half does not.

    Name a foe, and only it rolls. If it breaks, it leaves the fight.
    """
    fight = play.state.fight
    holds = powers.morale_holds(play, named or (fight.foes if fight else []), bonus)
    if not fight:
        play.warn("No foe is in a fight, so that was rolled with no level and no losses.")
    if fight and not holds and not named:
        play.warn("To let them go: end routed")
    if fight and not holds:
        fights.rout(play, named)
    return Reply({"holds": holds})


@command(
    "rumor",
    aliases=["rumour"],
    examples=["rumor", "rumor The ogre can be bought", "rumor 1 false"],
)
def rumor(
    context: KeepContext, text: Annotated[str, Prose(usage="TEXT|N true|N false")] = ""
) -> Reply:
    """Hear what they are saying at the Keep, write down a rumor from a book, or settle rumor N.

    In a world, hearing one costs a round of drinks, and it is about something real.
    """
    if text:
        return Reply(_own_rumor(context, unquoted(text)))
    if is_running(context) and (table := module_rumors.table_for(progress_of(context))):
        heard = module_rumors.hear(progress_of(context), table)
        return Reply({"id": heard.number, "text": heard.text})
    if (world := context.state.world) and context.rules.extras and rumors.unheard(world):
        town.at_home(context, "hear rumors")
        town.pay(context, context.rules.world.rumor_price, "a round of drinks")
        return Reply({"text": rumors.hear(context)})
    rolled = roll_on(context, encounters.tables(context).find("Rumors"))
    return Reply(rolled | {"id": hearsay.remember(context, rolled["text"]).number})


def _own_rumor(play: KeepPlay, text: str) -> dict[str, Any]:
    if found := _VERDICT.fullmatch(text):
        if not found[2] or not (verdict := candidates(found[2], ("true", "false"))):
            raise KeeperError(f"Type rumor {found[1]} true, or rumor {found[1]} false.")
        heard = hearsay.settle(play, int(found[1]), verdict == ["true"])
    else:
        heard = hearsay.hear(play, " ".join(text.split()))
    return {"id": heard.number, "text": heard.text, "true": heard.true}


def _keys(play: KeepPlay) -> list[str]:
    return [offer.key for offer in menus.offers(play)]


@command("choose")
def choose(
    play: KeepPlay, choice: Annotated[str, Param("choice", _keys, what="a choice from moves")]
) -> None:
    """Take one of the choices on offer, such as sneak or pay. Its number alone does the same."""
    if play.menu and fold(choice) == "back":
        play.menu = ""
        return
    offers = {offer.key: offer for offer in menus.offers(play)}
    if len(found := candidates(choice, offers)) != 1:
        if fold(choice) == "talk" and is_running(play) and not offers:
            raise KeeperError("Keeper cannot speak for them. Type read, or ask the oracle: ask ...")
        raise KeeperError(f"{quoted(choice)} is not on offer here. To see what is: moves")
    in_a_scene = (
        not is_running(play) and not meetings.facing(play) and scenes.present(play) is not None
    )
    fact = facts.Chose(choice=capitalized(found[0]), in_a_scene=in_a_scene)
    play.record(fact, f"The party chooses: {found[0]}.", view=[])
    offers[found[0]].act()
