"""The traitor: giving jobs away, what the evidence says, and what comes of an accusation."""

from functools import partial

from keeper.engine.english import sentence
from keeper.games.keep.delving.offers import Offer
from keeper.games.keep.model import content
from keeper.games.keep.model.content import filled
from keeper.games.keep.model.rules import Borderlands
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Dilemma, Job, Outing, Person, Sentence, World
from keeper.games.keep.world import jobs, secrets, strength, villain


def reach(play: KeepPlay, job: Job) -> bool:
    """Come to a job's place for the first time, and tell whether the party is expected there."""
    world = play.state.present_world()
    job.reached = True
    if world.caught or not job.knows:
        return False
    is_bold = play.pick(range(play.rules.world.lies_low)) > 0  # picked always, to give nothing away
    warned = world.place(job.place).warned = is_bold and world.traitor in job.knows
    world.outings.append(Outing(place=job.place, knows=job.knows, warned=warned))
    if warned:
        strength.news(
            play, "You are expected. Someone who knew of this job has talked.", style="bad"
        )
    else:
        strength.news(play, "Nobody here is expecting you.", style="dim")
    return warned


def likelihoods(rules: Borderlands, world: World) -> dict[str, float]:
    """Give each person's chance of being the traitor, by the evidence that the party has."""
    weights = {each.name: _weight(rules, world, each) for each in world.people}
    total = sum(weights.values()) or 1
    return {name: weight / total for name, weight in weights.items()}


def _weight(rules: Borderlands, world: World, person: Person) -> float:
    weight = 0.0 if person.cleared or person.alibi else 1.0
    for outing in world.outings:
        if person.name in outing.knows:
            weight *= 1 if outing.warned else 1 / rules.lies_low
        elif outing.warned:
            weight = 0
    for clue in world.found_clues:
        if clue.about == "traitor" and clue.points_to not in person.tells:
            weight *= 1 / (secrets.PLANTED_ONE_IN - 1) if clue.doubtful else 0
    return weight


def accuse(play: KeepPlay, person: Person) -> None:
    world = play.state.present_world()
    jobs.withdraw(play, person)
    if person.name == world.traitor:
        _unmask(play, world, person)
    else:
        person.cleared, person.regard = True, person.regard - 2
        text = f"{person.name} is innocent, and proves it. Neighbors eye each other."
        if not (person.held_at or person.gone or person.is_hero):
            person.gone = "defected"
            text += f" By morning {person.name} has gone over to {world.villain_name}, "
            text += "with all that there is to know about you."
        strength.news(play, text, style="bad")
        world.file("npc", person.name, f"Wrongly accused on day {world.day}", not person.gone)
        strength.change(play, -play.rules.world.wrong_accusation)
    jobs.refill(play)


def _unmask(play: KeepPlay, world: World, person: Person) -> None:
    found = content.of(play.documents)
    how = play.pick(found.lists["unmasking"])
    if lair := person.held_at:
        how, person.held_at = "{person} was never a captive, and is taken on the road", ""
        jobs.close_jobs_at(play, lair, ("rescue",), by_party=False)
    known = found.people.get(person.name)
    motive = (known and known.motive) or play.pick(found.lists["motives"])
    strength.news(play, sentence(filled(how, person=person.name)), style="good")
    strength.news(play, f'"{sentence(filled(motive, villain=world.villain_name))}"', style="")
    world.file("npc", person.name, "The traitor", is_open=False)
    world.file("thread", secrets.thread_of(world, "traitor"), person.name, is_open=False)
    world.caught, world.dilemma = True, Dilemma(kind="traitor", about=person.name)


def sentences(play: KeepPlay) -> list[Offer]:
    rules, world = play.rules.world, play.state.present_world()
    about: dict[Sentence, str] = {
        "jail": f"a public trial: {strength.gain_in_words(play, rules.jail_worth)}",
        "turn": f"to send false news: every leader, and the villain, -{rules.turned_worth} hp",
    }
    if secrets.has_more_to_learn(world):
        about["exile"] = f"for all that they know of {world.villain_name}"
    return [Offer(key, text, partial(_sentence, play, key)) for key, text in about.items()]


def _sentence(play: KeepPlay, chosen: Sentence) -> None:
    world = play.state.present_world()
    world.sentence, world.dilemma = chosen, None
    line = play.pick(content.of(play.documents).lists[f"sentence: {chosen}"])
    strength.news(play, sentence(filled(line, person=world.traitor)), style="")
    if chosen == "jail":
        strength.change(play, play.rules.world.jail_worth)
    elif chosen == "exile":
        for _ in range(2):
            secrets.tell_of_the_villain(play)
        if root := villain.unknown_root(world):
            villain.uncover(play, root)
