"""Jobs arise from what has happened, expire, and pay when they are done."""

from collections.abc import Iterator
from typing import NamedTuple

from keeper.engine.english import sentence, shortened
from keeper.games.keep.delving import missions, no_repeats
from keeper.games.keep.model import content
from keeper.games.keep.model.content import filled
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import Job, Person, Place, World
from keeper.games.keep.rules import ledger
from keeper.games.keep.rules.facts.adventure import Briefing
from keeper.games.keep.world import facts, land, making, strength, villain

_FOR_REGARD = 10
"""Gold that a patron adds for each job that the party has done for them."""


class Need(NamedTuple):
    kind: str
    place: Place
    slots: dict[str, str]
    patron: Person | None = None


def _needs(play: KeepPlay, world: World) -> Iterator[Need]:
    """List what needs doing: troubles, then what people have always wanted, then bounties."""
    for person in world.people:
        if person.held_at:
            yield Need("rescue", world.place(person.held_at), {"person": person.name})
    for root in world.villain.roots:
        if root.known and not root.undone:
            yield Need(
                "undo", world.place(root.place), {"prize": villain.gift_of(play, root).thing}
            )
    for place in world.places:
        if place.held_by:
            road = f"the {world.hexes[place.hex].road} road"
            kind = "road" if place.kind == "wayside" else "site"
            yield Need(kind, place, {"faction": place.held_by, "road": road})
    for place in world.places:
        if place.stolen:
            yield Need("recover", place, {"prize": place.stolen[0]})
    for place in sorted(world.places, key=lambda each: each.danger):
        for person in world.residents:
            if person.wants in place.prizes and not person.cleared:
                yield Need("fetch", place, {"prize": person.wants}, person)
        if faction := world.dwellers(place):
            yield Need("bounty", place, {"faction": faction.name, "leader": faction.leader})


def refill(play: KeepPlay) -> None:
    """Make up the jobs on offer. One is always the least dangerous thing that needs doing."""
    world = play.state.present_world()
    while len([job for job in world.jobs if not job.mission]) < play.rules.world.jobs - (
        1 if world.job else 0
    ):
        busy = {job.place for job in world.jobs}
        needs = [need for need in _needs(play, world) if need.place.name not in busy]
        patrons = [each for each in world.residents if not each.cleared]
        if not needs or not patrons:
            return
        easiest = min(needs, key=lambda need: need.place.danger)
        is_rescuing = any(job.kind == "rescue" for job in world.jobs)
        if all(world.place(job.place).danger > easiest.place.danger for job in world.jobs):
            need = easiest
        elif needs[0].kind == "rescue" and not is_rescuing:
            need = needs[0]
        else:
            rest = [each for each in needs if each.kind != "rescue"] or needs
            need = next((each for each in rest if each.place.name not in world.offered), rest[0])
        idle = [each for each in patrons if all(job.patron != each.name for job in world.jobs)]
        _offer(play, world, need, need.patron or play.pick(idle or patrons))


def _offer(play: KeepPlay, world: World, need: Need, patron: Person) -> None:
    rules, titles = play.rules.world, content.of(play.documents).lists[f"jobs: {need.kind}"]
    pattern = no_repeats.fresh_name(play, f"jobs: {need.kind}", titles)
    title = filled(pattern, place=need.place.name, **need.slots)
    world.jobs_made += 1
    pay = rules.job_pay * (need.place.danger + 1) * (100 + world.twist.pay) // 100
    job = Job(
        number=world.jobs_made,
        kind=need.kind,
        title=shortened(title, 80),
        patron=patron.name,
        place=need.place.name,
        reward=max(0, pay + _FOR_REGARD * patron.regard),
        due=world.day + rules.job_days + play.pick(range(rules.week)),
        knows=[] if world.caught else _told(play, world, patron),
        captive=need.slots.get("person", ""),
    )
    world.jobs.append(job)
    world.offered = [*world.offered[-3:], job.place]
    land.learn_of(world, job.place)
    _record(play, job, "offered", f"{job.patron} offers {job.reward} gold: {sentence(job.title)}")


def _told(play: KeepPlay, world: World, patron: Person) -> list[str]:
    """Pick who knows of a job: its patron, and a few others, the least often told first."""
    lists = [each.knows for each in world.jobs] + [each.knows for each in world.outings[-1:]]
    others = [each.name for each in world.residents if each is not patron and not each.is_hero]
    others = sorted(making.shuffled(play, others), key=lambda n: sum(n in told for told in lists))
    return [patron.name, *others[: play.rules.world.told_of_a_job - 1]]


