"""The Borderlands, from its making to its end."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from keeper import KeeperError
from keeper.engine.documents import Documents
from keeper.games.keep import simulation
from keeper.games.keep.model import content
from keeper.games.keep.rules import areas
from keeper.games.keep.world import calendar, lairs, land, schemes, secrets, traitor
from keeper.games.keep.world.bots import Careful
from tests.games.keep.table import SCARRED as RULES
from tests.games.keep.table import Table
from tests.support import PARTY, ROOT, Seat, script

READY = [line for line in script("ready-party.txt") if not line.startswith("#")]
CONTENT = content.of(Documents())
MIGHTY = [f"add {name} fighter level=6 attack=9 damage=9 dr=9 hp=99" for name in ("Ann", "Bo")]


def in_a_world(*lines, seed=1, party=READY):
    table = Table(*party, seed=seed, rules=RULES)
    table.play.documents = simulation.begun(table.state, RULES, str(seed)).documents
    table(*lines)
    return table, table.state.world


def go(table, place):
    """Be there, with no journey."""
    world = table.state.world
    world.at = place.hex
    land.learn_of(world, place.name)


def act(table, faction, does):
    faction.scheme = faction.scheme.model_copy(deep=True)
    faction.step, faction.scheme.steps[0].does = 0, does
    schemes.advance(table.play, faction)


@pytest.mark.parametrize("seed", range(40))
def test_every_world_is_whole_and_points_at_real_things(seed):
    _, world = in_a_world(seed=seed)
    names, kinds = [place.name for place in world.places], Counter(p.kind for p in world.places)
    assert 30 <= len(world.hexes) <= 40 and len(land.routes(RULES.world, world, world.at)) == len(
        world.hexes
    )
    assert len(set(names)) == len(names) == len({place.hex for place in world.places}) + 1
    assert (kinds["lair"], len(world.people)) == (5, 8) and kinds["ruin"] + kinds["haven"] >= 6
    ravine = sorted(
        (p for p in world.places if world.hexes[p.hex].terrain == "ravine"), key=lambda p: p.danger
    )
    assert [place.danger for place in ravine] == [1, 2, 3, 4]
    assert all(b.hex in land.NEIGHBORS[a.hex] for a, b in pairwise(ravine))
    assert 2 <= len(world.jobs) <= 3 and all(world.place(job.place).known for job in world.jobs)
    assert sum(not rumor.true for rumor in world.rumors) == len(world.rumors) // 3
    for rumor in world.rumors:
        place, faction = world.place(rumor.place), world.dwellers(world.place(rumor.place))
        truths = (
            [*place.prizes, place.guardian.text.split(",")[0].lower()] if place.guardian else []
        )
        truths += [faction.rival, CONTENT.lists[f"trait: {faction.trait}"][0]] if faction else []
        assert rumor.true == any(
            f"{truth} " in rumor.text.replace(".", " ").replace(",", " ") for truth in truths
        )
    for clue in world.clues:
        assert lairs.has_a_dungeon(world.place(clue.place))
        clue.found = True
    for place in world.places:
        place.known = place.kind != "seat"
    assert traitor.likelihoods(RULES.world, world)[world.traitor] == 1
    assert len({root.place for root in world.villain.roots}) == 3
    assert [each.hex for each in secrets.likely_ruins(world)] == [
        world.place(world.villain.seat).hex
    ]


@pytest.mark.parametrize("seed", range(6))
def test_every_world_can_be_won_by_its_menus(seed):
    table = Table(*MIGHTY)
    play = simulation.begun(table.state, RULES, f"won {seed}")
    kinds = Counter(choice.kind for choice, _ in simulation.moves_of(play, Careful()))
    assert play.state.world.outcome == "won" and kinds["search"] == 1


@pytest.mark.parametrize("seed", range(6))
def test_doing_nothing_loses(seed):
    table, world = in_a_world(seed=seed)
    calendar.pass_days(table.play, 170)
    assert (world.outcome, world.strength) == ("lost", 0)


def test_a_journey_takes_days_and_stops_for_what_turns_up():
    table, world = in_a_world()
    lair = world.factions[0].lair
    for place in world.places:
        place.held_by = ""
    table(f"travel {lair} dice=6")
    assert (world.day, world.here[0].name) == (2, lair)
    table("visit")
    assert world.day == 6 and world.at_home
    for place in world.places:
        place.held_by = ""
    table.play.typed.append("1")
    assert "on the way" in table(f"travel {lair}")
    assert table.state.scene or table.state.met or table.menu[f"on to {lair}"]


def test_a_cut_road_is_slow_and_dear_until_it_is_freed():
    table, world = in_a_world("gold +100", party=MIGHTY)
    act(table, faction := world.factions[1], "cut")
    place = next(each for each in world.places if each.held_by == faction.name)
    cut = land.cut_roads(world)
    assert land.hours(RULES.world, world, place.hex, cut) > RULES.world.hours.road
    table("buy potion of healing")
    assert table.state.gold == 55
    table(f"travel {place.name} dice=6")
    table.refuses("travel the keep", "barred")
    for _ in range(RULES.world.holding_bands):
        assert place.held_by
        table("fight", "auto")
        table.state.scene = None
    assert (place.held_by, faction.step) == ("", 0)


def test_a_captive_is_ransomed_or_freed():
    table, world = in_a_world("gold +999")
    for _ in range(2):
        act(table, faction := world.factions[1], "kidnap")
    first, second = [each for each in world.people if each.held_at == faction.lair]
    table(f"ransom {first.name}")
    go(table, world.place(faction.lair))
    world.clues[0].place = faction.lair
    assert "is free" in table("choose buy peace")
    assert (first.held_at, second.held_at, faction.attitude) == ("", "", "bought")
    assert {clue.place for clue in world.found_clues} == {faction.lair}


def test_a_faction_is_turned_on_its_rival():
    table, world = in_a_world("gold +99")
    faction = world.factions[0]
    faction.ally = ""
    go(table, world.place(faction.lair))
    table("choose stir dice=6")
    assert faction.quiet_until == world.faction(faction.rival).quiet_until == world.day + 21


def test_a_finished_scheme_costs_the_keep_and_walls_mend_it():
    table, world = in_a_world("gold +200")
    table.refuses("walls", "as good as")
    world.factions[2].step = 3
    schemes.advance(table.play, world.factions[2])
    assert (world.strength, world.factions[2].step) == (8, 0)
    table("walls", "walls")
    assert (world.strength, table.state.gold) == (10, 0)


def test_a_lair_shares_a_trait_learns_breaks_and_is_moved_into():
    table, world = in_a_world(party=MIGHTY)
    job = next(each for each in world.jobs if each.place == world.factions[0].lair)
    table(f"job {job.number}")
    faction, lair, luck = world.factions[0], world.place(job.place), table.state.luck
    go(table, lair)
    table("dungeon")
    areas.here(table.play)[0].tactics = ["sneaking", "sneaking", "spells"]
    table("visit")
    go(table, lair)
    assert "bells" in table("dungeon")
    powers = set()
    while not lair.won:
        table(Careful().choose(table.play, list(table.menu.values())).command)
        if table.state.delve and (met := areas.here(table.play)[1].foes):
            powers |= set(met.powers)
    assert {faction.trait, "watchful"} <= powers
    assert faction.broken_on and table.state.mission is None and table.state.luck > luck
    assert world.person(job.patron).regard > 0
    world.strength = 99
    table("choose exile", "visit")
    calendar.pass_days(table.play, 7 * RULES.world.empty_weeks + 7)
    assert world.dwellers(lair).name != faction.name and not lair.won
    go(table, lair)
    table("dungeon")
    assert not areas.here(table.play)[0].done


def test_jobs_expire_and_the_patron_remembers():
    table, world = in_a_world("job 1")
    patron = world.person(world.job.patron)
    table.refuses("job 2", "still open")
    table(*["visit"] * 9)
    assert (table.state.mission, patron.regard) == (None, -1)
    assert len(world.jobs) >= 2 and all(job.due >= world.day for job in world.jobs)


def test_gold_buys_a_level_and_a_hireling_only_at_the_keep():
    table, world = in_a_world("gold +140", "train wren", "hire", "hire")
    assert (table["Wren"].level, len(table.state.party), table.state.gold) == (2, 6, 0)
    table.refuses("train aldric", "costs 50")
    table.refuses("train wren", f"costs {RULES.world.training[1] * 3 // 2}")
    table.refuses("hire", "Nobody else")
    go(table, world.place(world.factions[0].lair))
    table.refuses("train aldric", "only at the Keep")


@pytest.mark.parametrize(("choice", "gold", "days"), [("send", 100, 3), ("work", 200, 10)])
def test_a_lost_fight_costs_gold_or_days(choice, gold, days):
    table, world = in_a_world("gold +200")
    go(table, world.place(world.factions[0].lair))
    table("fight ogre", "hurt all 9")
    table.refuses("visit", "as captives")
    table(f"choose {choice}")
    assert (
        table.state.gold == gold and world.day > days + 3 and world.at_home and table.state.standing
    )


def test_the_end_is_told_from_the_logbook_and_play_goes_on(keep):
    keep("set luck save", "world new", "fight orcs", "auto")
    assert {"Who in the Keep is helping them?"} <= {row["name"] for row in keep.rows("thread")}
    assert len(keep.rows("npc")) == 8
    keep.refuses("world new", "under way")
    while not keep.status["world"]["outcome"]:
        result = keep("visit")
    told = " ".join(fact.text for fact in result.facts if fact.kind == "epilogue")
    assert "the Keep falls" in told and "against Orcs" in told
    assert not any(
        fact.kind in ("epilogue", "keep") for _ in range(3) for fact in keep("visit").facts
    )
    assert keep("world new").data == {"day": 1, "keep": 10, "outcome": None, "place": "The Keep"}
    assert keep("verify").data["sound"]


OTHER_LINES = """undo; undo 3; redo; note Hm.; visit; fight goblins; flee; end parley
mission success; mission fail; mission start Mine; dungeon Own
dungeon leave; dungeon; wander; hurt all 9; bury wren
gold +300; travel wilds; travel; accuse; market; level all; explore; loot; add random; bench aldric
rules set extras false; rules set extras true; set dice manual; set dice auto
back; cancel; rumor"""


@pytest.mark.parametrize("seed", range(2))
def test_random_play_with_undo_never_sticks(tmp_path, seed):
    others, random = [x.strip() for x in OTHER_LINES.replace("\n", ";").split(";")], Random(seed)
    with Seat(tmp_path / "world.keeper", seed=seed) as seat:
        seat(*PARTY, "world new", *["note Undo stops short of the world."] * 9)
        for step in range(120):
            moves = seat.rows("moves")
            if random.random() < 0.3:
                with suppress(KeeperError):
                    seat(random.choice(others))
            else:
                seat(random.choice(moves)["command"])
            if step % 40 == 39:
                assert seat("verify").data["sound"]
        for line in "recap", "map land", "journeys", "news", "export html a", "export markdown b":
            assert seat.shown(line)


def test_a_player_adds_to_the_tables(keep, tmp_path):
    page = (ROOT / "docs/world.md").read_text(encoding="utf-8")
    text = page.split("```toml\n")[1].split("```")[0]
    (tmp_path / "mine.toml").write_text(text.replace("bugbear", "bugbare"), encoding="utf-8")
    keep.refuses("world load mine.toml", "Did you mean bugbear")
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    keep("world load mine.toml")
    with keep.looking() as context:
        assert set(content.of(context.documents).wonders) > set(CONTENT.wonders)


def test_simulate_world(keep):
    found = keep("simulate world bot=timid games=2").data
    assert (found["games"], found["wins"], found["unfinished"]) == (2, 0, 0)
    assert keep.status["world"] is None


@pytest.mark.parametrize(("is_caught", "cost"), [(False, 1), (True, 0)])
def test_the_traitor_sabotages_until_caught(is_caught, cost):
    table, world = in_a_world()
    if is_caught:
        table(f"accuse {world.traitor}")
    world.factions.clear()
    world.jobs.clear()
    before = world.strength
    calendar.pass_days(table.play, 7 * RULES.world.sabotage_weeks)
    assert before - world.strength == cost


def test_a_leader_beaten_with_the_extras_off_is_beaten():
    table, world = in_a_world(party=MIGHTY)
    faction = world.factions[0]
    go(table, lair := world.place(faction.lair))
    table("dungeon")
    while not areas.here(table.play)[0].has_goal_in(areas.here(table.play)[1]):
        table(Careful().choose(table.play, list(table.menu.values())).command)
    table("fight")
    table.play.rules = RULES.model_copy(update={"extras": False})
    table("auto")
    assert lair.won and faction.broken_on


def test_a_players_list_adds_to_the_shipped_one(keep, tmp_path):
    (tmp_path / "mine.toml").write_text('[lists]\nhamlets = ["Frogmere"]\n', encoding="utf-8")
    keep("world load mine.toml")
    with keep.looking() as context:
        hamlets = content.of(context.documents).lists["hamlets"]
    assert hamlets == [*CONTENT.lists["hamlets"], "Frogmere"]
    assert keep("world new", "status").data["world"]["day"] == 1
