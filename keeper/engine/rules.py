"""The rules that every game has."""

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
    oracle: Oracle
