"""Reading a module's monsters, before any game converts them."""

import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper import KeeperError
from keeper.formats.importers import stat_blocks, stat_fields, stat_lists
from tests.formats.test_import import SAMPLES


def blocks_in(text, warnings=None):
    passages = stat_lists.passages(text, [] if warnings is None else warnings)
    return [stat_blocks.parse(passage.text, passage.fields) for passage in passages]


def brief(block):
    return block.name, block.number, block.hit_dice.printed, block.attacks


def test_the_usual_shapes():
    text = (SAMPLES / "stat-blocks.txt").read_text(encoding="utf-8")
    blocks = blocks_in(text, warnings := [])
    assert [brief(block) for block in blocks] == [
        ("Bog imp", "", "1-1", 1),
        ("Grave hound", "", "3*", 3),
        ("gate wardens", "6", "1/2", 1),
        ("Fen raiders", "4", "1+1", 1),
        ("Cave brute", "", "4+1", 1),
        ("Ratfolk", "3", "2", 1),
        ("Marsh men", "5", "2+1", 1),
        ("Tomb ape", "", "6", 2),
        ("Cutpurse", "", "1", 1),
    ]
    assert not warnings


@pytest.mark.parametrize(
    ("printed", "dice", "has_plus", "stars"),
    [
        ("1–1", 1, False, 0),
        ("6 + 6", 6, True, 0),
        ("3+1** (14hp)", 3, True, 2),
        ("3*+1", 3, True, 1),
        ("9** (+8)", 9, False, 2),
        ("4 (18 hp)*", 4, False, 1),
        ("½", 0.5, False, 0),
        ("1½", 1.5, False, 0),
        ("0,5", 0.5, False, 0),
        ("2d8+2", 2, True, 0),
        ("5 to 12*", 5, False, 1),
        ("45 hit points", 10, False, 0),
    ],
)
def test_hit_dice(printed, dice, has_plus, stars):
    assert stat_blocks.parse(f"Imp: AC 5, HD {printed}, ML 7").hit_dice[1:] == (
        dice,
        has_plus,
        stars,
    )


@pytest.mark.parametrize(
    ("printed", "attacks"),
    [
        ("Att 1 × weapon (1d6 or by weapon)", 1),
        ("Att 1 × bite (1d6) or 1 × gaze", 1),
        ("Att [2 × claw (1d4), 1 × bite (2d8)] or breath", 3),
        ("Att 1 bite + poison", 1),
        ("Att 1 × touch, paralysis", 1),
        ("Atk bite (1d6), tail (1d4)", 2),
        ("Atk +3 bite (1d6)", 1),
        ("Attacks: claw/claw/bite", 3),
        ("No. of Attacks: two claws", 2),
        ("#AT 3/2", 1),
        ("#AT 1/2", 1),  # found by fuzzing: it was none
        ("#AT 1 or 2", 2),
        ("D 1-4/1-4/1-8", 3),
        ("#AT 1, D 1-4/1-8", 1),
    ],
)
def test_attacks(printed, attacks):
    assert stat_blocks.parse(f"Imp: HD 4, {printed}, ML 7").attacks == attacks


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("2d4 wolves (HD 2)", "wolves", "2d4"),
        ("Wolves (2-5): HD 2", "Wolves", "d4+1"),
        ("2-8 stirges (HD 1)", "stirges", "2d4"),
        ("3 1d6 Rats: HD 1", "Rats", "1d6"),
        ("Wolves x4 (HD 2)", "Wolves", "4"),
        ("Three wolves - HD 2", "wolves", "3"),
        ("12. An ogre (HD 4)", "ogre", "1"),
        ("It is dark. Here sit 6 gate\nwardens (AC 7, HD 1)", "gate wardens", "6"),
        ("**Beetle, Oil:** **AC** 4, **HD** 2", "Beetle, Oil", ""),
        ("BOG TROLL*\nHit Dice: 6", "Bog troll", ""),
        ("Living armor: AC 2, HD 4", "Living armor", ""),
        ("Rust monster: MV 120', HD 5", "Rust monster", ""),
        ("Attack dog (AC 7, HD 1)", "Attack dog", ""),
        ("Special guard: 2 HD, AC 3", "Special guard", ""),
        ("Wolves (0d6): HD 2", "Wolves (0d6)", ""),  # found by fuzzing: dice that cannot be rolled
        ("7 headed hydra HD7 AC5", "7 headed hydra", ""),
    ],
)
def test_names_and_counts(text, name, count):
    assert brief(stat_blocks.parse(text))[:2] == (name, count)


