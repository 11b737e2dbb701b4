"""The worked examples, and the rules that are not on any card."""

from collections import Counter
from random import Random

import pytest

from keeper.engine.play import Play
from keeper.games.crawler.game import GAME
from keeper.games.crawler.rules import pool
from tests.games.crawler.crawl import Crawl, rules


def test_example_1_gains_stop_at_the_caps():
    crawl = Crawl("fighter", "Orcs", pool={"M": 9})
    pool.gain(crawl.play, crawl.run, "MMS", "A gift")
    assert crawl.pool == (10, 10, 0)


def test_example_2_overkill_is_capped_at_the_stat():
    assert Crawl("fighter", "Goblins")("attack sword / 5 1 1", "place 5:1d").pool == (7, 10, 0)


@pytest.mark.parametrize(("dice", "left", "spell"), [("2+4", [], 8), ("4", ["D"], 9)])
def test_example_3_dart(dice, left, spell):
    crawl = Crawl("magic-user", "Ogre")
    crawl.run.room.monsters[0].stats = {"A": 4, "D": 5, "Sp": 4}
    assert (crawl("cast dart / 2 4", f"place {dice}:1").open(1), crawl.pool[2]) == (left, spell)


@pytest.mark.parametrize(("hero", "matched"), [("rake", [3, 4, 5]), ("fighter", [3, 4])])
def test_example_4_great_bow(hero, matched):
    for value in range(2, 7):
        crawl = Crawl(hero, "Ogre", items=["Great Bow"])("attack great bow / 4 1 1 1")
        monster = crawl.run.room.monsters[0]
        monster.stats["A"] = value
        if value > max(matched):
            crawl.refuses("place 4:1a", "does not reach")
        else:
            crawl("place 4:1a")
            assert monster.covers["A"].strays is (value not in matched)


@pytest.mark.parametrize("shares", ["3,2,2 3:1a 2:2d 2:3d", "5,2 5:1a 2:2d", "7 7:1a"])
def test_example_5_knives(shares):
    crawl = Crawl("fighter", "Goblins", items=["Throwing Knives"])("attack knives / 4 2 1")
    crawl.refuses("place split=4,4 4:1a", "7 pips")
    assert crawl(f"place split={shares}").open(1) == ["D"]


def test_example_6_a_clean_kill():
    crawl = Crawl("fighter", "Orcs")("attack sword / 5 4 1", "place 5:1a 4:1d")
    assert (crawl.dead, crawl.pool) == ([1], (8, 10, 0))


def test_example_7_a_failure():
    assert sum(Crawl("fighter", "Kobolds")("attack bow / 1 1", "pass").pool) == 14


def test_example_8_a_ranged_die_that_does_not_match_is_lost():
    crawl = Crawl("fighter", "Kobolds")("attack bow / 3 5", "place 3:1a 5:1d")
    for number in 2, 3, 4:
        crawl("attack bow / 3 3", f"place 3:{number}a 3:{number}d")
    assert crawl.pool == (10, 9, 0)


@pytest.mark.parametrize(("dice", "left"), [("1 3", 20), ("5 6", 16)])
def test_example_9_a_trap(dice, left):
    crawl = Crawl("rake", "Pit Trap").refuses("cast fireball", "Dart is the only")
    assert (sum(crawl(f"attack dagger / {dice}").pool), crawl.run.room.defeated) == (left, True)


def test_example_10_the_dragon():
    crawl = Crawl("fighter", "Dragon")("attack sword / 2 3 4", "focus 2 3 4")
    assert sum(crawl.pool) == 4
    assert sum(crawl("attack sword / 6 5 2").pool) == 1
    crawl("place 6+4:1a 5+3+2+2:1sp")
    assert (sum(crawl.pool), crawl.open(1), crawl.run.outcome) == (0, ["D"], "lost")


@pytest.mark.parametrize(
    ("hero", "roll", "placing", "cause"),
    [
        ("fighter", "attack sword / 6 6 6", "6:1a 6:2a", "Kill one monster"),
        ("fighter", "attack sword / 6 6 6", "6:1a 6:1d 6:3a", "Clear one card"),
        ("fighter", "attack sword / 6 6 6", "6:1a 6:1a", "twice"),
        ("fighter", "attack sword / 6 6 6", "5:1a", "no die"),
        ("fighter", "attack sword / 6 6 6", "6:9a", "not one living monster"),
        ("fighter", "attack bow / 6 6", "6:1a 6:2a", "one monster only"),
        ("fighter", "attack rock / 6 4", "6:1a", "no die"),
        ("fighter", "attack fist / 6 4", "focus 6", "no die"),
        ("magic-user", "attack sling / 6 6", "6:1a 6:1d", "no Follow-Through"),
        ("rake", "cast dart / 6 6", "6:1a,2a", "one monster"),
        ("rake", "cast fireball / 6 6", "6:1a,1d", "one stat of each"),
    ],
)
def test_an_illegal_placement_names_its_rule(hero, roll, placing, cause):
    Crawl(hero, "Orcs", "Kobolds")(roll).refuses(f"place {placing}", cause)


def test_exchanged_dice_go_home_as_what_they_were():
    crawl = Crawl("fighter", "Orcs", pool={"M": 1})("attack sword / 5 2 2", "place 5:1a")
    assert crawl.pool == (0, 10, 0)
    Crawl("fighter", "Orcs").refuses("attack bow use=MM", "only R")
    crawl = Crawl("magic-user", "Orcs").refuses("cast dart use=MR", "one true S")
    assert crawl("cast dart use=SM / 2 3", "place 2+3:1").pool == (4, 5, 9)


