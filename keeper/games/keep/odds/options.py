"""Each thing that the party could do now in a fight, and the odds after it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from keeper.engine.words import quote
from keeper.games.keep.model.effects import Effect
from keeper.games.keep.model.state import Character, Fight, Foe, KeepPlay, Subject, Weapon
from keeper.games.keep.odds.forecast import forecast
from keeper.games.keep.odds.position import Odds
from keeper.games.keep.odds.sampled import Action, Playout
from keeper.games.keep.rules.combat import attacks, defenses, foes, using
from keeper.games.keep.rules.effects import pack, spellbook, traits
from keeper.games.keep.rules.effects.catalog import as_typed

GOOD_TO = 0.04
CLOSE = 0.02
"""Within this of the best chance to win, the cheapest option is the best."""

_FREE, _A_CHOICE, _A_CAST = 0, 1, 10
"""Costs. An item's is its value in gold, on top of a cast's."""
_MOST_TARGETS = 3


class Option(NamedTuple):
    kind: str  # round, target, cast, use or flee.
    command: str
    label: str
    uses: str
    cost: int
    action: Action | None
    effect: Effect | None = None
    at: Subject | None = None
    name: str = ""  # Of the spell, the item or the weapon.


def ranked(
    play: KeepPlay, new_foes: Sequence[Foe] | None, policy: str
) -> list[tuple[Option, Odds]]:
    """List the options with their odds, the best first."""
    playout = Playout(play.rules, play.state, new_foes, policy)
    plain = forecast(play.rules, play.state, new_foes, policy, within=GOOD_TO)
    rows = [(Option("round", "round", "round", "", _FREE, None), plain)]
    rows += [
        (each, playout.estimate(GOOD_TO, each.action))
        for each in available(_facing(play, new_foes))
    ]
    best_first = []
    while rows:
        best = max(odds.win for _, odds in rows)
        close = [row for row in rows if row[1].win >= best - CLOSE]
        best_first.append(
            min(close, key=lambda row: (row[0].cost, -row[1].win - row[1].nobody_down))
        )
        rows.remove(best_first[-1])
    return best_first


def _facing(play: KeepPlay, new_foes: Sequence[Foe] | None) -> KeepPlay:
    """Lay out the position with those foes in front of the party, to see what could be done."""
    if new_foes is None:
        return play
    arrivals = [foe.model_copy(update={"hp": foe.hp or 1}) for foe in new_foes]
    foes.letter([], arrivals)
    state = play.state.in_a_fight()
    state.fight = Fight(number=0, foes=arrivals)
    return KeepPlay(state, play.rules, 0)


def available(play: KeepPlay) -> Iterator[Option]:
    fight = play.state.present_fight()
    waiting = attacks.yet_to_act(play.state)
    ready = [who for who in waiting if not traits.disabling_condition(play.rules, who)]
    if ready:
        for foe in _unlike([fight.target(), *fight.standing])[1:]:
            command, attack = f"round {_one_word(play, foe)}", partial(_attack, foe.name, None)
            yield Option("target", command, f"round {foe.name}", "", _A_CHOICE, attack, at=foe)
        yield from _common_weapons(play, fight)
        yield from _items(play)
    if play.rules.extras:
        for who in ready:
            yield from _spells(play, who)
    yield Option("flee", "flee", "flee", "", _FREE, _flee)


def _one_word(play: KeepPlay, foe: Subject) -> str:
    typed = as_typed(play, foe)
    return quote(typed) if typed == foe.name else typed


def _aimed(play: KeepPlay, at: Subject | None) -> tuple[str, str]:
    """Give the end of a command that aims at someone, and the end of its label."""
    return (f" {as_typed(play, at)}", f" {at.name}") if at else ("", "")


def _unlike(subjects: Sequence[Subject]) -> list[Subject]:
    """Keep the first few that differ. Bugbear B is no new choice beside Bugbear A."""
    kinds: dict[object, Subject] = {}
    for each in subjects:
        marks = tuple(mark.name for mark in each.conditions)
        kinds.setdefault((each.species, each.hp, marks) if isinstance(each, Foe) else None, each)
    return list(kinds.values())[:_MOST_TARGETS]


def _common_weapons(play: KeepPlay, fight: Fight) -> Iterator[Option]:
    """List attacks with what everyone has, such as a torch against what fears fire."""
    for name, kind in play.rules.items.items():
        if not kind.anyone:
            continue
        for foe in _unlike(fight.standing):
            assert isinstance(foe, Foe)
            feared = [power.unless for _, power in traits.powers_of(play.rules, foe)]
            if kind.condition in feared and not traits.has(foe, kind.condition):
                command = f"round {_one_word(play, foe)} with={quote(name)}"
                label, attack = f"round {foe.name} with={name}", partial(_attack, foe.name, name)
                yield Option("target", command, label, "", _A_CHOICE, attack, kind, foe, name)


def _targets(play: KeepPlay, effect: Effect, user: Character) -> Sequence[Subject | None]:
    """List whom an effect could be aimed at, which is nobody if it is no use in a fight."""
    if effect.escape:
        return [None]
    if using.is_unaimed(effect):
        return []
    fit = _unlike(using.candidates(play, effect, user))
    if effect.target in ("foe", "character"):
        return fit
    return [None] if fit else []


def _spells(play: KeepPlay, who: Character) -> Iterator[Option]:
    for name in spellbook.known_by(play.rules, who):
        if name not in play.rules.spells:
            continue
        for at in _targets(play, play.rules.spells[name], who):
            if not using.why_not_cast(play, who, name, at):
                typed, shown = _aimed(play, at)
                command = f"cast {as_typed(play, who)} {name}{typed}"
                uses = f"1 of {spellbook.casts_left(play.rules, who)} casts"
                cast = partial(_cast, who.name, name, at.name if at else None)
                spell = play.rules.spells[name]
                yield Option("cast", command, name + shown, uses, _A_CAST, cast, spell, at, name)


def _items(play: KeepPlay) -> Iterator[Option]:
    for held in {item.name: (item, who) for item, who in pack.everything(play.state)}.values():
        item, kind = held[0], using.kind_of(play, held[0].name)
        if not kind.uses:
            continue
        usual = using.likely_user(play, held, None)
        for at in _targets(play, kind, usual):
            user = using.likely_user(play, held, at) if isinstance(at, Character) else usual
            if user in attacks.yet_to_act(play.state) and not using.why_not_use(
                play, held, user, at
            ):
                command, label = (f"use {item.name}{end}" for end in _aimed(play, at))
                cost = _A_CAST if kind.recharges else _A_CAST + 1 + kind.value // kind.uses
                uses = "the item" if kind.uses == 1 and not kind.recharges else "a charge"
                use = partial(_use, user.name, item.name, at.name if at else None)
                yield Option("use", command, label, uses, cost, use, kind, at, item.name)


# Each action is played on a copy, so it finds everyone by name. An ambush may have changed things.


def _named(play: KeepPlay, name: str | None) -> Subject | None:
    everyone: list[Subject] = [*play.state.present_fight().standing, *play.state.party]
    return next((each for each in everyone if each.name == name), None)


def _able(play: KeepPlay, name: str) -> Character | None:
    who = next((each for each in play.state.standing if each.name == name), None)
    is_held = who and who.conditions and traits.disabling_condition(play.rules, who)
    return None if is_held else who


def _attack(foe: str, weapon: str | None, play: KeepPlay, policy: str) -> None:
    used, target = Weapon(name=weapon) if weapon else None, _named(play, foe)
    armed = [(who, used) for who in attacks.yet_to_act(play.state)]
    attacks.party_attacks(play, armed, target if isinstance(target, Foe) else None)


def _cast(caster: str, spell: str, at: str | None, play: KeepPlay, policy: str) -> None:
    if who := _able(play, caster):
        using.cast(play, who, spell, _named(play, at), policy)


def _use(user: str, name: str, at: str | None, play: KeepPlay, policy: str) -> None:
    if who := _able(play, user):
        held = next(each for each in pack.everything(play.state) if each[0].name == name)
        using.use(play, held, who, _named(play, at), policy)


def _flee(play: KeepPlay, policy: str) -> None:
    turn = defenses.planned(play)
    turn.fleeing = True
    defenses.foes_attack(play, turn, policy)
