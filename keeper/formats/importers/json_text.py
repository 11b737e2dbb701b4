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


def whole_numbers(values: object) -> list[int]:
    """Nothing, unless this is a list of whole numbers. They may be written as 3.0 or as text."""
    texts = [str(each).removesuffix(".0") for each in values] if isinstance(values, list) else []
    if all(re.fullmatch("-?[0-9]{1,9}", text) for text in texts):
        return [int(text) for text in texts]
    return []
