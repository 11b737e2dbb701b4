"""Reads the coins and valuables that a sentence names."""

import re
from collections.abc import Iterator
from functools import lru_cache

from keeper.engine.english import singular
from keeper.formats.modules.cues import DICE, cues, is_enclosed, is_just, listed, numbers, words_in
from keeper.formats.modules.model import Treasure, Valuable

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_IN_GOLD = {"pp": 5, "gp": 1, "ep": 0.5, "sp": 0.1, "cp": 0.01}
_SPELLED = rf"(?:{'|'.join(numbers())})(?: hundred| thousand)?"
_MONEY = re.compile(
    rf"(?<![\w,])(?P<amount>(?:{DICE})(?: ?[x×*] ?[0-9,]{{1,6}})?"
    r"|[0-9]{1,3}(?:,[0-9]{3}){1,2}"
    rf"|[0-9]{{1,7}}|{_SPELLED}(?= \w+ (?:pieces?|coins?)\b))"
    r" ?(?:(?P<coin>[pgesc])\.?p\b|(?P<metal>platinum|gold|electrum|silver|copper)"
    r"(?: (?:pieces?|coins?)\b|(?= ?(?:[.,;)]|$|and\b|in\b|each\b)))|(?P<any>coins)\b)",
    re.I,
)
_COIN = re.compile(r"[0-9,] ?[pgesc]\.?p|platinum|gold|electrum|silver|copper|coins")
"""Most sentences lack this, and it is quicker to look for."""
_WORTH = re.compile(
    r"[ ,(]*(?:(?:which |that )?(?:is |are )?(?:each |together )?"
    r"(?:worth|valued at|value:?|sold for"
    r"|(?:would |will )?(?:sells? for|brings?|fetch(?:es)?))"
    r"(?: about| up to| a total of| some)? "
    r"|\()$",
    re.I,
)
_KINDS = "|".join(listed("magic_kinds")).replace("*", "s?")
_MAGIC = re.compile(
    rf"\b(?P<of>(?:{_KINDS}) of (?:[\w'’-]+ ?){{1,3}})(?P<bonus>\+[1-5]\b)?"
    r"|(?P<plus>\+[1-5] (?:[a-z]+ ?){1,2}|\b(?:[a-z]+ ){1,3}(?<!\ba )(?<! and )\+[1-5]\b)"
    r"|(?P<spell>spell scroll \([^()]{1,40}\)|(?:healing|magic) potion|spellbook)",
    re.I,
)
_WIELDED = re.compile(r"(?:[A-Z][a-z]+ ){1,2}\+[1-5](?=[,;)]| and | or |$)")
_EXCEPT = re.compile(r"\b(?:except|but|other than|besides|beyond|apart from)\b")
_LIES = re.compile(r"\)? (?:(?:is|are) (?:in|on|under)|lies?|sits?) ")
_PLACE = re.compile(r" (?:in|under|among|on) (?:an?|the|his|her) ")
_EACH = re.compile(
    r"\beach (?:\w+ ){0,2}(?:has|have|carr)|\b(?:have|carry) [^.]{0,50}(?:each|apiece)", re.I
)
_RATE = re.compile(r" (?:(?:per|an?|each) (?:day|night|week|month|head|person)|reward|bounty|fee)")
_TIMES = re.compile(r"([0-9]{1,3}) ?[x×] $")


@lru_cache(maxsize=256)
def has_treasure(text: str) -> bool:
    """Tell whether a sentence has something to take, and not just a price or a promise."""
    found = cues(text)
    if "no_treasure" in found:
        _, *rest = _EXCEPT.split(text, maxsplit=1)
        return any(map(has_treasure, rest))
    is_stored = "precious" in found and (is_enclosed(text) or "tucked" in found)
    is_stored = is_stored or ("magical" in text and bool(re.search(r"\(\+[1-5]\)", text)))
    if "prices" in found and "worth" not in text and not any(_sums(text)):
        return False
    return any(_sums(text)) or "magic_items" in found or is_stored or bool(_magic(text))


