"""What a sentence is, and what is drawn out of it."""

import pytest

from tests.formats.modules.support import areas, read, summary, ways

OPENING = "Moss covers the walls."


@pytest.fixture
def room(tmp_path):
    def reading(text, title="HALL"):
        book = f"1. {title}: {text}\n2. YARD: Weeds grow here.\n3. WELL: It is quite dry."
        return areas(read(tmp_path, book))["1 1"]

    return reading


@pytest.mark.parametrize(
    "secret",
    [
        "A secret door is in the east wall. It is made of oak. The room beyond is small.",
        "Behind the tapestry is a narrow stair.",
        "A door is in the east wall. It is cleverly disguised.",
        "The third flagstone is loose, and under it are 20 gp.",
        "A rug covers a pit in the middle of the floor.",
        "A wire crosses the floor. Anyone who trips on it takes 1d6 damage.",
        "Six goblins live here. They hide among the barrels.",
        "A ghoul is in the stone coffin.",
        "The east wall pivots on a pin.",
        "One of the chairs is really a mimic.",
        "If the lever is pulled, the bridge rises. The way is then clear.",
        "The answer is a candle.",
        '"You will burn. Turn back," says a voice.',
        "The chest contains a map.",
        "The guards in room 3 come running.",
        "A row of holes runs along the wall. Anyone passing takes 1d6 damage.",
        "There is a pit before the door. It is covered with reeds.",
        "A thin cord runs from the door to a crossbow.",
        "The floor is hinged, and drops open.",
        "The back of the fireplace is a door.",
        "A trap door lies under the straw.",
        "A curtain hangs in front of a narrow opening.",
        "Turning the statue makes the wall rise.",
        "A ruby is lodged in the drain.",
        "A tin is up the chimney. It has 40 gp.",
        "The lock is coated with venom.",
        "The statues are gargoyles.",
        "A crocodile lies just under the surface.",
    ],
)
def test_what_is_withheld(room, secret):
    assert room(f"{OPENING} {secret}").seen() == [OPENING]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("A heap of rags hides a ruby.", "A heap of rags."),
        ("Two orcs sit on a bench and will attack at once.", "Two orcs sit on a bench."),
        ("A monk (actually a spy) sweeps the floor.", "A monk sweeps the floor."),
        ("The party sees a cart with one wheel.", "The party sees a cart with one wheel."),
        ("A brass lamp, hums when lit.", "A brass lamp."),
        ("A trap door is set in the ceiling.", "A trap door is set in the ceiling."),
        ("A guard stands in front of a door.", "A guard stands in front of a door."),
        ("The occupant is a goblin.", "The occupant is a goblin."),
        ("An orc (AC 6, HD 1), a cot and a jug are here.", "An orc, a cot and a jug are here."),
        ("The bed is heaped with hides.", "The bed is heaped with hides."),
    ],
)
def test_what_is_shown(room, text, seen):
    assert room(text).seen() == [seen]


