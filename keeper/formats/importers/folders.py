"""Reads the files of a folder of notes, within the limits that hold for one file."""

import os
from collections.abc import Iterator
from pathlib import Path

from keeper.engine.disk import Disk
from keeper.engine.errors import KeeperError
from keeper.engine.files import LARGEST_FILE
from keeper.formats.importers import workbooks
from keeper.formats.importers.grid import LEFT_OUT, OverLimit

_ENDINGS = (".md", ".markdown", ".txt", ".csv", ".tsv", ".tab", ".xlsx", ".json")
_MOST_FILES = 20_000


def files_in(disk: Disk, folder: Path, warnings: list[str]) -> Iterator[tuple[Path, bytes]]:
    """Each file, by its path inside the folder. Hidden ones, such as .obsidian, are passed over."""
    size = 0
    for path in disk.files_in(folder, lambda: _paths(folder, warnings)):
        try:
            content = disk.bytes_of(path)
        except KeeperError as error:
            warnings.append(f"{LEFT_OUT} {path.relative_to(folder).as_posix()}: {error}")
            continue
        size += max(len(content), workbooks.unpacked_size(content))
        if size > LARGEST_FILE:
            raise OverLimit("its files together are over the limit of 20 MB.")
        yield path.relative_to(folder), content


def _paths(folder: Path, warnings: list[str]) -> list[Path]:
    def unreadable(error: OSError) -> None:
        warnings.append(f"{LEFT_OUT} {error.filename}: {error.strerror}.")

    paths, seen = [], 0
    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        seen += len(folders) + len(files)
        if seen > _MOST_FILES:
            raise OverLimit(f"it is over the limit of {_MOST_FILES:,} files.")
        for name in sorted(files):
            path = Path(parent, name)
            is_hidden = name.startswith((".", "~$"))
            if not is_hidden and path.suffix.lower() in _ENDINGS and os.path.isfile(path):
                paths.append(path)
    return paths
