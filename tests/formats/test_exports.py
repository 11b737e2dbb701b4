import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from keeper.formats.exporters.chronicle import paragraphs
from tests.support import script

NASTY = "<script>alert(1)</script> ``` | ] *x* [a](javascript:b) &amp;"


def exported(seat, kind, options=""):
    seat(f"export {kind} out {options} overwrite")
    return Path("out").read_text(encoding="utf-8")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        assert all(value.startswith("#") for key, value in attributes if key in ("href", "src"))

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def nasty(empty):
    empty(f"session start {NASTY}", f'add "{NASTY}" fighter', f"scene {NASTY}", f"at {NASTY}")
    empty(f"mission start {NASTY}", f'fight "{NASTY}" level=0', f"note {NASTY}", "auto")
    return empty


def test_lonelog(empty):
    empty(*script("evening.txt"), "scene Home", "> We sleep.")
    text = exported(empty, "markdown")
    assert text.startswith(
        '---\ntitle: "test"\nruleset: "Keep"\npcs: "Aldric, Brenna, Wren, Maëlle"'
    )
    assert (
        "[COMBAT]\n[F:Goblins|HP 5|AC 4]\nRd1\n@(Aldric) Attack Goblins\n"
        "d: Attack d6+1=4 vs AC 4 -> Hit\nd: Damage d6+2=6 -> 2 hp\n=> [F:Goblins|HP 3]\n"
    ) in text
    assert "[PC:Wren|HP 1]" in text
    assert text.endswith("[Inv:Bandage|4]\n```\n\n### S1 *Home*\n\nWe sleep.\n")


def test_the_story_has_prose_and_a_sentence_for_each_fight(empty):
    empty(*script("evening.txt"), "> Wrong.", "> Gone.", "notes edit 1 We sleep.", "notes delete 2")
    text = exported(empty, "story")
    assert "beats the goblins in 2 rounds. Wren is hurt; Luck spares Maëlle; Brenna strikes" in text
    assert "\n\nWe sleep.\n\n## The party now\n\nAldric (level 1 fighter), " in text
    assert "vs AC" not in text


def test_the_story_is_short_paragraphs_under_places(keep):
    keep("rules set extras true", "at Cave A, room 4", "fight ogre", "cast sleep dice=3")
    keep("hurt wren 2 luck=never", "bury wren She went first.", "end parley", "take a silver key")
    keep("edit aldric str+2", "rules set extras false")
    for _ in range(5):
        keep("mission start", "dungeon", "mission fail", "visit")
    text, page = exported(keep, "story"), Page(exported(keep, "html"))
    assert "#### Cave A\n\n*Room 4.* The party comes to terms with the ogre" in text
    assert all(
        words in text for words in ("casts Sleep", "Wren the halfling thief is dead", "silver key")
    )
    assert max(map(len, text.split("\n\n"))) < 500
    assert "The fallen" in page.text and "“She went first.”" in page.text
    assert "sheet is changed" not in page.text and "+1 Luck" not in page.text


def test_lonelog_tags_are_as_a_parser_needs_them(keep):
    keep("thread add Bell: who rings it?", "clock add Flood 4", "clock close flood", "npc add Meg")
    keep("npc close meg", "npc reopen meg", "npc rename meg to Peg", "edit aldric name=Al")
    keep("dungeon One", "dungeon Two", "> [N:Ghost] [COMBAT] [sic, twice]")
    keep("fight goblins hp=4", "edit goblins hp=1")
    text = exported(keep, "markdown")
    for tag in (
        "[Thread:Bell|Open]",
        "[N:Peg|-Closed]",
        "[R:one-1|",
        "[R:two-1|",
        "[F:Goblins|HP 1]",
    ):
        assert tag in text
    for tag in "0/4|", "[PC:Aldric", "[N:Meg", "[N:Ghost":
        assert tag not in text
    assert text.count("[COMBAT]") == 1
    assert "[N:Ghost] [COMBAT] [sic, twice]" in MarkdownIt().render(text)
    assert "## Session 1\n*Date: " in text and "```lonelog\n" in text


def test_the_page_has_sheets_charts_and_fights(demo):
    page = Page(exported(demo, "html"))
    assert (page.tags.count("details"), page.tags.count("svg")) == (len(demo.rows("fights")), 5)
    assert "Level 2 dwarf fighter" in page.text


@pytest.mark.parametrize("kind", ["markdown", "story", "html"])
def test_player_text_stays_text(nasty, kind):
    text = exported(nasty, kind)
    if kind != "html":
        text = MarkdownIt().render(text.split("\n---\n")[-1])
    page = Page(text)
    assert "script" not in page.tags
    assert page.text.count(NASTY) >= 3


def test_a_name_cannot_break_a_tag_or_a_fence(nasty):
    tokens = MarkdownIt().parse(exported(nasty, "markdown"))
    notation = "".join(token.content for token in tokens if token.type == "fence")
    assert "[F:<script>alert(1)</script> ''' / ) *x* (a)(javascript:b) &amp;|HP 1|AC 4]" in notation
    assert notation.count("[COMBAT]") == notation.count("[/COMBAT]") == 1


@given(st.text("ab1 .)\n#>-+=*_`~|<>&;[]():!\\/", max_size=30))
def test_any_prose_reads_back_from_markdown(text):
    page = Page(MarkdownIt().enable(["table", "strikethrough"]).render(paragraphs(text)))
    assert set(page.tags) <= {"p", "br"}
    assert page.text.split() == text.split()


@pytest.mark.parametrize("kind", ["markdown", "story", "html", "json"])
def test_one_session(demo, kind):
    text = exported(demo, kind, "session=2")
    assert "mostly moth" in text
    assert "Bare footprints" not in text
    assert "stone deaf" not in text
    demo.refuses(f"export {kind} other session=9", "no session 9")


@pytest.mark.parametrize("kind", ["markdown", "story", "html", "json"])
def test_an_empty_campaign_exports(empty, kind):
    assert "test" in exported(empty, kind)


def test_a_file_is_written_whole_or_not_at_all(keep, tmp_path):
    (tmp_path / "old.md").write_text("mine")
    keep.refuses("export story old.md", "overwrite")
    keep.refuses("export story nowhere/new.md", "Cannot write")
    keep.refuses(f"export json {keep.path} overwrite", "not overwritten")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["old.md", "test.keeper"]
    assert (tmp_path / "old.md").read_text() == "mine"
    assert json.loads(exported(keep, "json"))["status"] == keep.status


def test_the_story_names_a_room_once(demo):
    story = Path(demo("export story tale.md").data["path"]).read_text(encoding="utf-8")
    assert "Room 1:" in story
    assert not [line for line in story.splitlines() if "*Room 1.*" in line and "Room 1:" in line]
