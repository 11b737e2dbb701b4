"""Foes who have surrendered."""

from collections.abc import Sequence

from keeper.engine.english import listed
from keeper.games.keep.model.state import MOST_FOES, Foe, KeepPlay, Prisoner
from keeper.games.keep.rules.combat import foes


def take(play: KeepPlay, beaten: Sequence[Foe]) -> None:
    """Hold these foes. A swarm of unknown size has one left for each hit point."""
    taken = [Prisoner(name=foe.name, level=foe.level, number=_left_of(foe)) for foe in beaten]
    play.state.prisoners = [*play.state.prisoners, *taken][-MOST_FOES:]
    names = listed(map(named, taken))
    play.warn(f"Taken prisoner: {names}. To question, ransom or release them: prisoners")


def _left_of(foe: Foe) -> int:
    if foe.kind != "swarm":
        return 1
    return max(1, foe.number * foe.hp // foe.max_hp) if foe.number else foe.hp


def named(prisoner: Prisoner) -> str:
    return f"{prisoner.name} ({prisoner.number})" if prisoner.number > 1 else prisoner.name


def in_a_sentence(play: KeepPlay, held: Sequence[Prisoner]) -> str:
    """Name prisoners as prose does: `4 kobolds, the ogre and Crane`."""

    def told(each: Prisoner) -> str:
        is_a_kind = each.name[1:].islower() and foes.is_named(foes.bestiary(play), each.name)
        if each.number > 1:
            return f"{each.number} {each.name.lower() if is_a_kind else each.name}"
        return f"the {each.name.lower()}" if is_a_kind else each.name

    return listed(map(told, held))


def ransom_of(play: KeepPlay, prisoner: Prisoner) -> int:
    return play.rules.notebook.ransom * (prisoner.level + 1) * prisoner.number
