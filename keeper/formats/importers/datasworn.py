"""Oracles in Datasworn JSON, the format of the Ironsworn family, at versions 0.0.10 and 0.1."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import LONGEST_NAME, key_of
from keeper.formats.importers import links
from keeper.formats.importers.grid import Grid, Line, check_size, refusal
from keeper.formats.importers.json_text import text_of, whole_numbers
from keeper.formats.importers.markdown import without_markup

_VERSIONS = re.compile(r"0\.0\.10|0\.1(\.\d+)?")
_TEXTS = ("text", "text2", "text3")
_PLACEHOLDER = re.compile(r"\{\{(\w{1,20})[:>]([^{}]{1,200})\}\}")
_VAGUE = re.compile(r"(table|column) \w|results?", re.I)
_DEEPEST = 30

Object = dict[str, Any]


class _Oracle(NamedTuple):
    data: Object
    path: tuple[str, ...]
    """The names of the package, of each collection that holds it, and of the oracle itself."""
    source: Object


def is_datasworn(document: Any) -> bool:
    return isinstance(document, dict) and "datasworn_version" in document


def grids_of(package: Object, present: Mapping[str, str]) -> list[Grid]:
    """In these grids, a line's number is its place among the oracle's rows."""
    if not _VERSIONS.fullmatch(version := text_of(package["datasworn_version"])):
        raise KeeperError(f"it is Datasworn {quoted(version)}. Keeper reads 0.0.10 and 0.1.")
    title = text_of(package.get("title")) or text_of(package.get("_id")) or "Datasworn"
    oracles = list(_oracles(package, (title,), package, 0))
    check_size(sum(len(oracle.data["rows"]) for oracle in oracles))
    names = _names(oracles, present)
    by_anchor = {anchor: (name, list[str]()) for name, anchor in present.items()} | {
        _anchor(oracle.data.get("_id")): (name, _labels(oracle.data))
        for oracle, name in zip(oracles, names, strict=True)
    }
    grids = []
    for oracle, name in zip(oracles, names, strict=True):
        grid = Grid([], name=name, anchor=_anchor(oracle.data.get("_id")) or name, has_links=True)
        grid.credit, grid.license = _credit(oracle.source), text_of(oracle.source.get("license"))
        labels = _labels(oracle.data)
        grid.header = Line(0, [f"dice: {text_of(oracle.data.get('dice')) or 'd100'}", *labels])
        try:
            for number, row in enumerate(oracle.data["rows"], 1):
                numbers = _range(row, number)
                cells = _cells(row, grid.anchor, by_anchor)[: len(labels)]
                grid.lines.append(Line(number, [numbers, *cells]))
        except KeeperError as error:
            grid.fault = str(error)
        grids.append(grid)
    return grids


def _oracles(node: Any, path: tuple[str, ...], source: Object, depth: int) -> Iterator[_Oracle]:
    """Moves, assets and truths may hold oracles too, so the whole package is searched."""
    if depth > _DEEPEST:
        raise KeeperError("its JSON is nested too deep.")
    if isinstance(node, dict):
        if isinstance(node.get("_source"), dict):
            source = node["_source"]
        if name := text_of(node.get("name")):
            path = (*path, name)
        if isinstance(node.get("rows"), list):
            yield _Oracle(node, path, source)
            return
        node = list(node.values())
    for child in node:
        if isinstance(child, dict | list):
            yield from _oracles(child, path, source, depth + 1)


def _anchor(identifier: object) -> str:
    """The same for both versions' ids, so that one package can point into another."""
    path = text_of(identifier)[:200].split(":")[-1].replace("/oracles/", "/", 1)
    return re.sub(r"[^a-z0-9/]+", "-", path.lower())


def _names(oracles: list[_Oracle], present: Mapping[str, str]) -> list[str]:
    """The shortest that is clear: `Feature` becomes `Jungle World: Feature` if there are two.

    Importing an oracle again replaces it, but it never replaces a different table.
    """
    taken = {key_of(name): anchor for name, anchor in present.items()}
    choices = [_choices(oracle) for oracle in oracles]
    uses = Counter(key for names in choices for key in set(map(key_of, names)))
    found = []
    for oracle, names in zip(oracles, choices, strict=True):
        anchor = _anchor(oracle.data.get("_id"))
        free = [name for name in names if taken.get(key_of(name), anchor) == anchor] or names
        found.append(next((name for name in free if uses[key_of(name)] == 1), free[0]))
    return found