PAGE = """\
# Monsters of the fen

A few words first.

## Mire stalker
Long-legged things that wade at dusk.

**AC** 6 [13], **HD** 3+1* (14hp), **Att** 2 × claw (1d4), 1 × bite (1d6 + poi-
son), **ML** 9

- **Undead:** Silent.

Name: Peat hag
Hit Dice: 5**
Damage: 1d6/1d6

BOG TROLL
FREQUENCY: Rare
ARMOR CLASS: 4
HIT DICE: 6 + 6
% IN LAIR: 40%
NO. OF ATTACKS: 3

12. GUARD ROOM: It is dirty. Here sit 6 gate
wardens (AC 7, HD 1/2, #AT 1, MV (40'),
Save NM, ML 6) and a captain (AC 5, HD 3). Webs hang everywhere.

Fen raiders (4): AC 6; HD 1+1; #AT 1;
D 1-8; Save F1. Leaders have AC 5 and HD 2.

### Reed cat

| Armor Class: | 14 |
|---|---|
| Hit Dice: | 2\\* |
"""


def test_a_page_of_many_layouts():
    blocks = blocks_in(PAGE, warnings := [])
    assert [brief(block) for block in blocks] == [
        ("Mire stalker", "", "3+1*", 3),
        ("Peat hag", "", "5**", 2),
        ("Bog troll", "", "6 + 6", 3),
        ("gate wardens", "6", "1/2", 1),
        ("captain", "1", "3", 1),
        ("Fen raiders", "4", "1+1", 1),
        ("Reed cat", "", "2*", 1),
    ]
    assert ["poison" in blocks[0].traits, "Undead" in blocks[0].traits] == [True, True]
    assert "Webs" not in blocks[4].traits
    assert warnings == ['Found no stat block in 1 line, such as line 3, "A few words first.".']


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AC 5, HD 2", "no name"),
        ("Imp: Att 1 bite, MV 40", "no Hit Dice"),
        ("Imp\nHit Dice: varies", "not a number"),
        ("Imp: HD 45293", "more than 999"),
        ("Imp: HD 1, AC 5, HD 3", "twice"),
        ("Imp: HD 1, " + "and so on " * 3000, "20,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(text, cause):
    with pytest.raises(KeeperError, match=cause):
        stat_blocks.parse(text)


_MONSTERS = st.tuples(
    st.sampled_from(["Bog imp", "Ratfolk", "Night-gaunt", "Mère Ève", "Beetle, oil", "Save angel"]),
    st.sampled_from(["1-1", "1/2", "2", "3+1", "4*", "12+2**"]),
    st.integers(1, 9),
    st.permutations(["AC 6 [13]", "HD {dice}", "#AT {attacks}", "D 1-6", "Save F1", "ML 12"]),
)


@given(
    st.lists(_MONSTERS, min_size=1, max_size=4),
    st.sampled_from(["{name}: {fields}", "{name} ({fields})", "{name}\n{fields}"]),
    st.sampled_from([", ", "; ", "\n"]),
    st.sampled_from(["\n", "\n\n"]),
    st.sampled_from([30, 50, 200]),
)
def test_a_list_reads_back_however_it_is_set(monsters, shape, separator, gap, width):
    texts = []
    for name, dice, attacks, fields in monsters:
        text = shape.format(name=name, fields=separator.join(fields))
        lines = text.format(dice=dice, attacks=attacks).split("\n")
        texts.append("\n".join(textwrap.fill(line, width) for line in lines))
    meant = [(name, "", dice, attacks) for name, dice, attacks, _ in monsters]
    assert [brief(block) for block in blocks_in(gap.join(texts))] == meant


_PIECES = [*"()[],;:*|\n\n -+/½1", "HD ", "HD 2", "AC 5", "Name: ", "Att ", "Imp", " and ", "d6"]


@given(st.lists(st.sampled_from(_PIECES), max_size=25))
def test_any_text_gives_blocks_or_a_refusal(pieces):
    with suppress(KeeperError):
        for block in blocks_in("".join(pieces)):
            assert block.name
            assert not block.hit_dice or 0 <= block.hit_dice.dice <= stat_fields.MOST_HIT_DICE
