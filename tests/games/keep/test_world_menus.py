"""What the numbered choices of a world offer, and what they say of it."""

import pytest

from keeper.games.keep.delving import encounters
from keeper.games.keep.rules import areas, facts
from keeper.games.keep.world import lairs
from tests.games.keep.table import Table
from tests.games.keep.test_world import act, go, in_a_world


def test_a_full_pack_leaves_room_for_spells_in_a_fight():
    items = ["flask of oil", "smoke pot", "scroll of flame", "scroll of binding", "dread horn"]
    items += ["potion of speed", "scroll of keen edges", "phoenix arrow", "door chalk"]
    table = Table("add Marl wizard level=4", *(f"take {i}" for i in items))
    table("fight bugbear and orcs and wolf")
    kinds = [choice.kind for choice in table.menu.values()]
    assert (len(kinds), kinds[0], kinds[-1]) == (12, "round", "flee")
    assert {"cast", "use", "target"} <= set(kinds)


def test_one_and_two_answer_yes_and_no_only_where_numbers_take_choices(keep):
    keep("bench brenna", "bench wren", "bench maelle", "fight wolf hp=9", "defend dice=1,6")
    keep.refuses("1")
    keep("cancel", "end", "world new", "fight wolf hp=9")
    luck = keep.status["luck"]
    assert keep("defend dice=2,6", "2", "status").data["luck"] == luck
    assert keep("heal all", "defend dice=2,6", "1", "status").data["luck"] == luck - 1


def test_back_leaves_a_menu(keep):
    top = keep("world new", "moves").data
    assert keep("market", "moves").data != top
    assert keep("back", "moves").data == top
    keep.refuses("back", "no answer")


def test_training_says_what_it_brings():
    table, _ = in_a_world("gold +999", "market", party=["add Ann fighter level=2"])
    assert "level 3, +1 attack, +1 damage" in table.menu["train Ann"].about


def test_the_suspects_come_before_a_spell_to_learn_and_captives_are_marked():
    table, world = in_a_world("level Marl", "accuse", party=["add Marl wizard"])
    world.people[0].held_at = world.factions[0].lair
    assert table.menu[world.people[0].name].about.endswith("a captive")


@pytest.mark.parametrize("spare", [0, 7])
def test_a_journey_takes_the_days_that_were_shown(spare):
    table, world = in_a_world()
    for cell in world.hexes:
        cell.seen = True
    place = max((p for p in world.places if p.kind == "lair"), key=lambda p: p.danger)
    place.known, world.heading, world.spare_hours = True, place.name, spare
    choice, day = table.menu[f"on to {place.name}"], world.day
    table(choice.command)
    assert choice.about.startswith(f"{world.day - day} day")


def test_a_thing_that_someone_wants_earns_their_thanks():
    table, world = in_a_world()
    place, gold = next(each for each in world.places if each.prizes), table.state.gold
    fee = table.play.rules.world.finders_fee * place.danger * len(place.prizes)
    go(table, place)
    lairs.win(table.play, place)
    assert table.state.gold == gold + fee > gold


def test_a_freed_place_is_not_taken_again_at_once():
    table, world = in_a_world()
    havens = [place for place in world.places if place.kind == "haven"]
    for place in havens:
        place.held_by = world.factions[0].name
        lairs.free(table.play, place)
    act(table, world.factions[0], "take")
    assert not any(place.held_by for place in havens)
    world.day = havens[0].safe_until
    act(table, world.factions[0], "take")
    assert any(place.held_by for place in havens)


def test_with_foes_before_and_behind_a_second_retreat_leads_out():
    table = Table("add Ann fighter", "dungeon Pit rooms=6", "explore")
    site = areas.here(table.play)[0]
    for room in areas.rooms_of(table.play.documents, site):
        room.foes = encounters.band_encounter(table.play, "An ogre", {"ogre": 1})
        areas.save_room(table.play, site, room)
    table("choose retreat")
    assert table.state.delve.room == 1
    table("choose retreat")
    assert table.state.delve is None


