"""The real page, in Chromium, at a phone's width unless a test says otherwise."""

from playwright.sync_api import expect

from tests.web.browsing import button, field, fits, needs_chromium, settled, small_targets, tap

pytestmark = needs_chromium


def last_line(terminal):
    return terminal.run("history 1").data["rows"][0]["line"]


def test_a_party_and_a_fight_by_tapping(bare_site, tab):
    page = tab()
    tap(page, "Begin", "Make a character")
    field(page, "name").locator("input").fill('Wren "Shield" of the=Vale')
    tap(page, "halfling", "bow", "dagger", "Add")
    expect(field(page, "class").get_by_role("alert")).to_be_in_viewport()
    tap(page, "thief", page.get_by_text("More", exact=True), "DEX: one more")
    tap(page, field(page, "level").locator("input"), "9", "9", "Add")
    expect(field(page, "level").get_by_role("alert")).to_contain_text("from 1 to")
    assert not small_targets(page)
    tap(page, field(page, "level").locator("input"), "2", "Add")
    tap(page, page.get_by_role("button", name="Plain play"), "Fight", "goblins")
    tap(
        page,
        "And another",
        *(page.locator(f".other {each}") for each in ("[value=wolf]", ".stepper input")),
    )
    tap(page, "2", "Fight")
    expect(page.locator("#foes .card")).to_have_count(3)
    assert not small_targets(page)
    tap(page, page.locator("#foes .card").last, "Hurt", "Hurt")
    (wren,) = bare_site.runner.run("party").data["rows"]
    assert (wren["name"], wren["race"]) == ('Wren "Shield" of the=Vale', "halfling")
    assert (wren["level"], wren["weapons"]) == (2, ["bow", "dagger"])
    assert wren["attributes"] == {"dex": 1}
    expect(page.locator("#foes .name")).to_have_text(["Goblins", "Wolf A"])
    assert fits(page)


def test_a_fight_with_luck_and_own_dice(site, terminal, tab):
    page = tab(in_real_time=True)
    button(page, "Type").click()
    page.keyboard.type("fight ogr")
    button(page, "ogre").click()
    page.keyboard.type("hp=30\n")
    expect(page.locator("#foes").get_by_role("img")).to_have_accessible_name("30 of 30 hp")
    tap(page, "Type")
    expect(page.locator("#moves .advice")).to_have_attribute(
        "data-line", terminal.run("hint").data["command"]
    )
    page.locator("[data-line=attack]").dblclick(delay=40)
    settled(page)
    assert terminal.run("history").data["rows"][-2]["line"] == "fight ogre hp=30"
    expect(page.locator("#log")).to_contain_text("vs AC 5")

    tap(page, "Dice", page.get_by_role("switch", name="I roll my own dice"))
    terminal.run("defend target=wren")
    tap(page, "1", "6")
    expect(page.get_by_role("status")).to_contain_text("Spend 1 of 4 Luck to spare Wren")
    assert fits(page)
    tap(page, "Yes")
    expect(page.locator("#strip")).to_contain_text("Luck 3")
    tap(page, "Cancel")
    expect(page.locator("#strip")).to_contain_text("Luck 4")

    terminal.run("roll d100")
    tap(page, "4", "2", "Enter")
    expect(page.locator("#log li").last).to_contain_text("42")


def test_no_quick_tap_of_a_die_is_lost_and_the_last_can_be_taken_back(site, terminal, tab):
    def rolled():
        return [die["face"] for die in terminal.run("log 1").data["rows"][0]["dice"]]

    site("set dice manual", "roll 5d6")
    page = tab()
    # All in one moment, so that each but the first comes while keeper is at work.
    page.evaluate("for (const n of '355146') document.querySelector(`[data-die$='${n}']`).click()")
    expect(page.locator("#reply")).to_contain_text("they are not used: 6.")
    assert rolled() == [3, 5, 5, 1, 4]
    tap(page, "Back", "2", "Undo", "Redo")
    assert rolled() == [3, 5, 5, 1, 2]
    expect(page.locator("#log .dice").last.locator("i")).to_have_class(
        ["f3", "f5", "f5", "f1", "f2"]
    )


def test_a_whole_round_is_in_view_and_every_move_can_be_reached(site, tab):
    site("set luck never", "fight goblins hp=40 and ogre damage=-9 and 2 wolves damage=-9")
    page = tab()
    tap(page, page.locator("[data-line=attack]"))
    for row in page.locator("#log li").last.locator(".blow").all():
        expect(row).to_be_in_viewport(ratio=0.99)
    tap(page, page.locator("[data-line=round]"), "All moves")
    for move in page.locator("#moves button").all():
        expect(move).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 360, "height": 560})
    site("set dice manual", "attack", *["4"] * 7)
    expect(page.locator(".faces")).to_be_in_viewport(ratio=0.99)
    assert fits(page)


