"""RollTables exported from Foundry VTT."""

import html
import json
import re
from typing import Any

from keeper.engine.errors import KeeperError
from keeper.formats.importers.grid import Grid, Line, check_size, refusal, tidied


def from_json(text: str) -> list[Grid]:
    """In these grids, a line's number is its place among the results."""
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise refusal(error.lineno, f"the JSON is broken ({error.msg.lower()}).") from None
    except (ValueError, RecursionError):
        raise KeeperError("its JSON is nested too deep, or holds too large a number.") from None
    return [_table(each) for each in (document if isinstance(document, list) else [document])]


def _table(document: Any) -> Grid:
    results = document.get("results") if isinstance(document, dict) else None
    if not isinstance(results, list) or not all(isinstance(each, dict) for each in results):
        raise KeeperError("it is JSON, but not a Foundry RollTable with a list of results.")
    check_size(len(results))
    rows: dict[str, Line] = {}
    for number, result in enumerate(results, 1):
        span = result.get("range")
        if not isinstance(span, list) or len(span) != 2:
            raise KeeperError(f"result {number} has no range of two numbers.")
        # Foundry draws every result that shares a range.
        numbers, text = " to ".join(str(end).removesuffix(".0") for end in span), _text(result)
        row = rows.setdefault(numbers, Line(number, [numbers, ""]))
        row.cells[1] = "; ".join(filter(None, (row.cells[1], text)))
    formula = _string(document.get("formula"))
    header = Line(0, [f"dice: {formula}" if formula else "Roll", "Result"])
    return Grid(list(rows.values()), [_string(document.get("name"))], header)


def _string(value: object) -> str:
    return (
        tidied(value.encode(errors="replace").decode().replace("\0", ""))
        if isinstance(value, str)
        else ""
    )


def _text(result: dict[str, Any]) -> str:
    parts = [_string(result.get(key)) for key in ("name", "text", "description")]
    parts = list(dict.fromkeys(filter(None, map(_plain, parts))))
    target = (result.get(key) for key in ("collection", "documentCollection", "documentUuid"))
    if parts and any("RollTable" in _string(each) for each in target):
        return f"[[{parts[0]}]]"
    return ": ".join(parts)


def _plain(text: str) -> str:
    text = re.sub(r"@\w+\[([^\]]{0,300})\]\{([^}]{0,300})\}", _link, text)
    text = re.sub(r"\[\[/\w+ ([^\]#]{1,80})[^\]]{0,80}\]\](?:\{[^}]{0,80}\})?", r"[\1]", text)
    text = re.sub(r"</?(?:p|br|li|div|h\d)\b[^<>]{0,300}>", " ", text)
    return tidied(html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,300}>", "", text)))


def _link(found: re.Match[str]) -> str:
    return f"[[{found[2]}]]" if "RollTable" in found[0].split("{")[0] else found[2]
