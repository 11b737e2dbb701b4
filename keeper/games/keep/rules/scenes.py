"""Wonders, strangers and happenings on the road: a few choices, with real results (X18)."""

from functools import partial

from keeper.engine.phrases import counted, listed, sentence
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights, rounds, wounds
from keeper.games.keep.rules.combat.blows import SIDES
from keeper.games.keep.rules.content import Option, Result, Scene
from keeper.games.keep.rules.dungeon import encounters, senses, sites, treasure
from keeper.games.keep.rules.dungeon.offers import Attempt, Offer, attempt
from keeper.games.keep.rules.effects import catalog, changes, conditions, pack, traits, wording
from keeper.games.keep.rules.effects.schema import Effect
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.state import Character, Item, Keep, Wound
from keeper.games.keep.rules.world import calendar, rumors, strength


def present(play: Keep) -> Scene | None:
    if play.state.fight or not play.rules.extras:
        return None
    return sites.here(play)[1].scene if play.state.delve else play.state.scene


def _depth(play: Keep) -> int:
    """Gold in a scene, paid or found, is multiplied by this."""
    return sites.here(play)[0].depth if play.state.delve else encounters.party_depth(play)


def offers(play: Keep, scene: Scene) -> list[Offer]:
    found = []
    for option in scene.choices:
        if (price := option.price * _depth(play)) > play.state.gold:
            continue
        trying = attempt(play, option.check, [(1, "bonus")]) if option.check else None
        chance = trying.chance if trying else (SIDES + 1 - max(1, option.needs)) / SIDES
        terms = [f"{price} gold" if price else ""]
        terms.append(trying.about if trying else f"{chance:.0%}" if option.needs else "")
        if not option.bad:
            terms += _plain_costs(play, option.good)
        elif risks := [*filter(None, _plain_costs(play, option.bad)), *_worse(option.bad)]:
            terms.append(f"risks {listed(risks)}")
        about = "; ".join(filter(None, terms)) or "no roll"
        found.append(
            Offer(option.do, about, partial(_take, play, option, trying, price), chance, price)
        )
    if not scene.forced:
        found.append(Offer("walk on", "", partial(_end, play)))
    return found


def _plain_costs(play: Keep, result: Result) -> list[str]:
    """What may be lost is said beforehand. What may be gained is not."""
    return [
        counted(result.days, "day") if result.days and play.state.world else "",
        f"alarm +{result.alarm}" if result.alarm > 0 and play.state.delve else "",
        f"{result.harm} hp" if result.harm else "",
        "a fight" if result.foes else "",
    ]


def _worse(result: Result) -> list[str]:
    losses = {"gold": result.gold, "Luck": result.luck, "the Keep": result.keep}
    being = [f"being {result.condition}"] if result.condition else []
    return [*being, *(what for what, change in losses.items() if change < 0)]


def _end(play: Keep) -> None:
    play.state.scene = None
    if play.state.delve:
        site, room = sites.here(play)
        room.scene = None
        sites.keep_room(play, site, room)


def _take(play: Keep, option: Option, trying: Attempt | None, price: int) -> None:
    who = trying.who if trying else max(play.state.standing, key=lambda each: each.hp)
    if price:
        ledger.change_gold(play, -price, source=option.do)
    went_well = trying.roll(play, option.do) if trying else True
    if option.needs and not trying:
        face = play.roll(SIDES, option.do)
        went_well = face >= option.needs
        ledger.say(
            play, facts.Quiet(), f"{face} vs {option.needs}.", "good" if went_well else "bad"
        )
    _end(play)
    result = option.good if went_well or not option.bad else option.bad
    ledger.say(play, facts.Happened(), sentence(result.say.replace("{who}", who.name)))
    said = len(play.facts)
    _to_the_party(play, result, who, option.do)
    if (result.heal or result.cure or result.casts) and len(play.facts) == said:
        ledger.say(play, facts.Quiet(), "Nobody was in need of it.", "dim")
    _to_the_stores(play, result, option.do)
    senses.apply(play, Effect(alarm=result.alarm, reveal=result.reveal))
    if play.state.world:
        strength.change(play, result.keep)
        if result.rumor:
            rumors.hear(play)
        calendar.wait(play, result.days)
    met = encounters.of_band(play, result.say, result.foes)
    if met.foes and play.state.standing:
        play.state.met = met
        rounds.open_with(play, fights.begin(play, []), wounds.policy_of(play, None))


def _to_the_party(play: Keep, result: Result, who: Character, cause: str) -> None:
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


def _to_the_stores(play: Keep, result: Result, cause: str) -> None:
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