def _choices(oracle: _Oracle) -> list[str]:
    package, *parts = (part[:LONGEST_NAME] for part in dict.fromkeys(oracle.path))
    is_column = text_of(oracle.data.get("oracle_type")).startswith("column")
    shortest = 2 if parts[1:] and (is_column or _VAGUE.fullmatch(parts[-1])) else 1
    names = [": ".join(parts[-size:]) for size in range(shortest, len(parts) + 1)]
    names += [f"{package}: {name}" for name in names] or [package]
    return [name for name in names if len(name) <= LONGEST_NAME - 5] or [names[0][:70]]


def _credit(source: Object) -> str:
    authors = [text_of(each.get("name")) for each in _objects(source.get("authors"))]
    by = f"by {listed(filter(None, authors))}" if any(authors) else ""
    parts = (text_of(source.get("title")), by, text_of(source.get("url")))
    return ", ".join(part[:300] for part in parts if part)


def _objects(value: object) -> list[Object]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _labels(oracle: Object) -> list[str]:
    """A heading for each column of text that the oracle uses."""
    rows, given = _objects(oracle["rows"]), oracle.get("column_labels")
    used = [place for place, key in enumerate(_TEXTS) if any(row.get(key) for row in rows)]
    labels = given if isinstance(given, dict) else {}
    usual = zip(_TEXTS, ("Result", "Detail", "More"), strict=True)
    return [text_of(labels.get(key)) or label for key, label in usual][: max(used, default=0) + 1]


def _range(row: Any, number: int) -> str:
    if not isinstance(row, dict):
        raise refusal(number, "it has no range and no text.")
    span = row.get("roll", row)
    if span is None or (isinstance(span, dict) and span.get("min") is span.get("max") is None):
        return "-"
    if not isinstance(span, dict) or not (
        ends := whole_numbers([span.get("min"), span.get("max")])
    ):
        raise refusal(number, "its min and max are not whole numbers.")
    return f"{ends[0]} to {ends[1]}"


def _cells(row: Object, own: str, known: Mapping[str, tuple[str, list[str]]]) -> list[str]:
    rolled = set()

    def filled(found: re.Match[str]) -> str:
        if found[1] not in _TEXTS:
            return ""  # a table to be drawn in the text, which is imported by itself
        rolled.add(anchor := _anchor(found[2]))
        labels = known.get(anchor, ("", []))[1]
        column = labels[_TEXTS.index(found[1]) :][:1] if labels[1:] else []
        return links.roll_on(anchor, "", "".join(column))

    template = row["template"] if isinstance(row.get("template"), dict) else {}
    texts = [text_of(template.get(key)) or text_of(row.get(key)) for key in _TEXTS]
    cells = [without_markup(_PLACEHOLDER.sub(filled, text)) for text in texts]
    now, later = [], []
    for roll in _objects(row.get("oracle_rolls")):
        anchor = _anchor(roll.get("oracle")) or own
        if anchor in rolled:
            continue
        if roll.get("auto") and not roll.get("dice"):
            now.append(links.roll_on(anchor, _times(roll)))
        else:
            name = known[anchor][0] if anchor in known else anchor.split("/")[-1]
            later.append(f"{name} on {text_of(roll['dice'])}" if roll.get("dice") else name)
    if now:
        joint = " " if cells[0].endswith((".", "?", "!", ":")) else ": "
        cells[0] = joint.join(filter(None, (cells[0], " + ".join(now))))
    if later:
        cells[0] = f"{cells[0]} (You may roll on {listed(later)}.)".strip()
    return cells


def _times(roll: Object) -> str:
    number = roll.get("number_of_rolls")
    if not isinstance(number, int) or number < 2:
        return ""
    way = "different" if roll.get("duplicates", "reroll") == "reroll" else "x"
    return f"{min(number, 9999)} {way}"
