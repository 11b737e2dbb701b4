"""Commands that tell of the world: how it stands, its jobs and rumors, and its past."""

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.phrases import counted
from keeper.engine.view import GAP, Block, Styled, Table, Text, aside
from keeper.games.keep import land_view
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.history.answers import USAGE
from keeper.games.keep.history.filters import OPTIONS
from keeper.games.keep.history.records import asked, listed_reply
from keeper.games.keep.rules.state import Keep


@command("world", role="read", aliases=["factions", "clues"])
def world_(play: Keep, args: Args) -> Reply:
    """Show the day, the Keep's strength, the factions that you know of, and your clues."""
    world = play.state.present_world()
    rows = [land_view.faction_row(world, each) for each in land_view.known_factions(world)]
    ending = [Styled(f"The story is {world.outcome}.", "strong")] if world.outcome else []
    view: list[Block] = [Table((), [[*land_view.headline(world, play.rules), *ending]])]
    view += [GAP, *land_view.factions(world), GAP, *land_view.secrets(world)]
    clues = [{"about": each.about, "text": each.text} for each in world.found_clues]
    return Reply(land_view.data(world) | {"rows": rows, "factions": rows, "clues": clues}, view)


@command("jobs", role="read")
def jobs(play: Keep, args: Args) -> Reply:
    """List the jobs on offer, and the one that you have taken. missions has those that are past."""
    world, view = play.state.present_world(), list[Block]()
    rows = [
        {"id": job.number, "taken": bool(job.mission)}
        | job.public("title", "patron", "place", "reward", "due")
        for job in world.jobs
    ]
    for job in world.jobs:
        title = Styled(job.title + (" (taken)" if job.mission else ""), "strong")
        view.append(Text([Styled(f"job {job.number}  ", "command"), title], hang=2))
        danger = world.place(job.place).danger
        view.append(
            aside(
                f"For {job.patron}, at {job.place} (danger {danger}): {job.reward} gold by day {job.due}",
                2,
            )
        )
    return Reply({"rows": rows}, view or [aside("Nothing is on offer. More come up as you rest.")])


@command("rumors", role="read", aliases=["rumours"])
def rumors(play: Keep, args: Args) -> Reply:
    """List the rumors that you have heard, and mark those that play has settled."""
    heard = [each for each in play.state.present_world().rumors if each.heard]
    rows = [{"text": each.text, "true": each.true if each.settled else None} for each in heard]
    marks = {
        None: Styled("?      ", "dim"),
        True: Styled("true   ", "good"),
        False: Styled("false  ", "bad"),
    }
    view: list[Block] = [
        Text([marks[each.true if each.settled else None], each.text], hang=7) for each in heard
    ]
    return Reply({"rows": rows}, view or [aside("None yet. At the Keep, type: rumor")])


@command("journeys", f"[PLACE] {USAGE}", role="read", options=OPTIONS, examples=["journeys"])
def journeys(context: KeepContext, args: Args) -> Reply:
    """List the party's journeys in the world."""
    answer, rows = asked(context, args, "journeys", "destination")
    columns = {"Day": "day", "To": "destination", "Days": "days"}
    text = f"{counted(len(rows), 'journey')}, {counted(sum(row['days'] for row in rows), 'day')} on the road."
    return listed_reply(answer, rows, columns, text, "journeys", where=False)


@command("news", f"[WORDS] {USAGE}", role="read", options=OPTIONS, examples=["news"])
def news(context: KeepContext, args: Args) -> Reply:
    """List what has happened in the world, or what one faction has done."""
    answer, rows = asked(context, args, "news", "faction", "text")
    return listed_reply(
        answer,
        rows,
        {"Day": "day", "News": "text"},
        f"{counted(len(rows), 'item')}.",
        "items",
        where=False,
    )
