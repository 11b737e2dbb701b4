"""Clues to the two secrets, and what they say of where the villain is."""

from keeper.engine.english import sentence
from keeper.games.keep.model import content
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Clue, Place, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.world import facts, villain

PLANTED_ONE_IN = 3
"""Of the clues to the traitor that lie where the party was expected."""


def find_clues(play: KeepPlay, place: str) -> None:
    world = play.state.present_world()
    for clue in world.clues:
        if clue.place != place or clue.found or (clue.about == "traitor" and world.caught):
            continue
        if clue.about == "traitor" and world.place(place).warned:
            clue.doubtful = True
            if play.pick(range(PLANTED_ONE_IN)) == 0:
                _plant(play, clue)
        _find(play, clue)


def _plant(play: KeepPlay, clue: Clue) -> None:
    """Put in a clue's place the one that says the opposite."""
    for pair in content.of(play.documents).tells.values():
        if clue.points_to in (tell.trait for tell in pair):
            false = next(tell for tell in pair if tell.trait != clue.points_to)
            clue.text, clue.points_to = false.clue, false.trait
            return


def as_found(clue: Clue) -> str:
    doubt = " You were expected there, so it may have been planted." if clue.doubtful else ""
    return sentence(clue.text) + doubt


def _find(play: KeepPlay, clue: Clue) -> None:
    world = play.state.present_world()
    clue.found = True
    fact = facts.ClueFound(day=world.day, about=clue.about)
    ledger.say(play, fact, f"A clue. {as_found(clue)}", "notice")
    if clue.points_to == "name":
        worth = f"Knowing it costs the villain {play.rules.world.name_worth} hp."
        ledger.show_more(play, ledger.line(play, worth, "good"))
    world.file("thread", thread_of(world, clue.about), clue.text)


def tell_of_the_villain(play: KeepPlay) -> None:
    """Give up a clue to the villain, or else the root of one of its powers."""
    world = play.state.present_world()
    if clue := next((c for c in world.clues if c.about == "villain" and not c.found), None):
        _find(play, clue)
    elif root := villain.unknown_root(world):
        villain.uncover(play, root)


def has_more_to_learn(world: World) -> bool:
    found = sum(clue.about == "villain" for clue in world.found_clues)
    return found < sum(c.about == "villain" for c in world.clues) or bool(
        villain.unknown_root(world)
    )


def thread_of(world: World, about: str) -> str:
    if about == "traitor":
        return "Who in the Keep is helping them?"
    return f"Who is {world.villain.known_as}?"


def likely_ruins(world: World) -> list[Place]:
    """List the known ruins that fit every clue found so far, and have not been searched."""
    signs = {clue.points_to for clue in world.found_clues if clue.about == "villain"} - {"name"}
    ruins = (each for each in world.places if each.kind == "ruin" and each.known)
    return [each for each in ruins if signs <= {each.theme, each.side} and not each.searched]


def can_search(world: World, place: Place) -> bool:
    has_a_lead = any(clue.about == "villain" for clue in world.found_clues)
    return place.kind == "ruin" and has_a_lead and not (place.searched or world.places[-1].known)
