"""The foes' half of a round. Monsters never roll: the characters roll to defend."""

from collections.abc import Sequence
from itertools import cycle, islice

from keeper.games.keep.model.state import Character, Fight, Foe, FoesTurn, KeepPlay, Wound
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import fights, matchup, powers, rolls, wounds
from keeper.games.keep.rules.d6 import SIDES, damage_to_hp, defends
from keeper.games.keep.rules.effects import conditions, traits


def planned(
    play: KeepPlay, only: Sequence[Foe] = (), targets: Sequence[Character] = (), bonus: int = 0
) -> FoesTurn:
    """Plan the foes' turn: powers, then swarms as one, then each individual in order."""
    fight = play.state.present_fight()
    swarm, blows, firing = None, [], []
    for place, foe in enumerate(fight.foes):
        is_held = foe.conditions and traits.disabling_condition(play.rules, foe)
        if not foe.hp or (only and foe not in only) or is_held:
            continue
        if foe.powers and play.rules.extras:
            firing += [(place, name) for name, _ in powers.ready(play, fight, foe, "turn")]
        if foe.kind != "swarm":
            blows += [place] * matchup.blows_of(play, fight, foe)
        elif swarm is None or fights.leading_swarm([fight.foes[swarm], foe]) is foe:
            swarm = place
    named = [who.name for who in islice(cycle(targets), len(blows))] if targets else []
    lingering = _lingering(play)
    return FoesTurn(
        wounds=lingering, powers=firing, swarm=swarm, blows=blows, targets=named, bonus=bonus
    )


def _lingering(play: KeepPlay) -> list[Wound]:
    """List the harm that characters' own conditions do each round."""
    return [
        Wound(who=who.name, foe=None, hp=rule.harm, cause=name)
        for who in play.state.party
        if who.conditions
        for name, rule in traits.conditions_of(play.rules, who)
        if rule.harm and not who.benched
    ]


def opening(play: KeepPlay, arrivals: Sequence[Foe], strikes: bool = True) -> FoesTurn:
    """Plan what foes do as they arrive, before anyone else can."""
    fight, turn = play.state.present_fight(), FoesTurn(opening=True)
    ambushers = []
    for foe in arrivals:
        place = next(at for at, each in enumerate(fight.foes) if each is foe)
        for name, power in powers.ready(play, fight, foe, "start"):
            if not power.strikes:
                if all(name != other for _, other in turn.powers):  # two of them are no worse
                    turn.powers.append((place, name))
            elif strikes and not _is_foiled(play, foe, name):
                if power.strikes == "turn":
                    ambushers.append(foe)
                else:
                    turn.blows.append(place)
    if ambushers:
        first = planned(play, ambushers)
        turn.swarm, turn.blows = first.swarm, turn.blows + first.blows
    return turn


def _is_foiled(play: KeepPlay, foe: Foe, power: str) -> bool:
    ward = traits.ward_against(play.rules, play.state, power, None)
    text = f"No {power} for {foe.name}: {ward}." if ward else f"{foe.name}: {power}!"
    ledger.say(play, facts.PowerUsed(power=power), text, "good" if ward else "bad", foe=foe.species)
    return bool(ward)


def foes_attack(play: KeepPlay, turn: FoesTurn, policy: str) -> None:
    state, fight = play.state, play.state.present_fight()
    state.foes_turn = turn
    standing = state.standing
    while standing and (turn.wounds or turn.powers or turn.swarm is not None or turn.blows):
        if turn.wounds:
            if wounds.suffer(play, turn.wounds.pop(0), policy):
                standing = state.standing
        elif turn.powers:
            place, name = turn.powers[0]
            turn.wounds += powers.fire(play, fight.foes[place], name)
            del turn.powers[0]
        elif turn.swarm is not None:
            _defend(play, fight, turn, fight.foes[turn.swarm], standing)
            turn.swarm = None
        else:
            _defend(play, fight, turn, fight.foes[turn.blows[0]], [_target(play, turn, standing)])
            del turn.blows[0], turn.targets[:1]
    state.foes_turn = None
    if standing and turn.fleeing:
        fights.finish(play, "fled", fight.round)
    elif standing and not turn.opening:
        _end_round(play, fight)
    else:
        fights.settle(play)


def _end_round(play: KeepPlay, fight: Fight) -> None:
    if affected := [f for f in fight.foes if f.conditions or (f.powers and play.rules.extras)]:
        powers.after_round(play, fight, affected)
        if not fight.standing:
            fights.settle(play)
            return
    conditions.round_ends(play)
    fight.round += 1
    for name, first in play.rules.world.tiring.items():
        if fight.round == first and (tired := [foe for foe in fight.standing if foe.tires]):
            conditions.mark(play, tired, name)
    fight.acted.clear()


def _target(play: KeepPlay, turn: FoesTurn, standing: list[Character]) -> Character:
    if turn.targets and (named := [who for who in standing if who.name == turn.targets[0]]):
        return named[0]
    return play.pick(standing)


def _defend(
    play: KeepPlay, fight: Fight, turn: FoesTurn, foe: Foe, defenders: Sequence[Character]
) -> None:
    """Roll against one attack: all the defense dice, then damage for each failure, then saves."""
    rolled, struck = [], []
    for who in defenders:
        blow = matchup.of(play, fight, who, foe).defense
        dice = [play.throw(SIDES, "defense", who.name, handful=True)]
        rolled.append((who, blow, dice))
        if not defends(play.rules, dice[0].face, blow.bonus + turn.bonus, foe.ac, blow.helpless):
            struck.append((who, blow, dice))
    if not struck and not play.telling:
        return
    for who, _, dice in struck:
        dice.append(play.throw(SIDES, "damage taken", who.name))
    if play.telling:
        for who, blow, dice in rolled:
            rolls.tell_defense(play, who, foe, blow, turn.bonus, dice)
    landed = []
    for who, blow, dice in struck:
        hp = damage_to_hp(play.rules, dice[1].face + blow.damage)
        riding = powers.riding(play, foe, who) if foe.powers and dice[0].face == 1 else []
        if riding:
            hp += sum(play.rules.powers[name].harm for name in riding)
        if hp or riding:
            landed.append(
                Wound(who=who.name, foe=foe.species, hp=hp, powers=riding, source=foe.name)
            )
    turn.wounds.extend(landed)
