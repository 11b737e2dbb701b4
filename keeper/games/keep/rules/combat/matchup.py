"""One character against one foe: every bonus to their blows, as labeled parts and as totals.

Play and the exact odds both take their numbers from here.
"""

from typing import NamedTuple

from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Fight, Foe, KeepPlay, Weapon
from keeper.games.keep.rules.d6 import SIDES, damage_to_hp, hits
from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.effects.traits import Parts, Trait
from keeper.games.keep.rules.party import sheet


class Blow(NamedTuple):
    """The bonuses to a character's d6 against the foe's AC, and to the damage die after it."""

    bonus: int
    damage: int
    bonus_parts: Parts
    damage_parts: Parts
    helpless: bool  # Whether the one who is struck at is helpless.


class Matchup(NamedTuple):
    attack: Blow
    defense: Blow
    weapon: Weapon | None  # If it is not the one in hand.
    harmless: bool  # Whether the weapon cannot hurt this foe at all.
    can_harm: bool  # Whether the best rolls would take a hit point from it.
    inflicts: str  # The condition that a hit with the weapon brings.


def of(
    play: KeepPlay, fight: Fight, who: Character, foe: Foe, weapon: Weapon | None = None
) -> Matchup:
    """Give a matchup. It is kept in `play.memo`, which must be cleared when a sheet changes."""
    memo: dict[object, Matchup] = play.memo
    plain = not (weapon or who.conditions or foe.conditions)
    if plain and (found := memo.get((who.name, foe.name))):
        return found
    key = (
        *(who.name, foe.name, weapon and weapon.name, 2 * who.hp > who.max_hp),
        _stage(fight),
        *[mark.name for mark in who.conditions],
        None,
        *[mark.name for mark in foe.conditions],
    )
    if (found := memo.get(key)) is None:
        found = play.memo[key] = worked_out(play.rules, fight, who, foe, weapon)
        if plain and _never_changes(play.rules, fight, who):
            play.memo[who.name, foe.name] = found
    return found


def _stage(fight: Fight) -> int:
    """Pack all that the `during` and `unless` of the foes' powers can turn on into one number."""
    stage = int(fight.round == 1)
    for foe in fight.foes:
        health = 2 if 2 * foe.hp > foe.max_hp else 1 if foe.hp else 0
        stage = (stage * 3 + health) * 32 + len(foe.conditions)
    return stage


def _never_changes(rules: Rules, fight: Fight, who: Character) -> bool:
    powers = [power for foe in fight.foes for _, power in traits.powers_of(rules, foe)]
    standing = [power for power in powers if power.when in (None, "always")]
    own = [effect for _, effect in [*traits.knacks_of(rules, who), *traits.worn_by(rules, who)]]
    own += [effect for _, effect in traits.scars_of(rules, who)]
    return not any(effect.during or effect.on == "foes" for effect in (*standing, *own))


def worked_out(
    rules: Rules, fight: Fight, who: Character, foe: Foe, weapon: Weapon | None = None
) -> Matchup:
    theirs = traits.of_foe(rules, fight, foe)
    needs_magic = any(effect.only_magic for _, effect in theirs)
    if needs_magic and weapon is None and not _is_magic(rules, who, who.weapons[0]):
        weapon = next((each for each in who.weapons if _is_magic(rules, who, each)), None)
    used = weapon or who.weapons[0]
    reach = "ranged" if sheet.kind_of(rules, used) == "ranged" else "melee"
    ours = [
        (label, effect)
        for label, effect in sheet.traits_of(rules, who, used)
        if traits.is_live(effect, fight, who) and traits.touches(effect, foe)
    ]
    ours, theirs = _in_reach(ours, reach), _in_reach(theirs, reach)
    item = traits.weapon_item(rules, who, used)
    attack = _attack(rules, who, used, foe, ours, theirs)
    harmless = needs_magic and not _is_magic(rules, who, used)
    can_hit = hits(rules, SIDES, attack.bonus, foe.ac, attack.helpless)
    return Matchup(
        attack=attack,
        defense=_defense(rules, who, foe, ours, theirs),
        weapon=weapon,
        harmless=harmless,
        can_harm=can_hit and not harmless and damage_to_hp(rules, SIDES + attack.damage) > 0,
        inflicts=item.condition if item and rules.extras else "",
    )


def _in_reach(held: list[Trait], reach: str) -> list[Trait]:
    return [each for each in held if each[1].against in (None, reach)]


def _is_magic(rules: Rules, who: Character, weapon: Weapon) -> bool:
    return any(effect.magic for _, effect in sheet.traits_of(rules, who, weapon))


def _blow(bonus: Parts, damage: Parts, struck: list[Trait]) -> Blow:
    helpless = any(effect.helpless for _, effect in struck)
    return Blow(sheet.total(bonus), sheet.total(damage), bonus, damage, helpless)


def _attack(
    rules: Rules, who: Character, weapon: Weapon, foe: Foe, ours: list[Trait], theirs: list[Trait]
) -> Blow:
    bonus = [(sheet.total(sheet.own_attack(rules, who, weapon)), ""), *traits.parts(ours, "attack")]
    bonus += traits.parts(theirs, "defense", -1)
    damage = [(sheet.total(sheet.own_damage(rules, who, weapon)), "")]
    damage += [*traits.parts(ours, "damage"), (-foe.dr, "DR"), *traits.parts(theirs, "dr", -1)]
    return _blow(bonus, damage, theirs)


def _defense(
    rules: Rules, who: Character, foe: Foe, ours: list[Trait], theirs: list[Trait]
) -> Blow:
    """Work out a defense. Monsters never roll, so what adds to their attack is taken off it."""
    bonus = [*sheet.own_defense(rules, who), *traits.parts(ours, "defense")]
    bonus += traits.parts(theirs, "attack", -1)
    (armor, _), *more = sheet.dr_with(rules, who, ours)
    damage = [(foe.damage, ""), *traits.parts(theirs, "damage"), (-armor, "armor")]
    return _blow(bonus, damage + [(-amount, label) for amount, label in more], ours)


def count_blows(rules: Rules, fight: Fight, foe: Foe) -> int:
    """Count the attacks of its own that a foe makes in a turn."""
    usual = foe.attacks(rules)
    return usual and usual + sum(effect.attacks for _, effect in traits.of_foe(rules, fight, foe))


def blows_of(play: KeepPlay, fight: Fight, foe: Foe) -> int:
    """Give `count_blows`, from the memo if it is there."""
    count: int | None = None if foe.conditions else play.memo.get(("blows", foe.name))
    if count is not None:
        return count
    if not any(
        power.attacks for each in fight.foes for _, power in traits.powers_of(play.rules, each)
    ):
        play.memo["blows", foe.name] = foe.attacks(play.rules)
    key = "blows", foe.name, _stage(fight), *[mark.name for mark in foe.conditions]
    if (count := play.memo.get(key)) is None:
        count = play.memo[key] = count_blows(play.rules, fight, foe)
    return count
