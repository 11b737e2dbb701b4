"""The four small games, played by tapping in Chromium."""

import html
from collections import deque
from random import Random

import pytest
from playwright.sync_api import expect

from keeper import games
from keeper.web import boards
from tests.web.browsing import button, fits, needs_chromium, settled, tap

OFFERED = ":is(keeper-board .target, keeper-steps :is(.advice, .offer))"


def newest_line(terminal):
    return terminal.run("history 1").data["rows"][0]["line"]


def taps_for(terminal, line):
    """The selectors of the fewest taps that play a line."""
    first = terminal.overview(0).step
    steps = deque([(first, "", [])])
    while True:
        step, path, taps = steps.popleft()
        if any(move.command == line for move in filter(None, [step.advice, *step.offers])):
            return [*taps, f'[data-line="{line}"]']
        for at, move in enumerate(step.offers):
            if move.then:
                steps.append((move.then(), f"{path}-{at}", [*taps, f'[data-step="{path}-{at}"]']))


@needs_chromium
@pytest.mark.parametrize("name", games.NAMES[1:])
def test_a_game_is_played_at_random_by_tapping(site, terminal, tab, name):
    site(f"new {name} game={name} seed=3")
    terminal.run(f"switch {name}")
    page, random = tab(), Random(1)
    expect(page.get_by_text("The goal.")).to_be_visible()
    tap(page, page.get_by_role("button", name="Advanced rules"))
    tap(page, "Start")
    assert newest_line(terminal) == "start advanced"
    for width in 360, 1280:
        page.set_viewport_size({"width": width, "height": 700})
        advice = page.locator("keeper-steps .advice")
        expect(advice).to_have_attribute("data-line", terminal.run("hint").data["command"])

        line = random.choice(terminal.run("moves").data["rows"])["command"]
        for selector in taps_for(terminal, line):
            tap(page, page.locator(selector).first)
        assert newest_line(terminal) == line

        line = None
        while not line:
            target = random.choice(page.locator(OFFERED).all())
            line = target.get_attribute("data-line")
            tap(page, target)
        assert newest_line(terminal) == line
        assert fits(page) and not page.inner_text("#reply")


@needs_chromium
def test_a_board_fits_a_phone_and_is_played_by_keyboard(site, terminal, tab):
    site("new arena game=dive seed=1", "start")
    terminal.run("switch arena")
    page = tab()
    golem = page.locator(".map").get_by_role("button", name="White golem on f1, 30 HP")
    golem.press("Enter")
    square = page.get_by_role("button", name="White golem moves to g2")
    assert square.bounding_box()["width"] >= 38
    expect(page.locator(".map svg")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    expect(square).to_have_count(0)
    settled(page)
    golem.press("Enter")
    page.get_by_role("button", name="White golem moves to f2").press("ArrowRight")
    expect(square).to_be_focused()
    page.keyboard.press("Enter")
    settled(page)
    assert newest_line(terminal) == "move golem g2"


@needs_chromium
def test_the_advice_is_in_view_after_a_long_result_and_a_double_tap_does_not_resign(site, tab):
    site("new arena game=dive seed=1", "start")
    page = tab(in_real_time=True)
    tap(page, "More", "Let the bot play a turn")
    site("auto turns=2")
    expect(page.locator("#log")).to_contain_text("auto turns=2")
    expect(page.locator("keeper-steps .advice")).to_be_in_viewport(ratio=0.99)
    settled(page)
    tap(page, "More")
    button(page, "Resign").dblclick(delay=60)
    settled(page)
    expect(button(page, "Yes, resign")).to_be_visible()


@needs_chromium
def test_a_large_map_follows_the_hero_or_is_shown_whole(site, tab):
    site("new delve game=hexdungeon seed=1", "start", "auto turns=40")
    page = tab()
    expect(page.locator(".piece.hero")).to_be_in_viewport(ratio=1)
    assert page.locator(".map svg").bounding_box()["width"] > 360
    page.get_by_role("button", name="Show the whole map").click()
    expect(page.locator(".map svg")).to_be_in_viewport(ratio=0.99)


def test_a_step_is_refused_if_it_is_stale_or_not_on_offer(site):
    state = site("new arena game=dive seed=1", "start")["state"]

    def status(path):
        return site.client.get("/step", params={"state": state, "path": path}).status_code

    assert [status(path) for path in ("-0", "-99", "-x", "-0" * 300)] == [200, 409, 409, 409]
    site("pass")
    assert status("-0") == 409


@pytest.mark.parametrize("name", games.NAMES[1:])
def test_a_table_is_drawn_with_nothing_to_tap_while_a_die_is_asked_for(terminal, name, lines=12):
    terminal.run(f"new {name} game={name} seed=1")
    terminal.run("set dice manual")
    random, asked = Random(1), 0
    for _ in range(lines):
        now = terminal.overview(0)
        picture = boards.picture(now)
        if question := now.snapshot.question:
            asked += 1
            assert "b-headline" in picture and "data-step" not in picture
        terminal.run(random.choice(question.choices) if question else now.step.advice.command)
    assert asked


def test_a_page_is_told_all_of_a_move_that_a_terminal_cuts(site, terminal):
    lines = "start", "add", "fight", "auto turns=3"
    for line in "new one game=radcrawl seed=1", *lines:
        result = terminal.run(line)
    assert "more line" in str(result.view)
    log = html.unescape(site("new two game=radcrawl seed=1", *lines)["parts"]["log"])
    assert [fact.text for fact in result.facts if fact.text not in log] == []
