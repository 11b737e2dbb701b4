import shutil
from pathlib import Path

import pytest


@pytest.fixture
def barn(keep):
    """The party in the porch of a five-room module, whose file has since been deleted."""
    shutil.copy(Path(__file__).with_name("tithe.md"), "tithe.md")
    keep("set luck never", "module open tithe.md", "go 1")
    Path("tithe.md").unlink()
    return keep
