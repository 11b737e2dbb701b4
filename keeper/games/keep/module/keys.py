"""Finds the area that a player means by `14`, `A 3`, `room 9`, `north` or `the tavern`."""

import re
from contextlib import suppress

from keeper.engine.content import words
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, key_of
from keeper.engine.words import quote
from keeper.games.keep.model.state import Spot
from keeper.games.keep.module import ways
from keeper.games.keep.module.progress import Progress

_RANGE = re.compile(r"([0-9]{1,4}) ([0-9]{1,4})")
_RUN_TOGETHER = re.compile(r"([a-z])([0-9]{1,4}[a-z]?)")


def as_known(progress: Progress, spot: Spot) -> str:
    """Give an area's key. One that is keyed by its name is `place 6` until it has been seen."""
    key = progress.area(spot).key
    is_a_name = len(key) > 2 and not any(char.isdigit() for char in key)
    return f"place {spot[1] + 1}" if is_a_name and spot not in progress.seen else key


def as_typed(progress: Progress, spot: Spot) -> str:
    """Write what finds this area, from anywhere in the module."""
    site, key = progress.book.sites[spot[0]], as_known(progress, spot)
    same = [each for each in progress.spots(spot[0]) if progress.area(each).key == key]
    if spot in same[1:]:
        key += f" ({same.index(spot) + 1})"
    key = quote(key) if set(key) & set('="“”') else key
    return f"{site.label} {key}" if progress.book.sites[1:] else key


def find(progress: Progress, typed: str) -> Spot:
    """Find an area, or refuse without naming any that the party has not seen."""
    said = key_of(typed.replace("#", " ")).split()
    fillers = words("keep", "module")["keys"]["fillers"]
    for wanted in said, [word for word in said if word not in fillers]:
        if wanted and (spot := _meant(progress, wanted)):
            return spot
    example = as_typed(progress, progress.bookmark.at or (0, 0))
    raise KeeperError(
        f"The module has no area {quoted(typed)}. Give a key, as in: go {example}, or type moves."
    )


def place_called(progress: Progress, typed: str) -> str:
    """Give the logbook's name for a visited area, or else the words as they were typed."""
    with suppress(KeeperError):
        if (spot := find(progress, typed)) in progress.seen:
            return progress.place(spot)
    return typed


def _meant(progress: Progress, said: list[str]) -> Spot | None:
    at, sites = progress.bookmark.at, range(len(progress.book.sites))
    text = " ".join(said)
    if not said[1:] and (split := _RUN_TOGETHER.fullmatch(text)) and not _keyed(progress, text):
        said = [split[1], split[2]]
    for size in range(1, min(len(said), 12)):
        for site in sites_named(progress, " ".join(said[:size])):
            if found := _keyed(progress, " ".join(said[size:]), site):
                return found[0]
    if at and (found := _keyed(progress, text, at[0]) or _by_exit(progress, at, text)):
        return found[0]
    found = _keyed(progress, text)
    if len({spot[0] for spot in found}) == 1:
        return found[0]
    labeled = [site for site in sites if key_of(progress.book.sites[site].label) == text]
    if found and not (labeled and not at):
        example = as_typed(progress, found[0])
        raise KeeperError(f"More than one site has an area {text}. Say which, as in: go {example}")
    named = labeled or ([] if (titled := _titled(progress, text)) else sites_named(progress, text))
    if len(named) == 1:
        return ways.entrance_of(progress, named[0])
    return None if named else titled


def sites_named(progress: Progress, text: str) -> list[int]:
    """Find sites by label, by number or by name. Part of a name finds only a known one."""
    sites = list(enumerate(progress.book.sites))
    if found := [number for number, site in sites if key_of(site.label) == text]:
        return found
    if text.isascii() and text.isdigit():
        is_lettered = not any(site.label.isdigit() for _, site in sites)
        return [int(text) - 1] if is_lettered and 1 <= int(text[:9]) <= len(sites) > 1 else []
    bare = f" {text.removeprefix('the ')}"
    whole = [
        number
        for number, site in sites
        if bare
        in (
            f" {key_of(site.name).removeprefix('the ')}",
            f" {key_of(site.label + ' ' + site.name)}",
        )
        or key_of(progress.site_place(number)) == text
    ]
    known = {progress.site_title(number): number for number, _ in sites}
    return whole or [known[name] for name in candidates(text, filter(None, known))]


def _keyed(progress: Progress, text: str, site: int | None = None) -> list[Spot]:
    """Find the areas with a key, or with a range of keys that has it. `3 2` is the second 3."""
    keyed = [(spot, key_of(progress.area(spot).key)) for spot in progress.spots(site)]
    label = "" if site is None else key_of(progress.book.sites[site].label)
    if found := [spot for spot, key in keyed if key in (text, label + text)]:
        return found
    if found := [spot for spot, _ in keyed if text == f"place {spot[1] + 1}"]:
        return found
    head, _, last = text.rpartition(" ")
    if head and site is not None and last in map(str, range(2, 100)):
        return [spot for spot, key in keyed if key == head][int(last) - 1 :][:1]
    if not re.fullmatch("[0-9]{1,4}", text):
        return []
    ranges = ((spot, _RANGE.fullmatch(key)) for spot, key in keyed)
    within = [spot for spot, span in ranges if span and int(span[1]) <= int(text) <= int(span[2])]
    return within or [spot for spot, key in keyed if key == f"{text}a"]


def _by_exit(progress: Progress, at: Spot, text: str) -> list[Spot]:
    text = words("keep", "module")["compass"].get(text, text)
    exits = ways.known_exits(progress, at)
    named = candidates(text, (each.way for _, each in exits if each.way))
    found = list(dict.fromkeys(end for end, each in exits if each.way in named))
    if found[1:]:
        choices = listed((f"go {as_typed(progress, end)}" for end in found), "or")
        raise KeeperError(f"More than one way goes {text}. Type {choices}.")
    if not found and text in words("keep", "module")["compass"].values():
        raise KeeperError(f"Keeper knows of no way {text} from here. Give a key, or type moves.")
    return found


def _titled(progress: Progress, text: str) -> Spot | None:
    """Find an area by a title that the party knows, or by a harmless one in the present site."""
    titles = {progress.title(spot): spot for spot in progress.seen}
    if at := progress.bookmark.at:
        here = ((progress.area(spot), spot) for spot in progress.spots(at[0]))
        titles |= {area.title: spot for area, spot in here if area.title_is_safe}
    found = candidates(text, filter(None, titles)) if len(text) > 2 else []
    return titles[found[0]] if len(found) == 1 else None
