import csv

import pytest


@pytest.fixture
def past(keep):
    """Three fights with known costs, over two sessions."""
    keep("session start One date=2025-01-05", "mission start Clear the caves", "at Cave D, room 1")
    keep("fight goblins hp=2", "defend dice=6,6,1,1,5,6", "no", "yes", "attack dice=6,6")
    keep("at Cave Deep", "fight hobgoblins hp=4 and ogre")
    keep("flee target=aldric luck=always dice=1,6,6,6,6,1,6,6", "mission fail")
    keep("session start Two date=2025-02-05", "visit dice=1", "bench maelle")
    keep("record 2 bugbears outcome=parley luck=1 rounds=3", "hurt brenna 1 a pit luck=never")
    return keep


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ("", [1, 2, 3]),
        ("foe=goblin", [1]),
        ("foe=OGRES", [2]),
        ("foe=bug", [3]),
        ("who=maelle", [1, 2]),
        ("session=last", [3]),
        ("session=1 outcome=fled", [2]),
        ("mission=caves", [1, 2]),
        ("mission=1 foe=bugbear", []),
        ('where="cave d"', [1]),
        ("where=cave", [1, 2]),
        ("since=2025-02-05", [3]),
        ("until=2025-02-04", [1, 2]),
    ],
)
def test_filters_combine(past, filters, ids):
    assert [row["id"] for row in past.rows(f"fights {filters}")] == ids


def test_totals_cover_every_row_however_few_are_shown(past):
    data = past("fights last=1").data
    assert (len(data["rows"]), data["total"], data["luck_spent"], data["hp_lost"]) == (1, 3, 4, 1)


def test_each_foe_is_charged_with_its_own_share(past):
    assert {r["foe"]: (r["fights"], r["luck_spent"]) for r in past.rows("fights by=foe")} == {
        "Goblins": (1, 1),
        "Hobgoblins": (1, 1),
        "Ogre": (1, 1),
        "Bugbear": (1, 1),
    }


def test_groupings(past):
    assert {r["session"]: r["spent"] for r in past.rows("luck by=session")} == {1: 3, 2: 1}
    assert {r["name"]: r["hp_lost"] for r in past.rows("wounds by=mission")} == {
        "Clear the caves": 1,
        "(none)": 1,
    }
    assert past("luck who=aldric outcome=fled").data["spent"] == 2
    (mission,) = past.rows("missions foe=ogre where=deep")
    assert (mission["outcome"], mission["fights"], mission["luck_spent"]) == ("fail", 2, 3)
    assert [(r["title"], r["fights"]) for r in past.rows("sessions")] == [("One", 2), ("Two", 1)]


def test_a_correction_is_a_row_of_its_own(past):
    data = past("edit party luck=5", "edit party luck=3", "luck").data
    assert [(row["gained"], row["correction"]) for row in data["rows"][-2:]] == [(5, 1), (-2, 1)]
    assert data["gained"] - data["spent"] == data["pool"] == 3


def test_the_past_follows_a_new_name(past):
    past("edit wren name=Finch", "add Wren thief")
    assert [len(past.rows(f"wounds who={name}")) for name in ("finch", "wren")] == [1, 0]


def test_a_filter_that_matches_nothing_suggests_near_names(past):
    result = past("luck foe=gobblin")
    assert (result.data["rows"], result.data["spent"]) == ([], 0)
    assert "Did you mean Goblins" in result.warnings[0]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("fights since=March", "since="),
        ("fights fo=ogre", "fo="),
        ("luck by=weapon", "by="),
        ("wounds session=two", "session="),
        ("fights 9", "no fight 9"),
    ],
)
def test_a_bad_filter_is_refused_by_name(past, line, named):
    past.refuses(line, named)


def test_a_replay_has_every_round(past):
    shown = past.shown("fights 1")
    assert shown.index("Round 1") < shown.index("Luck spares Maëlle") < shown.index("Round 2")
    assert "Hobgoblins" not in shown


def test_stats(past):
    data = past("stats").data
    assert data["luck"] == [1, 2, 3, 4, 3, 2, 1, 0]
    aldric = next(row for row in data["characters"] if row["name"] == "Aldric")
    assert [aldric[key] for key in ("hits", "damage", "defenses", "defended")] == [1, 2, 4, 2]
    assert (data["foes"][0]["name"], data["dice"]["keeper"]) == ("Goblins", [0] * 6)
    assert max(map(len, past.shown("stats").splitlines())) <= 80


def test_csv_is_whole_safe_and_never_replaces_by_accident(past):
    past("edit party luck=1", "luck spend wren \"=cmd|' /C calc'!A0\"", "luck last=1 csv=luck.csv")
    with open("luck.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (len(rows), rows[-1]["reason"]) == (10, "'=cmd|' /C calc'!A0")
    past.refuses("search pit csv=luck.csv", "overwrite")
    past.refuses(f"fights csv={past.path} overwrite", "not overwritten")
    assert "Saved 1 row" in past.shown("search pit csv=luck.csv overwrite")
