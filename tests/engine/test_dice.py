import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper import KeeperError
from keeper.engine import dice, rolling
from keeper.engine.dice import parse
from keeper.engine.rolling import evaluate


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d6+1", "4", 5),
        ("D3", "3", 3),
        ("2d6 + 1", "4,2", 7),
        ("4d6kh3", "1,6,3,4", 13),
        ("2d20kl1", "17,4", 4),
        ("d6!", "6,6,2", 14),
        ("d66", "3,5", 35),
        ("d%", "00", 100),
        ("4dF", "1,2,3,3", 1),
        ("2d6*10", "1,2", 30),
        ("(d6+1)/2-d4", "4,3", -1),
    ],
)
def test_typed_dice_give_the_total(empty, expression, faces, total):
    result = empty(f"roll {expression} dice={faces}")
    assert (result.data["total"], result.warnings) == (total, [])
    assert all(die.typed for die in result.facts[-1].dice)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll 999999999d6", "1,000 dice"),
        ("roll d1000001", "1,000,000 sides"),
        ("roll " + "(" * 21 + "1" + ")" * 21, "20 levels"),
        ("roll 1000d2!", "1,000 dice"),
        ("roll d6/0", "zero"),
        ("roll 2d6+", "not a roll"),
        ("roll d6 dice=7", 'cannot show "7"'),
        ("roll d3 dice=4", "1 to 3"),
        ("roll 2d6kh3", "keep from 1 to 2"),
    ],
)
def test_a_bad_roll_names_its_cause(empty, line, cause):
    empty.refuses(line, cause)


def test_spare_dice_are_reported_and_missing_ones_are_rolled(empty):
    assert empty("roll d6 dice=1,2,3").warnings == ["Spare dice, not used: 2 and 3."]
    assert [die.typed for die in empty("roll 2d6 dice=4").facts[-1].dice] == [True, False]


@given(st.text("0123456789dDfF%!khl+-*/() x", max_size=25) | st.text(max_size=10))
def test_any_text_gives_a_total_or_a_refusal(text):
    try:
        assert isinstance(evaluate(parse(text), lambda sides: (sides + 1) // 2).total, int)
    except KeeperError as refusal:
        assert str(refusal).endswith(".")


# Each is the text of a roll, and the same sum in Python with every die at its highest.
_DICE = st.tuples(st.integers(1, 9), st.integers(1, 20)).map(
    lambda d: (f"{d[0]}d{d[1]}", str(d[0] * d[1]))
)
_SUMS = st.recursive(
    _DICE | st.integers(0, 20).map(lambda n: (str(n), str(n))),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*"), inner).map(
            lambda t: (f"{t[0][0]} {t[1]} {t[2][0]}", f"{t[0][1]}{t[1]}{t[2][1]}")
        )
        | inner.map(lambda t: (f"({t[0]})", f"({t[1]})"))
    ),
    max_leaves=6,
)


@given(_SUMS)
def test_arithmetic_agrees_with_python(pair):
    assert evaluate(parse(pair[0]), lambda sides: sides).total == eval(pair[1])


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        *(("2-12", "2d6"), ("3–18 x 10", "3d6 x 10"), ("2-7", "d6+1"), ("2-7 x 10", "(d6+1) x 10")),
        *(("2-8", "2d4"), ("3-12", "3d4"), ("4-14", "2d6+2"), ("1-3", "d3"), ("0-5", "d6-1")),
        *(("10-60", "d6*10"), ("1,000-4,000", "d4*1000"), ("10 x 2 - 12", "10 x 2d6")),
        *(("10-3", "10-3"), ("100-20-30", "100-20-30"), ("d6+2-5", "d6+2-5")),
    ],
)
def test_a_range_is_the_dice_that_a_book_means(printed, meant):
    assert dice.without_ranges(printed) == meant


def test_the_dice_for_any_range_reach_both_its_ends():
    for low in range(41):
        for high in range(low + 1, 121):
            node = dice.parse(f"{low}-{high}")
            ends = [rolling.evaluate(node, face).total for face in (lambda _: 1, lambda n: n)]
            assert ends == [low, high]
