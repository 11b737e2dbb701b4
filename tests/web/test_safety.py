"""A player who only taps is as safe as one at the prompt."""

import html
import re
from contextlib import closing

from keeper.campaign.runner import Runner
from keeper.web.player import Player
from tests.web.finger import Finger, Typed


def backups(home):
    return sorted(path.name for path in home.glob("backups/*"))


def test_the_automatic_backup_is_made_in_play_and_once_a_day(terminal, home):
    player = Player(terminal)
    for taps in range(1, 46):
        player.send("roll", terminal.state_id())
        player.back_up_now_and_then()
        assert backups(home) == (["Caves auto 1.keeper"] if taps >= 20 else [])
    player.leave()
    assert backups(home) == ["Caves auto 1.keeper"]


def test_it_is_made_on_leaving_a_campaign_that_was_played(site, home):
    site("status", "new Other", "roll", "switch Caves")
    assert backups(home) == ["Other auto 1.keeper"]


def test_restoring_into_an_empty_home(bare_site, tmp_path):
    with closing(Runner(str(tmp_path / "old.keeper"))) as old:
        for line in f"new {tmp_path / 'old.keeper'}", "add Pip thief", "export json old.json":
            old.run(line)
    (old.workspace.path.parent / "home" / "current").unlink()
    finger = Finger(bare_site).tap("Restore")
    finger.fill(file=("old.json", (tmp_path / "old.json").read_bytes()), name=Typed("Again"))
    assert "Pip" in finger.parts["strip"]


def test_a_lost_file_comes_back_by_tapping_or_by_the_line_that_is_advised(site, home):
    site("note Before the loss.")
    (home / "Caves.keeper").unlink()
    advised = re.search(r"restore .*? NAME", html.unescape(site.now["parts"]["home"]))[0]
    assert site.send(advised.replace("NAME", "Typed"))["ok"]
    finger = Finger(site).tap("Restore").fill(file_=backups(home)[0], name=Typed("Tapped"))
    assert "Before the loss." in finger.tap("Tapped").parts["log"]


def test_a_campaign_is_renamed_with_its_backups(site, home):
    site("session end", "new Other", "switch Caves")
    finger = Finger(site).tap("Caves")
    assert re.search(r"Caves Keep · last played \d{4}-", finger.text)
    finger.tap(("campaign", "Caves"), "Rename")
    assert "exists already" in finger.send(name=Typed("other"))["name"]
    finger.fill(name=Typed("To the Deep"))
    assert "To the Deep" in finger.parts["title"]
    assert sorted(path.stem for path in home.glob("*.keeper")) == ["Other", "To the Deep"]
    assert backups(home) == ["To the Deep auto 1.keeper"]
    site("campaigns rename to the deep to TO THE DEEP", "note Still here.")
    with closing(Runner()) as later:
        assert later.run("notes").data["total"] == 1
        assert later.workspace.file.name == "TO THE DEEP"
