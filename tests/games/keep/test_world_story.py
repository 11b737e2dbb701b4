"""The traitor, the villain's plan, terms, fights, and the next world."""

import io
import re
import shutil

import pytest

from keeper.engine.play import SilentPlay
from keeper.games.keep import menus, simulation
from keeper.games.keep.delving import encounters
from keeper.games.keep.delving.offers import attempt
from keeper.games.keep.model.world import Outing, Standoff
from keeper.games.keep.odds import rough
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.combat import fights
from keeper.games.keep.world import calendar, jobs, lairs, prospects, rumors, town, traitor
from keeper.games.keep.world.bots import Careful
from keeper.terminal.render import Renderer
from tests.games.keep.table import SCARRED as RULES
from tests.games.keep.test_world import CONTENT, MIGHTY, act, go, in_a_world
from tests.support import ROOT, Seat

WORLD = RULES.world


def said(table, rule, *given):
    table.play.facts = []
    rule(table.play, *given)
    return " ".join(fact.text for fact in table.play.facts)


def read(table, line):
    table(line)
    out = io.StringIO()
    Renderer(out, color=False).print(table.reply.view)
    return " ".join(out.getvalue().split())


def beaten(table, terms):
    """Break the first faction, and give its leader those terms."""
    world = table.state.world
    faction = world.factions[0]
    lairs.win(table.play, world.place(faction.lair))
    table(f"choose {terms}")
    return faction


def meet(table, text="Some foes", powers=(), **foes):
    table.state.met = encounters.band_encounter(table.play, text, foes)
    table.state.met.powers = list(powers)
    table.state.world.standoff = Standoff()


def innocent(world):
    return next(each for each in world.people if each.name != world.traitor)


# The traitor


@pytest.mark.parametrize("knows", [True, False])
def test_a_job_is_given_away_only_if_the_traitor_knows_of_it(knows):
    table, world = in_a_world("job 1")
    others = [each.name for each in world.people if each.name not in world.job.knows]
    world.traitor = world.job.knows[0] if knows else others[0]
    warnings = {traitor.reach(table.play, world.job) for _ in range(20)}
    assert warnings == ({True, False} if knows else {False})


def test_two_jobs_given_away_name_the_one_who_knew_of_both():
    table, world = in_a_world()
    names = [each.name for each in world.people]
    for person in world.people:
        person.alibi = ""
    world.outings = [Outing(place="", knows=k, warned=True) for k in (names[:3], names[2:5])]
    assert traitor.likelihoods(WORLD, world)[names[2]] == 1
    table("accuse")
    assert [each["knows"] for each in table.reply.data["outings"]] == [names[:3], names[2:5]]


def test_a_clue_is_planted_only_where_the_party_was_expected():
    found = set()
    for seed in range(12):
        table, world = in_a_world(seed=seed)
        clue = next(each for each in world.clues if each.about == "traitor")
        world.place(clue.place).warned = is_warned = seed % 4 > 0
        lairs.win(table.play, world.place(clue.place))
        assert clue.doubtful == is_warned
        found.add((is_warned, clue.points_to in world.person(world.traitor).tells))
    assert found == {(False, True), (True, True), (True, False)}


def test_a_wrong_guess_costs_the_keep_and_strengthens_the_villain():
    table, world = in_a_world()
    before = prospects.the_villain(table.play).tough
    assert "has gone over" in table(f"accuse {innocent(world).name}")
    assert world.strength == WORLD.strength - WORLD.wrong_accusation
    assert prospects.the_villain(table.play).tough == before + WORLD.defector_hp


@pytest.mark.parametrize(
    ("sentence", "keep", "hp", "clues"), [("jail", 7, 0, 0), ("turn", 5, -2, 0), ("exile", 5, 0, 2)]
)
def test_a_right_guess_brings_a_motive_and_a_choice(sentence, keep, hp, clues):
    table, world = in_a_world()
    world.strength, before = 5, prospects.the_villain(table.play).tough
    assert CONTENT.people[world.traitor].motive[-12:] in table(f"accuse {world.traitor}")
    assert list(table.menu) == ["jail", "turn", "exile"]
    table(f"choose {sentence}")
    assert (world.strength, len(world.found_clues)) == (keep, clues)
    assert prospects.the_villain(table.play).tough == before + hp


# The villain


