from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.games.crawler.crawl import Crawl, rules
from tests.support import Seat

FAIL = ("attack bow / 1 1", "pass")


def lost(crawl):
    return 20 - sum(crawl.pool)


def test_the_decks_are_as_designed():
    cards, bosses = rules().cards, rules().bosses
    assert (len(cards), len(bosses), sum(t.count for t in rules().treasures.values())) == (
        24,
        6,
        30,
    )
    for name, card in (cards | bosses).items():
        total = sum(m.count * sum(m.stats.values()) for m in card.monsters)
        low, high = (24, 32) if name in bosses else (14, 30)
        assert low <= total <= high or card.trap or name == "Bandits"


@pytest.mark.parametrize(
    ("card", "on_entry", "on_failure"),
    [
        *(("Orcs", 0, 3), ("Kobolds", 0, 6), ("Bandits", 0, 6), ("Giant Rats", 0, 6)),
        *(("Goblins", 0, 4), ("Wolves", 0, 3), ("Skeletons", 0, 4), ("Zombies", 0, 4)),
        *(("Cave Bats", 0, 5), ("Ogre", 0, 1), ("Gnoll Pack", 0, 4), ("Cultists", 0, 4)),
        *(("Lizardfolk", 0, 3), ("Shield Wall", 0, 4), ("Fungus Patch", 0, 3), ("Spiders", 0, 3)),
        *(("Oozes", 0, 3), ("Ghosts", 0, 2), ("Troll", 0, 1), ("Imps", 0, 3), ("Ambushers", 2, 3)),
        *(("Dragon", 0, 13), ("Minotaur", 3, 4), ("Lich", 0, 5), ("Hydra", 0, 4)),
        ("Iron Golem", 0, 3),
    ],
)
def test_what_each_card_deals(card, on_entry, on_failure):
    crawl = Crawl("fighter", card)
    assert (lost(crawl), lost(crawl(*FAIL))) == (on_entry, on_entry + on_failure)


@pytest.mark.parametrize(("card", "x"), [("Dart Trap", 3), ("Pit Trap", 4), ("Blade Trap", 5)])
def test_traps(card, x):
    assert lost(Crawl("rake", card)("attack bow / 6 6")) == x
    assert lost(Crawl("rake", card)(f"cast dart / {x} 6")) == 1
    assert lost(Crawl("rake", card)("cast dart / 6 6")) == x + 1


def test_bandits_flee_with_their_share():
    crawl = Crawl("rake", "Bandits")("attack bow / 4 4", "place 4:2a 4:2d", "cast dart / 5 1")
    crawl.run.decks["treasure"].top = ["5 Coin"] * 4
    assert crawl("place 5:1", "loot").run.coin == 10


@pytest.mark.parametrize("card", ["Spiders", "Minotaur"])
def test_no_retreat(card):
    Crawl("fighter", card).refuses("retreat", "no retreat")


@pytest.mark.parametrize(
    ("card", "placing", "cost"), [("Oozes", "2:1a", 2), ("Iron Golem", "2+5:1s", 3)]
)
def test_thorns(card, placing, cost):
    assert lost(Crawl("fighter", card)("attack sword / 2 5 6", f"place {placing}")) == cost


def test_ghosts_and_trolls():
    Crawl("fighter", "Ghosts")("attack bow / 3 5").refuses("place 3:1a", "cannot be harmed")
    crawl = Crawl("fighter", "Troll")("attack bow / 5 5", "place 5:1a 5:1d", *FAIL)
    assert (crawl.open(1), lost(crawl)) == (["A", "D", "Sp"], 2)


@pytest.mark.parametrize("card", ["Imps", "Lich"])
def test_focus_is_scattered(card):
    assert Crawl("fighter", card)("attack bow / 6 6", "focus 6 6").run.focus == []


def test_the_dragon_stunned_and_wounded():
    assert lost(Crawl("rake", "Dragon")("cast stun / 1 1", "place 1", *FAIL)) == 1 + 3 + 3
    crawl = Crawl("rake", "Dragon")("cast dart / 6 6", "place 6+6:1a,1sp", *FAIL)
    assert lost(crawl) == 2 + 3 + 3
    assert lost(Crawl("rake", "Dragon")("cast dart / 6 6", "place 6+6:1")) == 2 + 3


