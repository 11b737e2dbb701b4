"""The numbers down the side of a table, and the dice at its head."""

import re
from typing import NamedTuple

from keeper.engine import dice
from keeper.engine.tables import ENDLESS

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹘﹣－~〜", "-"))
_N = r"[-+]?[0-9]{1,9}"
_ONE = (
    rf"(?:(?:<=?|>=?|[≤≥]|up to )\s?{_N}"
    rf"|{_N}(?:\s?(?:--?|to|through|\.\.\.?|…)\s?{_N}"
    r"|\s?\+|-(?!\S)| (?:or|and) (?:more|higher|above|over|up|less|lower|below|under))?)"
)
_AND = r"(?:\s?[,&]\s?(?:or |and )?| or | and )"
RANGE = rf"{_ONE}(?:{_AND}{_ONE}){{0,40}}"
_RANGE = re.compile(rf"{RANGE}(?:\s?;\s?{RANGE}){{0,3}}", re.I)
_SPAN = re.compile(rf"({_N})\s?(?:--??|to|through|\.\.\.?|…)\s?({_N})")

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]|ene|abr|ago|dic)[a-z]*\.?"
DATE = re.compile(
    rf"\d{{1,2}}[-./ ] ?{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ]\d{{1,4}}"
    r"|\d{1,4}([-./])\d{1,2}\1\d{1,4}(?:[ T][\d:]+)?",
    re.I,
)

_DIE = r"[0-9]{0,3}[dD](?:[0-9]{1,7}|%|F)(?:k[hl][0-9]{0,3})?"
DICE = re.compile(
    rf"(?<![^\W_]){_DIE}(?:\s?[;+]\s?{_DIE}){{0,3}}(?:\s?[-+]\s?[0-9]{{1,4}})?(?![^\W_])"
)
_HEADINGS = re.compile(r"(dice|die|rolls?|range|d|#|no|nr|number|n|%|score|total)\W*", re.I)


class Written(NamedTuple):
    """One range, with its zeros still as they were written."""

    low: int
    high: int
    zeros: int = 0  # How many digits its zero had, if it had one: 00 may mean 100.


def with_plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def is_dash(cell: str) -> bool:
    """Whether this stands where a range would, to say that the row is never rolled."""
    return bool(re.fullmatch(r"-{1,5}|n/a", with_plain_dashes(cell), re.I))


def parse(cell: str) -> list[list[Written]] | None:
    """A list of ranges for each die. There is more than one only in the likes of `2;1-3`."""
    text = with_plain_dashes(cell).lower().removeprefix("'").removeprefix("=")
    text = re.sub(r"(?<=\d)\.0+$", "", text.strip('"()[] ').rstrip(".):%").strip())
    if len(text) > 400 or DATE.fullmatch(text) or not _RANGE.fullmatch(text):
        return None
    return [[_one(found) for found in _parts(die)] for die in text.split(";")]


def _parts(text: str) -> list[str]:
    return re.split(rf"{_AND}(?=[-+<>≤≥0-9]|up to)", text.strip())


def _one(text: str) -> Written:
    zeros = max((len(n) for n in re.findall("[0-9]+", text) if not int(n)), default=0)
    if span := _SPAN.fullmatch(text):
        low, high = int(span[1]), int(span[2])
        return Written(low, -high if low >= 0 and span[2][0] == "-" else high, zeros)
    number = int(re.findall(_N, text)[0])
    if text.startswith(("<", "≤", "up")) or text.endswith(("-", "less", "lower", "below", "under")):
        return Written(-ENDLESS, number - bool(re.match("<[^=]", text)))
    if text.startswith((">", "≥")) or not text[-1].isdigit():
        return Written(number + bool(re.match(">[^=]", text)), ENDLESS)
    return Written(number, number, zeros)


def dice_in(text: str) -> str | None:
    found = DICE.search(text[:200])
    return re.sub(r"\s|(?<![0-9])1(?=d)", "", found[0].lower()).replace("f", "F") if found else None


def formula(text: str) -> str | None:
    """The dice of a text that is nothing else, as Foundry and Dice Roller write them."""
    if (roll := dice_in(text)) and not without_dice(text):
        return roll
    roll = re.sub(r"\s|(?<![0-9])1(?=d)", "", text[:200].lower())
    digits = re.sub(r"^(d\d)\+(.*\*.*)", r"\2+\1", re.sub("[()]", "", roll))
    if found := re.fullmatch(r"(?:(d\d)\*10|10\*(d\d))\+(d\d)", digits):
        return f"{found[1] or found[2]};{found[3]}"
    if roll == "1":
        return "d1"
    # A table's reach is found from the lowest and highest faces, so more must never mean less.
    return roll if dice.is_dice(roll) and not re.search("[-/].*d|!", roll) else None


def without_dice(title: str) -> str:
    """`Wandering monsters (d6)` is called Wandering monsters."""
    bare = re.sub(rf"(?i:roll |dice: ?)?{DICE.pattern}", "", title[:400], count=1)
    return re.sub(r"\(\s*\)|\[\s*\]", "", bare).strip(" :,-–—#*")


def heads_numbers(cell: str) -> bool:
    """Whether this is the heading of a column of ranges."""
    rest = without_dice(cell).strip("()")
    if dice_in(cell):
        return not rest or bool(re.fullmatch(rf"{_HEADINGS.pattern}|result|\+ ?\w+", rest, re.I))
    return cell == "#" or bool(_HEADINGS.fullmatch(cell))
