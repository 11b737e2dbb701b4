"""What gold buys at the Keep (W8)."""

from keeper.engine.errors import KeeperError
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.effects import catalog, fitting, pack
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.schema import at_level
from keeper.games.keep.rules.state import Character, Item, Keep
from keeper.games.keep.rules.world import jobs, land, strength
from keeper.games.keep.rules.world.state import Person, World


def at_home(play: Keep, doing: str) -> World:
    world = play.state.present_world()
    play.state.at_peace(doing)
    if not play.rules.extras:
        raise KeeperError("The world needs the extras. Turn them back on: rules set extras true")
    if not world.at_home or play.state.delve:
        raise KeeperError(f"You can {doing} only at the Keep. To go there: visit")
    return world


def pay(play: Keep, price: int, what: str) -> None:
    if price > play.state.gold:
        raise KeeperError(f"That costs {price:,} gold, and the party has {play.state.gold:,}.")
    if price:
        ledger.change_gold(play, -price, source=what)


def training_price(play: Keep, who: Character) -> int | None:
    """None if they can go no higher."""
    if who.level >= play.rules.characters.max_level:
        return None
    return at_level(play.rules.world.training, who.level)


def train(play: Keep, who: Character) -> None:
    pay(play, training_price(play, who) or 0, f"training for {who.name}")
    roster.level_up(play, who)


def marked_up(play: Keep, price: int) -> int:
    """Goods are dear while a road is cut."""
    world = play.state.world
    return (
        price + price * play.rules.world.scarcity // 100
        if world and land.cut_roads(world)
        else price
    )


def hire_price(play: Keep) -> int:
    return play.rules.world.hire_fee * roster.hireling_level(play)


def walls_price(play: Keep) -> int:
    rules = play.rules.world
    return rules.walls_price + rules.walls_rise * play.state.present_world().walls_built


def can_build(play: Keep) -> bool:
    world = play.state.present_world()
    return not world.outcome and world.strength < play.rules.world.strength


def build_walls(play: Keep) -> None:
    pay(play, walls_price(play), "the Keep's walls")
    play.state.present_world().walls_built += 1
    strength.change(play, 1)


def ransom_price(play: Keep, person: Person) -> int:
    return play.rules.world.ransom_price * play.state.present_world().place(person.held_at).danger


def ransom(play: Keep, person: Person) -> None:
    """It frees them, and takes that step out of the captors' scheme."""
    world, lair = play.state.present_world(), person.held_at
    pay(play, ransom_price(play, person), f"the ransom of {person.name}")
    person.held_at, person.regard = "", person.regard + 2
    strength.news(play, f"{person.name} is handed back at the ford, thinner.", style="good")
    world.file("npc", person.name, f"Ransomed by the party on day {world.day}")
    if captors := world.dwellers(world.place(lair)):
        captors.step = max(0, captors.step - 1)
    if all(each.held_at != lair for each in world.people):
        jobs.settled_at(play, lair, ("rescue",), by_party=False)
    jobs.refill(play)


def valuables(play: Keep) -> list[Item]:
    """What in the pack has a price, and would do nothing for anyone that keeper plays."""
    found = []
    for item in play.state.pack:
        kind = catalog.item_kind(play.rules, item.name)
        is_idle = kind is None or not kind.given() - {"about", "value", "uses"}
        if fitting.is_gear(play.rules, item):
            is_idle = fitting.best_holder(play.rules, play.state, item) is None
        if is_idle and pack.value_of(play.rules, item):
            found.append(item)
    return found