@pytest.mark.parametrize(
    ("title", "text", "is_safe"),
    [
        ("TRAPPED HALL", OPENING, False),
        ("SECRET VAULT", OPENING, False),
        ("SPIDER ROOM", f"{OPENING} A giant spider lurks above.", False),
        ("SPIDER ROOM", "A giant spider sits in the middle of the floor.", True),
        ("DART GALLERY", f"{OPENING} A pressure plate fires darts for 1d4 damage.", False),
        ("RUBY ROOM", f"{OPENING} A ruby is hidden in the moss.", False),
        ("GNOLL DEN", OPENING, False),
        ("LONG GALLERY", f"{OPENING} A ruby is hidden in the gallery.", True),
    ],
)
def test_titles_that_leak(room, title, text, is_safe):
    assert room(text, title).title_is_safe == is_safe


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Four skeletons stand guard.", "4 skeleton"),
        ("A pair of hungry, wet wolves pace here.", "2 wolf"),
        ("Half a dozen kobolds squabble.", "6 kobold"),
        ("2d4 giant rats nest here.", "2d4 giant rat"),
        ("Encounter: Goblins (7)", "7 goblin"),
        ("A skeleton lies on the floor.", ""),
        ("Three dead orcs lie by a statue of a troll.", ""),
        ("Two goblin skulls are on poles.", ""),
        ("The door (AC 15, hp 18) is shut.", ""),
        ("Three wolves pace.\nWolves: AC 13, HD 2, ML 8", "3 wolf"),
        ("Howls.\nWolves: AC 13, HD 2, ML 8\nHP 9 ☐☐☐ 8 ☐☐", "2 wolf"),
        ("Tents.\n2 Raiders in furs, Human Fighter 1: AC 13, #At 1 axe, ML 8", "2 raider"),
        (
            "Bones.\n4 Mummies: AC 12 (half damage from all that is not on fire, or silver), HD 5",
            "4 mummy",
        ),
        ("Home to two (2) ogres [AC 5, HD 4+1, hp 20, 18].", "2 ogre"),
        ("Twenty-four orcs (AC 6, HD 1) drill.", "24 orc"),
        ("Here are 10 males (AC 6, HD 1) and 6 young goblins, who will flee.", "10 goblin"),
        ("Men.\nUp to 3 2nd-level Fighters: AC 15, #At 1, ML 8", "3 fighter"),
        ("Men.\n2 Living Statues, Crystal: AC 16, HD 3, ML 12", "2 crystal living statue"),
        ("Men.\nOrc: AC 14, HD 1, ML 8\nHP 4 ☐☐☐☐ 2 ☐☐\nOgre: AC 15, HD 4, ML 9", "2 orc; 1 ogre"),
        ("A pew.\nPriest: AC 19 (Plate Mail +1), HD 5, ML 9", "1 priest; $ Plate Mail +1"),
        ("The trap strikes as a 2 HD monster, AC 15.", ""),
        ("They have nothing of value except 6 cp.", "$ 6 cp"),
        ("A jar holds two hundred silver pieces and a +2 dagger.", "$ 200 sp, +2 dagger"),
        ("He demands 10 gp to pass; his bag holds 250 gp.", "$ 250 gp"),
        ("Empty potion bottles litter the floor.", ""),
        ("Ogre + 2 goblins.", "1 ogre; 2 goblin"),
        ("The foreman (use the thug stat block) is writing.", "1 thug"),
        ("Stairs. (1) Harpy: AC 7, HD 3, ML 7.", "1 harpy"),
        ("A feast.\nOrcs (4) AC 6; HD 1; ML 8\nOrc Chief AC 4; hp 16; ML 9", "4 orc; 1 orc chief"),
        ("Three orcs dice. Each has 1d6 sp.", "3 orc; $ 10 sp"),
        ("A bowl holds 1,200 cp, 30 gold pieces and 3 x 50 gp gems.", "$ 1200 cp, 30 gp, 3 gem 50"),
        ("On it are 2 jade cups worth 60 gp and a Shield +1.", "$ 2 jade cup 30, Shield +1"),
        ("A sack holds a silver dagger, 30 gp, and 21 pp.", "$ 30 gp, 21 pp, silver dagger"),
        ("An offering bowl holds 12 gp.", "$ 12 gp"),
        ("A Wand of Frost with 3 charges lies here.", "$ Wand of Frost"),
        ("Beds cost 2 gp. The owner will pay 50 gp for news.", ""),
        ("Treasure: None.", ""),
        ("The chest is not trapped.", ""),
        ("Opening the chest releases gas: save vs. Poison or fall asleep.", "trap asleep on loot"),
        ("A deadfall does 2-12 points of damage.", "trap 2d6"),
    ],
)
def test_foes_treasure_and_traps(room, text, found):
    assert summary(room(text)) == found


