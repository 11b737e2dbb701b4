"""Tells a creature's figures from prose, in any of the common games' styles."""

import re
from functools import lru_cache

_VALUE = r"[:.=]? ?[-+(\[]?[\d½¼⅓]"
_VITAL = re.compile(
    rf"(?=[AHILMah\d])(?<![\w#])(?:(?P<ac>A?AC|(?i:armou?r class)){_VALUE}"
    rf"|(?P<hd>HD|LVL?|ML(?= \d+, AC)|(?i:hit di[c]?e)){_VALUE}"
    rf"|(?P<hp>(?i:hp|hit points)){_VALUE}"
    r"|\d{1,3} ?(?P<points>(?i:hp))\b|\d{1,2}(?:[-+]\d)? ?(?P<dice>HD)\b"
    rf"|(?P<init>Init){_VALUE})"
)
_LABELS = (
    r"A?AC|HD|HP|hp|# ?A[Tt]+|A[Tt][TtKk]?|Attacks?|Dam(?:age)?|D[Mm][Gg]|M[Vv]|Move(?:ment)?|Speed"
    r"|S[Vv]|Saves?|Saving Throws?|ML|Morale|XP|THAC[0O]|AL|Alignment|STR|DEX|CON|INT|WIS|CHA|WIL"
    r"|Armou?r(?: Class)?|Hit (?:Dice|Points)|No\. (?:of )?\w+|Treasure Type|Challenge|LV|AB"
)
_FIELD = re.compile(
    rf"(?<![\w#])(?:(?:{_LABELS})(?:{_VALUE}|:| [A-Z]{{1,3}}\d*\b)"
    r"|\d+ ?(?:STR|DEX|WIL|Armou?r|HP|hp)\b)|\(d\d+\)"
)
_OPEN = re.compile(rf"(?:[,;+/(]|\b(?:{_LABELS}|At \d|or|and|Fly|Swim))$")
_TALLY = re.compile(r"(?:HP:? )?(?:\d{1,3}|[ ,☐□❑❏❒◻○◯\ue000-\uf8ff])++")
_NAME = re.compile(r"[^.;:]{2,70}[:.–—-] ?|(?:[A-Z][a-z]+ ){1,4}(?:\(\d+\) )?")
_CHALLENGE = re.compile(r"\((?:cr|CR) \d")


def has_field(text: str) -> bool:
    return bool(_FIELD.search(text))


def starts_with_field(text: str) -> bool:
    return bool(_FIELD.match(text))


def ends_open(text: str) -> bool:
    """Tell whether a line of figures must go on."""
    return bool(_OPEN.search(text[-20:]))


def is_tally(text: str) -> bool:
    """Tell whether it is only hit points, with boxes to tick."""
    return bool(_TALLY.fullmatch(text)) and bool(text.strip("0123456789 ,"))


@lru_cache(maxsize=256)
def start_of_figures(text: str) -> int | None:
    """Find where a creature's figures begin. One figure alone is only prose."""
    if challenge := _CHALLENGE.search(text):
        return challenge.start() + 1
    for vital in _VITAL.finditer(text):
        nearby = re.sub(r"\([a-z½][^()]*\)", "", text[vital.end() : vital.end() + 200])[:70]
        if _FIELD.search(nearby) or _VITAL.search(nearby):
            return vital.start()
    return None


def is_figures(text: str) -> bool:
    return is_tally(text) or has_field(text)


def is_named(text: str) -> bool:
    """Tell whether a line begins with a name and then figures, as in `2 Wolves: AC 13`."""
    vital = _VITAL.search(text)
    return bool(vital and _NAME.fullmatch(text[: vital.start()]))
