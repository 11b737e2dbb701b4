"""Casting a spell, and using an item."""

from collections.abc import Sequence

from keeper.engine.english import listed, sentence
from keeper.engine.names import words_of
from keeper.games.keep.model.effects import Effect, ItemKind
from keeper.games.keep.model.state import Character, Foe, KeepPlay, Subject, Wound
from keeper.games.keep.rules import alarm, facts, ledger
from keeper.games.keep.rules.combat import attacks, fights, powers, wounds
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.effects import catalog, changes, pack, spellbook, traits, wording
from keeper.games.keep.rules.party import marks, sheet


def is_unaimed(effect: Effect) -> bool:
    """Tell whether it does nothing to anyone in particular."""
    changing = effect.harm or effect.heal or effect.condition or effect.cure
    return not (changing or effect.rout or effect.morale)


def candidates(play: KeepPlay, effect: Effect, user: Character) -> list[Subject]:
    """List those whom it would change, the likeliest choice first."""
    state, found = play.state, list[Subject]()
    if effect.target in ("foe", "foes"):
        if state.fight:
            aimed_at = state.fight.target()
            found += sorted(state.fight.standing, key=lambda foe: foe is not aimed_at)
    elif effect.target == "self":
        found.append(user)
    else:
        present = [who for who in state.party if not (who.benched and state.fight)]
        if not (effect.heal or effect.cure):
            present = [who for who in present if not who.is_down]
        if effect.target == "character":
            present.sort(key=lambda who: who.hp if effect.heal else who is not user)
        found += present
    return [each for each in found if changes.would_change(play.rules, effect, each)]


def why_useless(
    play: KeepPlay, effect: Effect, label: str, user: Character, at: Subject | None
) -> str:
    """Say why it would be wasted, if it would."""
    for_foes = effect.target in ("foe", "foes")
    if at and isinstance(at, Foe) != for_foes:
        return f"{label} is for {'a foe' if for_foes else 'the party'}, not {at.name}."
    if effect.escape:
        return "" if play.state.fight or effect.about else f"{label} is for getting out of a fight."
    if effect.gold or effect.luck or (alarm.would_matter(play, effect) and not at):
        return ""
    if is_unaimed(effect):
        needs_dungeon = (effect.alarm or effect.reveal) and not effect.about
        return f"{label} would do nothing here. It is for a dungeon." if needs_dungeon else ""
    fit = candidates(play, effect, user)
    if any(each is at for each in fit) or (fit and not at):
        return ""
    if for_foes and not play.state.fight:
        return f"{label} needs a foe, and there is no fight."
    if for_foes and play.state.fight:
        whom = at.name if at else listed((foe.name for foe in play.state.fight.standing), "or")
        return f"{label} does not touch {whom}. It is for {wording.limits(effect)}."
    return f"{at.name} does not need {label}." if at else f"Nobody needs {label}."


def _take_effect(
    play: KeepPlay, effect: Effect, label: str, user: Character, at: Subject | None, policy: str
) -> None:
    chosen = candidates(play, effect, user)
    if effect.target in ("character", "foe"):
        chosen = [each for each in chosen if each is at] or chosen[:1]
    foes = [each for each in chosen if isinstance(each, Foe)]
    characters = [each for each in chosen if isinstance(each, Character)]
    if effect.morale:
        _test_morale(play, foes)
    changes.to_foes(play, effect, label, [foe for foe in foes if foe.hp], user.name)
    marks.note_kill(play, user)
    fallen = [who for who in characters if who.is_down]
    changes.to_characters(play, effect, label, characters)
    for who in fallen:
        if play.state.fight and not who.is_down:
            marks.note_save(play, user, who)
    changes.to_supplies(play, effect, label)
    if effect.harm:
        for who in characters:
            if who.hp and who.name in play.state.by_name:
                wound = Wound(who=who.name, foe=None, hp=effect.harm, cause=label)
                wounds.suffer(play, wound, policy)
    alarm.apply(play, effect)
    fights.settle(play)
    if effect.escape and (fight := play.state.fight):
        fights.finish(play, "fled", fight.round)


def _test_morale(play: KeepPlay, foes: Sequence[Foe]) -> None:
    for foe in foes:
        if not powers.morale_holds(play, [foe], 0):
            changes.rout(play, foe)


def why_not_cast(play: KeepPlay, who: Character, name: str, at: Subject | None) -> str:
    rules, spell = play.rules, play.rules.spells.get(name)
    if not spellbook.most_casts(rules, who):
        return f"{who.name} is no caster. To change that: learn {who.name} {name}"
    if spell and name not in spellbook.known_by(rules, who):
        return f"{who.name} does not know {name}. To change that: learn {who.name} {name}"
    if not spellbook.casts_left(rules, who):
        return f"{who.name} has no casts left. A visit to the Keep gives them back."
    if traits.has(who, "silenced"):
        return f"{who.name} is silenced."
    return why_useless(play, spell, name, who, at) if spell else ""


