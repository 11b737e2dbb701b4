"""Commands that begin a world, and act in it."""

import json
from typing import Literal

from keeper.engine.args import Args, whole
from keeper.engine.commands import FILES, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import candidates, key_of, match
from keeper.engine.phrases import quoted, sentence
from keeper.engine.rules import merged
from keeper.engine.view import Block, Styled, Text, aside
from keeper.formats import rules_file
from keeper.games.keep import land_view
from keeper.games.keep.commands import parsing
from keeper.games.keep.commands.parsing import KeepContext
from keeper.games.keep.rules import content, facts
from keeper.games.keep.rules.dungeon import delving
from keeper.games.keep.rules.party import roster
from keeper.games.keep.rules.state import Keep
from keeper.games.keep.rules.world import checking, founding, jobs, journeys, secrets, town
from keeper.games.keep.rules.world.state import KEEP, World
from keeper.rulebook import saved
from keeper.rulebook.facts import RulesChanged


def free_world(play: Keep, doing: str) -> World:
    """The world, if the party is at liberty to do that in it."""
    world = play.state.present_world()
    play.state.at_peace(doing)
    if not play.rules.extras:
        raise KeeperError("The world needs the extras. Turn them back on: rules set extras true")
    if world.captors:
        raise KeeperError(f"You cannot {doing} as captives. To see what you can do: moves")
    return world


def _open_menu(play: Keep, world: World, menu: Literal["travel", "market", "accuse"]) -> None:
    world.menu = menu
    play.record(facts.MenuOpened(), f"Weighing it up: {menu}.", view=[])


def _known_places(play: Keep) -> list[str]:
    world = play.state.world
    return [place.name for place in world.places if place.known] if world else []


def _people(play: Keep) -> list[str]:
    return [each.name for each in play.state.world.people] if play.state.world else []


@command(
    "world new",
    "[seed=N]",
    role="setup",
    options={"seed": ()},
    aliases=["world start"],
    examples=["world new"],
)
def new(context: KeepContext, args: Args) -> Reply:
    """Have keeper run a whole campaign: a keep, the caves that threaten it, and a secret to find.

    It turns the extras on, and keeps your party. From then on, a number and Enter takes a choice.
    """
    context.state.at_peace("begin a world")
    if context.state.world and not context.state.world.outcome:
        raise KeeperError("This campaign's world is still under way. For another: new NAME")
    seed = args.number("seed", -(10**18), 10**18)
    if not (before := context.rules).extras:
        saved.change(context, before.model_copy(update={"extras": True}))
        context.record(
            RulesChanged(change="extras is now true (was false)"), "The extras are on.", style="dim"
        )
        roster.follow_rules(context, before)
    founding.begin(context, seed)
    view = [aside("A number takes a choice, and r plays a round. Jobs bring Luck; rest does not.")]
    return Reply(land_view.data(context.state.present_world()), view)


@command("world reveal")
def reveal(play: Keep, args: Args) -> Reply:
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
        *(f"A clue at {clue.place}: {sentence(clue.text)}" for clue in world.clues),
    ]
    view: list[Block] = [Text(line, hang=2) for line in lines]
    view += [
        Text(
            [Styled("true   " if r.true else "false  ", "good" if r.true else "bad"), r.text],
            hang=7,
        )
        for r in world.rumors
    ]
    return Reply(data | {"rumors": rumors}, view)


@command("world load", "FILE", role="aside", complete=FILES)
def load(play: Keep, args: Args) -> Reply:
    """Add your own rooms, wonders, road events, factions, villains or schemes, from TOML."""
    path = args.file("world load mine.toml")
    if not (loaded := rules_file.read(path, play.warnings)):
        raise KeeperError(f"{path} holds nothing to add.")
    before, where = (
        play.documents.get(content.ADDITIONS, "own"),
        f"Nothing was taken from {path.name}: ",
    )
    tree = merged(before.tree if before else {}, loaded)
    checking.check(play, content.with_additions(json.dumps(tree, default=str), where), where)
    play.documents.put(content.ADDITIONS, "own", content.Additions(tree=tree))
    added = {section: len(entries) for section, entries in loaded.items()}
    text = ", ".join(f"{section} {count}" for section, count in added.items())
    play.record(facts.BestiaryChanged(), f"Added from {path.name}: {text}.")
    return Reply({"added": added})


