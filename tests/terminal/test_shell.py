import json
import subprocess

import pytest

from keeper.terminal.shell import main
from tests.support import KEEPER, ROOT, in_process, json_lines, running, shell


@pytest.fixture
def run(capsys):
    """The command, in this process."""

    def run(*arguments):
        return main(list(arguments)), *capsys.readouterr()

    return run


def test_the_evening_as_a_script():
    assert shell("new", "evening").returncode == 0
    done = shell("run", ROOT / "examples/evening.txt")
    assert (done.returncode, done.stderr) == (0, b"")
    assert "1 Luck spent" in done.stdout.decode().splitlines()[-1]
    assert max(map(len, done.stdout.decode().splitlines())) <= 80


def test_one_command_at_a_time(run):
    run("new", "caves")
    assert run("add", "Tom Elf", "wizard", "weapon=oak staff")[0] == 0
    code, out, _ = run("hurt", "tom", "1")
    assert (code, out.splitlines()[-1][-5:]) == (3, "[y/n]")
    assert run("status")[0] == 3
    assert run("y")[0] == 0
    assert run("note", "it's", "[red]  here")[1] == "Note 1  it's [red]  here\n"
    assert run("bandage", "zed") == (1, "", 'There is no character "zed". Choose from Tom Elf.\n')
    (tom,) = json.loads(run("--json", "status")[1])["data"]["party"]
    assert (tom["name"], tom["weapons"]) == ("Tom Elf", ["oak staff"])


@pytest.mark.parametrize("arguments", [["--nope"], ["-c"], ["run"], ["status", "--json"]])
def test_bad_options(run, arguments):
    code, out, err = run(*arguments)
    assert (code, out, len(err.splitlines())) == (2, "", 1)


def test_campaigns_are_chosen_by_name_path_or_environment(run, monkeypatch, home):
    def notes(*options):
        return [
            row["text"] for row in json.loads(run("--json", *options, "notes")[1])["data"]["rows"]
        ]

    assert "new NAME" in run("status")[2]
    for name in "Caves", "./side.keeper":
        run("new", name)
        run("note", name)
    assert (notes(), notes("-c", "caves")) == (["./side.keeper"], ["Caves"])
    assert run("new", "CAVES")[0] == run("-c", "nowhere", "status")[0] == 1
    run("switch", "cav")
    assert notes() == ["Caves"]
    monkeypatch.setenv("KEEPER_CAMPAIGN", "side.keeper")
    assert notes() == ["./side.keeper"]
    assert sorted(path.name for path in home.iterdir()) == ["Caves.keeper", "current"]


def test_a_script_stops_at_its_first_refusal_unless_told_to_go_on():
    lines = "new one\n\n# a comment\nattack\nnote after\n"
    done = in_process("--json", input=lines)
    assert (done.returncode, [line["ok"] for line in json_lines(done)]) == (1, [True, False])
    assert json_lines(done)[1]["error"].startswith("Line 4: ")
    done = in_process("--json", "--keep-going", "-c", "one", input=lines.replace("one", "two"))
    assert (done.returncode, [line["ok"] for line in json_lines(done)]) == (1, [True, False, True])
    assert json_lines(in_process("--json", "-c", "one", "notes"))[0]["data"]["rows"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_as_editors_save_it(run, tmp_path, encoding, newline):
    (tmp_path / "s.txt").write_bytes(f"new x{newline}note Maëlle".encode(encoding))
    code, out, _ = run("run", "s.txt")
    assert (code, out.splitlines()[-1]) == (0, "Note 1  Maëlle")


def test_lines_run_as_they_arrive():
    with running(
        [*KEEPER, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as keeper:
        for line in "new x", "add Odo thief", "hurt odo 1":
            keeper.stdin.write(line + "\n")
            reply = json.loads(keeper.stdout.readline())
            assert list(reply) == ["ok", "data", "facts", "question", "warnings"]
        keeper.stdin.close()
        assert (keeper.wait(), reply["question"]["choices"]) == (3, ["yes", "no"])
