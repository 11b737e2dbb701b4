"""What Keep's phrases need to know: the situation, and which words are names."""

from collections.abc import Collection, Set

from keeper.engine import dice
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, fold, key_of
from keeper.games.keep import menus, params
from keeper.games.keep.model.state import KeepPlay, State
from keeper.games.keep.rules.combat import foes
from keeper.games.keep.rules.effects import catalog, pack

_SPELLED_OUT = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SHORTEST_NAME = 3
"""Less of a name than this is more likely some other word."""


def situations(state: State) -> Set[str]:
    if state.fight:
        return {"always", "fight"}
    found = {"always", "peace"}
    if state.delve:
        found.add("dungeon")
    if state.world:
        found.add("world")
    if state.world or (state.delve and state.delve.alarm is not None):
        found.add("choosing")
    return found


def fits(play: KeepPlay, slot: str, text: str) -> bool:
    rules, state = play.rules, play.state
    match slot:
        case "who":
            return _names(text, state.by_name)
        case "foe":
            return _names(text, params.groups_of_foes(play))
        case "anyone":
            return fits(play, "who", text) or fits(play, "foe", text)
        case "monster":
            return _is_a_monster(play, text)
        case "item":
            carried = [item.name for item, _ in pack.everything(state)]
            return _names(catalog.item_named(rules, text[:80]), carried)
        case "offer":
            return _names(text, [offer.key for offer in menus.offers(play)])
        case "place":
            return _names(
                text, [p.name for p in state.world.places if p.known] if state.world else []
            )
        case "spell":
            return catalog.spell_named(rules, text) is not None
        case "condition":
            return key_of(text) in rules.condition_names
        case "attribute":
            return fold(text) in (*rules.characters.attributes, *_SPELLED_OUT)
    return True


def _names(text: str, known: Collection[str]) -> bool:
    found = candidates(text, known)
    return bool(found) and (len(text) >= _SHORTEST_NAME or key_of(found[0]) == key_of(text))


def _is_a_monster(play: KeepPlay, text: str) -> bool:
    first, _, rest = text.partition(" ")
    is_count = first.isdigit() or dice.is_dice(first) or fold(first) in ("a", "an")
    name, known = rest if rest and is_count else text, foes.bestiary(play)
    try:
        return bool(foes.look_up(known, name, loosely=False) or foes.by_another_name(known, name))
    except KeeperError:
        return False
