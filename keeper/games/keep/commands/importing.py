"""Commands that read a party or a bestiary from a file."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from keeper.engine.args import Args, is_whole, one_of
from keeper.engine.commands import Reply, command
from keeper.engine.content import words
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import fold, key_of, tidy
from keeper.engine.params import File
from keeper.engine.words import Word
from keeper.formats.importers import rosters, source
from keeper.formats.importers.rosters import Record, Roster, check_no_dates
from keeper.games.keep.bestiary import conversions, lists, scales
from keeper.games.keep.bestiary.entries import DESCRIPTION, Entry, by_key, described, store, summary
from keeper.games.keep.commands import party, sheets
from keeper.games.keep.params import KeepContext
from keeper.games.keep.views.party import character_data, party_table
from keeper.journal.random_tables import Encoding
from keeper.store.logbook import Row

Columns = Mapping[str, Sequence[str]]

_SHARED: dict[str, list[str]] = words("keep", "columns")["shared"]
_PARTY: Columns = _SHARED | words("keep", "columns")["party"]
_MONSTERS: Columns = _SHARED | words("keep", "columns")["monsters"]
_REPEATABLE = ("about", "notes", "attacks", "actions", "special", "morale", "ml")
_OF_OTHER_GAMES = (
    "hd",
    "attacks",
    "actions",
    "special",
    "morale",
    "ml",
    "cr",
    "armor",
    "str",
    "wil",
)
_TICKS = dict.fromkeys(("x", "true", "1", "✓", "✔", "shield"), "yes") | {"false": "no", "0": "no"}


@contextmanager
def _roster(
    play: KeepContext, path: Path, encoding: str | None, columns: Columns
) -> Iterator[Roster]:
    content, repeatable = play.disk.bytes_of(path), [key for key in _REPEATABLE if key in columns]
    with source.about(path):
        yield rosters.read(content, path, columns, play.warnings, encoding, repeatable)


@contextmanager
def _row(record: Record, seen: set[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Give a row's name and other values. A fault in it stops the import, and says where."""
    values = dict(record.values)
    try:
        check_no_dates(values)
        if "name" not in values:
            raise KeeperError("the row has no name.")
        if key_of(name := tidy(values.pop("name"))) in seen:
            raise KeeperError(f"{name} is listed twice.")
        seen.add(key_of(name))
        yield name, values
    except KeeperError as error:
        raise KeeperError(f"{record.place}: {error}") from None


def _drop(play: KeepContext, roster: Roster, keys: Sequence[str]) -> None:
    """Take out these columns, and name them along with those that mean nothing."""
    dropped = [key for key in keys if any(key in record.values for record in roster.records)]
    for record in roster.records:
        for key in dropped:
            record.values.pop(key, None)
    if names := [*roster.unused, *dropped]:
        play.warn(f"Left out, as keeper has no use for it: {listed(map(quoted, names))}.")


@command("import party", role="setup")
def party_(play: KeepContext, file: Annotated[Path, File()], *, encoding: Encoding = None) -> Reply:
    """Add everyone in a sheet or JSON. It needs Name and Class, and may have any option of add.

    A sheet with scores of 3 to 18 is from another game, and is converted.
    """
    rows, seen = [], set[str]()
    with _roster(play, file, encoding, _PARTY) as roster:
        if not roster.records:
            raise KeeperError("it has no rows under a header with columns such as Name and Class.")
        has_scores = any(conversions.has_scores(play.rules, each.values) for each in roster.records)
        _drop(play, roster, () if has_scores else ("ac",))
        for record in roster.records:
            with _row(record, seen) as (name, values):
                changes: list[str] = []
                if has_scores:
                    values, changes = conversions.character(play.rules, values)
                rows.append(_character(play, name, values) | {"converted": changes})
                if "level" in record.blanks:
                    play.warn(f"{name} has no level, and so is level {rows[-1]['level']}.")
                if changes:
                    play.warn(f"Converted {name}: {', '.join(changes)}.")
    keys = {key for record in roster.records for key in record.values}
    if has_scores and (foreign := [key for key in conversions.ON_ANOTHER_SCALE if key in keys]):
        names = listed(key.upper().replace("_", " ") for key in foreign)
        play.warn(f"Left out, as another game's figures: {names}. Keep's come from the class.")
    return Reply({"rows": rows}, party_table(play.state, play.rules))


def _character(play: KeepContext, name: str, values: dict[str, str]) -> Row:
    if most := values.pop("max_hp", None):
        values["hp"] = f"{values.get('hp', most)}/{most}"
    if "shield" in values:
        values["shield"] = _TICKS.get(fold(values["shield"]), values["shield"])
    if "armor" in values:
        values["armor"] = fold(values["armor"]).removesuffix(" armor").removesuffix(" armour")
    tokens = [Word(name, quoted=True), *(Word(text, key) for key, text in values.items())]
    return character_data(play.rules, party.recruit(play, sheets.RECRUIT.value(play, Args(tokens))))


@command("import monsters", role="aside")
def monsters(
    play: KeepContext, file: Annotated[Path, File()], *, encoding: Encoding = None
) -> Reply:
    """Fill the bestiary from a module's stat blocks, a sheet or JSON.

    Another game's monsters are converted, and any that cannot be read is named and left out. For
    Keep's own figures, give Name, and Level or ML, AC, DR, Damage, HP, Kind, Powers or About.
    """
    with _roster(play, file, encoding, _MONSTERS) as roster:
        if not roster.records:
            entries = lists.from_text(play, roster.text)
        elif _has_own_figures(roster.records):
            entries = _own_monsters(play, roster)
        else:
            _drop(play, roster, ())
            entries = lists.from_records(play, roster.records)
    rows = store(play, entries)
    return Reply({"rows": rows}, summary(rows))


def _has_own_figures(records: Sequence[Record]) -> bool:
    """Tell whether the figures are Keep's. Beside Hit Dice, they are only if every one could be."""
    rows = [record.values for record in records]
    if not any("hd" in row for row in rows):
        return all(map(scales.is_own, rows))
    figures = (row[key] for row in rows for key in _SHARED if key in row)
    is_own = all("level" in row and scales.is_own(row) for row in rows)
    return is_own and all(map(is_whole, figures))


def _own_monsters(play: KeepContext, roster: Roster) -> list[Entry]:
    keys = {key for record in roster.records for key in (*record.values, *record.blanks)}
    if any("hd" in record.values for record in roster.records):
        play.warn("Level was read as Keep's. To convert the Hit Dice, take that column out.")
    for row in (record.values for record in roster.records):
        if "level" not in keys and "ml" in row:
            row["level"] = row.pop("ml")
        if about := lists.about_in(row):
            row["about"] = about
            row.pop("notes", None)
        row.update(scales.as_numbers(row))
    _drop(play, roster, _OF_OTHER_GAMES)
    known, seen, entries, unranked = by_key(play), set[str](), [], []
    for record in roster.records:
        with _row(record, seen) as (name, values):
            typed = values.pop("kind", None)
            kind = typed and one_of(typed, "The kind", ("minion", "swarm", "single", "big"))
            options = (Word(text, key) for key, text in values.items())
            given = DESCRIPTION.value(play, Args([Word(name, quoted=True), *options]))
            entries.append(described(play, known, replace(given, kind=kind)))
            if keys & {"level", "ml"} and "level" not in values and key_of(name) not in known:
                unranked.append(name)
    if unranked:
        play.warn(
            f"Taken as level 0, having none: {listed(unranked)}. "
            f"To change one: bestiary edit {unranked[0]} level=N"
        )
    return entries
