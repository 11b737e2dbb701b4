"""Reads a PDF's text layer, with the font of each line, and keeps the pages that look like maps."""

import base64
import ctypes
import io
import math
import re
from collections import Counter
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from keeper.engine.errors import KeeperError
from keeper.formats.modules import pages, stats
from keeper.formats.modules.cues import cues
from keeper.formats.modules.lines import Line, Source, clean
from keeper.formats.modules.model import MapPicture
from keeper.formats.modules.pictures import LARGEST_PICTURE, MOST_MAPS

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_ITALIC = re.compile(r"italic|oblique|ital\b|-\w*It$", re.I)
_BOLD = re.compile(r"bold|black|heavy|demi|semi|-Medi?\b|-Bd", re.I)
_MOST_OBJECTS = 400
_FEWEST_STROKES = 60
_MOST_WORDS_ON_A_MAP = 120


class _Font(NamedTuple):
    name: str
    size: float


class _Printed(NamedTuple):
    text: str
    first: _Font
    last: _Font
    lead: str  # The opening words that are in the first font.
    box: Box  # That of its first letter.
    is_boxed: bool


def from_pdf(content: bytes) -> Source:
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            return _read(document, content)
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.I):
            raise KeeperError("it is locked with a password. Save an unlocked copy.") from None
        raise _damaged() from None


def _damaged() -> KeeperError:
    return KeeperError("the PDF is damaged or cut short. Download or save it again.")


def _read(document: pdfium.PdfDocument, content: bytes) -> Source:
    if b"%%EOF" not in content[-4096:].rstrip(b"\0"):
        raise _damaged()
    pages.check_length(len(document))
    printed, maps = [], []
    for at in range(len(document)):
        with closing(document[at]) as page:
            drawn, boxes = _drawings(page)
            printed.append(_lines(page, boxes))
            # A long book begins with its cover, and a leaflet has its map among the text.
            if drawn and (len(document) <= 2 or (at and _is_map(printed[-1]))):
                maps.append(at)
    texts = {line.text for page in printed for line in page}  # A watermark counts once.
    if sum(map(len, texts)) <= 30 * len(printed):
        raise KeeperError(
            "it is a scan, with pictures of pages and no text. Run it through OCR first."
        )
    source = pages.from_pages(_weighed(printed))
    maps.sort(key=lambda at: not _is_marked_as_map(printed[at]))
    kept = (_picture(document, at, not _has_few_words(printed[at])) for at in maps[:MOST_MAPS])
    source.maps = [picture for picture in kept if picture]
    return source


def _drawings(page: pdfium.PdfPage) -> tuple[bool, list[Box]]:
    """Say whether a page has a large drawing, and find the boxes that text may be set in."""
    width, height = page.get_size()
    sides = [ctypes.c_float() for _ in range(4)]
    boxes: list[Box] = []
    uprights: dict[tuple[int, int], float] = {}
    strokes, has_picture = 0, False
    for at in range(raw.FPDFPage_CountObjects(page.raw)):
        thing = raw.FPDFPage_GetObject(page.raw, at)
        kind = raw.FPDFPageObj_GetType(thing)
        if kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetBounds(thing, *sides):
            continue
        left, bottom, right, top = (side.value for side in sides)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            strokes += 1
            if right - left > width / 5 and 14 < top - bottom < height / 2:
                boxes.append((left, bottom, right, top))
            elif right - left < 4 and 14 < top - bottom < height / 2:
                # A box may be drawn a side at a time.
                other = uprights.setdefault((round(bottom), round(top)), left)
                if abs(left - other) > width / 5:
                    boxes.append((min(left, other), bottom, max(left, other), top))
        elif (right - left) * (top - bottom) > width * height / 6:
            has_picture = True
        if strokes > _MOST_OBJECTS:
            break
    return has_picture or strokes >= _FEWEST_STROKES, boxes if strokes < _FEWEST_STROKES else []


def _lines(page: pdfium.PdfPage, boxes: list[Box]) -> list[_Printed]:
    with closing(page.get_textpage()) as layer:
        text = layer.get_text_range(errors="replace")
        letters = _Letters(layer, text)
        lines = []
        for found in _LINE.finditer(text):
            words = found[0].strip()
            if not (shown := clean(re.sub("[\ufffe\x02]", "-", words))):
                continue
            start = found.start() + found[0].index(words[0])
            first = letters.font(start)
            last = letters.font(start + len(words.rstrip("\ufffe\x02.,:;") or "-") - 1)
            lead = shown
            # A line may begin with a bold title and end with a bold name.
            if first != last or _BOLD.search(first.name):
                starts = (word.start() for word in islice(re.finditer(r"\S+", words), 1, 16))
                end = next((at for at in starts if letters.font(start + at) != first), 0)
                lead = clean(words[:end]) if end else shown
            box = letters.box(start)
            is_boxed = any(b[0] <= box[0] <= b[2] and b[1] <= box[1] + 2 <= b[3] for b in boxes)
            lines.append(_Printed(shown, first, last, lead, box, is_boxed))
        return lines


