"""How fights begin and end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from keeper.engine.english import counted, quoted, signed, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of
from keeper.engine.view import Styled, Text
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Encounter, Ended, Fight, Foe, KeepPlay, State
from keeper.games.keep.rules import areas, facts, ledger
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.foes import Sighting
from keeper.games.keep.rules.effects import changes, conditions, traits, wording

_BLOWS_OF_A_SWARM = 4
_ENDINGS = {"won": "Won against {}", "lost": "Lost to {}", "fled": "Fled from {}"}


def require_fighters(state: State) -> None:
    state.require_party()
    if not state.standing:
        raise KeeperError("Nobody can fight. Use bandage, visit or rejoin first.")


def figures_of(rules: Rules, foe: Foe) -> str:
    attacks = counted(rules.foes.big_attacks, "attack")
    swarm = f"a swarm of {foe.number:,} with " if foe.number else "a swarm with "
    kind = {"swarm": swarm, "big": f"big, {attacks}, ", "single": ""}[foe.kind]
    text = f"{kind}{foe.hp} hp, AC {foe.ac}, DR {foe.dr}, damage {signed(foe.damage)}"
    powers = [name for name, _ in traits.powers_of(rules, foe)]
    return f"{text}; {', '.join(powers)}" if powers else text


def _introduced(foe: Foe) -> str:
    """Name a foe. A world has described its leaders already, and not always by their species."""
    return f"{foe.name}, the {foe.species.lower()}" if foe.named and not foe.tires else foe.name


def explained(rules: Rules, powers: Iterable[str]) -> Iterator[Text]:
    """Draw a line for each power, so that nobody has to look it up."""
    for name in dict.fromkeys(powers):
        if rules.extras and (power := rules.powers.get(name)):
            counter = f" Counter: {power.counter}." if power.counter else ""
            yield Text(Styled(f"{name}: {wording.described(power)}.{counter}", "dim"), 4, 2)


def begin(play: KeepPlay, sightings: Sequence[Sighting]) -> list[Foe]:
    """Start a fight, or reinforce this one. With no foes named, they are what was just met."""
    state = play.state
    require_fighters(state)
    arrivals = [foe for seen in sightings for foe in foes.mustered(play, seen)]
    arrivals = arrivals or foes_just_met(play)
    for_room = _holds_the_room(play, arrivals)
    met = state.met or (areas.here(play)[1].foes if for_room else None)
    state.met = None
    kind, verb = facts.Reinforcements, "Reinforcements"
    if state.fight is None:
        state.fights += 1
        state.fight = Fight(number=state.fights)
        kind, verb = facts.FightBegun, f"Fight {state.fights}"
    fight = state.fight
    foes.check_foe_limit(len(fight.foes) + len(arrivals))
    fight.for_room |= for_room
    if met and state.world and not sightings:
        fight.met = met.text
    foes.letter(fight.foes, arrivals)
    fight.foes += arrivals
    note_participants(state)
    lines = [f"{_introduced(foe)}: {figures_of(play.rules, foe)}" for foe in arrivals]
    view = [Text(Styled(verb, "strong")), *(Text(line, 2, 2) for line in lines)]
    view += explained(play.rules, (name for foe in arrivals for name in foe.powers))
    play.memo.clear()
    fact = kind(foes=[facts.Arrival(name=foe.name, hp=foe.hp, ac=foe.ac) for foe in arrivals])
    text = f"{verb}. {'. '.join(lines)}."
    ledger.say(play, fact, text, foe=foes.roll_call(arrivals), view=view)
    return arrivals


def foes_just_met(play: KeepPlay, roll_pool: bool = True) -> list[Foe]:
    met = play.state.met
    if met is None and play.state.delve and not play.state.fight:
        met = areas.here(play)[1].foes
    if met is None:
        raise KeeperError("Name the foe, as in: fight goblins, or fight 2 bugbears and ogre")
    if not met.foes:
        raise KeeperError(
            f"The bestiary has nothing in {quoted(met.text)}. Try: fight NAME level=1"
        )
    return in_order_of_attack(play.rules, _mustered(play, met, roll_pool))


def in_order_of_attack(rules: Rules, met: Sequence[Foe]) -> list[Foe]:
    """Put a world's foes with the most harm for the least work first, where `round` goes."""

    def blows(foe: Foe) -> int:
        return foe.attacks(rules) or _BLOWS_OF_A_SWARM

    def urgency(foe: Foe) -> float:
        harm = blows(foe) * foe.ac * (2.0 + foe.damage)
        for _, power in traits.powers_of(rules, foe):
            harm += foe.ac * (2.0 + foe.damage) * power.attacks
            if power.on == "foes":
                harm += sum(blows(each) * each.ac * power.damage for each in met if each is not foe)
        return harm / max(1, (foe.hp or foes.usual_pool(rules)) * foe.ac * (3 + foe.dr))

    return sorted(met, key=urgency, reverse=True) if met[1:] and met[0].tires else list(met)


