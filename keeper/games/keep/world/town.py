"""The Keep: how a world begins there, and what gold buys."""

from keeper.engine.english import listed
from keeper.engine.errors import KeeperError
from keeper.engine.play import SilentPlay
from keeper.games.keep.model import content
from keeper.games.keep.model.rules import at_level
from keeper.games.keep.model.state import Character, Item, KeepPlay
from keeper.games.keep.model.world import Person, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.effects import catalog, pack
from keeper.games.keep.rules.facts.adventure import Briefing
from keeper.games.keep.rules.party import roster, sheet
from keeper.games.keep.world import (
    calendar,
    facts,
    heirs,
    jobs,
    land,
    making,
    rumors,
    schemes,
    secrets,
    strength,
)

_SEEDS = range(2**40)


def begin(play: KeepPlay, seed: int | None = None) -> None:
    state, found, old = play.state, content.of(play.documents), play.state.world
    dice = SilentPlay.seeded(None, None, play.pick(_SEEDS) if seed is None else seed)
    dice.documents = play.documents
    world = state.world = making.made(dice, found, play.rules)
    state.delve = state.met = state.scene = None
    if old:
        heirs.close_the_books(play, old)
        heirs.draw_twist(play, world)
    (opening,) = making.unused(dice, "openings", found.lists["openings"])
    text = content.filled(opening, villain=world.villain.known_as)
    ledger.say(play, facts.WorldBegun(day=world.day, strength=world.strength), text)
    company = listed(each.name for each in world.people)
    ledger.say(play, Briefing(), f"At supper you meet {company}. It is one of them.")
    for person in world.people:
        tells = ", ".join(person.tells)
        world.file("npc", person.name, f"{person.role}; {tells}; wants the {person.wants}")
    for about in "villain", "traitor":
        world.file("thread", secrets.thread_of(world, about))
    if old:
        heirs.inherit(play, old)
    calendar.stock_market(play)
    schemes.advance(play, world.factions[0])
    rumors.hear(play)
    jobs.refill(play)


def at_home(play: KeepPlay, doing: str) -> World:
    """Give the world, or refuse unless the party is at the Keep."""
    world = _running_world(play, doing)
    if not world.at_home or play.state.delve:
        raise KeeperError(f"You can {doing} only at the Keep. To go there: visit")
    return world


def pay(play: KeepPlay, price: int, what: str) -> None:
    if price > play.state.gold:
        raise KeeperError(f"That costs {price:,} gold, and the party has {play.state.gold:,}.")
    if price:
        ledger.change_gold(play, -price, source=what)


def training_price(play: KeepPlay, who: Character) -> int | None:
    """Give the price of the next level, or None if they can go no higher."""
    if who.level >= play.rules.characters.max_level:
        return None
    rules, lowest = (
        play.rules.world,
        min(w.level for w in play.state.party if not w.hireling or w is who),
    )
    return (
        at_level(rules.training, who.level)
        * (100 + rules.ahead_price * (who.level - lowest))
        // 100
    )


def train(play: KeepPlay, who: Character) -> None:
    pay(play, training_price(play, who) or 0, f"training for {who.name}")
    roster.level_up(play, who)


def marked_up(play: KeepPlay, price: int) -> int:
    """Raise a price while a road is cut, or times are hard."""
    if (world := play.state.world) is None:
        return price
    percent = world.twist.prices + (play.rules.world.scarcity if land.cut_roads(world) else 0)
    return price + price * percent // 100


def hire_price(play: KeepPlay) -> int:
    return play.rules.world.hire_fee * roster.hireling_level(play)


def walls_price(play: KeepPlay) -> int:
    rules = play.rules.world
    return rules.walls_price + rules.walls_rise * play.state.present_world().walls_built


def can_build(play: KeepPlay) -> bool:
    world = play.state.present_world()
    return not world.outcome and world.strength < play.rules.world.strength


def build_walls(play: KeepPlay) -> None:
    pay(play, walls_price(play), "the Keep's walls")
    play.state.present_world().walls_built += 1
    strength.change(play, 1)


def ransom_price(play: KeepPlay, person: Person) -> int:
    return play.rules.world.ransom_price * play.state.present_world().place(person.held_at).danger


def ransom(play: KeepPlay, person: Person) -> None:
    """Buy a captive back, which takes that step out of the captors' scheme."""
    world, lair = play.state.present_world(), person.held_at
    pay(play, ransom_price(play, person), f"the ransom of {person.name}")
    person.held_at, person.regard = "", person.regard + 2
    person.ransomed_on = world.day
    strength.news(play, f"{person.name} is handed back at the ford, thinner.", style="good")
    world.file("npc", person.name, f"Ransomed by the party on day {world.day}")
    if captors := world.dwellers(world.place(lair)):
        captors.step = max(0, captors.step - 1)
    is_wanted = any(job.captive == person.name for job in world.jobs)
    if is_wanted or all(each.held_at != lair for each in world.people):
        jobs.close_jobs_at(play, lair, ("rescue",), by_party=False)
    jobs.refill(play)


def valuables(play: KeepPlay) -> list[Item]:
    """List what in the pack has a price, and would do nothing for anyone that keeper plays."""
    found = []
    for item in play.state.pack:
        kind = catalog.item_kind(play.rules, item.name)
        is_idle = kind is None or not kind.given() - {"about", "value", "uses"}
        if sheet.is_gear(play.rules, item):
            is_idle = sheet.best_holder(play.rules, play.state, item) is None
        if is_idle and pack.value_of(play.rules, item):
            found.append(item)
    return found


def _running_world(play: KeepPlay, doing: str) -> World:
    world = play.state.present_world()
    play.state.require_no_fight(doing)
    if not play.rules.extras:
        raise KeeperError("The world needs the extras. Turn them back on: rules set extras true")
    return world


def require_free_party(play: KeepPlay, doing: str) -> World:
    """Give the world, or refuse unless the party is at liberty to do that in it."""
    if (world := _running_world(play, doing)).captors:
        raise KeeperError(f"You cannot {doing} as captives. To see what you can do: moves")
    return world