def test_a_reprisal_shows_a_power_and_a_place_undoes_it():
    table, world = in_a_world()
    beaten(table, "vassal")
    told = said(table, calendar.pass_days, 1)
    (root,) = [each for each in world.villain.roots if each.known]
    assert f"is {root.power}" in told and root.place in told and world.strength == 9
    assert root.power in prospects.the_villain(table.play).leader_powers
    lairs.win(table.play, world.place(root.place))
    assert root.power not in prospects.the_villain(table.play).leader_powers


def test_finding_the_seat_starts_the_march():
    table, world = in_a_world()
    seat = world.place(world.villain.seat)
    next(each for each in world.clues if each.about == "villain").found = True
    go(table, next(each for each in world.places if each.hex == seat.hex))
    world.caught = True
    assert f"on day {world.day + WORLD.search_days + WORLD.march_days}" in table("choose search")
    world.factions.clear()
    world.jobs.clear()
    calendar.pass_days(table.play, WORLD.march_days - 1)
    assert world.strength == WORLD.strength
    calendar.pass_days(table.play, 1)
    assert world.strength == WORLD.strength - WORLD.march_cost


def test_counsel_tells_what_each_power_undone_and_a_level_would_do():
    table, _ = in_a_world(*["level all"] * 3)
    before = table.state.model_dump()
    table("world odds")
    rows = table.reply.data["rows"]
    assert [(row["undone"], row["levels"]) for row in rows] == [
        *((count, 0) for count in range(4)),
        (3, 1),
    ]
    assert rows[0]["win"] < rows[3]["win"] < rows[4]["win"]
    assert table.state.model_dump() == before


def test_counsel_names_the_level_for_a_fair_fight_and_what_is_still_to_learn():
    table, world = in_a_world()
    assert "Nothing undoes" not in read(table, "world odds")
    world.villain.roots[0].known, world.villain.powers = True, ["gaze"]
    told = read(table, "world odds")
    *unfair, fair = table.reply.data["rows"]
    assert fair["win"] >= 0.5 > max(row["win"] for row in unfair) and fair["levels"] > 1
    assert f"undo 3 powers and train from level 1 to level {1 + fair['levels']}" in told
    assert "2 powers still unknown. Each lair that you break" in told and "gaze" in told


def test_the_chance_is_given_before_a_search():
    table, world = in_a_world()
    next(each for each in world.clues if each.about == "villain").found = True
    go(table, next(each for each in world.places if each.kind == "ruin"))
    assert table.menu["take counsel"].about.endswith("almost never")


@pytest.mark.parametrize("is_named", [True, False])
def test_the_villain_speaks_and_flinches_at_its_name(is_named):
    table, world = in_a_world(party=MIGHTY)
    next(each for each in world.clues if each.points_to == "name").found = is_named
    go(table, seat := world.place(world.villain.seat))
    told = table(f"dungeon {seat.name}")
    while not areas.here(table.play)[0].has_goal_in(areas.here(table.play)[1]):
        told = table(Careful().choose(table.play, list(table.menu.values())).command)
    greeting = CONTENT.villains[world.villain.known_as].greeting
    assert greeting in told and ("flinches: -2 hp" in told) == is_named
    assert greeting not in table("gold +1")


def test_a_siege_says_how_long_is_left_and_what_to_do():
    table, world = in_a_world()
    world.factions.clear()
    world.jobs.clear()
    world.march_ends, world.caught = 2, True
    told = said(table, calendar.pass_days, 1)
    assert "next on day 9" in told and "falls by day 23" in told and world.villain.seat in told
    assert "Assault in 7" in read(table, "world")
    calendar.pass_days(table.play, 20)
    assert world.outcome is None
    calendar.pass_days(table.play, 1)
    assert (world.day, world.outcome) == (23, "lost")


def test_the_fall_is_not_told_after_a_rest_and_the_next_world_lists_its_own(keep):
    keep("rules set world.rest_days 28", "world new", "npc add Old Meg")
    while "the Keep falls" not in (told := keep.shown("visit")):
        assert keep.status["world"]["day"] < 400
    assert "days of rest" not in told and "new bandage" not in told
    keep("world new")
    with keep.looking() as context:
        people = {each.name for each in context.state.world.people}
    assert {row["name"] for row in keep.rows("npc")} == people | {"Old Meg"}
    assert len(keep.rows("thread")) == 2


# Terms


def test_a_killed_leader_is_avenged_on_the_road():
    table, world = in_a_world()
    faction = beaten(table, "kill")
    (hunter,) = world.hunters
    world.day = hunter.due
    for place in world.places:
        place.held_by = ""
    assert hunter.name in table(f"travel {faction.lair}")
    assert table.state.met.leader == hunter.name and not world.hunters


