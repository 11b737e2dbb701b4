"""When a monster's powers fire, and the saves against them."""

from collections.abc import Sequence

from keeper.games.keep.model.effects import Power, When
from keeper.games.keep.model.state import Character, Fight, Foe, KeepPlay, Wound
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.effects import changes, traits
from keeper.games.keep.rules.party import checks


def ready(play: KeepPlay, fight: Fight, foe: Foe, when: When) -> list[tuple[str, Power]]:
    """Those of a foe's powers that fire at this moment."""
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
    """The powers that come with a foe's best blow, once the victim has rolled against each."""
    landed = []
    for name, power in ready(play, play.state.present_fight(), foe, "blow"):
        if _would_tell(play, power, foe, who) and not _resists(play, name, power, who):
            landed.append(name)
    return landed


def _would_tell(play: KeepPlay, power: Power, foe: Foe, who: Character) -> bool:
    """So that no die is rolled, and no Luck offered, for nothing."""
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
    """What comes with a wound that Luck did not turn aside."""
    fight = play.state.fight
    for name in wound.powers:
        if not (power := play.rules.powers.get(name)):
            continue
        if power.on != "self":
            changes.to_characters(play, power, name, [who])
        elif fight:
            changes.to_foes(
                play, power, name, [f for f in fight.standing if f.name == wound.source]
            )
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
        return [
            Wound(
                who=who.name,
                foe=foe.species,
                hp=power.harm,
                cause=name,
                powers=[name],
                source=foe.name,
            )
            for who in struck
        ]
    changes.to_characters(play, power, name, struck)
    changes.to_supplies(play, power, name)
    return []


def never_runs(play: KeepPlay, fight: Fight, foe: Foe) -> bool:
    return any(effect.steady for _, effect in traits.of_foe(play.rules, fight, foe))


def after_round(play: KeepPlay, fight: Fight, foes: Sequence[Foe]) -> None:
    """What foes do and suffer as a round ends."""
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