@command("travel", "[PLACE]", complete=_known_places)
def travel(play: Keep, args: Args) -> Reply:
    """Go to a place that you have heard of, stopping if something turns up. Alone, it lists them.

    travel wilds goes to the nearest country that you have not seen.
    """
    world = free_world(play, "travel")
    if not play.state.standing:
        raise KeeperError("Nobody is on their feet. Use add, bandage or visit first.")
    if world.standoff or (play.state.scene and play.state.scene.forced):
        raise KeeperError("The way is barred. Choose by number, or go home with: visit")
    typed = " ".join(
        args.words[1:] if args.words[1:] and key_of(args.words[0]) == "to" else args.words
    )
    if not typed:
        if play.state.delve:
            delving.leave(play)
        play.state.scene = None
        _open_menu(play, world, "travel")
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
    return Reply(land_view.data(world))


@command(
    "job",
    "N",
    aliases=["jobs take", "accept"],
    complete=lambda play: (
        [str(j.number) for j in play.state.world.jobs] if play.state.world else []
    ),
)
def job(play: Keep, args: Args) -> None:
    """Take a job, by the number that jobs shows. Keeper pays when it is done."""
    world = town.at_home(play, "take a job")
    number = whole(
        args.need("the job's number", "job 1. To list them: jobs"), "The job's number", 1, 10**9
    )
    if not (found := [each for each in world.jobs if each.number == number]):
        raise KeeperError(f"Job {number} is not on offer. To see what is: jobs")
    world.menu = ""
    jobs.take(play, found[0])


@command("market")
def market(play: Keep, args: Args) -> Reply:
    """List what your gold would buy at the Keep."""
    _open_menu(play, town.at_home(play, "go to market"), "market")
    dear = "Goods are dear while a road is cut. " if town.marked_up(play, 100) > 100 else ""
    return Reply(view=[aside(f"{dear}What {play.state.gold:,} gold will buy:")])


@command("train", "WHO", complete=parsing.characters)
def train(play: Keep, args: Args) -> None:
    """Pay for a level, at the Keep."""
    town.at_home(play, "train")
    for who in parsing.several(play, args):
        town.train(play, who)


@command("walls")
def walls(play: Keep, args: Args) -> None:
    """Pay for a point of the Keep's strength. Each costs more than the last."""
    town.at_home(play, "mend the walls")
    if not town.can_build(play):
        raise KeeperError("The walls are as good as gold can make them.")
    town.build_walls(play)


@command("ransom", "WHO", complete=_people)
def ransom(play: Keep, args: Args) -> None:
    """Buy back someone who was carried off."""
    world = town.at_home(play, "pay a ransom")
    if not (held := [each.name for each in world.people if each.held_at]):
        raise KeeperError("Nobody is being held.")
    town.ransom(play, world.person(match(args.text or held[0], held, "captive")))


@command("accuse", "[WHO]", complete=_people)
def accuse(play: Keep, args: Args) -> Reply:
    """Name the traitor. If you are wrong, the Keep pays. Alone, it lays out clues and people."""
    world = town.at_home(play, "accuse someone")
    if world.caught:
        raise KeeperError(f"{world.traitor} is in the cells already.")
    if not args.text:
        _open_menu(play, world, "accuse")
        cost = f"Name one. A wrong guess costs the Keep {play.rules.world.wrong_accusation}."
        return Reply(view=[*land_view.clues(world, "traitor"), aside(cost)])
    person = world.person(match(args.text, _people(play), "person in the Keep called"))
    if person.cleared:
        raise KeeperError(f"{person.name} has been cleared already.")
    secrets.accuse(play, person)
    return Reply({"right": world.caught})
