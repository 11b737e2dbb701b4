"""Reads one monster as an old-school module prints it. It knows no game's rules."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from keeper.engine.errors import KeeperError
from keeper.engine.names import tidy
from keeper.formats.importers import stat_fields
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
_EDGES = " \n:;,.-|#*_>•▶([\"'“”"
_WITHOUT_POWERS = ("name", "saves", "immune", "alignment")


class StatBlock(NamedTuple):
    name: str
    hit_dice: HitDice
    attacks: int = 1
    number: str = ""  # How many there are, if it says: a number, or dice.
    traits: str = ""  # The words that may tell of its powers.
    about: str = ""

    @property
    def is_several(self) -> bool:
        return self.number not in ("", "1")


def has_hit_dice(text: str) -> bool:
    return any(field.key == "hd" for field in stat_fields.fields_in(stat_fields.plain(text)))


def parse(text: str, fields: Sequence[Field] = ()) -> StatBlock:
    """If its fields have been found already, the text must be the `plain` one that they are in."""
    if len(text) > LONGEST_BLOCK:
        raise KeeperError(f"it is over the limit of {LONGEST_BLOCK:,} characters.")
    if not fields or "-\n" in text:
        text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", stat_fields.plain(text))
        fields = list(stat_fields.fields_in(text))
    values: dict[str, str] = {}
    traits = []
    for field, following in zip_longest(fields, fields[1:]):
        value = text[field.end : following.start if following else None].strip()
        if field.key == "hd" and "hd" in values and is_stated(text, field):
            raise KeeperError("it gives Hit Dice twice. Give one monster at a time.")
        if field.key != "hd" or is_stated(text, field):
            values.setdefault(field.key, value)
        if field.key in _WITHOUT_POWERS:
            value = "".join(re.split(r"[;\n]|\. |, (?![a-z]+ ?[0-9])", value, maxsplit=1)[1:])
        if field.key != "immune":
            traits.append(value)
    if "hd" not in values:
        raise KeeperError("it has no Hit Dice, such as HD 2.")
    head = text[: fields[0].start]
    title = values["name"].split("\n")[0].split(";")[0] if "name" in values else _title(head)
    name, count = _name_and_count(title)
    attacks = stat_fields.attacks(_unwrapped(values.get("attacks", "")), values.get("damage", ""))
    dice = stat_fields.hit_dice(values["hd"].split("\n")[0].rstrip(",;"))
    return StatBlock(name, dice, attacks, count, "; ".join([head, name, *traits]))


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
    name, count = title.strip(_EDGES), ""
    if area := _AREA.match(name):
        name = name[area.end() :]
    if found := _TRAILING.search(name):
        name, count = name[: found.start()] + name[found.end() :], found[1] or found[2]
    elif found := _LEADING.match(name):
        name, count = name[found.end() :], found[1].lower()
    name = name.strip(_EDGES)
    if not any(map(str.isalpha, name)):
        raise KeeperError("it has no name before its figures.")
    if name.isupper() and len(name) > 3:
        name = name.capitalize()
    return tidy(name), _as_roll({"a": "1", "an": "1", **_WORDED}.get(count, count))


def _as_roll(count: str) -> str:
    """`2-5` is d4+1."""
    if found := re.fullmatch(r"([0-9]+)-([0-9]+)", count):
        low, high = sorted(map(int, found.groups()))
        return f"d{high - low + 1}{low - 1:+d}".removesuffix("+0")
    return count.replace(" ", "").lower()
