"""A character's totals, each with the parts that make it up."""

from typing import NamedTuple

from keeper.games.keep.model.effects import WeaponKind
from keeper.games.keep.model.rules import Rules, at_level
from keeper.games.keep.model.state import Character, Item, State, Weapon
from keeper.games.keep.rules.effects import catalog, traits
from keeper.games.keep.rules.effects.traits import Parts, Trait

_SLIGHT = 0.2
"""The worth of something that helps now and then, beside a +1 in every fight."""


class Totals(NamedTuple):
    attack: int
    damage: int
    dr: int
    defense: int


def total(parts: Parts) -> int:
    return sum(amount for amount, _ in parts)


def kind_of(rules: Rules, weapon: Weapon) -> WeaponKind:
    return weapon.kind or catalog.listed_weapon(rules, weapon.name) or "melee"


def traits_of(rules: Rules, who: Character, weapon: Weapon | None = None) -> list[Trait]:
    return traits.of_character(rules, who, weapon or who.weapons[0], shield_is_usable(rules, who))


def _general(rules: Rules, who: Character) -> list[Trait]:
    return [each for each in traits_of(rules, who) if traits.is_general(each[1])]


def own_attack(rules: Rules, who: Character, weapon: Weapon) -> Parts:
    parts = [_own(who.attack, at_level(rules.classes[who.like].attack, who.level), who.like)]
    if kind_of(rules, weapon) == "ranged":
        parts.append(attribute(who, "dex"))
    return parts


def own_damage(rules: Rules, who: Character, weapon: Weapon) -> Parts:
    parts = [_own(who.damage, at_level(rules.classes[who.like].damage, who.level), who.like)]
    kind = kind_of(rules, weapon)
    if kind != "ranged":
        parts.append(attribute(who, "str"))
    if kind == "two-handed":
        parts.append((rules.damage.two_handed, "two-handed"))
    return parts


def own_defense(rules: Rules, who: Character) -> Parts:
    return [
        attribute(who, "dex"),
        (rules.defense.shield if shield_is_usable(rules, who) else 0, "shield"),
        (at_level(rules.defense.by_level, who.level), "level"),
        (who.defense, "extra"),
    ]


def dr_with(rules: Rules, who: Character, held: list[Trait]) -> Parts:
    """List the parts of DR, the armor first. It never falls below 0 for a condition."""
    parts = [_own(who.dr, rules.armor[who.armor], f"{who.armor} armor")]
    for label, effect in held:
        now = total(parts)
        change = effect.dr
        if effect.armor in rules.armor:
            change += max(0, rules.armor[effect.armor] - parts[0][0])
        if effect.most_dr is not None:
            change = min(change, max(0, effect.most_dr - now))
        if change := max(change, -max(now, 0)):
            parts.append((change, label))
    return parts


def own_figures(rules: Rules, who: Character) -> dict[str, int]:
    """Give what `attack=`, `damage=` and `dr=` replace."""
    weapon = who.weapons[0]
    parts = own_attack(rules, who, weapon), own_damage(rules, who, weapon), dr_with(rules, who, [])
    return dict(zip(("attack", "damage", "dr"), (each[0][0] for each in parts), strict=True))


def attack(rules: Rules, who: Character) -> Parts:
    return own_attack(rules, who, who.weapons[0]) + traits.parts(_general(rules, who), "attack")


def damage(rules: Rules, who: Character) -> Parts:
    return own_damage(rules, who, who.weapons[0]) + traits.parts(_general(rules, who), "damage")


def dr(rules: Rules, who: Character) -> Parts:
    return dr_with(rules, who, _general(rules, who))


def defense(rules: Rules, who: Character) -> Parts:
    return own_defense(rules, who) + traits.parts(_general(rules, who), "defense")


def has_shield(rules: Rules, who: Character) -> bool:
    return who.shield or any(kind.shield for _, kind in traits.worn_by(rules, who))


def shield_is_usable(rules: Rules, who: Character) -> bool:
    return has_shield(rules, who) and kind_of(rules, who.weapons[0]) != "two-handed"


def totals(rules: Rules, who: Character) -> Totals:
    return Totals(*(total(figure(rules, who)) for figure in (attack, damage, dr, defense)))


def attribute(who: Character, name: str) -> tuple[int, str]:
    return who.attributes.get(name, 0), name.upper()


def max_hp(rules: Rules, who: Character) -> int:
    if who.own_hp:
        return who.max_hp
    con = who.attributes.get("con", 0) if rules.hp.add_con else 0
    return max(1, rules.classes[who.like].hp + at_level(rules.hp.by_level, who.level) + con)


def _own(entered: int | None, usual: int, source: str) -> tuple[int, str]:
    return (usual, source) if entered is None else (entered, "as entered")


def is_gear(rules: Rules, item: Item) -> bool:
    """Tell whether it works by being worn or wielded."""
    kind = catalog.item_kind(rules, item.name)
    if kind is None or kind.uses or kind.anyone:
        return False
    return bool(kind.shield or (kind.on != "party" and kind.given() - {"about", "value"}))


def _worth(rules: Rules, who: Character) -> float:
    figures, held = totals(rules, who), traits_of(rules, who)
    slight = sum(1 for _, each in held if each.wards or each.immune or each.checks or each.only)
    slight += 3 * any(each.magic for _, each in held)
    slight += total(traits.parts(held, "sneak")) * max(0, who.attributes.get("dex", 0) + 1)
    return sum(figures) + _SLIGHT * slight


def best_holder(rules: Rules, state: State, item: Item) -> Character | None:
    """Find who would gain most from some gear, or None if nobody would."""
    kind = catalog.item_kind(rules, item.name)
    if kind is None or not is_gear(rules, item):
        return None
    best, most = None, 0.0
    for who in state.party:
        if who.hireling or who.benched or any(each.name == item.name for each in who.items):
            continue
        weapons = [Weapon(name=item.name, kind=kind.weapon)] if kind.weapon else who.weapons
        fitted = who.model_copy(update={"items": [*who.items, item], "weapons": weapons})
        if (gain := _worth(rules, fitted) - _worth(rules, who)) > most + 1e-9:
            best, most = who, gain
    return best
