"""Wonders, strangers and happenings on the road: a few choices, with real results."""

from collections.abc import Callable
from functools import partial

from keeper.engine.english import counted, listed, sentence
from keeper.engine.moves import Costs
from keeper.games.keep.delving import encounters, treasure
from keeper.games.keep.delving.offers import Attempt, Offer, attempt
from keeper.games.keep.model import content
from keeper.games.keep.model.content import Option, Result, Scene
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.state import Character, Item, KeepPlay, Wound
from keeper.games.keep.rules import alarm, areas, facts, ledger
from keeper.games.keep.rules.combat import fights, rounds, wounds
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.effects import catalog, changes, conditions, pack, traits, wording
from keeper.games.keep.rules.party import roster

WALK_ON = "walk on"

WorldResult = Callable[[KeepPlay, Result], None]
"""Plays the part of a result that only a world has: days, rumors and the Keep's strength."""


def present(play: KeepPlay) -> Scene | None:
    if play.state.fight or not play.rules.extras:
        return None
    return areas.here(play)[1].scene if play.state.delve else play.state.scene


def leave_behind(play: KeepPlay, met: str) -> None:
    """Bring on whoever some foes were busy with, now that they are gone."""
    if not (scene := content.of(play.documents).afterward.get(met)) or present(play):
        return
    if play.state.delve:
        site, room = areas.here(play)
        room.scene = scene
        areas.save_room(play, site, room)
    else:
        play.state.scene = scene
    ledger.say(play, facts.Happened(), sentence(scene.text))


def _depth(play: KeepPlay) -> int:
    """Give the number that gold in a scene, paid or found, is multiplied by."""
    return areas.here(play)[0].depth if play.state.delve else encounters.party_depth(play)


def offers(play: KeepPlay, scene: Scene, in_the_world: WorldResult) -> list[Offer]:
    """List the choices that the party can afford."""
    found = []
    for option in scene.choices:
        if (price := option.price * _depth(play)) > play.state.gold:
            continue
        trying = attempt(play, option.check, [(1, "bonus")]) if option.check else None
        chance = trying.chance if trying else (SIDES + 1 - max(1, option.needs)) / SIDES
        terms = [f"{price} gold" if price else ""]
        terms.append(trying.about if trying else f"{chance:.0%}" if option.needs else "")
        costs = Costs() if option.bad else _costs(play, option.good)
        terms += _in_words(costs)
        if option.bad and (risks := [*_in_words(_costs(play, option.bad)), *_worse(option.bad)]):
            terms.append(f"risks {listed(risks)}")
        about = "; ".join(filter(None, terms)) or "no roll"
        take = partial(_take, play, option, trying, price, in_the_world)
        found.append(Offer(option.do, about, take, chance, costs._replace(gold=price)))
    if not scene.forced:
        found.append(Offer(WALK_ON, "", partial(_end, play)))
    return found


def _costs(play: KeepPlay, result: Result) -> Costs:
    """Give what a result loses, which is said beforehand. What it gains is not."""
    days = result.days if play.state.world else 0
    noise = max(0, result.alarm) if play.state.delve else 0
    return Costs(days=days, hp=result.harm, alarm=noise, fight=bool(result.foes))


def _in_words(costs: Costs) -> list[str]:
    words = (
        costs.days and counted(costs.days, "day"),
        costs.alarm and f"alarm +{costs.alarm}",
        costs.hp and f"{costs.hp} hp",
        costs.fight and "a fight",
    )
    return [each for each in words if each]


def _worse(result: Result) -> list[str]:
    losses = {"gold": result.gold, "Luck": result.luck, "the Keep": result.keep}
    being = [f"being {result.condition}"] if result.condition else []
    return [*being, *(what for what, change in losses.items() if change < 0)]


def _end(play: KeepPlay) -> None:
    play.state.scene = None
    if play.state.delve:
        site, room = areas.here(play)
        room.scene = None
        areas.save_room(play, site, room)


def _take(
    play: KeepPlay, option: Option, trying: Attempt | None, price: int, in_the_world: WorldResult
) -> None:
    who = trying.who if trying else max(play.state.standing, key=lambda each: each.hp)
    if price:
        ledger.change_gold(play, -price, source=option.do)
    went_well = trying.roll(play, option.do) if trying else True
    if option.needs and not trying:
        face = play.roll(SIDES, option.do)
        went_well = face >= option.needs
        fact = facts.Quiet()
        ledger.say(play, fact, f"{face} vs {option.needs}.", "good" if went_well else "bad")
    _end(play)
    result = option.good if went_well or not option.bad else option.bad
    ledger.say(play, facts.Happened(), sentence(result.say.replace("{who}", who.name)))
    said = len(play.facts)
    _to_the_party(play, result, who, option.do)
    if (result.heal or result.cure or result.casts) and len(play.facts) == said:
        ledger.say(play, facts.Quiet(), "Nobody was in need of it.", "dim")
    _to_the_stores(play, result, option.do)
    alarm.apply(play, Effect(alarm=result.alarm, reveal=result.reveal))
    if play.state.world:
        in_the_world(play, result)
    met = encounters.band_encounter(play, result.say, result.foes)
    if met.foes and play.state.standing:
        play.state.met = met
        rounds.open_with(play, fights.begin(play, []), wounds.policy_of(play, None))


def _to_the_party(play: KeepPlay, result: Result, who: Character, cause: str) -> None:
    party = [each for each in play.state.party if not each.benched]
    chosen = party if result.everyone else [who]
    if result.heal and not result.everyone:
        chosen = [min(party, key=lambda each: each.hp - each.max_hp)]
    if result.cure:
        harmful = [name for name, rule in play.rules.conditions.items() if rule.is_harmful]
        conditions.lift_all(play, party, lambda mark: mark.name in harmful, cause)
    changes.to_characters(play, Effect(heal=result.heal, condition=result.condition), cause, chosen)
    rule = play.rules.conditions.get(result.condition)
    if rule and any(traits.has(each, result.condition) for each in chosen):
        ledger.show_more(play, ledger.line(play, wording.of_condition(rule), "dim"))
    if result.harm:
        for each in chosen:
            wound = Wound(who=each.name, foe=None, hp=result.harm, cause="a mishap")
            wounds.suffer(play, wound, wounds.policy_of(play, None))
    for each in party:
        if regained := min(result.casts, each.casts_used):
            each.casts_used -= regained
            text = f"{each.name} has {counted(regained, 'cast')} back."
            ledger.say(play, facts.Refreshed(casts=-regained), text, "good", who=each.name)
    if result.joins in play.rules.classes and roster.has_room_for_a_hireling(play):
        roster.join(play, roster.hireling(play, result.joins))


def _to_the_stores(play: KeepPlay, result: Result, cause: str) -> None:
    if gold := max(result.gold * _depth(play), -play.state.gold):
        ledger.change_gold(play, gold, source=cause)
    ledger.gain_luck(play, result.luck, "fortune smiles")
    if result.bandages:
        ledger.change_bandages(play, result.bandages, f"{result.bandages} more,")
    if result.item:
        pack.gain(play, Item(name=result.item), "taken", f"In the pack: {result.item}.")
        if kind := catalog.item_kind(play.rules, result.item):
            ledger.show_more(play, ledger.line(play, wording.of_item(result.item, kind), "dim"))
    if result.treasure:
        treasure.take(play, treasure.of(encounters.tables(play).roll(f"Treasure {_depth(play)}")))
