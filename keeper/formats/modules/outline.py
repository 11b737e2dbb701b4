"""Divides a module's paragraphs into its opening pages, sites, areas and appendix."""

import re
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from keeper.engine.errors import KeeperError
from keeper.formats.modules import keys, runs, stats, tables
from keeper.formats.modules.cues import cues, is_just
from keeper.formats.modules.keys import Key
from keeper.formats.modules.lines import GUESSED, Line
from keeper.formats.modules.runs import Run

MOST_AREAS = 5000

_PART = re.compile(
    r"(?i:(?:dungeon )?(?:level|floor|site|part|chapter|lair|cave|zone)) ([0-9]{1,2}|[A-Z])\b"
    r"|([A-Z]|[0-9]{1,2})(?:[.:)]| [-–—]) "
)
_NO_PART_OF_A_NAME = re.compile(
    r"^key to (?:the )?|\W*\b(?:(?:areas|rooms) \w+ ?(?:to|-|–) ?\w+|cont\w*d|key)\W*$", re.I
)


@dataclass
class AreaText:
    keys: list[str]
    title: str
    heading: str
    page: int | None
    lines: list[Line]


@dataclass
class SiteText:
    label: str
    name: str
    intro: list[Line] = field(default_factory=list)
    areas: list[AreaText] = field(default_factory=list)
    is_lettered: bool = False
    parent: AreaText | None = None  # The area of another site that it is the inside of.


@dataclass
class Outline:
    intro: list[Line]
    sites: list[SiteText]
    appendix: list[Line]


def outline(lines: list[Line]) -> Outline:
    in_tables = tables.rows_in(lines)
    found = runs.runs_of_areas(lines, in_tables)
    letters = _letters(lines, found, in_tables)
    if not found and letters:
        found, letters = [letters], []
    found = found or runs.runs_of_names(lines, in_tables)
    if not found:
        raise KeeperError(
            'it has no keyed areas. Keeper looks for rising numbers, such as "1. Guard room".'
        )
    if sum(map(len, found)) > MOST_AREAS:
        raise KeeperError(f"it is over the limit of {MOST_AREAS:,} areas.")
    return _Divider(lines, found, letters).divided()


def _letters(lines: list[Line], found: list[Run], in_tables: Collection[int]) -> Run:
    """Find the lettered sites or, in a module with no numbers, the lettered areas."""
    lettered = [key for key in keys.lettered(lines) if key.at not in in_tables]
    candidates = runs.rising(lettered, lines)
    if not found:
        return max((run for run in candidates if len(run) > 2), key=len, default=[])
    places = sorted(key.at for run in found for key in run)
    sites = []
    for run in candidates:
        ends = [*(key.at for key in run[1:]), len(lines)]
        holding = sum(
            bisect_left(places, end) > bisect_left(places, key.at)
            for key, end in zip(run, ends, strict=True)
        )
        if run[0].is_strong and len(run) > 1 and holding * 2 > len(run):
            sites += run
    return sorted(sites, key=lambda key: key.at)


