"""A careful player's rules of thumb in a fight."""

from collections.abc import Sequence

from keeper.engine.moves import Move
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.state import Character, Fight, Foe, KeepPlay, Subject
from keeper.games.keep.odds import rough
from keeper.games.keep.rules.effects import spellbook, traits

_WORTH_A_CAST, _WORTH_AN_ITEM, _HOPELESS = 1.5, 0.45, 1.3


def strength(play: KeepPlay) -> float:
    """The party's reserve, with its spells and what is in its pack."""
    state = play.state
    casts = sum(spellbook.casts_left(play.rules, who) for who in state.standing)
    kinds = [(play.rules.items.get(item.name), item.count) for item in state.pack]
    items = sum(count for kind, count in kinds if kind and kind.uses and (kind.heal or kind.harm))
    return rough.reserve(state) + casts + min(items, 4)


def choose(play: KeepPlay, choices: Sequence[Move]) -> Move:
    fight = play.state.present_fight()
    cost, reserve = rough.hp_cost(play.rules, play.state, fight.standing), rough.reserve(play.state)
    if cost > _HOPELESS * strength(play) and fight.round > 1:
        escapes = (
            each
            for each in choices
            if each.subject and each.subject.effect and each.subject.effect.escape
        )
        return next(escapes, choices[-1]).because("This is not going to be won.")
    kinds = ["cast"] if cost > _WORTH_A_CAST else []
    kinds += ["use"] if cost > _WORTH_AN_ITEM * reserve else []
    scored = [
        (_good_of(play, fight, each.subject.effect, each.subject.at), each)
        for each in choices
        if each.kind in kinds
    ]
    if scored and (best := max(scored, key=lambda each: each[0]))[0] >= 1:
        return best[1]
    torches = (each for each in choices if each.kind == "target" and each.subject.effect)
    return next(torches, choices[0])


def _good_of(play: KeepPlay, fight: Fight, effect: Effect, at: Subject | None) -> float:
    """Roughly, in hit points."""
    if effect.target in ("foe", "foes"):
        struck = (
            [at]
            if isinstance(at, Foe)
            else [f for f in fight.standing if traits.touches(effect, f)]
        )
        return sum(_against(play, effect, foe) for foe in struck)
    helped = [at] if isinstance(at, Character) else play.state.party
    good = sum(
        min(effect.heal, who.max_hp - who.hp) * (1.0 if who.hp < 2 else 0.4) for who in helped
    )
    good += sum(1.5 for who in helped if traits.disabling_condition(play.rules, who) in effect.cure)
    is_early = sum(foe.hp for foe in fight.standing) > 4
    if (
        effect.condition
        and is_early
        and not any(traits.has(who, effect.condition) for who in helped)
    ):
        good += 0.5 * len(helped)
    return good


def _against(play: KeepPlay, effect: Effect, foe: Foe) -> float:
    good = float(foe.hp if effect.rout else min(effect.harm, foe.hp)) * (1 + foe.level / 3)
    rule = play.rules.conditions.get(effect.condition)
    if rule and not (
        traits.has(foe, effect.condition) or traits.disabling_condition(play.rules, foe)
    ):
        blows = 1 if foe.kind == "single" else 2
        good += blows * (1.5 if rule.idle else 0.7 if rule.attack else 0) * min(1, foe.hp / 3)
    return good
