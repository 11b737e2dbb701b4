"""Commands that tell of the world: how it stands, its jobs and rumors, and its past."""

from typing import Annotated, Any

from keeper.engine.commands import Reply, command
from keeper.engine.english import capitalized, counted, listed
from keeper.engine.errors import KeeperError
from keeper.engine.params import Param
from keeper.engine.view import GAP, Block, Styled, Table, Text, aside, link, tip
from keeper.games.keep.history.answers import Asked
from keeper.games.keep.history.records import asked, listed_reply
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.params import KeepContext
from keeper.games.keep.rules import hearsay
from keeper.games.keep.world import counsel, prospects, world_view
from keeper.games.keep.world.jobs import is_out_of_reach


@command("world", role="read", aliases=["factions", "clues"])
def world_(play: KeepPlay) -> Reply:
    """Show the day, the Keep's strength, the factions that you know of, and your clues."""
    world = play.state.present_world()
    rows = [world_view.faction_row(world, each) for each in world_view.known_factions(world)]
    ending = [Styled(f"The story is {world.outcome}.", "strong")] if world.outcome else []
    view: list[Block] = [Table((), [[*world_view.headline(world, play.rules), *ending]])]
    view += [GAP, *world_view.factions(world), GAP, *world_view.secrets(world, play.rules)]
    clues = [{"about": each.about, "text": each.text} for each in world.found_clues]
    powers = [each.public("power", "place", "undone") for each in world.villain.roots if each.known]
    plan = {"powers": powers, "march": world.march_ends or None}
    return Reply(
        world_view.data(world) | {"rows": rows, "factions": rows, "clues": clues} | plan, view
    )


@command("world odds", role="read")
def world_odds(play: KeepPlay) -> Reply:
    """Guess how you would fare against the villain, and say what would make it a fair fight.

    The party is taken as rested, and fights plain rounds. Spells and potions will do better.
    """
    world = play.state.present_world()
    play.state.require_party()
    if world.place(world.villain.seat).won:
        raise KeeperError(f"{capitalized(world.villain_name)} is beaten. For another: world new")
    found = list(prospects.outlook(play))
    return Reply({"rows": [each._asdict() for each in found]}, counsel.shown(play, world, found))


@command("jobs", role="read")
def jobs(play: KeepPlay) -> Reply:
    """List the jobs on offer, and the one that you have taken. missions has those that are past."""
    world, view = play.state.present_world(), list[Block]()
    rows = [
        {"id": job.number, "taken": bool(job.mission)}
        | job.public("title", "patron", "place", "reward", "due", "knows")
        for job in world.jobs
    ]
    for job in world.jobs:
        title = Styled(job.title + (" (taken)" if job.mission else ""), "strong")
        view.append(Text([Styled(f"job {job.number}  ", "command"), title], hang=2))
        where = f"{job.place} (danger {world.place(job.place).danger})"
        view.append(aside(f"For {job.patron}, at {where}: {job.reward} gold by day {job.due}", 2))
        if is_out_of_reach(play, job):
            view.append(Text(Styled("You cannot do it in time.", "bad"), 2))
        if job.knows and not world.caught:
            view.append(aside(f"Known to {listed(job.knows)}", 2))
    return Reply({"rows": rows}, view or [aside("Nothing is on offer. More come up as you rest.")])


@command("rumors", role="read", aliases=["rumours"])
def rumors(play: KeepPlay) -> Reply:
    """List the rumors that you have heard, and mark those that are settled."""
    rows: list[dict[str, Any]] = [
        {"id": None, "text": each.text, "true": each.true if each.settled else None}
        for each in (play.state.world.rumors if play.state.world else ())
        if each.heard
    ]
    rows += (
        {"id": r.number, "text": r.text, "true": r.true} for r in hearsay.heard(play.documents)
    )
    view = [
        world_view.rumor_line(
            link("rumor", row["id"], f"{row['id']}. {row['text']}") if row["id"] else row["text"],
            row["true"],
        )
        for row in rows
    ]
    return Reply(
        {"rows": rows}, view or [aside("None yet."), tip("Type rumor, or from a book: rumor TEXT")]
    )


@command("journeys", role="read", examples=["journeys"])
def journeys(
    context: KeepContext, typed: Annotated[str, Param(usage="PLACE")] = "", *, query: Asked
) -> Reply:
    """List the party's journeys in the world."""
    answer, rows = asked(context, typed, query, "journeys", "destination")
    columns = {"Day": "day", "To": "destination", "Days": "days"}
    days = counted(sum(row["days"] for row in rows), "day")
    text = f"{counted(len(rows), 'journey')}, {days} on the road."
    return listed_reply(answer, rows, columns, text, "journeys", where=False)


@command("news", role="read", examples=["news"])
def news(
    context: KeepContext, typed: Annotated[str, Param(usage="WORDS")] = "", *, query: Asked
) -> Reply:
    """List what has happened in the world, or what one faction has done."""
    answer, rows = asked(context, typed, query, "news", "faction", "text")
    columns, text = {"Day": "day", "News": "text"}, f"{counted(len(rows), 'item')}."
    return listed_reply(answer, rows, columns, text, "items", where=False)
