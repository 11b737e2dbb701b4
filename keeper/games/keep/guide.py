"""What can be done in Keep, and what follows from it."""

import re
from collections.abc import Collection, Sequence, Set

from keeper.engine import dice, grammar
from keeper.engine.args import Args
from keeper.engine.english import sentence, singular
from keeper.engine.errors import KeeperError
from keeper.engine.facts import Event
from keeper.engine.moves import Move
from keeper.engine.names import candidates, containing, fold, key_of, words_of
from keeper.engine.view import Block, Map, Text, heading
from keeper.engine.words import Word
from keeper.gamekit.context import Context
from keeper.gamekit.game import Guide
from keeper.games.keep import advice, aftermath, goods, menus, params
from keeper.games.keep.commands import glossary, walking
from keeper.games.keep.delving import encounters, room_view
from keeper.games.keep.model.rules import Rules
from keeper.games.keep.model.state import KeepPlay, State
from keeper.games.keep.module import keys, maps, showing, things
from keeper.games.keep.module.progress import is_running, progress_of
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.effects import catalog, pack
from keeper.games.keep.world import epilogue, land, world_view
from keeper.games.keep.world.facts import Epilogue
from keeper.journal import trackers

_SPELLED_OUT = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_THEM = ("them", "him", "her", "it", "prisoner", "prisoners", "captive", "captives")


class KeepGuide(Guide[State, Rules]):
    def takes_numbers(self, play: KeepPlay) -> bool:
        return play.rules.extras or is_running(play)

    def after_command(self, play: KeepPlay) -> None:
        aftermath.play_out(play)
        if world := play.state.world:
            for each in world.to_file:
                trackers.file(play, each.kind, each.name, each.news, each.open)
            world.to_file = []
            if world.outcome and not world.epilogue_told and isinstance(play, Context):
                epilogue.tell(play, world)

    def after_move(self, play: KeepPlay) -> list[Block]:
        if any(isinstance(fact.payload, Epilogue) for fact in play.facts):
            return []
        is_asking = play.state.wound or play.state.foes_turn
        return menus.shown(play) if menus.has_a_menu(play) and not is_asking else []

    def moves(self, play: KeepPlay) -> list[Move]:
        return advice.moves(play)

    def hint(self, play: KeepPlay) -> Move | None:
        return advice.hint(play)

    def views_of(self, play: KeepPlay, log: Sequence[Event]) -> dict[int, list[Block]]:
        return showing.arrival(progress_of(play), log) if is_running(play) else {}

    def present_map(self, play: KeepPlay) -> Map | None:
        if is_running(play):
            return maps.present(progress_of(play))
        if (delve := play.state.delve) is None:
            return world_view.drawn(play.state.world) if play.state.world else None
        site = areas.site_named(play.documents, delve.site)
        return room_view.plan_of(site, areas.rooms_of(play.documents, site), delve.room)

    def picture(self, play: KeepPlay, key: str) -> tuple[bytes, str]:
        return maps.image(progress_of(play), key)

    def look(self, play: KeepPlay) -> list[Block]:
        state, seen = play.state, list[Block]()
        if state.delve:
            seen = room_view.in_view(play, *areas.here(play), is_new=True)
        elif state.module and state.module.at:
            seen = showing.in_view(progress_of(play), state.module.at, in_full=True)
        elif state.world:
            waiting = state.scene or (state.met if state.world.standoff else None)
            seen = [heading(f"Day {state.world.day}: {land.where(state.world)}.")]
            seen += [Text(sentence(waiting.text))] if waiting else []
        return [*seen, *self.after_move(play)]

    def situations(self, state: State) -> Set[str]:
        return _situations(state)

    def is_in_reach(self, play: KeepPlay, words: str) -> bool:
        return _fits(play, "reach", words)

    def place_called(self, play: KeepPlay, words: str) -> str:
        return keys.place_called(progress_of(play), words) if play.state.module else words

    def table_called(self, name: str) -> str:
        said = {singular(word) for word in words_of(name)} - {"monster", "encounter", "table"}
        return encounters.WANDERERS if said in ({"wandering"}, {"wanderer"}) else name

    def explained(self, play: KeepPlay, words: str) -> list[Block]:
        return glossary.explained(play, words)

    def fits(self, play: KeepPlay, slot: str, text: str) -> bool:
        return _fits(play, slot, text)


