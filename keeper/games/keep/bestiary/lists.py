"""Makes entries for the bestiary of a list of another game's monsters."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from keeper.engine.english import listed, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, tidy
from keeper.formats.importers import rosters, stat_blocks, stat_fields, stat_lists
from keeper.formats.importers.grid import LEFT_OUT
from keeper.formats.importers.stat_blocks import StatBlock
from keeper.games.keep import params
from keeper.games.keep.bestiary import conversions, scales
from keeper.games.keep.bestiary.entries import ByKey, Entry, by_key
from keeper.games.keep.params import KeepContext

_MOST_WARNINGS = 20
_DESCRIPTION = re.compile(
    r"\((?![^()]*(?:Attack:|Hit:|@hit))[A-Z](?:[^()]++|\([^()]*+\))*+(?<=\.)\)"
)
"""The sentences about a trait, as JSON gives them after its name. An attack's are kept."""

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
    sources = ((place, row.get("name", ""), partial(_block, row)) for place, row, _ in records)
    return _entries(play, sources)


def _block(row: dict[str, str]) -> StatBlock:
    """Read a row of a sheet that has another game's figures."""
    if "name" not in row:
        raise KeeperError("it has no name.")
    rosters.check_no_dates({key: row[key] for key in ("hd", "cr") if key in row})
    name, damage = tidy(row["name"].rstrip("*")), row.get("damage", "")
    attacks = max(
        stat_fields.attacks(row.get("attacks", ""), damage),
        stat_fields.multiattack(row.get("actions", "") + row.get("attacks", "")),
    )
    plain = (row.get(key, "") for key in ("name", "attacks", "damage", "powers", "notes"))
    named = (_DESCRIPTION.sub("", row.get(key, "")) for key in ("special", "actions"))
    traits = "; ".join([*plain, *named])
    dice = row.get("hd") or stat_fields.dice_in(row.get("hp", ""))
    hit_dice = stat_fields.hit_dice(dice) if dice else None
    figures = row | {scales.FOREIGN: "yes"}
    return StatBlock(name, hit_dice, attacks, traits=traits, about=about_in(row), figures=figures)


def about_in(row: dict[str, str]) -> str:
    return "; ".join(row[key] for key in ("about", "notes") if key in row)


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
    known_as, old = known.get(key_of(block.name), ("", None))
    converted = conversions.monster(block, play.rules.powers, old)
    if old and converted.level is not None:
        old = old.model_copy(update=dict.fromkeys(("hp", "ac", "dr", "damage")))
    monster = conversions.applied(converted, old)
    monster.about = block.about or monster.about
    name = singular(block.name) if monster.kind == "minion" or block.is_several else block.name
    return Entry(known_as or name, monster, converted.told)
