"""Turns plain text into pages of lines, and takes running heads and page numbers off pages."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from keeper.engine.errors import KeeperError
from keeper.formats.modules import stats
from keeper.formats.modules.lines import Line, Source, clean
from keeper.formats.modules.paragraphs import is_compound, paragraphs

_BROKEN = re.compile(r"\b(\w{1,30})[\x02\ufffe](\w+)")
"""A PDF reader puts one of these marks for a hyphen that ended a line."""
Page = list[Line]

MOST_PAGES = 1000
MAP_LABEL = re.compile(r"(?:[A-Z]?[0-9]{1,3}[a-z]?|[A-Z])(?: (?:[A-Z]?[0-9]{1,3}[a-z]?|[A-Z]))*")

_FEWEST_LABELS = 4
_NUMBER = re.compile(r"(?<![\w.#])\d{1,4}(?![\w.):])")
_FOLIO = re.compile(r"\W*(?:page |p\. ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?\W*", re.I)
_RULE = re.compile(r"[-=_*~ ]{3,}")
_FEWEST_LINES_A_PAGE = 12


def check_length(pages: int) -> None:
    if pages > MOST_PAGES:
        raise KeeperError(f"it is over the limit of {MOST_PAGES:,} pages.")


def from_text(pages: list[str]) -> Source:
    check_length(len(pages))
    found = [_lines(text, at if pages[1:] else None) for at, text in enumerate(pages, 1)]
    return from_pages(found if pages[1:] else _cut_at_page_numbers(found[0]))


def from_pages(pages: list[Page]) -> Source:
    lines: list[Line] = []
    labels: list[Line] = []
    for page in _without_margins(pages):
        for is_label, group in groupby(page, lambda line: bool(MAP_LABEL.fullmatch(line.text))):
            found = list(group)
            (labels if is_label and len(found) >= _FEWEST_LABELS else lines).extend(found)
    leftovers = [Line(" ".join(line.text for line in labels))] if labels else []
    return Source("", paragraphs(lines), leftovers=leftovers)


def _mended(word: re.Match[str]) -> str:
    return f"{word[1]}{'-' * is_compound(word[1], word[2])}{word[2]}"


def _lines(text: str, page: int | None) -> Page:
    lines: Page = []
    follows_gap = False
    for printed in text.split("\n"):
        words = clean(_BROKEN.sub(_mended, printed))
        if _RULE.fullmatch(words) and lines and not follows_gap and len(lines[-1].text) < 60:
            lines[-1].level = 1 if "=" in words else 2
        if not words or _RULE.fullmatch(words):
            follows_gap = bool(lines)
            continue
        is_quoted = words.startswith("> ")
        lines.append(
            Line(words.removeprefix("> "), page, is_aloud=is_quoted, follows_gap=follows_gap)
        )
        follows_gap = False
    return lines


def _cut_at_page_numbers(lines: Page) -> list[Page]:
    """Find the pages of a text that was copied without its page breaks."""
    chains: dict[int, list[int]] = {}
    for at, line in enumerate(lines):
        if re.fullmatch("[0-9]{1,3}", line.text):
            chain = chains.pop(int(line.text) - 1, [])
            if len(chain) >= len(chains.get(int(line.text), [])):
                chains[int(line.text)] = [*chain, at + 1]
    cuts = max(chains.values(), key=len, default=[])
    if len(cuts) < 4 or cuts[-1] - cuts[0] < _FEWEST_LINES_A_PAGE * len(cuts):
        return [lines]
    pages = [lines[start:end] for start, end in zip([0, *cuts], [*cuts, len(lines)], strict=True)]
    return pages if _running_heads(pages) else [lines]


def _without_margins(pages: list[Page]) -> list[Page]:
    if len(pages) < 2:
        return pages
    heads = _running_heads(pages)
    offsets = Counter(
        offset
        for at, page in enumerate(pages)
        for offset in {_offset(line, at) for line in _edges(page) if _FOLIO.fullmatch(line.text)}
    )
    folios = {offset for offset, times in offsets.items() if times >= max(2, len(pages) / 5)}

    def is_margin(line: Line, at: int) -> bool:
        if _FOLIO.fullmatch(line.text):
            return _offset(line, at) in folios
        return at > 0 and any(mark in heads for mark in _marks(line, at))

    kept = []
    for at, page in enumerate(pages):
        margins = {id(line) for line in _edges(page) if is_margin(line, at)}
        kept.append([line for line in page if id(line) not in margins])
    return kept


def _edges(page: Page) -> Page:
    return page if len(page) < 5 else [*page[:2], *page[-2:]]


def _offset(line: Line, at: int) -> int:
    return int(re.findall(r"\d+", line.text)[0]) - at


def _marks(line: Line, at: int) -> Iterator[str]:
    """Give what a running head has in common from page to page: all of it, or one end."""
    text = line.text
    if len(text) > 90 or text[0].islower() or text[-1] in ".,:;" or stats.is_figures(text):
        return
    yield _NUMBER.sub(lambda number: f"<{int(number[0]) - at}>", text)
    if len(words := _NUMBER.sub("", text).split()) >= 3:
        yield "… " + " ".join(words[:3])
        yield "… " + " ".join(words[-3:])


def _running_heads(pages: list[Page]) -> set[str]:
    times = Counter(
        mark
        for at, page in enumerate(pages)
        for mark in {mark for line in _edges(page) for mark in _marks(line, at)}
    )
    inside = Counter(line.text for page in pages for line in page[2:-2])
    return {
        mark
        for mark, count in times.items()
        if count >= max(3, len(pages) * (0.6 if mark.startswith("…") else 0.1))
        and inside[mark] < count
        and not mark.startswith(("… Room", "… Area"))
    }
