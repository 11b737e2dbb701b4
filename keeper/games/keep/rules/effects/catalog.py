"""Finds what the tables say of a condition, a spell or an item, by what the player calls it."""

import re

from keeper.engine.english import singular
from keeper.engine.names import key_of, tidy, words_of
from keeper.engine.words import quote
from keeper.games.keep.model.effects import ItemKind, WeaponKind
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, Foe, KeepPlay, Subject

_PLUS = re.compile(r"(?:\+([1-9]) (.+)|(.+?),? ?\+([1-9]))")


def condition_named(rules: Rules, typed: str) -> str:
    return rules.condition_names.get(key_of(typed)) or tidy(typed, "condition").lower()


def spell_named(rules: Rules, typed: str) -> str | None:
    return rules.spell_names.get(key_of(typed))


def singular_item(name: str) -> str:
    """Make `potion of healing` of `potions of healing`."""
    head, of, tail = name.partition(" of ")
    return singular(head) + of + tail


def short_name(name: str) -> str:
    """Cut `long sword +1` to `sword`, and `ring of warding` to `ring`."""
    found = _PLUS.fullmatch(name)
    base = found[2] or found[3] if found else name
    short = base.partition(" of ")[0].split()[-1]
    return "magic" if found and short == "shield" else short  # the shield has a part of its own


def in_a_sum(label: str) -> str:
    """Make `magic shield` of `shield +1`, whose number would look like one more term."""
    found = _PLUS.fullmatch(label)
    return f"magic {found[2] or found[3]}" if found else label


def item_named(rules: Rules, typed: str) -> str:
    """Give the name that an item is kept under."""
    name = tidy(typed, "item")
    if found := _PLUS.fullmatch(name):
        return f"{found[2] or found[3]} +{found[1] or found[4]}"
    known = rules.item_names
    return known.get(key_of(name)) or known.get(key_of(singular_item(name))) or name


def listed_weapon(rules: Rules, name: str) -> WeaponKind | None:
    """Look up a weapon's kind. `great axe` is a greataxe."""
    if name in rules.weapons:
        return rules.weapons[name]
    kinds = {key_of(each).replace(" ", ""): kind for each, kind in rules.weapons.items()}
    return kinds.get(key_of(name).replace(" ", ""))


def item_kind(rules: Rules, name: str) -> ItemKind | None:
    """Look up what an item does. Weapons, armor and shields +N need no entry."""
    if name in rules.items:
        return rules.items[name]
    if not (found := _PLUS.fullmatch(name)):
        return None
    base, plus = found[2] or found[3], int(found[1] or found[4])
    words, value = set(map(singular, words_of(base))), plus * rules.gear.value_per_plus
    if "shield" in words:
        return ItemKind(value=value, shield=True, defense=plus)
    if words & set(rules.gear.armor):
        return ItemKind(value=value, dr=plus)
    if words & set(rules.gear.other):
        return None
    kind = listed_weapon(rules, base) or listed_weapon(rules, words_of(base)[-1]) or "melee"
    if key_of(base).startswith("two handed"):
        kind = "two-handed"
    return ItemKind(value=value, weapon=kind, attack=plus, damage=plus, magic=True)


_KEYWORDS = {"again", "all", "and", "everybody", "everyone", "pack", "party"}
_KEYWORDS |= {"against", "at", "for", "on", "the", "to"}
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:['’ -][^\W\d_]+)*")


def as_typed(play: KeepPlay, subject: Subject) -> str:
    """Write a name for a command line, in quotes if it could be read as anything else."""
    name, words = subject.name, words_of(subject.name)
    if isinstance(subject, Foe) and name in play.state.by_name:
        return quote(f"{name} (foe)")
    is_plain = _PLAIN_NAME.fullmatch(name) and _KEYWORDS.isdisjoint(words)
    begins_a_spell = any(words[0] == key.split()[0] for key in play.rules.spell_names)
    if isinstance(subject, Character) and begins_a_spell:
        is_plain = False
    return name if is_plain else quote(name, always=True)
