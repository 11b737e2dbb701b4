"""What spells and items do to a dungeon."""

from keeper.games.keep.rules.effects.schema import Effect
from keeper.games.keep.rules.state import Keep


def would_matter(play: Keep, effect: Effect) -> bool:
    return False


def apply(play: Keep, effect: Effect) -> None:
    return
