"""The guide and the logbook page, by tapping. Only what is marked `Typed` needs a keyboard."""

import re
import shutil

import pytest

from tests.web.finger import Finger, Typed, parsed


@pytest.fixture
def finger(site):
    return Finger(site)


def data(site, line):
    return site.runner.run(line).data


def sheet(site, name, *keys):
    found = data(site, f'sheet "{name}"')
    return [found[key] for key in keys]


def test_a_party_as_its_sheets_stand(bare_site):
    finger = Finger(bare_site).fill(name=Typed("Caves"))
    finger.tap("Make a character").fill(
        name=Typed("Brother Tuck"), class_="cleric", level="2", armor="medium", hp="1/2", attack="1"
    )
    finger.tap("Add a character").fill(name=Typed("Al"), class_="fighter", str="1", shield="yes")
    finger.tap("Actions", "Roll someone up", ("supplies", "Bandages"), "Correct them")
    finger.fill(luck="2", bandages="1", gold="40")
    finger.tap("Logbook", "New monster").fill(
        name=Typed("bog lurker"), kind="big", level="2", ac="6"
    )
    finger.tap("Logbook", "Import a party").fill(file=("more.csv", b"Name,Class\nPip,thief\n"))
    assert sheet(bare_site, "Tuck", "level", "armor", "hp", "max_hp") == [2, "medium", 1, 2]
    assert sheet(bare_site, "Al", "attributes", "shield") == [{"str": 1}, True]
    status = data(bare_site, "status")
    assert (len(status["party"]), status["bandages"], status["gold"]) == (4, 1, 40)
    finger.tap("Plain play", "Logbook", "Bestiary", ("monster", "bog lurker"), "Fight").fill()
    assert data(bare_site, "status")["fight"]["foes"][0]["ac"] == 6


def test_a_fight_and_what_follows(site, finger):
    wren, bugbear = ("character", "Wren"), ("foe", "Bugbear B")
    finger.tap("Plain play", "Actions", "Start a mission").fill(title=Typed("Clear the cave"))
    finger.tap("Place").fill(location=Typed("Cave D, room 17"))
    finger.tap(("luck", "Luck"), "When to spend it").fill(words="luck always")
    assert "win" in finger.tap("Actions", "Odds").fill(foe="troll", hp="6").text.lower()
    finger.close().tap("Actions", "Take an item").fill(item="potion of healing")
    finger.tap("Fight").fill({"foe": "bugbear", "count": "2", "hp": "9"}, foe="goblins", hp="20")
    finger.tap(wren, "Attack").fill(foe="Bugbear B", bonus="1", with_="bow")
    finger.tap(("character", "Maëlle"), "Cast").fill(spell=Typed("Bless"))
    finger.tap("Actions", "Attack").fill(faces="3,1")
    finger.tap(bugbear, "Its turn").fill(target="Aldric")
    finger.tap(bugbear, "Edit").fill(name=Typed("Grug"))
    finger.tap("Actions", "More foes").fill(foe="wolf")
    finger.tap(wren, "Condition").fill(name="poisoned")
    finger.tap(wren, "Hurt").fill(luck="never")
    finger.tap(("supplies", "Bandages"), ("item", "potion of healing"), "Use").fill(at="Wren")
    finger.tap(("foe", "Goblins"), "It leaves").fill()
    assert "Grug" in finger.tap("Odds").text
    finger.close().tap("End it").fill(outcome="parley")
    finger.tap(wren, "Hurt").fill(luck="never")
    finger.tap("Bandage all", "Gold").fill(change="30", reason=Typed("the reward"))
    finger.tap("Actions", "Loot").fill(text=Typed("A silver comb"))
    finger.tap(("aim", "Mission"), "It succeeded", "Actions", "Go back to the Keep").fill()
    log = " ".join(row["text"] for row in data(site, "log all last=all")["rows"])
    for told in (
        *(
            "Wren attacks Bugbear B with bow",
            "Maëlle casts Bless",
            "Brenna attacks Goblins: natural 1",
        ),
        *("Aldric defends against Bugbear B", "is called Grug", "poisoned", "A silver comb"),
    ):
        assert told in log
    (fight,) = data(site, "fights")["rows"]
    assert (fight["outcome"], fight["place"]) == ("parley", "Cave D, room 17")
    assert (data(site, "status")["gold"], data(site, "items")["rows"]) == (30, [])
    assert data(site, "missions")["rows"][0]["outcome"] == "success"


