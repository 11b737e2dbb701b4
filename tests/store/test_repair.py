"""A campaign that format 2 damaged, by `undo`, `back`, `cancel` and `redo`, is put right.

The files in revived/ were saved by commit 6200edb, and may not be made again.
"""

import gzip

import pytest

from tests.support import ROOT, Seat


def unpacked(name, folder):
    (folder / name).write_bytes(
        gzip.decompress((ROOT / f"tests/store/revived/{name}.gz").read_bytes())
    )
    return folder / name


def assert_put_right(seat):
    luck = seat("luck").data
    assert (luck["spent"], luck["pool"], seat.status["luck"], seat.status["gold"]) == (1, 1, 1, 5)
    assert seat("verify").data["sound"]
    assert '"hurt wren 1" was canceled' in seat.shown("log")


def test_it_opens_with_a_visible_correction(tmp_path):
    with Seat(unpacked("revived.keeper", tmp_path)) as seat:
        assert "Correction" in seat("status").warnings[0]
        assert_put_right(seat)
        seat("undo 3", "redo 3")
        assert_put_right(seat)


@pytest.mark.parametrize("name", ["revived.keeper", "revived.json"])
def test_its_backups_and_exports_restore(empty, tmp_path, home, name):
    empty(f"restore {unpacked(name, tmp_path).name} Again")
    with Seat(home / "Again.keeper") as seat:
        assert_put_right(seat)
