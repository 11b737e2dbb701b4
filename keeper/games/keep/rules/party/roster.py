"""Joining, changing and leaving the party."""

from keeper.engine.documents import Collection, Document
from keeper.engine.english import capitalized, listed, quoted, sentence
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import LARGEST_PARTY, Character, KeepPlay, Weapon
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.d6 import SIDES
from keeper.games.keep.rules.effects import conditions, pack, spellbook, traits, wording
from keeper.games.keep.rules.party import sheet

_RESERVED = ("all", "party", "and")
FATES = {
    "dead": "is dead",
    "retired": "retires",
    "dismissed": "is paid off",
    "fled": "runs for home",
    "unpaid": "leaves, unpaid",
    "turncoat": "turns on the party",
}


class Departed(Document):
    is_read_in_bulk = True
    version = 3

    fate: str
    sheet: Character
    epitaph: str = ""


DEPARTED = Collection("departed", Departed)


def described(who: Character) -> str:
    return " ".join(part for part in (who.race, who.title) if part)


def armor_of(who: Character) -> str:
    return "no armor" if who.armor == "none" else f"{who.armor} armor"


def check_name(play: KeepPlay, name: str) -> None:
    if key_of(name) in _RESERVED:
        raise KeeperError(f"{quoted(name)} means something else to keeper. Choose another name.")
    for other in play.state.party:
        if key_of(other.name) == key_of(name):
            raise KeeperError(f"{other.name} is in the party already. Choose another name.")


def join(play: KeepPlay, who: Character, hp: int | None = None) -> None:
    """Add a character. Whatever the sheet leaves blank comes from the class."""
    state, usual = play.state, play.rules.classes[who.like]
    if len(state.party) >= LARGEST_PARTY:
        raise KeeperError(f"A party can have at most {LARGEST_PARTY} characters.")
    check_name(play, who.name)
    rolled = ""
    if not who.armor and usual.armor_made != usual.armor_missed:
        face = play.roll(SIDES, "armor", who.name)
        who.armor = usual.armor_made if face >= usual.armor_roll else usual.armor_missed
        rolled = f" (rolled {face}; {usual.armor_made} on {usual.armor_roll}+)"
    who.armor = who.armor or usual.armor_made
    who.weapons = who.weapons or [Weapon(name=usual.weapon)]
    who.max_hp = sheet.max_hp(play.rules, who)
    who.hp = who.max_hp if hp is None else hp
    state.party.append(who)
    told = f"{who.name} the {described(who)} {'is hired' if who.hireling else 'joins'}"
    text = f"{told}, in {armor_of(who)}{rolled}."
    fact = facts.Joined(told=told, **ledger.hp_figures(play, who, who.hp))
    ledger.say(play, fact, text, "strong", who=who.name)
    spellbook.give_first_spells(play, who)
    if not state.begun and not who.hireling:
        ledger.gain_luck(play, play.rules.luck.per_character, f"{who.name} joins", who.name)


def roll_character(play: KeepPlay, like: str | None) -> Character:
    recruits = play.rules.recruits
    if not (names := _free_names(play)):
        raise KeeperError("Every name in recruits.names is taken. Add someone by name.")
    like = like or play.pick(list(play.rules.classes))
    who = Character(name=play.pick(names), race=play.pick(recruits.races), title=like, like=like)
    for attribute in play.rules.characters.attributes:
        face = play.roll(SIDES, attribute.upper(), who.name)
        if modifier := (face >= recruits.gifted) - (face <= recruits.flawed):
            who.attributes[attribute] = modifier
    return who


def has_room_for_a_hireling(play: KeepPlay) -> bool:
    party = play.state.party
    hired = sum(who.hireling for who in party)
    has_room = hired < play.rules.world.most_hirelings and len(party) < LARGEST_PARTY
    return has_room and bool(_free_names(play))


