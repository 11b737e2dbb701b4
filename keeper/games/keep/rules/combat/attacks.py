"""The party's half of a round."""

from collections.abc import Sequence

from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.state import Character, Fight, Foe, KeepPlay, State, Weapon
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights, matchup, rolls
from keeper.games.keep.rules.d6 import SIDES, damage_to_hp, hits
from keeper.games.keep.rules.effects import changes, conditions, traits
from keeper.games.keep.rules.party import checks, marks


def yet_to_act(state: State) -> list[Character]:
    acted = state.present_fight().acted
    return [who for who in state.standing if who.name not in acted and not who.bearer]


def use_action(state: State, who: Character) -> None:
    if state.fight and who.name not in state.fight.acted:
        state.fight.acted.append(who.name)


def party_attacks(
    play: KeepPlay,
    attackers: Sequence[tuple[Character, Weapon | None]],
    chosen: Foe | None = None,
    bonus: int = 0,
) -> None:
    if (fight := play.state.fight) is None:
        return
    if chosen and play.rules.extras:
        fight.focus = chosen.name
    foe = chosen or fight.target()
    for who, weapon in attackers:
        if not (who.conditions and _is_held_back(play, who)):
            _attack(play, fight, who, weapon, foe, bonus)
        if who.name not in fight.acted:
            fight.acted.append(who.name)
        if not foe.hp:
            marks.note_kill(play, who)
            fights.settle(play)
            if fight.outcome:
                return
            foe = fight.target()


def _is_held_back(play: KeepPlay, who: Character) -> bool:
    """Tell whether someone cannot act, and have them roll to shake that off if they can."""
    holding = [each for each in traits.conditions_of(play.rules, who) if each[1].idle]
    for name, rule in holding:
        if not rule.shake_off:
            ledger.say(play, facts.Idle(), f"{who.name} is {name}.", "dim", who=who.name)
        elif checks.save(play, who, rule.shake_off, f"being {name}"):
            conditions.lift(play, [who], name, "shaken off")
    return bool(holding)


def _attack(
    play: KeepPlay, fight: Fight, who: Character, weapon: Weapon | None, foe: Foe, bonus: int
) -> None:
    pair = matchup.of(play, fight, who, foe, weapon)
    blow = pair.attack
    dice = [play.throw(SIDES, "attack", who.name, handful=True)]
    hit = hits(play.rules, dice[0].face, blow.bonus + bonus, foe.ac, blow.helpless)
    if hit and not pair.harmless:
        dice.append(play.throw(SIDES, "damage", who.name))
        if dealt := damage_to_hp(play.rules, dice[1].face + blow.damage):
            foe.hp = max(0, foe.hp - dealt)
    if play.telling:
        rolls.tell_attack(play, who, foe, pair, bonus, hit, dice)
    if hit and pair.inflicts and foe.hp and not traits.has(foe, pair.inflicts):
        changes.to_foes(play, Effect(condition=pair.inflicts), who.name, [foe])
