"""A module on the page, from its upload to its last room."""

import io
import json
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from keeper.games.keep.module.maps import sample_chart
from tests.web.browsing import button, needs_chromium, settled, tap
from tests.web.finger import Finger, parsed

TITHE = Path(__file__).parents[1] / "games/keep/module/tithe.md"
RED = [200, 0, 0]
_PIXEL = """(canvas, [x, y]) =>
    [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)]"""


def red_picture():
    Image.new("RGB", (400, 400), tuple(RED)).save(saved := io.BytesIO(), "PNG")
    return {"name": "map.png", "mimeType": "image/png", "buffer": saved.getvalue()}


@needs_chromium
def test_fog_is_rubbed_away_and_a_pin_is_set_and_tapped(site, terminal, tab):
    site.upload("module open", TITHE.name, TITHE.read_bytes(), param="file")
    prose = terminal.run("go").data["text"].splitlines()[-1]
    page = tab()
    expect(page.locator(".scene").get_by_text(prose)).to_be_in_viewport(ratio=0.99)
    tap(page, "Give it a map")
    page.locator("[type=file]").set_input_files(red_picture())
    tap(page, "Use it", "Map")
    canvas = page.locator("canvas")
    expect(canvas).to_have_attribute("width", "360")
    assert canvas.evaluate(_PIXEL, [100, 200]) != RED

    top = canvas.bounding_box()["y"]
    page.mouse.move(60, top + 200)
    page.mouse.down()
    page.mouse.move(160, top + 200)
    page.mouse.up()
    settled(page)
    page.reload()
    tap(page, "Map")
    expect(canvas).to_have_attribute("width", "360")
    assert canvas.evaluate(_PIXEL, [100, 200]) == RED != canvas.evaluate(_PIXEL, [100, 300])

    for x in 70, 150:
        canvas.click(position={"x": x, "y": 200})
        settled(page)
    key = page.locator("keeper-fog form [value]").nth(1).inner_text()
    tap(page, key, f"go {key}")
    at = terminal.run("status").data["module"]
    assert key.split()[-1] == at["key"]
    expect(page.locator(".f-pin")).to_have_count(2)
    expect(page.locator(".f-pin.here")).to_have_accessible_name(f"go {key}")
    assert "fog" not in page.inner_text("#log")

    tap(page, "Map", "Zoom in", "Zoom in", "Turn")
    expect(page.locator(".f-pin.here")).to_be_in_viewport(ratio=1)
    tap(page, "Party", "Whole")
    assert canvas.evaluate(_PIXEL, [180, 300]) != RED
    button(page, "Peek").dispatch_event("pointerdown")
    assert canvas.evaluate(_PIXEL, [180, 300]) == RED
    tap(page, "Unpin", f"go {key}")
    expect(page.locator(".f-pin")).to_have_count(1)
    site("module rub 5,5 9,9")
    assert parsed(site("undo")["reply"]).get_text().strip() == "Undid: a rub of the fog"


def test_a_module_is_played_from_upload_to_last_room_by_its_buttons(site, terminal):
    site("set luck always", "edit party luck=99")
    finger = Finger(site).tap("A module of your own")
    finger.fill(file=(TITHE.name, TITHE.read_bytes()))
    for _ in range(150):
        if (seen := terminal.run("module").data)["seen"] == seen["areas"]:
            break
        advice = site.client.get("/advice").json()["line"]
        finger.press(finger.in_view.find(attrs={"data-line": advice}))
    assert seen["seen"] == seen["areas"]


def test_any_key_can_be_gone_to_and_the_samples_fog_lifts_by_itself(site):
    def fog():
        found = parsed(site.now["parts"]["table"]).find("keeper-fog")
        pins = {each["data-line"] for each in found.select(".f-pin")}
        return json.loads(found["data-boxes"]), pins

    finger = Finger(site).tap("The sample adventure")
    boxes, pins = fog()
    assert (len(boxes), pins) == (1, {"go A 1"})
    keys = [each["value"] for each in finger.tap("Go to").sheet.select(".chips button")]
    assert set(keys) == set(sample_chart()["areas"])
    finger.fill(way="E 3")
    boxes, pins = fog()
    assert boxes == sample_chart()["areas"]["E 3"]["boxes"]
    assert pins == {"go E 3", "go E 2"}  # and none for the room behind its secret door
