"""When a monster's powers fire, the saves against them, and whether it stands its ground."""

from collections.abc import Sequence
from functools import partial

from keeper.engine.english import arithmetic
from keeper.games.keep.model.effects import Power, When
from keeper.games.keep.model.rules import at_level
from keeper.games.keep.model.state import Character, Fight, Foe, KeepPlay, Wound
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.effects import changes, traits
from keeper.games.keep.rules.party import checks


def ready(play: KeepPlay, fight: Fight, foe: Foe, when: When) -> list[tuple[str, Power]]:
    """List those of a foe's powers that fire at this moment."""
    key = "powers", foe.name, when
    if (timed := play.memo.get(key)) is None:
        known = traits.powers_of(play.rules, foe)
        timed = play.memo[key] = [(name, power) for name, power in known if power.when == when]
    if not timed:
        return []
    return [
        (name, power)
        for name, power in timed
        if (fight.round - 1) % power.every == 0 and traits.is_live(power, fight, foe)
    ]


def riding(play: KeepPlay, foe: Foe, who: Character) -> list[str]:
    """Roll against each power that comes with a foe's best blow, and list those that land."""
    landed = []
    for name, power in ready(play, play.state.present_fight(), foe, "blow"):
        if _would_tell(play, power, foe, who) and not _resists(play, name, power, who):
            landed.append(name)
    return landed


def _would_tell(play: KeepPlay, power: Power, foe: Foe, who: Character) -> bool:
    """Tell whether a power would do anything, so that no die or Luck is spent for nothing."""
    if power.gold and (power.gold > 0 or play.state.gold):
        return True
    if power.on == "self":
        return changes.would_change(play.rules, power, foe)
    if power.condition and not power.harm and traits.has(who, power.condition):
        return False
    return changes.would_change(play.rules, power, who)


def _resists(play: KeepPlay, name: str, power: Power, who: Character) -> bool:
    if ward := traits.ward_against(play.rules, play.state, name, who):
        text = f"{who.name} is safe from {name}: {ward}."
        ledger.say(play, facts.PowerUsed(power=name), text, "good", who=who.name)
        return True
    return bool(power.save) and checks.save(play, who, power.save, name)


def land(play: KeepPlay, wound: Wound, who: Character) -> None:
    """Apply what comes with a wound that Luck did not turn aside."""
    fight = play.state.fight
    for name in wound.powers:
        if not (power := play.rules.powers.get(name)):
            continue
        if power.on != "self":
            changes.to_characters(play, power, name, [who])
        elif fight:
            sources = [foe for foe in fight.standing if foe.name == wound.source]
            changes.to_foes(play, power, name, sources)
        changes.to_supplies(play, power, name)


def fire(play: KeepPlay, foe: Foe, name: str) -> list[Wound]:
    """Use a power that needs no blow. Gives back what is bad enough for Luck to be offered."""
    power, state = play.rules.powers[name], play.state
    if power.on in (None, "self", "foe", "foes"):
        own_side = state.present_fight().standing if power.on == "foes" else [foe]
        changes.to_foes(play, power, name, own_side)
        changes.to_supplies(play, power, name)
        return []
    victims = state.standing if power.on == "party" else [play.pick(state.standing)]
    if not (victims := [who for who in victims if _would_tell(play, power, foe, who)]):
        return []
    ledger.say(play, facts.PowerUsed(power=name), f"{foe.name}: {name}!", "bad", foe=foe.species)
    struck = [who for who in victims if not _resists(play, name, power, who)]
    if power.harm or changes.disables(play.rules, power):
        wound = partial(Wound, foe=foe.species, hp=power.harm, cause=name, source=foe.name)
        return [wound(who=who.name, powers=[name]) for who in struck]
    changes.to_characters(play, power, name, struck)
    changes.to_supplies(play, power, name)
    return []


def never_runs(play: KeepPlay, fight: Fight, foe: Foe) -> bool:
    return any(effect.steady for _, effect in traits.of_foe(play.rules, fight, foe))


def after_round(play: KeepPlay, fight: Fight, foes: Sequence[Foe]) -> None:
    """Play what foes do and suffer as a round ends."""
    for foe in foes:
        if foe.conditions:
            for name, rule in traits.conditions_of(play.rules, foe):
                if rule.harm and foe.hp:
                    changes.harm_foe(play, foe, rule.harm, name)
        if not foe.powers or not foe.hp:
            continue
        for name, power in ready(play, fight, foe, "end"):
            if not power.rout or not (
                never_runs(play, fight, foe) or traits.disabling_condition(play.rules, foe)
            ):
                changes.to_foes(play, power, name, [foe])


def _is_fearless(play: KeepPlay, foe: Foe) -> bool:
    key = "fearless", foe.species
    if key not in play.memo:
        known = foes.bestiary(play)
        found = foes.look_up(known, foe.species, loosely=False)
        play.memo[key] = bool(found and known[found[0]].fearless)
    return play.memo[key] or never_runs(play, play.state.present_fight(), foe)


def morale_holds(play: KeepPlay, group: Sequence[Foe], bonus: int) -> bool:
    """Roll morale for a group, with its beaten. With none, it is whoever the player has in mind."""
    rules, parts = play.rules.morale, [(bonus, "bonus")]
    if standing := [foe for foe in group if foe.hp]:
        if all(_is_fearless(play, foe) for foe in standing):
            ledger.say(play, facts.Morale(holds=True), "Morale: these foes never run.")
            return True
        level = max(foe.level for foe in standing)
        parts.append((at_level(rules.by_level, level, 0), "level"))
        if 2 * sum(foe.hp for foe in group) <= sum(foe.max_hp for foe in group):
            parts.append((rules.losses, "losses"))
    face = play.roll(SIDES, "morale")
    stands = face + sum(amount for amount, _ in parts) >= rules.holds_on
    verdict = "They stand their ground." if stands else "They break."
    text = f"Morale: {arithmetic(face, *parts)} vs {rules.holds_on}. {verdict}"
    ledger.say(play, facts.Morale(holds=stands), text, "" if stands else "good")
    return stands
