"""Each of the advanced rules, beside the plain rule that it changes."""

import shutil
from pathlib import Path

import pytest

from keeper.engine.play import Play
from keeper.games.crawler.game import GAME
from tests.games.crawler.crawl import Crawl, rules
from tests.support import ROOT, Seat


def started(line, seed=1):
    play = Play(GAME.begin(rules()), rules(), seed)
    GAME.act(play, line)
    return play


def before_medusa(hero="fighter", items=()):
    crawl = Crawl(hero, "Wolves", items=items, advanced=True)
    crawl.run.shown_boss = "Medusa"
    return crawl


def test_the_boss_that_is_shown_is_the_one_that_is_met():
    assert GAME.status(started("start").state, rules())["boss"] is None
    assert started("start advanced beginner").state.run.shown_boss is None
    for seed in range(4):
        play = started("start advanced", seed)
        boss = GAME.status(play.state, rules())["boss"]
        assert any(fact.kind == "boss" and boss in fact.text for fact in play.facts)
        GAME.auto(play)
        assert play.state.run.rooms[2].cards == [boss]


def test_medusa_is_never_met_without_a_guard():
    crawl = before_medusa().refuses("dig", "Defeat the room")
    crawl("attack sword / 4 3 4", "place 4:1a 3:1d 4:2a", "attack sword / 3 1 1", "place 3:2d")
    crawl.run.items = []
    assert GAME.hint(crawl.play).command == "dig"
    crawl.refuses("advance", "Medusa is next.*dig")("dig lose=RR")
    assert (crawl.pool, [item.name for item in crawl.run.items]) == ((10, 8, 0), ["Great Shield"])
    assert "Great Shield" not in crawl.run.decks["treasure"].pile
    crawl.refuses("dig", "only when")("advance")
    assert (crawl.run.room.cards[0], crawl.run.outcome) == ("Medusa", None)


def test_nobody_sneaks_up_on_medusa_without_a_guard():
    hide = "cast invisibility / 6", "place 6"
    before_medusa("rake")(*hide).refuses("advance", "Loot a room, then dig")
    assert before_medusa("rake", ["Mirror"])(*hide, "advance").run.room.cards[0] == "Medusa"


def test_medusa_is_not_drawn_where_no_guard_could_be_dug_up():
    house = rules().model_copy(deep=True)
    house.__dict__.pop("as_advanced", None)
    del house.treasures["Great Shield"]
    bosses = set()
    for seed in range(40):
        GAME.act(play := Play(GAME.begin(house), house, seed), "start advanced")
        bosses.add(play.state.run.shown_boss)
    assert bosses == rules().bosses.keys() - {"Medusa"}


@pytest.mark.parametrize(("advanced", "pool"), [(False, (5, 5, 8)), (True, (4, 5, 8))])
def test_a_die_that_is_exchanged_for_a_spell_cannot_be_healed(advanced, pool):
    crawl = Crawl("magic-user", "Ogre", advanced=advanced)
    crawl("cast dart use=SM / 3 3", "place 3+3:1", "cast recuperate / 6 1", "place 6")
    assert crawl.pool == pool


@pytest.mark.parametrize(("advanced", "ranged", "held"), [(False, 5, 1), (True, 8, 0)])
def test_a_quiver_adds_its_dice_when_it_is_found(advanced, ranged, held):
    crawl = Crawl("fighter", "Ogre", pool={"R": 5}, advanced=advanced)
    crawl.run.decks["treasure"].top = ["Quiver", "5 Coin"]
    crawl("attack sword / 6 5 4", "place 6:1a 5:1d 4:1s")
    assert (crawl.run.pool["R"], len(crawl.run.items)) == (ranged, held)


@pytest.mark.parametrize(
    ("mode", "stats", "backlash"),
    [
        ("easy", [10, 10, 12], 1),
        ("normal", [11, 11, 12], 2),
        ("hard", [12, 12, 14], 3),
        ("monster", [13, 13, 15], 3),
    ],
)
def test_the_boss_grows_with_the_mode_and_answers_spells(mode, stats, backlash):
    crawl = Crawl("magic-user", "Dragon", "Orcs", mode=mode, advanced=True)
    assert [list(m.stats.values()) for m in crawl.run.room.monsters] == [stats, [5, 4], [5, 4]]
    assert sum(crawl("attack dagger / 5 1", "place 5:2a").pool) == 20 - 1 - 3
    assert sum(crawl("cast stun / 5 1", "place 5").pool) == 16 - 1 - 3 - backlash


def test_only_an_advanced_boss_answers_spells():
    stun = "cast stun / 5 1", "place 5"
    assert sum(Crawl("magic-user", "Orcs", advanced=True)(*stun).pool) == 19
    assert sum(Crawl("magic-user", "Dragon")(*stun).pool) == 16


@pytest.mark.parametrize(
    ("hero", "kit"), [("fighter", ["Small Potion"]), ("magic-user", []), ("rake", ["Rapier"])]
)
def test_each_class_brings_its_kit(hero, kit):
    run = started(f"start advanced {hero}").state.run
    assert [item.name for item in run.items] == kit
    assert (run.decks["treasure"].pile.count("Small Potion") == 1) == (hero == "fighter")
    assert not started(f"start {hero}").state.run.items


def test_the_rapier_rolls_a_wild_and_stays_on_one_monster():
    crawl = Crawl("rake", "Orcs", items=["Rapier"], advanced=True)("attack rapier / 5 4 5")
    assert crawl.refuses("place 5:1a 4:1d 5:2a", "one monster")("place 5:1a 4:1d").dead == [1]


def test_the_designers_cards_stay_and_ours_change():
    plain, advanced = rules(), rules().as_advanced
    changed = {name for name, boss in advanced.bosses.items() if boss != plain.bosses[name]}
    assert changed == {"Minotaur", "Lich", "Hydra", "Iron Golem"}
    assert (advanced.classes, advanced.cards) == (plain.classes, plain.cards)
    assert sum(t.count for name, t in advanced.treasures.items() if "Coin" in name) == 23


@pytest.mark.parametrize("name", rules().bosses)
def test_a_boss_says_the_damage_that_it_does(name):
    boss = rules().as_advanced.bosses[name]
    amounts = {boss.entry, boss.every, boss.failure, boss.thorns, boss.gaze} - {0}
    assert {int(word) for word in boss.special.split() if word.isdigit()} == amounts


def test_a_campaign_of_the_first_release_plays_them(tmp_path):
    path = shutil.copy(ROOT / "tests/campaigns/format-1/crawler.keeper", tmp_path)
    with Seat(Path(path)) as seat:
        if seat("status").question:
            seat("cancel")
        if not seat.status["outcome"]:
            seat("resign")
        assert "Rapier" in seat.shown("start advanced rake")
        seat.refuses("rules set advanced.house.kit.rake Spoon", "Spoon", "not a Treasure")
        assert seat("auto").data["outcome"]
