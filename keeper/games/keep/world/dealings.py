"""What can be done at a place of the world, short of going in: dealing, searching, resting."""

from functools import partial

from keeper.engine.english import capitalized, counted
from keeper.engine.moves import Costs
from keeper.games.keep.delving.offers import Attempt, Offer, attempt
from keeper.games.keep.model.content import Result
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Faction, Place, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.effects import pack
from keeper.games.keep.rules.facts.adventure import Quiet
from keeper.games.keep.world import (
    calendar,
    jobs,
    journeys,
    lairs,
    land,
    rumors,
    schemes,
    secrets,
    strength,
    villain,
)


def offers(play: KeepPlay) -> list[Offer]:
    world, rules, found = play.state.present_world(), play.rules.world, list[Offer]()
    for place in world.here:
        if place.held_by:
            about = f"{place.held_by} hold it: {counted(rules.holding_bands, 'band')} in a row"
            found.append(Offer("attack", about, partial(_attack, play, place)))
        elif place.kind == "haven" and any(who.hp < who.max_hp for who in play.state.party):
            about = f"{counted(rules.haven_days, 'day')}; heals wounds, and nothing else"
            found.append(Offer("rest", about, partial(journeys.rest_at_haven, play)))
        if secrets.can_search(world, place):
            about = f"for a hidden way down: {counted(rules.search_days, 'day')}"
            about += "; finding it starts the villain's march" if world.villain.roots else ""
            found.append(Offer("search", about, partial(_search, play, place)))
        faction = world.dwellers(place)
        if faction and faction.quiet_until <= world.day and not world.betrayed:
            found += _deals(play, world, faction)
    return found


def _attack(play: KeepPlay, place: Place) -> None:
    play.state.present_world().heading = ""
    lairs.confront(play, place)


def _search(play: KeepPlay, ruin: Place) -> None:
    world = play.state.present_world()
    ruin.searched, seat = True, world.place(world.villain.seat)
    calendar.wait(play, play.rules.world.search_days, "of tapping walls")
    if seat.hex == ruin.hex:
        land.learn_of(world, seat.name)
        text = f"A hidden stair goes down to {seat.name}, the seat of {world.villain_name}."
        strength.news(play, text, style="good")
        villain.begin_march(play)
    else:
        strength.news(play, f"There is nothing under {ruin.name} but more stone.", style="")


def peace_price(play: KeepPlay, faction: Faction) -> int:
    return play.rules.world.peace_price * faction.tier * (2 if faction.attitude == "hostile" else 1)


def _deals(play: KeepPlay, world: World, faction: Faction) -> list[Offer]:
    rules, found = play.rules.world, []
    price = peace_price(play, faction)
    if price <= play.state.gold:
        about = f"{price} gold: {rules.peace_weeks} weeks, and all that they hold or know"
        buying = partial(_buy_peace, play, faction, price)
        found.append(Offer("buy peace", about, buying, costs=Costs(gold=price)))
    rival, gift = world.faction(faction.rival), price // 4
    can_be_turned = rival and not rival.broken_on and rival.name != faction.ally
    is_due = faction.approached_on + rules.week <= world.day
    if rival and can_be_turned and is_due and gift <= play.state.gold:
        talking = attempt(play, "cha", [(play.rules.delving.talk + 1, "gift")])
        about = f"{gift} gold; {talking.about} to set them on their rivals"
        stirring = partial(_stir, play, faction, rival, talking, gift)
        found.append(Offer("stir a feud", about, stirring, talking.chance, Costs(gold=gift)))
    return found


def _buy_peace(play: KeepPlay, faction: Faction, price: int) -> None:
    world, rules = play.state.present_world(), play.rules.world
    ledger.change_gold(play, -price, source=f"peace with {faction.name}")
    faction.attitude, faction.quiet_until = "bought", world.day + rules.peace_weeks * rules.week
    text = f"{faction.leader} counts it twice, and swears peace until day {faction.quiet_until}."
    strength.news(play, text, faction.name, "good")
    lairs.release_holdings(play, faction)
    faction.step = 0
    jobs.close_jobs_at(play, faction.lair, ("rescue", "recover"))


def _stir(play: KeepPlay, faction: Faction, rival: Faction, talking: Attempt, gift: int) -> None:
    world, rules = play.state.present_world(), play.rules.world
    ledger.change_gold(play, -gift, source=f"a gift for {faction.leader}")
    faction.approached_on = world.day
    if not talking.roll(play, "stirring a feud"):
        faction.attitude = "hostile"
        text = f"{capitalized(faction.leader)} keeps the gift, and has you thrown out."
        strength.news(play, text, faction.name, "bad")
        return
    land.learn_of(world, rival.lair)
    for each in faction, rival:
        schemes.set_back(each)
        each.quiet_until = max(each.quiet_until, world.day + rules.feud_weeks * rules.week)
    faction.stirred_until = faction.quiet_until
    text = f"{capitalized(faction.name)} fall on {rival.name}. "
    text += f"Both are weaker, and busy for {rules.feud_weeks} weeks."
    strength.news(play, text, faction.name, "good")


# After a lost fight


def capture(play: KeepPlay, foes: str) -> None:
    state, world = play.state, play.state.present_world()
    state.delve = state.met = state.scene = world.standoff = None
    world.note("captured", foes=foes)
    world.captors, world.heading, play.menu = foes, "", ""
    strength.news(
        play, "The party wakes in the dark, bound, and worth something to somebody.", style="bad"
    )


def captive_offers(play: KeepPlay) -> list[Offer]:
    rules, gold = play.rules.world, play.state.gold
    price = max(rules.ransom_price * 2, gold // 2)
    about = f"{counted(rules.captive_days, 'day')}, and they keep the best thing in the pack"
    found = [Offer("work loose", about, partial(_escape, play))]
    if price <= gold:
        about = f"{price} gold, and {counted(rules.ransomed_days, 'day')}"
        found.insert(
            0,
            Offer("send for ransom", about, partial(_ransom, play, price), costs=Costs(gold=price)),
        )
    return found


def _ransom(play: KeepPlay, price: int) -> None:
    ledger.change_gold(play, -price, "the party's ransom", notable=True)
    _released(play, play.rules.world.ransomed_days, "in a pit")


def _escape(play: KeepPlay) -> None:
    if loose := [(item, None) for item in play.state.pack]:
        best = max(loose, key=lambda held: pack.value_of(play.rules, held[0]) or 0)
        pack.lose(play, best, 1, "lost", f"The {best[0].name} stays behind.")
    _released(play, play.rules.world.captive_days, "of fraying a rope")


def _released(play: KeepPlay, days: int, doing: str) -> None:
    world = play.state.present_world()
    world.captors = ""
    calendar.wait(play, days, doing)
    journeys.go_home(play)


def apply_result(play: KeepPlay, result: Result) -> None:
    """Play what a choice in a scene does to the world."""
    strength.change(play, result.keep)
    if result.rumor and rumors.hear(play) is None:
        ledger.say(play, Quiet(), "It is nothing that you had not heard.", "dim")
    calendar.wait(play, result.days)
