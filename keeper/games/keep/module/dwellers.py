"""Who is met in a module: its printed foes by the house rules, its lurkers and its wanderers."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from keeper.engine import rolling
from keeper.engine.english import plural, sentence, shortened, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME
from keeper.engine.view import Styled, Text
from keeper.formats.modules.model import Foes, Row, Site, Table
from keeper.games.keep.bestiary import printed
from keeper.games.keep.delving import encounters
from keeper.games.keep.model.rules import Monster
from keeper.games.keep.model.state import MOST_FOES, Encounter, Foe, KeepPlay, Printed, Spot
from keeper.games.keep.module.progress import Progress
from keeper.games.keep.rules import facts, ledger
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.combat.foes import Sighting


def monster_of(play: KeepPlay, listed: Foes) -> Monster:
    """Give a foe's figures: from its stat line, or else from the bestiary."""
    if listed.stat_line:
        with suppress(KeeperError):
            return printed.monster_of(
                play.rules, listed.name, listed.stat_line, foes.bestiary(play)
            )
    with suppress(KeeperError):
        return foes.identified(play, Sighting(listed.name))[1]
    if not listed.peaceful:
        level = play.rules.module.unknown_level
        play.warn(f"{listed.name} is taken for level {level}. To mend that: read, then module edit")
    return Monster(level=play.rules.module.unknown_level, kind="single")


