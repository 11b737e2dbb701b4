"""Each power and knack, with scripted dice. Aldric has 3 hp, DR 1 and +1 to saves."""

import pytest

from tests.games.keep.table import ALDRIC, RULES, Table, cases, check

POWERS = cases("""
poison | f; defend dice=1,1,4 | CON save against poison; Aldric is poisoned
poison | f; defend dice=1,1,5 | success; !poisoned
poison | f; defend dice=2,1 | !save
paralysis | f; defend dice=1,1,4 | Aldric is paralyzed
gaze | f; defend dice=1,1,4 | WIS save; Aldric is stone; Lost to
gaze | take mirror; f; defend dice=1,1 | safe from gaze: mirror
drain | f; defend dice=1,1,4 | Aldric is drained
disease | f; defend dice=1,1,4 | Aldric is sick
web | f; defend dice=1,1,4 | DEX save; Aldric is webbed
grab | f; defend dice=1,1,4 | STR save; Aldric is held
smash | f; defend dice=1,1,4 | Aldric is stunned
acid | f; defend dice=1,1,4; defend dice=2,2 | 2 +1 -1 armor +1 corroded = 3
thief | gold +25; f; defend dice=1,1 | -10 gold (thief)
thief | f; defend dice=1,1 | !gold
bloodsucker | f; hurt brute 2; defend dice=1,1 | 1 hp back by bloodsucker, 5 left
fear | f dice=4 | Aldric is afraid for 2 rounds
stench | f dice=4; attack dice=3 | 3 +1 -1 retching = 3
charm | f; defend dice=4,6 | Aldric is charmed
charm | f; defend dice=5,6; defend dice=6 | !charm
caster | f; defend dice=4,6 | Aldric is cursed
caster | f; mark brute silenced; defend dice=6 | !caster
breath | f; defend dice=4,6 | loses 1 hp to breath
snares | f dice=4 | loses 1 hp to snares
ambush | f big dice=6,6 | ambush!; defends against Brute
archer | f big dice=2,5 | archer!; loses 1 hp
regeneration | f; hurt brute 2; defend dice=6 | 1 hp back by regeneration, 5 left
regeneration | f; defend dice=6 | !regeneration
regeneration | f; hurt brute 2; round with=torch dice=6,1,6 | is burned; !regeneration
regeneration | f; hurt brute 2 burning oil; defend dice=6 | !regeneration
cowardly | f; hurt brute 3; defend dice=6 | Brute runs off; Won against
cowardly | f; hurt brute 2; defend dice=6 | !runs
leader | f and goblins hp=4; hurt goblins 2; defend dice=2,3,6 | 3 +1 leader -1 armor; !run off
leader | f and goblins hp=4; hurt goblins 2; hurt brute 6; defend dice=6 | Goblins run off
undead | f; morale | never run
magic-only | f; attack dice=6 | it takes magic
magic-only | take silver dagger; give dagger to aldric; f; attack dice=6,6 | 2 hp
drill | f; defend dice=5,1 | 5 -1 drill = 4 vs AC 5
drill | f; hurt brute 3; defend dice=5 | defends.
savage | f; defend dice=2,2 | 2 +1 +1 savage -1 armor = 3
frenzy | f; hurt brute 3; defend dice=6,6 | natural 6, defends. Aldric defends against
berserk | f; round dice=3,1,2,2 | 3 +1 +1 berserk = 5; +1 berserk -1 armor
charge | f; defend dice=2,1 | 1 +1 +2 charge -1 armor = 3
charge | f; defend dice=6; defend dice=2,1 | !charge
pack | f and orc; defend brute dice=5,1 | -1 pack
pack | f; defend dice=5 | !pack
flying | f; attack dice=4 | 4 +1 -1 flying = 4
flying | edit aldric weapon=bow; f; attack dice=4,1 | !flying
bony | edit aldric weapon=bow; f; attack dice=6,3 | -1 DR -1 bony = 2
shell | f; attack dice=6,3 | -1 DR -1 shell = 2
wakeful | add Ume wizard; f and orc; cast sleep dice=3 | Orc is asleep; !Brute
warded | f; attack dice=6,3 | -1 DR -1 warded = 2
warded | f; attack dice=4 | 4 +1 -1 warded = 4
dreadful | f; defend dice=2,2 | 2 -1 dreadful = 1; 2 +1 +1 dreadful -1 armor = 3
seasoned | f; defend dice=2,2 | 2 -1 seasoned = 1; 2 +1 +1 seasoned -1 armor = 3
swift | f; defend dice=6,6 | natural 6, defends. Aldric defends against
masterful | add Ume wizard; f and orc; cast sleep dice=3 | Orc is asleep; !Brute
slow | f; defend dice=4 | 4 +1 slow = 5 vs AC 5, defends
""")