def preview_foes(play: KeepPlay, met: Encounter) -> list[Foe]:
    """Muster foes with no pool rolled. None come if the bestiary has lost any of them."""
    try:
        return _mustered(play, met, roll_pool=False) if met.foes else []
    except KeeperError:
        return []


def _mustered(play: KeepPlay, met: Encounter, roll_pool: bool) -> list[Foe]:
    if met.survivors:
        survivors = [foe.model_copy(update={"conditions": []}) for foe in met.survivors]
        for foe in survivors:
            foe.name = foe.name if foe.named else foe.species
        return survivors
    mustered: list[Foe] = []
    for (count, name), printed in zip_longest(met.foes, met.printed):
        # A toughened swarm is not rolled, so that the odds can be given before the fight.
        is_toughened = bool(met.tough) and not mustered
        seen = Sighting(printed.name, count, monster=printed.monster) if printed else None
        seen = seen or Sighting(name, count)
        mustered += foes.mustered(play, seen, roll_pool and not is_toughened)
    for foe in mustered:
        foe.tires = play.state.world is not None
        foe.damage += play.rules.world.foes_damage if foe.tires else 0
        unfit = play.rules.world.arts if foe.tires and is_a_beast(play.rules, foe) else ()
        foe.powers += [name for name in met.powers if name not in (*foe.powers, *unfit)]
    first = mustered[0]
    if met.tough:
        first.hp = first.max_hp = max(1, (first.hp or foes.usual_pool(play.rules)) + met.tough)
    for other in mustered[1:]:
        if other.kind != "swarm" and met.tough > 1:
            other.hp = other.max_hp = other.hp + 1
    if met.leader and first.kind != "swarm":
        first.name, first.named = met.leader, True
        first.powers = [name for name in first.powers if name != "cowardly"]
    first.powers += [name for name in met.leader_powers if name not in first.powers]
    return mustered


def is_a_beast(rules: Rules, foe: Foe) -> bool:
    name = singular(foe.species) if foe.kind == "swarm" else foe.species
    return name.lower() in rules.delving.deaf


def _holds_the_room(play: KeepPlay, arrivals: list[Foe]) -> bool:
    """Tell whether these are the room's foes, which the player may have named to change them."""
    state = play.state
    waiting = areas.here(play)[1].foes if state.delve else state.met if state.module else None
    if waiting is None:
        return False
    names = {key_of(singular(name)) for _, name in waiting.foes}
    return not names or any(key_of(singular(foe.species)) in names for foe in arrivals)


def note_participants(state: State) -> None:
    if fight := state.fight:
        fight.party += [who.name for who in state.standing if who.name not in fight.party]


def settle(play: KeepPlay) -> None:
    """End the fight if one side is beaten."""
    note_participants(play.state)
    if (fight := play.state.fight) and not (fight.standing and play.state.standing):
        finish(play, "lost" if fight.standing else "won", fight.round)


