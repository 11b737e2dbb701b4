"""A command's way to the player's files. What it read is saved with it, for `fix`."""

import base64
import zlib
from collections.abc import Callable
from pathlib import Path

from keeper.engine.documents import Collection, Document
from keeper.engine.files import read_bytes
from keeper.engine.paths import is_confined


class FilesRead(Document):
    """What a command read from the player's files, saved under the number of its entry."""

    contents: dict[str, str] = {}  # By path, compressed and in base 64.
    folders: dict[str, list[str]] = {}


FILES_READ = Collection("read", FilesRead)


class Disk:
    """Reads files. For a command that is played again, they are as they were the first time."""

    def __init__(self, earlier: FilesRead | None = None) -> None:
        self.read = earlier or FilesRead()
        self.is_fresh = False
        """Whether anything came from the disk itself."""

    def bytes_of(self, path: Path) -> bytes:
        return self._kept(path, lambda: read_bytes(path))

    def noted(self, path: Path, store: Callable[[], str]) -> str:
        """Keep only a short note of a file, which `store` reads and puts somewhere else."""
        return self._kept(path, lambda: store().encode()).decode()

    def _kept(self, path: Path, read: Callable[[], bytes]) -> bytes:
        if (saved := self.read.contents.get(self._key(path))) is not None:
            return zlib.decompress(base64.b64decode(saved))
        content, self.is_fresh = read(), True
        self.read.contents[self._key(path)] = base64.b64encode(zlib.compress(content, 1)).decode()
        return content

    def files_in(self, folder: Path, search: Callable[[], list[Path]]) -> list[Path]:
        """List a folder's files, by `search` unless they were listed the first time."""
        if self._key(folder) not in self.read.folders:
            self.read.folders[self._key(folder)] = [
                str(each.relative_to(folder)) for each in search()
            ]
        return [folder / name for name in self.read.folders[self._key(folder)]]

    def is_folder(self, path: Path) -> bool:
        if self._key(path) in self.read.contents:
            return False
        return self._key(path) in self.read.folders or path.is_dir()

    def _key(self, path: Path) -> str:
        """Name a path in ASCII. A page's upload is known by name, since its folder is temporary."""
        return ascii(path.name if is_confined() else str(path))
