"""Dungeons and their rooms, which wait on the shelf as they were left."""

from pydantic import Field

from keeper.engine.errors import KeeperError
from keeper.engine.model import Model
from keeper.engine.phrases import sentence
from keeper.engine.shelf import Shelf
from keeper.games.keep.rules.layout import Cell
from keeper.games.keep.rules.state import Encounter, Fight, Keep


class Site(Model):
    name: str
    theme: str
    depth: int
    goal: str
    goal_at: int
    plan: list[Cell]
    found: list[int] = Field(default_factory=list)
    """Places in the plan, in the order entered, which gives the rooms their numbers."""
    done: bool = False


class Room(Model):
    number: int
    name: str
    detail: str = ""
    foes: Encounter | None = None
    treasure: str = ""
    wonder: str = ""


def site_named(shelf: Shelf, name: str) -> Site:
    return Site.model_validate(shelf.get("site", name))


def room_of(shelf: Shelf, site: Site, number: int) -> Room:
    return Room.model_validate(shelf.get("room", f"{site.name} #{number}"))


def keep_site(play: Keep, site: Site) -> None:
    play.shelf.put("site", site.name, site.document())


def keep_room(play: Keep, site: Site, room: Room) -> None:
    play.shelf.put("room", f"{site.name} #{room.number}", room.document())


def here(play: Keep) -> tuple[Site, Room]:
    if (delve := play.state.delve) is None:
        raise KeeperError("You are not in a dungeon. Enter one with: dungeon NAME")
    site = site_named(play.shelf, delve.site)
    return site, room_of(play.shelf, site, delve.room)


def after_fight(play: Keep, fight: Fight, outcome: str) -> None:
    """Foes that the party ran from stay in their room, wounds and all."""
    delve = play.state.delve
    if delve is None or not fight.for_room:
        return
    site, room = here(play)
    if outcome in ("fled", "lost", "ended") and room.foes and fight.standing:
        room.foes.survivors = fight.standing
        play.state.met = room.foes
        if outcome == "ended":
            play.warn("They are still here. If they left or made terms, type: end parley")
        if outcome == "fled" and delve.came_from:
            delve.room, delve.came_from, play.state.met = delve.came_from, None, None
            play.record("retreat", f"The party falls back to room {delve.room}.")
    else:
        room.foes = None
        _spoils(play, site, room)
    keep_room(play, site, room)


def come_to_terms(play: Keep, outcome: str) -> None:
    site, room = here(play)
    if room.foes is None:
        raise KeeperError("There is no fight, and nobody here to come to terms with.")
    room.foes = play.state.met = None
    play.record("terms", f"Room {room.number} is settled without a fight ({outcome}).")
    _spoils(play, site, room)
    keep_room(play, site, room)


def _spoils(play: Keep, site: Site, room: Room) -> None:
    reach_goal(play, site, room)
    if room.treasure:
        play.warn("There is treasure here. Take it with: loot")


def reach_goal(play: Keep, site: Site, room: Room) -> None:
    if site.found[room.number - 1] == site.goal_at and not site.done and not room.foes:
        site.done = True
        keep_site(play, site)
        play.record("goal", f"The goal of {site.name} is won: {sentence(site.goal)}", style="good")
        if play.state.mission:
            play.warn("If that completes the mission: mission success, then visit")
