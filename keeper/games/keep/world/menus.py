"""The choices out of doors, and at the Keep."""

from keeper.engine.english import capitalized, counted, listed
from keeper.engine.moves import Costs, Move
from keeper.games.keep.delving import menus
from keeper.games.keep.model.rules import at_level
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Job, Person, Place, World
from keeper.games.keep.rules.effects import pack, wording
from keeper.games.keep.rules.effects.catalog import as_typed
from keeper.games.keep.rules.party import roster
from keeper.games.keep.world import (
    counsel,
    dealings,
    jobs,
    journeys,
    lairs,
    land,
    prospects,
    rumors,
    secrets,
    terms,
    town,
)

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
            about = _days(days)
            if job and job.place == name and (more := jobs.days_to_go_in(play, place)):
                about += f", and {more} to go in"
            about += _deadline(play, world, place)
            found.append(_journey(place, days, about, f"on to {name}"))
    return found


def _deadline(play: KeepPlay, world: World, place: Place) -> str:
    if not (play.telling and (job := world.job) and job.place == place.name):
        return ""
    is_late = jobs.is_out_of_reach(play, job)
    return f"; {'too late for the job,' if is_late else 'the job is'} due on day {job.due}"


def _counsel(play: KeepPlay, world: World) -> list[Move]:
    """Say how the villain's fight would go, where a search could start the march."""
    can_search = any(secrets.can_search(world, place) for place in world.here)
    if not (play.telling and can_search and world.villain.roots) or world.outcome:
        return []
    win = next(prospects.outlook(play)).win
    about = f"before you search: you would beat {world.villain_name} "
    about += f"{counsel.roughly(win)} of the time" if win else counsel.roughly(win)
    return [Move("counsel", "world odds", about, "take counsel")]


def _outdoors(play: KeepPlay, world: World) -> list[Move]:
    found = _onward(play, world)
    for place in reversed(world.here):
        if lairs.has_a_dungeon(place):
            said = land.described(world, place), danger_of(world, place), _at_stake(world, place)
            about = ", ".join(filter(None, (_days(play.rules.world.delve_days), *said)))
            about += _deadline(play, world, place)
            label = f"go into {place.name}" if world.here[1:] else "go in"
            found.append(Move("enter", f"dungeon {place.name}", about, label, subject=place))
    found += [offer.as_move() for offer in dealings.offers(play)]
    found += _counsel(play, world)
    found += [*menus.equipping(play), *menus.healing(play)]
    home, rest = world.places[0].hex, journeys.rest_days(play)
    days = land.routes(play.rules.world, world, world.at)[home].days
    going = Move("home", "visit", f"{_days(days)}, and {rest} of rest", "go home")
    going = going._replace(costs=Costs(days=days + rest), end=land.column_and_row(home))
    return [*found, _opener("travel", "somewhere else"), going]


def _job(play: KeepPlay, world: World, job: Job) -> Move:
    place = world.place(job.place)
    about = f"job {job.number}, {job.reward} gold by day {job.due}: "
    about += f"{job.place}, {danger_of(world, place)}"
    if at_stake := _at_stake(world, place):
        about += f", {at_stake}"
    if play.telling and jobs.is_out_of_reach(play, job):
        about += "; you cannot do it in time"
    elif job.captive:
        about += "; then it is too late"
    if job.knows and not world.caught:
        about += f". Known to {listed(job.knows)}"
    move = Move("job", f"job {job.number}", about, job.title, subject=job)
    return move._replace(end=land.column_and_row(place.hex))


def at_the_keep(play: KeepPlay, world: World) -> list[Move]:
    state, found = play.state, _onward(play, world)
    if len(state.party) < _FULL_PARTY and not state.begun:
        found.append(Move("recruit", "add random", "four is a good number"))
    if state.mission and not world.job:
        found.append(Move("mission", "mission fail", "to take a job", "set the mission aside"))
    found += [] if state.mission else [_job(play, world, job) for job in world.jobs]
    found += menus.equipping(play)
    if valuables := town.valuables(play):
        worth = sum(pack.worth(play.rules, item, item.count) or 0 for item in valuables)
        about = f"{counted(len(valuables), 'thing')}, for {worth} gold"
        found.append(Move("chore", "sell valuables", about))
    can_train = any(each.kind == "train" for each in _training(play))
    about = "you can afford a level" if can_train else "train, buy, hire, hear rumors, mend walls"
    found += _opener("market", about), _opener("travel", "to anywhere that you know of")
    has_clues = any(clue.about == "traitor" for clue in world.found_clues)
    if not world.caught and (has_clues or world.outings):
        found.append(_opener("accuse", "go over the evidence"))
    if any(root.known for root in world.villain.roots) and not world.outcome:
        about = f"how you would fare against {world.villain_name}"
        found.append(Move("counsel", "world odds", about, "take counsel"))
    is_worn = any(who.hp < who.max_hp or who.casts_used or who.is_down for who in state.party)
    if is_worn or not world.jobs:
        days = journeys.rest_days(play)
        found.append(Move("home", "visit", counted(days, "day"), "rest", costs=Costs(days=days)))
    return found


