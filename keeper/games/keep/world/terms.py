"""Terms for a beaten leader, and bargains kept and broken."""

from functools import partial

from keeper.engine.english import capitalized, sentence
from keeper.games.keep.delving import no_repeats
from keeper.games.keep.delving.offers import Offer
from keeper.games.keep.model import content
from keeper.games.keep.model.content import filled
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Beaten, Faction, Hunter, Terms, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.world import schemes, secrets, strength, traitor


def offers(play: KeepPlay, faction: Faction) -> list[Offer]:
    rules, world = play.rules.world, play.state.present_world()
    has_news = secrets.has_more_to_learn(world) or not world.caught
    about: dict[Terms, str] = {
        "kill": f"{strength.gain_in_words(play, rules.head_worth)}; someone will want revenge",
        "vassal": f"{rules.tribute * faction.tier} gold a week, and nobody moves in; may not hold",
        "exile": f"{'for what they know' if has_news else 'for nothing'}; others will move in",
    }
    if world.betrayed:
        del about["vassal"]
    return [Offer(key, text, partial(_settle, play, faction, key)) for key, text in about.items()]


def _line(play: KeepPlay, kind: str, faction: Faction) -> str:
    line = no_repeats.fresh_name(play, kind, content.of(play.documents).lists[kind])
    return filled(line, leader=faction.leader, faction=faction.name, lair=faction.lair)


def _settle(play: KeepPlay, faction: Faction, terms: Terms) -> None:
    world, rules = play.state.present_world(), play.rules.world
    world.dilemma = None
    world.beaten.append(Beaten(leader=faction.leader, faction=faction.name, terms=terms))
    strength.news(play, sentence(_line(play, f"terms: {terms}", faction)), faction.name, "")
    if terms == "kill":
        strength.change(play, rules.head_worth)
        _swear_revenge(play, world, faction)
    elif terms == "vassal":
        faction.is_vassal = True
    else:
        secrets.tell_of_the_villain(play)
        _vouch(play, world, faction)


def _swear_revenge(play: KeepPlay, world: World, faction: Faction) -> None:
    rules, leaders = play.rules.world, content.of(play.documents).factions[faction.name].leaders
    name = play.pick([each for each in leaders if each != faction.leader] or ["The avenger"])
    text = filled(_line(play, "avengers", faction), name=name)
    due = world.day + rules.avenger_days + play.pick(range(rules.week))
    world.hunters.append(Hunter(name=name, text=text, faction=faction.name, due=due))


def _vouch(play: KeepPlay, world: World, faction: Faction) -> None:
    """Have a leader clear one of those who are still suspected."""
    odds = traitor.likelihoods(play.rules.world, world)
    innocent = [each for each in world.people if odds[each.name] and each.name != world.traitor]
    if innocent and not world.caught:
        person = play.pick(innocent)
        person.alibi = f"cleared by {faction.leader}"
        text = f"{faction.leader} once glimpsed the informer, and swears that it was not "
        strength.news(play, f"{text}{person.name}.", faction.name)


def break_word(play: KeepPlay, faction: Faction) -> None:
    """Go armed into the lair of a faction that the party has a bargain with."""
    world = play.state.present_world()
    text = f"So much for the bargain with {faction.name}. Nobody in the ravine will deal again."
    strength.news(play, text, faction.name, "bad")
    world.betrayed = world.betrayed or faction.name
    for each in world.factions:
        if each.stirred_until > world.day or each.attitude == "bought":
            schemes.strengthen(each, 1)
        each.attitude, each.quiet_until, each.stirred_until = "hostile", 0, 0


def has_a_bargain(world: World, faction: Faction) -> bool:
    return faction.attitude == "bought" or faction.stirred_until > world.day


def vassals_week(play: KeepPlay, faction: Faction) -> None:
    world, rules = play.state.present_world(), play.rules.world
    lair = world.place(faction.lair)
    is_cowed = world.day - faction.broken_on < rules.loyal_weeks * rules.week
    is_restless = world.betrayed or (not is_cowed and play.pick(range(rules.revolt)) == 0)
    if not is_restless or lair.hex == world.at:
        ledger.change_gold(play, rules.tribute * faction.tier, f"tribute from {faction.leader}")
        return
    faction.is_vassal, faction.broken_on, faction.attitude, lair.won = False, 0, "hostile", False
    world.beaten = [each for each in world.beaten if each.faction != faction.name]
    schemes.begin_another(play, faction)
    faction.step = 1
    strength.news(play, capitalized(sentence(_line(play, "revolts", faction))), faction.name, "bad")
    world.file("location", lair.name, f"In revolt on day {world.day}")
