"""The choices out of doors, and at the Keep."""

from keeper.engine.english import counted
from keeper.engine.moves import Costs, Move
from keeper.games.keep.delving import menus
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Person, Place, World
from keeper.games.keep.rules.effects import pack, wording
from keeper.games.keep.rules.effects.catalog import as_typed
from keeper.games.keep.rules.party import roster
from keeper.games.keep.world import dealings, journeys, lairs, land, rumors, secrets, town

_FULL_PARTY = 4
_BACK = Move("back", "choose back", label="back")


def _opener(group: str, about: str) -> Move:
    return Move("menu", group, about, group=group)


def choices(play: KeepPlay, world: World) -> list[Move]:
    """List the moves of the open submenu, or else the main ones."""
    if play.menu == "travel":
        return _grouped("travel", destinations(play, world))
    if not world.at_home:
        return _outdoors(play, world)
    if play.menu == "accuse":
        return _grouped("accuse", accusations(world))
    if learning := menus.learning(play):
        return learning
    if play.menu == "market":
        return _grouped("market", market(play, world))
    return at_the_keep(play, world)


def danger_of(world: World, place: Place) -> str:
    is_safe = not place.danger or (place.won and not place.held_by)
    return "" if is_safe else f"danger {place.danger}"


def _days(days: int) -> str:
    return counted(days, "day") if days else "under a day"


def _grouped(group: str, moves: list[Move]) -> list[Move]:
    return [move._replace(group=group) for move in (*moves, _BACK)]


def _journey(place: Place, days: int, about: str, label: str) -> Move:
    move = Move("travel", f"travel {place.name}", about, label, costs=Costs(days=days))
    return move._replace(end=land.column_and_row(place.hex), subject=place)


def _onward(play: KeepPlay, world: World) -> list[Move]:
    """Offer the way to the job's place, and on with a journey that was interrupted."""
    found, routes = [], land.routes(play.rules.world, world, world.at)
    job = world.job
    for name in dict.fromkeys(filter(None, (world.heading, job.place if job else ""))):
        if name != journeys.WILDS and (place := world.place(name)).hex != world.at:
            days = routes[place.hex].days
            due = f"; the job is due on day {job.due}" if job and job.place == name else ""
            found.append(_journey(place, days, _days(days) + due, f"on to {name}"))
    return found


def _outdoors(play: KeepPlay, world: World) -> list[Move]:
    found = _onward(play, world)
    for place in reversed(world.here):
        if lairs.has_a_dungeon(place):
            about = ", ".join(filter(None, (land.described(world, place), danger_of(world, place))))
            label = f"go into {place.name}" if world.here[1:] else "go in"
            found.append(Move("enter", f"dungeon {place.name}", about, label, subject=place))
    found += [offer.as_move() for offer in dealings.offers(play)]
    found += [*menus.equipping(play), *menus.healing(play)]
    home, rest = world.places[0].hex, play.rules.world.rest_days
    days = land.routes(play.rules.world, world, world.at)[home].days
    going = Move("home", "visit", f"{_days(days)}, and {rest} of rest", "go home")
    going = going._replace(costs=Costs(days=days + rest), end=land.column_and_row(home))
    return [*found, _opener("travel", "somewhere else"), going]


