"""From the bytes of a text file to its text, whatever saved it."""

import codecs
import re

from keeper.engine.errors import KeeperError
from keeper.engine.names import normalized
from keeper.engine.phrases import quoted

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"%PDF": "it is a PDF. Copy the table's text into a .txt file.",
    b"\xd0\xcf\x11\xe0": "it is an old or locked Office file. Save it as .xlsx or CSV.",
}
_WESTERN = {"cp1252": "Windows Western", "mac_roman": "Mac Roman"}
# In the right Western encoding, what is not ASCII is a common letter, or a mark beside a word.
_MISPLACED = re.compile(
    r"[a-z][À-ÞŽŠŒŸ]|[a-z][^\w\s\x00-\x7f’–—…·×][a-z]|[^\x00-\x7f]{4}|[ƒˆ˜¤¦¨¯¸ðþÐÞ]|\d[ÐÑñó]\d"
    r"|[aeiou]–[aeiou]s?\b|[a-z]—[ns]\b"  # Mac Roman's ñ and ó, as Windows shows them
)
_KANA = re.compile("[ぁ-ヿ]")
_ENOUGH_TO_GUESS = 200
_OFFER = "such as encoding=cp1251, encoding=shift-jis or encoding=mac-roman"


def decoded(content: bytes, warnings: list[str], encoding: str | None = None) -> str:
    for mark, cause in _NOT_TEXT.items():
        if content.startswith(mark):
            raise KeeperError(cause)
    is_marked = content.startswith(tuple(mark for mark, _ in MARKS))
    text = _as_told(content, encoding) if encoding and not is_marked else _text(content, warnings)
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise KeeperError("it is not a text file.")
    return normalized("NFC", re.sub("\r\r?\n|[\r\u2028\u2029\f]", "\n", text))


def _as_told(content: bytes, encoding: str) -> str:
    try:
        # Python also has codecs for escapes and for host names, in which no file is saved.
        if re.search("escape|idna|punycode|undefined|utf-7", codecs.lookup(encoding).name):
            raise LookupError(encoding)
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise KeeperError(f"line {line}: it is not {encoding}. Try another encoding=.") from None
    except (LookupError, ValueError):
        raise KeeperError(f"{quoted(encoding)} is not an encoding. Give one {_OFFER}.") from None


def _text(content: bytes, warnings: list[str]) -> str:
    encoding = next((name for mark, name in MARKS if content.startswith(mark)), None)
    if encoding is None and content[:2000].count(0) > len(content[:2000]) // 4:
        big = content[:2000:2].count(0) > content[1:2000:2].count(0)
        encoding = "utf-16-be" if big else "utf-16-le"
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or re.search(rb"\xe2\x80[\x90-\xa6]|\xc3[\x80-\xbf]", content):
            line = content.count(b"\n", 0, error.start) + 1
            raise KeeperError(f"line {line}: its encoding is broken. Save it as UTF-8.") from None
    text, name = _guessed(content)
    warnings.append(
        f"It is not UTF-8, so it was read as {name}. If letters look wrong, add encoding=NAME."
    )
    return text


def _guessed(content: bytes) -> tuple[str, str]:
    # On a few short lines, a general detector often takes Western text for something rarer.
    for encoding, name in _WESTERN.items():
        text = content.decode(encoding, "replace")
        if "\ufffd" not in text and not _MISPLACED.search(text):
            return text, name
    japanese = content.decode("cp932", "replace")
    foreign = sum(not letter.isascii() for letter in japanese)
    if "\ufffd" not in japanese and len(_KANA.findall(japanese)) * 4 > foreign:
        return japanese, "Shift JIS"
    from charset_normalizer import from_bytes

    best = from_bytes(content).best()
    is_short = sum(byte > 127 for byte in content[:100_000]) < _ENOUGH_TO_GUESS
    if best is None or (is_short and not best.coherence):
        raise KeeperError(
            f"its encoding cannot be made out. Save it as UTF-8, or add one {_OFFER}."
        )
    return str(best), best.encoding
