"""What an effect does to those it lands on. Wounds to characters go through Luck first."""

from collections.abc import Sequence

from keeper.engine.names import words_of
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Foe, KeepPlay
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.effects import conditions, traits


def disables(rules: Rules, effect: Effect) -> bool:
    """Tell whether it is as bad as going down, for the policy `save`."""
    rule = rules.conditions.get(effect.condition)
    return rule is not None and (rule.helpless or rule.out)


def would_change(rules: Rules, effect: Effect, subject: Character | Foe) -> bool:
    if isinstance(subject, Foe) and not traits.touches(effect, subject):
        return False
    if effect.harm or effect.rout or effect.morale:
        return True
    if effect.heal and subject.hp < subject.max_hp:
        return True
    if any(traits.has(subject, name) for name in effect.cure):
        return True
    return bool(effect.condition) and not traits.is_immune(rules, subject, effect.condition)


def to_characters(play: KeepPlay, effect: Effect, label: str, chosen: Sequence[Character]) -> None:
    """Apply an effect's cures, healing and condition. Its harm goes through Luck instead."""
    conditions.lift_all(play, chosen, lambda mark: mark.name in effect.cure, label)
    for who in chosen:
        if effect.heal and who.hp < who.max_hp:
            ledger.restore_hp(play, who, effect.heal, "is healed")
    _bring_condition(play, effect, label, [who for who in chosen if not who.is_down])


def to_foes(
    play: KeepPlay, effect: Effect, label: str, chosen: Sequence[Foe], by: str | None = None
) -> None:
    for foe in chosen:
        if effect.harm:
            harm_foe(play, foe, effect.harm, label, by)
        if effect.heal and 0 < foe.hp < foe.max_hp:
            gained = min(effect.heal, foe.max_hp - foe.hp)
            foe.hp += gained
            if play.telling:
                text = f"{foe.name}: {gained} hp back by {label}, {foe.hp} left."
                fact = facts.Regained(name=foe.name, left=foe.hp)
                ledger.say(play, fact, text, "bad", foe=foe.species)
        if effect.rout and foe.hp:
            rout(play, foe)
    if effect.cure:
        conditions.lift_all(play, chosen, lambda mark: mark.name in effect.cure, label)
    if effect.condition:
        _bring_condition(play, effect, label, [foe for foe in chosen if foe.hp])


def to_supplies(play: KeepPlay, effect: Effect, label: str) -> None:
    if effect.gold and (change := max(effect.gold, -play.state.gold)):
        ledger.change_gold(play, change, label)
    ledger.gain_luck(play, effect.luck, f"{label} gives it")


def _bring_condition(
    play: KeepPlay, effect: Effect, label: str, chosen: Sequence[Character | Foe]
) -> None:
    if not effect.condition:
        return
    if open_to_it := [s for s in chosen if not traits.is_immune(play.rules, s, effect.condition)]:
        mark(play, open_to_it, effect.condition, effect.rounds, label)


def mark(
    play: KeepPlay, subjects: Sequence[Character | Foe], name: str, rounds: int | None, cause: str
) -> None:
    """Give a condition. A foe that it puts out is beaten."""
    conditions.mark(play, subjects, name, rounds, cause)
    for subject in subjects:
        if isinstance(subject, Foe) and any(each.out for each in subject.conditions):
            harm_foe(play, subject, subject.hp, name)


def harm_foe(
    play: KeepPlay, foe: Foe, amount: int, cause: str, by: str | None = None, rolled: str = ""
) -> None:
    lost = min(amount, foe.hp)
    foe.hp -= lost
    if play.telling:
        text = f"{foe.name}: {lost} hp lost{f' to {cause}' if cause else ''}, {standing_of(foe)}."
        if rolled:
            text = f"{rolled}. {text}"
        fact = facts.Harmed(name=foe.name, left=foe.hp)
        if foe.number and not foe.hp:
            fact.slain = foe.number
        ledger.say(play, fact, text, "good", who=by, foe=foe.species)


def standing_of(foe: Foe) -> str:
    return f"{foe.hp} left" if foe.hp else "beaten"


def rout(play: KeepPlay, foe: Foe, surrendered: bool = False) -> None:
    foe.hp, foe.fled = 0, True
    ending = "" if foe.kind == "swarm" else "s"
    fact, text = facts.Routed(name=foe.name), f"{foe.name} run{ending} off."
    if surrendered:
        fact.surrendered, text = True, f"{foe.name} surrender{ending}."
    ledger.say(play, fact, text, "good", foe=foe.species)


def by_cause(play: KeepPlay, foe: Foe, cause: str) -> None:
    """Mark a foe by the cause of its harm, so that fire leaves it burned."""
    if play.rules.extras and foe.hp:
        for name, rule in play.rules.conditions.items():
            if any(word.startswith(tuple(rule.causes)) for word in words_of(cause)):
                mark(play, [foe], name, None, cause)
