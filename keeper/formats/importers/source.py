"""Opens a file of any kind that keeper reads, or a folder of notes, as text or as grids."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from keeper.engine.disk import Disk
from keeper.engine.errors import KeeperError
from keeper.engine.files import LARGEST_FILE
from keeper.formats.importers import foundry, json_text, pasted, sheets, workbooks
from keeper.formats.importers.decoding import decoded
from keeper.formats.importers.grid import LEFT_OUT, MOST_ROWS, Grid, OverLimit, too_many_rows

_MARKDOWN = re.compile(r"^#{1,6} \S|^[ |>]{0,9}:?-{1,200}:? ?\| ?:?-", re.M)
_SEPARATED = re.compile(
    r'[^\t]+\t|"?[^\s,;|]{0,12}"?[,;|](?! ?\d+\s)|[\w ]+(?:[,;|][^ ][^,;|]*){2}'
)
_ENDINGS = (".md", ".markdown", ".txt", ".csv", ".tsv", ".tab", ".xlsx", ".json")
_MOST_FILES = 20_000


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Names the file in a refusal."""
    try:
        yield
    except KeeperError as error:
        raise KeeperError(f"Nothing was taken from {path.name or path}: {error}") from None


def text_in(content: bytes, warnings: list[str], encoding: str | None) -> str:
    text = decoded(content, warnings, encoding)
    is_fenced = text.startswith("```") and not text.startswith("```statblock")
    if is_fenced and text.rstrip().endswith("\n```") and text.count("```") == 2:
        return text[text.index("\n") :].rstrip().removesuffix("```")  # copied with its code fence
    return text


def grids_in(
    text: str, ending: str, warnings: list[str], present: Mapping[str, str] | None = None
) -> list[Grid]:
    """`present` has the anchor of each table that the campaign has, by its name."""
    if json_text.is_json(text, ending):
        from keeper.formats.importers import datasworn

        if datasworn.is_datasworn(document := json_text.parsed(text)):
            return datasworn.grids_of(document, present or {})
        return foundry.grids_of(document, warnings)
    if ending in (".csv", ".tsv", ".tab"):
        return [sheets.from_csv(text)]
    if text.count("\n") > 3 * MOST_ROWS:
        raise too_many_rows()
    text = text.replace("\xa0", " ")  # as text comes from a web page
    lines = [line.strip(" ")[:200] for line in text.split("\n") if line.strip()]
    if len(lines) > MOST_ROWS + 10:
        raise too_many_rows()
    if _MARKDOWN.search(text) or ending in (".md", ".markdown"):
        from keeper.formats.importers.markdown import from_markdown

        if grids := from_markdown(text, warnings):
            return grids
        if sum(bool(pasted.is_numbered(f"{line}\n{line}")) for line in lines) < 2:
            return pasted.under_headings(text, only_with_dice=ending in (".md", ".markdown"))
    if lines and sum(bool(_SEPARATED.match(line)) for line in lines) >= max(2, len(lines) * 0.8):
        return [sheets.from_csv(text)]
    return pasted.from_text(text, warnings)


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
