"""Commands that begin a world, and act in it."""

import json
import pathlib
from typing import Annotated

from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted, sentence
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, match
from keeper.engine.params import File, Number, OneWord, Param
from keeper.engine.view import Block, Text, aside, tip
from keeper.formats import rules_file
from keeper.games.keep.delving import dungeons
from keeper.games.keep.model import content
from keeper.games.keep.model.state import KeepPlay
from keeper.games.keep.model.world import KEEP
from keeper.games.keep.params import KeepContext, Party
from keeper.games.keep.rules.facts.combat import BestiaryChanged
from keeper.games.keep.rules.party import roster
from keeper.games.keep.world import (
    checking,
    dilemmas,
    facts,
    jobs,
    journeys,
    land,
    town,
    traitor,
    world_view,
)
from keeper.games.keep.world.town import require_free_party
from keeper.rulebook import saved
from keeper.rulebook.facts import RulesChanged

_SWITCHES = {"extras": "The extras are on.", "scars": "Scars and bonds are on."}


def _known_places(play: KeepPlay) -> list[str]:
    world = play.state.world
    return [place.name for place in world.places if place.known] if world else []


def _people(play: KeepPlay) -> list[str]:
    return [each.name for each in play.state.world.people] if play.state.world else []


@command("world new", role="setup", aliases=["world start"], examples=["world new"])
def new(
    context: KeepContext, *, seed: Annotated[int | None, Number(-(10**18), 10**18)] = None
) -> Reply:
    """Have keeper run a whole campaign: a keep, the caves that threaten it, and a secret to find.

    It turns on the extras and scars, and keeps your party. From then on, a number and Enter takes
    a choice. After an ending, the next world inherits from the last.
    """
    context.state.require_no_fight("begin a world")
    if context.state.world and not context.state.world.outcome:
        raise KeeperError("This campaign's world is still under way. For another: new NAME")
    before = context.rules
    if off := [switch for switch in _SWITCHES if not getattr(before, switch)]:
        saved.change(context, before.model_copy(update=dict.fromkeys(off, True)))
        for switch in off:
            change = RulesChanged(change=f"{switch} is now true (was false)")
            context.record(change, _SWITCHES[switch], style="dim")
        roster.follow_rules(context, before)
    context.menu = ""
    town.begin(context, seed)
    view = [tip("A number takes a choice, and r plays a round. Jobs bring Luck; rest does not.")]
    return Reply(world_view.data(context.state.present_world()), view)


@command("world reveal")
def reveal(play: KeepPlay) -> Reply:
    """Spoil it: name the villain and the traitor, and say which rumors are true. It asks first."""
    world = play.state.present_world()
    if not play.confirm("reveal", "Tell every secret of this world?"):
        play.record(facts.Revealed(), "The secrets keep.")
        return Reply()
    play.record(facts.Revealed(), "The secrets are read.", view=[])
    seat = world.place(world.villain.seat)
    above = next(p for p in world.places if p.hex == seat.hex and p is not seat)
    data = {
        "villain": world.villain.name,
        "traitor": world.traitor,
        "seat": seat.name,
        "under": above.name,
    }
    rumors = [{"text": each.text, "true": each.true} for each in world.rumors]
    lines = [
        f"The villain is {world.villain.name}, called {world.villain.known_as}.",
        f"Its seat is {seat.name}, under {above.name}.",
        f"The traitor is {world.traitor}.",
        *(f"It is {root.power} until {root.place} is won." for root in world.villain.roots),
        *(f"A clue at {clue.place}: {sentence(clue.text)}" for clue in world.clues),
    ]
    view: list[Block] = [Text(line, hang=2) for line in lines]
    view += [world_view.rumor_line(each.text, each.true) for each in world.rumors]
    return Reply(data | {"rumors": rumors}, view)


@command("world load", role="aside")
def load(play: KeepContext, path: Annotated[pathlib.Path, File()]) -> Reply:
    """Add your own rooms, wonders, road events, factions, villains or schemes, from TOML."""
    if not (loaded := rules_file.read(play.disk, path, play.warnings)):
        raise KeeperError(f"{path} holds nothing to add.")
    before = play.documents.get(content.ADDITIONS, "own")
    where = f"Nothing was taken from {path.name}: "
    tree = content.combined(before.tree if before else {}, loaded)
    checking.check(play, content.with_additions(json.dumps(tree, default=str), where), where)
    play.documents.put(content.ADDITIONS, "own", content.Additions(tree=tree))
    added = {section: len(entries) for section, entries in loaded.items()}
    text = ", ".join(f"{section} {count}" for section, count in added.items())
    play.record(BestiaryChanged(), f"Added from {path.name}: {text}.")
    return Reply({"added": added})


def _destination(play: KeepPlay, args: Args) -> str:
    args.skip("to")
    return args.pop_text()


