"""A campaign's own copy of the rules, and the base that they were made from.

The base is the defaults that the campaign began with, in entry 0, until `rules update` saves newer
ones. A house rule is whatever differs from it.
"""

import json
from copy import deepcopy
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, cast

from keeper.engine.content import default_rules
from keeper.engine.documents import Collection
from keeper.engine.errors import Damaged
from keeper.engine.rules import BaseRules
from keeper.gamekit.context import Context
from keeper.gamekit.game import Game, R
from keeper.rulebook.rule_tree import Tree
from keeper.store import versions
from keeper.store.documents import StoredDocuments

KIND = "rules"


class SavedRules(NamedTuple, Generic[R]):
    rules: R
    base_tree: Tree  # Left unchecked until it is needed, which is seldom.


@cache
def _installed_tree(game: str) -> Tree:
    return default_rules(game)


def installed(game: Game[Any, R]) -> R:
    """Give the default rules. Like all rules, they are shared, and must be copied to be changed."""
    return cast("R", _installed(game))


@cache
def _installed(game: Game[Any, Any]) -> BaseRules:
    rules: BaseRules = game.rules_type.checked(deepcopy(_installed_tree(game.name)))
    return rules


def read(game: Game[Any, R], documents: StoredDocuments) -> SavedRules[R]:
    base = documents.saved(KIND, "base") or documents.first_saved(KIND, "rules")
    return completed(game, documents.saved(KIND, "rules") or "", base or "")


@lru_cache(maxsize=8)
def completed(game: Game[Any, Any], rules_text: str, base_text: str) -> SavedRules[Any]:
    """Give the saved rules, with whatever keeper has gained since their base."""
    try:
        rules = versions.upgraded(game.rules_type, json.loads(rules_text))
        base = versions.upgraded(game.rules_type, json.loads(base_text))
        _add_new(rules, base, _installed_tree(game.name))
        return SavedRules(game.rules_type.model_validate(rules), base)
    except versions.UNREADABLE as error:
        raise Damaged("The campaign is damaged: its rules are unreadable.") from error


def _add_new(rules: Tree, base: Tree, latest: Tree) -> None:
    """Add new defaults. A key that the base has and the rules lack was removed, and stays out."""
    for key, value in latest.items():
        if key not in base and key not in rules:
            rules[key], base[key] = deepcopy(value), deepcopy(value)
        elif all(isinstance(each, dict) for each in (value, base.get(key), rules.get(key))):
            _add_new(rules[key], base[key], value)


def base_of(game: Game[Any, R], documents: StoredDocuments) -> R:
    return game.rules_type.model_validate(read(game, documents).base_tree)


def change(context: Context[Any, R], rules: R) -> None:
    """Play by other rules from here on, with the same base."""
    write(context.game, context.documents, rules, base_of(context.game, context.documents))
    context.rules = rules


def write(game: Game[Any, R], documents: StoredDocuments, rules: R, base: R | None = None) -> None:
    """Save the rules, and their base if the file does not have it already."""
    collection = Collection(KIND, game.rules_type)
    documents.put(collection, "rules", rules)
    saved = documents.saved(KIND, "base") or documents.first_saved(KIND, "rules")
    if base is not None and versions.dumped(base) != saved:
        documents.put(collection, "base", base)
