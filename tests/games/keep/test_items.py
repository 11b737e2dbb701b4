"""Each item, the pack, conditions and hirelings."""

import pytest

from keeper.games.keep.rules.effects import traits
from keeper.games.keep.rules.party import sheet
from tests.games.keep.table import ALDRIC, RULES, Table, cases, check

# Aldric has 1 of 5 hp and holds the item. `f` is a fight with a ghoul that has 9 hp.
ITEMS = cases("""
potion of healing | use | healed: 3/5
healing draft | use | healed: 5/5
tar salve | use; use | healed: 3/5
scroll of mending | use | healed: 3/5
antidote | mark aldric poisoned; use | no longer poisoned
smelling salts | mark aldric afraid; use | no longer afraid; 1 of 2 uses left
basilisk oil | mark aldric stone; use | no longer stone
flask of oil | f; use | 1 hp lost; burned
bottled fire | f; use | 2 hp lost; burned
scroll of flame | f and orc; use | Ghoul: 2 hp lost; Orc: 1 hp lost
holy water | f; use | 3 hp lost
wand of sparks | f; use | 2 hp lost; 2 of 3 uses left
smoke pot | f; use | Fled from
bag of wind | f; use | Fled from
door chalk | f; use | Fled from
potion of fire ward | use; fight young dragon dice=6; defend dice=6,6 | safe from breath
potion of speed | f; use; defend dice=4 | 4 +1 hasted = 5
potion of giant's strength | use; f; attack dice=6,1 | +2 mighty
scroll of binding | f; use; defend | !defends
scroll of keen edges | use; fight wraith; attack dice=6,3 | +1 enchanted
scroll of sleep | fight orcs; use | Orcs are asleep for 3 rounds
war drum | f; use | blessed for 2 rounds
phoenix arrow | f; use; attack dice=2,1 | +2 sharp-eyed
dread horn | fight orcs; use dice=1 | Orcs run off
bell of silence | f; use | silenced
rabbit's foot | use | +1 Luck
homing coin | use | +1 gold
jar of courage | use; check aldric | sure, success
singing whetstone | use; f; attack dice=6,1 | +1 honed
mirror | fight medusa; defend dice=1,1 | safe from gaze
lagging mirror | fight medusa; defend dice=1,1 | safe from gaze
holy symbol | fight wight; defend dice=1,1 | safe from drain
wax | fight harpy; defend dice=6 | safe from charm
honest ring | fight harpy; defend dice=6 | safe from charm
snakestone | fight giant centipede; defend dice=1,1 | safe from poison
shouting shield | fight bugbear; defend dice=4 | 4 +1 shield = 5
silver dagger | fight wraith; attack dice=6,6 | 1 hp
silver sword | fight wraith; attack dice=6,6 | 1 hp
silver bow | fight wraith; attack dice=6,6 | 1 hp
homing stone | fight wraith; attack dice=6,6 | 1 hp
torch | f; attack with=torch dice=6,1 | burned
flaming sword | f; attack dice=6,1 | +1 flaming sword; burned
giant's bane | fight ogre; attack dice=3,1 | 3 +1 +1 giant's bane = 5
humming blade | f; attack dice=3,1 | +1 humming blade
ring of warding | f; defend dice=4 | +1 ring of warding = 5
dwarven mail | f; defend dice=2,3 | -1 armor -1 dwarven mail = 2
linen mail | f; defend dice=2,3 | -1 linen mail = 2
saint's knuckle | check aldric dice=4 | +1 saint's knuckle = 6
""")
SNEAKY = {"private lantern": 1, "borrowed boots": 1, "chameleon cloak": 2}


@pytest.mark.parametrize(("item", "lines", "said"), ITEMS)
def test_an_item(item, lines, said):
    short = {"f": "fight ghoul hp=9", "use": f"use {item}"}
    lines = [
        short.get(verb, verb) + gap + rest for verb, gap, rest in (x.partition(" ") for x in lines)
    ]
    check(Table(f"{ALDRIC} hp=1/5", f"take {item}", f"give {item} to aldric", *lines).said, said)


@pytest.mark.parametrize("item", SNEAKY)
def test_an_item_for_sneaking(item):
    table = Table(ALDRIC, f"take {item}", f"give {item} to aldric")
    assert traits.parts(sheet.traits_of(RULES, table["Aldric"]), "sneak") == [(SNEAKY[item], item)]


def test_the_other_items_say_what_they_do():
    rest = set(RULES.items) - {name for name, *_ in ITEMS} - set(SNEAKY)
    for item in rest:
        kind = RULES.items[item]
        assert kind.given() <= {"about", "value", "uses", "immune", "on", "reveal"}, item
        table = Table(ALDRIC, f"take {item}")
        if not kind.immune:
            assert kind.about in table(f"use {item}")
            assert bool(table.state.pack) == (kind.uses != 1)


def test_a_weapon_with_a_plus_is_in_hand_and_outlasts_a_level(keep):
    keep("take sword +1", "take +1 mail", "take shield +1")
    before = keep.who("Aldric")
    keep("give sword to aldric", "give aldric mail", "give shield +1 aldric")
    gains = [keep.who("Aldric")[key] - before[key] for key in ("attack", "damage", "dr", "defense")]
    assert (gains, keep.who("Aldric")["weapons"][0]) == ([1, 1, 1, 1], "sword +1")
    assert "+2 fighter, +1 sword +1" in keep.shown("level aldric", "level aldric", "sheet aldric")
    keep("give sword to wren", "sell sword")
    assert [keep.who(n)["weapons"] for n in ("Aldric", "Wren")] == [["sword"], ["bow"]]


