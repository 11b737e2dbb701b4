"""Makes a module from its outline, by drawing out each area's foes, treasure, traps and exits."""

import re
from collections.abc import Collection
from itertools import groupby

from keeper.engine.english import capitalized
from keeper.formats.modules import exits, foes, openings, passages, tables, treasure
from keeper.formats.modules.cues import DICE, as_dice, cues, is_just, stem, words_in
from keeper.formats.modules.foes import Roster
from keeper.formats.modules.lines import GUESSED
from keeper.formats.modules.model import Area, Exit, Foes, Module, Site, Trap, Treasure
from keeper.formats.modules.outline import AreaText, Outline, SiteText
from keeper.formats.modules.sentences import Sentence, sentences

_DAMAGE = re.compile(
    rf"\b({DICE}|[1-9]-[0-9]{{1,2}}(?= (?:points|damage|hit|hp)))\b"
    r"(?! (?:hours?|turns?|rounds?|days?|minutes?|weeks?|feet|ft|[gsc]p)\b)"
)
_SAME_AS = re.compile(
    r"(?:(?:this|it)(?: \w+)? is )?(?:(?:the )?same as|identical to|just like|as per) "
    r"(?:room |area )?#?(\w+)(?: above)?\.",
    re.I,
)
_CONDITIONS = ("asleep", "paralyzed", "blinded", "held", "poisoned")
_LONGEST_USUAL_AREA = 900


def module_from(name: str, outline: Outline, monsters: Collection[str]) -> Module:
    roster = Roster(monsters)
    texts = {id(area): sentences(area.lines) for site in outline.sites for area in site.areas}
    for lines in (outline.appendix, outline.intro, *(site.intro for site in outline.sites)):
        roster.learn(sentences(lines))
    for found in texts.values():
        roster.learn(found)
    _note_habit(roster, list(texts.values()))
    places = _Places(outline.sites)
    sites = []
    for at, site in enumerate(outline.sites):
        areas = [
            area
            for text in site.areas
            for area in _areas(text, texts[id(text)], roster, places.finder(at), places.names[at])
        ]
        _copy_twins(areas)
        _settle_townsfolk(areas)
        sites.append(
            Site(
                label=site.label,
                name=_readable(site.name),
                name_is_safe=site.name == name or _is_safe_name(site.name, roster),
                intro=openings.of_site(site.intro),
                areas=areas,
                tables=tables.tables_in(site.intro, roster),
            )
        )
    _link_insides(outline.sites, sites)
    return Module(
        name=_readable(name),
        intro=openings.of_module(outline.intro),
        appendix=openings.kept(outline.appendix, []),
        sites=sites,
        tables=tables.tables_in(outline.intro, roster) + tables.tables_in(outline.appendix, roster),
    )


def _note_habit(roster: Roster, areas: list[list[Sentence]]) -> None:
    """Find out whether the book prints a stat line wherever there are foes."""
    bare = [found for found in areas if not any(each.stat_line for each in found)]
    printed = len(areas) - len(bare)
    if printed >= 8:
        named = sum(any(not foes.roll for foes in roster.named(found)) for found in bare)
        roster.prints_figures = printed >= 3 * named


def _copy_twins(areas: list[Area]) -> None:
    """Give an area that is only `Same as #4` what that one has."""
    by_key = {area.key.lower(): area for area in areas}
    for area in (each for each in areas if each.passages and not each.foes):
        found = _SAME_AS.match(area.passages[0].text)
        if found and (twin := by_key.get(found[1].lower())):
            area.foes, area.traps = twin.foes[:], area.traps or twin.traps[:]
            area.treasure = area.treasure or twin.treasure[:]


def _settle_townsfolk(areas: list[Area]) -> None:
    """Where most people are peaceful, so are their soldiers."""
    everyone = [each for area in areas for each in area.foes]
    if sum(each.peaceful for each in everyone) >= max(4, len(everyone) * 0.6):
        for each in everyone:
            is_monster = is_just(each.name.split()[-1], "creatures") and "guard" not in each.name
            each.peaceful = each.peaceful or not (each.lurking or is_monster)


