"""Reads a module from a file or a folder of any kind that keeper knows."""

import codecs
import re
from collections.abc import Collection
from pathlib import Path

from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.engine.files import read_bytes
from keeper.formats.importers import json_text
from keeper.formats.importers.decoding import decoded
from keeper.formats.modules import pages
from keeper.formats.modules.areas import module_from
from keeper.formats.modules.cues import is_just
from keeper.formats.modules.keys import numbered
from keeper.formats.modules.lines import Source, clean
from keeper.formats.modules.model import Module
from keeper.formats.modules.outline import outline

LARGEST_PDF = 300_000_000
LARGEST_TEXT = 5_000_000
LARGEST_HTML = 30_000_000
"""With the pictures that are embedded in it, which do not count as text."""

_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_EMBEDDED = re.compile(rb";base64,[A-Za-z0-9+/=]++")
_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body|\?xml)", re.I)
_MARKDOWN = re.compile(r"^#{1,6} \S|^(?:[0-9]+\. )?\*\*\S", re.M)


def read_module(path: Path, monsters: Collection[str]) -> Module:
    """Read a module. `monsters` has the bestiary's names, in lower case."""
    content = None if path.is_dir() else read_bytes(path, LARGEST_PDF)
    try:
        source = _folder(path) if content is None else _file(path, content, monsters)
        if isinstance(source, Module):
            return source
        outlined = outline(source.lines)
    except KeeperError as error:
        raise KeeperError(f"Cannot open {clean(path.name) or path}: {error}") from None
    outlined.appendix += source.leftovers
    module = module_from(shortened(_name(source, path), 70), outlined, monsters)
    module.maps = source.maps
    return module


def _file(path: Path, content: bytes, monsters: Collection[str]) -> Source | Module:
    """Read a file by its kind. Each library is imported only when it is needed."""
    ending = path.suffix.lower()
    if not content.strip():
        raise KeeperError("it is empty.")
    if b"%PDF-" in content[:1024]:
        from keeper.formats.modules.pdf import from_pdf

        return from_pdf(content)
    if ending == ".pdf":
        raise KeeperError("it is not a PDF, despite its name. Download or save it again.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise KeeperError("it is an archive or an Office file. Unpack it, or save it as a PDF.")
    if content.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")):
        raise KeeperError("it is a picture, with no text. To use it as a map: module map FILE")
    _check_size(len(_EMBEDDED.sub(b"", content)) if len(content) <= LARGEST_HTML else len(content))
    text = _text(content)
    if json_text.is_json(text, ending):
        from keeper.formats.modules.generated import from_json

        return from_json(json_text.parsed(text), monsters)
    is_html = ending in (".html", ".htm", ".xhtml") or _HTML.match(text)
    if is_html or ending in (".md", ".markdown") or len(_MARKDOWN.findall(text)) > 2:
        from keeper.formats.modules import markup, notes

        marked = markup.from_html(text) if is_html else markup.from_markdown(text)
        return notes.from_marked(marked, path.parent)
    return pages.from_text(text.split("\f"))


def _text(content: bytes) -> str:
    if content.count(0) * 100 < len(content) and not content.startswith(_UTF_16):
        content = content.replace(b"\0", b"")  # A PDF reader copies an unknown letter as that.
    try:
        return decoded(content, [], keep_pages=True).replace("\u00a0", " ")
    except KeeperError:
        raise KeeperError("it is not a text file. If it is, save it as UTF-8.") from None


def _folder(folder: Path) -> Source:
    from keeper.formats.modules import notes

    texts, size = {}, 0
    for path in notes.notes_in(folder):
        content = read_bytes(path, LARGEST_TEXT)
        _check_size(size := size + len(content))
        try:
            texts[path] = _text(content) if content.strip() else ""
        except KeeperError as error:
            raise KeeperError(f"{clean(path.name)}: {error}") from None
    return notes.from_notes(folder, texts)


def _check_size(size: int) -> None:
    if size > LARGEST_TEXT:
        raise KeeperError(f"it is over the limit of {LARGEST_TEXT // 1_000_000} MB of text.")


def _name(source: Source, path: Path) -> str:
    """Name a module by its title, or else by its file."""
    if source.name:
        return source.name
    first = source.lines[0]
    is_title = len(first.text) <= 70 and first.text[-1] not in ".:," and not numbered([first])
    if is_title and not is_just(first.text, "matter"):
        return first.text
    return clean(re.sub("[-_]", " ", path.stem)) or "Module"
