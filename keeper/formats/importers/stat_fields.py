"""The labeled fields of a stat block, such as `HD 2+1`, and what their values mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.formats.importers.ranges import with_plain_dashes

MOST_HIT_DICE = 999
_POINTS_A_DIE = 4.5

_NUMBER = r"[-+(\[]?[0-9½¼⅓]"
_LABELS = {
    # Each key has its spellings, and what must follow one that has no colon.
    "name": (r"(?<![a-z] )(?:name|monster|creature)", r"(?!)"),
    "hd": (r"h\.?d\.?|hit ?di(?:ce|e)", _NUMBER),
    "ac": (r"a?a\.?c\.?|armou?r class", _NUMBER),
    "armor": (r"(?<![a-z] )armou?r", r"as |[0-9]"),
    "hp": (r"hp|hit points", _NUMBER),
    "protection": (r"hit protection", _NUMBER),
    "str": (r"str", r"[0-9]"),
    "wil": (r"wil", r"[0-9]"),
    "dr": (r"dr|damage (?:reduction|resistance(?=:? [0-9]))", r"[-+]?[0-9]"),
    "ml": (r"ml|monster level", _NUMBER),
    "lv": (r"lv", _NUMBER),
    "level": (r"lvl|level", r"m[-0-9]|[0-9]+(?: ?[,;:|)\]\n]|$| (?:ac|dr|hp|dmg|damage)\b)"),
    "cr": (r"cr|challenge(?: rating)?", _NUMBER),
    "attacks": (
        r"(?:# ?|no\.? (?:of )?|number of )(?:att?|atk|attacks?)|atts?|atks?|attacks?|(?-i:AT)",
        r"\[?[0-9+]|[a-z]+ ?(?:/|\([0-9+d])|(?<=atk )[a-z]|(?<=att )[a-z]",
    ),
    "damage": (
        r"damage(?:/attack| bonus)?|dam|dmg|dg|(?-i:D)(?![0-9])",
        r"[0-9]+[-d][0-9]|d[0-9]|by |(?<!\bd )(?<!\bd)[-+]?[0-9]",
    ),
    "special": (
        r"special(?: attacks?| abilities| qualities| defen[cs]es?)?|(?-i:S[ADPQ])",
        r"(?:(?<=\bS[ADPQ] )|(?<=[,;] special ))\w",
    ),
    "saves": (r"saving throws?|saves?(?: as)?|sv", r"[0-9]|[a-z]{1,10} ?[0-9]|nm\b|normal"),
    "immune": (r"(?:damage |condition )?(?:immunities|resistances|vulnerabilities)", r"\w"),
    "alignment": (r"alignment|(?-i:AL|Al)", r"[lnc][gne]?\b|law|neu|cha|any"),
    "other": (
        r"morale|to ?hit(?=:)|lang(?=:)"
        r"|mv|move(?:ment)?|speed|thac[0o]|(?:cl/|level/)?xp|na|tt|treasure(?: type)?"
        r"|no\.? (?:appearing|enc\.?)|number appearing|frequency|size"
        r"|intelligence|magic resistance",
        _NUMBER + r"|(?<=mv )(?:near|close|far|double|none)",
    ),
    "scores": (r"(?<![a-z] )stats(?=: ?\[)", r"(?!)"),
    "type": (r"(?<![a-z] )type", r"(?!)"),
}
_LABEL = re.compile(
    r"(?<![\w#])(?=[#a-z])(?:"
    + "|".join(
        rf"(?P<{key}>{spellings})(?:(?![a-z])|(?=d[0-9]))"
        rf"(?: ?[:=] ?+(?!(?:ac|hd) ?[0-9])|\s?(?={value}))"
        for key, (spellings, value) in _LABELS.items()
    )
    + ")",
    re.I,
)
_HIT_DICE = re.compile(
    r"[(\[]?(?:(?P<points>[0-9]{1,9})(?:[-d][0-9]+)? ?(?:hp|hit points?)\b"
    r"|(?:(?P<mixed>[0-9]{1,9}) )?(?P<over>1) ?/ ?(?P<under>[1-9][0-9]?)(?![0-9])"
    r"|(?P<whole>[0-9]{1,9}(?:\.[0-9]{1,9}|,5(?![0-9]))?)(?![0-9])(?:d[0-9]{1,3})?)"
    r"(?P<stars>(?: ?\*)*+)(?: ?(?P<sign>[-+]| to ) ?[0-9]{1,4}(?:[-d][0-9]{1,3})?)?"
    r"(?P<more>(?: ?\*)*+)(?P<late>(?: ?\([^()]{0,40}\) ?\*++)?)",
    re.I,
)
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "⅓": " 1/3", "⁄": "/"})
_BRACKETS = re.compile(r"\([^()]*\)")
_WORDED = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}


class Field(NamedTuple):
    key: str
    start: int  # Where its label begins.
    end: int  # Where its value begins.


class HitDice(NamedTuple):
    printed: str
    dice: float
    has_plus: bool
    stars: int


def fields_in(text: str) -> Iterator[Field]:
    """Find the labels in a text that `stat_text` has made plain."""
    for found in _LABEL.finditer(text):
        assert found.lastgroup
        yield Field(found.lastgroup, found.start(), found.end())


def starts_with_field(line: str) -> bool:
    return bool(_LABEL.match(line.lstrip("-*•▶|>#([ ")) or _LABEL.match(line))


def hit_dice(value: str) -> HitDice:
    """Of a range such as `3-7` or `6 to 8`, the lowest. Hit points alone are counted in d8s."""
    text = " ".join(with_plain_dashes(value[:200]).translate(_FRACTIONS).split()).lstrip("'=<")
    if not (found := _HIT_DICE.match(text)):
        raise KeeperError(f"the Hit Dice, {quoted(value)}, are not a number such as 2, 3+1 or 1/2.")
    if found["points"]:
        dice = int(found["points"]) / _POINTS_A_DIE
    elif found["over"]:
        dice = int(found["mixed"] or 0) + 1 / int(found["under"])
    else:
        dice = float(found["whole"].replace(",", "."))
    if dice > MOST_HIT_DICE:
        raise KeeperError(f"{quoted(value)} is more than {MOST_HIT_DICE} Hit Dice.")
    stars = (found["stars"] + found["more"] + found["late"].rpartition(")")[2]).count("*")
    return HitDice(found[0].lstrip("(["), dice, found["sign"] == "+", stars)


def dice_in(hit_points: str) -> str:
    """Find the dice in hit points such as `39 (6d8 + 12)`, or give nothing."""
    found = re.match(r"[^,;\n]{0,40}?\b([0-9]{1,3}d[0-9]{1,2}(?: ?[-+] ?[0-9]+)?)", hit_points)
    return found[1] if found else ""


def multiattack(text: str) -> int:
    """Count the attacks of `Multiattack. It makes two attacks`, `Claw x2.` or `(d6+d6)`."""
    if found := re.search(r"(?m)^[A-Z][\w ]{1,30} x([2-9])\.$", text):
        return int(found[1])
    if re.search(r"\(d[0-9]+ ?\+ ?d[0-9]+", text):
        return 2
    if not (found := re.search(r"(?is)\bmultiattack\b(.{0,200})", text)):
        return 1
    number = re.search(rf"\b({'|'.join(_WORDED)})\b", found[1])
    return max(2, int(_WORDED[number[1]])) if number else 2


def attacks(value: str, damage: str = "") -> int:
    """The most that it makes in a round. With none stated, `1-4/1-4/1-8` for damage shows three."""
    if not value.strip():
        rolls = re.match(r"(?:[0-9d][-+0-9d]* ?/ ?)*", with_plain_dashes(damage[:200]))
        return rolls[0].count("/") + 1 if rolls else 1
    text = re.sub(r"[a-z]+", lambda word: _WORDED.get(word[0], word[0]), value[:500].lower())
    text = _BRACKETS.sub(lambda part: "@" if re.search("[0-9]", part[0]) else "", text)
    text = re.split(r"[;\n]|\. ", with_plain_dashes(text).replace("[", "").strip())[0]
    return max(_routine(routine) for routine in re.split(r"\bor\b", text))


def _routine(text: str) -> int:
    """`2 claws, 1 bite` and `claw/claw/bite` are three. `@` stands where a damage roll was."""
    if found := re.fullmatch(r" ?([0-9]) ?/ ?([12])\W*", text):
        return max(1, int(found[1]) // int(found[2]))  # so many in two rounds
    total = 0
    for part in re.split(r",|&|\band\b| \+ ", text):
        blows = part.split("/")
        for blow in blows:
            number = re.match(r" ?(?:[0-9]+-)?([0-9]{1,2})(?![0-9]|d[0-9]|')", blow)
            if number := number or re.search(r"[a-z] ?(?:×| x) ?([0-9])(?![0-9])", blow):
                total += int(number[1])
            elif "@" in blow or (blows[1:] and re.search("[a-z]", blow)):
                total += 1
    return max(total, 1)
