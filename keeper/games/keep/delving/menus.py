"""The moves in a room where nothing waits, and the chores that are nearly always worth doing."""

from keeper.engine.moves import Move
from keeper.engine.words import quote
from keeper.games.keep.delving import dungeons
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.areas import Room, Site
from keeper.games.keep.rules.combat import using
from keeper.games.keep.rules.effects import pack, spellbook, wording
from keeper.games.keep.rules.effects.catalog import as_typed
from keeper.games.keep.rules.party import sheet

MOST = 4
_MOST_SPELLS = 6


def choices(play: KeepPlay, site: Site, room: Room) -> list[Move]:
    state, rooms = play.state, areas.rooms_of(play.documents, site)
    first = [*equipping(play), *healing(play)]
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
    end = way.route[-1]
    hint, seems = (site.hints[end], site.seems[end]) if site.hints else ("", "nothing")
    command, label = f"explore {way.direction}", way.direction
    if way.last_room != here.number:
        command = f"explore {way.last_room} {way.direction}"
        label = f"room {way.last_room}, {label}"
    return Move("way", command, hint, label, end=(cell.x, cell.y), subject=seems)


def equipping(play: KeepPlay) -> list[Move]:
    for item in play.state.pack:
        if who := sheet.best_holder(play.rules, play.state, item):
            about = wording.described(using.kind_of(play, item.name))
            name = quote(item.name) if "=" in item.name else item.name
            return [Move("chore", f"give {name} to {as_typed(play, who)}", about)]
    return []


def healing(play: KeepPlay) -> list[Move]:
    """Offer bandages, or else a spell or a potion for someone who is down."""
    state = play.state
    if not (hurt := [who for who in state.party if who.hp < who.max_hp]):
        return []
    if state.bandages:
        wanted = sum(who.max_hp - who.hp for who in hurt)
        about = f"{min(wanted, state.bandages)} of your {state.bandages}"
        return [Move("bandage", "bandage all", about, "bandage")]
    if not (down := [who for who in hurt if not who.hp]):
        return []
    patient, about = as_typed(play, down[0]), f"on {down[0].name}"
    for who in state.standing:
        for name in spellbook.known_by(play.rules, who):
            spell = play.rules.spells.get(name)
            if spell and spell.heal and not using.why_not_cast(play, who, name, down[0]):
                command = f"cast {as_typed(play, who)} {name} {patient}"
                return [Move("heal", command, about, f"cast {name}")]
    for item, _ in pack.everything(state):
        kind = using.kind_of(play, item.name)
        if kind.heal and item.used < kind.uses:
            return [Move("heal", f"use {item.name} {patient}", about, f"use {item.name}")]
    return []


def learning(play: KeepPlay) -> list[Move]:
    """Offer the spells that the first character with a choice due may learn."""
    for who in play.state.party:
        if who.spells_due and len(who.spells) < spellbook.MOST_SPELLS:
            moves = []
            for name in spellbook.on_offer(play.rules, who)[:_MOST_SPELLS]:
                spell, command = play.rules.spells[name], f"learn {as_typed(play, who)} {name}"
                moves.append(Move("learn", command, wording.described(spell), subject=spell))
            if moves:
                return moves
    return []