def rout(play: KeepPlay, leaving: Sequence[Foe], surrendered: bool = False) -> None:
    fight = play.state.present_fight()
    for foe in leaving:
        changes.rout(play, foe, surrendered)
    if not fight.standing:
        finish(play, "routed", fight.round if fight.acted else fight.round - 1, surrendered)


def finish(play: KeepPlay, outcome: str, rounds: int | None, surrendered: bool = False) -> None:
    fight = play.state.present_fight()
    conditions.fight_ends(play)
    play.state.fight = play.state.foes_turn = None
    fight.outcome = outcome
    if play.telling:
        _tell_end(play, fight, outcome, rounds, surrendered)
    if play.state.delve or play.state.world:
        ended = Ended(outcome=outcome, foes=foes.roll_call(fight.foes), met=fight.met)
        ended.rounds, ended.cost = fight.round, fight.hp_lost + fight.luck_spent
        play.state.ended = ended
    if play.state.module and not play.state.delve:
        play.state.ended = Ended(
            outcome=outcome, for_room=fight.for_room, survivors=fight.standing, foes=""
        )
    areas.after_fight(play, fight, outcome)


def _tell_end(
    play: KeepPlay, fight: Fight, outcome: str, rounds: int | None, surrendered: bool
) -> None:
    against = foes.roll_call(fight.foes)
    how = _ENDINGS.get(outcome, "The fight with {} is over").format(against)
    how += f" {'in' if outcome == 'won' else 'after'} {counted(rounds, 'round')}" if rounds else ""
    if outcome not in (*_ENDINGS, "ended"):
        how += " (surrendered)" if surrendered else f" ({outcome})"
    cost = f"{fight.hp_lost} hp lost, {fight.luck_spent} Luck spent"
    fact = facts.FightEnded(
        outcome=outcome,
        rounds=rounds,
        luck_spent=fight.luck_spent,
        hp_lost=fight.hp_lost,
        foe_names=list(dict.fromkeys(foe.species for foe in fight.foes)),
        party=fight.party,
    )
    if surrendered:
        fact.surrendered = True
    for foe in fight.foes:
        if foe.proper:
            fact.people = [*fact.people, foe.species]
        if foe.number:
            fact.numbers = fact.numbers | {
                foe.species: fact.numbers.get(foe.species, 0) + foe.number
            }
    play.record(
        fact,
        f"{how}: {cost}.",
        foe=against,
        ref=fight.number,
        style={"won": "good", "lost": "bad"}.get(outcome, "strong"),
    )


def leading_swarm(standing: Sequence[Foe]) -> Foe | None:
    """Find the swarm that everyone defends against, however many there are."""
    swarms = [foe for foe in standing if foe.kind == "swarm"]
    return max(swarms, key=lambda foe: (foe.ac, foe.damage), default=None)


def record_from_paper(
    play: KeepPlay, sightings: Sequence[Sighting], outcome: str, rounds: int | None, luck: int
) -> None:
    state = play.state
    state.require_no_fight("record another")
    met = [foe for seen in sightings for foe in foes.remembered(play, seen)]
    foes.check_foe_limit(len(met))
    if luck > state.luck:
        play.warn(f"The party had only {state.luck} Luck, so the pool was corrected first.")
        ledger.correct_luck(play, luck)
    state.fights += 1
    party = [who.name for who in state.party if not who.benched]
    state.fight = Fight(number=state.fights, foes=met, party=party)
    against = foes.roll_call(met)
    text = f"Fight {state.fights}, played on paper: {against}."
    play.record(facts.FightBegun(foes=[]), text, foe=against, ref=state.fights)
    if luck:
        ledger.spend_luck(play, None, met[0].species, "in a fight played on paper", amount=luck)
    finish(play, outcome, rounds)
