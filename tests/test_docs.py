"""What the docs say to type works."""

import re
import shlex
import shutil

import pytest

from keeper import games
from keeper.campaign import catalog
from keeper.terminal.shell import main
from tests.support import PARTY, ROOT, Seat

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

SETTING = [
    *PARTY,
    "note The hermit has a silver key.",
    "fight goblins",
    "auto",
    "fight troll",
    "end",
]
IN_A_MODULE = ["module open sample", "go A 1"]
BEFORE = {
    "answer": ["edit party luck=1", "hurt aldric 1"],
    "redo": ["undo"],
    "notes restore": ["notes delete 1"],
    "rules load": ["rules export rules.toml overwrite"],
    "explore": ["dungeon", "explore"],
    "buy": ["gold +30"],
    "use": ["take 20 arrows"],
    "rumor": ["rumor The well is dry"],
    "room": ["at Cave D"],
    "go": ["at Cave D"],
    "rout": ["fight goblins"],
    "read": IN_A_MODULE,
    "module edit": IN_A_MODULE,
    "module map": IN_A_MODULE,
    "wounds": ["hurt wren 1 luck=never"],
    "npc update": ["npc add Old Meg"],
    "location update": ["location add Harrow Mill"],
    "thread update": ["thread add Who rings the bell?"],
    "clock update": ["clock add The alarm"],
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "keeper")], ids=lambda p: p.name)
def test_the_lines_on_a_page_play_in_order(empty, page):
    for line in "".join(blocks(page, "keeper")).splitlines():
        assert empty(line).question is None, line


@pytest.mark.parametrize("name", games.NAMES)
def test_every_example_in_the_command_reference(tmp_path, name):
    """Each is played on a campaign that has what it speaks of, in a fight if it needs one."""
    own = [each for group in games.named(name).commands.values() for each in group]
    commands = catalog.registry_of(games.named(name)).commands if name == "keep" else own
    with Seat(tmp_path / "docs.keeper", name) as seat:
        seat(*(SETTING if name == "keep" else ["start"]))
        ready = seat.path.read_bytes()
    for command in commands:
        for example in command.examples:
            if name == "dive":  # whether a move is legal depends on the board
                assert (
                    catalog.registry_of(games.named(name)).find(example).command.name
                    == command.name
                )
                continue
            (path := tmp_path / "example.keeper").write_bytes(ready)
            with Seat(path) as seat:
                if example.split()[0] in ("r", "round", "attack", "defend", "end"):
                    seat("fight goblins")
                while example[:2] in ("a ", "m ") and seat.rows("moves")[0]["command"] == "fight":
                    seat("fight")
                result = seat(*BEFORE.get(command.name, ()), example)
                assert result.view or result.question, example


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda p: p.name)
def test_the_shell_lines_on_a_page(page):
    shutil.copytree(ROOT / "examples", "examples")
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert (program, main(arguments)) == ("keeper", 0), line


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "toml") and p.stem != "world"], ids=lambda p: p.name
)
def test_the_toml_on_a_page_loads(tmp_path, page):
    (tmp_path / "card.toml").write_text(blocks(page, "toml")[0], encoding="utf-8")
    with Seat(tmp_path / "game.keeper", page.stem if page.stem in games.NAMES else "keep") as seat:
        assert seat("rules load card.toml").data["changes"]


def test_the_stat_block_on_the_importing_page(keep):
    typed, shown = blocks(ROOT / "docs/importing.md", "text")[:2]
    keep("rules set extras true")
    assert shown.startswith(keep.shown(typed))
    assert keep("undo", typed).warnings[0] in " ".join(shown.split())


def test_the_table_on_the_importing_page(empty, tmp_path):
    (tmp_path / "omen.md").write_text(blocks(ROOT / "docs/importing.md", "markdown")[0])
    assert (
        empty("import table omen.md", "table omen dice=1,2,3,4").data["text"]
        == "A crow with 7 eyes"
    )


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