def test_a_title_that_tells_of_a_secret_withholds_its_description(room):
    assert not room("The ceiling is cracked from end to end.", "CAVE-IN TRAP").seen()
    assert room(f"{OPENING} The door is of stone.", "SECRET DOOR").seen() == [OPENING]


def test_an_area_that_is_the_same_as_another(tmp_path):
    text = "1. GATE: Four orcs dice for 9 sp.\n2. POSTERN: Same as #1.\n3. WELL: It is quite dry."
    assert summary(areas(read(tmp_path, text))["1 2"]) == "4 orc; $ 9 sp"


def test_prisoners_and_tradesmen_are_peaceful(room):
    assert room("A stall.\nMerchant: AC 11, HD 1, ML 7").foes[0].peaceful
    assert room("A captive goblin is shackled here.").foes[0].peaceful
    assert not room("A goblin guards a prisoner.").foes[0].peaceful


def test_exits_are_the_areas_that_are_led_to(tmp_path):
    text = (
        "1. HALL: Stairs go down to room 2. The key is in room 4. A secret door opens into #3.\n"
        "2. YARD: Weeds grow.\n3. WELL: Quite dry.\n4. SHED: A path leads north to area 9."
    )
    module = read(tmp_path, text)
    hall, *_, shed = areas(module).values()
    assert (ways(module, hall), hall.exits[0].way, shed.exits) == ("2, 3?", "stairs down", [])


def test_a_table_in_one_line_and_rumors_that_explain_themselves(tmp_path):
    module = read(
        tmp_path,
        "Rumors\n1. The well is haunted. [False: it is only deep.]\n"
        "2. The cook is rich. The GM decides how rich.\n"
        "1. HALL: Bare boards.\n2. YARD: Weeds grow.\n"
        "Wandering monsters (1 in 6): 1-4 giant rats (1d4), 5-6 an ogre.",
    )
    rumors, wandering = module.tables
    assert [(row.text, row.true) for row in rumors.rows] == [
        ("The well is haunted.", False),
        ("The cook is rich.", None),
    ]
    assert [(row.high, row.foes[0].name) for row in wandering.rows] == [
        (4, "giant rat"),
        (6, "ogre"),
    ]
    assert not areas(module)["1 2"].foes


@pytest.mark.parametrize(
    ("text", "waits"),
    [
        ("Two ghouls lurk behind the pillars.", False),
        ("Two zombies will rise up if anyone enters.", False),
        ("Two zombies will rise up if the altar is touched.", True),
        ("A ghoul is in the stone coffin.", True),
    ],
)
def test_lurkers_that_wait_to_be_disturbed(room, text, waits):
    (foes,) = room(f"{OPENING} {text}").foes
    assert (foes.lurking, foes.waits) == (True, waits)


@pytest.mark.parametrize(
    ("opening", "is_seen"),
    [
        ("The door stands open.", True),
        ("The goblins moved in last year.", False),
        ("There is a secret way in.", False),
    ],
)
def test_what_is_told_of_a_module_and_of_a_site(tmp_path, opening, is_seen):
    text = (
        "# Flour\nThe miller has sent for you.\n\nHe has drowned his partner.\n"
        f"## The Mill\n{opening}\n\nThe partner is still about.\n"
        "### 1. Hall\nBare boards creak.\n### 2. Yard\nWeeds grow tall."
    )
    module = read(tmp_path, text, "a.md")
    shown = [each.text for each in module.intro + module.sites[0].intro if each.kind == "seen"]
    assert shown == ["The miller has sent for you.", *[opening] * is_seen]


def test_harm_that_comes_of_meeting_a_foe_is_no_trap(room):
    area = room("A harpy sits here. If you look at her, save vs. spells or take 1d6 damage.")
    assert ([each.name for each in area.foes], area.traps) == (["harpy"], [])


def test_a_hyphen_that_ended_a_line_is_kept_only_in_a_compound(room):
    area = room("The floor is well\ufffeswept and pol\ufffeished.")
    assert area.seen() == ["The floor is well-swept and polished."]