def test_a_last_die_rolls_twice_for_a_fist():
    crawl = Crawl("rake", "Goblins", pool={"M": 1})("attack fist / 6 3", "place 3:1a")
    assert crawl.pool == (0, 10, 5)


def test_focus_has_limits_joins_its_own_kind_and_returns_on_leaving():
    crawl = Crawl("fighter", "Goblins")("attack sword / 3 1 1", "place 3:1a focus 1 1")
    crawl("attack sword / 3 1 1", "place 3:2a focus 1 1", "attack bow / 3 3")
    crawl.refuses("place 1+1:1d", "no die").refuses("focus 3 3", "5 Focus slots")("place 3:3a")
    crawl("attack sword / 6 6 6", "place 1+1:1d", "retreat lose=RR")
    assert (crawl.run.at, crawl.run.focus, crawl.pool) == (0, [], (9, 7, 0))
    assert (crawl("advance").dead, crawl.open(2)) == ([1], ["A", "D"])


def test_fireball_stun_heal_and_recuperate():
    crawl = Crawl("magic-user", "Giant Rats")("cast fireball / 2 6", "place 2")
    assert [crawl.open(number) for number in (1, 4)] == [["D"], ["D"]]
    assert crawl("attack sling / 1 1", "pass").pool == (3, 5, 9)
    assert crawl("cast stun / 4 1", "place 4", "cast heal / 1 6", "place 1").pool == (4, 5, 7)
    crawl.refuses("cast recuperate", "not for combat")("cast fireball / 2 6", "place 2")
    assert crawl("cast recuperate / 6 6", "place 6").pool == (5, 5, 5)
    crawl.refuses("cast recuperate", "once in each room")


def test_invisibility_passes_a_room_without_its_treasure():
    crawl = Crawl("rake", "Kobolds")("cast invisibility / 3", "place 3")
    assert sum(crawl.pool) == 18
    crawl.refuses("advance", "hide from every")("cast invisibility / 1", "place 1")
    crawl.run.plan, crawl.run.boss = [0, 0, 0, 0], False
    crawl.run.decks["monster"].top, crawl.run.plan[2] = ["Orcs"], 1
    assert (crawl("advance").run.at, crawl.run.items, crawl.run.coin) == (2, [], 0)
    assert not any(monster.marked for monster in crawl("retreat").run.room.monsters)
    Crawl("rake", "Dragon")("cast invisibility / 6").refuses("place 6:1", "no boss")


def test_prescience_restacks_the_deck():
    crawl = Crawl("rake", "Cave Bats")("cast fireball / 3 3", "place 3", "cast prescience / 5")
    seen = list(crawl.run.decks["monster"].top)
    assert len(seen) == 4
    assert crawl("stack 3 discard=1").run.decks["monster"].top == [seen[2], seen[1], seen[3]]


def test_the_score_of_a_win():
    crawl = Crawl("fighter", "Wolves")
    crawl.run.plan, crawl.run.decks["treasure"].top = [0, 0], ["10 Coin"]
    for number in 1, 2:
        crawl("attack bow / 4 3", f"place 4:{number}a 3:{number}d")
    assert (crawl.run.outcome, crawl.run.score) == ("won", (14 + 10 + 2 * 20) * 3)


def test_the_house_rules():
    for seed in range(20):
        crawl = Crawl("fighter", "Pit Trap", seed=seed)
        crawl.play.rules.house.redraw_gaze = crawl.play.rules.house.warm_up = True
        crawl.run.plan[2], crawl.run.decks["treasure"].pile = 0, []
        before = sum(crawl("attack bow / 4 4", "advance").pool)
        assert "Medusa" not in crawl.run.room.cards
        crawl("attack sword / 6 6 6").refuses("place 6+6:1a", "only for Focus")
        assert sum(crawl("focus 6 6").pool) == before - 2


@pytest.mark.parametrize("hero", rules().classes)
@pytest.mark.parametrize("seed", range(12))
def test_dice_are_conserved_and_the_caps_hold(hero, seed):
    random, play = Random(seed), Play(GAME.begin(rules()), rules(), seed)
    GAME.start(play, {"class": hero, "mode": "hard"})
    run, caps = play.state.run, rules().classes[hero]
    run.items += Crawl(hero, "Orcs", items=random.sample(list(rules().treasures)[5:], 8)).run.items
    while not run.outcome:
        moves = GAME.legal(run, rules())
        move = random.choice(moves) if random.random() < 0.4 else GAME.choose(run, rules())
        GAME.act(play, move.command)
        ledger = Counter(caps.dice)
        for fact in play.facts:
            ledger.update(fact.data.get("change", {}))
        assert +ledger == pool.owned(run) <= Counter(caps.dice)
        assert min(run.pool.values()) >= 0
        assert len(run.focus) <= caps.focus


def test_the_bot_beats_random_play():
    def wins(pick):
        total = 0
        for seed in range(15):
            play = Play(GAME.begin(rules()), rules(), seed)
            GAME.start(play, {"class": "rake", "mode": "easy"})
            while not (run := play.state.run).outcome:
                GAME.act(play, pick(run).command)
            total += run.outcome == "won"
        return total

    random = Random(1)
    by_chance = wins(lambda run: random.choice(GAME.legal(run, rules())))
    assert wins(lambda run: GAME.choose(run, rules())) >= by_chance + 6
