"""Scars and bonds, which are what a campaign leaves on a character."""

from dataclasses import replace

from keeper.engine.english import sentence
from keeper.games.keep.model.state import Character, KeepPlay, State, Wound
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.effects import traits, wording


def names_of(who: Character) -> list[str]:
    return [*who.scars, f"bond with {who.bond}"] if who.bond else list(who.scars)


def partner_of(state: State, who: Character) -> Character | None:
    return state.by_name.get(who.bond) if who.bond else None


def aimed(play: KeepPlay, wound: Wound, who: Character) -> tuple[Wound, Character]:
    """Give a foe's blow and whom it falls on. Once a fight, a bond takes one that would fell."""
    fight, partner = play.state.fight, partner_of(play.state, who)
    if not (fight and wound.foe and wound.hp >= who.hp):
        return wound, who
    is_free = partner in play.state.standing and who.bond not in fight.stepped_in
    is_able = (
        partner and partner.hp > wound.hp and not traits.disabling_condition(play.rules, partner)
    )
    if partner and is_free and is_able:
        fight.stepped_in.append(partner.name)
        text = f"{partner.name} steps in front of {who.name}."
        ledger.say(play, facts.SteppedIn(saved=who.name), text, "notice", who=partner.name)
        return replace(wound, who=partner.name), partner
    fight.perils[who.name] = wound.source
    return wound, who


def note_kill(play: KeepPlay, who: Character) -> None:
    """Credit someone with saving whoever was at the mercy of a foe that they have just beaten."""
    if not (fight := play.state.fight) or not fight.perils:
        return
    standing = {foe.name for foe in fight.standing}
    for name in [name for name, foe in fight.perils.items() if foe not in standing]:
        del fight.perils[name]
        if other := play.state.by_name.get(name):
            note_save(play, who, other)


def note_save(play: KeepPlay, who: Character, other: Character) -> None:
    """Remember that one saved another, and make a bond if the other had done the same."""
    if not play.rules.scars or who is other or other.name in who.saved:
        return
    if partner_of(play.state, who) or partner_of(play.state, other):
        return
    who.saved.append(other.name)
    if who.name not in other.saved:
        text = f"{other.name} owes {who.name} a life."
        ledger.say(play, facts.Owed(saved=other.name), text, "notice", who=who.name)
        return
    who.bond, other.bond = other.name, who.name
    text = f"{who.name} and {other.name} have saved each other now, and have a bond."
    ledger.say(play, facts.Bonded(saved=other.name), text, "notice", who=who.name)
    rule = "Once a fight, each will take a blow that would fell the other."
    ledger.show_more(play, ledger.line(play, rule, "dim"))
    if play.state.world:
        play.state.world.note("bond", who=who.name, other=other.name)


def roll_scars(play: KeepPlay) -> None:
    """Roll for each one who has gone down since the last time."""
    rules = play.rules.marks
    for who in [each for each in play.state.party if each.fell_to]:
        worn = {name for each in play.state.party for name in each.scars}
        left = [name for name in rules.scars if name not in worn]
        if not left or len(who.scars) >= rules.most_scars:
            who.fell_to = ""
            continue
        face = play.roll(SIDES, "scar", who.name)
        cause, who.fell_to = who.fell_to, ""
        rolled = f"{who.name} went down: {face} vs {rules.scar_on} for a scar."
        if face < rules.scar_on:
            ledger.say(play, facts.Quiet(), f"{rolled} It will heal clean.", "dim", who=who.name)
            continue
        who.scars.append(scar := play.pick(left))
        play.memo.clear()
        text = f"{rolled} {sentence(f'Marked by {cause}: {scar}')}"
        told = f"{who.name} is marked for life: {scar}"
        ledger.say(play, facts.Scarred(scar=scar, told=told), text, "notice", who=who.name)
        about = f"{scar}: {wording.described(rules.scars[scar])}."
        ledger.show_more(play, ledger.line(play, about, "dim"))
        if play.state.world:
            play.state.world.note("scar", who=who.name, scar=scar)


def rename(state: State, old: str, new: str) -> None:
    for who in state.party:
        who.saved = [new if each == old else each for each in who.saved]
        who.bond = new if who.bond == old else who.bond
