"""From the bytes of a text file to its text, whatever saved it."""

import codecs
import re

from keeper.engine.english import quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import normalized

_NOT_TEXT = {
    b"%PDF": "it is a PDF. Copy the table's text into a .txt file.",
    b"\xd0\xcf\x11\xe0": "it is an old or locked Office file. Save it as .xlsx or CSV.",
}
_OFFER = "such as encoding=cp1251, encoding=shift-jis or encoding=mac-roman"


def decoded(
    content: bytes, warnings: list[str], encoding: str | None = None, keep_pages: bool = False
) -> str:
    for mark, cause in _NOT_TEXT.items():
        if content.startswith(mark):
            raise KeeperError(cause)
    text = _as_told(content, encoding or _detected(content, warnings))
    text = text.removeprefix("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise KeeperError("it is not a text file.")
    text = normalized("NFC", re.sub("\r\r?\n|[\r\u2028\u2029]", "\n", text))
    return text if keep_pages else text.replace("\f", "\n")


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


def _detected(content: bytes, warnings: list[str]) -> str:
    """Name the encoding that chardet finds, with a warning if that is a guess."""
    import chardet

    if (encoding := chardet.detect(content, max_bytes=len(content) or 1)["encoding"]) is None:
        raise KeeperError(f"it is not a text file. If it is, add an encoding, {_OFFER}.")
    if not encoding.lower().startswith(("ascii", "utf")):
        warnings.append(
            f"It is not UTF-8, so it was read as {encoding}. "
            "If letters look wrong, add encoding=NAME."
        )
    return encoding