@command("travel")
def travel(
    play: KeepPlay,
    typed: Annotated[str, Param("choice", _known_places, read=_destination, usage="PLACE")] = "",
) -> Reply:
    """Go to a place that you have heard of, stopping if something turns up. Alone, it lists them.

    travel wilds goes to the nearest country that you have not seen.
    """
    world = require_free_party(play, "travel")
    if not play.state.standing:
        raise KeeperError("Nobody is on their feet. Use add, bandage or visit first.")
    if world.standoff or (play.state.scene and play.state.scene.forced):
        raise KeeperError("The way is barred. Choose by number, or go home with: visit")
    if not typed:
        if play.state.delve:
            dungeons.leave(play)
        play.menu = "travel"
        return Reply()
    if not (found := candidates(typed, [*_known_places(play), journeys.WILDS, "home"])):
        raise KeeperError(f"You have heard of no place called {quoted(typed)}. For a list: travel")
    name = match(typed, found, "place")
    if name in (KEEP, "home") and not world.at_home:
        journeys.go_home(play)
    elif name == journeys.WILDS:
        if (unseen := journeys.nearest_unseen(play)) is None:
            raise KeeperError("You have seen all of this country. To draw it: map")
        journeys.travel(play, unseen, name)
    elif name == "home" or world.place(name).hex == world.at:
        raise KeeperError("You are there already. To see what you can do: moves")
    else:
        journeys.travel(play, world.place(name).hex, name)
    return Reply(world_view.data(world))


def _job_numbers(play: KeepPlay) -> list[str]:
    return [str(each.number) for each in play.state.world.jobs] if play.state.world else []


_JOB = OneWord("choice", _job_numbers, Number(what="the job's number").convert, usage="N")


@command("job", aliases=["jobs take", "accept"])
def job(play: KeepPlay, number: Annotated[int, _JOB]) -> None:
    """Take a job, by the number that jobs shows. Keeper pays when it is done."""
    world = town.at_home(play, "take a job")
    if not (found := [each for each in world.jobs if each.number == number]):
        offered = listed((f"job {each.number}" for each in world.jobs if not each.mission), "or")
        how = f"Type {offered}, or a number from the menu alone. " if offered else ""
        raise KeeperError(f"Job {number} is not on offer. {how}To see what is: jobs")
    play.menu = ""
    jobs.take(play, found[0])


@command("market")
def market(play: KeepPlay) -> Reply:
    """List what your gold would buy at the Keep."""
    town.at_home(play, "go to market")
    play.menu = "market"
    why = "while a road is cut" if land.cut_roads(play.state.present_world()) else "this year"
    dear = f"Goods are dear {why}. " if town.marked_up(play, 100) > 100 else ""
    return Reply(view=[aside(f"{dear}What {play.state.gold:,} gold will buy:")])


@command("train")
def train(play: KeepPlay, named: Party) -> None:
    """Pay for a level, at the Keep."""
    town.at_home(play, "train")
    for who in named:
        town.train(play, who)


@command("walls")
def walls(play: KeepPlay) -> None:
    """Pay for a point of the Keep's strength. Each costs more than the last."""
    town.at_home(play, "mend the walls")
    if not town.can_build(play):
        raise KeeperError("The walls are as good as gold can make them.")
    town.build_walls(play)


@command("ransom")
def ransom(play: KeepPlay, who: Annotated[str, Param("choice", _people)] = "") -> None:
    """Buy back someone who was carried off."""
    world = town.at_home(play, "pay a ransom")
    if not (held := [each.name for each in world.people if each.held_at]):
        raise KeeperError("Nobody is being held.")
    town.ransom(play, world.person(match(who or held[0], held, "captive")))


@command("accuse")
def accuse(play: KeepPlay, who: Annotated[str, Param("choice", _people)] = "") -> Reply:
    """Name the traitor, at the Keep. A wrong name costs it. Alone, it lays out the evidence."""
    world = town.at_home(play, "accuse someone") if who else play.state.present_world()
    if world.caught:
        raise KeeperError(f"The traitor, {world.traitor}, has been caught already.")
    if not who:
        if world.at_home and not (play.state.fight or play.state.delve):
            play.menu = "accuse"
        cost = play.rules.world.wrong_accusation
        warning = f"Name the wrong one, and the Keep loses {cost}, and the villain gains a friend."
        outings = [each.public("place", "knows", "warned") for each in world.outings]
        return Reply(
            {"outings": outings}, [*world_view.evidence(world, play.rules), aside(warning)]
        )
    person = world.person(match(who, _people(play), "person in the Keep called"))
    if person.cleared:
        raise KeeperError(f"{person.name} has been cleared already.")
    play.menu = ""
    dilemmas.walk_away(play)
    traitor.accuse(play, person)
    return Reply({"right": world.caught})
