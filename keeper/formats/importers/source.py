"""Opens a file of any kind that keeper reads, as text or as grids."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from keeper.engine.errors import KeeperError
from keeper.formats.importers import foundry, json_text, pasted, sheets
from keeper.formats.importers.decoding import decoded
from keeper.formats.importers.grid import MOST_ROWS, Grid, too_many_rows

_MARKDOWN = re.compile(r"^#{1,6} \S|^[ |>]{0,9}:?-{1,200}:? ?\| ?:?-", re.M)
_SEPARATED = re.compile(
    r'[^\t]+\t|"?[^\s,;|]{0,12}"?[,;|](?! ?\d+\s)|[\w ]+(?:[,;|][^ ][^,;|]*){2}'
)


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Names the file in a refusal."""
    try:
        yield
    except KeeperError as error:
        raise KeeperError(f"Nothing was taken from {path.name or path}: {error}") from None


def text_in(content: bytes, warnings: list[str], encoding: str | None) -> str:
    text = decoded(content, warnings, encoding)
    if text.startswith("```") and text.rstrip().endswith("\n```") and text.count("```") == 2:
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