class _Places:
    """Finds the area that a reference means: in its own site, or else in the only other."""

    def __init__(self, sites: list[SiteText]) -> None:
        self.keys: dict[str, dict[int, str]] = {}
        self.names = [
            [key for area in site.areas for key in area.keys if key.replace(" ", "").isalpha()]
            for site in sites
        ]
        self.labels = {site.label: at for at, site in enumerate(sites)}
        for at, site in enumerate(sites):
            for key in (key for area in site.areas for key in area.keys):
                spellings = [key.lower()]
                if span := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", key):
                    spellings += map(str, range(int(span[1]), int(span[2]) + 1))
                for spelling in spellings:
                    self.keys.setdefault(spelling, {}).setdefault(at, key)

    def finder(self, site: int) -> exits.Finder:
        def find(key: str) -> tuple[int | None, str] | None:
            label = ""
            if sited := re.fullmatch(r"([A-Z]) (\d.*)", key):
                label, key = sited.groups()
            having = self.keys.get(key.lower().lstrip("0")) or self.keys.get(key.lower(), {})
            if label and (named := self.labels.get(label, -1)) != site:
                return (named, having[named]) if named in having else None
            if site in having:
                return None, having[site]
            return next(iter(having.items())) if len(having) == 1 else None

        return find


def _areas(
    text: AreaText, found: list[Sentence], roster: Roster, find: exits.Finder, names: list[str]
) -> list[Area]:
    """Make the area, or one for each key where several share a description."""
    area = Area(key=text.keys[0], title=_readable(text.title), heading=text.heading, page=text.page)
    passages.judge(whole := found, text.title)
    in_tables = {id(text.lines[at]) for at in tables.rows_in(text.lines)}
    found = [each for each in found if id(each.line) not in in_tables or each.kind != "foes"]
    area.foes = _foes(found, text.title, roster)
    area.treasure = _treasure(found, area.foes)
    for each in found:
        if area.foes and each.kind == "trap" and _is_a_foes_doing(each.text):
            passages.retype(each, "referee")
            each.kind = "referee"
    area.traps = _traps(found)
    area.exits = exits.exits_in(found, area.key, find, names)
    area.title_is_safe = _is_safe_title(area, found, roster)
    _mark_what_is_played(area, found)
    area.passages = passages.joined(whole)
    words = sum(each.text.count(" ") + 1 for each in found if not each.is_figures)
    withheld = sum(each.text.count(" ") + 1 for each in found if each.kind == "referee")
    is_blank = withheld >= 30 and not any(each.shown for each in found)
    is_unread = not area.foes and any(each.stat_line for each in found)
    area.is_doubtful = is_blank or is_unread or words > _LONGEST_USUAL_AREA
    is_each = any("each" in words_in(each.text)[:2] for each in found[:2])
    emptied: dict[str, list[Foes]] = {} if is_each else {"foes": [], "treasure": []}
    others = [area.model_copy(update={"key": key, **emptied}, deep=True) for key in text.keys[1:]]
    return [area, *others]


def _mark_what_is_played(area: Area, found: list[Sentence]) -> None:
    """Keep the list of exits, and what brings in the foes, from a search and from the referee."""
    withheld = [each for each in found if each.kind in ("referee", "hidden")]
    for sentence in withheld:
        if area.exits and is_just(sentence.label, "exit_labels"):
            passages.retype(sentence, "exits")
    for name in {words_in(each.name)[-1] for each in area.foes}:
        first = next((each for each in withheld if name in _stems(each.text)), None)
        if first and _only_brings_in(first):
            passages.retype(first, "foes")


def _only_brings_in(sentence: Sentence) -> bool:
    """Tell whether a sentence about some foes says no more than that they are there."""
    said = cues(sentence.text)
    if said & {"deceit", "rules", "goods", "ways"} or treasure.names_money(sentence.text):
        return False
    return "lurking" in said or (
        sentence.kind == "referee" and not said & {"referee", "conditions"}
    )


def _foes(found: list[Sentence], title: str, roster: Roster) -> list[Foes]:
    listing = roster.printed(found, title)
    if not listing:
        listing = roster.named(found)
    elif not roster.prints_figures:
        have = {word for each in listing for word in words_in(each.name)}
        prose = [e for e in found if not e.is_figures and "referee" not in cues(e.text)]
        listing += [
            each
            for each in roster.named(prose)
            if not have & set(words_in(each.name)) and each.count > 1 and not each.roll
        ]
    for each in listing:
        each.stat_line = each.stat_line or roster.stat_line_for(each.name)
    foes.settle_manner(listing, found, title)
    return listing


