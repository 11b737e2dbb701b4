"""Reads HTML, and Markdown by way of it. Nothing is ever fetched."""

import re
import warnings
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement, PreformattedString
from markdown_it import MarkdownIt

from keeper.formats.modules.cues import cues, is_just
from keeper.formats.modules.lines import Line, clean

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_FRONT_MATTER = re.compile(r"---\n(\w[^\n:]*+:.*?)\n(?:---|\.\.\.)[ \t]*+\n", re.S)
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,200})(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
_COMMENT = re.compile(r"%%([^%]{1,5000})%%")
_CALLOUT = re.compile(r"\[!([\w -]{1,30})(?:\|[^\]]{0,40})?\][-+]? ?")
_CALLOUT_TITLE = re.compile(r"^(> ?)\[!([\w -]{1,30})\][-+]? +(\S.{0,59})(?=\n> ?\S)", re.M)
_FENCED_BOX = re.compile(r"^(?:\{\{|:::+ ?)([a-z][\w,-]{0,40})$|^(?:\}\}|:::+)$", re.M)
_SKIPPED = {"script", "style", "head", "template", "svg", "nav", "noscript", "iframe", "object"}
_BLOCKS = {
    *("p", "div", "section", "article", "aside", "blockquote", "pre", "hr", "main", "header"),
    *("footer", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th", "caption"),
    *("details", "summary", "figure", "figcaption", "body", "center"),
    *(f"h{level}" for level in range(1, 7)),
}
# Browsers end an open paragraph at these tags, and Python's parser does not.
_ENDS_PARAGRAPH = re.compile(r"(?=<(?:p|div|h[1-6]|ul|ol|table|blockquote)[\s>])", re.I)
_PICTURE = re.compile(r"\.(?:png|jpe?g|webp|gif)$", re.I)
_DEEPEST = 150


@dataclass
class Marked:
    title: str = ""
    lines: list[Line] = field(default_factory=list)
    front_matter: list[Line] = field(default_factory=list)
    maps: list[str] = field(default_factory=list)  # The addresses of pictures that are called maps.


def from_markdown(text: str) -> Marked:
    matter = _FRONT_MATTER.match(text)
    text = _WIKI_LINK.sub(_unlinked, text[matter.end() :] if matter else text)
    text = _CALLOUT_TITLE.sub(_titled, text)
    text = _COMMENT.sub(r"\n\n> [!secret] \1\n\n", text)
    text = _FENCED_BOX.sub(
        lambda box: f'<div class="{box[1]}">\n' if box[1] else "\n</div>\n", text
    )
    marked = from_html(_MARKDOWN.render(text))
    if matter:
        marked.front_matter = [Line(clean(matter[1]), is_aside=True)]
        if title := re.search(r"^title: *(.+)", matter[1], re.M):
            marked.title = clean(title[1]).strip("\"'")
    return marked


def _titled(callout: re.Match[str]) -> str:
    """Set a callout's title apart from its text."""
    quote, kind, title = callout.groups()
    if "boxes" in cues(kind) and not cues(title) & {"rules", "hidden", "trap"}:
        return f"{title}\n\n{quote}[!{kind}]"
    if is_just(title, "labels"):
        return f"{quote}[!{title.strip(' :')}]" if title.isalpha() else callout[0]
    return callout[0] if title[-1] in ".!?:" else f"{callout[0]}."


def _unlinked(link: re.Match[str]) -> str:
    if link[1] and _PICTURE.search(link[2]):
        return f"![](<{link[2]}>)"
    target = link[2].rpartition("/")[2].replace("_", " ")
    if link[3] and target != link[3] and any(map(str.isdigit, target)):
        return f"{link[3]} ({target})"  # It may be the key of the area that an exit leads to.
    return link[3] or target


def from_html(text: str) -> Marked:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of text that looks like an address.
        soup = BeautifulSoup(_ENDS_PARAGRAPH.sub("</p>", text), "html.parser")
    walker = _Walker()
    walker.walk(soup, Line(""), 0)
    walker.end_line()
    walker.marked.title = clean(soup.title.get_text()) if soup.title else ""
    return walker.marked


class _Walker:
    """Gathers the text of each block, with the marks of the tags that are around it."""

    def __init__(self) -> None:
        self.marked = Marked()
        self.pieces: list[tuple[str, bool, bool]] = []  # Text, and whether bold and italic.
        self.style = Line("")
        self.number = ""  # That of a list's item, until its first words come.

    def walk(
        self, node: PageElement, style: Line, depth: int, bold: bool = False, italic: bool = False
    ) -> None:
        if isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            self._add(str(node), style, bold, italic)
        if not isinstance(node, Tag) or node.name in _SKIPPED:
            return
        if depth > _DEEPEST:
            self._add(node.get_text(" "), style, bold, italic)
            return
        if node.name in ("img", "a"):
            self._note_map(node)
        if node.name == "br":
            self._add("\n", style, False, italic)
            self.end_line()
        if node.name in _BLOCKS:
            self.end_line()
            style = _styled(node, style)
        if node.name == "tr":
            self._row(node, style, depth)
            return
        bold = bold or node.name in ("b", "strong", "dt")
        italic = italic or node.name in ("i", "em")
        start = str(node.get("start", "1"))
        number = int(start) if re.fullmatch("[0-9]{1,4}", start) else 1
        for child in node.children:
            if node.name == "ol" and isinstance(child, Tag) and child.name == "li":
                self.end_line()
                self.number, number = f"{number}. ", number + 1
            self.walk(child, style, depth + 1, bold, italic)
        if node.name in _BLOCKS:
            self.end_line()

    def _add(self, text: str, style: Line, bold: bool, italic: bool) -> None:
        if not self.pieces and not text.strip():
            return
        # A line that begins with a bold label is a paragraph, though Markdown would join it on.
        if bold and self.pieces and re.search(r"[.!?:)]\n$", self.pieces[-1][0][-2:]):
            self.end_line()
        self.style = style
        self.pieces.append((text, bold, italic))

    def end_line(self) -> None:
        pieces, self.pieces = self.pieces, []
        if not (text := clean("".join(piece for piece, _, _ in pieces))):
            return
        line = replace(self.style, text=self.number + text)
        leading = []
        for piece, bold, _ in pieces:
            if piece.strip() and not bold:
                break
            leading.append(piece)
        if bold_words := clean("".join(leading)):
            line.bold = self.number + bold_words
        if all(italic for piece, _, italic in pieces if piece.strip()) and text.count(" ") > 3:
            line.is_aloud = not line.is_aside and not line.level
        if callout := _CALLOUT.match(line.text):
            line.text, line.bold = line.text[callout.end() :], ""
            if is_just(callout[1], "labels") and not is_just(callout[1], "seen_labels"):
                line.text = f"{callout[1].capitalize()}: {line.text}".strip()
        self.number = ""
        if line.text:
            self.marked.lines.append(line)

    def _row(self, row: Tag, style: Line, depth: int) -> None:
        """Read a table's row as one line, or as a section if its first cell heads the rest."""
        cells = row.find_all(["td", "th"], recursive=False)
        first = clean(cells[0].get_text(" ")) if cells else ""
        is_keyed = bool(re.fullmatch(r"(?i:room|area) ?#?\w{1,4}", first)) and first[-1].isdigit()
        if is_keyed or row.find("table") or len(cells) < 2:
            for cell in row.children:
                is_heading = cells[1:] and cell is cells[0] and len(first) < 40
                self.walk(cell, replace(style, level=5) if is_heading else style, depth + 1)
            return
        start = len(self.marked.lines)
        for cell in row.children:
            self.walk(cell, style, depth + 1)
        texts = [line.text for line in self.marked.lines[start:]]
        if not texts:
            return
        is_label = len(cells) == 2 and not first[:1].isdigit() and cells[1].name == "td"
        joint = ": " if is_label and not first.endswith(":") else " "
        ended = [text if text[-1] in ".!?:;," else f"{text};" for text in texts[1:-1]]
        text = texts[0] + joint + " ".join([*ended, *texts[1:][-1:]])
        self.marked.lines[start:] = [replace(style, text=text.strip(), is_row=not is_label)]

    def _note_map(self, node: Tag) -> None:
        address = unquote(str(node.get("src") or node.get("href") or ""))
        above = self.marked.lines[-1] if self.marked.lines else Line("")
        about = [address[-200:], str(node.get("alt", "")), above.text if above.level else ""]
        is_map = node.get("usemap") or re.search("map|plan", " ".join([*about, node.text]), re.I)
        if is_map and (_PICTURE.search(address) or address.startswith("data:image/")):
            self.marked.maps.append(address)


def _styled(node: Tag, style: Line) -> Line:
    if re.fullmatch("h[1-6]", node.name):
        return replace(style, level=int(node.name[1]), is_aloud=False)
    if node.name == "li" and not (node.parent and node.parent.name == "li"):
        return replace(style, depth=style.depth + 1)
    if node.name in ("pre", "details", "aside"):
        style = replace(style, is_aside=True)
    named = cues(" ".join(node.get("class") or []))
    if node.name == "blockquote":
        opening = clean(next(node.stripped_strings, "")[:200])
        if callout := _CALLOUT.match(opening):
            named = cues(f"{callout[1]} {opening[callout.end() :][:20]}")
            is_aloud = "boxes" in named and not named & {"rules", "hidden", "trap"}
            return replace(style, is_aloud=is_aloud, is_aside=not is_aloud)
        return replace(style, is_aloud=not style.is_aside)
    if named & {"rules", "hidden"}:
        return replace(style, is_aside=True, is_aloud=False)
    return replace(style, is_aloud=True, is_aside=False) if "boxes" in named else style
