"""Reads one monster as a module or a rulebook prints it. It knows no game's rules."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from keeper.engine.dice import for_range
from keeper.engine.errors import KeeperError
from keeper.engine.names import tidy
from keeper.formats.importers import stat_fields, stat_text
from keeper.formats.importers.stat_fields import Field, HitDice

LONGEST_BLOCK = 20_000

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDED = {word: str(n) for n, word in enumerate((*_NUMBERS, "eleven", "twelve"), 1)}
_N = r"[1-9][0-9]{0,2}"
_COUNT = rf"(?:{_N})?d{_N}(?: ?[-+] ?{_N})?|{_N}-{_N}|{_N}"
_LEADING = re.compile(rf"({_COUNT}|{'|'.join(_WORDED)}|an?)(?: ?[x×])? (?!headed)(?=\S)", re.I)
_TRAILING = re.compile(rf" ?[(\[][x×]? ?({_COUNT})[)\]]| [x×] ?({_N})$", re.I)
_IN_SENTENCE = re.compile(rf" (?=(?:{_COUNT}|{'|'.join(_WORDED)}|an?) [^\W\d])", re.I)
_AREA = re.compile(r"(?:(?:area|room) )?[0-9]{1,3}[a-z]?[.):] ", re.I)
_TABLE_ROW = re.compile(rf"{_N}(?:-{_N})? (?=(?:{_COUNT}) (?!headed)[^\W\d])")
_EDGES = " \n:;,.-|#*_>•▶([`\\"
_WITHOUT_POWERS = ("name", "saves", "immune", "alignment")
RANKS = frozenset(("hd", "ac", "hp", "protection", "dr", "ml", "lv", "level", "cr"))
"""The fields that tell how strong a monster is."""

SIZE_AND_TYPE = re.compile(r"(?im)^(?:tiny|small|medium|large|huge|gargantuan) [\w ()]+, ")
_CLASSES = (
    r"fighters?|fighting[- ]m[ae]n|clerics?|thie(?:f|ves)|magic[- ]users?|wizards?|mages?|druids?"
    r"|rangers?|paladins?|illusionists?|assassins?|monks?|barbarians?|dwar(?:f|ves)|el(?:f|ves)"
    r"|halflings?"
)
_CLASS_LEVEL = re.compile(
    rf"\b(?:{_CLASSES}) ([0-9]{{1,2}})\b|\b([0-9]{{1,2}})(?:st|nd|rd|th)[- ]level\b"
    r"|(?<=[,;(:]) ?(?-i:F|C|T|MU?|Ftr) ?([0-9]{1,2})(?=[,;):])",
    re.I,
)
# Prose begins with a new sentence, or on a line that does not go on from the one above.
_PROSE_LINE = (
    r"(?<![,;:+(/&])(?<! or)(?<! and)\n(?![a-z0-9(×+])|(?<=[.!])\n|\n(?=[0-9]+[a-z]?[.)] [A-Z])"
)
_PROSE = re.compile(rf"{_PROSE_LINE}|(?<!\bvs)[.!] (?=[A-Z][a-z]* [a-z])")
_TRAIT = re.compile(r"(?m)^(?:[-*•▶] )?([A-Z][\w'-]*(?: [\w'-]+){0,2})(?: \([^()\n]*\))?([.:])(.*)")
_STRIKE = re.compile(r"Attack(?: Roll)?: \+[0-9]|\bHit: [0-9]|^- [^.]*\+[0-9]+ \([0-9]*d")


class StatBlock(NamedTuple):
    name: str
    hit_dice: HitDice | None
    attacks: int = 1
    number: str = ""  # How many there are, if it says: a number, or dice.
    traits: str = ""  # The words that may tell of its powers.
    about: str = ""
    figures: Mapping[str, str] = {}  # Each field as printed, and a class's level under `class`.

    @property
    def is_several(self) -> bool:
        return self.number not in ("", "1")


def ranks_in(text: str) -> set[str]:
    """Find which fields of a text tell how strong a monster is. With none, it is no stat block."""
    return {field.key for field in stat_fields.fields_in(stat_text.plain(text))} & RANKS


def parse(text: str, fields: Sequence[Field] = (), name: str = "") -> StatBlock:
    """Read a block. If its fields are given, the text must be the plain one that they are in."""
    if len(text) > LONGEST_BLOCK:
        raise KeeperError(f"it is over the limit of {LONGEST_BLOCK:,} characters.")
    if not fields or "-\n" in text:
        text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", stat_text.plain(text))
        fields = list(stat_fields.fields_in(text))
    values, traits = _values(text, fields)
    if not values.keys() & RANKS:
        raise KeeperError("it has no Hit Dice or level, such as HD 2 or ML 2.")
    levels = [field for field in fields if field.key == "ml" and is_stated(text, field)]
    if levels[1:] and not values.keys() & {"hd", "attacks", "saves"}:
        raise KeeperError("it gives ML twice. Give one monster at a time.")
    if "hd" in values and fields[0].key == "level" and text[fields[0].start - 2].isalpha():
        fields = fields[1:]  # as in the name Fighter Level 2
    head = text[: fields[0].start]
    title = re.split(r"[\n;]", values["name"])[0] if "name" in values else _title(head)
    dice = values.get("hd") or stat_fields.dice_in(values.get("hp", ""))
    if not dice and (found := _CLASS_LEVEL.search(_without_saves(text, fields))):
        values["class"] = found[1] or found[2] or found[3]
        title = _without_class(title)
    name, count = (name, "") if name else _name_and_count(title)
    attacks = stat_fields.attacks(_unwrapped(values.get("attacks", "")), values.get("damage", ""))
    return StatBlock(
        name,
        stat_fields.hit_dice(dice.split("\n")[0].rstrip(",;")) if dice else None,
        max(attacks, stat_fields.multiattack(text)),
        count,
        "; ".join([title, name, *SIZE_AND_TYPE.findall(head), *traits]),
        figures=values,
    )


def _values(text: str, fields: Sequence[Field]) -> tuple[dict[str, str], list[str]]:
    """Give the value of each field, and the words that may tell of powers. Prose gives neither."""
    values: dict[str, str] = {}
    traits, prose = [], ""
    for field, following in zip_longest(fields, fields[1:]):
        end = following.start if following else None
        if field.key == "hd" and is_stated(text, field):
            if "hd" in values:
                raise KeeperError("it gives Hit Dice twice. Give one monster at a time.")
        elif field.key == "hd" or re.search(r"[^\W\d] ?$", prose[-2:]):
            prose += text[field.start : end]
            continue
        traits += _named_traits(prose)
        value = text[field.end : end].lstrip()
        found = re.search(_PROSE_LINE, value) if field.key == "special" else _PROSE.search(value)
        value, prose = (value[: found.start()], value[found.start() :]) if found else (value, "")
        values.setdefault(field.key, value.strip(" \n,;|"))
        if field.key in _WITHOUT_POWERS:
            value = "".join(re.split(r"[;|\n]|\. |, (?![a-z]+ ?[0-9])", value, maxsplit=1)[1:])
        if field.key != "immune":
            traits.append(value)
    return values, [*traits, *_named_traits(prose), *_strikes(text)]


def _strikes(text: str) -> list[str]:
    """Find the lines that say what a hit does, which in the fifth edition are sentences."""
    return [line for line in text.split("\n") if _STRIKE.search(line)]


def _named_traits(prose: str) -> list[str]:
    """Find the names of traits among prose, as in `Undead: Silent` or `Web. It spins one`."""
    found = _TRAIT.findall(prose)
    return [name for name, mark, rest in found if mark == ":" or rest or name.istitle()]


def _without_saves(text: str, fields: Sequence[Field]) -> str:
    """Give the part of a block where a class may be named. `Save as Fighter 3` names none."""
    ends = [field.start for field in fields if field.key in ("saves", "attacks", "special")]
    return text[: min([*ends, fields[-1].end + 20])]


def _without_class(title: str) -> str:
    """Cut `Bandits, Human Fighter 1` down to the name, and `Fighter 1` to the class."""
    if not (found := _CLASS_LEVEL.search(title)):
        return title
    if parted := re.match(r"(.*\w) ?[,:;(]", title[: found.start()]):
        return parted[1]
    return title[: found.start(1)] if found[1] else title


def is_stated(text: str, field: Field) -> bool:
    """Whether this is the monster's own figure, and not prose such as `leaders have HD 3`."""
    before = text[max(0, field.start - 40) : field.start]
    return not re.search(r"\b(?:have|has|with|of|to|is|are|as|at|than)(?: an?)? (?:AC.*)?$", before)