def _treasure(found: list[Sentence], present: list[Foes]) -> list[Treasure]:
    hoards = []
    has_sums = any(treasure.names_money(sentence.text) for sentence in found)
    holders = max((each.count for each in present), default=1)
    for sentence in found:
        if sentence.is_figures or 0 < sentence.line.level < GUESSED:
            continue
        is_labeled = is_just(sentence.label, "treasure_labels") and sentence.kind == "treasure"
        is_labeled = is_labeled and "no_treasure" not in cues(sentence.text)
        if treasure.has_treasure(sentence.text) or (is_labeled and sentence.text.count(" ") > 1):
            hoard = treasure.treasure_in(sentence.text, holders)
            hoard.hidden = sentence.kind == "hidden" or "hidden" in cues(sentence.text)
            hoard.hidden |= is_just(sentence.label, "hidden_labels")
            if hoard.coins or hoard.items or not has_sums:
                hoards.append(hoard)
    told = {item.name.lower() for hoard in hoards for item in hoard.items}
    arms = (treasure.wielded(each.stat_line) for each in present if not each.peaceful)
    return hoards + [each for each in arms if each and each.items[0].name.lower() not in told]


def _is_a_foes_doing(text: str) -> bool:
    """Tell whether some harm comes of meeting someone, as in `If you look at her`."""
    said = cues(text)
    return "meeting" in said and not said & {"trap", "mechanisms", "containers", "pits"}


def _traps(found: list[Sentence]) -> list[Trap]:
    traps = []
    for is_trap, group in groupby(found, lambda sentence: sentence.kind == "trap"):
        text = " ".join(sentence.text for sentence in group)
        said = cues(text)
        damage = _DAMAGE.search(text)
        if is_trap and (damage or said & {"harm", "saves", "triggers", "snares"}):
            traps.append(
                Trap(
                    text=text,
                    damage=as_dice(damage[1]) if damage else "",
                    condition=next((name for name in _CONDITIONS if name in said), ""),
                    on_treasure=bool(said & {"containers", "taking"}),
                )
            )
    return traps


def _is_safe_title(area: Area, found: list[Sentence], roster: Roster) -> bool:
    """Tell whether a title says nothing that is not there to be seen."""
    if not area.title or cues(area.title) & {"telling", "trap", "hidden", "lurking"}:
        return False
    if passages.kind_of(area.title) != "seen" or (area.traps and "hazards" in cues(area.title)):
        return False
    in_sight = " ".join(
        [*(each.shown for each in found), *(each.name for each in area.foes if not each.lurking)]
    )
    secret = " ".join(
        [
            *(each.text for each in found if each.kind in ("trap", "hidden")),
            *(each.name for each in area.foes if each.lurking),
            *roster.named_anyhow(area.title),
        ]
    )
    told = _stems(area.title) & _stems(secret) - _stems(in_sight)
    return all(is_just(word, "joining") or is_just(word, "places") for word in told)


def _stems(text: str) -> set[str]:
    return {stem(word.removesuffix("'s")) for word in words_in(text)}


def _is_safe_name(name: str, roster: Roster) -> bool:
    if not name or cues(name) & {"telling", "trap", "hidden"}:
        return False
    return not roster.named_anyhow(name)


def _readable(title: str) -> str:
    """Put a title that is in capitals into lower case."""
    return capitalized(title.lower()) if title.isupper() and len(title) > 3 else title


def _link_insides(texts: list[SiteText], sites: list[Site]) -> None:
    """Lead from an area to the site that is its inside."""
    parents = {id(each.parent) for each in texts}
    areas = {
        id(text): next(area for area in site.areas if area.key == text.keys[0])
        for outlined, site in zip(texts, sites, strict=True)
        for text in outlined.areas
        if id(text) in parents
    }
    for at, text in enumerate(texts):
        if text.parent:
            way = Exit(to=sites[at].areas[0].key, site=at, way="inside")
            parent = areas[id(text.parent)]
            parent.exits = [way, *(each for each in parent.exits if each.site != at)]
