"""What the docs say to type works."""

import re

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "keeper")], ids=lambda p: p.name)
def test_the_lines_on_a_page_play_in_order(empty, page):
    for line in "".join(blocks(page, "keeper")).splitlines():
        assert empty(line).question is None, line


def test_the_fight_in_the_readme_is_real(keep):
    shown = keep.shown("fight goblins hp=5", "r dice=3,4,1,5,2,3,3,2,1,4,4,5")
    assert shown + keep("status").question.text in PAGES[0].read_text(encoding="utf-8")


def test_the_python_example(capsys):
    exec(blocks(ROOT / "docs/scripting.md", "python")[0])
    assert capsys.readouterr().out == "Aldric is not hurt, so no bandage is spent.\n"


def test_each_question_about_the_past_has_a_command_that_answers_it(demo):
    page = (ROOT / "docs/logbook.md").read_text(encoding="utf-8")
    commands = re.findall(r"^\| [^|]+\? \| `(.+)` \|$", page, re.M)
    assert len(commands) > 15
    for line in commands:
        result = demo(line)
        assert result.data.get("rows", result.data), line
        assert not result.warnings


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
