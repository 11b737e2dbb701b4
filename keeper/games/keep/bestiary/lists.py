"""Makes entries for the bestiary of a list of another game's monsters."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from keeper.engine.english import listed, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, tidy
from keeper.formats.importers import rosters, stat_blocks, stat_fields, stat_lists
from keeper.formats.importers.grid import LEFT_OUT
from keeper.formats.importers.stat_blocks import StatBlock
from keeper.games.keep import params
from keeper.games.keep.bestiary import conversions
from keeper.games.keep.bestiary.entries import ByKey, Entry, by_key
from keeper.games.keep.model.rules import Monster
from keeper.games.keep.params import KeepContext

_MOST_WARNINGS = 20

Source = tuple[str, str, Callable[[], StatBlock]]
"""Where a monster is, how it begins, and how to read it."""


def from_text(play: KeepContext, text: str) -> list[Entry]:
    passages = stat_lists.passages(text, play.warnings)
    if not passages:
        raise KeeperError(
            "it has no stat blocks such as Bog imp: AC 6, HD 1, and no header with columns such as "
            "Name and HD, or Name and Level."
        )
    sources = (
        (f"line {line}", text, partial(stat_blocks.parse, text, fields))
        for line, text, fields in passages
    )
    return _entries(play, sources)


def from_records(play: KeepContext, records: Sequence[rosters.Record]) -> list[Entry]:
    sources = ((place, row.get("name", ""), partial(_block, row)) for place, row in records)
    return _entries(play, sources)


def _block(row: dict[str, str]) -> StatBlock:
    if "name" not in row or "hd" not in row:
        raise KeeperError(f"it has no {'Hit Dice' if 'name' in row else 'name'}.")
    rosters.check_no_dates({"hd": row["hd"]})
    name, damage = tidy(row["name"].rstrip("*")), row.get("damage", "")
    attacks = stat_fields.attacks(row.get("attacks", ""), damage)
    traits = (
        row.get(key, "") for key in ("name", "attacks", "damage", "special", "powers", "about")
    )
    dice = stat_fields.hit_dice(row["hd"])
    return StatBlock(name, dice, attacks, traits="; ".join(traits), about=row.get("about", ""))


def _entries(play: KeepContext, sources: Iterable[Source]) -> list[Entry]:
    """Read each monster. One that cannot be read is left out with a warning, unless none can."""
    known, faults = by_key(play), []
    entries: dict[str, Entry] = {}
    for place, opening, read in sources:
        try:
            entry = _entry(play, known, read())
            # A module prints its goblins again in every room.
            if entries.setdefault(key_of(entry.name), entry).monster != entry.monster:
                raise KeeperError("one of that name, with other figures, came first.")
        except KeeperError as error:
            faults.append(f"{place}, {quoted(opening)}: {error}")
    if not entries:
        raise KeeperError(faults[0])
    play.warnings += [f"{LEFT_OUT} {fault}" for fault in faults[:_MOST_WARNINGS]]
    if more := [fault.partition(",")[0] for fault in faults[_MOST_WARNINGS:]]:
        play.warn(f"{LEFT_OUT} {len(more):,} more: {listed(more)}.")
    if replaced := [entry.name for key, entry in entries.items() if key in known]:
        play.warn(f"Replaced in the bestiary: {listed(replaced)}.")
    if any(entry.monster.powers for entry in entries.values()):
        params.warn_without_extras(play)
    return list(entries.values())


def _entry(play: KeepContext, known: ByKey, block: StatBlock) -> Entry:
    """Convert a block. A monster that it replaces lends its description, and perhaps its powers."""
    level, kind, powers, told = conversions.monster(block, play.rules.powers)
    name = singular(block.name) if kind == "minion" or block.is_several else block.name
    name, old = known.get(key_of(block.name), (name, Monster(level=level, kind=kind)))
    if old.kind == "swarm" and kind == "minion":
        kind = "swarm"
    monster = Monster(level=level, kind=kind, fearless=old.fearless)
    monster.about, monster.powers = block.about or old.about, powers or old.powers
    return Entry(name, monster, told)
