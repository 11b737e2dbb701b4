"""Reads the words and options of `add` and `edit` onto a character's sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, get_args

from keeper.engine import content
from keeper.engine.args import Args, is_whole, one_of, whole
from keeper.engine.english import listed, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.grammar import is_link
from keeper.engine.names import candidates, fold, key_of, similar, tidy
from keeper.engine.params import Choice, Flag, Group, Number, Param, YesOrNo
from keeper.engine.words import Word, keyword
from keeper.games.keep.model.effects import WeaponKind
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import Character, KeepPlay, Weapon
from keeper.games.keep.rules.effects import catalog

_ATTRIBUTE = re.compile(r"([^\W\d_]+)([-+−–][0-9]+),?")
_ORDINAL = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)")
_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_MOST_WORDS = 40
_PARTICLES = ("the", "of", "de", "van", "von", "le", "la")
_WEAPON_KINDS: Mapping[str, WeaponKind] = {kind: kind for kind in get_args(WeaponKind)}


class Figure(NamedTuple):
    """A number that may be typed as `2`, as the change `+2`, as `1/3`, or as `auto`."""

    text: str
    key: str

    @property
    def is_auto(self) -> bool:
        return fold(self.text) == "auto"

    def within(self, low: int, high: int) -> int:
        return whole(self.text, f"{self.key}=", low, high)

    def after(self, now: int) -> "Figure":
        """Give the figure that results, if this one has a sign and so is a change."""
        if is_whole(self.text) and not self.text[0].isdigit():
            return self._replace(text=str(now + whole(self.text, "The change", -(10**12), 10**12)))
        return self

    def hit_points(self) -> tuple[int, int | None]:
        """Give the present hit points, and the most if that is there too."""
        now, slash, most = self.text.partition("/")
        if not slash:
            return self.within(0, 9999), None
        limit = whole(most.strip(), "The second number of hp=", 1, 9999)
        return whole(now.strip(), "The first number of hp=", 0, limit), limit


class _Figure(Param):
    def convert(self, play: KeepPlay, text: str) -> Figure:
        return Figure(text, self.key)


class _Attributes(Group):
    """Modifiers, from options such as `str=1` or from words such as `str+1`."""

    def value(self, play: KeepPlay, args: Args) -> dict[str, int]:
        about, found = play.rules.characters, {}
        for typed, amount in (each.split(" ", 1) for each in args.all("attribute")):
            spelled_out = [name for name in about.attributes if fold(typed).startswith(fold(name))]
            name = next(iter(spelled_out), None) or one_of(typed, "An attribute", about.attributes)
            limit = about.attribute_limit
            found[name] = whole(amount, f"The {name.upper()} modifier", -limit, limit)
        return found


def _classes(play: KeepPlay) -> list[str]:
    return list(play.rules.classes)


AnyFigure = Annotated[Figure | None, _Figure("number", usage="N")]
_MODIFIERS = _Attributes(dict, [Number(-3, 3).named(name, None, True) for name in _SCORES])


@dataclass(kw_only=True)
class Sheet:
    """What `add` and `edit` can say of a character. None is what was not said."""

    class_: Annotated[str | None, Param("choice", _classes)] = None
    race: Annotated[str | None, Param("choice", lambda play: play.rules.characters.races)] = None
    level: Annotated[int | None, Number(1, lambda play: play.rules.characters.max_level)] = None
    attributes: Annotated[dict[str, int], _MODIFIERS]
    armor: Annotated[str | None, Choice(lambda play: play.rules.armor)] = None
    shield: Annotated[bool | None, YesOrNo()] = None
    weapon: Annotated[str | None, Param("item", lambda p: p.rules.weapons, several=True)] = None
    weapon_kind: Annotated[WeaponKind | None, Flag(*_WEAPON_KINDS)] = None
    spells: Annotated[str | None, Param("choice", lambda p: p.rules.spells, several=True)] = None
    hp: AnyFigure = None
    attack: AnyFigure = None
    damage: AnyFigure = None
    dr: AnyFigure = None
    defense: AnyFigure = None
    like: Annotated[str | None, Param("choice", _classes)] = None


class SheetWords(Group):
    """A sheet, with `str+1` and `shield` read from among the words."""

    def value(self, play: KeepPlay, args: Args) -> Any:
        args.tokens = as_options(args).tokens
        return super().value(play, args)


class _Name(Param):
    """The words of a name, a race and a class, with their quotes."""

    def value(self, play: KeepPlay, args: Args) -> list[Word]:
        words = [token for token in args.tokens if not token.key]
        args.pop_text()
        return words


def _for_tab(play: KeepPlay) -> list[str]:
    about = play.rules.characters
    modifiers = [f"{name}+1" for name in about.attributes]
    return [*play.rules.classes, *about.races, *modifiers, "shield", "random"]


@dataclass
class Recruit:
    name: Annotated[
        list[Word], _Name("text", _for_tab, usage="NAME [RACE] CLASS [str+1 ...] [shield]")
    ]
    sheet: Annotated[Sheet, Group(Sheet)]


class _NewSheet(SheetWords):
    """A new character, whose kit may follow the class in plain words."""

    def value(self, play: KeepPlay, args: Args) -> Any:
        kinds = [token for token in args.tokens if token.means(*_WEAPON_KINDS)]
        others = as_options(Args(token for token in args.tokens if token not in kinds))
        args.tokens = [*with_kit_read(play.rules, _in_order(play.rules, others)).tokens, *kinds]
        return super().value(play, args)


RECRUIT = _NewSheet(Recruit)


def as_options(args: Args) -> Args:
    """Make options of `str+1` and `shield`, which leaves only names among the words."""
    tokens = []
    for token in args.tokens:
        found = not token.key and not token.quoted and _ATTRIBUTE.fullmatch(token.text)
        if found and (found[2][0] == "+" or len(found[2]) == 2):  # Unit-42 is a name
            token = Word(f"{found[1]} {found[2]}", "attribute")
        elif token.key in _SCORES:
            token = Word(f"{token.key} {token.text}", "attribute")
        elif token.means("shield", "noshield"):
            token = Word("yes" if token.means("shield") else "no", "shield")
        tokens.append(token)
    return Args(tokens)


def is_class(rules: Rules, word: str) -> bool:
    return key_of(word) in map(key_of, rules.classes) or _other_name(rules, word) is not None


def _other_name(rules: Rules, typed: str) -> str | None:
    others = {key_of(k): name for k, name in content.words("keep", "names")["classes"].items()}
    name = others.get(key_of(typed))
    return name if name in rules.classes else None


def _in_order(rules: Rules, args: Args) -> Args:
    """Put `Pip thief halfling`, or `a level 2 halfling thief named Pip`, as NAME RACE CLASS."""
    options = [token for token in args.tokens if token.key]
    words = [token for token in args.tokens if not token.key]
    classes = [
        at for at, word in enumerate(words) if not word.quoted and is_class(rules, word.text)
    ]
    if not classes or args.get("class") or args.get("like") or len(words) > _MOST_WORDS:
        return args
    before, title, after = words[: classes[-1]], words[classes[-1]], words[classes[-1] + 1 :]
    for at in range(len(before) - 1):
        if before[at].means("level", "lvl") and before[at + 1].text.isdigit():
            options.append(Word(before[at + 1].text, "level"))
            del before[at : at + 2]
            break
        if (nth := _ORDINAL.fullmatch(before[at].text)) and before[at + 1].means("level", "lvl"):
            options.append(Word(nth[1], "level"))
            del before[at : at + 2]
            break
    races = [word for word in after if key_of(word.text) in map(key_of, rules.characters.races)]
    after = [word for word in after if word not in races]
    if before[1:] and before[0].text in rules.characters.races:
        races.append(before.pop(0))
    has_no_name = all(word.means("a", "an", *rules.characters.races) for word in before)
    if has_no_name and after and not is_link(after[0].text) and _kit(rules, after) is None:
        races += [word for word in before if not word.means("a", "an")]
        named = after[1:] if after[1:] and after[0].means("named", "called") else after
        size = next(n for n in range(1, len(named) + 1) if _kit(rules, named[n:]) is not None)
        before, after = named[:size], named[size:]
    name = [word for at, word in enumerate(before) if not at or word.text not in ("a", "an")]
    name = [word if word.quoted else Word(word.text.rstrip(",")) for word in name]
    return Args([*name, *races, Word(title.text.rstrip(",")), *after, *options])


def armor_in(rules: Rules, name: str) -> str | None:
    """Give the armor that an ordinary item is, such as heavy for `plate mail`."""
    armors = {each: each for each in rules.armor} | content.words("keep", "names")["armor"]
    said = [keyword(word) for word in name.split()]
    if catalog.item_kind(rules, name) or said[-1] not in (*armors, "armor"):
        return None
    return next((armors[word] for word in said if armors.get(word) in rules.armor), None)


def put_on(rules: Rules, who: Character, name: str) -> str:
    """Write ordinary armor, a shield or a weapon onto a sheet, and say what it was, if any."""
    if catalog.item_kind(rules, name):
        return ""
    if armor := armor_in(rules, name):
        who.armor = armor
        return f"{armor} armor"
    last = name.split()[-1]
    if fold(last) == "shield":
        who.shield = True
        return "a shield"
    if not (kind := catalog.listed_weapon(rules, name) or catalog.listed_weapon(rules, last)):
        return ""
    kind = "two-handed" if key_of(name).startswith("two handed") else kind
    others = [weapon for weapon in who.weapons if key_of(weapon.name) != key_of(name)]
    who.weapons = [Weapon(name=name, kind=kind), *others]
    return f"the {name} in hand"


def with_kit_read(rules: Rules, args: Args) -> Args:
    """Turn `magic-user` into wizard, and the `mace leather level 2` after a class into options."""
    words = [token for token in args.tokens if not token.key]
    if not words or args.get("class") or args.get("like"):
        return args
    if candidates(words[-1].text, rules.classes):
        return args
    options = [token for token in args.tokens if token.key]
    for at in range(1, len(words)):
        for size in 2, 1:
            typed = " ".join(word.text for word in words[at : at + size])
            if is_class(rules, typed) and (kit := _kit(rules, words[at + size :])) is not None:
                title = Word(_other_name(rules, typed) or typed)
                return Args([*words[:at], title, *options, *kit])
    return args


def _kit(rules: Rules, words: list[Word]) -> list[Word] | None:
    """Read words of kit as options, or give None if any of them is something else."""
    armors = {name: name for name in rules.armor} | content.words("keep", "names")["armor"]
    left = [keyword(word.text.strip(",")) for word in words]
    options: list[Word] = []
    weapons: list[str] = []
    while left:
        word = left.pop(0)
        if left and catalog.listed_weapon(rules, f"{word} {left[0]}"):
            weapons.append(f"{word} {left.pop(0)}")
        elif catalog.listed_weapon(rules, word) or catalog.listed_weapon(rules, singular(word)):
            weapons.append(word if catalog.listed_weapon(rules, word) else singular(word))
        elif word in armors:
            if not any(each.key == "armor" for each in options):  # `plate mail` is plate
                options.append(Word(armors[word], "armor"))
        elif word.isdigit():
            options.append(Word(word, "level"))
        elif word not in ("with", "and", "a", "in", "armor", "level", "lvl", ""):
            return None
    return [*options, Word(",".join(weapons), "weapon")] if weapons else options


def class_of(rules: Rules, typed: str, like: str | None) -> tuple[str, str]:
    """Give what the class is called, and whose numbers it uses."""
    if like is not None:
        return tidy(typed, "class"), one_of(like, "like=", rules.classes)
    if len(found := candidates(typed, rules.classes)) == 1:
        return found[0], found[0]
    hint = listed(found or similar(typed, rules.classes) or rules.classes, "or")
    raise KeeperError(
        f"{quoted(typed)} is not a class. Use {hint}, or keep yours by adding like=CLASS."
    )


def blank_sheet(rules: Rules, named: list[Word], sheet: Sheet) -> Character:
    """Make a character of the words `NAME [RACE] CLASS`."""
    words = list(named)
    typed = sheet.class_ or (words.pop().text if words[1:] else sheet.like)
    if not words or not typed:
        classes = listed(rules.classes, "or")
        raise KeeperError(f"Give a name and a class ({classes}), as in: add Aldric fighter")
    classes_named = [word.text for word in words[1:] if word.means(*rules.classes)]
    if classes_named and not sheet.like and not candidates(typed, rules.classes):
        raise KeeperError(
            f"After {classes_named[0]}, write the rest like this: str+1 shield level=2 armor=medium"
        )
    title, like = class_of(rules, typed, sheet.like)
    size = 0 if sheet.race else _race_words(rules, words)
    name, race = words[: len(words) - size], words[len(words) - size :]
    if name[1:] and name[-1].means("the"):  # add Aldric the fighter
        name.pop()
    called, kin = (" ".join(word.text for word in part) for part in (name, race))
    return Character(name=tidy(called), race=kin, title=title, like=like)


def _race_words(rules: Rules, words: list[Word]) -> int:
    """Count the last words that are a race: a listed one, or lower case after a proper name."""
    races = set(map(key_of, rules.characters.races))
    for size in 2, 1:
        if len(words) > size and key_of(" ".join(word.text for word in words[-size:])) in races:
            before = words[-size - 1].text  # the wood of `Fay wood elf`
            kin = len(words) > size + 1 and before.islower() and not words[0].text.islower()
            return size + (kin and not any(fold(w.text) in _PARTICLES for w in words[-size - 2 :]))
    if len(words) < 2 or fold(words[-1].text) in _PARTICLES or fold(words[-2].text) in _PARTICLES:
        return 0
    return int(words[-2].quoted or (words[-1].text.islower() and not words[0].text.islower()))


def fill_in(play: KeepPlay, who: Character, sheet: Sheet) -> None:
    """Write everything but the name, the class and hit points onto a character."""
    modifiers = who.attributes | sheet.attributes
    who.attributes = {name: value for name, value in modifiers.items() if value}
    who.level, who.armor = sheet.level or who.level, sheet.armor or who.armor
    if sheet.race:
        who.race = "" if fold(sheet.race) == "none" else tidy(sheet.race, "race")
    if sheet.shield is not None:
        who.shield = sheet.shield
    if sheet.spells:
        who.spells = [] if fold(sheet.spells) == "none" else _items(sheet.spells, "spell")
    for figure in filter(None, (sheet.attack, sheet.damage, sheet.dr)):
        setattr(who, figure.key, None if figure.is_auto else figure.within(-99, 99))
    if sheet.defense:
        who.defense = 0 if sheet.defense.is_auto else sheet.defense.within(-99, 99)
    _arm(play, who, sheet)


def _items(text: str, what: str) -> list[str]:
    items = [tidy(item, what) for item in text.split(",") if item.strip()]
    if not 1 <= len(items) <= 30:
        raise KeeperError(f"Give from 1 to 30 of them, with a comma between each {what}.")
    return items


def _arm(play: KeepPlay, who: Character, sheet: Sheet) -> None:
    carried = {key_of(weapon.name): weapon for weapon in who.weapons}
    weapons = []
    for item in _items(sheet.weapon, "weapon") if sheet.weapon else []:
        name, _, kind = item.partition(":")
        weapon = carried.get(key_of(name)) or Weapon(name=tidy(name, "weapon"))
        if not kind and key_of(name).startswith("two handed"):
            kind = "two-handed"
        if kind:
            weapon.kind = _WEAPON_KINDS[one_of(kind, "A weapon's kind", _WEAPON_KINDS)]
        weapons.append(weapon)
    who.weapons = weapons or who.weapons or [Weapon(name=play.rules.classes[who.like].weapon)]
    who.weapons[0].kind = sheet.weapon_kind or who.weapons[0].kind
    unlisted = [
        w.name for w in weapons if not (w.kind or catalog.listed_weapon(play.rules, w.name))
    ]
    if unlisted:
        play.warn(
            f"{listed(unlisted)} will count as melee. If that is wrong, put :ranged or "
            ":two-handed after the weapon's name."
        )
