"""What `help` says of a word that is no command: a condition, spell, item, power or monster."""

from keeper.engine.commands import Command
from keeper.engine.english import capitalized
from keeper.engine.names import LONGEST_NAME, key_of
from keeper.engine.view import Block, Text, heading, tip
from keeper.engine.words import quote
from keeper.games.keep.bestiary import commands as bestiary
from keeper.games.keep.commands import spells
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.effects import catalog, wording


def explained(play: KeepPlay, typed: str) -> list[Block]:
    """Draw everything that goes by this name."""
    rules, typed, view = play.rules, typed[:LONGEST_NAME], list[Block]()
    if key_of(typed) in rules.condition_names:
        name = catalog.condition_named(rules, typed)
        view += [heading(capitalized(name)), Text(wording.of_condition(rules.conditions[name]), 2)]
        view.append(tip(f"By hand: mark WHO {name}, or cure WHO {name}", 2))
    if kind := catalog.item_kind(rules, name := catalog.item_named(rules, typed)):
        view += [heading(capitalized(name)), Text(wording.of_item(name, kind), 2)]
    if spell := catalog.spell_named(rules, typed):
        view += _shown_by(spells.spells, play, spell)
    if key_of(typed) in map(key_of, rules.powers):
        view += _shown_by(bestiary.powers, play, typed)
    known = foes.bestiary(play)
    if found := foes.look_up(known, typed, loosely=False) or foes.by_another_name(known, typed):
        view += _shown_by(bestiary.bestiary, play, found[0])
    return view


def _shown_by(command: Command, play: KeepPlay, name: str) -> list[Block]:
    return list(command.run(play, command.parse(quote(name))).view)