def encounter_of(play: KeepPlay, named: Sequence[tuple[str, int | None, Monster]]) -> Encounter:
    """Make an encounter of names in the singular, each with its number and its figures."""
    met, room = Encounter(text="", foes=[]), max(1, MOST_FOES // 2 // len(named))
    for name, count, monster in named[: MOST_FOES // 2]:
        if count and monster.kind not in ("minion", "swarm"):
            count = min(count, room)
        is_several = count != 1 and monster.kind != "swarm"
        met.foes.append((count, plural(name) if is_several else name))
        met.printed.append(Printed(name=name, monster=monster))
    met.text = met.label
    return met


def left_of(met: Encounter, survivors: list[Foe]) -> Encounter:
    """Give what a fight has left of an encounter."""
    left = Encounter(text=met.text, foes=[], survivors=survivors, alert=met.alert)
    for species, count in Counter(foe.species.lower() for foe in survivors).items():
        left.foes.append((count, plural(species) if count > 1 else species))
    return left


def as_typed(play: KeepPlay, seen: Sighting) -> tuple[str, int | None, Monster]:
    """Give the name, number and figures of a foe that the player has described."""
    mustered = foes.mustered(play, seen, roll_pool=False)
    name, monster, _ = foes.identified(play, seen)
    foe = mustered[0]
    figures = foe.model_dump(include={"level", "ac", "dr", "damage", "powers", "kind"})
    monster = monster.model_copy(update=figures | {"hp": foe.hp or None})
    if foe.kind == "swarm":
        return (
            singular(foe.species).lower(),
            seen.count,
            monster.model_copy(update={"kind": "minion"}),
        )
    return name, len(mustered), monster


def meet(play: KeepPlay, listing: Sequence[Foes]) -> Encounter | None:
    """Make an encounter of printed foes. Those that the bestiary lacks join it."""
    named: list[tuple[str, int | None, Monster]] = []
    for each in listing:
        name, count = shortened(each.name, LONGEST_NAME - 10), each.count
        if each.roll:
            with suppress(KeeperError):
                count = rolling.roll(play, each.roll, f"number of {plural(name)}").total
        named.append((name, max(1, count), monster := monster_of(play, each)))
        if not each.peaceful and not foes.look_up(foes.bestiary(play), name, loosely=False):
            play.documents.put(foes.OWN_MONSTERS, name, foes.OwnMonster(name=name, monster=monster))
    return encounter_of(play, named) if named else None


def come_out(progress: Progress, spot: Spot, are_stirred: bool) -> bool:
    """Bring out an area's lurkers, and tell whether any came. Some wait to be stirred."""
    visited, area = progress.visited(spot), progress.area(spot)
    coming = [n for n in visited.lurking if are_stirred or not (area.foes[n].waits or visited.folk)]
    if visited.foes or not (met := meet(progress.play, [area.foes[n] for n in coming])):
        return False
    met.alert = are_stirred
    visited.foes, visited.at_peace = met, False
    visited.lurking = [number for number in visited.lurking if number not in coming]
    progress.save(spot, visited)
    ledger.say(progress.play, facts.Met(), f"Out of hiding: {met.label.lower()}.", "bad")
    return True


def notice_the_party(progress: Progress, spot: Spot) -> None:
    """Rouse any foes here that the party has sneaked past."""
    visited = progress.visited(spot)
    if (met := visited.foes) and met.slipped and not visited.at_peace:
        met.slipped, met.alert = False, True
        progress.save(spot, visited)
        ledger.say(progress.play, facts.Met(), f"{met.label}: they have heard you.", "bad")


def table_for(progress: Progress, kind: str) -> Table | None:
    """Find the present site's table of that kind, or else one for anywhere."""
    own = progress.site.tables if progress.site else []
    return next((each for each in (*own, *progress.book.tables) if each.kind == kind), None)


def rolled_on(play: KeepPlay, table: Table, purpose: str) -> Row:
    total = rolling.roll(play, table.dice, purpose).total
    return min(table.rows, key=lambda row: max(row.low - total, total - row.high, 0))


def is_dangerous(progress: Progress) -> bool:
    """Tell whether anything wanders where the party is. Nothing does in a town."""
    return progress.site is None or not is_peaceful(progress.play, progress.site)


def is_peaceful(play: KeepPlay, site: Site) -> bool:
    if any(each.kind == "wandering" for each in site.tables):
        return False
    held = sum(any(not foe.peaceful for foe in area.foes) for area in site.areas)
    return held < play.rules.module.dangerous_share * len(site.areas) / 100


def is_a_town(play: KeepPlay, site: Site) -> bool:
    """Tell whether a site is peaceful and has people in it, as an empty tomb has not."""
    return is_peaceful(play, site) and any(foe.peaceful for area in site.areas for foe in area.foes)


def wander(progress: Progress) -> Encounter:
    """Roll who comes: from the book's table, or from those met in this site, or from keeper's."""
    play, at = progress.play, progress.bookmark.at
    table, own = table_for(progress, "wandering"), progress.site and progress.site.tables
    been = (
        [spot for spot in progress.seen_in(at[0]) if not progress.visited(spot).lurking]
        if at
        else []
    )
    bands = [foe for spot in been for foe in progress.area(spot).foes if _is_a_band(foe)]
    if table and not (bands and table not in (own or [])):
        row = rolled_on(play, table, "wandering monsters")
        met = meet(play, row.foes) or Encounter(text="Something on the way", foes=[])
        progress.shown.append(row.text)
        text = met.label.lower() if met.foes and len(row.text.split()) < 3 else row.text
        view = [Text(Styled(f"Something comes: {sentence(text)}", "bad" if met.foes else ""))]
        ledger.say(play, facts.Met(), f"Something comes: {sentence(met.text.lower())}", view=view)
        is_hostile = any(not foe.peaceful for foe in row.foes)
    elif bands and (band := meet(play, [play.pick(bands)])):
        met, is_hostile = band, True
        text = f"Along come {met.label.lower()}."
        ledger.say(play, facts.Met(), text, view=[Text(Styled(text, "bad"))])
    else:
        met = encounters.wander(play, encounters.party_depth(play) if at else None)
        is_hostile = bool(met.foes)
    play.state.met = met
    progress.bookmark.wanderers = met if is_hostile else None
    return met


def _is_a_band(foe: Foes) -> bool:
    return foe.count > 2 and not (foe.peaceful or foe.lurking)


def risk_wanderers(progress: Progress) -> None:
    """Roll for whether something comes while the party takes its time."""
    if is_dangerous(progress) and not progress.facing() and encounters.comes(progress.play):
        wander(progress)
