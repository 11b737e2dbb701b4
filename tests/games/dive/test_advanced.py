"""Each of the advanced rules, beside the plain rule that it changes."""

import pytest

from keeper.engine.grid import name_of
from keeper.engine.play import Play
from keeper.games.dive.game import GAME
from keeper.games.dive.rules.schema import ABILITIES, SKILLS
from tests.games.dive.table import Table, rules
from tests.support import Seat


def started(line, seed=1):
    play = Play(GAME.begin(rules()), rules(), seed)
    GAME.act(play, line)
    return play


@pytest.mark.parametrize(
    ("ability", "line"),
    [
        ("knell", "knell / 5"),
        ("substitution", "swap elf dwarf"),
        ("toss", "toss dwarf"),
        ("necromancy", "raise orc / 1"),
        ("firewall", "firewall a3-h3"),
    ],
)
def test_an_attack_may_follow_an_ability(ability, line):
    teams = f"d4 elf bow magi {ability}, c4 dwarf sword, a1 orc staff 0", "d6 human bow"
    assert Table(*teams)(line).run.side == 1
    table = Table(*teams, advanced=True)(line)
    assert GAME.status(table.play.state, rules())["acting"] == "elf"
    for other in "attack dwarf human", "move elf e5", "attack elf human from=e5", line:
        table.refuses(other.partition(" / ")[0], "has used its ability")
    assert (table("attack human / 10 5").hp[3], table.run.side) == (10, 1)


def test_the_turn_ends_after_an_advance_a_pass_or_with_nobody_in_reach():
    def table(ability, enemy):
        return Table(f"d4 elf sword brute {ability}, c4 orc bow", f"{enemy} orc bow", advanced=True)

    assert table("advance", "d6")("advance d5 orc c5").run.side == 1
    assert table("substitution", "h8")("swap elf orc").run.side == 1
    assert table("knell", "d6")("knell / 0").run.side == 1
    passed = table("substitution", "d6")("swap elf orc", "pass").run
    assert (passed.side, passed.acting, passed.turns) == (1, None, 1)


@pytest.mark.parametrize(("face", "hp"), [(15, [26, 20]), (14, [28, 11])])
def test_a_strong_shield_takes_nothing_and_returns_half(face, hp):
    table = Table("d4 golem bow", "d5 dwarf bow shield", advanced=True)
    assert table(f"attack dwarf / 19 {face}").hp == hp


def test_substitution_moves_any_two():
    teams = "a1 elf hammer brute substitution", "h8 elf bow, e8 orc sword"
    Table(*teams).refuses("swap elf h8", "character of yours")
    assert Table(*teams, advanced=True)("swap elf h8").squares == ["h8", "a1", "e8"]
    assert Table(*teams, advanced=True)("swap h8 orc").squares == ["a1", "e8", "h8"]


def test_the_bot_swaps_into_a_crowd_and_blasts_it():
    enemies = "c8 elf bow, d8 orc sword, e8 human staff"
    table = Table("a1 dwarf hammer spellbinder substitution", enemies, advanced=True)
    assert GAME.hint(table.play).command == "swap dwarf d8"
    assert GAME.hint(table("swap dwarf d8").play).command == "spellbind"


def test_the_usual_squares_are_apart():
    for line, files in ("start none", "cdef"), ("start advanced none", "bdfh"):
        assert "".join(name_of(each.at)[0] for each in started(line).state.run.team(0)) == files


def test_only_the_advanced_hard_bot_drafts_and_only_without_a_foe():
    for line in "start hard", "start advanced fair", "start advanced hard foe=Pilgrims":
        run = started(line).state.run
        assert [each.pick for each in run.team(1)] == rules().team(run.names[1])
    drafts = [started(f"start advanced hard {team}") for team in ("Wardens", "Poachers")]
    first, second = ([each.pick for each in play.state.run.team(1)] for play in drafts)
    assert first != second and first not in map(rules().team, rules().teams)


def test_the_hard_bot_waits_for_your_draft_and_deploys_across_from_you():
    def files(squares):
        play = started("start advanced hard draft choose")
        assert not play.state.run.team(1)
        for pick in "golem bow", "elf staff magi toss", "orc sword brute knell":
            GAME.act(play, f"pick {pick}")
        play.typed.extend(["20", "1"])
        GAME.act(play, "pick human hammer cleric advance")
        GAME.act(play, f"deploy {squares}")
        return sorted(name_of(each.at) for each in play.state.run.team(1))

    assert files("a1 b1 c1 d1") == ["a8", "b8", "c8", "d8"]
    assert files("e1 f1 g1 h1") == ["e8", "f8", "g8", "h8"]


def test_the_hard_bot_beats_the_fair_one():
    games = (started("start advanced hard Stormcallers", seed) for seed in range(8))
    assert [GAME.auto(play).data["outcome"] for play in games].count("lost") >= 6


@pytest.mark.parametrize("line", ["start", "start advanced hard", "start draft"])
def test_the_first_screen_explains_the_classes(tmp_path, line):
    with Seat(tmp_path / "dive.keeper", "dive") as seat:
        shown = " ".join(seat.shown(line).split())
        texts = {row["name"]: row["text"] for row in seat.rows("classes")}
        assert texts.keys() == {*SKILLS, *ABILITIES}
        assert all(texts[name] in shown for name in SKILLS)
        assert ("takes none" in shown) == ("advanced" in line)
        seat.refuses("rules set match.usual_files aabc", "four different letters")
