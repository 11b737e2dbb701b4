"""Rules as a tree of dotted keys: reading, comparing and changing them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from keeper.engine.args import is_whole
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, similar
from keeper.engine.words import keyword, unquoted
from keeper.formats import rules_file

Tree = dict[str, Any]
Path = tuple[str, ...]

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def leaves(node: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(node, dict):
        for key, child in node.items():
            yield from leaves(child, (*path, key))
    else:
        yield path, node


def at(tree: Any, path: Path) -> Any:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def put(tree: Tree, path: Path, value: Any) -> None:
    """Set a key, or with None take it away."""
    for key in path[:-1]:
        tree = tree.setdefault(key, {})
    if value is None:
        tree.pop(path[-1], None)
    else:
        tree[path[-1]] = value


def rebased(own: Any, base: Any, new: Any, kept: list[str], path: Path = ()) -> Any:
    """Merge three ways. A house rule wins over a changed default, and is then named in `kept`."""
    if all(isinstance(each, dict) for each in (own, base, new)):
        keys = own | new
        values = (rebased(own.get(k), base.get(k), new.get(k), kept, (*path, k)) for k in keys)
        return {key: value for key, value in zip(keys, values, strict=True) if value is not None}
    if own == base:
        return new
    if new not in (base, own):
        kept.append(".".join(path))
    return own


def find(tree: Tree, typed: str, *, may_be_new: bool = False) -> Path:
    """Find the key that was meant. Its first parts may be left out where that is unambiguous."""
    parts = [key_of(keyword(part)) for part in typed.split(".")]
    known = list(dict.fromkeys(p[:n] for p, _ in leaves(tree) for n in range(1, len(p) + 1)))
    ending = [path for path in known if [key_of(key) for key in path[-len(parts) :]] == parts]
    found = [path for path in ending if len(path) == len(parts)] or ending
    if len(found) == 1:
        return found[0]
    if found:
        raise KeeperError(f"{quoted(typed)} could be {listed(map('.'.join, found), 'or', 6)}.")
    parent, _, last = typed.rpartition(".")
    close = similar(typed, map(".".join, known))
    if may_be_new and parent and last and isinstance(at(tree, path := find(tree, parent)), dict):
        return (*path, last.lower())
    hint = f"Did you mean {listed(close, 'or')}?" if close else "List them with: rules"
    raise KeeperError(f"There is no rule {quoted(typed)}. {hint}")


def value_of(text: str, old: Any) -> Any:
    """Read a value as a player would type it, or as TOML."""
    if isinstance(old, str):
        return unquoted(text)
    if isinstance(old, bool) and text.lower() in _TRUTH:
        return _TRUTH[text.lower()]
    if isinstance(old, list) and not text.startswith("["):
        items = re.split(r"[\s,]+", text) if re.fullmatch(r"[-+0-9\s,]+", text) else text.split(",")
        return [value_of(item.strip(), None) for item in items if item.strip()]
    if is_whole(text):
        return int(re.sub("[−–]", "-", text))
    try:
        return rules_file.parsed(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return unquoted(text)


def shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value)) or "[]"
    if value is None:
        return "nothing"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def differences(old: Any, new: Any, path: Path = ()) -> list[str]:
    """List what differs. A whole card or class that comes or goes is one difference."""
    name = ".".join(path)
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            d for key in old | new for d in differences(old.get(key), new.get(key), (*path, key))
        ]
    if isinstance(old, dict) or isinstance(new, dict):
        return [f"{name} is {'removed' if new is None else 'added'}"]
    return [f"{name} is now {shown(new)} (was {shown(old)})"] if old != new else []
