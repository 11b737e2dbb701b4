"""Commands for the bestiary."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, listed, quoted, singular
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, candidates, key_of, suggestion, tidy
from keeper.engine.params import Group, Known, Param
from keeper.engine.view import Block, Styled, Table, Text, aside, links
from keeper.engine.words import Word
from keeper.formats.importers import stat_blocks
from keeper.games.keep import params
from keeper.games.keep.bestiary import printed
from keeper.games.keep.bestiary.entries import (
    DESCRIPTION,
    ByKey,
    Description,
    Entry,
    by_key,
    changed,
    described,
    figures_in,
    row_of,
    store,
    summary,
)
from keeper.games.keep.model.rules import Monster
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import facts
from keeper.games.keep.rules.combat import fights, foes
from keeper.games.keep.rules.effects import wording
from keeper.rulebook import saved


@command("bestiary", role="read", examples=["bestiary owlbear"])
def bestiary(
    play: KeepPlay, typed: Annotated[str, Param("foe", foes.bestiary, usage="NAME")] = ""
) -> Reply:
    """List the foes that keeper knows, or describe one."""
    known = foes.bestiary(play)
    names = list(known)
    if typed and not (names := candidates(typed, known) or candidates(singular(typed), known)):
        raise _unknown(typed, known)
    rows = [row_of(play.rules, name, known[name]) for name in names]
    view: list[Block] = []
    if typed:
        for row in rows:
            view.append(Text([Styled(row["name"], "strong"), f": {figures_in(row)}"], hang=2))
            view += [Text(row["about"], 2)] if row["about"] else []
            view += fights.explained(play.rules, row["powers"])
        return Reply({"rows": rows}, view)
    levels: dict[int, list[str]] = {}
    for name in sorted(known, key=lambda name: (known[name].level, key_of(name))):
        levels.setdefault(known[name].level, []).append(name)
    by_level = [(level, links("monster", names)) for level, names in levels.items()]
    view.append(Table(("Level", "Foes"), by_level))
    data = {"rows": rows}
    return Reply(data, [*view, aside("See one with bestiary NAME, or bestiary add your own.")])


def _unknown(typed: str, known: dict[str, Monster]) -> KeeperError:
    return KeeperError(f"{quoted(typed)} is not in the bestiary.{suggestion(typed, known)}")


class _NewMonsters(Group):
    """One monster by its figures, or any number by their stat blocks."""

    def value(self, play: KeepPlay, args: Args) -> list[Entry]:
        known, whole_line = by_key(play), list(args.tokens)
        given: Description = DESCRIPTION.value(play, args)
        is_described = given.figures.level is not None or key_of(given.name) in known
        is_plain = is_described and len(given.name) <= LONGEST_NAME
        if not is_plain and (entries := _printed(play, known, whole_line)):
            return entries
        given.name = tidy(given.name)
        _check_new(play, given.name)
        if stat_blocks.ranks_in(given.name) and key_of(given.name) not in known:
            printed.warn_of_name(play, given.name)
        *others, last = given.name.lower().split()
        if others and last in ("ranged", "melee", *play.rules.powers):
            power = last if last in play.rules.powers else "archer"
            play.warn(
                f'"{last}" is now part of the name. For a power: undo, and write powers={power}'
            )
        return [described(play, known, given)]

    def pasted_lines(self, lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
        return printed.pasted_lines(lines, is_command)


@command(
    "bestiary add",
    role="aside",
    aliases=["monster add"],
    examples=[
        'bestiary add bog lurker big level=2 ac=6 about="All elbows and weed."',
        "bestiary add Reed cat: AC 6, HD 4, Att 2 claws, ML 8",
    ],
)
def add(play: KeepContext, entries: Annotated[list[Entry], _NewMonsters(Description)]) -> Reply:
    """Keep a monster from your own book. What you leave out comes from its level.

    Or type or paste its stat block. Another game's is converted.
    """
    rows = store(play, entries)
    is_converted = entries[0].converted
    return Reply(rows[0] | {"rows": rows}, summary(rows)) if is_converted else Reply(rows[0])


def _check_new(play: KeepPlay, name: str) -> None:
    if play.documents.get(foes.OWN_MONSTERS, name):
        raise KeeperError(f"{name} is in your bestiary already. Use: bestiary edit {name}")


def _printed(play: KeepPlay, known: ByKey, tokens: list[Word]) -> list[Entry]:
    entries: list[Entry] = []
    for block, converted, kind, options in printed.read(play, tokens):
        name = singular(block.name) if block.is_several and kind != "swarm" else block.name
        given = DESCRIPTION.value(play, Args([Word(name, quoted=True), *options]))
        entry = described(play, known, replace(given, kind=kind))
        _check_new(play, entry.name)
        if key_of(entry.name) in (key_of(each.name) for each in entries):
            raise KeeperError(f"{entry.name} is there twice. Give each a name of its own.")
        entries.append(entry._replace(converted=converted.told))
    return entries


def _listed_name(play: KeepPlay, typed: str) -> str:
    known = foes.bestiary(play)
    if not (found := foes.look_up(known, typed, loosely=True)):
        raise _unknown(typed, known)
    return found[0]


class _Changes(Group):
    """A monster's name, with its new figures or its stat block."""

    def value(self, play: KeepPlay, args: Args) -> Description:
        whole_line = list(args.tokens)
        given: Description = DESCRIPTION.value(play, args)
        if key_of(given.name) in by_key(play) or not (found := printed.read(play, whole_line)):
            return given
        if found[1:]:
            raise KeeperError("Change one monster at a time.")
        block, converted, kind, options = found[0]
        play.warn(f"{capitalized(block.name)}: {converted.told}.")
        read: Description = DESCRIPTION.value(play, Args([Word(block.name, quoted=True), *options]))
        return replace(read, kind=kind)

    def pasted_lines(self, lines: Sequence[str], is_command: Callable[[str], bool]) -> int:
        return printed.pasted_lines(lines, is_command)


