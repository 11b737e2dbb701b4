"""Decisions in a dungeon."""

from collections import Counter
from random import Random

import pytest

from keeper.engine.documents import Documents
from keeper.games.keep import menus
from keeper.games.keep.model import content
from keeper.games.keep.model.state import Encounter
from keeper.games.keep.rules import areas
from keeper.games.keep.rules.areas import Treasure
from keeper.games.keep.world import checking
from tests.games.keep.table import ALDRIC, SCARRED, Table, check

WREN = "add Wren thief dex+1 armor=light"
CONTENT = content.of(Documents())


def next_door(table, **holds):
    """Walk into the room beyond the entrance, which holds this and nothing else."""
    table("dungeon Pit rooms=9", "explore")
    site, room = areas.here(table.play)
    for key, value in (dict.fromkeys(("foes", "trap", "scene", "treasure")) | holds).items():
        setattr(room, key, value)
    table.state.met = room.foes
    return site, room


def guarded(name, *lines, **more):
    table = Table(ALDRIC, WREN, "gold +100", *lines)
    return table, *next_door(table, foes=Encounter(text="Guards", foes=[(1, name)], **more))


@pytest.mark.parametrize(
    ("foe", "more", "labels"),
    [
        ("bugbear", {}, ["fight", "sneak", "pay", "retreat"]),
        ("acolyte", {}, ["fight", "sneak", "talk", "retreat"]),
        ("ghoul", {}, ["fight", "sneak", "retreat"]),
        ("bugbear", {"powers": ["unbending"], "alert": True}, ["fight", "retreat"]),
    ],
)
def test_the_choices_suit_the_monster(foe, more, labels):
    assert list(guarded(foe, **more)[0].menu) == labels


def test_foes_bar_every_way_but_back():
    table, site, _ = guarded("ghoul")
    site.plan[site.found[1]].exits = {"north": site.goal_at, "south": 0}
    table.refuses("explore north", "bar the way")
    table.refuses("choose pay", "not on offer")
    table("choose retreat")
    assert table.state.delve.room == 1


def test_sneaking():
    table, _, room = guarded("ghoul")
    assert table.menu["sneak"].about.startswith("Wren, 67%")
    check(table("choose sneak dice=3"), ["3 +1 DEX +1 level +1 soft step = 6", "slips past"])
    assert room.foes and "sneak" not in table.menu
    table = guarded("ghoul")[0]
    check(table("choose sneak dice=2,6"), ["failure", "defends against Ghoul"])
    assert table.state.fight.round == 1
    assert guarded("ghoul", powers=["watchful"])[0].menu["sneak"].chance == pytest.approx(1 / 3)


def test_talking_and_paying():
    table, _, room = guarded("acolyte")
    table("choose talk dice=4")
    assert room.foes is None
    assert "Fight 1" in guarded("acolyte")[0]("choose talk dice=3")
    table, site, room = guarded("bugbear")
    assert "heart of the place lies" in table("choose pay")
    assert (table.state.gold, room.foes, site.seems) == (80, None, site.holds)


@pytest.mark.parametrize(
    ("line", "hp", "alarm"),
    [
        ("disarm dice=3", 5, 0),
        ("disarm dice=2", 4, 1),
        ("spring it dice=2", 4, 0),
        ("go around", 5, 2),
    ],
)
def test_a_trap_shows_a_sign_and_has_three_ways_past(line, hp, alarm):
    table = Table(ALDRIC, WREN)
    site, room = next_door(table, trap=CONTENT.traps["pit"])
    table(f"choose {line}")
    assert (sum(who.hp for who in table.state.party), site.alarm, room.trap) == (hp, alarm, None)


@pytest.mark.parametrize("kind", ["wonders", "road"])
def test_every_choice_of_every_scene_goes_well_and_badly(kind):
    table = Table(ALDRIC, WREN, "add Ume wizard", "world new", "gold +500", rules=SCARRED)
    start = table.state.model_copy(deep=True)
    for scene in getattr(CONTENT, kind).values():
        for option in scene.choices:
            for face, result in ("6", option.good), ("1", option.bad):
                if result:
                    table.play.state = table.state = start.model_copy(update={"scene": scene})
                    table.state.party = [who.model_copy(deep=True) for who in start.party]
                    table.state.pack, table.state.world.day = [], 1
                    table.play.typed.extend([face] if option.bad else [])
                    assert result.say.split("{who}")[-1] in table(f"choose {option.do}")
                    assert bool(table.state.fight) == bool(result.foes)


