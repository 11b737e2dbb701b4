"""The effects that hold on a character or a foe just now, each with its label."""

from collections.abc import Iterable, Iterator

from keeper.games.keep.model.effects import Condition, Effect, ItemKind, Knack, Power
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Fight, Foe, State, Weapon
from keeper.games.keep.rules.effects import catalog

Trait = tuple[str, Effect]
Parts = list[tuple[int, str]]


def conditions_of(rules: Rules, subject: Character | Foe) -> list[tuple[str, Condition]]:
    known = rules.conditions
    return [(mark.name, known[mark.name]) for mark in subject.conditions if mark.name in known]


def has(subject: Character | Foe, condition: str) -> bool:
    return any(mark.name == condition for mark in subject.conditions)


def knacks_of(rules: Rules, who: Character) -> list[tuple[str, Knack]]:
    if not rules.extras:
        return []
    return [
        (n, k) for n, k in rules.knacks.items() if who.like in k.classes and who.level >= k.level
    ]


def scars_of(rules: Rules, who: Character) -> list[Trait]:
    known = rules.marks.scars
    return [(name, known[name]) for name in who.scars if rules.scars and name in known]


def worn_by(rules: Rules, who: Character) -> Iterator[tuple[str, ItemKind]]:
    """List the items that work by being held, weapons included."""
    for item in who.items:
        if (kind := catalog.item_kind(rules, item.name)) and not kind.uses:
            yield item.name, kind


def weapon_item(rules: Rules, who: Character, weapon: Weapon) -> ItemKind | None:
    kind = catalog.item_kind(rules, weapon.name)
    if kind and kind.weapon and (kind.anyone or any(i.name == weapon.name for i in who.items)):
        return kind
    return None


def of_character(rules: Rules, who: Character, weapon: Weapon, shield_usable: bool) -> list[Trait]:
    """List a character's traits. Only the weapon in use counts, and the best armor and shield."""
    found: list[Trait] = [*conditions_of(rules, who), *knacks_of(rules, who)]
    found += scars_of(rules, who)
    worn = [(name, kind) for name, kind in worn_by(rules, who) if not kind.weapon]
    found += [(name, kind) for name, kind in worn if not (kind.shield or kind.dr)]
    if armors := [each for each in worn if each[1].dr and not each[1].shield]:
        found.append(max(armors, key=lambda each: each[1].dr))
    if shield_usable and (shields := [each for each in worn if each[1].shield]):
        found.append(max(shields, key=lambda each: each[1].defense))
    if kind := weapon_item(rules, who, weapon):
        found.append((weapon.name, kind))
    return found


def powers_of(rules: Rules, foe: Foe) -> list[tuple[str, Power]]:
    if not rules.extras:
        return []
    return [(name, rules.powers[name]) for name in foe.powers if name in rules.powers]


def of_foe(rules: Rules, fight: Fight, foe: Foe) -> list[Trait]:
    """List a foe's conditions and standing powers, and those that another foe lends it."""
    found: list[Trait] = [*conditions_of(rules, foe)]
    for each in fight.foes:
        for name, power in powers_of(rules, each):
            applies = (each is not foe and each.hp > 0) if power.on == "foes" else each is foe
            if applies and power.when in (None, "always") and is_live(power, fight, each):
                found.append((name, power))
    return list(dict(found).items())


def is_live(effect: Effect, fight: Fight, owner: Character | Foe) -> bool:
    """Tell whether its `during` and `unless` are met."""
    if effect.unless and has(owner, effect.unless):
        return False
    match effect.during:
        case "fresh":
            return 2 * owner.hp > owner.max_hp
        case "wounded":
            return 2 * owner.hp <= owner.max_hp
        case "first round":
            return fight.round == 1
        case "company":
            return isinstance(owner, Character) or len(fight.standing) > 1
    return True


def touches(effect: Effect, foe: Foe) -> bool:
    """Tell whether it works on this sort of foe. A foe's kind and powers are its sorts."""
    sorts = {foe.kind, *foe.powers}
    if effect.only and sorts.isdisjoint(effect.only):
        return False
    if effect.max_level is not None and foe.level > effect.max_level:
        return False
    return sorts.isdisjoint(effect.spares)


def is_general(effect: Effect) -> bool:
    """Tell whether it holds in every fight, and so belongs in the totals on a sheet."""
    narrowed = effect.only or effect.spares or effect.max_level is not None
    return not (narrowed or effect.during or effect.against)


def parts(traits: Iterable[Trait], figure: str, sign: int = 1) -> Parts:
    return [(sign * getattr(e, figure), label) for label, e in traits if getattr(e, figure)]


def _personal(rules: Rules, who: Character) -> list[Trait]:
    held: list[Trait] = [*conditions_of(rules, who), *knacks_of(rules, who), *worn_by(rules, who)]
    return held + scars_of(rules, who)


def ward_against(rules: Rules, state: State, power: str, who: Character | None) -> str:
    """Name what keeps a power off this character, or off the whole party, if anything does."""
    if who and (own := [label for label, e in _personal(rules, who) if power in e.wards]):
        return own[0]
    shared = [each for member in state.standing for each in _personal(rules, member)]
    shared += [(i.name, rules.items[i.name]) for i in state.pack if i.name in rules.items]
    for label, effect in shared:
        is_spent_to_work = isinstance(effect, ItemKind) and effect.uses
        if effect.on == "party" and power in effect.wards and not is_spent_to_work:
            return label
    return ""


def is_immune(rules: Rules, subject: Character | Foe, condition: str) -> bool:
    if isinstance(subject, Character):
        held = _personal(rules, subject)
    else:
        held = [*conditions_of(rules, subject), *powers_of(rules, subject)]
    return any(condition in effect.immune for _, effect in held)


def disabling_condition(rules: Rules, subject: Character | Foe) -> str:
    """Name the condition that keeps someone from acting, if there is one."""
    return next((name for name, rule in conditions_of(rules, subject) if rule.idle), "")
