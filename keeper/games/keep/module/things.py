"""Tells whether a player's words, as in `open the parcel`, name something in the present area."""

from keeper.engine import grammar
from keeper.engine.content import words
from keeper.engine.names import stems
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.module.progress import is_running, progress_of


def _nouns(text: str) -> set[str]:
    return {word for word in stems(text) if word not in grammar.articles()}


def is_in_view(play: KeepPlay, text: str) -> bool:
    """Tell whether these words end in something that was described on arriving."""
    if not is_running(play) or not (at := (progress := progress_of(play)).bookmark.at):
        return False
    return bool(_nouns(text.rpartition(" ")[2]) & _nouns(" ".join(progress.area(at).seen())))


def is_the_treasure(play: KeepPlay, text: str) -> bool:
    """Tell whether these words stand for treasure that the party knows of and has not taken."""
    if not is_running(play) or not (at := (progress := progress_of(play)).bookmark.at):
        return False
    treasure = (progress.treasure(at)[number] for number in progress.to_take(at))
    known = [each.text for each in treasure if each.coins or each.items]
    general = words("keep", "module")["treasure"]["general"]
    return bool(known and _nouns(text)) and _nouns(text) <= _nouns(" ".join([*known, *general]))
