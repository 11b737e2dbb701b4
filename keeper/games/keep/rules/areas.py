"""Sites and their rooms, which wait as they were left. Every way of exploring shares these."""

import re
from typing import Any

from pydantic import Field

from keeper.engine.documents import Collection, Document, Documents
from keeper.engine.english import sentence
from keeper.engine.errors import KeeperError
from keeper.engine.model import Model
from keeper.games.keep.model.content import Band, Scene, Trap
from keeper.games.keep.model.state import Encounter, Fight, Item, KeepPlay
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.layout import Cell

_COINS = re.compile(
    r"(?<![\d,.])([0-9]{1,9}) (?:gp\b|gold (?:pieces|coins)|gold\b(?! \w+s\b))"  # not gold rings
)


class Treasure(Model):
    text: str
    gold: int = 0
    items: list[Item] = []


def coins_in(text: str) -> int:
    return sum(int(found) for found in _COINS.findall(text))


class Garrison(Model):
    """Who holds a site of the world. It is brought up to date each time that the party goes in."""

    court: Band
    bands: list[Band] = []
    name: str = ""  # The faction's, or what the villain is known as.
    leader: str = ""
    leader_powers: list[str] = []
    leader_tough: int = 0
    powers: list[str] = []
    tough: int = 0
    mood: int = 0


class Site(Document):
    version = 3

    name: str
    theme: str
    depth: int
    goal: str
    goal_at: int
    plan: list[Cell]
    found: list[int] = Field(default_factory=list)
    """Places in the plan, in the order entered, which gives the rooms their numbers."""
    done: bool = False
    holds: list[str] = Field(default_factory=list)
    """With the extras: what is in each place of the plan. It is secret until entered."""
    hints: list[str] = Field(default_factory=list)  # How each seems from next door.
    seems: list[str] = Field(default_factory=list)  # What each hint suggests that it holds.
    alarm: int = 0
    trip: int = 0
    tactics: list[str] = Field(default_factory=list)
    """What the party has done here since it was last ready for them."""
    garrison: Garrison | None = None
    sprung: int = 0  # Hit points that its own traps have cost the guardian.

    def place_of(self, room: "Room") -> int:
        """Give a room's place in the plan."""
        return self.found[room.number - 1]

    def has_goal_in(self, room: "Room") -> bool:
        return self.place_of(room) == self.goal_at

    def awaits_goal_in(self, room: "Room") -> bool:
        return self.has_goal_in(room) and not self.done


def _room_to_2(saved: dict[str, Any]) -> dict[str, Any]:
    """Give a treasure its gold, since version 1 kept only the words."""
    text = saved["treasure"]
    return saved | {"treasure": {"text": text, "gold": coins_in(text)} if text else None}


class Room(Document):
    version = 3
    upgrades = {2: _room_to_2}

    number: int
    name: str
    detail: str = ""
    foes: Encounter | None = None
    treasure: Treasure | None = None
    wonder: str = ""
    scene: Scene | None = None
    trap: Trap | None = None

    @property
    def is_barred(self) -> bool:
        return bool(self.trap or (self.foes and not self.foes.slipped))


SITES = Collection("site", Site)
ROOMS = Collection("room", Room)


def site_named(documents: Documents, name: str) -> Site:
    return documents.need(SITES, name)


def room_of(documents: Documents, site: Site, number: int) -> Room:
    return documents.need(ROOMS, f"{site.name} #{number}")


def rooms_of(documents: Documents, site: Site) -> list[Room]:
    """List the rooms that the party has been in."""
    return [room_of(documents, site, number) for number in range(1, len(site.found) + 1)]


def save_site(play: KeepPlay, site: Site) -> None:
    play.documents.put(SITES, site.name, site)


def save_room(play: KeepPlay, site: Site, room: Room) -> None:
    play.documents.put(ROOMS, f"{site.name} #{room.number}", room)


def here(play: KeepPlay) -> tuple[Site, Room]:
    if (delve := play.state.delve) is None:
        raise KeeperError("You are not in a dungeon. Enter one with: dungeon NAME")
    site = site_named(play.documents, delve.site)
    return site, room_of(play.documents, site, delve.room)


def after_fight(play: KeepPlay, fight: Fight, outcome: str) -> None:
    """Update the room. Foes that the party ran from stay in it, wounds and all."""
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
            play.record(facts.Retreat(), f"The party falls back to room {delve.room}.")
    else:
        room.foes = None
        _spoils(play, site, room)
    save_room(play, site, room)


def come_to_terms(play: KeepPlay, outcome: str) -> None:
    site, room = here(play)
    if room.foes is None:
        raise KeeperError("There is no fight, and nobody here to come to terms with.")
    room.foes = play.state.met = None
    play.record(facts.Terms(), f"Room {room.number} is settled without a fight ({outcome}).")
    _spoils(play, site, room)
    save_room(play, site, room)


def _spoils(play: KeepPlay, site: Site, room: Room) -> None:
    reach_goal(play, site, room)
    if room.treasure and not play.rules.extras:
        play.warn("There is treasure here. Take it with: loot")


def reach_goal(play: KeepPlay, site: Site, room: Room) -> None:
    if site.awaits_goal_in(room) and not room.foes:
        site.done = True
        save_site(play, site)
        fact = facts.GoalWon()
        play.record(fact, f"The goal of {site.name} is won: {sentence(site.goal)}", style="good")
        if play.state.mission and not play.rules.extras:
            play.warn("If that completes the mission: mission success, then visit")
