"""RollTables exported from Foundry VTT."""

import html
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from keeper.engine.errors import KeeperError
from keeper.engine.files import LARGEST_FILE
from keeper.formats.importers.grid import Grid, Line, OverLimit, check_size, tidied
from keeper.formats.importers.json_text import text_of, whole_numbers

_LINK = re.compile(r"@(\w{1,40})\[([^\[\]]{0,300})\](?:\{([^}]{0,300})\})?")
_ROLL = re.compile(
    r"\[\[/\w+ ((?:[^\[\]#]|\[[^\[\]]{0,40}\]){1,80})[^\]]{0,80}\]\](?:\{([^}]{0,80})\})?"
)
_UNNAMED = {"Actor": "someone", "Item": "something", "RollTable": "another table"}


class _Result(NamedTuple):
    number: int
    low: int
    high: int
    text: str


def grids_of(document: Any, warnings: list[str]) -> list[Grid]:
    """In these grids, a line's number is its place among the results."""
    grids, size = [], 0
    tables = document if isinstance(document, list) else [document]
    names = {
        text_of(each.get(key)): text_of(each.get("name"))
        for each in tables
        if isinstance(each, dict)
        for key in ("name", "_id")
    }
    for each in tables:
        grids.append(grid := _table(each, names, warnings))
        size += sum(len(line.cells[1]) for line in grid.lines)
        _check_text(size)
    return grids


def _table(document: Any, names: Mapping[str, str], warnings: list[str]) -> Grid:
    """Read one table. `names` has those of the file's tables, by name and by id."""
    results = document.get("results") if isinstance(document, dict) else None
    if not isinstance(results, list) or not all(isinstance(each, dict) for each in results):
        raise KeeperError("it is JSON, but neither a Foundry RollTable nor Datasworn.")
    check_size(len(results))
    name, formula = text_of(document.get("name")), text_of(document.get("formula"))
    grid = Grid([], [name], Line(0, [f"dice: {formula}" if formula else "Roll", "Result"]))
    found, unnamed = [], list[str]()
    for number, result in enumerate(results, 1):
        if len(ends := whole_numbers(result.get("range"))) != 2:
            grid.fault = f"result {number} has no range of two numbers."
            return grid
        linked = _in_compendium(result, name, names)
        text = f"[[{linked}]]" if linked else _text(result, unnamed)
        found.append(_Result(number, ends[0], ends[1], text))
    grid.lines = _rows(found)
    if document.get("replacement") is False:
        warnings.append(
            f"{name or 'It'} draws each row once in Foundry. Here, rows can come up again."
        )
    if unnamed:
        warnings.append(f'{name or "It"} has a link with no name, which reads as "{unnamed[0]}".')
    return grid


def _rows(results: list[_Result]) -> list[Line]:
    """Foundry gives every result that the roll matches, so overlapping ranges are cut apart."""
    if any(result.low > result.high for result in results):
        return [Line(r.number, [f"{r.low} to {r.high}", r.text]) for r in results]  # to be refused
    starting: dict[int, list[_Result]] = {}
    for result in results:
        starting.setdefault(result.low, []).append(result)
    rows, matching, size = [], list[_Result](), 0
    for low, beyond in pairwise(sorted({*starting, *(result.high + 1 for result in results)})):
        matching = sorted(r for r in (*matching, *starting.get(low, ())) if r.high >= low)
        if matching:
            size += sum(len(result.text) + 2 for result in matching)
            _check_text(size)
            text = "; ".join(result.text for result in matching if result.text)
            rows.append(Line(matching[0].number, [f"{low} to {beyond - 1}", text]))
    return sorted(rows, key=lambda row: row.number)


def _check_text(size: int) -> None:
    if size > LARGEST_FILE:
        raise OverLimit("with its overlapping rows written out, it is over the limit of 20 MB.")


def _in_compendium(result: dict[str, Any], own: str, names: Mapping[str, str]) -> str:
    """Name the table that a result points at in a compendium, which may as well hold items."""
    if result.get("type") not in ("pack", "compendium", 2):
        return ""
    ids = (text_of(result.get(key)) for key in ("documentId", "resultId"))
    if by_id := next((names[each] for each in ids if each and each in names), ""):
        return by_id
    label = text_of(result.get("text") or result.get("name"))
    pack = text_of(result.get("documentCollection") or result.get("collection"))
    has_tables = re.search(r"(?:roll|\b|_)tables?\b", pack.rpartition(".")[2].lower())
    return label if has_tables or (label in names and label != own) else ""


def _text(result: dict[str, Any], unnamed: list[str]) -> str:
    parts = [_plain(text_of(result.get(key)), unnamed) for key in ("name", "text", "description")]
    parts = list(dict.fromkeys(filter(None, parts)))
    target = (result.get(key) for key in ("collection", "documentCollection", "documentUuid"))
    if parts and any("RollTable" in text_of(each) for each in target):
        return f"[[{parts[0]}]]"
    return ": ".join(parts)


def _plain(text: str, unnamed: list[str]) -> str:
    text = _ROLL.sub(_roll, _LINK.sub(lambda found: _link(found, unnamed), text))
    text = re.sub(r"</?(?:p|br|li|div|h\d)\b[^<>]{0,300}>", " ", text)
    return tidied(html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,300}>", "", text)))


def _link(found: re.Match[str], unnamed: list[str]) -> str:
    """A link without a label may end in a name, or only in an id of 16 letters and digits."""
    address, label = f"{found[1]}.{found[2]}", found[3] or found[2].split("#")[0].split(".")[-1]
    if not found[3] and re.fullmatch("[A-Za-z0-9]{16}|", label):
        unnamed.append(next((w for kind, w in _UNNAMED.items() if kind in address), "something"))
        return unnamed[-1]
    return f"[[{label}]]" if "RollTable" in address else label


def _roll(found: re.Match[str]) -> str:
    """`[[/r 1d6[fire]]]{1d6 crows}` is `[1d6] crows`."""
    formula, label = re.sub(r"\[[^\]]*\]", "", found[1]).strip(), found[2] or ""
    if formula in label:
        return label.replace(formula, f"[{formula}]", 1)
    return f"[{formula}] {label}".rstrip()
