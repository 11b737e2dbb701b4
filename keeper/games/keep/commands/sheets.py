"""Reads the words and options of `add` and `edit` onto a character's sheet."""

import re
from collections.abc import Mapping
from typing import get_args

from keeper.engine.args import Args, one_of, whole
from keeper.engine.commands import Source
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, key_of, similar, tidy
from keeper.engine.phrases import listed, quoted
from keeper.engine.words import Word
from keeper.games.keep.rules.effects import catalog
from keeper.games.keep.rules.effects.schema import WeaponKind
from keeper.games.keep.rules.schema import Rules
from keeper.games.keep.rules.state import Character, Keep, Weapon

_ATTRIBUTE = re.compile(r"([^\W\d_]+)([-+−–][0-9]+),?")
_PARTICLES = ("the", "of", "de", "van", "von", "le", "la")
_WEAPON_KINDS: Mapping[str, WeaponKind] = {kind: kind for kind in get_args(WeaponKind)}
_YES_NO = ("yes", "no")

OPTIONS: Mapping[str, Source] = {
    "level": (),
    "armor": lambda play: play.rules.armor,
    "weapon": lambda play: play.rules.weapons,
    "shield": _YES_NO,
    **dict.fromkeys(("hp", "attack", "damage", "dr", "defense", "spells"), ()),
    "like": lambda play: play.rules.classes,
    "race": lambda play: play.rules.characters.races,
    "class": lambda play: play.rules.classes,
    **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), ()),
}


def words_for_tab(play: Keep) -> list[str]:
    about = play.rules.characters
    return [*play.rules.classes, *about.races, *(f"{a}+1" for a in about.attributes), "shield"]


def as_options(args: Args) -> Args:
    """`str+1` and `shield` become options, which leaves only names among the words."""
    tokens = []
    for token in args.tokens:
        found = not token.key and not token.quoted and _ATTRIBUTE.fullmatch(token.text)
        if found and (found[2][0] == "+" or len(found[2]) == 2):  # Unit-42 is a name
            token = Word(f"{found[1]} {found[2]}", "attribute")
        elif token.key in ("str", "dex", "con", "int", "wis", "cha"):
            token = Word(f"{token.key} {token.text}", "attribute")
        elif token.means("shield", "noshield"):
            token = Word("yes" if token.means("shield") else "no", "shield")
        elif token.means(*_WEAPON_KINDS):
            token = Word(token.text, "weapon_kind")
        tokens.append(token)
    return Args(tokens)


def is_class(rules: Rules, word: str) -> bool:
    return key_of(word) in map(key_of, rules.classes)


def class_of(rules: Rules, typed: str, like: str | None) -> tuple[str, str]:
    """What the class is called, and whose numbers it uses."""
    if like is not None:
        return tidy(typed, "class"), one_of(like, "like=", rules.classes)
    if len(found := candidates(typed, rules.classes)) == 1:
        return found[0], found[0]
    hint = listed(found or similar(typed, rules.classes) or rules.classes, "or")
    raise KeeperError(
        f"{quoted(typed)} is not a class. Use {hint}, or keep yours by adding like=CLASS."
    )


def blank_sheet(rules: Rules, args: Args) -> Character:
    """From `NAME [RACE] CLASS`."""
    words = [token for token in args.tokens if not token.key]
    typed = args.get("class") or (words.pop().text if words[1:] else args.get("like"))
    if not words or not typed:
        classes = listed(rules.classes, "or")
        raise KeeperError(f"Give a name and a class ({classes}), as in: add Aldric fighter")
    named = [word.text for word in words[1:] if word.means(*rules.classes)]
    if named and not args.get("like") and not candidates(typed, rules.classes):
        raise KeeperError(
            f"After {named[0]}, write the rest like this: str+1 shield level=2 armor=medium"
        )
    title, like = class_of(rules, typed, args.get("like"))
    size = 0 if args.get("race") else _race_words(rules, words)
    name, race = words[: len(words) - size], words[len(words) - size :]
    if name[1:] and name[-1].means("the"):  # add Aldric the fighter
        name.pop()
    return Character(
        name=tidy(" ".join(word.text for word in name)),
        race=" ".join(word.text for word in race),
        title=title,
        like=like,
    )


