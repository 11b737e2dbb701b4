"""Markdown: pipe tables and lists, each under its heading."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from keeper.formats.importers import pasted, ranges
from keeper.formats.importers.grid import Grid, Line, refusal, tidied

_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "reference", "code"])
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_FRONT_MATTER = re.compile(r"---\n\w[^\n:]*+:.*?\n(?:---|\.\.\.)[ \t]*+\n", re.S)
_LINK = re.compile(r"\[\[[^\[\]]{1,200}\]\]")
_LONGEST_MARKED_UP = 5000


def from_markdown(text: str, warnings: list[str]) -> list[Grid]:
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    source, grids = text.split("\n"), []
    headings: list[tuple[int, str]] = []
    caption: list[str] = []
    for block in _blocks(_BLOCKS.parse(text)):
        first, start = block[0], (block[0].map or [0])[0]
        titles = [*_title(headings), *caption]
        if first.type == "heading_open":
            level = int(first.tag[1])
            headings = [*(h for h in headings if h[0] < level), (level, plain(block[1].content))]
            caption = []
        elif first.type == "paragraph_open" and not pasted.is_numbered(block[1].content):
            if block[1].content.count("\n|") > 1:
                raise refusal(start + 1, "a table needs a row such as |---|---| under its header.")
            caption = _caption(block[1].content)
        elif first.type == "paragraph_open":
            lines = "\n".join(map(plain, block[1].content.split("\n")))
            for grid in pasted.from_text(lines, warnings, start + 1):
                grid.titles[:0] = titles
                grids.append(grid)
        elif first.type in ("table_open", "bullet_list_open", "ordered_list_open"):
            is_table = first.type == "table_open"
            grids.append(_table(block, source, titles) if is_table else _list(block, titles))
            caption = []
    return grids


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


def _caption(paragraph: str) -> list[str]:
    """A bold or dice-naming line just above a table names it. Other prose does not."""
    last = paragraph.split("\n")[-1].strip()
    bold = re.fullmatch(r"(\*\*|__)[^*_]+\1:?", last)
    return [plain(last)] if len(last) < 80 and (bold or ranges.dice_in(last)) else []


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
            raise refusal(number, "it has more cells than the header. Write a | in text as \\|.")
    return Grid(lines[1:], titles, header=lines[0])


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
    text = re.sub(r"`dice: ?(\[\[[^`\]]+\]\])[^`]{0,80}`", r"\1", text)
    text = re.sub(r"`dice: ?([^`|]{1,80})[^`]{0,80}`", r"[\1]", text)
    text = _LINK.sub(_link, text)
    if not re.search(r"[*_`<&\\~]|\]\(", text) or len(text) > _LONGEST_MARKED_UP:
        return tidied(text)
    # In `[2d6*10] or [d6*5]`, the stars multiply.
    text = re.sub(r"(?<=[0-9)])\*(?=[0-9(])", r"\\*", text)
    return tidied("".join(map(_words, _INLINE.parseInline(text)[0].children or ())))


def _link(found: re.Match[str]) -> str:
    """`[[Note#Heading|alias]]` points at the table under that heading."""
    target = re.split(r"\\?\||#?\^", found[0][2:-2])[0]
    return f"[[{re.split('[#/]', target)[-1] or target}]]"


def _words(token: Token) -> str:
    if token.type == "html_inline":
        known = re.match(r"</?(br|b|i|u|em|strong|span|sup|sub|p|a|small)\b|<!--", token.content)
        if not known:
            return html.unescape(token.content)
        return " " if known[1] in ("br", "p") else ""
    return " " if token.type.endswith("break") else token.content
