"""The many ways to write where something is: `Cave D, area 17`, `D17`, `room 17: guard post`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from keeper.engine.content import words
from keeper.engine.names import fold

_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_KEY = r"[0-9]{1,4}[a-z]?"
_TITLE = re.compile(r":\s+|\s+[-–—]\s+")
_SHORT = re.compile(rf"(?P<site>[a-z](?=-?[0-9]))?-?(?P<key>{_KEY})(?P<rest>[.,]? \D.*|\.)?", re.I)
_LAST = re.compile(rf"(?P<site>.*?(?:\b[a-z]|\S(?=,? )))(?P<gap>,? |-|)(?P<key>{_KEY})", re.I)
_LETTERED = re.compile(r"(?:.* )?([a-z])", re.I)
_OF_A_SITE = re.compile(r"(?:of|in|at) (.+)", re.I)


class Spot(NamedTuple):
    text: str  # As it was typed, without its title.
    site: str = ""
    key: str = ""  # The room's number, in lower case, such as `17` or `14a`.
    title: str = ""
    is_sure: bool = True  # Not for `Level 2`, which may be the whole of a name.


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """Make a key that is the same for `Cave A, room 4` and `the cave a (room #4)`."""
    parts = _PART.findall(fold(name).replace("'", ""))
    return " ".join(parts[1:] if parts[1:] and parts[0] == "the" else parts) or name


@cache
def _marked() -> re.Pattern[str]:
    rooms = "|".join(words("journal", "places")["rooms"])
    mark = rf"(?:\b(?:the )?(?:{rooms})\.? ?#?|#) ?"
    key = rf"(?P<letter>[a-z](?=[0-9]))?(?P<key>{_KEY})\b\)?"
    return re.compile(rf"(?P<site>.*?)[, (]*{mark}{key}(?P<rest>.*)", re.I)


@lru_cache(maxsize=8192)
def read(typed: str) -> Spot:
    """Take a place apart. One with no room's number is all site."""
    text, *titles = _TITLE.split(" ".join(typed.split()), maxsplit=1)
    if titles and not _keyed(text).key and _keyed(titles[0].partition(":")[0]).is_sure:
        whole = read(f"{text}, {titles[0]}")  # `Cave D: room 17`
        if whole.key:
            return whole
    spot = _keyed(text)
    return spot._replace(title=": ".join(filter(None, (spot.title, *titles))))


def _keyed(text: str) -> Spot:
    if found := _marked().fullmatch(text):
        site, letter = found["site"], found["letter"] or ""
        key = found["key"] if letter_of(site or letter) == letter.lower() else letter + found["key"]
        return _with_rest(text, site or letter, key, found["rest"])
    found = _SHORT.fullmatch(text)
    if found and (found["site"] or (found["rest"] or ".")[0] != " "):  # not `10 foot pit`
        return _with_rest(text, found["site"] or "", found["key"], found["rest"] or "")
    if found := _LAST.fullmatch(text):
        is_sure = "," in found["gap"] or bool(letter_of(found["site"]))
        return Spot(text, found["site"].rstrip(","), found["key"].lower(), is_sure=is_sure)
    return Spot(text, text)


def _with_rest(text: str, site: str, key: str, rest: str) -> Spot:
    """Read what follows a key, which is the room's title unless it is the site."""
    title = rest.strip(" ,.()")
    if not site and (within := _OF_A_SITE.fullmatch(title)):
        return Spot(f"{within[1]}, room {key}", within[1], key.lower())
    if not site and letter_of(title):
        return Spot(f"{title}, room {key}", title, key.lower())
    return Spot(text.removesuffix(rest), site, key.lower(), title)


def letter_of(site: str) -> str:
    """Give the `d` of `Cave D`, or nothing."""
    found = _LETTERED.fullmatch(site)
    return found[1].lower() if found else ""


def is_same_site(one: str, other: str) -> bool:
    """Tell whether two sites are one, as `Cave D` and a bare `D` are."""
    if len(one) == 1 or len(other) == 1:
        return letter_of(one) == letter_of(other) != ""
    return plain(one) == plain(other)


def is_same_room(one: Spot, other: Spot) -> bool:
    return bool(one.key) and one.key == other.key and is_same_site(one.site, other.site)


def site_of(name: str) -> str:
    """Give the `Cave D` of `Cave D, room 17` or of `Cave D, entrance`."""
    spot = read(name)
    return spot.site if spot.key and spot.is_sure else name.partition(", ")[0]


def room_name(site: str, key: str) -> str:
    return f"{site}, room {key}" if site else f"room {key}"


def number_of(name: str) -> tuple[int, str]:
    """Give a room's number and its whole key, to sort by. Any other place comes before them."""
    spot = read(name)
    digits = re.search("[0-9]+", spot.key)
    return (int(digits[0]), spot.key) if digits else (-1, "")