def test_with_a_book_open(site, finger):
    site("session start", "at Cave D, room 17", "gold +100", "take 5 arrows")
    finger.look()
    finger.tap(("character", "Wren"), "Check").fill(attribute="dex", reason=Typed("to pick a lock"))
    finger.tap(("character", "Aldric"), "Hurt").fill(hp="1d6", damage="damage", luck="never")
    finger.tap("Gold").fill(change="203", change_unit="cp")
    finger.tap("Actions", "Take an item").fill(item=Typed("gems"), count="3", value="50")
    supplies = ("supplies", "Bandages")
    finger.tap(supplies, "Buy").fill(item=Typed("shield"), price="20", for_="Wren")
    finger.tap(supplies, ("item", "arrow"), "Drop").fill(count="3", reason=Typed("a bent lot"))
    finger.tap("Actions", "Hire").fill(name=Typed("Tom"), class_="torchbearer")
    finger.tap("Actions", "Days pass").fill()
    finger.tap("Actions", "A rumor").fill(text=Typed("The ogre can be bought"))
    finger.tap("Logbook", "Rumors", ("rumor", "1"), "It is false")
    finger.tap("Logbook", "New table").fill(typed_before=Typed("Omens"), typed=Typed("crow, owl"))
    finger.tap("Actions", "Room").fill(key="5")
    finger.tap("Actions", "Room").fill(status="locked", note=Typed("Needs a key"))
    finger.tap("Actions", "Go back", "Fight").fill(foe="kobolds", count="2-8")
    finger.tap("End it").fill(outcome="surrendered")
    finger.tap("Actions", "Prisoners")
    finger.press(finger.sheet.select_one("[data-thing=prisoner] button"))
    finger.tap("Question").fill(about=Typed("the chief"))
    for dice in "2 in 6", "3-18x10":
        assert site.form("roll", dice=dice, reason="a pit")["ok"]
    assert "Cave D, room 5: Needs a key" in finger.tap("Logbook", "Loose ends").text
    log = " ".join(row["text"] for row in data(site, "log last=all")["rows"])
    for told in "DEX check to pick a lock", "203 cp", "a bent lot", "about the chief", "a pit":
        assert told in log
    status, rows = data(site, "status"), data(site, "items")["rows"]
    assert (status["gold"], status["copper"], status["day"]) == (82, 3, 2)
    held = {row["name"]: (row["count"], row["holder"]) for row in rows}
    assert held == {"arrow": (2, None), "gem": (3, None), "shield": (1, "Wren")}
    assert sheet(site, "Tom", "class") == ["torchbearer"]
    assert data(site, "rumors")["rows"][0]["true"] is False
    assert data(site, "tables omens")["entries"] == 2


def test_a_house_rule_is_tapped_and_set(site, finger):
    finger.tap("Actions", "House rules", ("rule", "bandages.heal")).fill(typed="2")
    assert data(site, "rules bandages.heal")["rows"][0]["value"] == 2


def test_a_fights_buttons_say_what_they_do(site, finger):
    site("rules set extras true", "take flask of oil", "fight goblins and ogre")
    finger.look()
    words = {each.b.text for each in parsed(finger.parts["moves"]).select("button")}
    assert {"Attack Ogre", "Cast Sleep on Goblins", "Use flask of oil on Ogre"} <= words


def test_fleeing_asks_first(site, finger):
    site("set luck always", "fight goblins")
    finger.look()
    assert "after one more" in finger.tap("Flee").text.lower()
    assert data(site, "status")["fight"]
    finger.tap("Yes")
    assert data(site, "fights")["rows"][0]["outcome"] == "fled"