def _training(play: KeepPlay) -> list[Move]:
    found = []
    for who in [each for each in play.state.party if not each.hireling]:
        command = f"train {as_typed(play, who)}"
        if (price := town.training_price(play, who)) is None:
            found.append(_not_for_sale(command, "has nothing left to learn"))
            continue
        gains = ", ".join(roster.next_level_brings(play, who)) if play.telling else ""
        about = f"level {who.level + 1}, {gains or 'a step to the next'}"
        if price > (usual := at_level(play.rules.world.training, who.level)):
            about += f"; {usual} once the rest catch up"
        found.append(_priced(play, price, "train", command, about)._replace(subject=who))
    return found


def _not_for_sale(label: str, why: str) -> Move:
    """Hold the place of something that cannot be had, so that the market's numbers stay put."""
    return Move("unavailable", "market", why, f"({label})", words=capitalized(label), stakes=why)


def _priced(
    play: KeepPlay, price: int, kind: str, command: str, about: str, label: str = ""
) -> Move:
    if price > play.state.gold:
        return _not_for_sale(label or command, f"needs {price} gold: {about}")
    return Move(kind, command, f"{price} gold: {about}", label, costs=Costs(gold=price))


def market(play: KeepPlay, world: World) -> list[Move]:
    """List what the market has. Each thing keeps its number, whatever is bought."""
    rules, found = play.rules, _training(play)
    for name in world.wares:
        if kind := rules.items.get(name):
            price = town.marked_up(play, kind.value)
            ware = _priced(play, price, "buy", f"buy {name}", wording.described(kind))
            found.append(ware._replace(subject=name))
    level, share = roster.hireling_level(play), rules.world.hirelings_share
    about = f"level {level}; {rules.hirelings.wage} a visit, and {share}% of a job's pay"
    hire = _priced(play, town.hire_price(play), "hire", "hire", about)
    about = "two in three are true"
    rumor = _priced(play, rules.world.rumor_price, "rumor", "rumor", about, "hear a rumor")
    walls = _priced(play, town.walls_price(play), "walls", "walls", "the Keep +1", "mend the walls")
    found += (
        hire if roster.has_room_for_a_hireling(play) else _not_for_sale("hire", "nobody will come"),
        rumor
        if rumors.unheard(world)
        else _not_for_sale("hear a rumor", "you have heard them all"),
        walls if town.can_build(play) else _not_for_sale("mend the walls", "they are sound"),
    )
    for person in world.people:
        command = f"ransom {person.name}"
        if person.held_at:
            price, about = town.ransom_price(play, person), f"held at {person.held_at}"
            found.append(_priced(play, price, "ransom", command, about)._replace(subject=person))
        elif person.ransomed_on == world.day:
            found.append(_not_for_sale(command, "is home"))
    return found


def _known_of(person: Person) -> str:
    about = person.alibi or ", ".join(person.tells)
    return about + ("; a captive" if person.held_at else "")


def accusations(world: World) -> list[Move]:
    return [
        Move("accuse", f"accuse {each.name}", _known_of(each), each.name, subject=each)
        for each in world.people
        if not (each.cleared or each.gone or each.is_hero or world.caught)
    ]


def _at_stake(world: World, place: Place) -> str:
    """Say what else going in would mean."""
    faction = world.dwellers(place)
    if faction and terms.has_a_bargain(world, faction):
        return "breaks your bargain"
    roots = (r for r in world.villain.roots if r.place == place.name and r.known and not r.undone)
    return next((f"undoes {root.power}" for root in roots), "")


def destinations(play: KeepPlay, world: World) -> list[Move]:
    """List the places where there is anything to do, the nearest first."""
    routes, found = land.routes(play.rules.world, world, world.at), []
    known = (place for place in world.places if place.known and place.hex != world.at)
    for place in sorted(known, key=lambda each: routes[each.hex].days):
        days, danger = routes[place.hex].days, danger_of(world, place)
        unsearched = "not yet searched" if secrets.can_search(world, place) else ""
        if danger or unsearched or place.kind == "haven":
            said = land.described(world, place), danger, _at_stake(world, place), unsearched
            about = ", ".join(filter(None, (_days(days), *said))) + _deadline(play, world, place)
            found.append(_journey(place, days, about, place.name))
    if journeys.nearest_unseen(play) is not None:
        found.append(
            Move("scout", f"travel {journeys.WILDS}", "see what is out there", "the wilds")
        )
    return found
