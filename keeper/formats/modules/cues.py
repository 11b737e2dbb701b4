"""Looks for the words of `tables/modules/words/` in a text."""

import re
from functools import cache, lru_cache
from itertools import product

from keeper.engine import content
from keeper.engine.english import singular

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
DICE = r"(?:[1-9]\d?)?d[1-9]\d{0,2}(?: ?[-+] ?\d{1,2}(?![\dd]))?"
_SMALL = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Give the singular of a word in lower case."""
    if word.endswith(("'s", "’s")):
        return word
    return str(content.words("modules", "counts")["singulars"].get(word) or singular(word))


def listed(name: str) -> list[str]:
    """Give the phrases of one list."""
    text: str = content.words("modules", "cues")[name]
    return [phrase.strip() for phrase in text.split(",") if phrase.strip()]


@cache
def numbers() -> dict[str, int]:
    return dict(content.words("modules", "counts")["numbers"])


def _forms(word: str) -> list[str]:
    """Spell out a word that ends in a star, as `lurk*` stands for lurks, lurked and lurking."""
    if not word.endswith("*"):
        return [word]
    word = word[:-1]
    stems = (word.removesuffix("e"), word + word[-1])
    return [word, word + "s", word + "es", *(s + end for s in stems for end in ("ed", "ing"))]


@cache
def _index() -> dict[str, set[str]]:
    """Give the lists that have each phrase. The opening words of a phrase are in it too."""
    index: dict[str, set[str]] = {}
    for name in content.words("modules", "cues"):
        for phrase in listed(name):
            for words in product(*map(_forms, phrase.split())):
                for end in range(1, len(words) + 1):
                    names = index.setdefault(" ".join(words[:end]), set())
                names.add(name)
    return index


@lru_cache(maxsize=1024)
def cues(text: str) -> frozenset[str]:
    """Name the lists that have a phrase in the text. A `harmless` phrase hides its words."""
    index, words = _index(), [*words_in(text), "."]
    found: set[str] = set()
    passed = 0
    for at, phrase in enumerate(words):
        if phrase not in index or at < passed:
            continue
        here: set[str] = set()
        end = at + 1
        while (names := index.get(phrase)) is not None:
            here |= names
            if "harmless" in names:
                passed = end
            phrase, end = f"{phrase} {words[end]}", end + 1
        if passed <= at:
            found |= here
    return frozenset(found)


@cache
def _whole(name: str) -> frozenset[str]:
    return frozenset(form for phrase in listed(name) for form in _forms(phrase))


@lru_cache(maxsize=4096)
def is_just(text: str, name: str) -> bool:
    """Tell whether the whole text, less any numbers, is a phrase of the named list."""
    return " ".join(word for word in words_in(text) if not word.isdigit()) in _whole(name)


def is_enclosed(text: str) -> bool:
    """Tell whether the text speaks of what is inside a chest, a coffin or the like."""
    found = cues(text)
    if "containers" not in found:
        return False
    places = re.findall(r"\b[Ii]n (?:the|an?|each|one|its)((?: \w+){1,2})", text)
    return "within" in found or any("containers" in cues(place) for place in places)


def as_dice(amount: str) -> str:
    """Write a range as dice, so that `2-5` is d4+1 and `2-12` is 2d6. Leave anything else."""
    amount = amount.replace(" ", "")
    if not (span := re.fullmatch(r"(\d+)[-–](\d+)", amount)):
        return amount
    low, high = sorted(map(int, span.groups()))
    if low == high:
        return str(low)
    if low > 1 and high % low == 0 and high // low in (4, 6, 8, 10, 12):
        return f"{low}d{high // low}"
    return f"d{high - low + 1}{low - 1:+d}".removesuffix("+0")


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in _SMALL]
    return bool(words) and all(word[0].isupper() for word in words)
