from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("grade", "needed"),
    [("very likely", 2), ("likely", 3), ("", 4), ("UNLIKELY", 5), ("very unlikely", 6)],
)
def test_five_grades(empty, grade, needed):
    answers = [empty(f"ask {grade} Is it? dice={face},4").data["yes"] for face in range(1, 7)]
    assert answers == [face >= needed for face in range(1, 7)]


@pytest.mark.parametrize(
    ("dice", "answer"),
    [("4,6", "yes, and"), ("4,1", "yes, but"), ("3,1", "no, but"), ("3,2", "no")],
)
def test_and_and_but(empty, dice, answer):
    result = empty(f"? Even now, is hp=3 [red]? dice={dice}")
    assert result.data["answer"] == answer
    assert result.facts[-1].text.startswith("Even now, is hp=3 [red]?")


def test_a_twist_draws_on_what_is_open(empty):
    assert empty("ask Is it? dice=3,3").data["twist"]
    empty("npc add Gone", "npc close gone", "thread add The [2d6] {} keys")
    assert all("The [2d6] {} keys" in empty("ask Is it? dice=5,5").data["twist"] for _ in range(5))


def test_people_places_threads_and_clocks(empty):
    empty(
        "npc add Old Meg: the miller", "npc update meg She  lied.", "npc add", "location add Ford"
    )
    empty(
        "thread add Who rang?", "thread add Why?", "thread close rang The wind", "clock add Doom 4"
    )
    assert empty("npc meg").data["about"] == "the miller. She  lied."
    assert [len(empty.rows(line)) for line in ("npc", "thread", "thread all")] == [2, 1, 2]
    assert empty("thread random").data["name"] == "Why?"
    assert empty("clock tick doom", "clock tick doom 9").data["filled"] == 4
    empty.refuses("clock tick doom", "4/4")
    empty.refuses("npc add old meg", "known already")
    empty("clock update doom 2/6", "export markdown log.md", "export html log.html")
    for words in "Old Meg", "Ford", "Why?", "Doom":
        assert words in empty.shown("recap")
        assert words in Path("log.html").read_text(encoding="utf-8")
        assert empty.rows(f"search {words}")
    for tag in (
        "[N:Old Meg|the miller]",
        "=> The wind [Thread:Who rang?|Closed]",
        "[Clock:Doom 2/6]",
    ):
        assert tag in Path("log.md").read_text(encoding="utf-8")