def _situations(state: State) -> Set[str]:
    if state.fight:
        return {"always", "fight"}
    found = {"always", "peace"}
    if state.delve:
        found.add("dungeon")
    if state.world:
        found.add("world")
    if state.module and not state.delve:
        found |= {"module", "choosing"}
    if state.world or (state.delve and state.delve.alarm is not None):
        found.add("choosing")
    if state.standing and not (state.delve or state.world or state.module):
        found.add("plain")
    return found


def _fits(play: KeepPlay, slot: str, text: str) -> bool:
    rules, state = play.rules, play.state
    match slot:
        case "who":
            return _names(text, state.by_name)
        case "party":
            parts = re.split(r",? and |, ", text)
            return all(fold(each) in params.EVERYONE or _fits(play, "who", each) for each in parts)
        case "foes":
            return _are_monsters(play, text)
        case "strangers":
            is_met = (bool(state.met) or singular(text) != text) and not text.split()[2:]
            is_a_person = _names(text, play.documents.names(trackers.COLLECTIONS["npc"]))
            return not is_a_person and (_are_monsters(play, text) or (is_met and text.islower()))
        case "reach":
            is_a_deed = fold(text).partition(" ")[0] in ("the", "under", "behind", "inside", "in")
            return walking.is_in_reach(text) or (is_a_deed and things.is_in_view(play, text))
        case "thing":
            return things.is_in_view(play, text)
        case "treasure":
            return things.is_the_treasure(play, text)
        case "prisoner":
            held = [each.name for each in state.prisoners]
            return bool(held) and (fold(text) in _THEM or bool(containing(text, held)))
        case "foe":
            named = params.groups_of_foes(play)
            is_a_letter = any(fold(name).endswith(f" {fold(text)}") for name in named)
            return is_a_letter or _names(params.foes_called(play, text), named)
        case "here":
            place = play.journal.place if isinstance(play, Context) else None
            return fold(text) in goods.listed_as("sites") or _names(text, [place] if place else [])
        case "anyone":
            return _fits(play, "party", text) or _fits(play, "foe", text)
        case "monster":
            return _is_a_monster(play, text)
        case "item":
            carried = [item.name for item, _ in pack.everything(state)]
            return _names(catalog.item_named(rules, text[:80]), carried)
        case "offer":
            return _names(text, [offer.key for offer in menus.offers(play)])
        case "place":
            places = state.world.places if state.world else []
            return _names(text, [place.name for place in places if place.known])
        case "spell":
            return catalog.spell_named(rules, text) is not None
        case "condition":
            return key_of(text) in rules.condition_names
        case "attribute":
            return fold(text) in (*rules.characters.attributes, *_SPELLED_OUT)
    return True


def _names(text: str, known: Collection[str]) -> bool:
    found = candidates(text, known)
    return bool(found) and params.is_enough_of(text, found[0])


def _are_monsters(play: KeepPlay, text: str) -> bool:
    """Tell whether `fight` would know each of these by name, and not by a guess."""
    for part in Args(map(Word, text.split())).split("and"):
        grammar.pop_amount(part, "The number of foes")
        if not foes.is_named(foes.bestiary(play), part.text):
            return False
    return True


def _is_a_monster(play: KeepPlay, text: str) -> bool:
    first, _, rest = text.partition(" ")
    is_count = first.isdigit() or dice.is_roll(first) or fold(first) in ("a", "an")
    name, known = rest if rest and is_count else text, foes.bestiary(play)
    try:
        return bool(foes.look_up(known, name, loosely=False) or foes.by_another_name(known, name))
    except KeeperError:
        return False
