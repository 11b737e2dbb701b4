"""The two secrets: finding clues, what they narrow things down to, and acting on a guess."""

from keeper.engine.english import sentence
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Clue, Person, Place, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.world import calendar, facts, jobs, land, strength


def find_clues(play: KeepPlay, place: str) -> None:
    for clue in play.state.present_world().clues:
        if clue.place == place:
            _find(play, clue)


def _find(play: KeepPlay, clue: Clue) -> None:
    world = play.state.present_world()
    if clue.found or (clue.about == "traitor" and world.caught):
        return
    clue.found = True
    fact = facts.ClueFound(day=world.day, about=clue.about)
    ledger.say(play, fact, f"A clue. {sentence(clue.text)}", "notice")
    world.file("thread", thread_of(world, clue.about), clue.text)


def thread_of(world: World, about: str) -> str:
    if about == "traitor":
        return "Who in the Keep is helping them?"
    return f"Who is {world.villain.known_as}?"


def suspects(world: World) -> list[Person]:
    """List those who fit every clue found so far."""
    tells = {clue.points_to for clue in world.found_clues if clue.about == "traitor"}
    return [each for each in world.people if tells <= set(each.tells) and not each.cleared]


def likely_ruins(world: World) -> list[Place]:
    """List the known ruins that fit every clue found so far, and have not been searched."""
    signs = {clue.points_to for clue in world.found_clues if clue.about == "villain"} - {"name"}
    ruins = (each for each in world.places if each.kind == "ruin" and each.known)
    return [each for each in ruins if signs <= {each.theme, each.side} and not each.searched]


def can_search(world: World, place: Place) -> bool:
    has_a_lead = any(clue.about == "villain" for clue in world.found_clues)
    return place.kind == "ruin" and has_a_lead and not (place.searched or world.places[-1].known)


def search(play: KeepPlay, ruin: Place) -> None:
    world = play.state.present_world()
    ruin.searched, seat = True, world.place(world.villain.seat)
    calendar.wait(play, play.rules.world.search_days, "of tapping walls")
    if seat.hex == ruin.hex:
        land.learn_of(world, seat.name)
        text = f"A hidden stair goes down to {seat.name}, the seat of {world.villain_name}."
        strength.news(play, text, style="good")
    else:
        strength.news(play, f"There is nothing under {ruin.name} but more stone.", style="")


def accuse(play: KeepPlay, person: Person) -> None:
    world = play.state.present_world()
    for job in [each for each in world.jobs if each.patron == person.name]:
        jobs.close_jobs_at(play, job.place, by_party=False)
    if person.name != world.traitor:
        person.cleared, person.regard = True, person.regard - 2
        text = (
            f"{person.name} is innocent, proves it, and will not forget. Neighbors eye each other."
        )
        strength.news(play, text, style="bad")
        world.file("npc", person.name, f"Wrongly accused on day {world.day}")
        strength.change(play, -play.rules.world.wrong_accusation)
    else:
        how = (
            "was never a captive, and is taken on the road"
            if person.held_at
            else "runs, and is caught at the postern"
        )
        strength.news(play, f"{person.name} {how}. It all comes out.", style="good")
        if lair := person.held_at:
            person.held_at = ""
            jobs.close_jobs_at(play, lair, ("rescue",), by_party=False)
        world.file("npc", person.name, "The traitor", is_open=False)
        world.file("thread", thread_of(world, "traitor"), person.name, is_open=False)
        world.caught = True
        strength.change(play, 1)
        for clue in [each for each in world.clues if each.about == "villain" and not each.found][
            :1
        ]:
            _find(play, clue)
    jobs.refill(play)
