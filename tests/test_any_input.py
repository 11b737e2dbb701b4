"""Whatever is typed or read gives a result or a refusal, and never a traceback."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from keeper import KeeperError, games
from keeper.campaign import catalog
from keeper.rulebook.rule_tree import leaves
from tests.support import KEEPER, PARTY, Seat, json_lines, running, shell

SEEDS = range(int(os.environ.get("KEEPER_SEEDS", "1")))
ODD = [
    *("0", "1", "2", "3", "6", "-1", "99", "9" * 30, "²", "٣", "1/2", "1,2", "d6", "2d6kh", "d0"),
    *(
        '"',
        '""',
        '" "',
        "'",
        "=",
        ":",
        ",",
        "+",
        "-",
        ".",
        "[",
        "]",
        "*",
        "é",
        "İ",
        "\u0301",
        "\x1b",
        "{}",
    ),
    *(
        "all",
        "and",
        "last",
        "random",
        "party",
        "again",
        "yes",
        "a1",
        "d4",
        "h9",
        "1:1a",
        "0,0",
        "n",
    ),
    *("wren", "aldric", "ogre", "goblins", "elf", "fighter", "str+1", "2025-01-01", "x" * 300),
]
ELSEWHERE = ("new", "switch", "quit", "simulate", "import", "export", "backup", "restore")


def typed(random, command, offered):
    words = [command.name]
    for _ in range(random.choice((0, 1, 1, 2, 2, 3, 4))):
        keys = [f"{key}=" for key in (*command.options, "dice") if key != "csv"]
        word = random.choice(offered if offered and random.random() < 0.4 else ODD)
        words.append(random.choice(keys) + word if random.random() < 0.3 else word)
    return " ".join(words)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("keep", PARTY),
        ("keep", [*PARTY, "world new"]),
        *((name, ["start advanced"]) for name in games.NAMES if name != "keep"),
    ],
)
def test_any_line(tmp_path, name, opening, seed):
    random, commands = Random(seed), catalog.registry_of(games.named(name)).commands
    commands = [each for each in commands if each.name.split()[0] not in ELSEWHERE]
    own = [each for group in games.named(name).commands.values() for each in group]
    commands = (
        commands * (name == "keep") + [e for e in own if e.name.split()[0] not in ELSEWHERE] * 2
    )
    with Seat(tmp_path / "any.keeper", name, seed) as seat:
        seat(*opening)
        for _ in range(200 if name == "keep" else 80):
            moves = [row["command"] for row in seat.rows("moves")] or ["start"]
            line = typed(random, random.choice(commands), " ".join(moves).split())
            line = random.choice(moves) if random.random() < 0.15 else line
            with suppress(KeeperError):
                print(line)
                seat.shown("cancel" if seat("status").question and random.random() < 0.8 else line)
        assert seat("verify").data["sound"]
        for kind in "markdown", "story", "html":
            assert seat.shown(f"export {kind} {kind}")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", games.NAMES)
def test_any_house_rule_is_refused_or_playable(tmp_path, name, seed):
    random = Random(seed)
    values = [
        "0",
        "1",
        "2",
        "-1",
        "20",
        "[]",
        "[0]",
        '""',
        "x",
        "true",
        "{}",
        "1.5",
        "d6-9",
        "[[1]]",
    ]
    with Seat(tmp_path / "any.keeper", name, seed) as seat:
        seat(*(PARTY if name == "keep" else ["status"]))
        with seat.looking() as context:
            tree = context.rules.document()
        sections = [[".".join(path) for path, _ in leaves(of, (key,))] for key, of in tree.items()]
        sections = [keys for keys in sections if keys]
        for _ in range(30):
            key = random.choice(random.choice(sections)).replace(" ", "_")
            with suppress(KeeperError):
                print(line := f"rules set {key} {random.choice(values)}")
                seat(line)
                opening = (
                    ["visit", "dungeon", "fight orcs and ogre", "odds"]
                    if name == "keep"
                    else ["start"]
                )
                for line in *opening, "auto turns=3", "hint":
                    seat.shown(line)
            with suppress(KeeperError):
                seat("end" if name == "keep" else "resign")
        assert seat("verify").data["sound"]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_change_to_an_export_is_refused_or_restores_to_something_that_works(keep, home, seed):
    random = Random(seed)
    keep("npc add Meg", "note Hi", "ask Well?", "mission start", "dungeon", "fight orcs", "auto")
    keep("session end", "hurt wren 1", "export json whole.json")
    text = Path("whole.json").read_text(encoding="utf-8")
    for attempt in range(25):
        node = document = json.loads(text)
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]) or random.random() < 0.1:
                break
            node = node[key]
        node[key] = random.choice([None, -1, 10**30, "x", "\ud800", [], {}, 1.5, True])
        print(key, node[key])
        Path("changed.json").write_text(json.dumps(document))
        try:
            keep(f"restore changed.json twin{attempt}")
        except KeeperError:
            assert not (home / f"twin{attempt}.keeper").exists()
        else:
            with Seat(home / f"twin{attempt}.keeper") as twin:
                for line in (
                    "recap",
                    "fights",
                    "luck",
                    "stats",
                    "npc",
                    "map",
                    f"export html {attempt}",
                ):
                    twin.shown(line)


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="needs a limit on address space")
def test_every_limit_is_refused_by_name_within_a_memory_cap(keep):
    import resource
    import zipfile

    with open("huge.csv", "wb") as file:
        file.truncate(2_000_000_000)
    Path("long.csv").write_text("1,a\n" * 4_000_000)
    Path("wide.csv").write_text("a," * 9_000_000)
    Path("deep.json").write_text('{"results":' + "[" * 5_000_000)
    Path("deep.toml").write_text("a = " + "[" * 100_000)
    Path("dotted.toml").write_text("a." * 20_000 + "a = 1")
    Path("t.md").write_text("# Loop\n- [[Loop]]\n# Wide\n- " + "[[Name]]" * 600)
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("sheet.xml", bytes(50_000_000))
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT"
    limits = {
        "note " + "x" * 5_000_000: "100,000 characters",
        "roll 999999999d6": "1,000 dice",
        "roll 900d2!": "1,000 dice",
        "roll d9999999": "1,000,000 sides",
        "roll " + "(" * 90_000: "20 levels",
        "import table huge.csv": "20 MB",
        "import party huge.csv": "20 MB",
        "rules load huge.csv": "20 MB",
        "import table bomb.xlsx": "20 MB",
        "import monsters long.csv": "100,000 rows",
        "import table wide.csv": "columns",
        "import table deep.json": "too deep",
        "rules load deep.toml": "too deep",
        "restore deep.json again": "JSON",
        "table loop": "20 deep",
        "table wide": "1,000 rolls",
        "fight 999999 ogres": "at most 50",
        "add random": "at most 20",
        f"sql {endless} zeroblob(99999) FROM n": "100 MB",
        "sql SELECT zeroblob(999999999)": "too big",
        "rules load dotted.toml": "too deep",
        "rules set luck {" + "a." * 20_000 + "a = 1}": "too deep",
    }
    keep("import table t.md", *["add random"] * 16)
    done = shell(
        *("--json", "--keep-going", "-c", keep.path),
        input="\n".join(limits),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (600_000_000,) * 2),
    )
    for reply, limit in zip(json_lines(done), limits.values(), strict=True):
        assert limit in reply["error"]


def test_control_characters_cannot_drive_the_terminal(empty):
    evil = "\x1b]0;owned\x07\x1b[2J\x9b1m\x08\u202e"
    Path("t.txt").write_text(f"- {evil}", encoding="utf-8")
    lines = [
        f'add "{evil}" thief',
        f"note {evil}",
        f"at {evil}",
        f"npc add {evil}",
        "import table t.txt",
    ]
    lines += ["table t", f'fight "{evil}" level=0', "recap", "log", f"search {evil}", evil, "undo"]
    lines += ["export html out", "export markdown out2", f"sql SELECT '{evil}' AS '{evil}'"]
    for flags in [], ["--json"]:
        done = shell(*flags, "--keep-going", "-c", empty.path, input="\n".join(lines))
        shown = (
            done.stdout + done.stderr + Path("out").read_bytes() + Path("out2").read_bytes()
        ).decode()
        assert "owned" in shown
        assert not set(shown) & set("\x1b\x07\x9b\x08\u202e")
    assert empty.rows("notes")[0]["text"] == evil


@pytest.mark.parametrize(
    "name", ["..", ".", ".hidden", r"..\up", "C:up", "a*", "NUL", '""', "x" * 300]
)
def test_a_campaigns_name_cannot_leave_the_data_folder(empty, tmp_path, name):
    empty.refuses(f"new {name}")
    assert [path.name for path in tmp_path.rglob("*.keeper")] == ["test.keeper"]


def test_a_closed_pipe(demo):
    command = [*KEEPER, "-c", demo.path, "log", "last=all"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as keeper:
        keeper.stdout.close()
        assert keeper.stderr.read() == b""


def test_a_locale_that_is_not_utf8(keep):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert shell("-c", keep.path, "note", "Søren 地", env=ascii_only).returncode == 0
    done = shell("-c", keep.path, input="status\nstats\nexport story out", env=ascii_only)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Maelle  **" in done.stdout.decode("ascii")
    assert "Søren 地" in Path("out").read_text(encoding="utf-8")


def test_a_narrow_window(demo):
    lines = "status\nfights\nluck\nhelp\nstats\nodds troll\nfight troll\nauto\nmap"
    narrow, absurd = (shell("-c", demo.path, input=lines, env={"COLUMNS": n}) for n in ("40", "3"))
    assert (narrow.returncode, narrow.stderr) == (0, b"")
    assert max(map(len, narrow.stdout.decode().splitlines())) <= 40
    assert b"bug" not in absurd.stderr
