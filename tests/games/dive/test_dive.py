from random import Random

import pytest

from keeper.engine.play import Play
from keeper.games.dive.game import GAME
from tests.games.dive.table import Table, rules
from tests.support import Seat


@pytest.mark.parametrize(("face", "left"), [(14, 15), (9, 20)])
def test_example_1_an_attack(face, left):
    assert Table("d4 orc sword", "d5 dwarf bow")(f"attack orc dwarf / {face} 9").hp == [15, left]


def test_example_2_the_brute():
    assert Table("d4 human sword brute", "d5 orc bow")("brute orc / 13 7").hp == [11, 1]


def test_example_3_the_marksman():
    table = Table("d4 elf bow marksman", "d6 human bow, e6 golem sword").refuses(
        "marksman h h", "two"
    )
    assert table("marksman human golem / 16 9 13").hp == [10, 10, 28]


@pytest.mark.parametrize(("face", "hp"), [(15, [26, 12]), (14, [28, 11])])
def test_example_4_the_shield(face, hp):
    assert Table("d4 golem bow", "d5 dwarf bow shield")(f"attack dwarf / 19 {face}").hp == hp


@pytest.mark.parametrize(("face", "hp"), [(14, [10, 15, 30]), (15, [10, 10, 30]), (20, [5, 5, 20])])
def test_example_5_the_spellbinder(face, hp):
    table = Table("d4 elf bow spellbinder, e5 orc sword", "d6 human bow, g4 golem sword")
    assert table(f"spellbind / {face}").hp == [10, *hp]


@pytest.mark.parametrize(
    ("dice", "hp"), [("7 9", [3, 6]), ("8 10", [8, 1]), ("18 20", [13, 1]), ("20 1", [0, 1])]
)
def test_the_cleric_heals_after_the_blow(dice, hp):
    table = Table("d4 elf bow", "d6 human bow cleric 3, d7 orc sword 1")
    assert table(f"attack human / {dice}").hp[1:] == hp


def test_the_strict_reading_of_defense_skills():
    table = Table("d4 golem bow", "d5 dwarf bow shield")
    table.play.rules.match.strict_defense, table.run.fighters[1].stance = True, "always"
    assert table("attack dwarf / 6 15").hp == [25, 10]


@pytest.mark.parametrize(("dice", "hp"), [("19 9 10", [10, 30]), ("20", [5, 20])])
def test_the_magi(dice, hp):
    table = Table("a1 elf bow magi, b2 orc sword", "c3 human bow, e5 golem sword, f6 elf staff")
    assert table(f"magi ne / {dice}").hp == [10, 15, *hp, 10]


@pytest.mark.parametrize(("face", "hp"), [(0, [0, 4, 4]), (1, [0, 4, 4]), (2, [5, 1, 1])])
def test_death_knell(face, hp):
    table = Table("a1 elf bow magi knell 5, a2 orc sword 1, a3 golem staff 1", "h8 elf bow")
    assert table(f"knell / {face}").hp[:3] == hp
    table("pass").refuses("knell", "No living|already")


def test_substitution_and_weapon_toss():
    table = Table(
        "a1 elf bow magi substitution, h1 orc staff brute toss, e1 golem hammer", "h8 elf bow"
    )
    assert table("swap elf golem", "pass").squares[:3] == ["e1", "h1", "a1"]
    table.refuses("toss golem", "next to")("toss elf")
    assert [each.weapon for each in table.run.fighters[:2]] == ["staff", "bow"]


@pytest.mark.parametrize(("face", "hp"), [(4, 0), (5, 8), (0, 0)])
def test_necromancy(face, hp):
    table = Table("a1 elf bow magi necromancy, c3 orc sword 0", "h8 elf bow")
    assert table.refuses("raise orc h4", "next to")(f"raise orc b1 / {face}").hp[1] == hp


def test_the_firewall_blocks_for_two_turns():
    table = Table("d3 dwarf bow cleric firewall", "d6 elf bow magi")
    table.refuses("firewall a4-g4", "8 different").refuses("firewall a4-g4 h5", "edge to edge")
    table("firewall a4-h4").refuses("attack dwarf", "Nobody can").refuses("a e d", "Firewall")
    table.refuses("magi s", "No enemy").refuses("move elf c3", "cannot get")
    assert table("pass", "pass").run.walls
    assert not table("pass").run.walls


def test_tactical_advance():
    table = Table("a1 elf bow magi advance, b1 dwarf sword", "h8 elf bow")
    assert table.refuses("advance a4 dwarf b3", "1 step")("advance a4 dwarf a1").squares[:2] == [
        "a4",
        "a1",
    ]


@pytest.mark.parametrize(
    ("species", "steps"), [("human", 2), ("elf", 3), ("dwarf", 1), ("orc", 2), ("golem", 1)]
)
@pytest.mark.parametrize(
    ("weapon", "reach"), [("bow", 4), ("staff", 3), ("sword", 2), ("hammer", 1)]
)
def test_an_attack_includes_the_walk(species, steps, weapon, reach):
    table = Table(f"a1 {species} {weapon}", "h1 elf bow")
    table.run.fighters[1].at = (steps + reach + 1, 0)
    table.refuses(f"attack {species} elf", "out of range")
    table.run.fighters[1].at = (steps + reach, 0)
    assert table(f"attack {species} elf / 1 20").run.fighters[0].at[0] == steps


def test_how_a_match_ends():
    assert Table("d4 elf bow brute 1", "d5 orc bow 1")("brute orc / 20 1").run.outcome == "draw"
    table = Table("a1 elf bow", "h8 orc bow")
    table.play.rules.match.turn_limit = 1
    assert table("pass", "pass").run.outcome == "lost"


def test_a_draft_a_deployment_and_a_defender_who_is_asked(tmp_path):
    with Seat(tmp_path / "dive.keeper", "dive") as seat:
        seat("start none draft Poachers choose", "pick golem bow", "pick elf staff cleric toss")
        seat.refuses("pick orc bow brute knell", "weapon must be", "sword or hammer")
        seat.refuses("move elf d4", "to pick")
        seat("pick random dice=20,1")
        seat.refuses("deploy a1 b1 c1 d2", "rank 1")
        seat("deploy a1 b1 c1 d1", "deploy", "stance elf ask", "move elf b4")
        assert "cleric skill" in seat("attack elf elf dice=12,10").question.text
        seat("yes")
        assert [f["hp"] for f in seat.status["fighters"] if f["at"] == "b4"] == [10]


def test_the_fair_bot_beats_random_play_and_the_easy_bot_but_not_the_hard():
    def wins(bot, at_random=False):
        total, random = 0, Random(1)
        for seed in range(8 if at_random else 30):
            play = Play(GAME.begin(rules()), rules(), seed)
            GAME.act(play, f"start {bot} Poachers Poachers")
            while at_random and not (run := play.state.run).outcome:
                GAME.act(play, random.choice(GAME.legal(run, rules())).command)
            total += (play.state.run.outcome or GAME.auto(play).data["outcome"]) == "won"
        return total

    assert wins("fair", at_random=True) <= 1
    assert wins("easy") >= 19 > wins("hard")


def test_the_lists_of_teams_and_moves_fit_the_screen(tmp_path):
    with Seat(tmp_path / "dive.keeper", "dive") as seat:
        seat("start none Stormcallers Poachers", "auto turns=2")
        assert len(seat.rows("moves")) > 21
        for line, key in ("teams", "name"), ("moves", "command"):
            shown = seat.shown(line)
            assert len(shown.splitlines()) <= 21
            assert all(row[key] in " ".join(shown.split()) for row in seat.rows(line))
