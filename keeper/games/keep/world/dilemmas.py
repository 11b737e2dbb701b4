"""The choices that wait for an answer: a beaten leader, a caught traitor, and who rides next."""

from keeper.games.keep.delving.offers import Offer
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.world import heirs, terms, traitor


def offers(play: KeepPlay) -> list[Offer]:
    world = play.state.present_world()
    if (dilemma := world.dilemma) is None:
        return []
    if dilemma.kind == "heirs":
        return heirs.offers(play, dilemma.about)
    if dilemma.kind == "traitor":
        return traitor.sentences(play)
    faction = world.faction(dilemma.about)
    assert faction is not None
    return terms.offers(play, faction)


def walk_away(play: KeepPlay) -> None:
    """Take the first answer, since the party has gone on without giving one."""
    for offer in offers(play)[:1]:
        offer.act()