KNACKS = cases("""
stout heart | add A fighter level=2; fight mummy | safe from fear: stout heart
giant-killer | add A fighter level=4; fight ogre; attack dice=6,1 | +1 giant-killer
sure feet | add A myrmidon level=2; fight giant frog; defend dice=1,1 | safe from grab
reaper | add A myrmidon level=4; fight orcs; attack dice=6,1 | +1 reaper
sixth sense | add A thief level=2; fight bugbear | No ambush for Bugbear: sixth sense
backstab | add A thief level=3; fight ogre; attack dice=6,1 | +2 backstab
""")


@pytest.mark.parametrize(("power", "lines", "said"), POWERS)
def test_a_power(power, lines, said):
    brute = f"fight brute level=1 hp=6 powers={power}"
    lines = [brute + line[1:] if line.split()[0] == "f" else line for line in lines]
    check(Table(ALDRIC, *lines).said, said)


@pytest.mark.parametrize(("knack", "lines", "said"), KNACKS)
def test_a_knack(knack, lines, said):
    check(Table(*lines).said, said)


def test_every_power_and_knack_has_a_case():
    # test_choices.py has those for sneaking and talking.
    assert {name for name, *_ in POWERS} == set(RULES.powers) - {"watchful", "unbending"}
    assert {name for name, *_ in KNACKS} == set(RULES.knacks) - {"soft step"}


def test_hardly_two_monsters_are_alike():
    kinds = {(m.level, m.kind, m.hp, m.ac, *sorted(m.powers)) for m in RULES.bestiary.values()}
    assert len(kinds) >= 45


def test_the_ghoul_paralyzes_and_a_save_shakes_it_off(empty):
    empty("rules set extras true", ALDRIC)
    assert "paralysis" in empty("fight ghoul").facts[0].text
    empty("defend luck=never dice=1,2,3")
    assert (empty.who("Aldric")["conditions"], empty.hp) == (["paralyzed"], [3])
    assert [fact.kind for fact in empty("attack dice=5").facts] == ["save", "condition"]
    assert empty.who("Aldric")["conditions"] == []


def test_against_a_swarm_come_defenses_then_damage_then_saves():
    table = Table(ALDRIC, "add Bo fighter armor=light", "fight giant centipedes hp=4")
    table("defend dice=1,1,2,4,6,2")
    assert [(table.marks(name), table[name].hp) for name in ("Aldric", "Bo")] == [
        ([], 3),
        (["poisoned"], 2),
    ]


def test_luck_is_offered_once_and_cancels_wound_and_power(empty):
    empty("rules set extras true", ALDRIC, "fight ghoul")
    asked = empty("defend dice=1,5,2").question.text
    assert "drop to 2 and be paralyzed" in asked
    assert empty("hint").data["command"] == "yes"
    assert empty("yes").question is None
    assert (empty.hp, empty.who("Aldric")["conditions"], empty.status["luck"]) == ([3], [], 0)


@pytest.mark.parametrize(("foe", "luck"), [("ghoul", 0), ("medusa", 0), ("wight", 1)])
def test_the_policy_save_spends_on_what_would_disable(foe, luck):
    assert Table(ALDRIC, f"fight {foe}", "defend luck=save dice=1,1,2").state.luck == luck


def test_auto_stops_after_100_rounds():
    table = Table("add A wizard dr=9", "fight troll hp=9")
    assert "Stopped after 100 rounds" in table("auto")
    assert table.state.fight.round == 101


def test_powers_sleep_until_the_switch(keep):
    keep("bestiary add bog lurker level=2 powers=poison,ambush")
    assert keep.rows("bestiary ghoul")[0]["powers"] == []
    assert [fact.kind for fact in keep("fight bog lurker").facts] == ["fight"]
    keep("end", "rules set extras true")
    assert keep.rows("bestiary ghoul")[0]["powers"] == ["paralysis", "undead"]
    assert keep.who("Maëlle")["spells"][0] == "Sleep"
    assert keep("fight bog lurker luck=never").facts[1].text == "Bog lurker: ambush!"
    keep.refuses("bestiary edit ogre powers=poisin", "Did you mean poison")


def test_only_your_own_monsters_can_be_removed(keep):
    keep("bestiary add bog lurker level=2", "bestiary remove bog")
    keep.refuses("fight bog lurker", "not in the bestiary")
    keep.refuses("bestiary remove ogre", "rules reset bestiary.ogre")


def test_one_foe_can_leave(keep):
    keep("fight skeletons hp=4 and ogre and goblins hp=3")
    keep.refuses("end skeletons", "rout skeletons")
    keep.refuses("flee skeletons", "rout skeletons")
    keep("rout skeletons")
    assert keep("morale goblins dice=6").data["holds"]
    keep("morale goblins dice=1")
    assert [foe["hp"] for foe in keep.foes] == [0, 2, 0]
    keep("rout ogre")
    assert keep.rows("fights")[0]["outcome"] == "routed"
