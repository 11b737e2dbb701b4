"""Nothing that the party has not learned shows anywhere."""

from contextlib import suppress
from pathlib import Path

import pytest

from keeper import KeeperError
from keeper.games.keep import menus, simulation
from keeper.games.keep.world import traitor, world_view
from keeper.games.keep.world.bots import Careful
from keeper.journal.sql import VIEWS
from tests.games.keep.table import SCARRED, Table
from tests.games.keep.test_world import CONTENT, READY, in_a_world
from tests.support import Seat

READS = """status; world; map land; moves; hint; jobs; rumors; look; recap; places; npc; location
thread; news; journeys; log last=all; history 999; odds; tables; stats; missions; bestiary
accuse; world odds"""
TAB = ("travel ", "dungeon ", "map ", "at ", "accuse ", "ransom ", "choose ", "fights where=")


def unlearned(world):
    words = [place.name for place in world.places if not place.known]
    words += [clue.text for clue in world.clues if not clue.found]
    words += [rumor.text for rumor in world.rumors if not rumor.heard]
    words += [world.villain.name] if world.villain_name != world.villain.name else []
    gifts = CONTENT.villains[world.villain.known_as].gifts
    words += [gifts[root.power].thing for root in world.villain.roots if not root.known]
    words += [] if world.caught else [CONTENT.people[world.traitor].motive[-20:]]
    words += [hunter.text for hunter in world.hunters]
    return [*words, world.villain.motive]


def everything_shown(seat):
    parts = []
    for line in READS.replace("\n", "; ").split("; "):
        with suppress(KeeperError):
            result = seat(line)
            parts += repr(result), repr(result.view)
    parts += [repr(seat.campaign._runner.completions(line)) for line in TAB]
    with seat.looking() as context:
        parts += [repr(context.logbook.rows(f"SELECT * FROM {view}")) for view in (*VIEWS, "log")]
        parts.append(repr(context.game.guide.present_map(context)))
    for kind in "story", "markdown", "html":
        seat(f"export {kind} out overwrite")
        parts.append(Path("out").read_text(encoding="utf-8"))
    return " ".join(parts).replace("\\'", "'").replace("&#39;", "'")


@pytest.mark.parametrize("seed", range(2))
def test_no_secret_shows_early(tmp_path, seed):
    with Seat(tmp_path / "secret.keeper", seed=seed) as seat:
        assert not any(fact.dice for fact in seat(*READY, "set luck save", "world new").facts)
        for _ in range(3):
            with seat.looking() as context:
                world = context.state.world
            shown = everything_shown(seat)
            assert [words for words in unlearned(world) if words in shown] == []
            assert all(place.name in shown for place in world.places if place.known)
            for _ in range(35):
                seat(seat("hint").data["command"])


def test_a_place_not_yet_heard_of_is_refused_like_one_that_is_not_there(keep):
    keep("world new")
    with keep.looking() as context:
        seat = context.state.world.villain.seat
    assert keep.refuses(f"travel {seat}").replace(seat, "Nowhere") == keep.refuses("travel Nowhere")


def test_the_bot_and_the_menus_do_not_know_the_answers():
    """With another traitor, seat and roots that fit what is known, all goes the same way."""
    play, bot, compared = simulation.begun(Table(*READY).state, SCARRED, "7"), Careful(), 0
    world = play.state.world

    def shown():
        choices = menus.choices(play)
        return (
            [each._replace(subject=None) for each in choices],
            bot.choose(play, choices)._replace(subject=None),
            world_view.drawn(world),
        )

    for _, _ in zip(range(250), simulation.moves_of(play, bot), strict=False):
        seat, before = world.place(world.villain.seat), shown()
        truth = world.traitor, seat.hex, world.villain.roots
        if not (world.caught or seat.known):
            odds = traitor.likelihoods(play.rules.world, world)
            world.traitor = [name for name in odds if odds[name]][-1]
            elsewhere = {"place": world.factions[0].lair}
            world.villain.roots = [
                r if r.known else r.model_copy(update=elsewhere) for r in truth[2]
            ]
            seat.hex = next(place.hex for place in world.places if place.kind == "ruin")
            assert shown() == before
            world.traitor, seat.hex, world.villain.roots = truth
            compared += 1
    assert compared > 100


def test_reveal_asks_first(keep):
    keep("world new")
    assert keep("world reveal").question.choices == ["yes", "no"]
    assert keep("no").data == {}
    told = keep("world reveal", "yes").data
    assert told["traitor"] in [row["name"] for row in keep.rows("npc")]
    assert {rumor["true"] for rumor in told["rumors"]} == {True, False}
    assert told["villain"] not in keep.shown("log last=all")


def test_no_die_or_pick_tells_whether_the_traitor_knew():
    drawn = set()
    for knows in True, False:
        table, world = in_a_world("job 1")
        others = [each.name for each in world.people if each.name not in world.job.knows]
        world.traitor, table.play.inputs = world.job.knows[0] if knows else others[0], []
        traitor.reach(table.play, world.job)
        assert not any(fact.dice for fact in table.play.facts)
        drawn.add(tuple(each.what for each in table.play.inputs))
    assert len(drawn) == 1