def _record(play: KeepPlay, job: Job, how: str, text: str) -> None:
    told = job.model_dump(include={"title", "patron", "place", "reward", "due"})
    fact = facts.JobChanged(day=play.state.present_world().day, how=how, **told)
    play.record(fact, text, ref=job.number, view=[])


def days_to_go_in(play: KeepPlay, place: Place) -> int:
    """Count the days between coming to a place and being able to do a job there."""
    is_inside = play.state.delve is not None and play.state.delve.site == place.name
    return 0 if is_inside or place.kind in ("wayside", "haven") else play.rules.world.delve_days


def is_out_of_reach(play: KeepPlay, job: Job) -> bool:
    """Tell whether the job would run out before the party could get there, and get in."""
    world = play.state.present_world()
    place = world.place(job.place)
    journey = land.routes(play.rules.world, world, world.at)[place.hex].days
    return world.day + journey + days_to_go_in(play, place) > job.due


def take(play: KeepPlay, job: Job) -> None:
    world, patron = play.state.present_world(), play.state.present_world().person(job.patron)
    missions.start_mission(play, job.title)
    assert play.state.mission is not None
    share = play.rules.world.hirelings_share * sum(who.hireling for who in play.state.party)
    job.mission = play.state.mission.number
    play.state.mission.reward = job.reward * max(0, 100 - share) // 100
    why = f" {sentence(patron.why)}" if job.kind == "fetch" else ""
    text = f"{patron.name}, {patron.role}, will pay {job.reward} gold until day {job.due}.{why}"
    text += f" The hirelings will take {min(100, share)}%." if share else ""
    _record(play, job, "taken", text)
    ledger.say(play, Briefing(), text)
    world.file("thread", job.title, f"For {job.patron}, at {job.place}, by day {job.due}")


def _close(play: KeepPlay, job: Job, how: str) -> None:
    world = play.state.present_world()
    world.jobs.remove(job)
    _record(play, job, how, f"Job {how}: {sentence(job.title)}")
    if job.mission:
        world.person(job.patron).regard += 1 if how == "done" else -1
        memory = "Remembers who did this" if how == "done" else "Remembers who failed at this"
        world.file("npc", job.patron, f"{memory}: {job.title}")
        world.file("thread", job.title, f"{how.capitalize()} on day {world.day}", is_open=False)


def close_jobs_at(
    play: KeepPlay, place: str, kinds: tuple[str, ...] | None = None, by_party: bool = True
) -> None:
    """End the jobs whose trouble is over. One that the party had taken is paid."""
    for job in list(play.state.present_world().jobs):
        if job.place == place and (kinds is None or job.kind in kinds):
            if _is_open(play, job):
                missions.end_mission(play, success=by_party)
            _close(play, job, "done" if job.mission and by_party else "lapsed")


def _is_open(play: KeepPlay, job: Job) -> bool:
    mission = play.state.mission
    return mission is not None and mission.number == job.mission


def expire(play: KeepPlay) -> None:
    world = play.state.present_world()
    for job in [each for each in world.jobs if each.due < world.day]:
        if _is_open(play, job):
            missions.end_mission(play, success=False)
        _close(play, job, "failed" if job.mission else "lapsed")
        if job.captive and world.person(job.captive).held_at == job.place:
            _lose(play, world, world.person(job.captive))


def _lose(play: KeepPlay, world: World, person: Person) -> None:
    lair, person.held_at = person.held_at, ""
    if person.name == world.traitor:  # only in a world that was saved when they could be taken
        strength.news(play, f"{person.name} walks in at the gate, with a story of an escape.")
        return
    person.gone = "lost"
    line = no_repeats.fresh_name(play, "lost", content.of(play.documents).lists["lost"])
    strength.news(play, sentence(filled(line, person=person.name, lair=lair)), style="bad")
    world.file("npc", person.name, f"Lost at {lair} on day {world.day}", is_open=False)
    strength.change(play, -play.rules.world.captive_cost)


def withdraw(play: KeepPlay, patron: Person) -> None:
    """End the jobs of someone who is no longer there to pay."""
    for job in [each for each in play.state.present_world().jobs if each.patron == patron.name]:
        close_jobs_at(play, job.place, by_party=False)


def close_by_hand(play: KeepPlay, success: bool, number: int) -> None:
    """End a job because the player says so."""
    world = play.state.world
    if world and world.job and world.job.mission == number:
        _close(play, world.job, "done" if success else "failed")
