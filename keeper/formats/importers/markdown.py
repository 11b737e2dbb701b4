"""Markdown: pipe tables and lists, each under its heading."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from keeper.formats.importers import links, pasted, ranges
from keeper.formats.importers.grid import Grid, Line, refusal, tidied

_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "reference", "code"])
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_FRONT_MATTER = re.compile(r"---\n\w[^\n:]*+:.*?\n(?:---|\.\.\.)[ \t]*+\n", re.S)
_ROLLER = re.compile(r"`dice(?:[-+]|-mod)?: ?([^`]{1,400})`")
_TABLE_ROLL = re.compile(r"(\d{0,3}(?:d\d{1,3}(?:[-+]\d{1,3})?)?)d? ?\[\[([^\[\]]+)\]\](.*)")
_MARKDOWN_LINK = re.compile(r"\[[^\[\]]{0,100}\]\(<?([^<>]{1,300}?)>?\)(?=\||$)")
_BLOCK_ID = re.compile(r"(?:^|(?<=[\s|]))\^((?=[\w-]{6}|[\d-]*[^\W\d])[\w-]{1,100})\s*$")
_LONGEST_MARKED_UP = 5000


def from_markdown(text: str, warnings: list[str]) -> list[Grid]:
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    source, ids = _without_ids(text)
    marked = list(ids)
    grids: list[Grid] = []
    headings: list[tuple[int, str]] = []
    caption: list[str] = []
    blocks = [b for b in _blocks(_BLOCKS.parse("\n".join(source))) if b[0].type != "html_block"]
    starts = [(block[0].map or [0])[0] for block in blocks]
    for block, start, end in zip(blocks, starts, [*starts[1:], len(source)], strict=False):
        first, titles, found = block[0], [*_title(headings), *caption], []
        if first.type == "heading_open":
            level, title = int(first.tag[1]), links.shown(plain(block[1].content))
            headings = [*(h for h in headings if h[0] < level), (level, title)]
            caption = []
        elif first.type == "paragraph_open" and pasted.is_numbered(block[1].content):
            lines = "\n".join(map(plain, block[1].content.split("\n")))
            found = pasted.from_text(lines, warnings, start + 1)
            for grid in found:
                grid.titles[:0] = titles
        elif first.type == "paragraph_open" and block[1].content.count("\n|") > 1:
            fault = refusal(start + 1, "a table needs a row such as |---|---| under its header.")
            found, caption = [Grid([], titles, fault=str(fault))], []
        elif first.type == "paragraph_open":
            caption = _caption(block[1].content, caption)
        elif first.type == "table_open":
            found, caption = [_table(block, source, titles)], []
        elif first.type in ("bullet_list_open", "ordered_list_open"):
            found, caption = [_list(block, titles)], []
        last_id = bisect_left(marked, end) - 1
        for grid in found:
            grid.has_links = True
            if last_id >= 0 and marked[last_id] >= start:
                grid.anchor = f"^{ids[marked[last_id]]}"
        grids += found
    return grids


def _without_ids(text: str) -> tuple[list[str], dict[int, str]]:
    """The lines without Obsidian's block ids, such as `^beasts`, and the ids by their lines."""
    lines, ids = text.split("\n"), {}
    for at, line in enumerate(lines):
        if "^" in line and (found := _BLOCK_ID.search(line)):
            ids[at], rest = found[1], line[: found.start()]
            # A comment keeps the blocks on either side apart, as the id did.
            lines[at] = rest if rest.strip("> \t") else f"{rest}<!-- -->"
    return lines, ids