def test_slips_are_mended(site, finger):
    site("hurt aldric 2 a pit luck=never", "note He lied.", "record ogre outcome=won")
    site("npc add Meg", "clock add Alarm 4")
    finger.look()
    slip = next(row for row in data(site, "history")["rows"] if row["line"].startswith("hurt"))
    finger.tap("Actions", "Mend a slip", ("command", str(slip["id"]))).fill(hp="1")
    assert sheet(site, "Aldric", "hp") == [2]
    assert data(site, "wounds")["rows"][0]["cause"] == "a pit"
    finger.tap(("character", "Wren"), "Edit").fill(name=Typed("Jenny"))
    finger.tap("Logbook", "People", ("npc", "Meg"), "Rename").fill(typed=Typed("Old Meg"))
    finger.tap("Logbook", "Clocks", ("clock", "Alarm"), "Tick")
    finger.tap("Logbook", "Fights", ("fight", "1"), "Correct its place").fill(where=Typed("Cave D"))
    finger.tap("Logbook", "Sessions", ("session", "1"), "Retitle").fill(title=Typed("The ravine"))
    finger.tap("Logbook", "Notes", ("note", "1"), "Delete", "Undo")
    finger.tap("Actions", "New scene").fill(text=Typed("Dusk")).tap("Undo", "Bring back note")
    assert sheet(site, "Jenny", "class") == ["thief"]
    assert data(site, "npc")["rows"][0]["name"] == "Old Meg"
    assert data(site, "clock")["rows"][0]["filled"] == 1
    assert data(site, "fights")["rows"][0]["place"] == "Cave D"
    assert data(site, "sessions")["rows"][0]["title"] == "The ravine"
    assert [row["text"] for row in data(site, "notes")["rows"]] == ["He lied.", "Dusk"]


QUESTIONS = (
    ("Luck", {"foe": "Troll"}, "luck foe=troll"),
    ("Luck", {"by": "character", "last": "all"}, "luck by=character last=all"),
    ("Fights", {"session": "last"}, "fights session=last"),
    ("Fights", {"outcome": "fled"}, "fights outcome=fled"),
    ("Fights", {"where": "Fell road", "since": "2025-04-01"}, "fights where=fell since=2025-04-01"),
    ("Wounds", {"who": "Pip", "mission": "1"}, "wounds who=pip mission=1"),
    ("Casts", {"typed": "Sleep"}, "casts sleep"),
    ("Log", {"lines": "10", "undone": "all"}, "log 10 all"),
    ("Recap", {"number": "2"}, "recap 2"),
    ("Missions", {"number": "2"}, "missions 2"),
    ("Notes", {"where": "Fell road"}, 'notes where="fell road"'),
    ("Stats", {"who": "Pip"}, "stats pip"),
    ("SQL", {"query": Typed("SELECT count(*) FROM rolls")}, "sql SELECT count(*) FROM rolls"),
    *((name, {}, name.lower()) for name in ("Purse", "Kills", "Deaths", "News", "Items")),
)


def test_the_logbook_answers_as_it_does_at_the_prompt(bare_site, demo, home):
    home.mkdir(exist_ok=True)
    shutil.copy(demo.path, home / "Bell.keeper")
    finger = Finger(bare_site)
    for label, filters, line in QUESTIONS:
        if "mission" in filters:
            filters = filters | {"mission": data(bare_site, "missions")["rows"][0]["title"]}
        typed = Finger(bare_site)
        typed.reply, typed.parts = bare_site(line)["reply"], {}
        answer = typed.text.removesuffix("ActionsLogbook").strip()
        assert len(answer) > 10
        assert finger.close().tap("Logbook", label).fill(**filters).text.endswith(answer), line


def test_the_market_shows_its_prices_to_an_empty_purse(finger):
    finger.tap("A world", "Market")
    assert re.search(r"Hire needs \d+ gold", finger.text)
