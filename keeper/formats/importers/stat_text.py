"""Rewrites the ways that a stat block is set as one plain way, line for line."""

import re

from keeper.formats.importers.grid import visible
from keeper.formats.importers.ranges import with_plain_dashes

_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[\w#])([^*_\n]{1,200})\1")
_DICE_FIRST = re.compile(r"(?<=[:,;(\[]) ?([0-9½][0-9+/*-]{0,7}) ?HD(?= ?(?:[,;)\]]|$))", re.M)
_NUMBER_FIRST = re.compile(r"(?<=[,;] )([0-9]{1,3}) (hp|attacks)(?= ?(?:[,;)\]]|$))", re.M)
_CAIRN = re.compile(r"\bwil\b|[0-9] ?hp,? [0-9]{1,2} (?:armou?r|str)\b", re.I)
_CAIRN_FIGURE = re.compile(r"\b([0-9]{1,3}) ?(hp|armou?r|str|dex|wil)\b", re.I)
_CAIRN_LABEL_FIRST = re.compile(r"\b(?:str|dex|wil):? [0-9]+(?![0-9]| (?:str|dex|wil))", re.I)
_FANTASY_STATBLOCK = re.compile(
    r"```statblock\b[^`]*+(?:`(?!``)[^`]*+)*+(?:```)?|\A---\n(?=(?:.*\n){0,200}?statblock:)(?s:.*?)\n---"
)
_FRONT_MATTER = re.compile(r"---\n\w[^\n:]*+:.*?\n---", re.S)
_YAML_LINE = re.compile(r"(- )?(\w+): ?(.*)")


def plain(text: str) -> str:
    """Take out Markdown's emphasis and a typesetter's spaces, and put each label first."""
    text = visible(with_plain_dashes(text)).replace("&nbsp;", " ")
    if "```statblock" in text and (front := _FRONT_MATTER.match(text)):
        text = "\n" * front[0].count("\n") + text[front.end() :]  # it only repeats the block
    text = _EMPHASIS.sub(r"\2", text.replace("\\*", "∗")).replace("∗", "*")
    text = "\n".join(map(_plain_line, text.split("\n")))
    text = _FANTASY_STATBLOCK.sub(lambda found: _without_yaml(found[0]), text)
    return _NUMBER_FIRST.sub(r"\2 \1", _DICE_FIRST.sub(r" HD \1", text))


def _plain_line(line: str) -> str:
    """Make one line plain. A row of a Markdown table becomes `Field: value`."""
    line = " ".join(line.split()).removeprefix("> ")
    if line.startswith("|"):
        cells = [cell.strip(" :") for cell in line.split("|")]
        return joined([cell for cell in cells if cell.strip("-")])
    if _CAIRN.search(line) and not re.search(r"\b(?:AC|HD)\b", line):
        return _cairn_line(line)
    return line


def _cairn_line(line: str) -> str:
    """Write `4 HP, 8 STR` as `Hit Protection 4, STR 8`, since these are not hit points."""
    if not _CAIRN_LABEL_FIRST.search(line):
        line = _CAIRN_FIGURE.sub(r"\2 \1", line)
    line = re.sub(r"(?i)(?<=[,;] )([0-9]{1,3}) ?(hp|armou?r)\b", r"\2 \1", line)
    return re.sub(r"(?i)\bhp(?=:? [0-9])", "Hit Protection", line)


def _without_yaml(block: str) -> str:
    """Write a block of Obsidian's Fantasy Statblocks as a book would print it."""
    lines = re.sub(r'!!\w+ |"', "", block).split("\n")
    is_named, has_name = False, any(line.startswith("name:") for line in lines)
    for at, line in enumerate(lines):
        found = _YAML_LINE.fullmatch(line)
        if not found and not line:
            lines[at] = "-"
        elif not found:
            lines[at] = re.sub(r"^- \[([^,]*),", r"\1.", line.replace("```statblock", "```"))
        elif found[2] == "name" and (is_named or found[1]):
            lines[at] = f"{found[3]}."  # a trait's or an action's
        elif found[2] == "desc":
            lines[at] = f"- {found[3]}"
        elif not found[3] or (found[2] == "monster" and has_name):
            lines[at] = "-"
        else:
            is_named = is_named or found[2] == "name"
            lines[at] = f"{found[2].replace('_', ' ').capitalize()}: {found[3]}"
    return "\n".join(lines)


def joined(cells: list[str]) -> str:
    """Write a row of a sheet as the line that it stands for."""
    return f"{cells[0].rstrip(':')}: {cells[1]}" if len(cells) == 2 else ", ".join(cells)
