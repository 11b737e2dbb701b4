import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper import KeeperError
from keeper.engine.names import match
from keeper.engine.words import Word, quote, split

NAMES = ["Dan", "Daniel", "Maëlle", "Brother Tuck", "Søren", "D'Arcy"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dan", "Dan"),
        ("DANI", "Daniel"),
        ("maelle", "Maëlle"),
        ("tu", "Brother Tuck"),
        ("soren", "Søren"),
        ("d’arcy", "D'Arcy"),
    ],
)
def test_names_are_forgiving(typed, meant):
    assert match(typed, NAMES, "character") == meant


@pytest.mark.parametrize(("typed", "offered"), [("da", "Dan, Daniel or D'Arcy"), ("tukc", "Tuck")])
def test_an_unclear_name_gets_candidates(typed, offered):
    with pytest.raises(KeeperError, match=offered):
        match(typed, NAMES, "character")


def test_quotes_group_and_apostrophes_do_not():
    assert split('Aldric\'s “old friend” "hp=3" ARMOUR=light') == [
        Word("Aldric's"),
        Word("old friend", quoted=True),
        Word("hp=3", quoted=True),
        Word("light", "armor"),
    ]


@given(st.text(min_size=1, max_size=20).filter(lambda text: not set(text) & set("“”")))
def test_a_quoted_word_reads_back(text):
    assert [(word.text, word.key) for word in split(quote(text))] == [(text, "")]
