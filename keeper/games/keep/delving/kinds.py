"""The kinds of room. A new one needs an entry in KINDS, and its hints in tables/keep/world/."""

from collections.abc import Callable
from typing import NamedTuple

from keeper.engine.english import capitalized, listed, quoted, sentence
from keeper.engine.errors import KeeperError
from keeper.engine.random_tables import OWN_TABLES, Drawn
from keeper.games.keep.delving import encounters, no_repeats, stocking, treasure
from keeper.games.keep.model import content
from keeper.games.keep.model.content import Trap
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import KeepPlay, Wound
from keeper.games.keep.rules import areas, facts
from keeper.games.keep.rules.areas import Room, Site
from keeper.games.keep.rules.combat import wounds
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.party import checks

_ROOMS_BETWEEN = 3
_TRIES = 8
"""Rolls on a table, in plain play, for a row that this dungeon has not shown yet."""


class RoomKind(NamedTuple):
    fill: Callable[[KeepPlay, Site, Room], None]
    """Puts its contents in a room, as the party first enters."""
    appeal: int  # How much a careful party wants to go that way.
    on_arrival: Callable[[KeepPlay], None] | None = None
    """What it does to the party at once, without the extras."""


def new_room(play: KeepPlay, site: Site, place: int) -> tuple[Room, RoomKind]:
    """Name and fill the room that the party has just found."""
    name, detail = _tenants_room(play, site, place) or _name_and_detail(
        _roll_unseen(play, site, f"Room: {site.theme}")
    )
    room = Room(number=len(site.found), name=capitalized(name), detail=detail)
    contents = play.rules.dungeon.contents
    if play.rules.extras:
        holds = site.holds[place]
    elif place in (0, site.goal_at):
        holds = "goal" if place else "nothing"
    else:
        holds = contents[play.roll(len(contents), "room contents") - 1]
    KINDS[holds].fill(play, site, room)
    return room, KINDS[holds]


def _tenants_room(play: KeepPlay, site: Site, place: int) -> tuple[str, str] | None:
    """Give a room of the garrison's own: the last of theirs for the goal, the others on the way."""
    if not (site.garrison and site.garrison.name):
        return None
    own = list(content.of(play.documents).quarters.get(site.garrison.name, {}).items())
    if place == site.goal_at:
        return own[-1] if own else None
    turn, is_skipped = divmod(len(site.found) - 1, _ROOMS_BETWEEN)
    return own[turn] if not is_skipped and turn < len(own) - 1 else None


def _roll_unseen(play: KeepPlay, site: Site, table: str) -> Drawn:
    """Roll something that this dungeon has not shown yet. With the extras, no table repeats."""
    tables = encounters.tables(play)
    if play.rules.extras or play.typed or play.preferences.get("dice") == "manual":
        return tables.roll(table)
    seen = [areas.room_of(play.documents, site, number) for number in range(1, len(site.found))]
    shown = " ".join(f"{room.name}: {room.detail} {room.wonder}" for room in seen).lower()
    for _ in range(_TRIES):
        if (drawn := tables.roll(table)).text.lower()[:30] not in shown:
            break
    return drawn


def _name_and_detail(drawn: Drawn) -> tuple[str, str]:
    """Give a room's name and detail. A row of the player's own has them as `Name: detail`."""
    if drawn.fields:
        return drawn.fields[0]["name"], drawn.fields[0]["text"]
    name, _, detail = drawn.text.partition(": ")
    return name, detail


def _goal(play: KeepPlay, site: Site, room: Room) -> None:
    room.foes = stocking.guardian(play, site)
    room.treasure = treasure.of(encounters.tables(play).roll(f"Hoard {site.depth}"))


def _treasure(play: KeepPlay, site: Site, room: Room) -> None:
    room.treasure = treasure.of(encounters.tables(play).roll(f"Treasure {site.depth}"))


def _perhaps_treasure(play: KeepPlay, site: Site, room: Room) -> None:
    if play.roll(SIDES, "treasure") >= play.rules.dungeon.guarded_on:
        _treasure(play, site, room)


def _foes(play: KeepPlay, site: Site, room: Room) -> None:
    room.foes = stocking.dwellers(play, site)
    _perhaps_treasure(play, site, room)


def _sign(play: KeepPlay, site: Site, room: Room) -> None:
    room.wonder = _roll_unseen(play, site, "Sign").text


def _wonder(play: KeepPlay, site: Site, room: Room) -> None:
    if not play.rules.extras or play.documents.get(OWN_TABLES, "Wonder"):
        room.wonder = _roll_unseen(play, site, "Wonder").text
    else:
        wonders = content.of(play.documents).wonders
        room.scene = wonders[no_repeats.fresh_name(play, "wonders", list(wonders))]


def _trap(play: KeepPlay, site: Site, room: Room) -> None:
    if not play.rules.extras:
        return
    _perhaps_treasure(play, site, room)
    if play.documents.get(OWN_TABLES, "Trap"):
        text = encounters.tables(play).text("Trap")[:400] or "A trap"
        room.trap = Trap(sign="Something here is not right", text=text)
    else:
        known = content.of(play.documents).traps
        room.trap = known[no_repeats.fresh_name(play, "traps", list(known))]


def _spring_trap(play: KeepPlay) -> None:
    """Spring a trap on someone, with no warning, as plain play does."""
    trap = encounters.tables(play).text("Trap")
    play.record(facts.Trap(), f"A trap! {sentence(trap)}", style="bad")
    if play.state.standing:
        who = play.pick(play.state.standing)
        if not checks.check(play, who, "dex", [(play.rules.dungeon.trap_bonus, "bonus")]):
            wound = Wound(who=who.name, foe=None, hp=play.rules.dungeon.trap_hp, cause="a trap")
            wounds.suffer(play, wound, wounds.policy_of(play, None))


def _nothing(play: KeepPlay, site: Site, room: Room) -> None:
    return


KINDS = {
    "goal": RoomKind(_goal, appeal=4),
    "treasure": RoomKind(_treasure, appeal=3),
    "wonder": RoomKind(_wonder, appeal=2),
    "sign": RoomKind(_sign, appeal=1),
    "nothing": RoomKind(_nothing, appeal=0),
    "foes": RoomKind(_foes, appeal=-1),
    "trap": RoomKind(_trap, appeal=-2, on_arrival=_spring_trap),
}


def check_contents(rules: Rules) -> None:
    """Refuse house rules that would fill rooms with a kind that there is not."""
    known = [name for name in KINDS if name != "goal"]
    for section in "dungeon", "delving":
        if unknown := [name for name in getattr(rules, section).contents if name not in known]:
            raise KeeperError(
                f"{section}.contents should be {listed(known, 'or')}, not {quoted(unknown[0])}."
            )