def _race_words(rules: Rules, words: list[Word]) -> int:
    """How many of the last words are a race: a listed one, or lower case after a proper name."""
    races = set(map(key_of, rules.characters.races))
    for size in 2, 1:
        if len(words) > size and key_of(" ".join(word.text for word in words[-size:])) in races:
            before = words[-size - 1].text  # the wood of `Fay wood elf`
            kin = len(words) > size + 1 and before.islower() and not words[0].text.islower()
            return size + (kin and not any(fold(w.text) in _PARTICLES for w in words[-size - 2 :]))
    if len(words) < 2 or fold(words[-1].text) in _PARTICLES or fold(words[-2].text) in _PARTICLES:
        return 0
    return int(words[-2].quoted or (words[-1].text.islower() and not words[0].text.islower()))


def fill_in(play: Keep, who: Character, args: Args) -> None:
    """Everything but the name, the class and hit points."""
    rules = play.rules
    for typed in args.all("attribute"):
        _set_attribute(rules, who, *typed.split(" ", 1))
    who.level = args.number("level", 1, rules.characters.max_level) or who.level
    who.armor = args.choice("armor", rules.armor) or who.armor
    if race := args.get("race"):
        who.race = "" if fold(race) == "none" else tidy(race, "race")
    if shield := args.choice("shield", _YES_NO):
        who.shield = shield == "yes"
    if spells := args.get("spells"):
        who.spells = [] if fold(spells) == "none" else _items(spells, "spell")
    for key in "attack", "damage", "dr":
        if (text := args.get(key)) is not None:
            setattr(who, key, None if fold(text) == "auto" else whole(text, f"{key}=", -99, 99))
    if (defense := args.get("defense")) is not None:
        who.defense = 0 if fold(defense) == "auto" else whole(defense, "defense=", -99, 99)
    _arm(play, who, args)


def _set_attribute(rules: Rules, who: Character, typed: str, amount: str) -> None:
    about = rules.characters
    spelled_out = [name for name in about.attributes if fold(typed).startswith(fold(name))]
    name = spelled_out[0] if spelled_out else one_of(typed, "An attribute", about.attributes)
    limit = about.attribute_limit
    modifiers = who.attributes | {
        name: whole(amount, f"The {name.upper()} modifier", -limit, limit)
    }
    who.attributes = {name: value for name, value in modifiers.items() if value}


def _items(text: str, what: str) -> list[str]:
    items = [tidy(item, what) for item in text.split(",") if item.strip()]
    if not 1 <= len(items) <= 30:
        raise KeeperError(f"Give from 1 to 30 of them, with a comma between each {what}.")
    return items


def _arm(play: Keep, who: Character, args: Args) -> None:
    carried = {key_of(weapon.name): weapon for weapon in who.weapons}
    weapons = []
    listed_weapons = _items(text, "weapon") if (text := args.get("weapon")) else []
    for item in listed_weapons:
        name, _, kind = item.partition(":")
        weapon = carried.get(key_of(name)) or Weapon(name=tidy(name, "weapon"))
        if not kind and key_of(name).startswith("two handed"):
            kind = "two-handed"
        if kind:
            weapon.kind = _WEAPON_KINDS[one_of(kind, "A weapon's kind", _WEAPON_KINDS)]
        weapons.append(weapon)
    who.weapons = weapons or who.weapons or [Weapon(name=play.rules.classes[who.like].weapon)]
    if chosen := args.choice("weapon_kind", _WEAPON_KINDS):
        who.weapons[0].kind = _WEAPON_KINDS[chosen]
    unlisted = [
        w.name for w in weapons if not (w.kind or catalog.listed_weapon(play.rules, w.name))
    ]
    if unlisted:
        play.warn(
            f"{listed(unlisted)} will count as melee. If that is wrong, put :ranged or "
            ":two-handed after the weapon's name."
        )


def hit_points(text: str) -> tuple[int, int | None]:
    """`2`, or `1/3`."""
    now, slash, most = text.partition("/")
    if not slash:
        return whole(now, "hp=", 0, 9999), None
    limit = whole(most.strip(), "The second number of hp=", 1, 9999)
    return whole(now.strip(), "The first number of hp=", 0, limit), limit
