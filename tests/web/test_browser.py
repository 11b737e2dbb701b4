"""The real page, in Chromium, at a phone's width unless a test says otherwise."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from keeper import games
from keeper.campaign.file import CampaignFile

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium")
SETTLED = """async () => {
    while (document.body.ariaDisabled) await new Promise((done) => setTimeout(done, 10));
}"""
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def tab(browser, bare_site):
    """Opens one. Any error in a script, or breach of the content policy, fails the test."""
    context, errors = browser.new_context(), []

    def opened(width=360):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 700})
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        page.goto(bare_site.address)
        return page

    yield opened
    context.close()
    assert not errors


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settled(page):
    """Playwright would wait for this too, but it looks only twice a second."""
    page.evaluate(SETTLED)


def tap(page, target):
    (page.locator(target).first if isinstance(target, str) else target).click()
    settled(page)


def fits(page):
    return page.locator("html").evaluate("e => e.scrollWidth <= 360 && e.scrollHeight <= 700")


def test_a_fight_with_luck_and_own_dice(site, terminal, tab):
    page = tab()
    button(page, "Type").click()
    button(page, "fight").click()
    page.keyboard.type("ogr")
    button(page, "ogre").click()
    page.keyboard.type("hp=30\n")
    expect(page.locator("#strip")).to_contain_text("Ogre 30/30")
    page.locator("[data-line=attack]").dblclick(delay=40)
    settled(page)
    assert terminal.run("history").data["rows"][-2]["line"] == "fight ogre hp=30"
    expect(page.locator("#log")).to_contain_text("vs AC 5")

    button(page, "Dice").click()
    tap(page, page.get_by_role("switch", name="I roll my own dice"))
    terminal.run("defend target=wren")
    for face in "1", "6", "6":
        tap(page, button(page, face))
        if "Luck" in page.inner_text(".question"):
            break
    expect(page.get_by_role("status")).to_contain_text("Spend 1 of 4 Luck to spare Wren")
    assert fits(page)
    tap(page, button(page, "Yes"))
    expect(page.locator("#strip")).to_contain_text("Luck 3")
    tap(page, button(page, "Cancel"))
    expect(page.locator("#strip")).to_contain_text("Luck 4")

    terminal.run("roll d100")
    for key in "4", "2", "Enter":
        button(page, key).click()
    expect(page.locator("#log li").last).to_contain_text("42")


def test_a_note_survives_a_reload_and_a_dropped_connection(site, terminal, tab):
    page, other, text = tab(), tab(), "The <b>door</b> is warm.\nIt hums."
    button(page, "Note").click()
    page.get_by_role("textbox", name="Note").fill(text)
    page.reload()
    assert site.key not in page.url
    expect(page.locator("textarea")).to_have_value(text)

    page.route("**/*", lambda route: route.abort())
    button(page, "Save note").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.locator("textarea")).to_have_value(text)

    # This time the note arrives, and only the answer is lost.
    page.route("**/line", lambda route: (site(route.request.post_data_json["line"]), route.abort()))
    tap(page, button(page, "Save note"))
    page.unroute_all()
    for each in page, other:
        expect(each.locator("#log .prose")).to_have_text(text)
        expect(each.locator("textarea")).to_have_value("")
    expect(page.locator("#trouble")).to_be_empty()
    assert [row["text"] for row in terminal.run("notes").data["rows"]] == [text]
    tap(other, button(other, "Undo"))
    expect(page.locator("#log .prose")).to_have_count(0)


def test_a_first_visit_then_the_map_and_the_logbook_by_keyboard(bare_site, tab, monkeypatch):
    create = CampaignFile.create
    monkeypatch.setattr(CampaignFile, "create", lambda path, game, _, on: create(path, game, 1, on))
    page = tab(1280)
    page.get_by_label("Spells that work").press("Space")
    button(page, "Begin").press("Enter")
    expect(page.locator("#position")).to_contain_text("Maëlle")
    settled(page)
    page.keyboard.type("/dunge")
    expect(button(page, "dungeon")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("\n")
    expect(page.locator("#map .room")).to_have_count(1)
    settled(page)
    page.locator("#map").get_by_role("button", name="Unexplored").first.press("Enter")
    expect(page.locator("#map .room")).to_have_count(2)
    settled(page)
    page.keyboard.press("l")
    tap(page, button(page, "stats"))
    assert page.locator("#found .chart .mark").first.evaluate("e => e.style.left") == "0%"
    with page.expect_download() as download:
        button(page, "story").press("Enter")
    assert download.value.suggested_filename == "Borderlands story.md"
    page.get_by_text("Import", exact=True).click()
    page.get_by_role("combobox", name="What").select_option("import table")
    file = {"name": "omen.txt", "mimeType": "text/plain", "buffer": b"1 Crow\n2 Owl\n"}
    page.get_by_label("File").set_input_files(file)
    button(page, "Upload").click()
    expect(page.locator("#log")).to_contain_text("Imported the table omen")


def test_a_step_of_the_world(site, terminal, tab):
    site("world new")
    page = tab()
    expect(page.locator("#strip")).to_contain_text("Day 1 ")
    job = terminal.run("moves").data["rows"][0]
    tap(page, page.get_by_role("button", name=job["label"]))
    assert terminal.run("status").data["mission"]
    tap(page, page.locator("#map .piece.foe[data-line]").first)
    assert terminal.run("history 1").data["rows"][0]["line"].startswith("travel ")
    day = terminal.run("status").data["world"]["day"]
    assert day > 1
    expect(page.locator("#strip")).to_contain_text(f"Day {day} ")
    assert fits(page)


def test_a_turn_of_each_other_game(site, tab):
    page = tab()
    for name in games.NAMES[1:]:
        site(f"new {name} game={name} seed=1")
        page.reload()
        tap(page, button(page, "Start"))
        board = page.inner_html("#position")
        move = page.locator("#moves button").first.get_attribute("data-line")
        page.locator("#moves button").first.click()
        expect(page.locator("#log .typed").last).to_have_text(move)
        expect(page.locator("#position")).to_be_visible()
        assert page.inner_html("#position") != board
        assert page.inner_text("#reply") == ""
        assert fits(page)
