"""What the readers of JSON share."""

import json
import re
from typing import Any

from keeper.engine.errors import KeeperError
from keeper.formats.importers.grid import refusal, tidied


def is_json(text: str, ending: str) -> bool:
    return ending == ".json" or bool(re.match(r'\s*+(\[\s*+)?\{\s*"', text))


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise refusal(error.lineno, f"the JSON is broken ({error.msg.lower()}).") from None
    except (ValueError, RecursionError):
        raise KeeperError("its JSON is nested too deep, or holds too large a number.") from None


def text_of(value: object) -> str:
    """A string, fit to be stored. Any other value gives nothing."""
    if not isinstance(value, str):
        return ""
    return tidied(value.encode(errors="replace").decode().replace("\0", ""))