def test_a_note_survives_a_reload_and_a_dropped_connection(site, terminal, tab):
    page, text = tab(), "The <b>door</b> is warm.\n\nIt hums."
    button(page, "Note").click()
    page.get_by_role("textbox", name="Note").fill(text)
    page.reload()
    assert site.key not in page.url
    expect(page.locator("textarea")).to_have_value(text)
    site("new Elsewhere")
    expect(page.locator("textarea")).to_have_value("")
    site("switch Caves")
    expect(page.locator("textarea")).to_have_value(text)

    site("set dice manual", "roll d6")
    expect(page.locator("#note button")).to_be_disabled()
    site("cancel")
    expect(page.locator("#note button")).to_be_enabled()

    page.route("**/*", lambda route: route.abort())
    button(page, "Save note").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.locator("textarea")).to_have_value(text)

    # This time the note arrives, and only the answer is lost.
    def lose_the_answer(route):
        site.client.post("/form", json=route.request.post_data_json)
        route.abort()

    page.route("**/form", lose_the_answer)
    tap(page, "Save note")
    page.unroute_all()
    expect(page.locator("#log .prose")).to_have_text(text)
    expect(page.locator("textarea")).to_have_value("")
    expect(page.locator("#trouble")).to_be_empty()

    tap(page, page.locator("#log .prose"))
    expect(field(page, "text").locator("textarea")).to_have_value(text)
    field(page, "text").locator("textarea").fill(f"{text}\n\nIt stops.")
    tap(page, "Save", "Undo", "Bring back note 1")
    assert [row["text"] for row in terminal.run("notes").data["rows"]] == [f"{text}\n\nIt stops."]


def test_the_map_and_the_logbook_by_keyboard(site, tab):
    page = tab(1280)
    # Keeper's completions come only after Tab and Enter have both been pressed.
    held = []
    page.route("**/offers?*", lambda route: held.append(route))
    page.keyboard.type("/dunge")
    page.keyboard.press("Tab")
    page.keyboard.type("\n")
    page.unroute_all()
    expect(page.locator("#table .room")).to_have_count(1)
    assert held
    settled(page)
    page.locator("#table").get_by_role("button", name="Unexplored").first.press("Enter")
    expect(page.locator("#table .room")).to_have_count(2)
    settled(page)
    page.keyboard.press("l")
    button(page, "Stats").press("Enter")
    assert page.locator(".result .chart .mark").first.evaluate("e => e.style.left") == "0%"
    tap(page, "Go back", "Story")
    with page.expect_download() as download:
        button(page, "Download").press("Enter")
    assert download.value.suggested_filename == "Caves story.md"


def test_a_file_is_picked_and_a_list_is_filtered_and_downloaded(site, tab):
    site("record goblins outcome=won", "record wolf outcome=fled")
    page = tab()
    tap(page, "Logbook", "Import tables")
    with page.expect_file_chooser() as picker:
        page.locator("[type=file]").click()
    picker.value.set_files({"name": "omen.txt", "mimeType": "", "buffer": b"1 Crow\n2 Crow\n"})
    tap(page, "Import", "Logbook", "Tables", "omen", "Roll")
    expect(page.locator("#log li").last).to_contain_text("Crow")
    tap(page, "Logbook", "Fights", page.get_by_text("Filter"), "fled", "Show")
    expect(page.locator(".result [data-thing=fight]")).to_have_count(1)
    with page.expect_download() as download:
        tap(page, "CSV")
    _, row = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert row.startswith("2,Wolf,fled")
    tap(page, page.locator(".result [data-thing=fight]"))
    expect(page.get_by_role("dialog")).to_have_accessible_name("Fight 2")


def test_a_step_of_the_world(site, terminal, tab):
    page = tab()
    tap(page, page.get_by_role("button", name="A world"))
    expect(page.locator("#supplies")).to_contain_text("Day 1")
    job = terminal.run("moves").data["rows"][0]
    tap(page, page.get_by_role("button", name=job["label"]))
    assert terminal.run("status").data["mission"]
    tap(page, page.locator("#table .piece.foe[data-line]").first)
    expect(page.get_by_role("dialog")).to_contain_text(" day")
    assert last_line(terminal).startswith("job ")
    tap(page, "Yes")
    assert last_line(terminal).startswith("travel ")
    day = terminal.run("status").data["world"]["day"]
    assert day > 1
    expect(page.locator("#supplies")).to_contain_text(f"Day {day}")
    assert fits(page)
