"""A character's totals, each with the parts that make it up."""

from typing import NamedTuple

from keeper.engine.names import key_of
from keeper.games.keep.rules.schema import Rules, WeaponKind, at_level
from keeper.games.keep.rules.state import Character, Weapon

Parts = list[tuple[int, str]]


class Totals(NamedTuple):
    attack: int
    damage: int
    dr: int
    defense: int


def total(parts: Parts) -> int:
    return sum(amount for amount, _ in parts)


def listed_kind(rules: Rules, name: str) -> WeaponKind | None:
    """`great axe` is a greataxe."""
    if name in rules.weapons:
        return rules.weapons[name]
    kinds = {key_of(each).replace(" ", ""): kind for each, kind in rules.weapons.items()}
    return kinds.get(key_of(name).replace(" ", ""))


def kind_of(rules: Rules, weapon: Weapon) -> WeaponKind:
    return weapon.kind or listed_kind(rules, weapon.name) or "melee"


def attack(rules: Rules, who: Character, weapon: Weapon | None = None) -> Parts:
    parts = [_own(who.attack, at_level(rules.classes[who.like].attack, who.level), who.like)]
    if kind_of(rules, weapon or who.weapons[0]) == "ranged":
        parts.append(attribute(who, "dex"))
    return parts


def damage(rules: Rules, who: Character, weapon: Weapon | None = None) -> Parts:
    parts = [_own(who.damage, at_level(rules.classes[who.like].damage, who.level), who.like)]
    kind = kind_of(rules, weapon or who.weapons[0])
    if kind != "ranged":
        parts.append(attribute(who, "str"))
    if kind == "two-handed":
        parts.append((rules.damage.two_handed, "two-handed"))
    return parts


def dr(rules: Rules, who: Character) -> Parts:
    return [_own(who.dr, rules.armor[who.armor], f"{who.armor} armor")]


def shield_is_usable(rules: Rules, who: Character) -> bool:
    return who.shield and kind_of(rules, who.weapons[0]) != "two-handed"


def defense(rules: Rules, who: Character) -> Parts:
    return [
        attribute(who, "dex"),
        (rules.defense.shield if shield_is_usable(rules, who) else 0, "shield"),
        (at_level(rules.defense.by_level, who.level), "level"),
        (who.defense, "extra"),
    ]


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