def _sums(text: str) -> Iterator[re.Match[str]]:
    """Find the sums of money that are not a price, a wage or a reward."""
    is_price = False
    start = 0
    for found in _amounts(text):
        before = text[max(start, found.start() - 60) : found.start()].rpartition(";")[2]
        is_next = is_price and len(before) < 20 and "holding" not in cues(before)
        is_price = "prices" in cues(before) or is_next
        start = found.end()
        if (
            "worth" in before
            or _LIES.match(text, start)
            or not (is_price or _RATE.match(text, start))
        ):
            yield found


def names_money(text: str) -> bool:
    return bool(_amounts(text))


@lru_cache(maxsize=256)
def _amounts(text: str) -> tuple[re.Match[str], ...]:
    return tuple(_MONEY.finditer(text)) if _COIN.search(text.lower()) else ()


def treasure_in(text: str, holders: int = 1) -> Treasure:
    """Read a sentence. What `each` has is multiplied by the number of holders."""
    treasure = Treasure(text=text)
    is_each = _EACH.search(text)
    start = 0
    for found in _sums(text):
        before, after = text[start : found.start()][-120:], text[found.end() : found.end() + 40]
        coin = f"{found['coin']}p".lower() if found["coin"] else "gp"
        coin = _METALS.get((found["metal"] or "").lower(), coin)
        amount = _average(found["amount"])
        start = found.end()
        if re.search(r"total(?:ing| of)? $", before) and (treasure.items or treasure.coins):
            continue
        if item := _valuable(before, after, amount * _IN_GOLD[coin]):
            treasure.items.append(item)
        elif amount:
            total = int(amount * (holders if is_each else 1))
            treasure.coins[coin] = treasure.coins.get(coin, 0) + total
    valued = " ".join(item.name.lower() for item in treasure.items)
    treasure.items += [item for item in _magic(text) if item.name.lower() not in valued]
    taken = {word for item in treasure.items for word in words_in(item.name)}
    treasure.items += [item for item in _gear(text) if words_in(item.name)[-1] not in taken]
    return treasure


def wielded(stat_line: str) -> Treasure | None:
    """Read the magic arms in a stat line, as in `AC 19 (Plate Mail +1)`."""
    items = [item for found in _WIELDED.finditer(stat_line) for item in _magic(found[0])]
    return Treasure(text=", ".join(item.name for item in items), items=items) if items else None


def _gear(text: str) -> Iterator[Valuable]:
    """Find the useful things in a list, though they have no price."""
    for piece in re.split(r"[,;:.] | and ", text.rstrip("."))[:40]:
        if names_money(piece) or _magic(piece):
            continue
        words, count = _last_thing(_PLACE.split(piece)[0])
        noun = words_in(" ".join(words).partition(" of ")[0])[-1:]
        is_named = len(words) > 1 or re.search(r"\ban? ", piece)
        if (
            noun
            and is_named
            and len(words) <= 4
            and (is_just(noun[0], "gear") or is_just(noun[0], "arms"))
        ):
            yield _item(words, count, None)


def _average(amount: str) -> float:
    count, _, scale = amount.lower().partition(" ")
    if count in numbers():
        return numbers()[count] * {"hundred": 100, "thousand": 1000}.get(scale, 1)
    amount = amount.replace(",", "").replace(" ", "").lower()
    if dice := re.fullmatch(r"(\d*)d(\d+)([-+]\d+)?(?:[x×*](\d*))?", amount):
        rolled = int(dice[1] or 1) * (int(dice[2]) + 1) / 2 + int(dice[3] or 0)
        return max(1, rolled * int(dice[4] or 1))
    return int(amount)