def test_looking_at_the_market_writes_no_history(keep):
    before = keep("world new", "gold +50", "history").data, keep.rows("log last=all")
    assert "potion" in keep.shown("market")
    keep.restart()
    assert any(row["command"].startswith("buy") for row in keep.rows("moves"))
    keep("choose back")
    assert (keep("history").data, keep.rows("log last=all")) == before


@pytest.mark.parametrize("name", ["Sleep", "Again", '"A=B"', "Goblins", "On"])
def test_every_line_of_a_menu_works_whatever_a_character_is_called(keep, name):
    keep(f"add {name} wizard spells=Sleep,Zap", "set luck never", "world new", "gold +900")
    keep("take potion of healing", f"hurt {name} 1")
    for opening in "look", "market", "fight goblins":
        keep(opening)
        for row in [row for row in keep.rows("moves") if row["command"] != "choose back"]:
            last = keep.rows("history 1")
            if keep(row["command"]).question:
                keep("cancel")
            elif keep.rows("history 1") != last:
                keep("undo")


@pytest.mark.parametrize("is_passing", [True, False])
def test_a_way_past_those_who_hold_a_place_is_offered_only_to_those_going_by(is_passing):
    table, world = in_a_world("gold +999")
    place = next(each for each in world.places if each.kind == "haven")
    place.held_by, world.heading = world.factions[0].name, world.factions[0].lair * is_passing
    go(table, place)
    lairs.confront(table.play, place)
    fight, *past, retreat = table.menu.values()
    assert fight.kind == "fight" and f"they keep {place.name}" in retreat.about
    assert bool(past) == is_passing and all("only to get by" in each.about for each in past)


@pytest.mark.parametrize("spare", [0, -1])
def test_a_job_is_shown_as_too_late_exactly_when_it_would_run_out(spare):
    table, world = in_a_world()
    job = next(each for each in world.jobs if each.place == world.factions[0].lair)
    for place in world.places:
        place.held_by = ""
    job.due, job.knows, is_late = world.day + 2 + spare, [], spare < 0
    assert ("cannot do it in time" in table.menu[job.title].about) == is_late
    table(f"job {job.number}")
    assert ("too late" in table.menu[f"on to {job.place}"].about) == is_late
    table(f"travel {job.place} dice=6")
    assert ("too late" in table.menu["go in"].about) == is_late
    table("dungeon")
    assert (world.job is None) == is_late


def test_the_first_room_shows_the_alarm_of_those_who_expect_you():
    table, world = in_a_world()
    job = next(each for each in world.jobs if each.place == world.factions[0].lair)
    table(f"job {job.number}")
    go(table, place := world.place(job.place))
    place.warned = True
    table("dungeon")
    (room,) = [fact for fact in table.play.facts if isinstance(fact.payload, facts.RoomEntered)]
    assert table.state.delve.alarm == 3 and "●●●○○○" in repr(room.view)


def test_training_says_why_it_is_dearer():
    table, _ = in_a_world("gold +999", "train wren", "market")
    assert table.menu["train Wren"].costs.gold == 210
    assert table.menu["train Wren"].about.endswith("140 once the rest catch up")
    assert "catch up" not in table.menu["train Aldric"].about


def test_the_menu_and_a_refusal_give_a_jobs_own_number():
    table, world = in_a_world()
    del world.jobs[0]
    assert table.menu[world.jobs[0].title].about.startswith("job 2,")
    table.refuses("job 1", "Type job 2 or job 3")


def test_a_homecoming_fits_on_a_screen_with_its_news(keep):
    keep("set luck save", "world new", "edit Aldric attack=9 damage=9 dr=9")
    for _ in range(150):
        if "answers for" in (told := keep.shown(keep("hint").data["command"])):
            break
    assert "answers for" in told and "market" in told and len(told.splitlines()) <= 21