class _Letters:
    """Asks about the letter at some place in a page's text."""

    def __init__(self, layer: pdfium.PdfTextPage, text: str) -> None:
        self.layer = layer.raw
        self.is_aligned = len(text) == layer.count_chars()
        self.name = ctypes.create_string_buffer(128)
        self.matrix = raw.FS_MATRIX()
        self.rect = raw.FS_RECTF()

    def _index(self, at: int) -> int:
        return at if self.is_aligned else raw.FPDFText_GetCharIndexFromTextIndex(self.layer, at)

    def font(self, at: int) -> _Font:
        at = self._index(at)
        self.name.value = b""
        raw.FPDFText_GetFontInfo(self.layer, at, self.name, len(self.name), None)
        raw.FPDFText_GetMatrix(self.layer, at, self.matrix)
        size = raw.FPDFText_GetFontSize(self.layer, at) * math.hypot(self.matrix.c, self.matrix.d)
        return _Font(self.name.value.decode("latin-1").rpartition("+")[2], round(size, 1))

    def box(self, at: int) -> Box:
        raw.FPDFText_GetLooseCharBox(self.layer, self._index(at), self.rect)
        return self.rect.left, self.rect.bottom, self.rect.right, self.rect.top


def _weighed(printed: list[list[_Printed]]) -> list[list[Line]]:
    """Mark headings, bold words and gaps, by comparing each line with the body of the text."""
    amounts: Counter[_Font] = Counter()
    steps: Counter[int] = Counter()
    for page in printed:
        for at, each in enumerate(page):
            amounts[each.last] += len(each.text)
            if at and (step := round(page[at - 1].box[1] - each.box[1])) > 0:
                steps[step] += 1
    body = amounts.most_common(1)[0][0]
    common = [step for step, times in steps.items() if times * 5 >= max(steps.values())]
    leading = min(common, default=body.size)
    sizes = sorted({round(font.size) for font in amounts if font.size > body.size * 1.12})[::-1]
    weighed = []
    for number, page in enumerate(printed, 1):
        lines = []
        for at, each in enumerate(page):
            line = Line(each.text, number)
            smaller = min(each.first.size, each.last.size)
            is_large = smaller > body.size * 1.12 and not stats.is_tally(each.text)
            if is_large and len(each.text) < 80 and each.text[-1] not in ".,":
                line.level = min(sizes.index(round(smaller)) + 1, 8)
            is_italic = _ITALIC.search(each.first.name) and not _BOLD.search(each.first.name)
            is_whole = each.first == each.last and each.lead == each.text
            if each.first.name != body.name and not is_italic:
                is_title = len(each.text) < 40 and each.text[-1] not in ".,"
                if (
                    not is_whole
                    or _BOLD.search(each.first.name)
                    or (is_title and not each.is_boxed)
                ):
                    line.bold = each.lead
            is_slanted = bool(is_italic and is_whole and not _ITALIC.search(body.name))
            line.is_aloud = (is_slanted or each.is_boxed) and not line.level and not line.bold
            drop = page[at - 1].box[1] - each.box[1] if at else 0
            line.follows_gap = drop > max(leading, smaller * 1.15) * 1.25
            lines.append(line)
        weighed.append(lines)
    return weighed


def _is_marked_as_map(lines: list[_Printed]) -> bool:
    labels = sum(bool(pages.MAP_LABEL.fullmatch(line.text)) for line in lines)
    return labels > 3 or any("maps" in cues(line.text) for line in lines)


def _has_few_words(lines: list[_Printed]) -> bool:
    return sum(line.text.count(" ") + 1 for line in lines) <= _MOST_WORDS_ON_A_MAP


def _is_map(lines: list[_Printed]) -> bool:
    """Tell whether a page with a drawing has few words, or else labels strewn over it."""
    if _has_few_words(lines):
        return sum(line.text.endswith(".") for line in lines) < 3 or _is_marked_as_map(lines)
    labels = [line.box for line in lines if pages.MAP_LABEL.fullmatch(line.text)]
    columns, rows = ({round(box[side] / 20) for box in labels} for side in (0, 1))
    return len(columns) > 3 and len(rows) > 3


def _picture(document: pdfium.PdfDocument, at: int, has_prose: bool) -> MapPicture | None:
    with closing(pdfium.PdfDocument.new()) as single:
        single.import_pages(document, [at])
        if has_prose:
            with closing(single[0]) as page:
                _erase_prose(page)
        single.save(saved := io.BytesIO())
    if saved.tell() > LARGEST_PICTURE:
        return None
    content = base64.b64encode(saved.getvalue()).decode()
    return MapPicture(page=at + 1, media_type="application/pdf", content=content)


def _erase_prose(page: pdfium.PdfPage) -> None:
    """Leave only the drawing and its labels, on a page where the key is printed around the map."""
    letters = (ctypes.c_ushort * 16)()
    prose = []
    with closing(page.get_textpage()) as layer:
        for thing in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1):
            size = raw.FPDFTextObj_GetText(thing.raw, layer.raw, letters, ctypes.sizeof(letters))
            text = bytes(letters)[: size - 2].decode("utf-16-le", "replace").strip()
            if size > ctypes.sizeof(letters) or not pages.MAP_LABEL.fullmatch(text):
                prose.append(thing)
    for thing in prose:
        page.remove_obj(thing)
        thing.close()
    page.gen_content()