def _valuable(before: str, after: str, gold: float) -> Valuable | None:
    """Read the thing that a sum is the value of. Otherwise the sum is coins."""
    value = round(gold)
    following = re.match(r" [a-z]+(?: [a-z]+)?", after)
    words = _trimmed(following[0].split()) if following else []
    if words and is_just(words[-1], "valuables") and not is_just(words[0], "joining"):
        times = before.removesuffix("x ").removesuffix("× ").split()[-1:]
        return _item(words, _count("".join(times)) or 1, value)
    if is_just(before, "valuables") and before.startswith(" "):
        return None  # That word went with the sum before it.
    worth = _WORTH.search(before)
    if not worth and not (before.endswith(", ") and before.strip(", ")):
        return None
    phrase = before[: worth.start()] if worth else before[:-2]
    words, count = _last_thing(phrase)
    if words[:1] in ([], ["being"]) and worth and "(" not in worth[0]:
        subject = re.split(r" (?:is|are|was|with) ", phrase)[0].replace(",", "")
        words, count = _last_thing(subject)
        return _item(words[-3:], count, value if "each" in before + after else value // count)
    if not words:
        return None
    is_stated = worth is not None and worth[0].strip(" ,") != "("
    is_each = after.startswith((" ea", ", each")) or "each" in before[-25:]
    if not is_stated and is_just(words[-1], "purses"):
        return None
    if not is_stated and re.match(r",? (?:and )?[0-9][0-9,d]* ?[pgesc]p\b", after):
        return None  # It begins a list of coins.
    if not worth and not is_each and not any(is_just(word, "valuables") for word in words):
        return None
    if count > 1 and not is_each and not _TIMES.search(phrase[: phrase.rfind(words[0])]):
        value = round(value / count)
    return _item(words, count, value)


def _last_thing(phrase: str) -> tuple[list[str], int]:
    """Find the last thing that some words name, and how many of it there are."""
    clause = re.split(r"[,;:.(]| and ", phrase.strip(" ,()"))[-1]
    words = [word for word in clause.split() if word != "x"]
    while any(is_just(word, "holding") for word in words):
        words = words[1:]
    for at in range(len(words) - 1, -1, -1):
        is_within = at and (words[at - 1] == "of" or "valuables" in cues(" ".join(words[:at])))
        if (_count(words[at]) or is_just(words[at], "pointing")) and not is_within:
            rest = words[at + 1 :]
            return _trimmed(rest[1:] if rest[:1] == ["of"] else rest), _count(words[at]) or 1
    while words and is_just(words[0], "joining"):
        words = words[1:]
    return _trimmed(words), 1


def _trimmed(words: list[str]) -> list[str]:
    for at, word in enumerate(words):
        if at and not {word, words[at - 1]} & {"of", "with"} and is_just(word, "joining"):
            return words[:at]
    return words[:7]


def _item(words: list[str], count: int, value: int | None) -> Valuable:
    head, joint, tail = " ".join(words).strip("\"“”' ").partition(" of ")
    name = (singular(head) if count > 1 and " with " not in head else head) + joint + tail
    return Valuable(name=name[:70].strip() or "valuables", count=count, value=value)


def _magic(text: str) -> list[Valuable]:
    items: list[Valuable] = []
    if "+" not in text and "magic_kinds" not in cues(text):
        return items
    for found in _MAGIC.finditer(text):
        words = (found["of"] or found[0]).split()
        if found["of"]:
            words = words if words[-1][0].isupper() else [*words[:2], *_trimmed(words[2:])]
            if not words[2][0].isupper() and not is_just(words[0], "always_magic"):
                continue
            while words[2][0].isupper() and not words[-1][0].isupper():
                words.pop()
            words += (found["bonus"] or "").split()
        elif found["plus"]:
            if not any(is_just(word, "arms") for word in words):
                continue
            while words[0][0] != "+" and (
                is_just(words[0], "joining") or is_just(words[0], "holding") or _count(words[0])
            ):
                words = words[1:]
            words = _trimmed(words)
        before = text[max(0, found.start() - 20) : found.start()].removesuffix("x ").split()
        count = _count(before[-1]) if before else 0
        items.append(_item(words, count or 1, None))
    return items


def _count(word: str) -> int:
    return numbers().get(word.lower()) or (int(word) if re.fullmatch("[0-9]{1,2}", word) else 0)
