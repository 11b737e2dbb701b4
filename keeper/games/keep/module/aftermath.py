"""What follows from any command while a module is open."""

from keeper.games.keep.model.state import Ended, KeepPlay
from keeper.games.keep.module import opening, walking
from keeper.games.keep.module.progress import progress_of
from keeper.games.keep.rules import facts
from keeper.games.keep.world.facts import WorldBegun


def play_out(play: KeepPlay, ended: Ended | None) -> None:
    """Play what came of a fight, and leave the module if the party has gone somewhere else."""
    state, progress = play.state, progress_of(play)
    kinds = {type(fact.payload) for fact in play.facts}
    if WorldBegun in kinds or (state.world and not state.world.at_home):
        opening.close(play, progress.bookmark.name)
    elif state.delve or facts.Visit in kinds:
        met = state.met
        walking.step_out(progress)
        state.met = met
    elif not state.fight:
        if ended:
            walking.after_fight(progress, ended)
        walking.face_whoever_is_here(progress)