class _Divider:
    def __init__(self, lines: list[Line], found: list[Run], letters: Run) -> None:
        self.lines = lines
        self.letters = {key.at: key for key in letters}
        self.keys = sorted(
            ((key, number) for number, run in enumerate(found) for key in run),
            key=lambda pair: pair[0].at,
        )
        self.places = [key.at for key, _ in self.keys]
        self.runs = found
        self.result = Outline([], [], [])

    def divided(self) -> Outline:
        sites: dict[int, SiteText] = {}  # The present site of each run.
        last: tuple[Key, int] | None = None
        site = SiteText("", "")
        for key, run in self.keys:
            if last and self._is_stray(key, run, last[0]):
                sites[run] = site
            is_new = run not in sites
            start = 0
            if last:
                is_last = last[0] is self.runs[last[1]][-1] and sites.get(run) is not site
                start = self._end_of_area(last[0], key.at, is_last, site)
                self._add_areas(site, last[0], start)
            naming = self._naming(start, key)
            if is_new or (naming is not None and self._divides(naming, site)):
                parent = site.areas[-1] if last and is_new and start == key.at else None
                is_inside = bool(last and self.runs[last[1]][-1].at > key.at)
                sites[run] = self._new_site(start, naming, key, parent, is_inside)
            else:
                sites[run].intro += self.lines[start : key.at]
            site, last = sites[run], (key, run)
        assert last
        end = self._end_of_area(last[0], len(self.lines), True, site)
        self._add_areas(site, last[0], end)
        self.result.appendix = self.lines[self._add_lone_letters(end, len(self.lines)) :]
        _settle_labels(self.result.sites)
        return self.result

    def _is_stray(self, key: Key, run: int, last: Key) -> bool:
        """Tell whether a run is only a key out of order, and no fresh start."""
        if key is not self.runs[run][0] or key.series != last.series:
            return False
        return key.low > 1 or key.low == last.low

    def _end_of_area(self, key: Key, limit: int, is_last: bool, site: SiteText) -> int:
        """Find the first paragraph after a key that is no part of its area."""
        own = self.lines[key.at].level
        for at in range(key.at + 1, limit):
            line = self.lines[at]
            if at in self.letters:
                return at
            may_end = is_last and not 0 < own < line.level < GUESSED
            if may_end and (tables.is_caption(line) or self._is_roster(at, key)):
                return at
            is_label = is_just(line.text, "labels") and not (
                is_last and is_just(line.text, "matter")
            )
            if not line.level or is_label or self._names_a_creature(at):
                continue
            if line.level < own < GUESSED:
                return at
            # Among keys that are no headings, a heading may be only that of a sidebar.
            if line.level < GUESSED and own in (0, GUESSED):
                is_placed = bool(cues(line.text) & {"sites", "places"} or _PART.match(line.text))
                if is_last or at == limit - 1 or (is_placed and "maps" not in cues(line.text)):
                    return at
                continue
            is_peer = line.level == own or GUESSED in (own, line.level) or not own
            if is_peer and own % GUESSED and line.level == GUESSED:
                continue
            if is_peer and (is_last or self._is_site_heading(line)):
                return at
        return limit

    def _names_a_creature(self, at: int) -> bool:
        following = self.lines[at + 1].text if at + 1 < len(self.lines) else ""
        return stats.starts_with_field(following)

    def _is_roster(self, at: int, key: Key) -> bool:
        """Tell whether a paragraph has the figures of several creatures that the area lacks."""
        names = re.findall(r"(\w+): ?(?:HD|AC)", self.lines[at].text)
        if len(names) < 3:
            return False
        own = " ".join(line.text for line in self.lines[key.at : at]).lower()
        return sum(name.lower()[:4] in own for name in names) * 2 < len(names)

    def _is_site_heading(self, line: Line) -> bool:
        if _PART.match(line.text) and not line.text[0].isdigit():
            return True
        return line.level == GUESSED and "sites" in cues(line.text)

    def _naming(self, start: int, key: Key) -> int | None:
        """Find the heading before a key that best names its site."""
        own = self.lines[key.at].level
        best: tuple[tuple[bool, ...], int] | None = None
        for at in range(start, key.at):
            line = self.lines[at]
            if at in self.letters:
                best = ((True, True, True, True), at)
            elif line.level and not (own < line.level < GUESSED and own):
                is_matter = is_just(line.text, "matter") or is_just(line.text, "labels")
                if is_matter or tables.is_caption(line) or self._names_a_creature(at):
                    continue
                if cues(line.text) & {"tables", "maps"}:
                    continue
                is_above = line.level < (own or GUESSED)
                is_part = bool(_PART.match(line.text)) and not line.text[0].isdigit()
                is_site = is_above or bool(
                    _PART.match(line.text) or cues(line.text) & {"sites", "places"}
                )
                is_whole = is_site and not is_just(line.text, "storeys")
                rank = (False, is_whole and (is_above or is_part), is_whole, is_site)
                if best is None or rank >= best[0]:
                    best = (rank, at)
        return best[1] if best else None

    def _divides(self, naming: int, site: SiteText) -> bool:
        """Tell whether a heading begins another site, though the numbers go on rising."""
        name = _name(self.lines[naming].text)[1]
        return naming in self.letters or (name != site.name and not is_just(name, "storeys"))

    def _new_site(
        self, start: int, naming: int | None, key: Key, parent: AreaText | None, is_inside: bool
    ) -> SiteText:
        if not self.result.sites:
            start = min([at for at in self.letters if at < key.at] + [naming or key.at])
            if naming == 0:
                start = key.at
            start = min(start, self._entrance(start, key))
            self.result.intro = self.lines[:start]
        if naming in self.letters and naming is not None:
            start = self._add_lone_letters(start, naming)
        site = SiteText(key.series.strip("-") if key.series != "letter" else "", "")
        if naming in self.letters and naming is not None:
            site.label, site.name = self.letters[naming].names[0], self.letters[naming].title
            site.is_lettered = True
        elif naming is not None:
            label, site.name = _name(self.lines[naming].text)
            site.label = site.label or label
        elif parent and (is_inside or key.series):
            site.name, site.parent = re.sub(r" ?\(.*", "", parent.title), parent
        first = self._entrance(max(start, (naming or 0) + 1), key)
        site.intro = self.lines[start:first]
        self.result.sites.append(site)
        if first < key.at and (entrance := keys.named(first, self.lines[first])):
            self._add_areas(site, entrance, key.at)
        return site

    def _entrance(self, start: int, key: Key) -> int:
        """Find an unnumbered area, set like the others, that comes before a site's first key."""
        for at in range(max(start, key.at - 12), key.at):
            other = self._unnumbered(at, key)
            if other and (other.mark != "heading" or "entrances" in cues(other.title)):
                return at
        return key.at

    def _unnumbered(self, at: int, like: Key) -> Key | None:
        line = self.lines[at]
        is_alike = like.mark in ("capitals", "heading") and line.level == self.lines[like.at].level
        if not is_alike and not (like.title.isupper() and line.bold.isupper()):
            return None
        if line.depth or line.is_row or at in self.letters or line.level == GUESSED:
            return None
        other = keys.named(at, line)
        if not other or other.mark != like.mark or not other.title[0].isalpha():
            return None
        is_place = "places" in cues(other.title) and not self._names_a_creature(at)
        return other if is_place else None

    def _add_lone_letters(self, start: int, end: int) -> int:
        """Make a site of one area from each lettered place that has no numbered ones."""
        for at in range(start, end):
            if at in self.letters and at >= start:
                key = self.letters[at]
                site = SiteText(key.names[0], key.title, self.lines[start:at])
                start = self._end_of_area(key, end, True, site)
                self.result.sites.append(site)
                self._add_areas(site, key, start)
        return start

    def _add_areas(self, site: SiteText, key: Key, end: int) -> None:
        """Add a key's area, and any that follow it with a name and no number."""
        found = [key]
        for at in range(key.at + 1, end):
            if other := self._unnumbered(at, key):
                found.append(other)
        for each, stop in zip(found, [*(each.at for each in found[1:]), end], strict=True):
            first = self.lines[each.at]
            lines = self.lines[each.at + 1 : stop]
            if first.depth:  # The items of a list of rooms are no list to each room.
                lines = [replace(line, depth=max(0, line.depth - first.depth)) for line in lines]
            if rest := first.text[each.body :]:
                bold = first.bold[each.body :]
                opening = replace(first, text=rest, bold=bold, level=0, depth=0, is_row=False)
                lines.insert(0, opening)
            names = each.names or [_key_for(each.title, site)]
            heading = first.text[: each.body].strip()
            site.areas.append(
                AreaText(
                    names, re.sub(r" ?\((?i:see) .*", "", each.title), heading, first.page, lines
                )
            )