def cast(
    play: KeepPlay, who: Character, name: str, at: Subject | None, policy: str, aim: str = ""
) -> None:
    """Cast a spell by the extras. One that the tables do not know is only logged."""
    spell = play.rules.spells.get(name)
    text = f"{who.name} casts {name}{f' on {at.name}' if at else ''}"
    fact = facts.Cast(spell=name, casts=1)
    if aim:
        fact.aim, text = aim, f"{text} {aim}"
    effect: Effect | None = None
    if spell:
        face = play.roll(SIDES, "spell", who.name, handful=True)
        fact.result, effect = "works", spell
        if face == 1:
            fact.result, effect = "wrong", spell.wrong or Effect(about="Nothing happens")
            text += f": natural 1, and it goes wrong. {effect.about}".rstrip(". ")
        elif face == SIDES:
            fact.result, effect = "surge", spell.surge or spell
            text += f": natural 6, and it surges. {effect.about}".rstrip(". ")
        else:
            text += f": {face}, and it works"
    who.casts_used += 1
    alarm.note_tactic(play, "spells")
    attacks.use_action(play.state, who)
    foe = at if isinstance(at, Foe) else play.state.fight and play.state.fight.target()
    ledger.say(play, fact, sentence(text), "strong", who=who.name, foe=foe.species if foe else None)
    if effect:
        _take_effect(play, effect, name, who, at, policy)


def kind_of(play: KeepPlay, name: str) -> ItemKind:
    """Give what using an item does, even one that the tables do not know."""
    if kind := catalog.item_kind(play.rules, name):
        return kind
    return ItemKind(uses=0 if set(play.rules.gear.used_up).isdisjoint(words_of(name)) else 1)


def likely_user(play: KeepPlay, held: pack.Held, at: Subject | None) -> Character:
    """Pick whom it is for, or its holder, or else whoever's attack will be missed least."""
    state, kind = play.state, kind_of(play, held[0].name)
    awake = [who for who in state.standing if not traits.disabling_condition(play.rules, who)]
    if isinstance(at, Character) and at in awake:
        return at
    ready = [who for who in awake if not (state.fight and who.name in state.fight.acted)]
    ready = ready or awake or state.party
    needy = candidates(play, kind, ready[0])[:1] if kind.heal or kind.cure else []
    for who in ready:
        if who in needy and not at:
            return who
    if held[1] and held[1] in ready:
        return held[1]
    if kind.target == "character" and kind.condition and not at:
        return max(ready, key=lambda who: _offense(play, who))
    return min(ready, key=lambda who: _offense(play, who))


def _offense(play: KeepPlay, who: Character) -> int:
    return sheet.total(sheet.attack(play.rules, who) + sheet.damage(play.rules, who))


def why_not_use(play: KeepPlay, held: pack.Held, user: Character, at: Subject | None) -> str:
    item, holder = held
    kind = kind_of(play, item.name)
    if kind.uses and item.used >= kind.uses:
        return f"The {item.name} is spent until you visit the Keep."
    if kind.uses:
        return why_useless(play, kind, f"the {item.name}", user, at)
    if kind.anyone:
        return f"Anyone can fight with one, as in: attack {user.name} with={item.name}"
    if kind.on == "party" or (holder and kind.given() - {"about", "value"}):
        return f"The {item.name} works by itself." if not kind.about else ""
    if kind.given() - {"about", "value"}:
        return f"The {item.name} works for whoever has it: give {item.name} to {user.name}"
    return ""


def use(
    play: KeepPlay, held: pack.Held, user: Character, at: Subject | None, policy: str, why: str = ""
) -> None:
    item = held[0]
    kind = kind_of(play, item.name)
    text = f"{user.name} uses the {item.name}{f' on {at.name}' if at and at is not user else ''}"
    if why:
        text += f" {why}"
    if kind.uses:
        item.used += 1
    is_gone = bool(kind.uses) and item.used >= kind.uses and not kind.recharges
    if kind.uses > 1 and not is_gone:
        text += f" ({kind.uses - item.used} of {kind.uses} uses left)"
    if kind.about:
        text += f": {kind.about}"
    if not kind.free:
        attacks.use_action(play.state, user)
    pack.lose(play, held, int(is_gone), "used", f"{text}.", user.name, why)
    if kind.uses:
        _take_effect(play, kind, f"the {item.name}", user, at, policy)
