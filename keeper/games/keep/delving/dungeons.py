"""Dungeons that build themselves: the plan is dug at once, and each room is filled on entry."""

from typing import NamedTuple

from keeper.engine import rolling
from keeper.engine.english import listed, sentence
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, words_of
from keeper.engine.view import Styled, Text
from keeper.games.keep.delving import encounters, kinds, room_view, stocking
from keeper.games.keep.model.state import Delve, KeepPlay
from keeper.games.keep.rules import areas, facts, layout
from keeper.games.keep.rules.areas import Room, Site

MOST_ROOMS = 60


def dig_site(
    play: KeepPlay,
    name: str,
    theme: str | None,
    depth: int | None,
    size: int | None,
    goal: str = "",
) -> Site:
    rules, mission = play.rules.dungeon, play.state.mission
    named = (each for each, words in play.rules.themes.items() if set(words) & set(words_of(name)))
    theme = theme or next(named, None) or play.pick(list(play.rules.themes))
    size = size or max(2, min(MOST_ROOMS, rolling.roll(play, rules.rooms, "rooms").total))
    plan = layout.dug(play, size, size // rules.rooms_per_loop)
    wanted = mission and mission.site and key_of(mission.site) == key_of(name) and mission.goal
    site = Site(
        name=name,
        theme=theme,
        depth=depth or encounters.party_depth(play),
        goal=goal or wanted or encounters.tables(play).text("Mission"),
        goal_at=list(layout.routes(plan, 0, range(size)))[-1],
        plan=plan,
        trip=play.state.trips,
    )
    approach = encounters.tables(play).text(f"Entrance: {theme}")
    text = f"{name} ({theme}, depth {site.depth}). {sentence(approach)} Goal: {sentence(site.goal)}"
    view = [Text([Styled(name, "strong"), text[len(name) :]])]
    play.record(facts.Dungeon(told=f"The party comes to {name}. {approach}"), text, view=view)
    return site


def enter(play: KeepPlay, site: Site, least_alarm: int = 0) -> None:
    if site.found:
        goal = "Its goal is won." if site.done else f"Goal: {sentence(site.goal)}"
        fact = facts.Dungeon(told="They go in again")
        play.record(fact, f"Back to {site.name}. {goal}", style="strong")
    play.state.delve = play.state.scene = None
    if play.rules.extras and site.trip != play.state.trips:
        stocking.restock(play, site)
    site.alarm = max(site.alarm, min(least_alarm, play.rules.delving.alarm))
    areas.save_site(play, site)
    _arrive(play, site, 0)


def leave(play: KeepPlay) -> None:
    site, _ = areas.here(play)
    play.state.delve = play.state.met = None
    play.record(facts.Dungeon(told=""), f"The party leaves {site.name}.")


def explore(play: KeepPlay, way: str | int | None, via: int | None = None) -> None:
    """Walk by a direction (from room `via`, if given), to a room, or to the nearest new one."""
    site, room = areas.here(play)
    start = site.place_of(room)
    routes = layout.routes(site.plan, start, site.found)
    if play.rules.extras:
        clear = open_routes(site, areas.rooms_of(play.documents, site), room)
        routes = clear | {end: route for end, route in routes.items() if end not in clear}
    if via and via > len(site.found):
        raise KeeperError(f"You have found only {len(site.found)} rooms so far.")
    if isinstance(way, str):
        last = site.found[via - 1] if via else start
        if way not in (exits := site.plan[last].exits):
            raise KeeperError(
                f"There is no way {way}. Room {via or room.number} leads {listed(exits)}."
            )
        route = [*routes[last], exits[way]]
    elif way is not None:
        if way > len(site.found) or way == room.number:
            raise KeeperError(f"You are in room {room.number}, of {len(site.found)} found so far.")
        route = routes[site.found[way - 1]]
    elif not (route := next((r for end, r in routes.items() if end not in site.found), [])):
        goal = f"The goal still waits: explore {site.found.index(site.goal_at) + 1}"
        return play.warn(
            f"You have seen every room. {'Go home with: visit' if site.done else goal}"
        )
    if play.rules.extras:
        _check_not_barred(play, site, room, route[1])
    elif room.foes:
        play.warn(f"You slip past what waits in room {room.number}.")
    for place, before in zip(route[1:-1], route, strict=False):
        passed = areas.room_of(play.documents, site, site.found.index(place) + 1)
        if passed.is_barred if play.rules.extras else passed.foes:  # the walk stops there
            return _arrive(play, site, place, before)
    return _arrive(play, site, route[-1], route[-2], walked=bool(route[2:]))


def _check_not_barred(play: KeepPlay, site: Site, room: Room, onward: int) -> None:
    delve = play.state.delve
    is_back = delve is not None and delve.came_from and site.found[delve.came_from - 1] == onward
    if room.is_barred and not is_back:
        what = "They bar the way" if room.foes else "The trap is in the way"
        raise KeeperError(f"{what}. Choose by number; moves lists the choices.")


def _arrive(
    play: KeepPlay, site: Site, place: int, before: int | None = None, walked: bool = False
) -> None:
    is_new, on_arrival = place not in site.found, None
    if play.rules.extras and not site.holds:
        stocking.plan_contents(play, site)
        areas.save_site(play, site)
    if is_new:
        site.found.append(place)
        room, kind = kinds.new_room(play, site, place)
        on_arrival = kind.on_arrival
        areas.save_site(play, site)
        areas.save_room(play, site, room)
    else:
        room = areas.room_of(play.documents, site, site.found.index(place) + 1)
    came_from = None if before is None else site.found.index(before) + 1
    play.state.delve = Delve(site=site.name, room=room.number, came_from=came_from)
    if play.rules.extras:
        _arrive_by_the_extras(play, site, room, is_new)
        return
    play.state.met = room.foes
    room_view.record(play, site, room, is_new)
    if on_arrival:
        on_arrival(play)
    elif (walked or not is_new) and not room.foes and encounters.comes(play):
        encounters.wander(play, site.depth)
    areas.reach_goal(play, site, room)


def _arrive_by_the_extras(play: KeepPlay, site: Site, room: Room, is_new: bool) -> None:
    rules, place = play.rules.delving, site.place_of(room)
    if is_new and room.number > 1 and (room.number - 1) % rules.rooms_per_tick == 0:
        site.alarm = min(rules.alarm, site.alarm + 1)
    is_quiet = not (site.done or room.foes or room.trap or place == site.goal_at)
    if site.alarm >= rules.alarm and is_quiet:
        room.foes = stocking.dwellers(play, site)
        room.foes.alert = True
        room.foes.text = f"{room.foes.label}, hunting for you"
        site.alarm = max(0, site.alarm - rules.after_hunt)
    if room.foes and place == site.goal_at and not site.done:
        stocking.toughen_guardian(play, site, room.foes)
    areas.save_site(play, site)
    areas.save_room(play, site, room)
    assert play.state.delve is not None
    play.state.delve.alarm, play.state.met = site.alarm, room.foes
    room_view.record(play, site, room, is_new)
    areas.reach_goal(play, site, room)


class Way(NamedTuple):
    route: list[int]  # Places in the plan, from where the party is.
    last_room: int  # The number of the last room on it that the party has been in.
    direction: str  # From that room into the unknown. Empty if the way ends in it.


def open_routes(site: Site, rooms: list[Room], start: Room) -> dict[int, list[int]]:
    passable = [site.place_of(room) for room in rooms if not room.is_barred]
    return layout.routes(site.plan, site.place_of(start), passable)


def ways_on(site: Site, rooms: list[Room], start: Room) -> list[Way]:
    """List unexplored exits, the nearest first, and then the rooms where something was left."""
    unexplored, unfinished = [], []
    for end, route in open_routes(site, rooms, start).items():
        if end not in site.found:
            direction = next(way for way, to in site.plan[route[-2]].exits.items() if to == end)
            unexplored.append(Way(route, site.found.index(route[-2]) + 1, direction))
        elif (room := rooms[site.found.index(end)]).number != start.number and (
            room.is_barred or (room.treasure and not room.foes)
        ):
            unfinished.append(Way(route, room.number, ""))
    return [*unexplored, *unfinished]