def test_a_potion_is_the_drinkers_action_and_is_gone(keep):
    keep("take 2 potions of healing", "hurt aldric 2 luck=never", "hurt wren 2 luck=never")
    keep("fight ogre", "use potion aldric")
    assert (keep.hp[0], keep.status["fight"]["acted"]) == (3, ["Aldric"])
    keep.refuses("use potion aldric", "does not need")
    keep("use healing potion")
    assert (keep.hp[2], keep.status["fight"]["acted"]) == (2, ["Aldric", "Maëlle"])
    keep.refuses("use potion", "carries nothing")


def test_the_pack_and_the_purse(keep):
    keep("take 3 torches", "take 1,045 gold", "take a jade idol value=80", "take 50 feet of rope")
    keep("give 2 torches to wren", "drop torch", "buy 2 antidotes", "buy a goat for 7 gold")
    assert [(row["name"], row["count"], row["holder"]) for row in keep.rows("i")] == [
        ("jade idol", 1, None),
        ("50 feet of rope", 1, None),
        ("antidote", 2, None),
        ("goat", 1, None),
        ("torch", 2, "Wren"),
    ]
    keep("sell idol", "sell all antidotes 11")
    assert [row["change"] for row in keep.rows("purse")] == [1045, -30, -7, 80, 11]
    keep.refuses("sell rope", "Give a price")
    keep.refuses("buy castle 9999", "has 1,099")
    keep.refuses("drop 3 torches", "only 2")
    keep.refuses("use mirror", "Nobody has")
    keep("bury wren")
    torches = {"name": "torch", "count": 2, "holder": None, "value": 1, "place": None}
    assert keep.rows("items")[-1] == torches
    assert keep("verify").data["sound"]


def test_rolled_treasure_goes_in_the_pack_with_a_price(keep):
    keep(*["loot"] * 12)
    assert all(row["value"] for row in keep.rows("items")) and keep.rows("items")


def test_poison_counts_until_the_keep(keep):
    keep("mark aldric poisoned", "mark aldric Covered in soot", "fight orcs", "end")
    aldric = keep.who("Aldric")
    assert (aldric["conditions"], aldric["attack"]) == (["poisoned", "covered in soot"], 0)
    assert "-1 poisoned" in keep("save aldric con dice=5").facts[0].text
    assert "poisoned" in str(keep.campaign._runner.snapshot().toolbar)
    assert "poisoned" in keep.shown("sheet aldric")
    keep("visit")
    assert keep.who("Aldric")["conditions"] == ["covered in soot"]
    keep("cure aldric")
    keep.refuses("cure aldric", "no condition")


def test_the_paralyzed_defend_only_on_a_six_until_the_fight_ends():
    table = Table(f"{ALDRIC} defense=9", "fight wolf", "mark aldric paralyzed")
    assert "5, helpless, hit" in table("defend dice=5,1")
    assert "defends." in table("defend dice=6")
    table("end")
    assert table.marks("Aldric") == []


def test_stone_is_down_until_the_keep(keep):
    keep("mark wren petrified", "fight orcs")
    keep.refuses("attack wren", "down")
    assert "Wren" not in keep("odds").data["down"]
    keep("end", "visit")
    assert keep.who("Wren")["conditions"] == []


def test_a_timed_condition_ends_with_its_round():
    table = Table(ALDRIC, "fight wolf", "mark wolf dazzled rounds=2", "defend dice=6")
    assert table.marks("Wolf") == ["dazzled"]
    assert "no longer dazzled" in table("defend dice=6")


def test_a_save_is_a_check_and_the_campaign_needs_none(keep):
    assert [keep(f"save wren dex dice={n}").data["success"] for n in (3, 4)] == [False, True]
    assert "saved already" in keep.shown("save")


def test_a_hireling_brings_no_luck_draws_a_wage_and_may_run(keep):
    keep("hire Dob", "hire Old Meg thief", "hire", "gold +25")
    assert keep.status["luck"] == 4
    keep("visit")
    assert ([who["name"] for who in keep.status["party"][4:]], keep.status["gold"]) == (
        ["Dob", "Old Meg"],
        5,
    )
    keep("fight ogre", "hurt wren 2 luck=never dice=3,2", "dismiss dob")
    assert len(keep.status["party"]) == 4
    keep.refuses("dismiss aldric", "retire")


def test_the_logbook_knows_all_of_it(keep):
    keep("rules set extras true", "fight wolf hp=1 and ogre", "cast sleep ogre dice=3")
    keep("attack brenna dice=6,6", "mark wren poisoned", "cure ogre")
    keep("defend target=aldric luck=never dice=2,6,2,6", "end", "bury aldric He held the door.")
    assert [(r["who"], r["result"]) for r in keep.rows("casts sleep")] == [("Maëlle", "works")]
    assert [row["who"] for row in keep.rows("conditions poisoned")] == ["Wren"]
    assert [(row["name"], row["kills"]) for row in keep.rows("kills")] == [("Brenna", 1)]
    (death,) = keep.rows("deaths aldric")
    assert (death["cause"], death["fight"], death["epitaph"]) == ("Ogre", 1, "He held the door.")
    keep.refuses("bury wren and brenna", "one at a time")
