"""The folder of campaigns, and which one is current."""

import os
import re
from pathlib import Path

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.files import made, write_text
from keeper.engine.names import fold, match, suggestion, tidy
from keeper.engine.paths import is_confined, is_device_name, own_path, path_of
from keeper.engine.words import quote
from keeper.store import backups

ENDING = ".keeper"

# What no file may be called on at least one of the systems that a campaign may be copied to.
_UNSAFE = re.compile(r'[<>:"|?*\\\x00-\x1f\x7f-\x9f]|^\.|\.$')


def folder() -> Path:
    if chosen := os.environ.get("KEEPER_HOME"):
        return own_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("keeper", appauthor=False)


def campaigns() -> dict[str, Path]:
    files = sorted(folder().glob(f"*{ENDING}"), key=lambda path: fold(path.name))
    return {path.name.removesuffix(ENDING): path for path in files}


def is_path(name: str) -> bool:
    return "/" in name or os.sep in name or name.lower().endswith(ENDING)


def _at_path(name: str) -> Path:
    if is_confined():
        raise KeeperError(f"A page cannot name a path such as {quoted(name)}. Give only a name.")
    return path_of(name)


def place_for(name: str) -> Path:
    """Say where a new campaign goes."""
    if is_path(name):
        return _at_path(name)
    name = tidy(name, "campaign's name")
    if _UNSAFE.search(name) or is_device_name(name):
        raise KeeperError(f"{quoted(name)} cannot name a file. Use letters, digits and spaces.")
    taken = (path for known, path in campaigns().items() if fold(known) == fold(name))
    return next(taken, None) or own_path(made(folder()) / f"{name}{ENDING}")


def find(name: str, *, by_prefix: bool = False) -> Path:
    if is_path(name):
        return _at_path(name)
    known = campaigns()
    same = [each for each in known if each == name] or [k for k in known if fold(k) == fold(name)]
    if same or (by_prefix and known):
        return known[same[0] if same else match(name, known, "campaign")]
    hint = suggestion(name, known) or " Start it with: new NAME"
    if advice := _from_a_backup(folder() / f"{name}{ENDING}"):
        hint = f" {advice}"
    raise KeeperError(f"There is no campaign {quoted(name)}.{hint}")


def restoring(backup: Path) -> str:
    """Write the line that restores a backup. A page can give only its name."""
    return f"restore {quote(backup.name if is_confined() else str(backup))} NAME"


def _from_a_backup(campaign: Path) -> str:
    backup = backups.newest_sound(campaign)
    if backup is None:
        return ""
    when = (backup.last_played or "")[:10]
    return f"Its newest sound backup was last played on {when}: {restoring(backup.path)}"


def way_back(campaign: Path) -> str:
    """Say what to do about a campaign that is missing or damaged."""
    if advice := _from_a_backup(campaign):
        return advice
    if not os.path.lexists(campaign):
        return "Start one with: new NAME"
    return "If you have a copy: restore FILE NAME. To list your others: campaigns"


def current() -> Path | None:
    try:
        chosen = (folder() / "current").read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        chosen = ""
    if chosen and "\0" not in chosen:
        return folder() / chosen
    known = list(campaigns().values())
    return known[0] if len(known) == 1 else None


def make_current(path: Path) -> None:
    # A campaign in the folder is remembered by name, so that the folder can be moved.
    inside = path.resolve().parent == folder().resolve()
    text = path.name if inside else str(path.resolve())
    write_text(made(folder()) / "current", text + "\n", overwrite=True)
