"""The rules that every game has."""

from collections.abc import Collection
from typing import Any, ClassVar, Self

from keeper.engine.documents import Document
from keeper.engine.model import Count, Model


class Oracle(Model):
    very_likely: Count
    likely: Count
    even: Count
    unlikely: Count
    very_unlikely: Count
    but_on: Count
    and_on: Count
    twist_on: list[Count]


class BaseRules(Document):
    later_sections: ClassVar[Collection[str]] = ("advanced",)
    """Those that a rules file from the first release lacks."""

    oracle: Oracle

    def slips(self, before: Self) -> list[str]:
        """Describe each name that stands for nothing, unless the rules before had it there too."""
        return []


def merged(old: Any, new: Any) -> Any:
    """Lay one tree of rules over another."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: merged(old.get(key), value) for key, value in new.items()}
    return new
