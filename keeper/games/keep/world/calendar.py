"""Days pass, and each week the world moves."""

from keeper.engine.english import counted, sentence
from keeper.games.keep.delving import no_repeats
from keeper.games.keep.model import content
from keeper.games.keep.model.content import filled
from keeper.games.keep.model.rules import at_level
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Faction, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.world import facts, jobs, making, schemes, strength, terms, villain

_WARES = 3


def wait(play: KeepPlay, days: int, doing: str = "") -> None:
    if days:
        day = play.state.present_world().day + days
        doing = doing or ("pass" if days > 1 else "passes")
        text = f"{counted(days, 'day')} {doing}. It is day {day}."
        ledger.say(play, facts.Waited(day=day, days=days), text, "dim")
        pass_days(play, days)


def pass_days(play: KeepPlay, days: int) -> None:
    world, week = play.state.present_world(), play.rules.world.week
    for _ in range(days):
        world.day += 1
        if not world.outcome:
            villain.take_a_day(play)
        if world.day % week == 0:
            stock_market(play)
            if not world.outcome:
                _week(play, world, world.day // week)
    jobs.expire(play)


def stock_market(play: KeepPlay) -> None:
    staple, *others = play.rules.world.wares
    play.state.present_world().wares = [staple, *making.shuffled(play, others)[:_WARES]]


def _week(play: KeepPlay, world: World, number: int) -> None:
    rules = play.rules.world
    for faction in list(world.factions):
        if faction.is_vassal:
            terms.vassals_week(play, faction)
        elif faction.broken_on and world.day - faction.broken_on >= rules.empty_weeks * rules.week:
            _move_in(play, world, faction)
        elif faction.attitude == "bought" and faction.quiet_until <= world.day:
            faction.attitude = "wary"
            strength.news(play, f"The peace with {faction.name} has run out.", faction.name)
    free = [each for each in world.factions if not each.broken_on and each.quiet_until <= world.day]
    if free:
        movers = at_level(rules.movers, len(free)) + (1 if number >= rules.late_week else 0)
        for faction in making.shuffled(play, free)[:movers]:
            if not world.outcome:
                schemes.advance(play, faction)
    is_due = number % max(1, rules.sabotage_weeks - world.twist.sabotage) == 0
    if is_due and not (world.caught or world.outcome):
        deeds = content.of(play.documents).lists["sabotage"]
        strength.news(play, sentence(no_repeats.fresh_name(play, "sabotage", deeds)), style="bad")
        strength.change(play, -1)


def _move_in(play: KeepPlay, world: World, old: Faction) -> None:
    """Move a new faction into a broken lair."""
    found, place = content.of(play.documents), world.place(old.lair)
    if place.hex == world.at or world.dilemma:
        return
    fit = making.of_tier(found, old.tier, world.factions) or [old.name]
    (name,) = making.unused(play, f"factions {old.tier}", fit)
    new = making.faction_of(play, found, name, old.lair, next(iter(found.schemes)))
    new.tier = old.tier
    new.rival, new.strength = old.rival, 1
    world.factions[world.factions.index(old)], place.won = new, False
    for each in world.factions:
        if each.rival == old.name:
            each.rival = new.name
    schemes.begin_another(play, new)
    text = filled(
        play.pick(found.lists["moving in"]), faction=new.name, leader=new.leader, lair=new.lair
    )
    strength.news(play, sentence(text), new.name)
    world.file("location", place.name, f"Now the lair of {new.name}")
