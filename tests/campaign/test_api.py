import pytest

from keeper import Campaign, KeeperError, games
from keeper.campaign import catalog
from keeper.games import NAMES
from tests.reference import reference
from tests.support import ROOT, Seat


def test_create_open_and_close(tmp_path):
    with Campaign.create("caves.keeper", game="keep", seed=7) as campaign:
        campaign.run("add Aldric fighter")
    with pytest.raises(KeeperError, match="closed"):
        campaign.run("status")
    with pytest.raises(KeeperError, match="never overwritten"):
        Campaign.create("caves.keeper")
    with Campaign.open(tmp_path / "caves.keeper") as campaign:
        assert campaign.run("status").data["party"][0]["name"] == "Aldric"
    assert [path.name for path in tmp_path.iterdir()] == ["caves.keeper"]


def test_a_failed_create_leaves_nothing(tmp_path):
    for path, game in ("a.keeper", "chess"), ("no/such/folder.keeper", "keep"):
        with pytest.raises(KeeperError):
            Campaign.create(path, game)
    assert not list(tmp_path.iterdir())


def test_unknown_commands_get_a_suggestion(empty):
    empty.refuses("atack", "Did you mean attack?")
    empty.refuses("session", "session start or session end")
    empty.refuses("note " + "x" * 100_001, "100,000")


@pytest.mark.parametrize("name", games.NAMES)
def test_no_game_reuses_a_shared_verb_and_every_command_has_help(name):
    game = games.named(name)
    shared = {each.name.split()[0] for group in catalog.SHARED.values() for each in group}
    own = {each.name for group in game.commands.values() for each in group}
    assert not own & shared
    assert all(each.summary for each in catalog.registry_of(game).commands)


def test_help_teaches_by_example(empty):
    assert "fight goblins" in empty.shown("help")
    assert "attack 3 1 5 3" in empty.shown("help a")
    assert "mission success" in empty.shown("help mission")


@pytest.mark.parametrize("game", NAMES)
def test_help_leaves_room_on_the_screen_for_the_prompt_and_its_bar(tmp_path, game):
    with Seat(tmp_path / "help.keeper", game) as seat:
        assert len(seat.shown("help").splitlines()) <= 22


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == reference(), "run: make docs"