def test_a_vassal_pays_for_some_weeks_at_least_and_may_then_revolt():
    table, world = in_a_world()
    faction, gold = beaten(table, "vassal"), table.state.gold
    table.play.rules = RULES.model_copy(update={"world": WORLD.model_copy(update={"revolt": 1})})
    calendar.pass_days(table.play, WORLD.loyal_weeks * WORLD.week)
    assert table.state.gold == gold + WORLD.loyal_weeks * WORLD.tribute
    calendar.pass_days(table.play, WORLD.week)
    assert world.dwellers(world.place(faction.lair)) is faction and not faction.is_vassal


def test_an_exile_tells_of_the_villain_and_clears_a_suspect():
    table, world = in_a_world()
    faction = beaten(table, "exile")
    (cleared,) = [each for each in world.people if faction.leader in each.alibi]
    assert cleared.name != world.traitor
    go(table, world.place(faction.lair))
    for line in "clues", "accuse":
        assert f"{cleared.name} (cleared by {faction.leader})" in read(table, line)
    table.refuses(f"accuse {world.traitor}", "only at the Keep")
    assert any(clue.about == "villain" for clue in world.found_clues)


def test_terms_promise_nothing_that_they_cannot_give():
    table, world = in_a_world()
    world.caught = True
    for clue in world.clues:
        clue.found = True
    for root in world.villain.roots:
        root.known = True
    lairs.win(table.play, world.place(world.factions[0].lair))
    assert "no stronger" in table.menu["kill"].about
    assert "for nothing" in table.menu["exile"].about


def test_a_broken_bargain_ends_all_dealing():
    table, world = in_a_world("gold +999")
    first, second = world.factions[:2]
    go(table, world.place(first.lair))
    table("choose buy peace")
    assert "breaks your bargain" in table.menu["go in"].about
    table("dungeon", "dungeon leave")
    go(table, world.place(second.lair))
    assert world.betrayed == first.name and "buy peace" not in table.menu


def test_a_captive_whose_job_expires_is_lost_for_good():
    table, world = in_a_world()
    act(table, world.factions[1], "kidnap")
    world.jobs.pop()
    jobs.refill(table.play)
    (job,) = [each for each in world.jobs if each.captive]
    world.day = job.due + 1
    jobs.expire(table.play)
    jobs.refill(table.play)
    assert world.person(job.captive).gone == "lost"
    assert not any(each.captive == job.captive for each in world.jobs)


# Fights and checks


@pytest.mark.parametrize(
    ("foe", "choice"), [("goblins", "drive them off"), ("skeletons", "cut them down")]
)
def test_the_outmatched_make_no_fight_and_the_dead_do_not_run(foe, choice):
    table, _ = in_a_world(party=MIGHTY)
    meet(table, **{foe: "some"})
    assert list(table.menu) == [choice]
    table(f"choose {choice}")
    assert (table.state.met, table.state.fights) == (None, 0)


def test_a_worlds_foes_tire():
    table, _ = in_a_world(party=[f"add {name} fighter hp=99" for name in ("Ann", "Bo")])
    meet(table, ogre=1)
    table.state.met.tough = 50
    table("fight", "round", "round", "round")
    assert table.marks("Ogre") == ["desperate", "winded"]


@pytest.mark.parametrize(("foes", "label"), [({"wolf": 1}, "safe"), ({"troll": 3}, "deadly")])
def test_the_menu_and_odds_give_a_fight_the_same_label(foes, label):
    table, _ = in_a_world()
    meet(table, **foes)
    assert table.menu["fight"].about.startswith(label)
    table("odds")
    assert table.reply.data["verdict"].startswith(label)


def test_a_fight_that_the_rule_of_thumb_misjudges_has_the_label_of_its_odds():
    table, _ = in_a_world()
    meet(table, ogre=1)
    table.state.luck = 20  # the guess counts it, and this table never spends it
    table.state.met.tough = 14
    (ogre,) = fights.preview_foes(table.play, table.state.met)
    guess = rough.label(rough.chance(rough.hp_cost(RULES, table.state, [ogre]), table.state))
    table("odds")
    label = rough.label(table.reply.data["win"])
    assert table.menu["fight"].about.startswith(label) and label != guess


def test_auto_says_what_it_left_unused_in_a_lost_fight():
    table, _ = in_a_world("take potion of healing", "fight 3 trolls")
    assert re.search(r"left \d casts? and 1 item", table("auto"))