def test_the_shipped_content_is_enough_and_names_only_what_exists():
    table = Table()
    checking.check(table.play, CONTENT, "")
    least = {"factions": 12, "villains": 8, "schemes": 24, "wonders": 60, "road": 40}
    assert all(len(getattr(CONTENT, kind)) >= number for kind, number in least.items())
    assert sum(map(len, CONTENT.rooms.values())) >= 120
    for result in CONTENT.results():
        assert result.condition in ("", *table.play.rules.conditions)
        assert result.item in ("", "sword +1", "shield +1", *table.play.rules.items)
    assert {f"trait: {t}" for folk in CONTENT.factions.values() for t in folk.traits} <= set(
        CONTENT.lists
    )


def test_noise_brings_hunters_and_hush_quiets_it():
    table, site, _ = guarded("orc", "add Ume wizard spells=Hush")
    table("fight", "hurt orc 1")
    assert site.alarm == table.state.delve.alarm == 1
    site.alarm = table.state.delve.alarm = 6
    table("cast hush dice=3")
    assert site.alarm == 4
    site.alarm = 6
    assert "hunting for you" in table("explore 1")
    assert site.alarm == 3 and "sneak" not in table.menu


def test_a_place_left_unfinished_is_ready():
    table = Table(ALDRIC)
    site, room = next_door(table)
    assert "get ready" not in table("dungeon leave", "dungeon Pit")
    assert "get ready" in table("visit", "dungeon Pit")
    assert (site.alarm, bool(room.foes)) == (2, True)


def test_a_long_campaign_of_dungeons():
    """Menus are short, hints are usually true, half the rooms hold foes, and nothing repeats."""
    table, random = (
        Table("add Hero fighter attack=9 damage=9 dr=9 hp=999", WREN + " hp=999"),
        Random(1),
    )
    holds, honest, seen = Counter(), Counter(), Counter()
    for number in range(4):
        table(f"dungeon Hole{number} theme=caves rooms=10")
        site = areas.here(table.play)[0]
        while len(site.found) < 10 or table.state.fight:
            choices = menus.choices(table.play)
            assert table.state.fight or len(choices) <= 4
            if not table.state.fight and (room := areas.here(table.play)[1]).scene:
                seen[room.scene.text] += not room.foes
            useful = [
                each for each in choices if each.kind not in ("home", "retreat", "flee", "sneak")
            ]
            table(random.choice(useful).command)
        seen.update(room.name for room in areas.rooms_of(table.play.documents, site))
        holds.update(site.holds)
        honest.update(map(str.__eq__, site.holds, site.seems))
        table("visit")
    assert max(seen.values()) == 1
    assert 0.4 <= (holds["foes"] + holds["goal"]) / 40 <= 0.6
    assert 0.7 <= honest[True] / 40 < 1


def test_a_number_takes_a_choice_and_history_keeps_the_command(keep):
    keep.refuses("1", "No question")
    shown = keep.shown("rules set extras true", "dungeon Pit")
    first = keep.rows("moves")[0]["command"]
    assert "Alarm" in shown and "  1  " in shown
    keep.refuses("9", "from 1 to")
    keep("1")
    assert keep.rows("history")[-1]["line"] == first
    assert keep.shown("look").startswith("Room 2")


def test_a_dungeon_dug_without_the_extras_goes_on_with_them(keep):
    keep("set luck save", "dungeon Pit rooms=6", "explore", "rules set extras true")
    for _ in range(30):
        keep(keep("hint").data["command"])
    assert keep("verify").data["sound"] and len(keep.rows("map pit")) > 2


@pytest.mark.parametrize(("foe", "line"), [("bugbear", "pay"), ("acolyte", "talk dice=4")])
def test_foes_who_are_paid_or_talked_off_take_their_treasure(foe, line):
    table, _, room = guarded(foe)
    room.treasure = Treasure(text="A sack", gold=30)
    table(f"choose {line}")
    assert (room.foes, room.treasure) == (None, None)
    assert "loot" not in table.menu
