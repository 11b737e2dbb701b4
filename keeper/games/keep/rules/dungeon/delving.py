"""Dungeons that build themselves: the plan is dug at once, and each room is filled on entry."""

from keeper.engine import rolling
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, words_of
from keeper.engine.phrases import capitalized, listed, sentence
from keeper.engine.random_tables import Drawn
from keeper.engine.view import Styled, Text
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.combat import wounds
from keeper.games.keep.rules.combat.blows import SIDES
from keeper.games.keep.rules.dungeon import (
    describing,
    encounters,
    layout,
    sites,
    stocking,
    treasure,
    ways,
)
from keeper.games.keep.rules.dungeon.sites import Room, Site
from keeper.games.keep.rules.party import checks
from keeper.games.keep.rules.state import Delve, Keep, Wound

MOST_ROOMS = 60


def found_site(
    play: Keep, name: str, theme: str | None, depth: int | None, size: int | None, goal: str = ""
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


def enter(play: Keep, site: Site) -> None:
    if site.found:
        goal = "Its goal is won." if site.done else f"Goal: {sentence(site.goal)}"
        play.record(facts.Dungeon(), f"Back to {site.name}. {goal}", style="strong")
    play.state.delve = play.state.scene = None
    if play.rules.extras and site.trip != play.state.trips:
        stocking.get_ready(play, site)
    sites.keep_site(play, site)
    _arrive(play, site, 0)


def leave(play: Keep) -> None:
    site, _ = sites.here(play)
    play.state.delve = play.state.met = None
    play.record(facts.Dungeon(), f"The party leaves {site.name}.")


def explore(play: Keep, way: str | int | None, via: int | None = None) -> None:
    """By a direction, to a room's number, or to the nearest room not yet seen.

    With `via`, the direction is from that room.
    """
    site, room = sites.here(play)
    start = site.found[room.number - 1]
    routes = layout.routes(site.plan, start, site.found)
    if play.rules.extras:
        clear = ways.open_routes(site, sites.rooms_of(play.documents, site), room)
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
        passed = sites.room_of(play.documents, site, site.found.index(place) + 1)
        if passed.is_barred if play.rules.extras else passed.foes:  # the walk stops there
            return _arrive(play, site, place, before)
    return _arrive(play, site, route[-1], route[-2], walked=bool(route[2:]))


def _check_not_barred(play: Keep, site: Site, room: Room, onward: int) -> None:
    delve = play.state.delve
    is_back = delve is not None and delve.came_from and site.found[delve.came_from - 1] == onward
    if room.is_barred and not is_back:
        what = "They bar the way" if room.foes else "The trap is in the way"
        raise KeeperError(f"{what}. Choose by number; moves lists the choices.")


def _arrive(
    play: Keep, site: Site, place: int, before: int | None = None, walked: bool = False
) -> None:
    is_new, trapped = place not in site.found, False
    if play.rules.extras and not site.holds:
        stocking.plan_contents(play, site)
        sites.keep_site(play, site)
    if is_new:
        site.found.append(place)
        room, trapped = _filled(play, site, place)
        sites.keep_site(play, site)
        sites.keep_room(play, site, room)
    else:
        room = sites.room_of(play.documents, site, site.found.index(place) + 1)
    came_from = None if before is None else site.found.index(before) + 1
    play.state.delve = Delve(site=site.name, room=room.number, came_from=came_from)
    if play.rules.extras:
        _arrive_by_the_extras(play, site, room, is_new)
        return
    play.state.met = room.foes
    describing.record(play, site, room, is_new)
    if trapped:
        _spring_trap(play)
    elif (walked or not is_new) and not room.foes and encounters.comes(play):
        encounters.wander(play, site.depth)
    sites.reach_goal(play, site, room)


def _arrive_by_the_extras(play: Keep, site: Site, room: Room, is_new: bool) -> None:
    rules, place = play.rules.delving, site.found[room.number - 1]
    if is_new and room.number > 1 and (room.number - 1) % rules.rooms_per_tick == 0:
        site.alarm = min(rules.alarm, site.alarm + 1)
    if site.alarm >= rules.alarm and not (
        site.done or room.foes or room.trap or place == site.goal_at
    ):
        room.foes = stocking.dwellers(play, site)
        room.foes.alert = True
        room.foes.text = f"{room.foes.label}, hunting for you"
        site.alarm = max(0, site.alarm - rules.after_hunt)
    if room.foes and place == site.goal_at and not site.done:
        stocking.brace(play, site, room.foes)
    sites.keep_site(play, site)
    sites.keep_room(play, site, room)
    assert play.state.delve is not None
    play.state.delve.alarm, play.state.met = site.alarm, room.foes
    describing.record(play, site, room, is_new)
    sites.reach_goal(play, site, room)


def _filled(play: Keep, site: Site, place: int) -> tuple[Room, bool]:
    tables, rules = encounters.tables(play), play.rules.dungeon
    if play.rules.extras:
        name, detail = _name_and_detail(tables.roll(f"Room: {site.theme}"))
        room = Room(number=len(site.found), name=capitalized(name), detail=detail)
        stocking.fill(play, site, room, place)
        return room, False
    seen = [sites.room_of(play.documents, site, number) for number in range(1, len(site.found))]

    def fresh(table: str) -> Drawn:
        """Something that this dungeon has not shown yet, if a few tries find one."""
        shown = " ".join(f"{r.name}: {r.detail} {r.wonder}" for r in seen).lower()
        tries = 1 if play.typed or play.preferences.get("dice") == "manual" else 8
        for _ in range(tries):
            if (drawn := tables.roll(table)).text.lower()[:30] not in shown:
                break
        return drawn

    name, detail = _name_and_detail(fresh(f"Room: {site.theme}"))
    room = Room(number=len(site.found), name=capitalized(name), detail=detail)
    if place == site.goal_at:
        room.foes = encounters.encounter(play, f"Guardian {site.depth}")
        room.treasure = treasure.of(tables.roll(f"Hoard {site.depth}"))
        return room, False
    holds = rules.contents[play.roll(len(rules.contents), "room contents") - 1] if place else ""
    if holds == "foes":
        local = site.depth < rules.deepest and play.pick((True, False))
        table = f"Denizens: {site.theme}" if local else f"Encounter {site.depth}"
        room.foes = encounters.encounter(play, table)
    if holds == "treasure" or (room.foes and play.roll(SIDES, "treasure") >= rules.guarded_on):
        room.treasure = treasure.of(tables.roll(f"Treasure {site.depth}"))
    if holds in ("wonder", "sign"):
        room.wonder = fresh(capitalized(holds)).text
    return room, holds == "trap"


def _name_and_detail(drawn: Drawn) -> tuple[str, str]:
    """A row of the player's own gives them as `Name: detail`."""
    if drawn.fields:
        return drawn.fields[0]["name"], drawn.fields[0]["text"]
    name, _, detail = drawn.text.partition(": ")
    return name, detail


def _spring_trap(play: Keep) -> None:
    trap = encounters.tables(play).text("Trap")
    play.record(facts.Trap(), f"A trap! {sentence(trap)}", style="bad")
    if play.state.standing:
        who = play.pick(play.state.standing)
        if not checks.check(play, who, "dex", [(play.rules.dungeon.trap_bonus, "bonus")]):
            wound = Wound(who=who.name, foe=None, hp=play.rules.dungeon.trap_hp, cause="a trap")
            wounds.suffer(play, wound, wounds.policy_of(play, None))
