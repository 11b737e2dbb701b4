"""Scars and bonds, which are a rule of their own."""

import pytest

from keeper.games.keep.rules.party import marks, sheet
from tests.games.keep.table import RULES, SCARRED, Table

PLAIN = SCARRED.model_copy(update={"extras": False})
PAIR = "add Ann fighter armor=none hp=2", "add Bo fighter armor=none hp=9"


@pytest.mark.parametrize("rules", [SCARRED, PLAIN], ids=["extras", "plain"])
@pytest.mark.parametrize(("die", "scars"), [("3", 0), ("4", 1)])
def test_going_down_may_leave_a_scar(rules, die, scars):
    table = Table(*PAIR, "fight orc hp=1", "hurt ann 2", rules=rules)
    assert not table["Ann"].scars
    table.play.typed.append(die)
    assert "went down" in table("hurt orc 9")
    assert len(table["Ann"].scars) == scars


def test_with_the_rule_off_there_is_no_roll():
    table = Table(*PAIR, "fight orc hp=1", "hurt ann 2", rules=RULES)
    assert "went down" not in table("hurt orc 9")


@pytest.mark.parametrize("name", RULES.marks.scars)
def test_every_scar_has_a_loss_and_a_gain(name):
    figures = RULES.marks.scars[name].model_dump(
        include={"attack", "damage", "defense", "dr", "checks", "sneak"}
    )
    assert min(figures.values()) < 0 < max(figures.values())


@pytest.mark.parametrize("rules", [SCARRED, PLAIN], ids=["extras", "plain"])
def test_a_scar_changes_the_sheet(rules):
    who = Table(*PAIR, rules=rules)["Ann"]
    before = sheet.totals(rules, who)
    who.scars.append("one eye")
    after = sheet.totals(rules, who)
    assert (after.attack, after.defense) == (before.attack - 1, before.defense + 1)


@pytest.mark.parametrize("rules", [SCARRED, PLAIN], ids=["extras", "plain"])
def test_two_who_have_saved_each_other_have_a_bond_and_step_in_once(rules):
    table = Table(*PAIR, rules=rules)
    marks.note_save(table.play, table["Ann"], table["Bo"])
    table("fight bugbear hp=1 damage=0 dr=0 powers=none", "defend target=ann dice=1,6")
    assert table["Ann"].is_down
    table.play.typed.extend("661")
    assert "have a bond" in table("round bo")
    table("heal all 9", "edit bo name=Cy", "fight bugbear damage=0 powers=none")
    assert marks.names_of(table["Ann"]) == ["bond with Cy"]
    assert "Cy steps in front of Ann" in table("defend target=ann dice=1,6")
    assert (table["Ann"].hp, table["Cy"].hp) == (2, 7)
    table("defend target=ann dice=1,6")
    assert table["Ann"].is_down


def test_a_module_leaves_scars_once_the_rule_is_on(keep):
    keep("rules set scars true", "rules set marks.scar_on 1", "module open sample")
    keep("fight orc hp=1", "hurt wren 9 luck=never", "hurt orc 9")
    assert len(keep.who("Wren")["marks"]) == 1 and keep.who("Aldric")["marks"] == []
