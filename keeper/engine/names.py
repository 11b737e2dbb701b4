"""Forgiving names: no case, no accents, any unambiguous prefix."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, TypeVar

from keeper.engine.english import listed, quoted, singular
from keeper.engine.errors import KeeperError

T = TypeVar("T")

LONGEST_NAME = 80
_MOST_WORDS = 12

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
    | dict.fromkeys("’‘ʼ", "'")
)
_BREAKS = re.compile(r"[\s\-‐‑–—_,/.:;()<>\[\]!?*\"“”]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_PIECE = re.compile(r".{1,200}\S{0,200}", re.S)


def normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    """Normalize a piece at a time, since the time grows with the square of a run of accents."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PIECE.findall(text))


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _BEYOND_ASCII.sub(lambda found: _plain(found[0]), text).lower()


def _plain(text: str) -> str:
    apart = normalized("NFKD", text).casefold()
    return "".join(c for c in apart if not unicodedata.combining(c)).translate(_PLAIN)


@lru_cache(maxsize=8192)
def words_of(name: str) -> tuple[str, ...]:
    folded = fold(name)
    return tuple(word for word in _BREAKS.split(folded.replace("'", "")) if word) or (folded,)


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """Make a key that is the same for two spellings of one name."""
    return " ".join(words_of(name))


def tidy(name: str, what: str = "name") -> str:
    """Make a name fit to store: one line, single spaces, and short enough for a screen."""
    name = normalized("NFC", " ".join(name.split()))
    if not name:
        raise KeeperError(f"The {what} is empty.")
    if len(name) > LONGEST_NAME:
        raise KeeperError(f"The {what} {quoted(name)} is over {LONGEST_NAME} characters long.")
    return name


def _in_order(typed: Sequence[str], words: Sequence[str], whole: bool) -> bool:
    remaining = iter(words)
    return all(any(w == t if whole else w.startswith(t) for w in remaining) for t in typed)


def candidates(typed: str, names: Iterable[str]) -> list[str]:
    """Find the best matches: exact, else by whole words, else by prefixes."""
    wanted = words_of(typed)
    if not wanted[0].strip():
        return []
    near = [name for name in names if _in_order(wanted, words_of(name), whole=False)]
    return (
        [name for name in near if words_of(name) == wanted]
        or [name for name in near if _in_order(wanted, words_of(name), whole=True)]
        or near
    )


def similar(typed: str, names: Iterable[str]) -> list[str]:
    """Find names that `typed` may be a slip for."""
    from difflib import get_close_matches

    spellings: dict[str, str] = {}
    for name in names:
        spellings[key_of(name)] = name
        for word in words_of(name):
            spellings.setdefault(word, name)
    close = get_close_matches(key_of(typed[:LONGEST_NAME]), spellings, n=3, cutoff=0.7)
    return list(dict.fromkeys(spellings[spelling] for spelling in close))


def is_a_slip(typed: str, word: str) -> bool:
    """Tell whether one key, added, dropped, changed or swapped, would make it that word.

    A short word with another first letter is another word: `kick` is no slip for `pick`.
    """
    same = 0
    while typed[same:] and typed[same : same + 1] == word[same : same + 1]:
        same += 1
    if not same and len(typed) < 6 and typed[:2] != word[1::-1]:
        return False
    ours, theirs = typed[same:], word[same:]
    swapped = ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:]
    return swapped or ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]


@lru_cache(maxsize=8192)
def stems(name: str) -> tuple[str, ...]:
    return tuple(map(singular, words_of(name)))


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """Find the names with these words in them, whole if any are: goblin is not in Hobgoblins."""
    wanted = stems(typed)
    size, stemmed = len(wanted), ((name, stems(name)) for name in names)
    runs = [(name, of[at : at + size]) for name, of in stemmed for at in range(len(of) - size + 1)]
    return [name for name, run in runs if run == wanted] or [
        name for name, run in runs if all(map(str.startswith, run, wanted))
    ]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """Write a sentence to follow a refusal, with its leading space, or nothing."""
    names = list(names)
    if close := similar(typed, names):
        return f" Did you mean {listed(close, 'or')}?"
    return f" Choose from {listed(names, 'or')}." if 0 < len(names) <= 12 else ""


def match(typed: str, names: Iterable[str], what: str) -> str:
    names = list(names)
    found = candidates(typed, names)
    if len(found) > 1:
        raise KeeperError(f"{quoted(typed)} could be {listed(found, 'or')}. Type more of it.")
    if not found:
        raise KeeperError(f"There is no {what} {quoted(typed)}.{suggestion(typed, names)}")
    return found[0]


def take(words: Sequence[str], named: Mapping[str, T], what: str) -> tuple[T, list[str]]:
    """Read a name of one or more words from the front; return it and the words left."""
    if not words:
        choices = f": {listed(named, 'or')}" if named else ""
        raise KeeperError(f"Say which {what}{choices}.")
    size = 1
    # `attack wren b` is Wren and Bugbear B, so a name grows only while it still matches.
    while size < min(len(words), _MOST_WORDS) and candidates(" ".join(words[: size + 1]), named):
        size += 1
    return named[match(" ".join(words[:size]), named, what)], list(words[size:])


def take_all(words: Sequence[str], named: Mapping[str, T], what: str) -> list[T]:
    """Read a list of names, with or without commas or `and` between them."""
    found = []
    for part in [" ".join(words)] if any("," in name for name in named) else _parts(words):
        rest = part.split()
        while rest:
            item, rest = take(rest, named, what)
            found.append(item)
            if len(rest) > 1 and fold(rest[0]) == "and":
                rest = rest[1:]
    return found


def _parts(words: Sequence[str]) -> list[str]:
    return " ".join(words).split(",")