def hireling_level(play: KeepPlay) -> int:
    """Give a new hireling's level, which is one below the party's."""
    levels = [who.level for who in play.state.party if not who.hireling] or [1]
    return max(1, sum(levels) // len(levels) - 1)


def hireling(play: KeepPlay, like: str) -> Character:
    name, level = play.pick(_free_names(play)), hireling_level(play)
    return Character(name=name, title=like, like=like, level=level, hireling=True)


def free_name(play: KeepPlay) -> str:
    if not (names := _free_names(play)):
        raise KeeperError("Every name in recruits.names is taken. Add someone by name.")
    return play.pick(names)


def _free_names(play: KeepPlay) -> list[str]:
    taken = {key_of(each.name) for each in play.state.party}
    return [name for name in play.rules.recruits.names if key_of(name) not in taken]


def leave(play: KeepPlay, who: Character, fate: str, epitaph: str = "") -> None:
    """Take someone out of the party. Their sheet is kept, and the party keeps their things."""
    conditions.lift_all(play, [who], lambda _: True, fate, shown=False)
    pack.hand_in(play, who)
    play.state.party = [each for each in play.state.party if each is not who]
    play.documents.put(DEPARTED, who.name, Departed(fate=fate, sheet=who, epitaph=epitaph))
    text = f"{who.name} the {described(who)} {FATES[fate]}."
    fact = facts.Left(fate=fate, casts=-who.casts_used, **ledger.hp_figures(play, who, -who.hp))
    if epitaph:
        fact.epitaph = epitaph
        text += f' "{sentence(capitalized(epitaph))}"'
    ledger.say(play, fact, text, "bad" if fate in ("dead", "fled") else "", who=who.name)


def die_if_zero_is_dead(play: KeepPlay, who: Character) -> None:
    if not who.hp and play.rules.hp.at_zero == "dead":
        leave(play, who, "dead")


def refit(play: KeepPlay, who: Character) -> None:
    """Follow a change in the most hit points that a character can have. Wounds stay wounds."""
    most = sheet.max_hp(play.rules, who)
    if most != who.max_hp:
        hp = min(most, who.hp + max(0, most - who.max_hp)) if who.hp else 0
        who.max_hp = most
        ledger.correct_hp(play, who, hp, f"{who.name} now has {hp}/{most} hp.")


def level_up(play: KeepPlay, who: Character) -> None:
    if who.level >= play.rules.characters.max_level:
        raise KeeperError(f"{who.name} is at level {who.level}, the highest there is.")
    before = sheet.totals(play.rules, who)._asdict()
    who.level += 1
    after = sheet.totals(play.rules, who)._asdict()
    gains = [f"{name} {now:+d}" for name, now in after.items() if now != before[name]]
    told = f"{who.name} reaches level {who.level}"
    text = f"{told}{f': {listed(gains)}' if gains else ''}."
    ledger.say(play, facts.Leveled(level=who.level, told=told), text, "good", who=who.name)
    refit(play, who)
    _gains(play, who)
    entered = [name for name in ("attack", "damage", "dr") if getattr(who, name) is not None]
    if who.own_hp:
        entered.append("hp")
    if entered:
        play.warn(
            f"{who.name} keeps the {listed(entered)} that you entered by hand. "
            f"To follow the class instead: edit {who.name} {entered[0]}=auto"
        )


def next_level_brings(play: KeepPlay, who: Character) -> list[str]:
    rules, then = play.rules, who.model_copy(update={"level": who.level + 1})
    before, after = sheet.totals(rules, who)._asdict(), sheet.totals(rules, then)._asdict()
    gains = [f"{now - before[name]:+d} {name}" for name, now in after.items() if now > before[name]]
    gains += [name for name, knack in traits.knacks_of(rules, then) if knack.level == then.level]
    if spellbook.most_casts(rules, then) > spellbook.most_casts(rules, who):
        gains.append("+1 cast")
    return [*gains, "a spell"] if spellbook.on_offer(rules, then) else gains


def _gains(play: KeepPlay, who: Character) -> None:
    """Tell what a new level brings with the extras."""
    for name, knack in traits.knacks_of(play.rules, who):
        if knack.level == who.level:
            play.warn(f"{who.name} gains a knack: {name} ({wording.described(knack)}).")
    if play.rules.extras and (offered := spellbook.on_offer(play.rules, who)):
        who.spells_due += 1
        play.warn(f"{who.name} may learn {listed(offered, 'or')}: learn {who.name} SPELL")


def roll_hirelings_nerve(play: KeepPlay) -> None:
    """Have each hireling in the fight roll to stay."""
    needed = play.rules.hirelings.stays_on
    for who in play.state.standing:
        if not who.hireling or traits.disabling_condition(play.rules, who):
            continue
        face = play.roll(SIDES, "nerve", who.name)
        text = f"{who.name}'s nerve: {face} vs {needed}, {'holds' if face >= needed else 'fails'}."
        ledger.say(play, facts.Nerve(holds=face >= needed), text, who=who.name)
        if face < needed:
            leave(play, who, "fled")


def wage_of(rules: Rules, who: Character) -> int:
    if who.wage is not None:
        return who.wage
    return rules.notebook.bearer_wage if who.bearer else rules.hirelings.wage


def pay_wages(play: KeepPlay) -> None:
    for who in [each for each in play.state.party if each.hireling]:
        wage = wage_of(play.rules, who)
        if wage > play.state.gold:
            leave(play, who, "unpaid")
        elif wage:
            ledger.change_gold(play, -wage, f"wages for {who.name}")


def follow_rules(play: KeepPlay, before: Rules) -> None:
    for who in play.state.party:
        if who.like not in play.rules.classes:
            raise KeeperError(f"classes.{who.like} must stay, as {who.name} is one.")
        if who.armor not in play.rules.armor:
            raise KeeperError(f"armor.{who.armor} must stay, as {who.name} wears it.")
        refit(play, who)
        if not before.extras:
            spellbook.give_first_spells(play, who)
    change = max(play.rules.bandages.start - before.bandages.start, -play.state.bandages)
    if change and not play.state.begun:
        ledger.change_bandages(play, change, "The party has not set out yet, so it starts with")