def test_a_lairs_archery_is_not_shared_by_its_beasts():
    table, _ = in_a_world()
    meet(table, powers=["archer"], goblins="some", wolf=1)
    seen = fights.preview_foes(table.play, table.state.met)
    assert [foe.name for foe in seen if "archer" in foe.powers] == ["Goblins"]


def test_a_check_goes_to_the_one_it_suits_whatever_their_levels():
    table, _ = in_a_world(*["level aldric"] * 3)
    chosen = [attempt(table.play, each, []).who.name for each in ("str", "dex", "int")]
    assert chosen == ["Aldric", "Wren", "Maëlle"]


def test_a_trap_can_be_turned_on_the_leader():
    table, world = in_a_world(party=MIGHTY)
    go(table, world.place(world.factions[0].lair))
    table("dungeon")
    site, room = areas.here(table.play)
    room.trap = areas.Trap(sign="A wire", text="It twangs", save="dex")
    areas.save_room(table.play, site, room)
    table("choose turn it dice=6")
    assert areas.here(table.play)[0].sprung == WORLD.trap_worth


def test_whoever_the_foes_were_busy_with_is_there_afterward():
    table, _ = in_a_world(party=MIGHTY)
    text, scene = next(iter(CONTENT.afterward.items()))
    meet(table, text, troll=1)
    table.state.met.text = text
    table("fight", "auto")
    assert table.state.scene == scene


def test_the_market_keeps_its_numbers():
    table, _ = in_a_world("gold +60", "market")
    before = [label.strip("()") for label in table.menu]
    table("train aldric")
    assert [label.strip("()") for label in table.menu] == before


def test_a_fight_offers_each_spell_once():
    table, _ = in_a_world("fight ogre and orcs and wolf")
    spells = [each.label.split()[0] for each in table.menu.values() if each.kind == "cast"]
    assert sorted(spells) == ["Light", "Sleep"]


def test_no_rumor_is_heard_of_a_broken_faction():
    table, world = in_a_world()
    faction = beaten(table, "kill")
    assert not any(faction.name in each.text for each in rumors.unheard(world))


def test_a_homecoming_tells_of_what_happened():
    table, world = in_a_world()
    go(table, world.place(world.factions[0].lair))
    world.note("bond", who="Aldric", other="Wren")
    world.note("won", foes="Orcs")
    told = table("visit")
    assert "Aldric" in told and "Wren" in told and "Orcs" not in told


# The next world, and the last release's


@pytest.mark.parametrize(
    ("choice", "levels"),
    [("all ride again", [4, 4, 4, 4]), ("hand over", [1, 1, 1, 1]), ("retire", [4, 4, 4, 1])],
)
def test_the_next_world_inherits_a_hero_a_spared_leader_and_a_twist(choice, levels):
    table, old = in_a_world(*["level all"] * 3)
    table["Wren"].scars.append("one eye")
    spared = beaten(table, "exile").leader
    old.outcome = "won"
    town.begin(table.play)
    world = table.state.world
    assert world.twist.text and [each.name for each in world.hunters] == [spared]
    assert world.villain.known_as != old.villain.known_as
    table(f"choose {choice}")
    assert [who.level for who in table.state.party] == levels
    assert (world.person("Wren") in world.residents) == (choice != "all ride again")
    assert bool(world.edge) == (choice != "hand over")


def test_a_world_of_format_2_plays_to_its_end(tmp_path):
    """The bulk is played in memory, from the file's own state, rules and documents."""
    path = shutil.copy(ROOT / "tests/campaigns/format-2/keep.keeper", tmp_path / "old.keeper")
    with Seat(path) as seat:
        seat("cancel", "set luck save", "auto")
        with seat.looking() as context:
            play = SilentPlay.seeded(context.state, context.rules, 1)
            play.documents, play.preferences = context.documents, {"luck": "save"}
            for who in play.state.party:
                who.attack = who.damage = who.dr = 9
            kinds = {choice.kind for choice, _ in simulation.moves_of(play, Careful())}
            assert play.state.world.outcome == "won" and {"terms", "search"} <= kinds
            assert menus.choices(play)
        seat("rules set world.rest_days 28")
        for _ in range(20):
            if any(fact.kind == "epilogue" for fact in seat("visit").facts):
                break
        assert seat.status["world"]["outcome"] == "lost"
        assert seat("world new", "status").data["world"]["day"] == 1
        assert seat("verify").data["sound"]