def test_medusa():
    assert Crawl("rake", "Medusa").run.outcome == "lost"
    guarded = Crawl("rake", "Medusa", items=["Great Shield"])
    assert (lost(guarded(*FAIL)), lost(guarded("attack bow / 6 1", "place 6:1d"))) == (8, 13)
    assert lost(Crawl("rake", "Medusa", items=["Mirror"])(*FAIL)) == 1


def test_the_mirror_cancels_special_text():
    crawl = Crawl("rake", "Bandits", "Pit Trap", items=["Mirror"])("cast dart / 5 1", "place 5:1")
    assert len(crawl.run.room.living) == 3


@pytest.mark.parametrize(
    ("item", "pool"),
    [
        *(("Small Potion", (5, 8)), ("Potion", (5, 9)), ("Large Potion", (5, 10))),
        *(("Quiver", (5, 8)), ("Full Quiver", (5, 9))),
    ],
)
def test_potions_and_quivers_work_once(item, pool):
    crawl = Crawl("fighter", "Orcs", items=[item], pool={"M": 5, "R": 5})(f"use {item}")
    assert crawl.refuses(f"use {item}", "flipped").pool[:2] == pool


def test_a_potion_can_put_off_death():
    crawl = Crawl("fighter", "Orcs", items=["Potion"], pool={"M": 0, "R": 2})(*FAIL)
    assert (crawl.run.outcome, crawl("use potion gain=MMMM").pool) == (None, (4, 0, 0))


def test_coin():
    amounts = Counter({t.effect("rake").coin: t.count for t in rules().treasures.values()})
    assert {coin: n for coin, n in amounts.items() if coin} == {5: 3, 10: 3, 15: 1, 20: 1, 25: 1}


@pytest.mark.parametrize(
    ("hero", "item"),
    [("rake", "Great Sword"), ("magic-user", "Great Sword"), ("magic-user", "Great Bow")],
)
def test_a_weapon_that_cannot_be_wielded_lends_two_wilds(hero, item):
    crawl = Crawl(hero, "Orcs", items=[item]).refuses(f"attack {item}", "no weapon")
    assert crawl(f"use {item}", "attack dagger / 1 1 5 4", "place 5:1a 4:1d").pool[0] == 5


def test_a_fighters_great_sword_has_wilds_that_never_reach_the_pool():
    crawl = Crawl("fighter", "Orcs", items=["Great Sword"], pool={"M": 5})
    crawl("attack great / 5 4 1 5 4", "place 5w:1a 4w:1d 5:2a 4:2d")
    assert (crawl.dead, crawl.pool) == ([1, 2], (5, 10, 0))


@pytest.mark.parametrize(
    ("hero", "item", "damage"),
    [
        *(("fighter", "Shield", 4), ("rake", "Shield", 4), ("magic-user", "Shield", 5)),
        *(("fighter", "Great Shield", 3), ("rake", "Great Shield", 3)),
    ],
)
def test_shields_work_on_melee_rolls(hero, item, damage):
    roll = "attack sword / 6 6 1" if hero == "fighter" else "attack dagger / 6 6"
    assert lost(Crawl(hero, "Goblins", items=[item])(roll, "place 6:1a 6:1d")) == 2 + damage
    assert lost(Crawl(hero, "Goblins", items=[item])("attack rock / 1 1", "pass")) == 4


@pytest.mark.parametrize(("item", "back"), [("Shield", 2), ("Great Shield", 3)])
def test_a_magic_users_shield_takes_dice_back_from_the_dead(item, back):
    crawl = Crawl("magic-user", "Goblins", items=[item])
    for number in 1, 2:
        crawl("attack dagger / 3 2", f"place 3:{number}a 2:{number}d")
    assert crawl(f"use {item}").pool[0] == 1 + back


