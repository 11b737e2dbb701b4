"""The choices in a room where nothing waits: at most four (X15)."""

from keeper.games.keep.menus import chores
from keeper.games.keep.menus.choice import Choice
from keeper.games.keep.rules.dungeon import sites, ways
from keeper.games.keep.rules.dungeon.sites import Room, Site
from keeper.games.keep.rules.state import Keep

MOST = 4


def choices(play: Keep, site: Site, room: Room) -> list[Choice]:
    state, rooms = play.state, sites.rooms_of(play.documents, site)
    first = [*chores.equipping(play), *chores.healing(play)]
    if room.treasure and not room.foes:
        first.insert(0, Choice("chore", "loot", about="something here is worth taking"))
    last = [_going_home(play, site)]
    if site.done and state.world:
        last.append(Choice("leave", "dungeon leave", "go outside"))
    elif site.done and state.mission:
        last.insert(0, Choice("chore", "mission success", about="the goal is won"))
    onward = [_of_way(site, rooms, room, way) for way in ways.onward(site, rooms, room)]
    first = first[: max(1, MOST - len(last) - len(onward[:2]))]
    return [*first, *onward[: MOST - len(first) - len(last)], *last]


def _going_home(play: Keep, site: Site) -> Choice:
    return Choice("home", "visit", "go home", "" if site.done else "and they will be ready for you")


def _of_way(site: Site, rooms: list[Room], here: Room, way: ways.Way) -> Choice:
    """Its subject is what that way seems to hold, or the room, if the party has been in it."""
    if not way.direction:
        room = rooms[way.last_room - 1]
        about = room.foes.label.lower() if room.foes else "the trap" if room.trap else "treasure"
        return Choice(
            "return", f"explore {room.number}", f"room {room.number}", f"back to {about}", room
        )
    hint, seems = (site.hints[way.route[-1]], site.seems[way.route[-1]]) if site.hints else ("", "")
    if way.last_room == here.number:
        return Choice("way", f"explore {way.direction}", way.direction, hint, seems)
    label = f"room {way.last_room}, {way.direction}"
    return Choice("way", f"explore {way.last_room} {way.direction}", label, hint, seems)
