"""A terminal and several pages on one campaign."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from keeper.campaign.runner import MovedOn, Runner


def test_the_state_id_changes_with_every_step(terminal):
    terminal.run("set dice manual")
    steps = "note A.", "undo", "redo", "roll 3d6", "1", "1", "back", "cancel", "fix 6 note B.", "u"
    with closing(Runner()) as page:
        for line in steps:
            before = page.state_id()
            terminal.run("status")
            assert page.state_id() == before
            terminal.run(line)
            with pytest.raises(MovedOn):
                page.run("undo", before)


def test_of_several_taps_in_one_state_one_plays(terminal):
    chosen_in = terminal.state_id()

    def tap(_):
        with closing(Runner()) as page, suppress(MovedOn):
            return page.run("note Once.", chosen_in)

    with ThreadPoolExecutor(4) as pool:
        assert sum(result is not None for result in pool.map(tap, range(4))) == 1
    assert terminal.run("notes").data["total"] == 1


def test_a_stale_page_plays_nothing_and_is_brought_up_to_date(site, terminal, home):
    seen = site.now["state"]
    assert site.client.get("/state", params={"seen": seen}).status_code == 204
    terminal.run("note From the terminal.")
    for line in "note From the page.", "wren is poisoned", "undo":
        answer = site.send(line, seen)
        assert "moved on" in answer["reply"]
        assert "From the terminal." in answer["parts"]["log"]
    assert answer["state"] == terminal.state_id()
    assert site.send("fights", seen)["ok"]
    site("new One seed=1")
    seen = site.now["state"]
    site("new Two seed=1")
    assert not site.send("note For One.", seen)["ok"]


def test_a_campaign_that_is_gone_is_reported_and_another_can_be_chosen(site, home):
    site("new Other")
    (home / "Other.keeper").unlink()
    assert "is gone" in site.now["parts"]["home"]
    assert "Aldric" in site("switch Caves")["parts"]["strip"]


def test_long_notes_do_not_make_a_heavy_page(site, terminal):
    for _ in range(15):
        terminal.run("note " + "<" * 20_000)
    assert len(site.client.get("/").content) < 100_000
