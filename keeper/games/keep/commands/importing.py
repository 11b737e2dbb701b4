"""Commands that read a party or a bestiary from a spreadsheet."""

from collections.abc import Callable, Mapping, Sequence

from keeper.engine.args import Args, one_of
from keeper.engine.commands import FILES, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.files import read_bytes
from keeper.engine.names import fold, key_of, tidy
from keeper.engine.words import Word
from keeper.games.keep import view
from keeper.games.keep.commands import bestiary, party
from keeper.games.keep.commands.parsing import KeepContext
from keeper.store.logbook import Row

Columns = Mapping[str, Sequence[str]]

_SHARED: Columns = {
    "level": ("lvl", "lv", "ml"),
    "hp": ("hit points", "hits", "health", "current hp"),
    "dr": ("damage resistance", "damage reduction"),
    "damage": ("dmg", "dam", "damage bonus"),
}
_PARTY: Columns = {
    "name": ("character", "character name", "pc", "hero"),
    "class": (),
    "race": ("ancestry", "kin", "species"),
    "armor": ("armour",),
    **_SHARED,
    "max_hp": ("hp max", "maximum hp"),
    "weapon": ("weapons",),
    "shield": (),
    "like": (),
    "spells": (),
    "attack": ("atk", "attack bonus", "to hit"),
    "defense": ("defence", "def"),
    "str": ("strength",),
    "dex": ("dexterity",),
    "con": ("constitution",),
    "int": ("intelligence",),
    "wis": ("wisdom",),
    "cha": ("charisma",),
}
_MONSTERS: Columns = {
    "name": ("monster", "creature", "foe"),
    "ac": ("armor class", "armour class"),
    **_SHARED,
    "kind": ("size",),
    "about": ("description", "notes"),
}
_TICKS = dict.fromkeys(("x", "true", "1", "✓", "✔", "shield"), "yes") | {"false": "no", "0": "no"}


def _each_row(
    play: KeepContext,
    args: Args,
    columns: Columns,
    take: Callable[[KeepContext, str, dict[str, str]], Row],
) -> list[Row]:
    from keeper.formats.importers import grid, rosters, source

    path, rows, seen = args.file("import party party.csv"), [], set()
    content = read_bytes(path)
    with source.about(path):
        for line, values in rosters.records(content, path, columns, play.warnings):
            try:
                if key_of(name := tidy(values.pop("name"))) in seen:
                    raise KeeperError(f"{name} is listed twice.")
                seen.add(key_of(name))
                rows.append(take(play, name, values))
            except KeeperError as error:
                raise grid.refusal(line, str(error)) from None
    return rows


@command("import party", "FILE", role="setup", complete=FILES)
def party_(play: KeepContext, args: Args) -> Reply:
    """Add everyone in a spreadsheet. It needs Name and Class, and may have any option of add."""
    rows = _each_row(play, args, _PARTY, _character)
    return Reply({"rows": rows}, view.party_table(play.state, play.rules))


def _character(play: KeepContext, name: str, values: dict[str, str]) -> Row:
    if most := values.pop("max_hp", None):
        values["hp"] = f"{values.get('hp', most)}/{most}"
    if "shield" in values:
        values["shield"] = _TICKS.get(fold(values["shield"]), values["shield"])
    if "armor" in values:
        values["armor"] = fold(values["armor"]).removesuffix(" armor").removesuffix(" armour")
    tokens = [Word(name, quoted=True), *(Word(text, key) for key, text in values.items())]
    return view.character_data(play.rules, party.recruit(play, Args(tokens)))


@command("import monsters", "FILE", role="aside", complete=FILES)
def monsters(play: KeepContext, args: Args) -> Reply:
    """Fill the bestiary from a sheet with Name, and Level, AC, DR, Damage, HP, Kind or About."""
    known = bestiary.by_key(play)
    return Reply({"rows": _each_row(play, args, _MONSTERS, lambda *row: _monster(known, *row))})


def _monster(known: bestiary.Known, play: KeepContext, name: str, values: dict[str, str]) -> Row:
    typed = values.pop("kind", None)
    kind = typed and one_of(typed, "The kind", ("minion", "swarm", "single", "big"))
    args = Args(Word(text, key) for key, text in values.items())
    return bestiary.enter(play, known, name, kind, args).data
