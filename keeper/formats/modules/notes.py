"""Reads a Markdown or HTML file, or a folder of notes, with the maps that lie beside it."""

import base64
import binascii
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from keeper.engine.errors import KeeperError
from keeper.formats.modules import keys, markup, pictures
from keeper.formats.modules.cues import is_just, words_in
from keeper.formats.modules.lines import Line, Source, clean
from keeper.formats.modules.markup import Marked
from keeper.formats.modules.model import MapPicture

MOST_NOTES = 2000

_ENDINGS = (".md", ".markdown", ".txt")
_MOST_FILES = 20_000
_NOTE_LEVEL = 4  # Folders are headings above it, and a note's own headings go below.


def from_marked(marked: Marked, folder: Path) -> Source:
    first = marked.lines[0] if marked.lines else Line("")
    name = first.text if first.level == 1 and not keys.numbered([first]) else marked.title
    return Source(name, marked.lines, list(_maps(marked, folder, folder)), marked.front_matter)


def notes_in(folder: Path) -> list[Path]:
    """List a folder's notes in reading order, less hidden ones and links to other places."""
    paths, seen = [], 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "_"))]
        seen += len(folders) + len(files)
        paths += [
            path
            for path in (Path(parent, name) for name in files if not name.startswith("."))
            if path.suffix.lower() in _ENDINGS and _is_within(path, folder)
        ]
        if seen > _MOST_FILES or len(paths) > MOST_NOTES:
            raise KeeperError(
                f"it is over the limit of {MOST_NOTES:,} notes or {_MOST_FILES:,} files."
            )
    if not paths:
        raise KeeperError("it has no Markdown notes. For a PDF or JSON, name the file itself.")
    return sorted(paths, key=lambda path: _order(path.relative_to(folder)))


def _order(path: Path) -> list[tuple[int, list[tuple[int, str]]]]:
    """Sort by numbers as numbers, with a folder's index first and its other notes last."""

    def natural(name: str) -> list[tuple[int, str]]:
        parts = re.findall(r"[0-9]{1,9}|[^\W\d_]+", name.lower())
        return [(int(part), "") if part.isdigit() else (-1, part) for part in parts]

    is_keyed = any(map(str.isdigit, path.stem))
    rank = 0 if _is_index(path) else 1 if is_keyed else 3
    return [*((2, natural(name)) for name in path.parent.parts), (rank, natural(path.stem))]


def _is_index(path: Path) -> bool:
    return is_just(path.stem, "indexes") or path.stem == path.parent.name


def from_notes(folder: Path, texts: dict[Path, str]) -> Source:
    source = Source(clean(folder.resolve().name), [])
    read = {path: markup.from_markdown(text) for path, text in texts.items()}
    if len(read) == 1:
        ((path, marked),) = read.items()
        return from_marked(marked, path.parent)
    parents: tuple[str, ...] = ()
    for path, marked in read.items():
        inside = path.relative_to(folder)
        if inside.parent.parts != parents and (parents := inside.parent.parts):
            source.lines.append(Line(_spaced(parents[-1]), level=min(len(parents) + 1, 3)))
        first = marked.lines[0] if marked.lines else Line("")
        if _is_index(inside) or path.stem == folder.name:
            if first.level == 1 and not parents and not source.lines:
                source.name = first.text
            source.lines += _under(marked.lines, _NOTE_LEVEL if parents else 0)
        else:
            source.lines += _note(_spaced(path.stem), marked)
        source.leftovers += marked.front_matter
        source.maps += _maps(marked, path.parent, folder)
    source.maps = list({each.content: each for each in source.maps}.values())[: pictures.MOST_MAPS]
    return source


def _spaced(name: str) -> str:
    name = name.replace("_", " ")
    return clean(name if " " in name else re.sub(r"-(?=\D)|(?<=[a-z])-", " ", name)) or "Note"


def _note(name: str, marked: Marked) -> list[Line]:
    """Head a note with its own first heading if that has a key, and else with its file's name."""
    lines = marked.lines
    if lines and lines[0].level:
        own, named = keys.numbered(lines[:1]), keys.numbered([Line(name, level=1)])
        holds_areas = len(keys.numbered([line for line in lines if line.level])) > 1
        if holds_areas:
            return lines if own else [replace(lines[0], level=1), *lines[1:]]
        if own or not named:
            name, lines = lines[0].text, lines[1:]
        elif not named[0].title or words_in(named[0].title) == words_in(lines[0].text):
            name, lines = f"{name[: named[0].after].strip()} {lines[0].text}", lines[1:]
    return [Line(name, level=_NOTE_LEVEL), *_under(lines, _NOTE_LEVEL)]


def _under(lines: list[Line], level: int) -> list[Line]:
    return [
        replace(line, level=min(line.level + level, 8)) if line.level else line for line in lines
    ]


def _is_within(path: Path, folder: Path) -> bool:
    real = Path(os.path.realpath(path))
    return real.is_relative_to(os.path.realpath(folder)) and os.path.isfile(real)


def _maps(marked: Marked, beside: Path, folder: Path) -> Iterator[MapPicture]:
    """Load the maps that are in the file itself or in its folder. Others are passed over."""
    for address in list(dict.fromkeys(marked.maps))[: pictures.MOST_MAPS]:
        with suppress(KeeperError, binascii.Error, ValueError, OSError):
            if address.startswith("data:"):
                yield pictures.picture_of(base64.b64decode(address.partition(",")[2]))
            elif not re.match(r"[/\\]|\w+:", address):
                places = (beside / address, folder / address, folder / "attachments" / address)
                if path := next((each for each in places if _is_within(each, folder)), None):
                    yield pictures.picture_from(path)