def _blocks(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The outermost blocks, looking through quotes and callouts."""
    block: list[Token] = []
    depth = 0
    for token in tokens:
        if depth or not token.type.startswith("blockquote"):
            block.append(token)
            depth += token.nesting
            if not depth:
                yield block
                block = []


def _title(headings: list[tuple[int, str]]) -> list[str]:
    """`Category: Moves` under a title is a label, not the table's name."""
    named = [text for _, text in headings if not re.match(r"(?i)(category|source|tags?):", text)]
    return named or [text for _, text in headings]


def _caption(paragraph: str, earlier: list[str]) -> list[str]:
    """A bold or dice-naming line just above a table names it. Other prose does not."""
    lines = [line.strip() for line in paragraph.split("\n")]
    lines = [line for line in lines if not (re.search(r"\[\[|\]\(", line) and _ROLLER.search(line))]
    if not lines:
        return earlier  # only a button that rolls on the table
    last = lines[-1]
    bold = re.fullmatch(r"(\*\*|__)[^*_]+\1:?", last)
    return [links.shown(plain(last))] if len(last) < 80 and (bold or ranges.dice_in(last)) else []


def _table(block: list[Token], source: list[str], titles: list[str]) -> Grid:
    lines: list[Line] = []
    for token in block:
        if token.type == "tr_open" and token.map:
            lines.append(Line(token.map[0] + 1, []))
        elif token.type == "inline":
            lines[-1].cells.append(plain(token.content))
    # A block id or a sentence straight under a table is taken by Markdown for one more row.
    while lines[1:] and "|" not in source[lines[-1].number - 1]:
        lines.pop()
    for number, cells in lines:
        # Markdown itself would drop the extra cells without a word.
        written = re.split(r"(?<!\\)\|", source[number - 1].lstrip("> \t").removeprefix("|"))
        if any(cell.strip() for cell in written[len(cells) :]):
            fault = refusal(number, "it has more cells than the header. Write a | in text as \\|.")
            return Grid([], titles, fault=str(fault))
    if not any(lines[0].cells) and lines[2:] and _is_header(lines[1], lines[2], source):
        del lines[0]
    number, heads = lines[0]
    return Grid(lines[1:], titles, Line(number, [links.shown(head) for head in heads]))


def _is_header(first: Line, second: Line, source: list[str]) -> bool:
    """Markdown insists on a header, so some leave it empty and put the real one below."""
    if ranges.parse(first.cells[0]):
        return False
    if ranges.heads_numbers(first.cells[0]) or ranges.parse(second.cells[0]):
        return True
    return _is_bold(source[first.number - 1]) and not _is_bold(source[second.number - 1])


def _is_bold(row: str) -> bool:
    cells = [cell.strip() for cell in row.lstrip("> ").split("|")]
    return all(cell.startswith(("**", "__")) for cell in cells if cell)


def _list(block: list[Token], titles: list[str]) -> Grid:
    lines: list[Line] = []
    numbers = []
    for token in block:
        if token.type == "list_item_open" and token.level == block[0].level + 1 and token.map:
            lines.append(Line(token.map[0] + 1, []))
            numbers.append(token.info)
        elif token.type == "inline":
            lines[-1].cells.append(token.content)
    if block[0].type == "ordered_list_open" and len(set(numbers)) == len(numbers):
        # Markdown takes `3-4. Rats` for more of the item above it, so these are read as text.
        written = [
            f"{n}. " + "\n".join(cells) for n, (_, cells) in zip(numbers, lines, strict=True)
        ]
        rows = []
        for line, item in zip(lines, written, strict=True):
            parts = re.split(r"\n(?=\d+ ?[-–—,] ?\d+[.):] |\d+\+[.):] )", item)
            rows += [Line(line.number, [plain(part)]) for part in parts]
        return pasted.items(rows, titles)
    return pasted.items([Line(n, ["; ".join(map(plain, cells))]) for n, cells in lines], titles)


def plain(text: str) -> str:
    """The words without their markup. Dice Roller's inline rolls become keeper's."""
    return without_markup(_ROLLER.sub(_roll, text))


def _roll(found: re.Match[str]) -> str:
    formula = found[1].replace("\\|", "|").strip()
    formula = _MARKDOWN_LINK.sub(lambda link: f"[[{unquote(link[1])}]]", formula)
    if not (table := _TABLE_ROLL.fullmatch(formula)):
        return f"[{formula.split('|')[0]}]"
    times = "" if table[1] in ("", "1") else f"{table[1]} x"
    return links.roll_on(table[2].split("|")[0], times, table[3].strip("| "))


def without_markup(text: str) -> str:
    if not re.search(r"[*_`<&\\~]|\]\(", text) or len(text) > _LONGEST_MARKED_UP:
        return tidied(text)
    # In `[2d6*10] or [d6*5]`, the stars multiply.
    text = re.sub(r"(?<=[0-9)])\*(?=[0-9(])", r"\\*", text)
    return tidied("".join(map(_words, _INLINE.parseInline(text)[0].children or ())))


def _words(token: Token) -> str:
    if token.type == "html_inline":
        known = re.match(r"</?(br|b|i|u|em|strong|span|sup|sub|p|a|small)\b|<!--", token.content)
        if not known:
            return html.unescape(token.content)
        return " " if known[1] in ("br", "p") else ""
    return " " if token.type.endswith("break") else token.content
