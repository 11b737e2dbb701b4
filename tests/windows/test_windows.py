"""What only Windows does. Elsewhere, `make windows` runs these under wine."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import KEEPER, Seat, running, shell

pytestmark = pytest.mark.skipif(os.name != "nt", reason="run by make windows")


def test_redirected_output_keeps_every_letter(keep):
    done = shell("-c", keep.path, input="note Гоблин 🔥\nnotes", env={"PYTHONUTF8": "0"})
    assert "Гоблин 🔥" in done.stdout.decode()


def test_a_closed_pipe_is_quiet(demo):
    command = [*KEEPER, "-c", demo.path, "log", "last=all"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with running(command, **pipes) as keeper:
        keeper.stdout.close()
        assert keeper.stderr.read() == b""


@pytest.mark.parametrize("line", ["export story con.md", "backup nul", "import table aux.csv"])
def test_the_name_of_a_device_is_refused(keep, line):
    keep.refuses(line, "Windows keeps the name")


def test_backups_and_restoring(keep, home):
    for _ in range(7):
        assert keep("note Again.", "session end").warnings == []
    assert all(row["sound"] for row in keep.rows("backups"))
    keep("backup copy.keeper", "backup copy.keeper overwrite", "restore copy.keeper twin")
    with Seat(home / "twin.keeper") as twin:
        assert twin.status == keep.status


def test_a_campaign_on_a_network_path(tmp_path):
    """Under wine, a share is a link in the prefix's `dosdevices/unc`."""
    if not (prefix := os.environ.get("WINEPREFIX")):
        pytest.skip("needs a share")
    Path(f"Z:{prefix}/dosdevices/unc/nas/games").mkdir(parents=True, exist_ok=True)
    with Seat(Path(rf"\\nas\games\{os.urandom(4).hex()}.keeper")) as seat:
        assert seat("add Aldric fighter", "sql SELECT who FROM luck").data["rows"] == [
            {"who": "Aldric"}
        ]