def at_the_keep(play: KeepPlay, world: World) -> list[Move]:
    state, found = play.state, _onward(play, world)
    if len(state.party) < _FULL_PARTY and not state.begun:
        found.append(Move("recruit", "add random", "four is a good number"))
    if state.mission and not world.job:
        found.append(Move("mission", "mission fail", "to take a job", "set the mission aside"))
    for job in [] if state.mission else world.jobs:
        place = world.place(job.place)
        about = f"{job.reward} gold by day {job.due}: {job.place}, {danger_of(world, place)}"
        move = Move("job", f"job {job.number}", about, job.title, subject=job)
        found.append(move._replace(end=land.column_and_row(place.hex)))
    found += menus.equipping(play)
    if valuables := town.valuables(play):
        worth = sum(pack.worth(play.rules, item, item.count) or 0 for item in valuables)
        about = f"{counted(len(valuables), 'thing')}, for {worth} gold"
        found.append(Move("chore", "sell valuables", about))
    found += _training(play)[:1]
    found.append(_opener("market", "train, buy, hire, hear rumors, mend walls"))
    found.append(_opener("travel", "to anywhere that you know of"))
    if not world.caught and any(clue.about == "traitor" for clue in world.found_clues):
        found.append(_opener("accuse", "go over the clues"))
    is_worn = any(who.hp < who.max_hp or who.casts_used or who.is_down for who in state.party)
    if is_worn or not world.jobs:
        days = play.rules.world.rest_days
        found.append(Move("home", "visit", counted(days, "day"), "rest", costs=Costs(days=days)))
    return found


def _training(play: KeepPlay) -> list[Move]:
    """Offer training to those who can afford it, the least experienced first."""
    found = []
    for who in sorted(play.state.party, key=lambda each: each.level):
        price = town.training_price(play, who)
        if price is not None and price <= play.state.gold and not who.hireling:
            gains = ", ".join(roster.next_level_brings(play, who)) or "a step to the next"
            about = f"level {who.level + 1}, {gains}"
            found.append(_priced(price, "train", f"train {as_typed(play, who)}", about))
    return found


def _priced(price: int, kind: str, command: str, about: str, label: str = "") -> Move:
    return Move(kind, command, f"{price} gold: {about}", label, costs=Costs(gold=price))


def market(play: KeepPlay, world: World) -> list[Move]:
    """List what the party can afford."""
    rules, found = play.rules, _training(play)[:_FULL_PARTY]
    for name in world.wares:
        if kind := rules.items.get(name):
            price = town.marked_up(play, kind.value)
            ware = _priced(price, "buy", f"buy {name}", wording.described(kind))
            found.append(ware._replace(subject=name))
    if roster.has_room_for_a_hireling(play):
        level, wage = roster.hireling_level(play), rules.hirelings.wage
        about = f"a level {level} fighter, then {wage} a visit"
        found.append(_priced(town.hire_price(play), "hire", "hire", about))
    if rumors.unheard(world):
        about = "two in three are true"
        found.append(_priced(rules.world.rumor_price, "rumor", "rumor", about, "hear a rumor"))
    if town.can_build(play):
        price = town.walls_price(play)
        found.append(_priced(price, "walls", "walls", "the Keep +1", "mend the walls"))
    for person in world.people:
        if person.held_at:
            price = town.ransom_price(play, person)
            found.append(
                _priced(price, "ransom", f"ransom {person.name}", f"held at {person.held_at}")
            )
    return [move for move in found if move.costs.gold <= play.state.gold]


def _known_of(person: Person) -> str:
    return ", ".join(person.tells) + ("; a captive" if person.held_at else "")


def accusations(world: World) -> list[Move]:
    return [
        Move("accuse", f"accuse {each.name}", _known_of(each), each.name, subject=each)
        for each in world.people
        if not each.cleared and not world.caught
    ]


def destinations(play: KeepPlay, world: World) -> list[Move]:
    """List the places where there is anything to do, the nearest first."""
    routes, found = land.routes(play.rules.world, world, world.at), []
    known = (place for place in world.places if place.known and place.hex != world.at)
    for place in sorted(known, key=lambda each: routes[each.hex].days):
        days, danger = routes[place.hex].days, danger_of(world, place)
        unsearched = "not yet searched" if secrets.can_search(world, place) else ""
        if danger or unsearched or place.kind == "haven":
            about = filter(None, (_days(days), land.described(world, place), danger, unsearched))
            found.append(_journey(place, days, ", ".join(about), place.name))
    if journeys.nearest_unseen(play) is not None:
        found.append(
            Move("scout", f"travel {journeys.WILDS}", "see what is out there", "the wilds")
        )
    return found