def _unwrapped(value: str) -> str:
    return re.sub(r"\n(?=[a-z0-9(×])", " ", value)


def _title(head: str) -> str:
    """The name is on the first line, unless it ends a sentence that leads up to a bracket."""
    lines = [line for line in head.split("\n") if line.strip(_EDGES)]
    if not lines:
        return ""
    if not head.rstrip().endswith(("(", "[")):
        return re.split(r"(?<=\w{4})[.:] (?=.* .* )", lines[0], maxsplit=1)[0]
    sentence = re.split(r"(?<=\w{3})[.!?] (?=\w)", " ".join(lines))[-1]
    parts = _IN_SENTENCE.split(sentence)
    if parts[1:] and parts[0].count(" ") >= 1 and not parts[-2].endswith((" of", " with")):
        return parts[-1]
    return sentence


def _name_and_count(title: str) -> tuple[str, str]:
    """From `6 gate wardens`, `Fen raiders (4)` or `2d4 wolves`."""
    name, count = _unquoted(title), ""
    if area := _AREA.match(name) or _TABLE_ROW.match(name):
        name = name[area.end() :]
    if found := _TRAILING.search(name):
        name, count = name[: found.start()] + name[found.end() :], found[1] or found[2]
    elif found := _LEADING.match(name):
        name, count = name[found.end() :], found[1].lower()
    name = _unquoted(name)
    if not any(map(str.isalpha, name)):
        raise KeeperError("it has no name before its figures.")
    name, _, own_name = name.partition(" {Known as ")  # as Wizardawn names a dragon
    if name.isupper() and len(name) > 3:
        name = name.capitalize()
    if own_name:
        name += f" ({own_name.rstrip('}')})"
    return tidy(name), _as_roll({"a": "1", "an": "1", **_WORDED}.get(count, count))


def _unquoted(name: str) -> str:
    """Trim a name. Only the quotes around a part of it stay, as in `Kob "the Tall"`."""
    name = name.strip(_EDGES)
    if re.search(r"""\w ["“][^"“”]+["”]|\w '[^']+'|^["“][^"“”]+["”] \w""", name):
        return name
    return re.sub('["“”]', "", name).strip(_EDGES + "'")


def _as_roll(count: str) -> str:
    """Write a count as dice: `2-5` is d4+1, and `2-8` is 2d4."""
    if found := re.fullmatch(r"([0-9]+)-([0-9]+)", count):
        low, high = sorted(map(int, found.groups()))
        return for_range(low, high) if low < high else str(low)
    return count.replace(" ", "").lower()
