"""No request can name a path. Exports are downloads, and imports are uploads."""

import html
import re
from contextlib import closing

from keeper import games
from keeper.campaign import catalog
from keeper.campaign.runner import Runner
from keeper.engine.params import REQUIRED
from keeper.web.forms import written_file
from keeper.web.player import Player

TABLE = b"| d2 | Omen |\n|---|---|\n| 1 | Crow |\n| 2 | Owl |\n"
NEEDED = {"search": {"typed": "wren"}}


def lines_that_name(path, registry):
    """A line for every place where a command takes a file."""
    for each in registry.commands:
        words = [param for param in each.leaves if not param.is_option]
        for param in (param for param in each.leaves if param.kind == "file"):
            if not param.is_option:
                yield f"{each.name} {path}" + ("" if param.is_last else " Other")
            else:
                who = "Wren" if words and words[0].default is REQUIRED else ""
                yield f"{each.name} {who} {param.key}={path}"
    yield from (f"sql csv={path} SELECT 1", f"new {path}", f"switch {path}", f"backups {path}")
    yield from (f"restore copy.keeper {path}", f"fix 1 import table {path}")


def test_no_command_takes_a_path(terminal, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    player, tried = Player(terminal), set()
    for name in games.NAMES:
        lines = set(lines_that_name(outside / "x", catalog.registry_of(games.named(name)))) - tried
        if lines and tried:
            terminal.run(f"new {name} game={name}")
        for line in lines:
            assert "cannot name a path" in player.send(line, terminal.state_id()).refusal, line
        tried |= lines
    assert len(tried) > 25
    for path in "../x", "..", "~/x", r"..\x", "C:x":
        assert "cannot name a path" in player.send(f"export json {path}", "").refusal, path
    assert not list(outside.iterdir())


def test_a_bare_name_is_not_looked_for_where_keeper_runs(terminal, tmp_path):
    (tmp_path / "omen.md").write_bytes(TABLE)
    for line in "note First.", "import table omen.md":
        terminal.run(line)
    with closing(Runner()) as runner:
        player = Player(runner)
        for line in "import table omen.md", "fix 5 import table omen.md":
            refusal = player.send(line, runner.state_id()).refusal
            assert "Cannot read omen.md" in refusal
            assert "see Import" in refusal
        assert not player.send("fix 5 note Mended.", runner.state_id()).refusal
        assert "Give only a name" in player.send("new near.keeper", "").refusal
        assert not player.offers("import table o")
        assert list(player.send("export json omen.md overwrite", "").files) == ["omen.md"]
    assert (tmp_path / "omen.md").read_bytes() == TABLE
    assert [offer.text for offer in terminal.completions("import table o")] == ["omen.md"]


def test_exports_download_and_imports_upload(site, terminal, tmp_path):
    saved = {}
    writers = [each for each in terminal.workspace.registry.commands if written_file(each)]
    assert len(writers) > 20
    for each in writers:
        reply = site.form(each.name, download=True, **NEEDED.get(each.name, {}))["reply"]
        name = re.search("download>Download (.*?)<", reply)[1]
        assert "Saved " in reply
        answer = site.client.get(re.search('href="(.*?)"', reply)[1])
        assert answer.headers["content-disposition"].startswith("attachment")
        saved[name] = answer.content
    assert b"Aldric" in saved["Caves.html"]
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    assert b"Aldric" in saved["Caves log.csv"]
    copy = saved["Caves backup.keeper"]
    assert site.upload("restore", "a b.keeper", copy, "file", name="Again")["ok"]
    assert "Aldric" in site("switch Again")["parts"]["strip"]
    assert "download" not in site.upload("import table", "omen.md", TABLE)["reply"]
    assert "Owl" in site("table omen dice=2")["parts"]["log"]
    refusal = html.unescape(site.upload("import table", "../omen.md", TABLE)["reply"])
    assert 'cannot name a path such as "../omen.md"' in refusal
