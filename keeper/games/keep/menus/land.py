"""The choices out of doors, and at the Keep."""

from keeper.engine.phrases import counted
from keeper.games.keep.menus import chores
from keeper.games.keep.menus.choice import Choice, of_offer
from keeper.games.keep.rules.effects import pack, wording
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.state import Keep
from keeper.games.keep.rules.world import dealings, journeys, lairs, land, rumors, secrets, town
from keeper.games.keep.rules.world.state import Person, Place, World

_FULL_PARTY = 4
_BACK = Choice("back", "choose back", "back")


def choices(play: Keep, world: World) -> list[Choice]:
    if world.menu == "travel":
        return [*destinations(play, world), _BACK]
    if not world.at_home:
        return _outdoors(play, world)
    if world.menu == "accuse":
        return [*accusations(world), _BACK]
    if learning := chores.learning(play):
        return learning
    if world.menu == "market":
        return [*market(play, world), _BACK]
    return at_the_keep(play, world)


def danger_of(world: World, place: Place) -> str:
    is_safe = not place.danger or (place.won and not place.held_by)
    return "" if is_safe else f"danger {place.danger}"


def _days(days: int) -> str:
    return counted(days, "day") if days else "under a day"


def _onward(play: Keep, world: World) -> list[Choice]:
    """To the job's place, and on with a journey that was interrupted."""
    found, routes = [], land.routes(play.rules.world, world, world.at)
    job = world.job
    for name in dict.fromkeys(filter(None, (world.heading, job.place if job else ""))):
        if name == journeys.WILDS:
            continue
        place = world.place(name)
        if place.hex != world.at:
            due = f"; the job is due on day {job.due}" if job and job.place == name else ""
            about = _days(routes[place.hex].days) + due
            found.append(Choice("travel", f"travel {name}", f"on to {name}", about, place))
    return found


def _outdoors(play: Keep, world: World) -> list[Choice]:
    found = _onward(play, world)
    for place in reversed(world.here):
        if lairs.has_a_dungeon(place):
            about = ", ".join(filter(None, (land.described(world, place), danger_of(world, place))))
            label = f"go into {place.name}" if world.here[1:] else "go in"
            found.append(Choice("enter", f"dungeon {place.name}", label, about, place))
    found += [of_offer(offer) for offer in dealings.offers(play)]
    found += [*chores.equipping(play), *chores.healing(play)]
    home = land.routes(play.rules.world, world, world.at)[world.places[0].hex].days
    about = f"{_days(home)}, and {play.rules.world.rest_days} of rest"
    return [
        *found,
        Choice("menu", "travel", about="somewhere else"),
        Choice("home", "visit", "go home", about),
    ]


def at_the_keep(play: Keep, world: World) -> list[Choice]:
    state, found = play.state, _onward(play, world)
    if len(state.party) < _FULL_PARTY and not state.begun:
        found.append(Choice("recruit", "add random", about="four is a good number"))
    if state.mission and not world.job:
        found.append(Choice("mission", "mission fail", "set the mission aside", "to take a job"))
    for job in [] if state.mission else world.jobs:
        place = world.place(job.place)
        about = f"{job.reward} gold by day {job.due}: {job.place}, {danger_of(world, place)}"
        found.append(Choice("job", f"job {job.number}", job.title, about, job))
    found += chores.equipping(play)
    if valuables := town.valuables(play):
        worth = sum(pack.worth(play.rules, item, item.count) or 0 for item in valuables)
        found.append(
            Choice(
                "chore",
                "sell valuables",
                about=f"{counted(len(valuables), 'thing')}, for {worth} gold",
            )
        )
    found += _training(play)[:1]
    found.append(Choice("menu", "market", about="train, buy, hire, hear rumors, mend walls"))
    found.append(Choice("menu", "travel", about="to anywhere that you know of"))
    if not world.caught and any(clue.about == "traitor" for clue in world.found_clues):
        found.append(Choice("menu", "accuse", about="go over the clues"))
    if (
        any(who.hp < who.max_hp or who.casts_used or who.is_down for who in state.party)
        or not world.jobs
    ):
        found.append(Choice("home", "visit", "rest", counted(play.rules.world.rest_days, "day")))
    return found


def _training(play: Keep) -> list[Choice]:
    """Those who can afford it, the least experienced first."""
    found = []
    for who in sorted(play.state.party, key=lambda each: each.level):
        price = town.training_price(play, who)
        if price is not None and price <= play.state.gold and not who.hireling:
            gains = ", ".join(roster.next_level_brings(play, who)) or "a step to the next"
            about = f"{price} gold: level {who.level + 1}, {gains}"
            found.append(Choice("train", f"train {who.name}", about=about, subject=price))
    return found


def market(play: Keep, world: World) -> list[Choice]:
    """Only what the party can afford."""
    rules, gold, found = play.rules, play.state.gold, _training(play)[:_FULL_PARTY]
    priced: list[tuple[int, Choice]] = []
    for name in world.wares:
        if kind := rules.items.get(name):
            price = town.marked_up(play, kind.value)
            priced.append((price, Choice("buy", f"buy {name}", about=wording.described(kind))))
    if roster.has_room_for_a_hireling(play):
        about = (
            f"a level {roster.hireling_level(play)} fighter, then {rules.hirelings.wage} a visit"
        )
        priced.append((town.hire_price(play), Choice("hire", "hire", about=about)))
    if rumors.unheard(world):
        priced.append(
            (
                rules.world.rumor_price,
                Choice("rumor", "rumor", "hear a rumor", "two in three are true"),
            )
        )
    if town.can_build(play):
        priced.append(
            (town.walls_price(play), Choice("walls", "walls", "mend the walls", "the Keep +1"))
        )
    for person in world.people:
        if person.held_at:
            choice = Choice("ransom", f"ransom {person.name}", about=f"held at {person.held_at}")
            priced.append((town.ransom_price(play, person), choice))
    return found + [
        choice._replace(about=f"{price} gold: {choice.about}", subject=price)
        for price, choice in priced
        if price <= gold
    ]


def _known_of(person: Person) -> str:
    return ", ".join(person.tells) + ("; a captive" if person.held_at else "")


def accusations(world: World) -> list[Choice]:
    return [
        Choice("accuse", f"accuse {each.name}", each.name, _known_of(each), each)
        for each in world.people
        if not each.cleared and not world.caught
    ]


def destinations(play: Keep, world: World) -> list[Choice]:
    """The places where there is anything to do, the nearest first."""
    routes, found = land.routes(play.rules.world, world, world.at), []
    known = (place for place in world.places if place.known and place.hex != world.at)
    for place in sorted(known, key=lambda each: routes[each.hex].days):
        if danger_of(world, place) or secrets.can_search(world, place) or place.kind == "haven":
            facts = (
                _days(routes[place.hex].days),
                land.described(world, place),
                danger_of(world, place),
                "not yet searched" if secrets.can_search(world, place) else "",
            )
            found.append(
                Choice(
                    "travel",
                    f"travel {place.name}",
                    place.name,
                    ", ".join(filter(None, facts)),
                    place,
                )
            )
    if journeys.nearest_unseen(play) is not None:
        found.append(
            Choice("scout", f"travel {journeys.WILDS}", "the wilds", "see what is out there")
        )
    return found
