"""The choices in a room where nothing waits: at most four."""

from keeper.engine.moves import Move
from keeper.games.keep.delving import chores, dungeons
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.areas import Room, Site

MOST = 4


def choices(play: KeepPlay, site: Site, room: Room) -> list[Move]:
    state, rooms = play.state, areas.rooms_of(play.documents, site)
    first = [*chores.equipping(play), *chores.healing(play)]
    if room.treasure and not room.foes:
        first.insert(0, Move("chore", "loot", "something here is worth taking"))
    last = [_going_home(play, site)]
    if site.done and state.world:
        last.append(Move("leave", "dungeon leave", label="go outside"))
    elif site.done and state.mission:
        last.insert(0, Move("chore", "mission success", "the goal is won"))
    onward = [_of_way(site, rooms, room, way) for way in dungeons.ways_on(site, rooms, room)]
    first = first[: max(1, MOST - len(last) - len(onward[:2]))]
    return [*first, *onward[: MOST - len(first) - len(last)], *last]


def _going_home(play: KeepPlay, site: Site) -> Move:
    return Move("home", "visit", "" if site.done else "and they will be ready for you", "go home")


def _of_way(site: Site, rooms: list[Room], here: Room, way: dungeons.Way) -> Move:
    """Make the move along a way. Its subject is the room if known, or else what it seems."""
    cell = site.plan[way.route[-1]]
    if not way.direction:
        room = rooms[way.last_room - 1]
        about = room.foes.label.lower() if room.foes else "the trap" if room.trap else "treasure"
        move = Move("return", f"explore {room.number}", f"back to {about}", f"room {room.number}")
        return move._replace(end=(cell.x, cell.y), subject=room)
    hint, seems = (
        (site.hints[way.route[-1]], site.seems[way.route[-1]]) if site.hints else ("", "nothing")
    )
    command, label = f"explore {way.direction}", way.direction
    if way.last_room != here.number:
        command, label = (
            f"explore {way.last_room} {way.direction}",
            f"room {way.last_room}, {label}",
        )
    return Move("way", command, hint, label, end=(cell.x, cell.y), subject=seems)
