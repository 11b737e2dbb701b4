import pytest


@pytest.mark.parametrize(
    ("typed", "name", "race", "title"),
    [
        ("Brother Tuck cleric", "Brother Tuck", "", "cleric"),
        ("Brother Tuck Dwarf CLERIC", "Brother Tuck", "Dwarf", "cleric"),
        ("Grok half orc fighter", "Grok", "half orc", "fighter"),
        ("Fay wood elf wizard", "Fay", "wood elf", "wizard"),
        ("Ssk lizardman fighter", "Ssk", "lizardman", "fighter"),
        ("Odo the bold thief", "Odo the bold", "", "thief"),
        ('"Tom Elf" wizard', "Tom Elf", "", "wizard"),
        ("D'Arcy ranger like=fighter", "D'Arcy", "", "ranger"),
        ("Unit-42 fig", "Unit-42", "", "fighter"),
    ],
)
def test_names_races_and_classes(empty, typed, name, race, title):
    data = empty(f"add {typed}").data
    assert (data["name"], data["race"], data["class"]) == (name, race, title)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add maelle cleric", "in the party already"),
        ("add Odo ranger", "like=CLASS"),
        ("add Odo thief STR +1", "str+1"),
        ("add Odo", "name and a class"),
        ("add Odo thief dex+9", "-3 to 3"),
        ("add Odo thief luk+1", "An attribute must be"),
        ("add Odo thief level=7", "1 to 6"),
        ("add Odo thief hp=4/3", "0 to 3"),
        ("add Odo thief armor=plate", "none, light, medium or heavy"),
        ("add Odo thief wepon=bow", "weapon="),
        ("edit wren luck=3", "luck="),
        ("edit party hp=3", "hp="),
        ("edit wren name=Aldric", "already"),
        ("mission success", "No mission"),
        ("gold -5", "only 0 gold"),
        ("hurt wren -1", "from 1"),
        ("heal wren", "not hurt"),
        ("bandage aldrik", "Did you mean Aldric"),
    ],
)
def test_refusals(keep, line, cause):
    keep.refuses(line, cause)


@pytest.mark.parametrize(
    ("sheet", "attack", "damage"),
    [
        ("weapon=sword", 1, 2),
        ("weapon=sling", 0, 1),
        ('weapon="great sword"', 1, 3),
        ('weapon="two-handed sword"', 1, 3),
        ("weapon=javelin", 1, 2),
        ("weapon=javelin:ranged", 0, 1),
        ("weapon=maul two-handed", 1, 3),
        ("level=5", 3, 4),
    ],
)
def test_totals(empty, sheet, attack, damage):
    data = empty(f"add Odo fighter str+1 dex-1 {sheet}").data
    assert (data["attack"], data["damage"]) == (attack, damage)


def test_a_party_under_way_can_be_entered_as_it_stands(empty):
    empty("add Odo fighter level=2 hp=1/4 attack=2 armour=heavy", "edit party luck=5 bandages=0")
    assert "attack and hp that you entered" in empty("level odo").warnings[0]
    odo = empty.who("Odo")
    assert [odo[key] for key in ("hp", "max_hp", "attack", "damage", "dr")] == [1, 4, 2, 2, 3]
    assert (empty.status["luck"], empty.status["bandages"]) == (5, 0)
    empty("edit odo attack=auto hp=auto level=6")
    assert (empty.who("Odo")["attack"], empty.who("Odo")["max_hp"]) == (3, 3)
    empty.refuses("level odo", "highest")


def test_a_party_has_at_most_twenty(empty):
    empty(*["add random"] * 20)
    empty.refuses("add random", "at most 20")


def test_order_and_leaving(keep):
    keep("order wren, maelle", "retire aldric", "bury brenna")
    assert [who["name"] for who in keep.status["party"]] == ["Wren", "Maëlle"]
    assert "Aldric (retired) and Brenna (dead)" in keep.shown("party")


def test_bandage_all_treats_the_worst_first(keep):
    keep("set luck never", "hurt aldric 2", "hurt wren 2", "hurt brenna 1")
    assert "ran out" in keep("bandage all").warnings[0]
    assert (keep.hp, keep.status["bandages"]) == ([2, 2, 2, 2], 0)


def test_healing_stops_at_the_maximum(keep):
    keep("hurt aldric 3 luck=never", "heal aldric 1")
    assert keep.hp[0] == 1
    keep("heal aldric 9")
    assert keep.hp[0] == 3


@pytest.mark.parametrize(("line", "passes"), [("wren dex 4", True), ("wren str 4", False)])
def test_checks(keep, line, passes):
    assert keep(f"check {line}").data["success"] is passes


def test_luck_spent_on_other_things(keep):
    keep("luck spend wren caught the ledge")
    last = keep.rows("luck")[-1]
    assert (last["who"], last["reason"], last["pool"]) == ("Wren", "caught the ledge", 3)


def test_a_signed_count_is_a_change(keep):
    keep("edit party luck=+1 bandages=-1", "edit brenna hp=-1", "fight troll", "edit troll hp=+1")
    assert (keep.status["luck"], keep.status["bandages"], keep.hp[1], keep.foes[0]["hp"]) == (
        5,
        2,
        2,
        4,
    )
    keep.refuses("edit party gold=-1", "from 0")
    keep.refuses("heal troll", "is a foe")


def test_gold_and_loot(keep):
    keep("gold +1,200 the reward", "gold -200", "loot A silver comb")
    assert keep.shown("gold") == "Gold 1,000\n  A silver comb\n"
    assert keep("undo").data["lines"] == ["loot A silver comb"]


def test_editing_one_supply_does_not_check_another(keep):
    keep("edit party bandages=9999", "visit", "edit party luck=6")
    assert (keep.status["luck"], keep.status["bandages"] > 9999) == (6, True)