def _key_for(title: str, site: SiteText) -> str:
    """Key an unnumbered area by its name, unless that would give something away."""
    if cues(title) & {"telling", "trap", "hidden", "hazards"}:
        is_first = "entrances" in cues(title) and not site.areas
        return "Entrance" if is_first else f"X{len(site.areas) + 1}"
    name = re.sub(r" ?\(.*", "", title) or title
    return " ".join(map(str.capitalize, name.split())) if name.isupper() else name


def _name(heading: str) -> tuple[str, str]:
    """Split a site's heading into its letter or number, if it has one, and its name."""
    name = _NO_PART_OF_A_NAME.sub("", heading[:200])
    if found := _PART.match(name):
        return found[1] or found[2], name[found.end() :].strip(" .:-–—") or name
    if found := re.fullmatch(r"(.+) \(([A-Z])\)", name):
        return found[2], found[1]
    return "", name


def _settle_labels(sites: list[SiteText]) -> None:
    """Give each site a label, and each area a key, that no other has."""
    for site in sites:
        if not site.is_lettered and any(o.is_lettered and o.label == site.label for o in sites):
            site.label = ""
    printed = {site.label for site in sites}
    used: set[str] = set()
    for place, site in enumerate(sites, 1):
        if not site.label or site.label in used:
            while str(place) in used | printed:
                place += 1
            site.label = str(place)
        used.add(site.label)
        times: dict[str, int] = {}
        for area in site.areas:
            for at, key in enumerate(area.keys):
                times[key.lower()] = times.get(key.lower(), 0) + 1
                if times[key.lower()] > 1:
                    area.keys[at] = f"{key}/{times[key.lower()]}"