@pytest.mark.parametrize("spell", ["dart", "fireball", "stun", "heal", "invisibility"])
def test_a_scroll_is_a_fighters_only_magic(spell):
    crawl = Crawl("fighter", "Orcs", items=[f"{spell.title()} Scroll"], pool={"M": 4})
    crawl.refuses(f"cast {spell}", "only magic")(f"read {spell} / 3 3")
    crawl("place 3+3" + ":1" * (spell == "dart")).refuses(f"read {spell}", "no scroll")
    marked = all(monster.marked for monster in crawl.run.room.monsters)
    seen = {
        "dart": crawl.dead == [1],
        "fireball": crawl.open(2) == ["D"],
        "stun": crawl.run.stun == 6,
    }
    assert (seen | {"heal": crawl.pool[0] == 7, "invisibility": marked})[spell]


def test_a_scroll_that_boosts_must_cost_a_spell_die():
    crawl = Crawl("rake", "Orcs", items=["Dart Scroll"])("read dart boost / 1 2 6 6")
    assert crawl.refuses("place 6:1", "must be used")("place 6+1:1").pool[2] == 4


def test_a_boosted_scroll_that_can_cover_nothing_is_passed_for_one_spell_die():
    crawl = Crawl("rake", "Orcs", items=["Dart Scroll"])("read dart boost / 1 1 1 1")
    for monster in crawl.run.room.monsters:
        monster.stats = {"D": 9}
    assert [move.command for move in crawl.game.moves(crawl.play)] == ["pass"]
    assert crawl("pass").pool[2] == 4 and not crawl.run.roll


@pytest.mark.parametrize(
    ("hero", "across"), [("magic-user", False), ("fighter", False), ("rake", True)]
)
def test_knives(hero, across):
    crawl = Crawl(hero, "Goblins", "Wolves", items=["Throwing Knives"])("attack knives / 3 3 4")
    if hero == "magic-user":
        crawl.refuses("place split=5,5 5:1a", "Only a Fighter")
    if not across:
        crawl.refuses("place 3:1a 4:4a", "across cards")
    assert crawl("place 3:1a 3:2a" + " 4:4a" * across).open(2) == ["D"]


def test_the_rabbits_foot():
    crawl = Crawl("rake", "Orcs", items=["Rabbit's Foot"])("attack bow / 1 2", "reroll 1 2 / 5 4")
    assert crawl.refuses("reroll 5", "Nothing lets")("place 5:1a 4:1d").dead == [1]
    crawl = Crawl("magic-user", "Pit Trap", items=["Rabbit's Foot"])("attack sling / 6 6")
    assert (lost(crawl("reroll 6 / 4")), crawl.run.items[0].flipped) == (0, False)


@pytest.mark.parametrize(
    ("hero", "decks"),
    [("fighter", ["monster"]), ("rake", ["treasure"]), ("magic-user", ["monster", "treasure"])],
)
def test_the_scry_bowl(hero, decks):
    for deck in "monster", "treasure":
        crawl = Crawl(hero, "Pit Trap", items=["Scry Bowl"])("attack rock / 4 4")
        if deck in decks:
            assert len(crawl(f"use bowl {deck}", "stack discard=2").run.decks[deck].top) == 2
        crawl.refuses(f"use bowl {deck}", "once in each room" if deck in decks else "scry only")


def test_a_prescience_scroll():
    crawl = Crawl("fighter", "Pit Trap", items=["Prescience Scroll"])("attack bow / 4 4")
    assert crawl("read prescience / 3 4").run.peek.cards == 5


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_players_own_card_plays_and_prints(tmp_path, paper, width):
    card = '[cards."<Moths> & Co"]\ntreasure = 1\nmonsters = [{ name = "Moth", count = 6, D = 2 }]'
    Path("mine.toml").write_text(card)
    with Seat(tmp_path / "c.keeper", "crawler") as seat:
        assert not seat("rules load mine.toml", f"export cards cards.pdf paper={paper}").warnings
        assert "6 Moth" in seat.shown("card moths")
        seat("start")
        seat.refuses("rules reset", "until this run is over")
    pages = PdfReader("cards.pdf").pages
    text = " ".join(page.extract_text() for page in pages)
    assert all(name in text for name in ("<Moths> & Co", *rules().bosses, *rules().treasures))
    assert {round(page.mediabox.width) for page in pages} == {width}