@command("bestiary edit", role="aside", examples=["bestiary edit ogre hp=4"])
def edit(play: KeepContext, given: Annotated[Description, _Changes(Description)]) -> Reply:
    """Change a monster for this campaign, by its figures or by a stat block."""
    name = _listed_name(play, given.name)
    if given == Description(given.name, None, params.Figures()):
        raise KeeperError(f"Say what to change, as in: bestiary edit {name} hp=4")
    return Reply(store(play, [changed(name, foes.bestiary(play)[name], given)])[0])


@command("bestiary remove", role="aside", aliases=["bestiary delete"])
def remove(
    play: KeepContext,
    typed: Annotated[str, Param("foe", foes.bestiary, usage="NAME", what="a name")],
) -> None:
    """Take a monster of your own out of the bestiary. Its past fights stay in the logbook."""
    name = _listed_name(play, typed)
    if key_of(name) in map(key_of, saved.installed(play.game).bestiary):
        key = name.lower().replace(" ", "_")
        raise KeeperError(
            f"Keeper's tables call for the {name}, so it stays. "
            f"To take back your changes: rules reset bestiary.{key}"
        )
    play.documents.put(foes.OWN_MONSTERS, name, None)
    if name in play.rules.bestiary:
        kept = {each: monster for each, monster in play.rules.bestiary.items() if each != name}
        saved.change(play, play.rules.model_copy(update={"bestiary": kept}))
    name = capitalized(name)
    play.record(facts.BestiaryChanged(), f"Out of the bestiary: {name}.", foe=name)


@command("powers", role="read", examples=["powers"])
def powers(
    play: KeepPlay, power: Annotated[str, Known(lambda play: play.rules.powers, "power")] = ""
) -> Reply:
    """List what monsters can do, with the extras. Give yours any of them with powers=a,b."""
    known, monsters = play.rules.powers, foes.bestiary(play)
    rows: list[dict[str, Any]] = [
        {"name": name, "about": wording.described(known[name]), "counter": known[name].counter}
        | {"monsters": [each for each, monster in monsters.items() if name in monster.powers]}
        for name in ([power] if power else known)
    ]
    view: list[Block] = [Table((), [(Styled(row["name"], "strong"), row["about"]) for row in rows])]
    if power and rows[0]["counter"]:
        view.append(Text(f"Counter: {rows[0]['counter']}.", 2))
    if power and rows[0]["monsters"]:
        view.append(aside(f"Who has it: {listed(rows[0]['monsters'])}.", 2))
    if not play.rules.extras:
        view.append(aside("Powers are off. To turn them on: rules set extras true"))
    return Reply({"rows": rows}, view)
